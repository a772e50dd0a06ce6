// A map: the ground that one body size can stand on, as tiles of convex polygons, and the links between places on it.
#ifndef SORTIE_MAP_H
#define SORTIE_MAP_H

#include <sortie/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

// Ground carries a set of areas, one bit each. Plain ground carries none.
#define SORTIE_AREA_COUNT 32

typedef struct sortie_map sortie_map;

// Goes stale when its tile changes or goes, and outlasts saving and loading. Zero is null.
typedef struct sortie_polygon {
    uint64_t id;
} sortie_polygon;

// A position at the feet. Queries snap it to the ground unless `polygon` is current and holds it.
typedef struct sortie_location {
    sortie_vec3 position;
    sortie_polygon polygon;
} sortie_location;

typedef struct sortie_body {
    float radius; // 0.4
    float height; // 1.8
    float climb;  // 0.5: the highest step, up or down
    float slope;  // 45: the steepest ground, in degrees
} sortie_body;

// What a body can do besides walking, in metres. Zero rules that move out.
typedef struct sortie_abilities {
    float drop;         // 4: the highest drop
    float gap;          // 3: the widest gap to jump, from rim to rim
    float ledge;        // 1.5: the highest ledge to mantle or to jump up to
    float vault;        // 1.2: the highest thing to vault over
    float least_saving; // 8: the walk that a generated link must save
    float cost;         // 2: of each generated link, on top of its length
    float reserved[6];  // room for further moves
} sortie_abilities;

void sortie_abilities_init(sortie_abilities *abilities);

// How far from a position to look for ground.
typedef struct sortie_reach {
    float sideways; // 2
    float up;       // 1
    float down;     // 4
} sortie_reach;

void sortie_reach_init(sortie_reach *reach);

// Gives up the caller's share. Worlds, searches and filters keep the map alive for as long as they need it.
void sortie_map_destroy(sortie_map *map);

// The geometry that the map was baked from or loaded with. It lives at least as long as the map.
sortie_geometry *sortie_map_get_geometry(const sortie_map *map);

// Grows with every change that a search could notice, so a game can tell when to check its own paths.
uint64_t sortie_map_get_revision(const sortie_map *map);

typedef struct sortie_map_info {
    uint32_t size;
    uint32_t tile_count;
    uint32_t polygon_count;
    uint32_t link_count;
    sortie_body body;
    float cell, cell_height, tile_size;
    sortie_bool as_is;
    sortie_bool has_shapes; // unless it was saved without them
    double area;            // square metres, seen from above
    uint64_t memory_bytes;  // without the geometry
    sortie_bounds bounds;
    sortie_bool auto_links;
    sortie_abilities abilities;
} sortie_map_info;

void sortie_map_info_init(sortie_map_info *info);
sortie_status sortie_map_get_info(const sortie_map *map, sortie_map_info *info, sortie_error *error);

// Valid during the visit only. Edge i runs from corner i to the next, counter-clockwise seen from above.
typedef struct sortie_polygon_view {
    sortie_polygon polygon;
    uint32_t areas;
    uint32_t corner_count;
    const sortie_vec3 *corners;
    const sortie_polygon *neighbours; // across each edge; null at a wall
} sortie_polygon_view;

// Calls `visit` for every polygon, in a fixed order.
sortie_status sortie_map_visit_polygons(const sortie_map *map,
                                        void (*visit)(void *user, const sortie_polygon_view *polygon), void *user,
                                        sortie_error *error);

// Finds the ground that a body at `position` stands on, or else the nearest within reach (null for the default).
// With none, `location` holds the position and a null polygon.
sortie_status sortie_map_snap(const sortie_map *map, sortie_vec3 position, const sortie_reach *reach,
                              sortie_location *location, sortie_error *error);

// The ground that a body at `position` would fall to, with only air between. Its polygon is null if the body has
// something to stand on, if nothing lies below, or if the map has no shapes to tell by. The geometry must be prepared.
sortie_status sortie_map_find_landing(const sortie_map *map, sortie_vec3 position, sortie_location *landing,
                                      sortie_error *error);

typedef struct sortie_ground {
    uint32_t size;
    sortie_bool found;
    uint32_t areas;
    double height;
} sortie_ground;

void sortie_ground_init(sortie_ground *ground);

// The ground straight under or over the location, within the default reach.
sortie_status sortie_map_get_ground(const sortie_map *map, sortie_location location, sortie_ground *ground,
                                    sortie_error *error);

typedef struct sortie_link {
    uint64_t id;
} sortie_link;

#define SORTIE_LINK_KIND_COUNT 32
enum {
    SORTIE_LINK_JUMP = 0,
    SORTIE_LINK_DROP = 1,
    SORTIE_LINK_VAULT = 2,
    SORTIE_LINK_CLIMB = 3,
    SORTIE_LINK_LADDER = 4,
    SORTIE_LINK_DOOR = 5,
    SORTIE_LINK_LEDGES = 6,        // a chain of handholds, for good climbers only
    SORTIE_LINK_FIRST_CUSTOM = 16, // the game's own kinds start here
    SORTIE_LINK_SAME_KIND = 255,   // for `return_kind`
};

// Such as "jump". The game's own kinds go by their labels, or are "custom". `map` may be null.
const char *sortie_link_kind_get_name(const sortie_map *map, uint8_t kind);

