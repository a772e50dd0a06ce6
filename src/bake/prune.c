// Removes the ground that cannot be reached. Tiles that lose nothing are left alone, so their polygons keep their ids.
// Obstacles come and go, so a map that has any is judged by a copy without them.
#include <sortie/bake.h>

#include "bake/ladders/ladder.h"
#include "bake/links/renew.h"
#include "bake/update.h"
#include "base/error.h"
#include "path/spread.h"

#include <string.h>

typedef struct Pruner {
    sortie_map *map; // the one that is judged
    const sortie_host *host;
    Marks marks;
    Spread spread;
    ARRAY(TileDraft) drafts;
    ARRAY(uint16_t) polygon_numbers, sheet_numbers; // in the tile being pruned: from the old to the new
    sortie_prune_report report;
} Pruner;

static Face face_under(const Pruner *pruner, Vec3 point) {
    return srt_map_locate(pruner->map, (sortie_location){.position = point}, NULL).face;
}

static sortie_status check_points(const Pruner *pruner, const Vec3 *points, uint32_t count, sortie_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        Vec3 point = points[index];
        TRY(srt_check_position("points", point, error));
        if (!face_under(pruner, point).tile)
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "points[%u] (%g, %g, %g) has no walkable ground within reach",
                        (unsigned)index, point.x, point.y, point.z);
    }
    return SORTIE_OK;
}

static sortie_status look_past_volumes(Pruner *pruner, sortie_map *map, sortie_error *error) {
    if (pruner->map != map)
        sortie_map_destroy(pruner->map);
    pruner->map = map;
    return map->uncuts.tiles.count > 0 ? srt_map_copy_uncut(map, &pruner->map, error) : SORTIE_OK;
}

// Ladders get their links only once the points are known to be good, since that changes the map.
static sortie_status start_at_points(Pruner *pruner, sortie_map *map, const Vec3 *points, uint32_t count,
                                     sortie_error *error) {
    uint64_t revision = map->revision;
    TRY(look_past_volumes(pruner, map, error));
    TRY(check_points(pruner, points, count, error));
    TRY(srt_ladders_advance(map, SORTIE_LADDER_STEPS, error));
    if (map->revision != revision)
        TRY(look_past_volumes(pruner, map, error));
    bool started = srt_marks_reset(pruner->map, &pruner->marks);
    for (uint32_t index = 0; index < count && started; index++)
        started = srt_spread_add(&pruner->spread, face_under(pruner, points[index]));
    return started ? SORTIE_OK : FAIL_MEMORY(error);
}

static bool number_polygons(Pruner *pruner, const Tile *tile, uint32_t *kept) {
    if (!ARRAY_RESIZE(pruner->host, pruner->polygon_numbers, tile->polygon_count))
        return false;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++) {
        bool reached = false;
        if (!srt_spread_reaches(&pruner->spread, face, &reached))
            return false;
        pruner->polygon_numbers.items[face.index] = reached ? (uint16_t)(*kept)++ : NO_POLYGON;
        pruner->report.polygons_removed += !reached;
        pruner->report.area_removed += reached ? 0 : srt_face_area(face);
    }
    return true;
}

static bool keep_block(const sortie_host *host, const TileDraft *whole, HeightBlock block, TileDraft *draft) {
    uint32_t first = draft->samples.count,
             count = block.divisions ? (block.divisions + 1U) * (block.divisions + 1U) : 0;
    if (!ARRAY_RESIZE(host, draft->samples, (size_t)first + count))
        return false;
    if (count)
        memcpy(draft->samples.items + first, whole->samples.items + block.first_sample, count);
    block.first_sample = count ? first : 0;
    return ARRAY_PUSH(host, draft->blocks, block);
}

static bool keep_sheet(Pruner *pruner, const TileDraft *whole, uint16_t index, TileDraft *draft) {
    if (pruner->sheet_numbers.items[index] != NO_SHEET)
        return true;
    pruner->sheet_numbers.items[index] = (uint16_t)draft->sheets.count;
    Sheet sheet = whole->sheets.items[index];
    const HeightBlock *blocks = whole->blocks.items + sheet.first_block;
    sheet.first_block = draft->blocks.count;
    for (int block = 0; block < sheet.columns * sheet.rows; block++)
        if (!keep_block(pruner->host, whole, blocks[block], draft))
            return false;
    return ARRAY_PUSH(pruner->host, draft->sheets, sheet);
}

