// A tile is two blocks of memory: itself with its index and heights, which never change, and its mesh, which stitching
// replaces.
#include "map/draft.h"

#include "map/index.h"
#include "map/stitch.h"

#include <string.h>

// The fewest bytes that each takes in a file.
enum { STORED_EDGE = 15, STORED_POLYGON = 7, STORED_SHEET = 10, STORED_BLOCK = 12 };

void srt_tile_draft_release(const sortie_host *host, TileDraft *draft) {
    ARRAY_RELEASE(host, draft->polygons);
    ARRAY_RELEASE(host, draft->edges);
    ARRAY_RELEASE(host, draft->sheets);
    ARRAY_RELEASE(host, draft->blocks);
    ARRAY_RELEASE(host, draft->samples);
}

void srt_draft_view(const sortie_map *map, const TileDraft *draft, Tile *tile) {
    *tile = (Tile){.origin = {draft->x * map->tile_size, draft->base_height, draft->z * map->tile_size},
                   .polygons = draft->polygons.items,
                   .edges = draft->edges.items,
                   .neighbours = {[SIDE_INSIDE] = tile},
                   .polygon_count = draft->polygons.count,
                   .edge_count = draft->edges.count,
                   .x = draft->x,
                   .z = draft->z,
                   .cells_per_metre = TILE_CELLS / map->tile_size,
                   .sheets = draft->sheets.items,
                   .blocks = draft->blocks.items,
                   .samples = draft->samples.items,
                   .sheet_count = draft->sheets.count,
                   .block_count = draft->blocks.count,
                   .sample_count = draft->samples.count};
}

static size_t fixed_size(const Tile *tile) {
    return sizeof *tile + srt_index_size(tile->polygon_count) * sizeof *tile->boxes +
           tile->sheet_count * sizeof(Sheet) + tile->block_count * sizeof(HeightBlock) + tile->sample_count;
}

static void *copy_items(void *target, const void *source, size_t count, size_t item_size) {
    return count ? memcpy(target, source, count * item_size) : target;
}

Tile *srt_tile_create(const sortie_map *map, const TileDraft *draft) {
    Tile view;
    srt_draft_view(map, draft, &view);
    Tile *tile = srt_allocate(&map->host, fixed_size(&view), 1);
    if (!tile)
        return NULL;
    srt_draft_view(map, draft, tile);
    tile->boxes = (uint64_t *)(tile + 1);
    void *after_boxes = tile->boxes + srt_index_size(tile->polygon_count);
    tile->sheets = copy_items(after_boxes, view.sheets, view.sheet_count, sizeof(Sheet));
    tile->blocks = copy_items(tile->sheets + view.sheet_count, view.blocks, view.block_count, sizeof(HeightBlock));
    tile->samples = copy_items(tile->blocks + view.block_count, view.samples, view.sample_count, 1);
    srt_index_build(tile);
    Writer writer = writer_make(NULL, 0);
    srt_tile_write(tile, &writer);
    tile->hash = srt_writer_hash(&writer);
    return tile;
}

void srt_tile_destroy(const sortie_host *host, Tile *tile) {
    if (!tile)
        return;
    ARRAY_RELEASE(host, tile->exits);
    ARRAY_RELEASE(host, tile->entries);
    if (tile->added)
        srt_release(host, tile->polygons);
    srt_release(host, tile);
}

uint64_t srt_tile_memory(const Tile *tile) {
    return fixed_size(tile) + mesh_size(tile->polygon_count, tile->edge_count) + ARRAY_BYTES(tile->exits) +
           ARRAY_BYTES(tile->entries);
}

// Copies the polygon's edges as its draft had them, but for their twins, and returns how many.
static uint8_t own_edges(const Tile *tile, const Polygon *polygon, Edge *edges) {
    uint8_t count = 0;
    for (uint32_t index = polygon->first_edge; index < polygon->first_edge + polygon->edge_count; index++) {
        if (edge_is_added(tile, index))
            continue;
        Edge *edge = &edges[count++];
        *edge = tile->edges[index];
        edge->neighbour = edge->side == SIDE_INSIDE ? edge->neighbour : NO_POLYGON;
    }
    return count;
}

