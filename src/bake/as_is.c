// Cuts the mended surface along the tiles' borders, and joins the pieces within each tile where they share an edge.
//
// An edge is always cut from the same end, so the faces on both sides of it and the tiles on both sides of the border
// get the same point. Pieces are matched by their rounded corners, not by where they came from: one that rounding
// flattens is dropped, and its neighbours then meet.
#include "bake/as_is.h"

#include "bake/as_is_surface.h"
#include "bake/merge.h"
#include "base/error.h"

#include <string.h>

enum {
    PIECE_CORNERS = 16, // a triangle cut by a square has seven at most, but rounding can add some
    MOST_TILES = 1 << 20,
};

typedef struct Piece {
    Vec3 corners[PIECE_CORNERS];
    uint32_t count;
} Piece;

// An edge of the draft being joined.
typedef struct PieceEdge {
    uint32_t end;   // the edge that starts where it ends
    uint32_t alike; // the last edge before it with the same ends seen from above, or TABLE_MISSING
    uint16_t polygon;
} PieceEdge;

typedef struct AsIsBaker {
    sortie_map *map;
    const sortie_host *host;
    sortie_error *error;
    Surface surface;
    ARRAY(TileDraft) drafts;
    Table draft_numbers; // by the tile's coordinates
    ARRAY(PieceEdge) edges;
    Table edges_by_ends;
    Merger merger;
} AsIsBaker;

typedef enum Axis { AXIS_X, AXIS_Z } Axis;

static double along(Vec3 point, Axis axis) {
    return axis == AXIS_X ? point.x : point.z;
}

static Vec3 cut_edge(Vec3 a, Vec3 b, Axis axis, double line) {
    if (along(a, axis) > along(b, axis))
        return cut_edge(b, a, axis, line);
    Vec3 point = vec3_lerp(a, b, (line - along(a, axis)) / (along(b, axis) - along(a, axis)));
    return axis == AXIS_X ? (Vec3){line, point.y, point.z} : (Vec3){point.x, point.y, line};
}

// The part of `whole` between two lines across the axis.
static void cut_strip(const Piece *whole, Axis axis, double low, double high, Piece *strip) {
    strip->count = 0;
    for (uint32_t corner = 0; corner < whole->count && strip->count + 2 <= PIECE_CORNERS; corner++) {
        Vec3 from = whole->corners[corner], to = whole->corners[(corner + 1) % whole->count];
        double start = along(from, axis), end = along(to, axis);
        if (start >= low && start <= high)
            strip->corners[strip->count++] = from;
        const double lines[2] = {start < end ? low : high, start < end ? high : low};
        for (int line = 0; line < 2; line++)
            if (lines[line] > MIN(start, end) && lines[line] < MAX(start, end))
                strip->corners[strip->count++] = cut_edge(from, to, axis, lines[line]);
    }
}

typedef struct TileSpan {
    int32_t first, last;
} TileSpan;

static TileSpan span_of(const Piece *piece, Axis axis, double tile_size) {
    TileSpan span = {INT32_MAX, INT32_MIN};
    for (uint32_t corner = 0; corner < piece->count; corner++) {
        int32_t tile = floor_to_int(along(piece->corners[corner], axis) / tile_size);
        span = (TileSpan){MIN(span.first, tile), MAX(span.last, tile)};
    }
    return span;
}

// Floats are far finer near a tile's west and north borders. Rounding a tile further on gives even steps, so that no
// sliver is kept in one tile and lost in the next.
static double round_offset(double offset, double tile_size) {
    return (double)(float)(offset + tile_size) - tile_size;
}

// Moves the piece into the tile's frame. False if no ground is left of it.
static bool round_piece(int32_t x, int32_t z, double size, Piece *piece) {
    Vec3 *corners = piece->corners;
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < piece->count; corner++) {
        Vec2 point = {round_offset(corners[corner].x - x * size, size),
                      round_offset(corners[corner].z - z * size, size)};
        if (count == 0 || (vec2_distance_squared(point, vec2_of(corners[count - 1])) > 0 &&
                           vec2_distance_squared(point, vec2_of(corners[0])) > 0))
            corners[count++] = vec3_of(point, corners[corner].y);
    }
    piece->count = count;
    double doubled_area = 0;
    for (uint32_t corner = 2; corner < count; corner++)
        doubled_area += vec2_side(vec2_of(corners[0]), vec2_of(corners[corner - 1]), vec2_of(corners[corner]));
    return doubled_area > 0;
}

static Side side_of(Vec3 from, Vec3 to, double tile_size) {
    if (from.x == to.x && (from.x == 0 || from.x == tile_size))
        return from.x == 0 ? SIDE_WEST : SIDE_EAST;
    if (from.z == to.z && (from.z == 0 || from.z == tile_size))
        return from.z == 0 ? SIDE_NORTH : SIDE_SOUTH;
    return SIDE_INSIDE;
}

