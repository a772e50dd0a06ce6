#include "map/map.h"

#include "base/error.h"
#include "base/shares.h"
#include "collision/geometry.h"
#include "map/draft.h"
#include "map/flight/flight.h"
#include "map/graph.h"
#include "map/ladder.h"

#define LEAST_CELL 0.001f
#define MAX_CELL 1000
#define MAX_BODY 10000
#define MAX_GAP 100

void sortie_abilities_init(sortie_abilities *abilities) {
    if (abilities)
        *abilities =
            (sortie_abilities){.drop = 4, .gap = 3, .ledge = 1.5f, .vault = 1.2f, .least_saving = 8, .cost = 2};
}

sortie_status srt_abilities_check(const sortie_abilities *abilities, sortie_error *error) {
    TRY(srt_check_range("abilities.drop", abilities->drop, 0, MAX_BODY, error));
    TRY(srt_check_range("abilities.gap", abilities->gap, 0, MAX_GAP, error));
    TRY(srt_check_range("abilities.ledge", abilities->ledge, 0, MAX_BODY, error));
    TRY(srt_check_range("abilities.vault", abilities->vault, 0, MAX_BODY, error));
    TRY(srt_check_range("abilities.least_saving", abilities->least_saving, 0, MAX_BODY, error));
    return srt_check_range("abilities.cost", abilities->cost, 0, MAX_BODY, error);
}

sortie_status srt_map_check_settings(const MapSettings *settings, sortie_error *error) {
    TRY(srt_abilities_check(&settings->abilities, error));
    TRY(srt_check_range("body.radius", settings->body.radius, 0, MAX_BODY, error));
    TRY(srt_check_range("body.height", settings->body.height, LEAST_CELL, MAX_BODY, error));
    TRY(srt_check_range("body.climb", settings->body.climb, 0, MAX_BODY, error));
    TRY(srt_check_range("body.slope", settings->body.slope, 0, 90, error));
    TRY(srt_check_range("cell", settings->cell, LEAST_CELL, MAX_CELL, error));
    return srt_check_range("cell_height", settings->cell_height, LEAST_CELL, MAX_CELL, error);
}

sortie_status srt_map_create(const sortie_host *host, const MapSettings *settings, sortie_geometry *geometry,
                             sortie_map **map, sortie_error *error) {
    sortie_host copy;
    TRY(srt_host_copy(host, &copy, error));
    TRY(srt_map_check_settings(settings, error));
    sortie_map *made = ALLOCATE(&copy, sortie_map, 1);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (sortie_map){.host = copy,
                         .shares = 1,
                         .settings = *settings,
                         .tile_size = (double)settings->cell * TILE_CELLS,
                         .geometry = geometry,
                         .links = pool_make(sizeof(Link)),
                         .ladders = pool_make(sizeof(Ladder)),
                         .anchors = pool_make(sizeof(Anchor))};
    made->has_shapes = geometry != NULL;
    if (geometry) {
        srt_geometry_retain(geometry);
        srt_map_catch_up(made);
    }
    *map = made;
    return SORTIE_OK;
}

void srt_map_catch_up(sortie_map *map) {
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        map->seen[kind] = srt_geometry_log(map->geometry, kind)->revision;
}

void srt_map_retain(const sortie_map *map) {
    shares_change(&((sortie_map *)map)->shares, 1);
}

void srt_map_release(const sortie_map *map) {
    sortie_map_destroy((sortie_map *)map);
}

void sortie_map_destroy(sortie_map *map) {
    if (!map || shares_change(&map->shares, -1) > 0)
        return;
    sortie_host host = map->host;
    if (map->updater)
        map->destroy_updater(map->updater);
    srt_flight_destroy(map->flight);
    srt_uncuts_release(&host, &map->uncuts);
    ARRAY_RELEASE(&host, map->coverage.held);
    srt_ledger_close(map);
    srt_graph_replace(&map->roads, NULL);
    srt_graph_replace(&map->coarse_graph, NULL);
    for (uint32_t slot = 0; slot < map->tiles.count; slot++)
        srt_tile_destroy(&host, map->tiles.items[slot]);
    ARRAY_RELEASE(&host, map->tiles);
    ARRAY_RELEASE(&host, map->order);
    srt_table_release(&host, &map->slots);
    srt_table_release(&host, &map->ids);
    srt_links_release(map);
    srt_ladders_release(map);
    srt_geometry_release(map->geometry);
    srt_release(&host, map);
}