// The line that the feet follow.
enum {
    SORTIE_ARC_BY_KIND = 0, // a leap for jumps and drops, over for vaults and climbs, else straight; of a likely height
    SORTIE_ARC_STRAIGHT = 1,
    SORTIE_ARC_LEAP = 2, // a parabola
    SORTIE_ARC_OVER = 3, // straight up, across, and straight down
};

// How a body gets on or off a ladder.
enum {
    SORTIE_MOUNT_NONE = 0,
    SORTIE_MOUNT_BOTTOM = 1, // a step at the end that was given as the bottom
    SORTIE_MOUNT_TOP = 2,
    SORTIE_MOUNT_LEFT = 3, // a step at the side, as seen when going from the bottom to the top
    SORTIE_MOUNT_RIGHT = 4,
    SORTIE_MOUNT_JUMP = 5, // off only
};

// What made a link.
enum {
    SORTIE_LINK_PLACED = 0,
    SORTIE_LINK_GENERATED = 1,
    SORTIE_LINK_OF_LADDER = 2,
};

#define SORTIE_LADDER_MAX_LENGTH 100
#define SORTIE_LADDER_STEPS 5 // of the map, after which a ladder has its links
#define SORTIE_LINK_MAX_VIA 30
#define SORTIE_ARC_MAX_POINTS (SORTIE_LINK_MAX_VIA + 2)

// A way from one place to another that is not walking. It is usable whenever both ends have ground.
typedef struct sortie_link_settings {
    uint32_t size;
    uint8_t kind;
    sortie_bool two_way;
    sortie_bool enabled; // set by default
    float cost;          // paid on top of the link's length; 0 by default
    sortie_vec3 from, to;
    // From the middle of each end to one tip of it, for a link from edge to edge. Zero makes that end a point.
    sortie_vec3 from_half_edge, to_half_edge;
    uint64_t user;

    // From the middle of each end to a corner of a box, for a link between two volumes: from any ground in the one to
    // any in the other. An end with a box has no half edge.
    sortie_vec3 from_half_box, to_half_box;

    uint8_t return_kind;    // of a two-way link that is taken backward; the same kind by default
    sortie_bool fixed_ends; // the ends take only the ground straight under or over them
    uint16_t lane_count;    // evenly spaced ways across from edge to edge; with 0 they follow the polygons
    uint8_t arc_form;
    uint8_t mount, dismount;
    uint8_t origin;         // only read: adding a link makes it a placed one
    float arc_height;       // above the higher end, for a leap or a way over
    uint32_t via_count;     // points that the feet pass between the ends, in place of `arc_form`
    const sortie_vec3 *via; // copied; what sortie_link_get() gives lasts as long as the link
} sortie_link_settings;

void sortie_link_settings_init(sortie_link_settings *settings);

// `link` may be null if the handle is not wanted.
sortie_status sortie_link_add(sortie_map *map, const sortie_link_settings *settings, sortie_link *link,
                              sortie_error *error);
sortie_status sortie_link_remove(sortie_map *map, sortie_link link, sortie_error *error);
sortie_status sortie_link_set_enabled(sortie_map *map, sortie_link link, sortie_bool enabled, sortie_error *error);
sortie_status sortie_link_get(const sortie_map *map, sortie_link link, sortie_link_settings *settings,
                              sortie_error *error);

// One way across a link, for the game to move a body along and to fit an animation to.
typedef struct sortie_arc {
    uint32_t size;
    uint8_t kind; // in this direction
    uint8_t mount, dismount;
    double length; // along the points
    double span;   // from start to end, seen from above
    double rise;   // of the end above the start; negative on the way down
    double height; // of the highest point above the start
    uint32_t point_count;
    uint32_t loop_start, loop_end;             // the points between which an animation repeats or stretches
    sortie_vec3 points[SORTIE_ARC_MAX_POINTS]; // that the feet pass, both ends included
} sortie_arc;

void sortie_arc_init(sortie_arc *arc);

// `from` and `to` are where a path or an action leaves the ground and regains it.
sortie_status sortie_link_get_arc(const sortie_map *map, sortie_link link, sortie_vec3 from, sortie_vec3 to,
                                  sortie_arc *arc, sortie_error *error);

// Where the feet are after `distance` along the arc. It stops at either end.
sortie_vec3 sortie_arc_get_position(const sortie_arc *arc, double distance);

// Calls `visit` for every link, in a fixed order.
sortie_status sortie_map_visit_links(const sortie_map *map,
                                     void (*visit)(void *user, sortie_link link, const sortie_link_settings *settings),
                                     void *user, sortie_error *error);

typedef struct sortie_map_save_settings {
    uint32_t size;
    sortie_bool with_geometry; // set by default. If not, shapes are left out; volumes are always kept
} sortie_map_save_settings;

void sortie_map_save_settings_init(sortie_map_save_settings *settings);

// Sets `size` to the bytes needed, and writes them unless `bytes` is null. `settings` may be null.
sortie_status sortie_map_save(const sortie_map *map, const sortie_map_save_settings *settings, void *bytes,
                              uint64_t capacity, uint64_t *size, sortie_error *error);
sortie_status sortie_map_load(const sortie_host *host, const void *bytes, uint64_t size, sortie_map **map,
                              sortie_error *error);

// Whether the bytes start as a saved map does. Eight are enough to tell.
sortie_bool sortie_map_recognise(const void *bytes, uint64_t size);

#ifdef __cplusplus
}
#endif
#endif
