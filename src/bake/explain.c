// Why a spot is not walkable. The source triangles over and under it answer most cases; for the rest, its tile is
// baked again to see whether the ground was ever there.
#include <sortie/bake.h>

#include "bake/cut/stamps.h"
#include "bake/voxel/voxel_bake.h"
#include "base/error.h"

// Surfaces this close together, in metres, are the same one.
#define SAME_SURFACE 0.01

// Where a triangle crosses the vertical line through the spot.
typedef struct Surface {
    const Shape *shape;
    double height;
    Vec3 normal;
} Surface;

typedef ARRAY(Surface) Surfaces;

typedef struct Inquiry {
    const sortie_map *map;
    Grid grid;
    Vec3 position;
    TileRange tile;
    Surfaces surfaces;
} Inquiry;

const char *sortie_spot_reason_get_name(sortie_spot_reason reason) {
    static const char *const names[] = {
        [SORTIE_SPOT_WALKABLE] = "walkable",   [SORTIE_SPOT_NO_GEOMETRY] = "no_geometry",
        [SORTIE_SPOT_TOO_STEEP] = "too_steep", [SORTIE_SPOT_TOO_LOW] = "too_low",
        [SORTIE_SPOT_NEAR_EDGE] = "near_edge", [SORTIE_SPOT_PRUNED] = "pruned",
        [SORTIE_SPOT_INSIDE] = "inside",       [SORTIE_SPOT_FACING_DOWN] = "facing_down",
        [SORTIE_SPOT_BLOCKED] = "blocked",
    };
    return NAME_AT(names, reason);
}

void sortie_spot_init(sortie_spot *spot) {
    *spot = (sortie_spot){.size = sizeof *spot};
}

static bool add_surface(Inquiry *inquiry, const Shape *shape, uint32_t triangle) {
    Vec3 corners[3];
    shape_corners(shape, triangle, corners);
    Vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    if (normal.y == 0)
        return true;
    for (int corner = 0; corner < 3; corner++)
        if (vec2_side(vec2_of(corners[corner]), vec2_of(corners[(corner + 1) % 3]), vec2_of(inquiry->position)) *
                normal.y <
            0)
            return true;
    double rise = vec3_dot(vec3_subtract(corners[0], inquiry->position), normal) / normal.y;
    return ARRAY_PUSH(&inquiry->map->host, inquiry->surfaces, (Surface){shape, inquiry->position.y + rise, normal});
}

static sortie_status find_surfaces(Inquiry *inquiry, sortie_error *error) {
    Bins bins = {0};
    sortie_status status = srt_bins_fill(&inquiry->grid, inquiry->map->geometry, &inquiry->tile, &bins, error);
    for (uint32_t index = 0; index < bins.batches.count; index++) {
        const TriangleBatch *batch = &bins.batches.items[index];
        for (uint32_t offset = 0; status == SORTIE_OK && offset < batch->count; offset++)
            if (!add_surface(inquiry, batch->shape, batch->first + offset))
                status = FAIL_MEMORY(error);
    }
    srt_bins_release(&inquiry->map->host, &bins);
    return status;
}

// The nearest one within the default reach that faces this way, or null.
static const Surface *nearest_surface(const Inquiry *inquiry, bool facing_up) {
    sortie_reach reach;
    sortie_reach_init(&reach);
    const Surface *nearest = NULL;
    double least = 1;
    for (uint32_t index = 0; index < inquiry->surfaces.count; index++) {
        const Surface *surface = &inquiry->surfaces.items[index];
        double rise = surface->height - inquiry->position.y, share = rise > 0 ? rise / reach.up : -rise / reach.down;
        if ((surface->normal.y > 0) == facing_up && share <= least) {
            nearest = surface;
            least = share;
        }
    }
    return nearest;
}

static bool is_inside_solid(const Inquiry *inquiry, double height) {
    const Surface *surfaces = inquiry->surfaces.items;
    for (uint32_t top = 0; top < inquiry->surfaces.count; top++) {
        if (!surfaces[top].shape->solid || surfaces[top].height <= height + inquiry->map->settings.body.climb)
            continue;
        for (uint32_t bottom = 0; bottom < inquiry->surfaces.count; bottom++)
            if (surfaces[bottom].shape == surfaces[top].shape && surfaces[bottom].height <= height + SAME_SURFACE)
                return true;
    }
    return false;
}

static double headroom_over(const Inquiry *inquiry, double height) {
    double headroom = INFINITY;
    for (uint32_t index = 0; index < inquiry->surfaces.count; index++) {
        double gap = inquiry->surfaces.items[index].height - height;
        if (gap > SAME_SURFACE)
            headroom = MIN(headroom, gap);
    }
    return headroom;
}

