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

// How far from a position to look for ground.
typedef struct sortie_reach {
    float sideways; // 2
    float up;       // 1
    float down;     // 4
} sortie_reach;

void sortie_reach_init(sortie_reach *reach);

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
    SORTIE_LINK_FIRST_CUSTOM = 16, // the game's own kinds start here
};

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
} sortie_link_settings;

void sortie_link_settings_init(sortie_link_settings *settings);
sortie_status sortie_link_add(sortie_map *map, const sortie_link_settings *settings, sortie_link *link,
                              sortie_error *error);
sortie_status sortie_link_remove(sortie_map *map, sortie_link link, sortie_error *error);
sortie_status sortie_link_set_enabled(sortie_map *map, sortie_link link, sortie_bool enabled, sortie_error *error);
sortie_status sortie_link_get(const sortie_map *map, sortie_link link, sortie_link_settings *settings,
                              sortie_error *error);

// Calls `visit` for every link, in a fixed order.
sortie_status sortie_map_visit_links(const sortie_map *map,
                                     void (*visit)(void *user, sortie_link link, const sortie_link_settings *settings),
                                     void *user, sortie_error *error);

typedef struct sortie_save_settings {
    uint32_t size;
    sortie_bool with_geometry; // set by default. If not, shapes are left out; volumes are always kept
} sortie_save_settings;

void sortie_save_settings_init(sortie_save_settings *settings);

// Sets `size` to the bytes needed, and writes them unless `bytes` is null. `settings` may be null.
sortie_status sortie_map_save(const sortie_map *map, const sortie_save_settings *settings, void *bytes,
                              uint64_t capacity, uint64_t *size, sortie_error *error);
sortie_status sortie_map_load(const sortie_host *host, const void *bytes, uint64_t size, sortie_map **map,
                              sortie_error *error);

// Whether the bytes start as a saved map does. Eight are enough to tell.
sortie_bool sortie_map_recognise(const void *bytes, uint64_t size);

#ifdef __cplusplus
}
#endif
#endif
