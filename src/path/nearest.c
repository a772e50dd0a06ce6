#include "path/nearest.h"

#include "path/planner.h"

typedef struct Scan {
    const Regions *regions;
    const RegionWalk *walk;
    Nearest *nearest;
    double tile_size;
} Scan;

Place srt_nearest_in_face(Face face, Vec3 goal) {
    Vec2 point = srt_face_closest(face, vec2_of(goal));
    return (Place){face, vec3_of(point, srt_face_height(face, point))};
}

bool srt_nearest_consider(Nearest *nearest, Face face) {
    Place place = srt_nearest_in_face(face, nearest->goal);
    double distance = vec3_distance(place.position, nearest->goal);
    if (distance >= nearest->distance)
        return false;
    nearest->place = place;
    nearest->distance = distance;
    return true;
}

static bool box_is_nearer(const Nearest *nearest, Vec2 least, Vec2 most) {
    Vec2 goal = vec2_of(nearest->goal);
    Vec2 closest = {CLAMP(goal.x, least.x, most.x), CLAMP(goal.z, least.z, most.z)};
    return vec2_distance_squared(goal, closest) < nearest->distance * nearest->distance;
}

static bool face_may_be_nearer(const Nearest *nearest, Face face) {
    const Edge *edges = face_edges(face);
    Vec2 least = edge_start(face.tile, edges), most = least;
    for (uint32_t i = 1; i < face_polygon(face)->edge_count; i++) {
        Vec2 corner = edge_start(face.tile, &edges[i]);
        least = (Vec2){MIN(least.x, corner.x), MIN(least.z, corner.z)};
        most = (Vec2){MAX(most.x, corner.x), MAX(most.z, corner.z)};
    }
    return box_is_nearer(nearest, least, most);
}

static void scan_tile(const Scan *scan, const Tile *tile) {
    if (!tile)
        return;
    Vec2 corner = vec2_of(tile->origin);
    if (!box_is_nearer(scan->nearest, corner, vec2_add(corner, (Vec2){scan->tile_size, scan->tile_size})) ||
        !region_walk_enters(scan->walk, scan->regions, tile))
        return;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++)
        if (region_walk_has(scan->walk, regions_component(scan->regions, face)) &&
            face_may_be_nearer(scan->nearest, face))
            srt_nearest_consider(scan->nearest, face);
}

static void scan_ring(const Scan *scan, const sortie_map *map, int32_t ring) {
    int32_t x = floor_to_int(scan->nearest->goal.x / map->tile_size);
    int32_t z = floor_to_int(scan->nearest->goal.z / map->tile_size);
    for (int32_t row = -ring; row <= ring; row++) {
        int32_t stride = row == -ring || row == ring ? 1 : 2 * ring;
        for (int32_t column = -ring; column <= ring; column += stride)
            scan_tile(scan, srt_map_tile_at(map, x + column, z + row));
    }
}

bool srt_nearest_reachable(sortie_search *search, const sortie_filter *filter, Nearest *nearest) {
    const sortie_map *map = search->map;
    Scan scan = {&filter->regions, &search->planner->walk, nearest, map->tile_size};
    if (!srt_regions_spread(search->host, scan.regions, &search->planner->walk,
                            regions_component(scan.regions, nearest->place.face), 0))
        return false;
    // Rings of tiles grow around the goal, until they would hold more places than the map has tiles.
    for (int32_t ring = 0; (uint64_t)ring * (uint64_t)ring <= map->slots.count; ring++) {
        if ((ring - 1) * map->tile_size >= nearest->distance)
            return true;
        scan_ring(&scan, map, ring);
    }
    for (uint32_t slot = 0; slot < map->tiles.count; slot++)
        scan_tile(&scan, map->tiles.items[slot]);
    return true;
}
