// The geometry of one polygon. It reads only the tile's own corners, so that no answer changes, even in its last bit,
// when a neighbouring tile comes or goes.
#include "map/tile.h"

typedef struct Outline {
    const Edge *corners[MAX_CORNERS];
    uint32_t count;
} Outline;

static inline void outline_of(Face face, Outline *outline) {
    const Polygon *polygon = face_polygon(face);
    uint32_t count = 1;
    outline->corners[0] = face_edges(face);
    for (uint32_t edge = polygon->first_edge + 1; edge < polygon->first_edge + polygon->edge_count; edge++) {
        if (!edge_is_added(face.tile, edge))
            outline->corners[count++] = &face.tile->edges[edge];
    }
    outline->count = count;
}

static inline Vec2 local_corner(const Outline *outline, uint32_t corner) {
    return (Vec2){outline->corners[corner]->x, outline->corners[corner]->z};
}

static inline bool is_level(Face face) {
    const Edge *edges = face_edges(face);
    bool level = true;
    for (uint32_t corner = 1; corner < face_polygon(face)->edge_count; corner++)
        level &= edges[corner].y == edges->y;
    return level;
}

// Interpolates in a fan of triangles, which meets every corner even where rounding has bent the plane.
static double plane_height(Face face, Vec2 local) {
    Outline outline;
    outline_of(face, &outline);
    Vec2 hub = local_corner(&outline, 0);
    double hub_height = outline.corners[0]->y, height = hub_height, least_excess = INFINITY;
    for (uint32_t corner = 1; corner + 1 < outline.count && least_excess > 0; corner++) {
        Vec2 first = local_corner(&outline, corner), second = local_corner(&outline, corner + 1);
        double area = vec2_side(hub, first, second);
        if (area <= 0)
            continue;
        double to_first = vec2_side(hub, local, second) / area, to_second = vec2_side(hub, first, local) / area;
        double excess = MAX(MAX(-to_first, -to_second), to_first + to_second - 1);
        if (excess >= least_excess)
            continue;
        least_excess = excess;
        to_first = CLAMP(to_first, 0.0, 1.0);
        to_second = CLAMP(to_second, 0.0, 1 - to_first);
        height = hub_height + (outline.corners[corner]->y - hub_height) * to_first +
                 (outline.corners[corner + 1]->y - hub_height) * to_second;
    }
    return height;
}

double srt_face_height(Face face, Vec2 point) {
    const Tile *tile = face.tile;
    Vec2 local = vec2_subtract(point, vec2_of(tile->origin));
    uint16_t sheet = face_polygon(face)->sheet;
    if (sheet == NO_SHEET)
        return tile->origin.y + (is_level(face) ? face_edges(face)->y : plane_height(face, local));
    Vec2 cell = vec2_scale(local, tile->cells_per_metre);
    return tile->origin.y + sheet_height(&tile->sheets[sheet], tile->blocks, tile->samples, cell);
}

// Counts crossings. Half-planes would go wrong at a very short edge, whose direction is mostly rounding.
static inline bool outline_contains(const Outline *outline, Vec2 local) {
    bool inside = false;
    Vec2 from = local_corner(outline, outline->count - 1);
    for (uint32_t corner = 0; corner < outline->count; corner++) {
        Vec2 to = local_corner(outline, corner);
        bool to_beyond = to.z > local.z;
        inside ^= ((from.z > local.z) != to_beyond) & ((vec2_side(from, to, local) > 0) == to_beyond);
        from = to;
    }
    return inside;
}

Vec2 srt_face_closest(Face face, Vec2 point) {
    Outline outline;
    outline_of(face, &outline);
    Vec2 origin = vec2_of(face.tile->origin), local = vec2_subtract(point, origin);
    if (outline_contains(&outline, local))
        return point;
    Vec2 from = local_corner(&outline, outline.count - 1), closest = from;
    double least = INFINITY;
    for (uint32_t corner = 0; corner < outline.count; corner++) {
        Vec2 to = local_corner(&outline, corner), candidate = vec2_lerp(from, to, vec2_project(from, to, local));
        double distance = vec2_distance_squared(candidate, local);
        if (distance < least) {
            least = distance;
            closest = candidate;
        }
        from = to;
    }
    return least <= HOLD_TOLERANCE * HOLD_TOLERANCE ? point : vec2_add(origin, closest);
}

// Half-planes settle all but the points that are within rounding of an edge's line.
bool srt_face_holds(Face face, Vec2 point) {
    const Edge *edge = face_edges(face), *end = edge + face_polygon(face)->edge_count;
    Vec2 local = vec2_subtract(point, vec2_of(face.tile->origin));
    Vec2 from = vec2_subtract((Vec2){end[-1].x, end[-1].z}, local);
    double least = INFINITY, scale = face.tile->cells_per_metre;
    for (; edge < end; edge++) {
        Vec2 to = vec2_subtract((Vec2){edge->x, edge->z}, local);
        double side = vec2_cross(from, to);
        least = MIN(least, side);
        from = to;
    }
    if (least > 0)
        return true;
    return -least * scale * scale <= CORNER_ROUNDING * TILE_CELLS * TILE_CELLS + HOLD_TOLERANCE * TILE_CELLS * scale &&
           vec2_distance_squared(srt_face_closest(face, point), point) == 0;
}

Vec2 srt_face_centre(Face face) {
    Vec2 sum = {0, 0};
    for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++)
        sum = vec2_add(sum, edge_start(face.tile, face_edges(face) + corner));
    return vec2_scale(sum, 1.0 / face_polygon(face)->edge_count);
}

double srt_face_area(Face face) {
    Outline outline;
    outline_of(face, &outline);
    double area = 0;
    for (uint32_t corner = 1; corner + 1 < outline.count; corner++)
        area +=
            vec2_side(local_corner(&outline, 0), local_corner(&outline, corner), local_corner(&outline, corner + 1));
    return area / 2;
}

// Within a tile the answer must not depend on its origin, which would round a tiny difference away.
static inline bool same_corner(const Tile *tile, const Edge *edge, const Tile *other_tile, const Edge *other) {
    if (tile == other_tile)
        return edge->x == other->x && edge->z == other->z;
    Vec2 a = edge_start(tile, edge), b = edge_start(other_tile, other);
    return a.x == b.x && a.z == b.z;
}

uint32_t srt_face_find_twin(Face face, uint32_t corner) {
    const Edge *edge = face_edges(face) + corner;
    const Edge *end = face_edges(face) + corner_after(corner, face_polygon(face)->edge_count);
    Face other = {face.tile->neighbours[edge->side], edge->neighbour};
    const Edge *edges = face_edges(other);
    uint32_t count = face_polygon(other)->edge_count;
    // The twin on record is nearly always still right, so the search starts there.
    for (uint32_t left = count, twin = edge->twin < count ? edge->twin : 0; left > 0; left--) {
        uint32_t next = corner_after(twin, count);
        if (edges[twin].neighbour == face.index && edges[twin].side == side_opposite(edge->side) &&
            same_corner(face.tile, end, other.tile, &edges[twin]) &&
            same_corner(face.tile, edge, other.tile, &edges[next]))
            return twin;
        twin = next;
    }
    return MAX_CORNERS;
}
