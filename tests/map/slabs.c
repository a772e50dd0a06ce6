#include "slabs.h"

#include "support/check.h"

sortie_map *slabs_map(const sortie_host *host) {
    MapSettings settings = {.body = {0, 1.8f, 0.5f, 45}, .cell = (float)GRID_TILE / TILE_CELLS, .cell_height = 0.1f};
    sortie_map *map = NULL;
    assert_ok(srt_map_create(host, &settings, NULL, &map, &error));
    return map;
}

void slab_add(const sortie_map *map, TileDraft *draft, Slab slab) {
    const Edge edges[] = {
        {slab.west, slab.north_height, slab.north, NO_POLYGON, slab.west == 0 ? SIDE_WEST : SIDE_INSIDE, 0},
        {slab.west, slab.south_height, slab.south, NO_POLYGON, slab.south == GRID_TILE ? SIDE_SOUTH : SIDE_INSIDE, 0},
        {slab.east, slab.south_height, slab.south, NO_POLYGON, slab.east == GRID_TILE ? SIDE_EAST : SIDE_INSIDE, 0},
        {slab.east, slab.north_height, slab.north, NO_POLYGON, slab.north == 0 ? SIDE_NORTH : SIDE_INSIDE, 0}};
    Polygon polygon = {.first_edge = draft->edges.count, .sheet = NO_SHEET, .edge_count = COUNT_OF(edges)};
    require(ARRAY_PUSH(&map->host, draft->polygons, polygon), "out of memory");
    for (size_t index = 0; index < COUNT_OF(edges); index++)
        require(ARRAY_PUSH(&map->host, draft->edges, edges[index]), "out of memory");
}

void slabs_commit(sortie_map *map, int32_t x, int32_t z, const Slab *slabs, size_t count) {
    TileDraft draft = {.x = x, .z = z};
    for (size_t index = 0; index < count; index++)
        slab_add(map, &draft, slabs[index]);
    assert_ok(srt_map_commit(map, &draft, 1, &error));
    assert_ok(srt_map_validate(map, &error));
    srt_tile_draft_release(&map->host, &draft);
}

static void write_crossings(const CrossingList *list, Writer *writer) {
    for (uint32_t index = 0; index < list->count; index++) {
        const Crossing *crossing = &list->items[index];
        srt_write_u64(writer, crossing->link.id);
        srt_write_u64(writer, crossing->from_tile->id + crossing->from_polygon);
        srt_write_u64(writer, crossing->to_tile->id + crossing->to_polygon);
        srt_write_vec3(writer, crossing->from);
        srt_write_vec3(writer, crossing->to);
    }
}

uint64_t map_fingerprint(const sortie_map *map) {
    Writer writer = writer_make(NULL, 0);
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(map, rank);
        srt_write_u64(&writer, tile->id);
        for (const Edge *edge = tile->edges; edge < tile->edges + tile->edge_count; edge++) {
            srt_write_vec3(&writer, edge_start_3d(tile, edge));
            srt_write_u64(&writer, face_id(edge_across(tile, edge)).id);
            srt_write_u8(&writer, edge->twin);
        }
        for (uint32_t index = 0; index < tile->polygon_count; index++)
            srt_write_u8(&writer, tile->polygons[index].has_links);
        write_crossings(&tile->exits, &writer);
        write_crossings(&tile->entries, &writer);
    }
    return srt_writer_hash(&writer);
}
