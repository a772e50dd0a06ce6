// The rules of tile.h. Each check relies only on those before it, so that any bytes at all can be checked safely.
#include "base/error.h"
#include "map/draft.h"

#define MAX_HEIGHT (4 * SORTIE_MAX_COORDINATE)

// Each check gives the rule that is broken, or null.
typedef const char *PolygonCheck(const sortie_map *map, Face face);

static const char *check_heights(const Tile *tile) {
    for (uint32_t index = 0; index < tile->sheet_count; index++) {
        const Sheet *sheet = &tile->sheets[index];
        uint64_t blocks = (uint64_t)sheet->columns * sheet->rows;
        if (blocks == 0 || sheet->first_block + blocks > tile->block_count)
            return "a sheet's blocks are missing";
    }
    for (uint32_t index = 0; index < tile->block_count; index++) {
        const HeightBlock *block = &tile->blocks[index];
        uint64_t stride = (uint64_t)block->divisions + 1;
        if (block->divisions > BLOCK_CELLS || !(fabsf(block->base) <= MAX_HEIGHT))
            return "a block of heights is out of range";
        if (block->divisions > 0 && block->first_sample + stride * stride > tile->sample_count)
            return "a block's samples are missing";
    }
    return NULL;
}

static const char *check_tile(const sortie_map *map, const Tile *tile) {
    double farthest = SORTIE_MAX_COORDINATE + 2 * map->tile_size;
    if (fabs(tile->origin.x) > farthest || fabs(tile->origin.z) > farthest || !(fabs(tile->origin.y) <= MAX_HEIGHT))
        return "it is too far from the origin";
    if (tile->polygon_count == 0 || tile->polygon_count > MAX_TILE_POLYGONS)
        return "it has no polygons, or too many";
    return check_heights(tile);
}

static const char *check_references(const sortie_map *map, Face face) {
    (void)map;
    const Tile *tile = face.tile;
    const Polygon *polygon = face_polygon(face);
    if (polygon->edge_count < 3 || (uint64_t)polygon->first_edge + polygon->edge_count > tile->edge_count)
        return "its edges are missing";
    if (polygon->sheet != NO_SHEET && polygon->sheet >= tile->sheet_count)
        return "its sheet is missing";
    uint32_t own_corners = 0;
    for (uint32_t index = polygon->first_edge; index < polygon->first_edge + polygon->edge_count; index++) {
        const Edge *edge = &tile->edges[index];
        own_corners += !edge_is_added(tile, index);
        if (edge->side >= SIDE_COUNT)
            return "an edge has an unknown side";
        const Tile *other = tile->neighbours[edge->side];
        if (edge->neighbour != NO_POLYGON && (!other || edge->neighbour >= other->polygon_count))
            return "a neighbour is missing";
    }
    return own_corners > MAX_DRAFT_CORNERS ? "it has too many corners" : NULL;
}

// Border edges run with the tile on their left.
static bool follows_border(const Edge *edge, const Edge *end, float size) {
    switch (edge->side) {
    case SIDE_WEST:
        return edge->x == 0 && end->x == 0 && edge->z < end->z;
    case SIDE_EAST:
        return edge->x == size && end->x == size && edge->z > end->z;
    case SIDE_NORTH:
        return edge->z == 0 && end->z == 0 && edge->x > end->x;
    case SIDE_SOUTH:
        return edge->z == size && end->z == size && edge->x < end->x;
    default:
        return true;
    }
}

static const char *check_corners(const sortie_map *map, Face face) {
    double half = map->tile_size / 2, farthest = half + CORNER_ROUNDING * map->tile_size;
    const Edge *edges = face_edges(face);
    for (uint32_t corner = 0, count = face_polygon(face)->edge_count; corner < count; corner++) {
        const Edge *edge = &edges[corner], *end = &edges[corner_after(corner, count)];
        if (!(fabs(edge->x - half) <= farthest && fabs(edge->z - half) <= farthest && fabsf(edge->y) <= MAX_HEIGHT))
            return "a corner lies outside the tile";
        if (edge->x == end->x && edge->z == end->z)
            return "an edge has no length";
        if (!follows_border(edge, end, (float)map->tile_size))
            return "a border edge does not follow its border";
    }
    return NULL;
}

