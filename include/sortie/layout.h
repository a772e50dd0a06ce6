// The layout of a place: its rooms and the passages between them; and exposure, which is what enemies see of it.
//
//     sortie_layout_survey(world, terrain, &bounds, 0, &layout, 0);
//     sortie_layout_get_exits(world, player_position, 20, exits, sizeof *exits, 16, &count, 0);
//
// Designers overrule the analysis with volumes: see SORTIE_EFFECT_ROOM and those after it.
#ifndef SORTIE_LAYOUT_H
#define SORTIE_LAYOUT_H

#include <sortie/perception.h>
#include <sortie/volume.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_NO_ROOM UINT32_MAX
#define SORTIE_BYWAY_MAX_VIAS 3

// Lengths are in metres. Only the ratio decides what is a room, so one tuning suits a cupboard and a canyon.
typedef struct sortie_layout_settings {
    uint32_t size;
    float spacing;       // 1: the grain of the analysis
    float narrowing;     // 0.7: a gap parts two rooms if it is less than this share of the width of each
    float least_area;    // 2 square metres: smaller islands, such as table tops, are no rooms
    float roof_height;   // 8: anything higher overhead is sky
    float wall_depth;    // 1.2: the thickest wall in which windows are found
    float widest_window; // 5
    float stand_off;     // 1.2: from a passage to the places where one stands before and behind it
} sortie_layout_settings;

void sortie_layout_settings_init(sortie_layout_settings *settings);

typedef struct sortie_layout {
    uint32_t size;
    sortie_outcome outcome; // complete; or pending, and empty, while the game owes casts: ask again after the next step
    uint32_t room_count, passage_count;
} sortie_layout;

void sortie_layout_init(sortie_layout *layout);

// Analyses every floor within `bounds`, or the whole map for null. `settings` may be null for the defaults. The calls
// below read the result, which lasts until the next survey, a change to the map, or a restore.
sortie_status sortie_layout_survey(sortie_world *world, sortie_terrain terrain, const sortie_bounds *bounds,
                                   const sortie_layout_settings *settings, sortie_layout *layout, sortie_error *error);

// Ground that is wider than the ways out of it: indoors a room or a corridor, outdoors a yard or a clearing.
typedef struct sortie_room {
    uint32_t size;
    sortie_bool roofed;
    sortie_bool partial;  // it goes on beyond the bounds
    sortie_volume volume; // null unless it is authored
    sortie_vec3 centre;   // where it is widest
    float width;          // there, from wall to wall
    float area;           // of its navmesh
} sortie_room;

void sortie_room_init(sortie_room *room);
sortie_status sortie_layout_get_room(const sortie_world *world, uint32_t number, sortie_room *room,
                                     sortie_error *error);

// The number of the room at a position, or SORTIE_NO_ROOM.
sortie_status sortie_layout_find_room(const sortie_world *world, sortie_vec3 position, uint32_t *number,
                                      sortie_error *error);

// Calls `visit` with small convex outlines, which together cover the rooms.
sortie_status sortie_layout_visit_ground(const sortie_world *world,
                                         void (*visit)(void *user, uint32_t room, const sortie_vec3 *corners,
                                                       uint32_t corner_count),
                                         void *user, sortie_error *error);

typedef int32_t sortie_passage_kind;
enum {
    SORTIE_PASSAGE_DOORWAY = 0, // with walls at both sides and something overhead
    SORTIE_PASSAGE_WINDOW = 1,  // to see and fire through
    SORTIE_PASSAGE_PINCH = 2,   // any other narrow place: an alley, a bridge, a gap between rocks
    SORTIE_PASSAGE_LINK = 3,    // only among exits: a ladder, a jump or the like
    SORTIE_PASSAGE_OPEN = 4,    // only among exits: a direction in which nothing bars the way
    SORTIE_PASSAGE_KIND_COUNT = 5,
};

// In lower case, such as "doorway".
const char *sortie_passage_kind_get_name(sortie_passage_kind kind);

typedef struct sortie_passage {
    uint32_t size;
    sortie_passage_kind kind;
    sortie_volume volume;  // null unless it is authored
    sortie_vec3 position;  // its middle, at the height of the floor
    sortie_vec3 direction; // level, from the first room to the second
    float width;
    uint32_t rooms[2];     // the second is SORTIE_NO_ROOM where no surveyed ground lies beyond
    sortie_vec3 stands[2]; // on the ground before it and behind it; both before it if there is none behind
} sortie_passage;

void sortie_passage_init(sortie_passage *passage);
sortie_status sortie_layout_get_passage(const sortie_world *world, uint32_t number, sortie_passage *passage,
                                        sortie_error *error);

// The ways out of the room at a position, each leading away from it: its doorways, pinch points and links within
// `range` metres, and where the room reaches further than that, points at that distance on foot. Windows are left out.
// `count` is set even if the buffer is too small.
sortie_status sortie_layout_get_exits(sortie_world *world, sortie_vec3 position, double range, sortie_passage *exits,
                                      uint32_t stride, uint32_t capacity, uint32_t *count, sortie_error *error);

// Whose view an agent wants to keep out of.
typedef struct sortie_exposure_settings {
    uint32_t size;
    sortie_agent agent;
    sortie_stance stance; // in which it would be there; standing by default
    // Every enemy counts, going where it really means to. Else, as by default, only those that the agent knows of,
    // going on as they were last known to.
    sortie_bool all_knowing;
    float seconds; // 3: how far to look ahead
    float margin;  // 15 degrees, added to each side of a field of view
    float price;   // 20: for a byway, what a metre in full view costs on top of the ground's own price
} sortie_exposure_settings;

void sortie_exposure_settings_init(sortie_exposure_settings *settings);

// For each position at the feet: 1 if an enemy sees it now, falling to a half if one will at the end of the time, and
// else 0. The outcome, which may be null, is pending while the game owes casts; until then those count as seen.
sortie_status sortie_exposure_measure(sortie_world *world, const sortie_exposure_settings *settings,
                                      const sortie_vec3 *positions, float *exposures, uint32_t count,
                                      sortie_outcome *outcome, sortie_error *error);

// A way that pays for where it passes, however large the polygons there: a few ordinary paths end to end.
typedef struct sortie_byway_request {
    uint32_t size;
    sortie_terrain terrain; // the first by default
    sortie_vec3 from, to;
    float most_detour;                        // 40 metres longer than the shortest path
    const sortie_exposure_settings *exposure; // optional
    // Optional: the game's own price for a metre there, from 0 up. It may read the world, and not change it.
    float (*toll)(void *user, sortie_vec3 position);
    void *user;
} sortie_byway_request;

typedef struct sortie_byway {
    uint32_t size;
    sortie_outcome outcome; // complete, unreachable, off mesh, or pending while the game owes casts
    uint32_t via_count;
    sortie_vec3 vias[SORTIE_BYWAY_MAX_VIAS]; // make each the goal in turn, and then the end
    double length;
    double cost; // with the toll
    double toll;
} sortie_byway;

void sortie_byway_request_init(sortie_byway_request *request);
void sortie_byway_init(sortie_byway *byway);
sortie_status sortie_byway_find(sortie_world *world, const sortie_byway_request *request, sortie_byway *byway,
                                sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
