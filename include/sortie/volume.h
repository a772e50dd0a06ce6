// Volumes that mark or block ground.
//
// Volumes belong to the geometry, so one serves the maps of every body size. A bake applies those that exist; later
// changes reach a map through sortie_map_update().
#ifndef SORTIE_VOLUME_H
#define SORTIE_VOLUME_H

#include <sortie/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_VOLUME_NAME_SIZE 48
#define SORTIE_VOLUME_MAX_CORNERS 4096
#define SORTIE_VOLUME_MAX_POSES 64

typedef struct sortie_volume {
    uint64_t id;
} sortie_volume;

// The outline seen from above.
enum {
    SORTIE_VOLUME_BOX = 0,
    SORTIE_VOLUME_CYLINDER = 1,
    SORTIE_VOLUME_POLYGON = 2,
};

enum {
    SORTIE_EFFECT_BLOCK = 0,        // an obstacle: no ground where a body would touch it
    SORTIE_EFFECT_AREAS = 1,        // adds `areas` to the ground in it
    SORTIE_EFFECT_WALKABLE = 2,     // surfaces in it are ground however steep; changing it rebuilds tiles
    SORTIE_EFFECT_ADD_POST = 3,     // a post at the pose, facing along its X, in place of those generated in the volume
    SORTIE_EFFECT_FORBID_POSTS = 4, // no post is generated in it
    SORTIE_EFFECT_FORBID_LINKS = 5, // no generated link starts in it, ends in it or passes through it
    SORTIE_EFFECT_INVITE_LINKS = 6, // links to and from it are generated with or without `auto_links`, for any saving
    SORTIE_EFFECT_DEMAND_LINKS = 7, // the same, and they go up and down all of its height, whatever the abilities
    SORTIE_EFFECT_ROOM = 8,         // to a layout, the ground in it is one roofed room
    SORTIE_EFFECT_YARD = 9,         // the same, under the open sky
    SORTIE_EFFECT_DOORWAY = 10,     // a passage at the pose, along its X and `depth` wide, in place of any found in it
    SORTIE_EFFECT_WINDOW = 11,      // the same, facing out
    SORTIE_EFFECT_PINCH = 12,
    SORTIE_EFFECT_NO_PASSAGE = 13, // none is found in it, and nothing in it parts two rooms
};

// How areas are given.
enum {
    SORTIE_AREAS_CUT = 0, // the mesh is cut along the outline, so that paths skim it
    SORTIE_AREAS_TAG = 1, // every polygon that is touched takes them whole
};

typedef struct sortie_pose {
    sortie_vec3 position;
    double turn; // degrees about Y, counter-clockwise seen from above: 90 takes X to -Z
} sortie_pose;

typedef struct sortie_volume_settings {
    uint32_t size;
    uint8_t form;        // a box by default
    uint8_t effect;      // blocks by default
    uint8_t mode;        // cuts by default
    sortie_bool margin;  // areas reach wherever a body touches the volume, not only its feet; obstacles always do
    sortie_bool enabled; // set by default
    sortie_bool moving;  // a vehicle under way, which has no effect until it parks
    sortie_bool solid;   // while enabled, even under way, it stops the rays that enter it, and so gives cover
    uint8_t post_kinds;  // a bit for each sortie_post_kind, all by default: those to forbid, or the lowest to add
    uint32_t areas;

    sortie_pose pose;
    double bottom, top;         // -1 and 1: heights above the pose's position
    double width, depth;        // 1 and 1: a box's whole size along X and Z, centred on the pose
    double radius;              // 0.5: a cylinder's
    const sortie_vec3 *corners; // a polygon's, from the pose, either way round, concave or not; Y is ignored
    uint32_t corner_count;

    // Optional, in place of `pose`: the mesh is cut ahead for all of these, and `current_pose` takes effect.
    uint32_t pose_count;
    const sortie_pose *poses;
    uint32_t current_pose;

    // For sortie_volume_drive().
    uint32_t park_after; // 30: calls without movement after which it parks; with 0 it parks only when told
    double park_drift;   // 0.05: how far any part of it may shift without that counting as movement

    uint64_t user;
    char name[SORTIE_VOLUME_NAME_SIZE]; // optional, and ends with a zero
} sortie_volume_settings;

void sortie_volume_settings_init(sortie_volume_settings *settings);

// Copies its input. `volume` may be null if the handle is not wanted.
sortie_status sortie_volume_add(sortie_geometry *geometry, const sortie_volume_settings *settings,
                                sortie_volume *volume, sortie_error *error);
sortie_status sortie_volume_remove(sortie_geometry *geometry, sortie_volume volume, sortie_error *error);

// `corners` and `poses` point into the volume, and last until it is replaced or removed.
sortie_status sortie_volume_get(const sortie_geometry *geometry, sortie_volume volume, sortie_volume_settings *settings,
                                sortie_error *error);

// Changes anything about the volume but its handle.
sortie_status sortie_volume_replace(sortie_geometry *geometry, sortie_volume volume,
                                    const sortie_volume_settings *settings, sortie_error *error);
sortie_status sortie_volume_set_enabled(sortie_geometry *geometry, sortie_volume volume, sortie_bool enabled,
                                        sortie_error *error);

// For a volume without `poses`.
sortie_status sortie_volume_move(sortie_geometry *geometry, sortie_volume volume, sortie_pose pose,
                                 sortie_error *error);

// Switches to another of the volume's `poses`, which cuts nothing anew.
sortie_status sortie_volume_select_pose(sortie_geometry *geometry, sortie_volume volume, uint32_t index,
                                        sortie_error *error);

// Gives a vehicle's pose, once a frame. Movement lifts its effect, and standing still for `park_after` calls restores
// it. Maps have nothing to do in between.
sortie_status sortie_volume_drive(sortie_geometry *geometry, sortie_volume volume, sortie_pose pose,
                                  sortie_error *error);

// Parks a vehicle where it is, or sets it moving, at once.
sortie_status sortie_volume_set_parked(sortie_geometry *geometry, sortie_volume volume, sortie_bool parked,
                                       sortie_error *error);

// The first volume of that name in the order of visits, or a null handle.
sortie_status sortie_volume_find(const sortie_geometry *geometry, const char *name, sortie_volume *volume,
                                 sortie_error *error);

// Calls `visit` for every volume, in a fixed order.
sortie_status sortie_geometry_visit_volumes(const sortie_geometry *geometry,
                                            void (*visit)(void *user, sortie_volume volume,
                                                          const sortie_volume_settings *settings),
                                            void *user, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