// Null when memory runs out.
static TileDraft *draft_at(AsIsBaker *baker, int32_t x, int32_t z, double height) {
    uint64_t key = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    if (table_get(&baker->draft_numbers, key) == TABLE_MISSING &&
        !(srt_table_set(baker->host, &baker->draft_numbers, key, baker->drafts.count) &&
          ARRAY_PUSH(baker->host, baker->drafts, (TileDraft){.x = x, .z = z, .base_height = floor(height)})))
        return NULL;
    return &baker->drafts.items[table_get(&baker->draft_numbers, key)];
}

static sortie_status add_piece(AsIsBaker *baker, int32_t x, int32_t z, const Piece *piece, uint32_t areas) {
    TileDraft *draft = draft_at(baker, x, z, piece->corners[0].y);
    if (!draft || !ARRAY_RESERVE(baker->host, draft->edges, draft->edges.count + piece->count))
        return FAIL_MEMORY(baker->error);
    if (draft->polygons.count == MAX_TILE_POLYGONS)
        return FAIL(baker->error, SORTIE_ERROR_LIMIT,
                    "as_is: more than %d faces lie in the tile at x %g, z %g; a smaller cell makes smaller tiles",
                    MAX_TILE_POLYGONS, x * baker->map->tile_size, z * baker->map->tile_size);
    Polygon polygon = {
        .first_edge = draft->edges.count, .areas = areas, .sheet = NO_SHEET, .edge_count = (uint8_t)piece->count};
    for (uint32_t corner = 0; corner < piece->count; corner++) {
        Vec3 from = piece->corners[corner], to = piece->corners[(corner + 1) % piece->count];
        draft->edges.items[draft->edges.count++] = (Edge){.x = (float)from.x,
                                                          .y = (float)(from.y - draft->base_height),
                                                          .z = (float)from.z,
                                                          .neighbour = NO_POLYGON,
                                                          .side = (uint8_t)side_of(from, to, baker->map->tile_size)};
    }
    return ARRAY_PUSH(baker->host, draft->polygons, polygon) ? SORTIE_OK : FAIL_MEMORY(baker->error);
}

static sortie_status cut_into_tiles(AsIsBaker *baker, SurfaceTriangle triangle) {
    double size = baker->map->tile_size;
    Piece whole = {.count = 3}, strip, piece;
    for (int corner = 0; corner < 3; corner++)
        whole.corners[corner] = baker->surface.vertices.items[triangle.corners[corner]];
    TileSpan columns = span_of(&whole, AXIS_X, size);
    for (int32_t x = columns.first; x <= columns.last; x++) {
        cut_strip(&whole, AXIS_X, x * size, (x + 1) * size, &strip);
        TileSpan rows = span_of(&strip, AXIS_Z, size);
        for (int32_t z = rows.first; z <= rows.last; z++) {
            cut_strip(&strip, AXIS_Z, z * size, (z + 1) * size, &piece);
            if (round_piece(x, z, size, &piece))
                TRY(add_piece(baker, x, z, &piece, triangle.areas));
        }
    }
    return SORTIE_OK;
}

static uint64_t corner_key(const Edge *edge) {
    uint32_t x, z;
    memcpy(&x, &edge->x, sizeof x);
    memcpy(&z, &edge->z, sizeof z);
    return (uint64_t)x << 32 | z;
}

static uint64_t ends_key(const Edge *from, const Edge *to) {
    return hash_combine(hash_mix(corner_key(from)), corner_key(to));
}

static bool index_edges(AsIsBaker *baker, const TileDraft *draft) {
    srt_table_clear(&baker->edges_by_ends);
    if (!ARRAY_RESIZE(baker->host, baker->edges, draft->edges.count))
        return false;
    for (uint32_t index = 0; index < draft->polygons.count; index++) {
        Polygon polygon = draft->polygons.items[index];
        for (uint32_t corner = 0; corner < polygon.edge_count; corner++) {
            uint32_t at = polygon.first_edge + corner, end = polygon.first_edge + (corner + 1) % polygon.edge_count;
            uint64_t key = ends_key(&draft->edges.items[at], &draft->edges.items[end]);
            baker->edges.items[at] = (PieceEdge){end, table_get(&baker->edges_by_ends, key), (uint16_t)index};
            if (!srt_table_set(baker->host, &baker->edges_by_ends, key, at))
                return false;
        }
    }
    return true;
}

static Vec3 corner_of(const TileDraft *draft, uint32_t at) {
    const Edge *edge = &draft->edges.items[at];
    return (Vec3){edge->x, edge->y, edge->z};
}

