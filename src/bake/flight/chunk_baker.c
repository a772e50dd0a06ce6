#include "bake/flight/chunk_baker.h"

#include "bake/flight/cells.h"
#include "base/bits.h"
#include "collision/cast.h"
#include "collision/geometry.h"

#include <string.h>

typedef struct ChunkBaker {
    const Flight *flight;
    Chunk *chunk;
    Eraser eraser;
    Cells air;
    Cells spare;
    const Shape *last_solid;
    uint32_t areas;                   // those that volumes give in this chunk
    Cells outside[SORTIE_AREA_COUNT]; // for each of those, the cells that do not have it
} ChunkBaker;

// False when memory runs out.
static bool make_cells(ChunkBaker *baker, uint8_t filling, Cells *cells) {
    const FlightGrid *grid = &baker->flight->grid;
    cells->layers = grid->max[1] - grid->min[1];
    cells->rows = ALLOCATE(baker->eraser.host, uint32_t, cells_row_count(*cells));
    if (cells->rows)
        memset(cells->rows, filling, cells_row_count(*cells) * sizeof *cells->rows);
    baker->eraser.short_of_memory |= !cells->rows;
    return cells->rows != NULL;
}

// All that can matter to the chunk. It has no top or bottom, so that it meets a solid that holds the whole chunk.
static sortie_bounds surroundings(const ChunkBaker *baker) {
    const Chunk *chunk = baker->chunk;
    double margin = baker->flight->grid.radius + chunk->cell, width = CHUNK_CELLS * chunk->cell + 2 * margin;
    Vec3 min = {chunk->origin[0] * chunk->cell - margin, -SORTIE_MAX_COORDINATE,
                chunk->origin[2] * chunk->cell - margin};
    return (sortie_bounds){min, {min.x + width, SORTIE_MAX_COORDINATE, min.z + width}};
}

static bool erase_triangle(void *user, const ShapeTriangle *triangle) {
    ChunkBaker *baker = user;
    if (triangle->shape->solid && triangle->shape != baker->last_solid) {
        baker->last_solid = triangle->shape;
        srt_erase_inside(&baker->eraser, triangle->shape, baker->air);
    }
    srt_erase_triangle(&baker->eraser, triangle->corners, baker->flight->grid.radius, baker->air);
    return true;
}

static void fill_from_shapes(ChunkBaker *baker) {
    const FlightGrid *grid = &baker->flight->grid;
    AirBox whole = {0};
    for (int axis = 0; axis < 3; axis++) {
        int32_t origin = baker->chunk->origin[axis];
        whole.min[axis] = (int16_t)MAX(grid->min[axis] - origin, 0);
        whole.max[axis] = (int16_t)MIN(grid->max[axis] - origin, axis == 1 ? baker->air.layers : CHUNK_CELLS);
    }
    srt_cells_flip(baker->air, &whole);
    srt_geometry_visit_box(baker->flight->map->geometry, surroundings(baker), SHAPES_ALL, erase_triangle, baker);
}

static void fill_from_chunk(ChunkBaker *baker, const Chunk *old) {
    const AirBoxes *boxes = old->marked ? &old->bare : &old->boxes;
    for (uint32_t index = 0; index < boxes->count; index++)
        srt_cells_flip(baker->air, &boxes->items[index]);
}

// Keeps the air as it is before the first volume.
static bool keep_bare(ChunkBaker *baker) {
    baker->chunk->marked = true;
    if (!make_cells(baker, 0, &baker->spare))
        return false;
    memcpy(baker->spare.rows, baker->air.rows, cells_row_count(baker->air) * sizeof *baker->air.rows);
    return srt_cells_to_boxes(baker->eraser.host, baker->spare, 0, &baker->chunk->bare);
}

static void apply_volume(void *user, const Volume *volume) {
    ChunkBaker *baker = user;
    const sortie_volume_settings *settings = &volume->settings;
    if (!volume_is_active(volume) || settings->effect > SORTIE_EFFECT_AREAS || baker->eraser.short_of_memory)
        return;
    if (!baker->chunk->marked)
        baker->eraser.short_of_memory |= !keep_bare(baker);
    double radius = baker->flight->grid.radius;
    if (settings->effect == SORTIE_EFFECT_BLOCK) {
        srt_erase_volume(&baker->eraser, volume, radius, baker->air);
        return;
    }
    baker->areas |= settings->areas;
    for (uint32_t left = settings->areas; left; left &= left - 1) {
        Cells *outside = &baker->outside[bits_lowest(left)];
        if (outside->rows || make_cells(baker, UINT8_MAX, outside))
            srt_erase_volume(&baker->eraser, volume, settings->margin ? radius : 0, *outside);
    }
}

static uint32_t areas_at(const ChunkBaker *baker, size_t row, int x) {
    uint32_t areas = 0;
    for (uint32_t left = baker->areas; left; left &= left - 1)
        areas |= (~baker->outside[bits_lowest(left)].rows[row] >> x & 1) << bits_lowest(left);
    return areas;
}

// Moves the air that has just these areas to `spare`.
static void set_apart(ChunkBaker *baker, uint32_t areas) {
    for (size_t row = 0; row < cells_row_count(baker->air); row++) {
        uint32_t chosen = baker->air.rows[row];
        for (uint32_t left = baker->areas; left; left &= left - 1) {
            uint32_t outside = baker->outside[bits_lowest(left)].rows[row];
            chosen &= areas >> bits_lowest(left) & 1 ? ~outside : outside;
        }
        baker->spare.rows[row] = chosen;
        baker->air.rows[row] ^= chosen;
    }
}

static bool make_boxes(ChunkBaker *baker) {
    const sortie_host *host = baker->eraser.host;
    if (!baker->areas)
        return srt_cells_to_boxes(host, baker->air, 0, &baker->chunk->boxes);
    for (size_t row = 0; row < cells_row_count(baker->air); row++)
        while (baker->air.rows[row]) {
            uint32_t areas = areas_at(baker, row, bits_lowest(baker->air.rows[row]));
            set_apart(baker, areas);
            if (!srt_cells_to_boxes(host, baker->spare, areas, &baker->chunk->boxes))
                return false;
        }
    return true;
}

static bool bake(ChunkBaker *baker, StaleChunk which) {
    const Flight *flight = baker->flight;
    if (!make_cells(baker, 0, &baker->air))
        return false;
    if (which.rebuild)
        fill_from_shapes(baker);
    else
        fill_from_chunk(baker, chunk_at(&flight->chunks, which.x, which.z));
    srt_volumes_visit_box(srt_geometry_volumes(flight->map->geometry), surroundings(baker), apply_volume, baker);
    return !baker->eraser.short_of_memory && make_boxes(baker) && srt_chunk_finish(flight, baker->chunk);
}

Chunk *srt_chunk_bake(const Flight *flight, StaleChunk which) {
    const sortie_host *host = &flight->map->host;
    Chunk *chunk = srt_chunk_create(flight, which.x, which.z);
    ChunkBaker baker = {.flight = flight, .chunk = chunk, .eraser = {.host = host, .chunk = chunk}};
    if (chunk && !bake(&baker, which)) {
        srt_chunk_destroy(host, chunk);
        chunk = NULL;
    }
    srt_release(host, baker.air.rows);
    srt_release(host, baker.spare.rows);
    for (int area = 0; area < SORTIE_AREA_COUNT; area++)
        srt_release(host, baker.outside[area].rows);
    ARRAY_RELEASE(host, baker.eraser.slabs);
    ARRAY_RELEASE(host, baker.eraser.points);
    return chunk;
}