// No corner is dented, and the outline goes round once: it covers its own width and depth only twice each.
static const char *check_shape(const sortie_map *map, Face face) {
    const Edge *edges = face_edges(face);
    uint32_t count = face_polygon(face)->edge_count;
    double tolerance = CORNER_ROUNDING * map->tile_size, perimeter = 0;
    sortie_bounds bounds = bounds_empty();
    for (uint32_t corner = 0; corner < count; corner++) {
        const Edge *before = &edges[corner ? corner - 1 : count - 1], *after = &edges[corner_after(corner, count)];
        Vec2 from = {before->x, before->z}, at = {edges[corner].x, edges[corner].z}, to = {after->x, after->z};
        if (vec2_side(from, at, to) < -tolerance * vec2_distance(from, to))
            return "it is not convex";
        perimeter += fabs(to.x - at.x) + fabs(to.z - at.z);
        bounds = bounds_add(bounds, vec3_of(at, 0));
    }
    double spans = bounds.max.x - bounds.min.x + bounds.max.z - bounds.min.z;
    if (perimeter > 2 * spans + count * tolerance)
        return "its outline doubles back";
    return srt_face_area(face) > 0 ? NULL : "it has no area";
}

static const char *check_neighbours(const sortie_map *map, Face face) {
    (void)map;
    for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++) {
        const Edge *edge = face_edges(face) + corner;
        if (edge->neighbour == NO_POLYGON)
            continue;
        if (face_equal(edge_across(face.tile, edge), face))
            return "it is its own neighbour";
        uint32_t twin = srt_face_find_twin(face, corner);
        if (twin == MAX_CORNERS)
            return "a neighbour does not share its edge";
        if (face.tile->added && twin != edge->twin)
            return "an edge has the wrong twin";
    }
    return NULL;
}

static sortie_status report(const Tile *tile, const char *fault, sortie_error *error) {
    return fault ? FAIL(error, SORTIE_ERROR_FORMAT, "tile (%d, %d): %s", (int)tile->x, (int)tile->z, fault) : SORTIE_OK;
}

static sortie_status validate_tile(const sortie_map *map, const Tile *tile, sortie_error *error) {
    static PolygonCheck *const checks[] = {check_references, check_corners, check_shape, check_neighbours};
    TRY(report(tile, check_tile(map, tile), error));
    for (size_t check = 0; check < COUNT_OF(checks); check++)
        for (uint32_t index = 0; index < tile->polygon_count; index++) {
            const char *fault = checks[check](map, (Face){tile, index});
            if (fault)
                return FAIL(error, SORTIE_ERROR_FORMAT, "tile (%d, %d), polygon %u: %s", (int)tile->x, (int)tile->z,
                            (unsigned)index, fault);
        }
    return SORTIE_OK;
}

sortie_status srt_draft_validate(const sortie_map *map, const TileDraft *draft, sortie_error *error) {
    Tile view;
    srt_draft_view(map, draft, &view);
    return validate_tile(map, &view, error);
}

static bool is_on_ground(const sortie_map *map, const Tile *tile, uint16_t polygon, Vec3 position) {
    Face face = {tile, polygon};
    return face_equal(srt_map_face(map, face_id(face)), face) &&
           face_equal(srt_map_locate(map, (sortie_location){position, face_id(face)}, NULL).face, face);
}

static const char *check_crossings(const sortie_map *map, const Tile *tile, bool entries) {
    const CrossingList *list = entries ? &tile->entries : &tile->exits;
    for (uint32_t index = 0, previous = 0; index < list->count; index++) {
        const Crossing *crossing = &list->items[index];
        uint16_t polygon = entries ? crossing->to_polygon : crossing->from_polygon;
        if (!pool_get(&map->links, crossing->link.id) ||
            !is_on_ground(map, crossing->from_tile, crossing->from_polygon, crossing->from) ||
            !is_on_ground(map, crossing->to_tile, crossing->to_polygon, crossing->to))
            return "a crossing has lost its link or its ground";
        if ((entries ? crossing->to_tile : crossing->from_tile) != tile || polygon < previous ||
            !tile->polygons[polygon].has_links)
            return "a crossing is listed wrongly";
        previous = polygon;
    }
    return NULL;
}

static const char *check_place(const sortie_map *map, const Tile *tile) {
    if (srt_map_tile_at(map, tile->x, tile->z) != tile || map->tiles.items[tile->slot] != tile ||
        srt_map_face(map, face_id((Face){tile, 0})).tile != tile)
        return "the map's tables do not lead to it";
    for (Side side = SIDE_INSIDE; side < SIDE_COUNT; side++)
        if (tile->neighbours[side] != srt_map_tile_at(map, tile->x + side_step_x(side), tile->z + side_step_z(side)))
            return "it has the wrong neighbour";
    return NULL;
}

sortie_status srt_map_validate(const sortie_map *map, sortie_error *error) {
    int64_t unmatched_crossings = 0;
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(map, rank);
        TRY(report(tile, check_place(map, tile), error));
        TRY(validate_tile(map, tile, error));
        TRY(report(tile, check_crossings(map, tile, false), error));
        TRY(report(tile, check_crossings(map, tile, true), error));
        unmatched_crossings += (int64_t)tile->exits.count - tile->entries.count;
    }
    if (unmatched_crossings != 0 || map->order.count != map->slots.count || map->order.count != map->ids.count)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the map's tables disagree");
    return SORTIE_OK;
}