// How steeply the edge's polygon climbs away from it.
static double rise_from(const AsIsBaker *baker, const TileDraft *draft, uint32_t at) {
    uint32_t end = baker->edges.items[at].end;
    Vec3 edge = vec3_subtract(corner_of(draft, end), corner_of(draft, at));
    Vec3 next = vec3_subtract(corner_of(draft, baker->edges.items[end].end), corner_of(draft, end));
    return vec2_dot(vec2_of(vec3_normalise(vec3_cross(next, edge))), vec2_left(vec2_of(edge)));
}

// Between two edges that run opposite ways, at the end where it is greater.
static double step_between(const AsIsBaker *baker, const TileDraft *draft, uint32_t at, uint32_t other) {
    const Edge *edges = draft->edges.items;
    double step = MAX(fabsf(edges[other].y - edges[baker->edges.items[at].end].y),
                      fabsf(edges[baker->edges.items[other].end].y - edges[at].y));
    return MAX(step, AS_IS_SAME_HEIGHT);
}

// The edge that runs the other way, the least step from this one. Where a ramp starts on a floor that goes on beneath
// it there are two, and one walks on the upper.
static uint32_t find_twin(const AsIsBaker *baker, const TileDraft *draft, uint32_t at) {
    const Edge *from = &draft->edges.items[at], *to = &draft->edges.items[baker->edges.items[at].end];
    uint32_t best = TABLE_MISSING;
    double least = baker->surface.step;
    for (uint32_t other = table_get(&baker->edges_by_ends, ends_key(to, from)); other != TABLE_MISSING;
         other = baker->edges.items[other].alike) {
        double step = step_between(baker, draft, at, other);
        if (step < least || (step == least && (best == TABLE_MISSING ||
                                               rise_from(baker, draft, other) > rise_from(baker, draft, best)))) {
            best = other;
            least = step;
        }
    }
    return best;
}

static void join_pieces(const AsIsBaker *baker, TileDraft *draft) {
    for (uint32_t at = 0; at < draft->edges.count; at++) {
        uint32_t twin = find_twin(baker, draft, at);
        if (twin == TABLE_MISSING || find_twin(baker, draft, twin) != at)
            continue;
        Edge *edge = &draft->edges.items[at];
        edge->neighbour = baker->edges.items[twin].polygon;
        edge->twin = (uint8_t)(twin - draft->polygons.items[edge->neighbour].first_edge);
    }
}

// Refuses a level in the wrong units before it takes all memory.
static sortie_status check_extent(const AsIsBaker *baker) {
    const Vec3 *vertices = baker->surface.vertices.items;
    double area = 0, size = baker->map->tile_size;
    for (uint32_t index = 0; index < baker->surface.triangles.count; index++) {
        const uint32_t *corners = baker->surface.triangles.items[index].corners;
        area +=
            vec2_side(vec2_of(vertices[corners[0]]), vec2_of(vertices[corners[1]]), vec2_of(vertices[corners[2]])) / 2;
    }
    if (area > MOST_TILES * size * size)
        return FAIL(baker->error, SORTIE_ERROR_LIMIT,
                    "as_is: the faces cover %g square metres, more than %d tiles; check the level's scale", area,
                    MOST_TILES);
    return SORTIE_OK;
}

static sortie_status bake(AsIsBaker *baker, const sortie_bounds *within) {
    if (!srt_surface_gather(baker->map, within, &baker->surface) ||
        !srt_surface_mend_junctions(baker->host, &baker->surface))
        return FAIL_MEMORY(baker->error);
    TRY(check_extent(baker));
    for (uint32_t index = 0; index < baker->surface.triangles.count; index++)
        TRY(cut_into_tiles(baker, baker->surface.triangles.items[index]));
    for (uint32_t index = 0; index < baker->drafts.count; index++) {
        TileDraft *draft = &baker->drafts.items[index];
        if (!index_edges(baker, draft))
            return FAIL_MEMORY(baker->error);
        join_pieces(baker, draft);
        if (!srt_merge_polygons(baker->host, &baker->merger, draft))
            return FAIL_MEMORY(baker->error);
    }
    return srt_map_commit(baker->map, baker->drafts.items, baker->drafts.count, baker->error);
}

sortie_status srt_bake_as_is(sortie_map *map, const sortie_bounds *within, sortie_error *error) {
    const sortie_host *host = &map->host;
    AsIsBaker baker = {.map = map, .host = host, .error = error};
    sortie_status status = bake(&baker, within);
    for (uint32_t index = 0; index < baker.drafts.count; index++)
        srt_tile_draft_release(host, &baker.drafts.items[index]);
    ARRAY_RELEASE(host, baker.drafts);
    ARRAY_RELEASE(host, baker.edges);
    srt_table_release(host, &baker.draft_numbers);
    srt_table_release(host, &baker.edges_by_ends);
    srt_merger_release(host, &baker.merger);
    srt_surface_release(host, &baker.surface);
    return status;
}