bool srt_draft_copy_mesh(const sortie_host *host, const TileDraft *source, TileDraft *target) {
    if (!ARRAY_RESIZE(host, target->polygons, source->polygons.count) ||
        !ARRAY_RESIZE(host, target->edges, source->edges.count))
        return false;
    copy_items(target->polygons.items, source->polygons.items, source->polygons.count, sizeof(Polygon));
    copy_items(target->edges.items, source->edges.items, source->edges.count, sizeof(Edge));
    return true;
}

static bool copy_heights(const sortie_host *host, const Tile *tile, TileDraft *draft) {
    if (!ARRAY_RESIZE(host, draft->sheets, tile->sheet_count) ||
        !ARRAY_RESIZE(host, draft->blocks, tile->block_count) ||
        !ARRAY_RESIZE(host, draft->samples, tile->sample_count))
        return false;
    copy_items(draft->sheets.items, tile->sheets, tile->sheet_count, sizeof(Sheet));
    copy_items(draft->blocks.items, tile->blocks, tile->block_count, sizeof(HeightBlock));
    copy_items(draft->samples.items, tile->samples, tile->sample_count, 1);
    return true;
}

void srt_draft_number_twins(TileDraft *draft) {
    Tile view = {.polygons = draft->polygons.items, .edges = draft->edges.items, .neighbours = {&view}};
    for (uint32_t index = 0; index < draft->polygons.count; index++)
        for (uint32_t corner = 0; corner < view.polygons[index].edge_count; corner++) {
            Edge *edge = &view.edges[view.polygons[index].first_edge + corner];
            edge->twin = edge->neighbour == NO_POLYGON ? 0 : (uint8_t)srt_face_find_twin((Face){&view, index}, corner);
        }
}

bool srt_tile_to_draft(const sortie_host *host, const Tile *tile, TileDraft *draft) {
    if (!ARRAY_RESIZE(host, draft->polygons, tile->polygon_count) ||
        !ARRAY_RESERVE(host, draft->edges, tile->edge_count) || !copy_heights(host, tile, draft)) {
        srt_tile_draft_release(host, draft);
        return false;
    }
    draft->x = tile->x;
    draft->z = tile->z;
    draft->base_height = tile->origin.y;
    draft->edges.count = 0;
    for (uint32_t index = 0; index < tile->polygon_count; index++) {
        const Polygon *polygon = &tile->polygons[index];
        uint8_t count = own_edges(tile, polygon, draft->edges.items + draft->edges.count);
        draft->polygons.items[index] = (Polygon){draft->edges.count, polygon->areas, polygon->sheet, count, false};
        draft->edges.count += count;
    }
    srt_draft_number_twins(draft);
    return true;
}

static void write_polygon(const Tile *tile, const Polygon *polygon, Writer *writer) {
    Edge edges[MAX_CORNERS];
    uint8_t count = own_edges(tile, polygon, edges);
    srt_write_u32(writer, polygon->areas);
    srt_write_u16(writer, polygon->sheet);
    srt_write_u8(writer, count);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        srt_write_f32(writer, edge->x);
        srt_write_f32(writer, edge->y);
        srt_write_f32(writer, edge->z);
        srt_write_u16(writer, edge->neighbour);
        srt_write_u8(writer, edge->side);
    }
}

