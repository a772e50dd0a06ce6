#include "path/regions.h"

#include "base/sort.h"

enum { NO_REGION = UINT16_MAX };

static bool is_two_way(const Costs *costs, const Polygon *a, const Polygon *b) {
    return !((a->areas ^ b->areas) & costs->forbidden_areas);
}

static void fill_region(const Costs *costs, const Tile *tile, uint32_t seed, uint16_t *labels, uint32_t *stack) {
    stack[0] = seed;
    for (uint32_t count = 1; count > 0;) {
        const Polygon *polygon = &tile->polygons[stack[--count]];
        for (uint32_t i = 0; i < polygon->edge_count; i++) {
            const Edge *edge = &tile->edges[polygon->first_edge + i];
            if (edge->side != SIDE_INSIDE || edge->neighbour == NO_POLYGON || labels[edge->neighbour] != NO_REGION ||
                !is_two_way(costs, polygon, &tile->polygons[edge->neighbour]))
                continue;
            labels[edge->neighbour] = labels[seed];
            stack[count++] = edge->neighbour;
        }
    }
}

static bool label_tile(const sortie_map *map, const Costs *costs, Regions *regions, uint32_t slot) {
    const Tile *tile = map->tiles.items[slot];
    TileRegions *own = &regions->tiles.items[slot];
    uint32_t polygon_count = tile ? tile->polygon_count : 0, count = 0;
    if (!ARRAY_RESIZE(&map->host, own->of_polygon, polygon_count) ||
        !ARRAY_RESERVE(&map->host, regions->stack, polygon_count))
        return false;
    uint16_t *labels = own->of_polygon.items;
    for (uint32_t i = 0; i < polygon_count; i++)
        labels[i] = NO_REGION;
    for (uint32_t seed = 0; seed < polygon_count; seed++)
        if (labels[seed] == NO_REGION) {
            labels[seed] = (uint16_t)count++;
            fill_region(costs, tile, seed, labels, regions->stack.items);
        }
    regions->components_current &= count == own->count;
    own->count = count;
    return true;
}

static bool note_arc(const sortie_host *host, Regions *regions, Face from, Face to) {
    uint64_t from_region = regions->tiles.items[from.tile->slot].of_polygon.items[from.index];
    uint64_t to_region = regions->tiles.items[to.tile->slot].of_polygon.items[to.index];
    return (from.tile == to.tile && from_region == to_region) ||
           ARRAY_PUSH(host, regions->keys, from_region << 48 | to_region << 32 | to.tile->slot);
}

static bool note_arcs(const sortie_host *host, const Costs *costs, Regions *regions, const Tile *tile) {
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++)
        for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++) {
            Face next = costs_face_across(costs, face, &face_edges(face)[i]);
            if (next.tile && !note_arc(host, regions, face, next))
                return false;
        }
    for (uint32_t i = 0; i < tile->exits.count; i++) {
        const Crossing *crossing = &tile->exits.items[i];
        Face from = {tile, crossing->from_polygon}, to = {crossing->to_tile, crossing->to_polygon};
        if (costs_allow_crossing(costs, crossing) && !note_arc(host, regions, from, to))
            return false;
    }
    return true;
}

// Most changes to a tile leave its arcs as they were, and then the components stand.
static bool join_tile(const sortie_map *map, const Costs *costs, Regions *regions, uint32_t slot) {
    const Tile *tile = map->tiles.items[slot];
    TileRegions *own = &regions->tiles.items[slot];
    regions->keys.count = 0;
    if (tile && !note_arcs(&map->host, costs, regions, tile))
        return false;
    const uint64_t *keys = regions->keys.items;
    srt_sort_keys(regions->keys.items, regions->keys.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < regions->keys.count; i++) {
        if (i > 0 && keys[i] == keys[i - 1])
            continue;
        RegionArc arc = {(uint32_t)keys[i], (uint16_t)(keys[i] >> 48), (uint16_t)(keys[i] >> 32)};
        const RegionArc *old = count < own->arcs.count ? &own->arcs.items[count] : NULL;
        regions->components_current &= old && old->to_slot == arc.to_slot && old->from == arc.from && old->to == arc.to;
        if (!old && !ARRAY_RESIZE(&map->host, own->arcs, count + 1))
            return false;
        own->arcs.items[count++] = arc;
    }
    regions->components_current &= count == own->arcs.count;
    own->arcs.count = count;
    return true;
}

bool srt_regions_update(const sortie_map *map, const Costs *costs, Regions *regions, const uint32_t *slots,
                        uint32_t slot_count) {
    while (regions->tiles.count < map->tiles.count)
        if (!ARRAY_PUSH(&map->host, regions->tiles, (TileRegions){0}))
            return false;
    for (uint32_t i = 0; i < slot_count; i++)
        if (!label_tile(map, costs, regions, slots[i]))
            return false;
    for (uint32_t i = 0; i < slot_count; i++)
        if (!join_tile(map, costs, regions, slots[i]))
            return false;
    if (!regions->components_current)
        regions->components_current = srt_regions_find_components(&map->host, regions);
    return regions->components_current;
}

static void release_adjacency(const sortie_host *host, Adjacency *adjacency) {
    ARRAY_RELEASE(host, adjacency->starts);
    ARRAY_RELEASE(host, adjacency->targets);
}

void srt_regions_release(const sortie_host *host, Regions *regions) {
    for (uint32_t slot = 0; slot < regions->tiles.count; slot++) {
        ARRAY_RELEASE(host, regions->tiles.items[slot].of_polygon);
        ARRAY_RELEASE(host, regions->tiles.items[slot].arcs);
    }
    ARRAY_RELEASE(host, regions->tiles);
    ARRAY_RELEASE(host, regions->components);
    release_adjacency(host, &regions->component_arcs);
    release_adjacency(host, &regions->region_arcs);
    ARRAY_RELEASE(host, regions->keys);
    ARRAY_RELEASE(host, regions->stack);
    ARRAY_RELEASE(host, regions->lows);
    ARRAY_RELEASE(host, regions->visits);
}

static uint64_t adjacency_memory(const Adjacency *adjacency) {
    return ARRAY_BYTES(adjacency->starts) + ARRAY_BYTES(adjacency->targets);
}

uint64_t srt_regions_memory(const Regions *regions) {
    uint64_t bytes = ARRAY_BYTES(regions->tiles) + ARRAY_BYTES(regions->components) + ARRAY_BYTES(regions->keys) +
                     ARRAY_BYTES(regions->stack) + ARRAY_BYTES(regions->lows) + ARRAY_BYTES(regions->visits) +
                     adjacency_memory(&regions->component_arcs) + adjacency_memory(&regions->region_arcs);
    for (uint32_t slot = 0; slot < regions->tiles.count; slot++)
        bytes += ARRAY_BYTES(regions->tiles.items[slot].of_polygon) + ARRAY_BYTES(regions->tiles.items[slot].arcs);
    return bytes;
}