static bool has_ground(const sortie_map *map, Vec3 position) {
    float slack = map->settings.body.climb + map->settings.cell_height;
    sortie_reach reach = {.sideways = 0, .up = slack, .down = slack};
    return srt_map_locate(map, (sortie_location){.position = position}, &reach).face.tile != NULL;
}

static sortie_status had_ground(const Inquiry *inquiry, Vec3 position, bool *had, sortie_error *error) {
    const sortie_map *map = inquiry->map;
    sortie_map *fresh;
    TRY(srt_map_create(&map->host, &map->settings, map->geometry, &fresh, error));
    sortie_status status = srt_bake_voxels(fresh, &inquiry->tile, NULL, error);
    *had = status == SORTIE_OK && has_ground(fresh, position);
    sortie_map_destroy(fresh);
    return status;
}

// A spot that the triangles give no reason against is left as pruned.
static sortie_spot judge(const Inquiry *inquiry) {
    const sortie_map *map = inquiry->map;
    const Surface *surface = nearest_surface(inquiry, true);
    surface = surface ? surface : nearest_surface(inquiry, false);
    sortie_spot spot = {sizeof spot, SORTIE_SPOT_PRUNED, surface ? surface->height : inquiry->position.y, 0, {0}};
    double headroom = headroom_over(inquiry, spot.height);
    if (has_ground(map, vec3_of(vec2_of(inquiry->position), spot.height))) {
        spot.reason = SORTIE_SPOT_WALKABLE;
    } else if (is_inside_solid(inquiry, spot.height)) {
        spot.reason = SORTIE_SPOT_INSIDE;
    } else if (!surface) {
        spot.reason = SORTIE_SPOT_NO_GEOMETRY;
    } else if (map->settings.as_is) {
        return spot;
    } else if (surface->normal.y < 0) {
        spot.reason = SORTIE_SPOT_FACING_DOWN;
    } else if (!grid_allows_slope(&inquiry->grid, surface->normal)) {
        spot.reason = SORTIE_SPOT_TOO_STEEP;
        spot.measure = degrees(srt_atan2(vec2_length(vec2_of(surface->normal)), surface->normal.y));
    } else if (headroom * UNITS_PER_METRE < inquiry->grid.headroom) {
        spot.reason = SORTIE_SPOT_TOO_LOW;
        spot.measure = headroom;
    }
    return spot;
}

static sortie_status check_obstacles(const Inquiry *inquiry, sortie_spot *spot, sortie_error *error) {
    const sortie_map *map = inquiry->map;
    int32_t x = inquiry->tile.first_x, z = inquiry->tile.first_z;
    Vec3 point = {inquiry->position.x - x * map->tile_size, spot->height, inquiry->position.z - z * map->tile_size};
    Stamps stamps = {0};
    bool gathered = srt_stamps_gather(map, x, z, &stamps);
    const Stamp *block = gathered ? srt_stamps_find_block(&stamps, point) : NULL;
    if (block) {
        spot->reason = SORTIE_SPOT_BLOCKED;
        spot->obstacle = block->volume;
    }
    srt_stamps_release(&map->host, &stamps);
    return gathered ? SORTIE_OK : FAIL_MEMORY(error);
}

static sortie_status explain(Inquiry *inquiry, sortie_spot *spot, sortie_error *error) {
    const sortie_map *map = inquiry->map;
    TRY(srt_grid_make(&map->host, &map->settings, &inquiry->grid, error));
    TRY(find_surfaces(inquiry, error));
    sortie_spot verdict = judge(inquiry);
    if (verdict.reason == SORTIE_SPOT_PRUNED && !map->settings.as_is) {
        bool had;
        TRY(had_ground(inquiry, vec3_of(vec2_of(inquiry->position), verdict.height), &had, error));
        verdict.reason = had ? SORTIE_SPOT_PRUNED : SORTIE_SPOT_NEAR_EDGE;
    }
    if (verdict.reason == SORTIE_SPOT_PRUNED)
        TRY(check_obstacles(inquiry, &verdict, error));
    *spot = verdict;
    return SORTIE_OK;
}

sortie_status sortie_map_explain(const sortie_map *map, sortie_vec3 position, sortie_spot *spot, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(spot, error));
    TRY(srt_check_position("position", position, error));
    if (!map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE, "the map was saved without its geometry, which explaining needs");
    int32_t x = floor_to_int(position.x / map->tile_size), z = floor_to_int(position.z / map->tile_size);
    Inquiry inquiry = {.map = map, .position = position, .tile = {x, x, z, z}};
    sortie_status status = explain(&inquiry, spot, error);
    ARRAY_RELEASE(&map->host, inquiry.surfaces);
    return status;
}