// Its neighbours are kept too, as one can walk there.
static bool keep_polygon(Pruner *pruner, const TileDraft *whole, Polygon polygon, TileDraft *draft) {
    const Edge *edges = whole->edges.items + polygon.first_edge;
    polygon.first_edge = draft->edges.count;
    for (uint32_t corner = 0; corner < polygon.edge_count; corner++) {
        Edge edge = edges[corner];
        if (edge.neighbour != NO_POLYGON)
            edge.neighbour = pruner->polygon_numbers.items[edge.neighbour];
        if (!ARRAY_PUSH(pruner->host, draft->edges, edge))
            return false;
    }
    if (polygon.sheet != NO_SHEET) {
        if (!keep_sheet(pruner, whole, polygon.sheet, draft))
            return false;
        polygon.sheet = pruner->sheet_numbers.items[polygon.sheet];
    }
    return ARRAY_PUSH(pruner->host, draft->polygons, polygon);
}

static bool keep_reached(Pruner *pruner, const TileDraft *whole) {
    if (!ARRAY_RESIZE(pruner->host, pruner->sheet_numbers, whole->sheets.count) ||
        !ARRAY_PUSH(pruner->host, pruner->drafts,
                    (TileDraft){.x = whole->x, .z = whole->z, .base_height = whole->base_height}))
        return false;
    for (uint32_t sheet = 0; sheet < whole->sheets.count; sheet++)
        pruner->sheet_numbers.items[sheet] = NO_SHEET;
    TileDraft *draft = &pruner->drafts.items[pruner->drafts.count - 1];
    for (uint32_t index = 0; index < whole->polygons.count; index++)
        if (pruner->polygon_numbers.items[index] != NO_POLYGON &&
            !keep_polygon(pruner, whole, whole->polygons.items[index], draft))
            return false;
    return true;
}

static bool prune_tile(Pruner *pruner, const Tile *tile) {
    uint32_t kept = 0;
    if (!number_polygons(pruner, tile, &kept))
        return false;
    if (kept == tile->polygon_count)
        return true;
    TileDraft whole = {0};
    bool done = srt_tile_to_draft(pruner->host, tile, &whole) && keep_reached(pruner, &whole);
    srt_tile_draft_release(pruner->host, &whole);
    return done;
}

static sortie_status prune(Pruner *pruner, sortie_map *map, const sortie_vec3 *points, uint32_t point_count,
                           sortie_error *error) {
    TRY(start_at_points(pruner, map, points, point_count, error));
    for (uint32_t slot = 0; slot < pruner->map->tiles.count; slot++)
        if (pruner->map->tiles.items[slot] && !prune_tile(pruner, pruner->map->tiles.items[slot]))
            return FAIL_MEMORY(error);
    if (pruner->drafts.count == 0)
        return SORTIE_OK;
    return pruner->map == map ? srt_map_commit(map, pruner->drafts.items, pruner->drafts.count, error)
                              : srt_map_commit_uncut(map, pruner->drafts.items, pruner->drafts.count, error);
}

void sortie_prune_report_init(sortie_prune_report *report) {
    if (report)
        *report = (sortie_prune_report){.size = sizeof *report};
}

sortie_status sortie_map_prune(sortie_map *map, const sortie_vec3 *points, uint32_t point_count,
                               sortie_prune_report *report, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(points, error));
    TRY(srt_check_range("point_count", point_count, 1, UINT32_MAX, error));
    if (report)
        TRY(CHECK_STRUCT(report, error));
    const sortie_host *host = &map->host;
    Pruner pruner = {.map = map, .host = host};
    pruner.spread = (Spread){.host = host, .costs = srt_filter_costs(NULL), .marks = &pruner.marks};
    sortie_prune_report_init(&pruner.report);
    map->links_wait = true;
    sortie_status status = prune(&pruner, map, points, point_count, error);
    map->links_wait = false;
    if (status == SORTIE_OK && !srt_links_drop_stranded(map))
        status = FAIL_MEMORY(error);
    if (status == SORTIE_OK && report)
        *report = pruner.report;
    for (uint32_t index = 0; index < pruner.drafts.count; index++)
        srt_tile_draft_release(host, &pruner.drafts.items[index]);
    ARRAY_RELEASE(host, pruner.drafts);
    ARRAY_RELEASE(host, pruner.polygon_numbers);
    ARRAY_RELEASE(host, pruner.sheet_numbers);
    ARRAY_RELEASE(host, pruner.spread.queue);
    srt_marks_release(host, &pruner.marks);
    if (pruner.map != map)
        sortie_map_destroy(pruner.map);
    return status;
}