uint64_t sortie_map_get_revision(const sortie_map *map) {
    return map ? map->revision : 0;
}

sortie_geometry *sortie_map_get_geometry(const sortie_map *map) {
    return map ? map->geometry : NULL;
}

const Tile *srt_map_tile_at(const sortie_map *map, int32_t x, int32_t z) {
    uint32_t slot = table_get(&map->slots, tile_key(x, z));
    return slot == TABLE_MISSING ? NULL : map->tiles.items[slot];
}

Face srt_map_face(const sortie_map *map, sortie_polygon polygon) {
    uint16_t index = (uint16_t)polygon.id;
    uint32_t slot = polygon.id ? table_get(&map->ids, polygon.id - index) : TABLE_MISSING;
    if (slot == TABLE_MISSING || index >= map->tiles.items[slot]->polygon_count)
        return (Face){0};
    return (Face){map->tiles.items[slot], index};
}

void sortie_map_info_init(sortie_map_info *info) {
    if (info)
        *info = (sortie_map_info){.size = sizeof *info};
}

static uint64_t pool_memory(const Pool *pool) {
    return ARRAY_BYTES(pool->generations) + ARRAY_BYTES(pool->bytes);
}

static uint64_t memory_without_tiles(const sortie_map *map) {
    uint64_t entries = (uint64_t)map->slots.capacity + map->ids.capacity + map->first_anchor.capacity;
    return sizeof *map + (uint64_t)map->tiles.capacity * sizeof(Tile *) + ARRAY_BYTES(map->order) +
           entries * sizeof(TableEntry) + pool_memory(&map->links) + pool_memory(&map->anchors) +
           pool_memory(&map->ladders) + srt_uncuts_memory(&map->uncuts) + ARRAY_BYTES(map->coverage.held);
}

static void count_tile(const Tile *tile, sortie_map_info *info) {
    info->polygon_count += tile->polygon_count;
    info->memory_bytes += srt_tile_memory(tile);
    for (uint32_t index = 0; index < tile->polygon_count; index++)
        info->area += srt_face_area((Face){tile, index});
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        info->bounds = bounds_add(info->bounds, edge_start_3d(tile, &tile->edges[edge]));
}

sortie_status sortie_map_get_info(const sortie_map *map, sortie_map_info *info, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(info, error));
    *info = (sortie_map_info){.size = sizeof *info,
                              .tile_count = map->order.count,
                              .link_count = map->links.live_count,
                              .body = map->settings.body,
                              .cell = map->settings.cell,
                              .cell_height = map->settings.cell_height,
                              .tile_size = (float)map->tile_size,
                              .as_is = map->settings.as_is,
                              .auto_links = map->settings.auto_links,
                              .abilities = map->settings.abilities,
                              .has_shapes = map->has_shapes,
                              .memory_bytes = memory_without_tiles(map)};
    if (map->order.count > 0)
        info->bounds = bounds_empty();
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        count_tile(map_tile_in_order(map, rank), info);
    return SORTIE_OK;
}

static void show_face(Face face, void (*visit)(void *user, const sortie_polygon_view *polygon), void *user) {
    sortie_vec3 corners[MAX_CORNERS];
    sortie_polygon neighbours[MAX_CORNERS];
    const Polygon *polygon = face_polygon(face);
    for (uint32_t corner = 0; corner < polygon->edge_count; corner++) {
        corners[corner] = edge_start_3d(face.tile, face_edges(face) + corner);
        neighbours[corner] = face_id(edge_across(face.tile, face_edges(face) + corner));
    }
    visit(user, &(sortie_polygon_view){face_id(face), polygon->areas, polygon->edge_count, corners, neighbours});
}

sortie_status sortie_map_visit_polygons(const sortie_map *map,
                                        void (*visit)(void *user, const sortie_polygon_view *polygon), void *user,
                                        sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(map, rank);
        for (uint32_t index = 0; index < tile->polygon_count; index++)
            show_face((Face){tile, index}, visit, user);
    }
    return SORTIE_OK;
}