static void write_heights(const Tile *tile, Writer *writer) {
    srt_write_u32(writer, tile->sheet_count);
    for (const Sheet *sheet = tile->sheets; sheet && sheet < tile->sheets + tile->sheet_count; sheet++) {
        srt_write_u32(writer, sheet->first_block);
        srt_write_u16(writer, (uint16_t)sheet->x);
        srt_write_u16(writer, (uint16_t)sheet->z);
        srt_write_u8(writer, sheet->columns);
        srt_write_u8(writer, sheet->rows);
    }
    srt_write_u32(writer, tile->block_count);
    for (const HeightBlock *block = tile->blocks; block && block < tile->blocks + tile->block_count; block++) {
        srt_write_f32(writer, block->base);
        srt_write_u64(writer, block->first_sample | (uint64_t)block->step << 32 | (uint64_t)block->divisions << 48);
    }
    srt_write_u32(writer, tile->sample_count);
    srt_write_bytes(writer, tile->samples, tile->sample_count);
}

void srt_tile_write(const Tile *tile, Writer *writer) {
    srt_write_u32(writer, (uint32_t)tile->x);
    srt_write_u32(writer, (uint32_t)tile->z);
    srt_write_f64(writer, tile->origin.y);
    srt_write_u32(writer, tile->polygon_count);
    for (uint32_t index = 0; index < tile->polygon_count; index++)
        write_polygon(tile, &tile->polygons[index], writer);
    write_heights(tile, writer);
}

static bool read_polygon(const sortie_host *host, Reader *reader, TileDraft *draft, Polygon *polygon) {
    *polygon = (Polygon){.first_edge = draft->edges.count, .areas = srt_read_u32(reader)};
    polygon->sheet = srt_read_u16(reader);
    polygon->edge_count = srt_read_u8(reader);
    for (uint32_t corner = 0; corner < polygon->edge_count; corner++) {
        Edge edge = {.x = srt_read_f32(reader)};
        edge.y = srt_read_f32(reader);
        edge.z = srt_read_f32(reader);
        edge.neighbour = srt_read_u16(reader);
        edge.side = srt_read_u8(reader);
        if (!ARRAY_PUSH(host, draft->edges, edge))
            return false;
    }
    return true;
}

static bool read_sheets(const sortie_host *host, Reader *reader, TileDraft *draft) {
    uint32_t count = srt_read_count(reader, STORED_SHEET);
    if (!ARRAY_RESIZE(host, draft->sheets, count))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        Sheet *sheet = &draft->sheets.items[index];
        sheet->first_block = srt_read_u32(reader);
        sheet->x = (int16_t)srt_read_u16(reader);
        sheet->z = (int16_t)srt_read_u16(reader);
        sheet->columns = srt_read_u8(reader);
        sheet->rows = srt_read_u8(reader);
    }
    return true;
}

static bool read_blocks(const sortie_host *host, Reader *reader, TileDraft *draft) {
    uint32_t count = srt_read_count(reader, STORED_BLOCK);
    if (!ARRAY_RESIZE(host, draft->blocks, count))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        HeightBlock *block = &draft->blocks.items[index];
        block->base = srt_read_f32(reader);
        block->first_sample = srt_read_u32(reader);
        block->step = srt_read_u16(reader);
        block->divisions = srt_read_u16(reader);
    }
    count = srt_read_count(reader, 1);
    if (!ARRAY_RESIZE(host, draft->samples, count))
        return false;
    srt_read_bytes(reader, draft->samples.items, count);
    return true;
}

bool srt_draft_read(const sortie_host *host, Reader *reader, TileDraft *draft) {
    draft->x = (int32_t)srt_read_u32(reader);
    draft->z = (int32_t)srt_read_u32(reader);
    draft->base_height = srt_read_f64(reader);
    uint32_t count = srt_read_count(reader, STORED_POLYGON + 3 * STORED_EDGE);
    if (!ARRAY_RESIZE(host, draft->polygons, count))
        return false;
    for (uint32_t index = 0; index < count; index++)
        if (!read_polygon(host, reader, draft, &draft->polygons.items[index]))
            return false;
    return read_sheets(host, reader, draft) && read_blocks(host, reader, draft);
}
