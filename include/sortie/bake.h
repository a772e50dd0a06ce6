// Turns geometry into a map, keeps it up to date, and explains the result.
#ifndef SORTIE_BAKE_H
#define SORTIE_BAKE_H

#include <sortie/map.h>
#include <sortie/volume.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_tile_cache sortie_tile_cache;

typedef struct sortie_bake_settings {
    uint32_t size;
    sortie_body body;
    float cell;               // 0.2: the grid on which outlines are found; a tile is 128 cells wide
    float cell_height;        // 0.1: stored heights follow the ground to half of this
    sortie_bool as_is;        // the triangles are a finished navmesh: no voxels and no margin
    sortie_bool coarse_graph; // also make one; see sortie_map_bake_coarse_graph

    // Optional, and called from the thread that bakes, as tiles are finished.
    void (*progress)(void *user, uint32_t done, uint32_t total);
    void *progress_user;

    sortie_bool auto_links;     // generate jumps, drops, climbs and vaults everywhere; see links.h
    sortie_abilities abilities; // for those, and for ladders and the volumes that invite links

    // Both are optional, and have no effect on a bake that is `as_is`.
    sortie_tile_cache *cache;    // see tile_cache.h
    const sortie_bounds *region; // only tiles whose middles lie in it, seen from above, and not on its far sides
} sortie_bake_settings;

void sortie_bake_settings_init(sortie_bake_settings *settings);

// Bakes with the geometry's host; `settings` may be null. A level with no walkable ground gives an empty map.
sortie_status sortie_map_bake(sortie_geometry *geometry, const sortie_bake_settings *settings, sortie_map **map,
                              sortie_error *error);

typedef struct sortie_update_report {
    uint32_t size;
    uint32_t tiles_rebuilt;    // from their triangles
    uint32_t tiles_cut;        // along their volumes, without a rebuild
    uint32_t tiles_relabelled; // for a change of pose, without a cut
    uint32_t changes_ignored;  // that needed a rebuild, in a map that was saved without its shapes
} sortie_update_report;

void sortie_update_report_init(sortie_update_report *report);

// Applies all changes to the geometry's shapes and volumes since the bake or the last update, at once. Polygons of the
// tiles that change go stale. No query may run on the map meanwhile. `report` may be null. If memory runs out, part of
// the work may be done, and the next update does the rest.
sortie_status sortie_map_update(sortie_map *map, sortie_update_report *report, sortie_error *error);

typedef struct sortie_prune_report {
    uint32_t size;
    uint32_t polygons_removed;
    double area_removed; // square metres
} sortie_prune_report;

void sortie_prune_report_init(sortie_prune_report *report);

// Removes all ground that cannot be reached from one of the points, on foot or by links. A point with no ground within
// the default reach is an error. Obstacles count as absent. `report` may be null. If memory runs out, prune again.
sortie_status sortie_map_prune(sortie_map *map, const sortie_vec3 *points, uint32_t point_count,
                               sortie_prune_report *report, sortie_error *error);

typedef int32_t sortie_spot_reason;
enum {
    SORTIE_SPOT_WALKABLE = 0,
    SORTIE_SPOT_NO_GEOMETRY = 1,
    SORTIE_SPOT_TOO_STEEP = 2,   // `measure` is the slope in degrees
    SORTIE_SPOT_TOO_LOW = 3,     // `measure` is the headroom
    SORTIE_SPOT_NEAR_EDGE = 4,   // within the body's radius of a wall or a drop
    SORTIE_SPOT_PRUNED = 5,      // walkable, but removed as unreachable
    SORTIE_SPOT_INSIDE = 6,      // within a wall or a solid
    SORTIE_SPOT_FACING_DOWN = 7, // the triangles there are wound the other way
    SORTIE_SPOT_BLOCKED = 8,     // under an obstacle, or within the body's radius of one
};

// In lower case with underscores, such as "facing_down".
const char *sortie_spot_reason_get_name(sortie_spot_reason reason);

typedef struct sortie_spot {
    uint32_t size;
    sortie_spot_reason reason;
    double height; // of the surface that was judged
    double measure;
    sortie_volume obstacle; // one that blocks it, or null
} sortie_spot;

void sortie_spot_init(sortie_spot *spot);

// Says why the surface at or just under `position` is walkable or not. The map needs its geometry.
sortie_status sortie_map_explain(const sortie_map *map, sortie_vec3 position, sortie_spot *spot, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
