// Mends T-junctions, where a vertex of one face lies part of the way along another's edge, or a step from it. Only
// edges without a twin can take part, and only the vertices at their ends, which are sorted along each axis to be found
// by range.
#include "bake/as_is_surface.h"

#include "base/sort.h"

#define NO_VERTEX UINT32_MAX

typedef ARRAY(uint64_t) Keys;

typedef struct Mender {
    const sortie_host *host;
    Surface *surface;
    ARRAY(uint8_t) open; // for each triangle, a bit for each edge without a twin
    Keys by_x, by_z;
} Mender;

static uint64_t edge_key(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

static bool find_open_edges(Mender *mender) {
    const SurfaceTriangle *triangles = mender->surface->triangles.items;
    uint32_t count = mender->surface->triangles.count;
    Table edges = {0};
    if (!ARRAY_RESIZE(mender->host, mender->open, count) || !srt_table_reserve(mender->host, &edges, 3 * (size_t)count))
        return false;
    for (uint32_t index = 0; index < count; index++)
        for (int edge = 0; edge < 3; edge++) {
            const uint32_t *corners = triangles[index].corners;
            srt_table_set(mender->host, &edges, edge_key(corners[edge], corners[(edge + 1) % 3]), index);
        }
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t *corners = triangles[index].corners;
        mender->open.items[index] = 0;
        for (int edge = 0; edge < 3; edge++)
            if (table_get(&edges, edge_key(corners[(edge + 1) % 3], corners[edge])) == TABLE_MISSING)
                mender->open.items[index] |= 1U << edge;
    }
    srt_table_release(mender->host, &edges);
    return true;
}

// Open edges form loops, so their starts are all of their ends.
static bool sort_open_vertices(Mender *mender) {
    const Surface *surface = mender->surface;
    for (uint32_t index = 0; index < surface->triangles.count; index++)
        for (int edge = 0; edge < 3; edge++) {
            uint32_t vertex = surface->triangles.items[index].corners[edge];
            Vec3 point = surface->vertices.items[vertex];
            if (mender->open.items[index] >> edge & 1 &&
                !(ARRAY_PUSH(mender->host, mender->by_x, sort_key((float)point.x, vertex)) &&
                  ARRAY_PUSH(mender->host, mender->by_z, sort_key((float)point.z, vertex))))
                return false;
        }
    srt_sort_keys(mender->by_x.items, mender->by_x.count);
    srt_sort_keys(mender->by_z.items, mender->by_z.count);
    return true;
}

typedef struct Range {
    const uint64_t *first, *end;
} Range;

static const uint64_t *first_from(const Keys *keys, uint64_t key) {
    return keys->items + count_keys_below(keys->items, keys->count, key);
}

static Range range_between(const Keys *keys, double a, double b, double margin) {
    return (Range){first_from(keys, sort_key((float)(MIN(a, b) - margin), 0)),
                   first_from(keys, sort_key((float)(MAX(a, b) + margin), UINT32_MAX))};
}

// The triangle's first edge is the one to split, here and below.
static SurfaceTriangle first_part(SurfaceTriangle triangle, uint32_t vertex) {
    return (SurfaceTriangle){{triangle.corners[0], vertex, triangle.corners[2]}, triangle.areas};
}

static SurfaceTriangle second_part(SurfaceTriangle triangle, uint32_t vertex) {
    return (SurfaceTriangle){{vertex, triangle.corners[1], triangle.corners[2]}, triangle.areas};
}

// The vertex on the edge that is nearest its middle, so that the halves shrink quickly.
static uint32_t find_junction(const Mender *mender, SurfaceTriangle triangle) {
    const Surface *surface = mender->surface;
    Vec3 from = surface->vertices.items[triangle.corners[0]], to = surface->vertices.items[triangle.corners[1]];
    Range along_x = range_between(&mender->by_x, from.x, to.x, surface->tolerance);
    Range along_z = range_between(&mender->by_z, from.z, to.z, surface->tolerance);
    Range range = along_x.end - along_x.first < along_z.end - along_z.first ? along_x : along_z;
    uint32_t best = NO_VERTEX;
    double best_offset = 0.5 - surface->tolerance / 2 / vec2_distance(vec2_of(from), vec2_of(to));
    for (const uint64_t *key = range.first; key < range.end; key++) {
        uint32_t vertex = sort_key_index(*key);
        Vec3 point = surface->vertices.items[vertex];
        double fraction = vec2_project(vec2_of(from), vec2_of(to), vec2_of(point));
        Vec3 on_edge = vec3_lerp(from, to, fraction);
        if (fabs(fraction - 0.5) < best_offset && fabs(on_edge.y - point.y) <= surface->step &&
            vec2_distance(vec2_of(on_edge), vec2_of(point)) <= surface->tolerance &&
            srt_surface_has_ground(surface, first_part(triangle, vertex)) &&
            srt_surface_has_ground(surface, second_part(triangle, vertex))) {
            best = vertex;
            best_offset = fabs(fraction - 0.5);
        }
    }
    return best;
}

// At a step, the edge gets a vertex of its own over or under the other face's.
static bool level_junction(const Mender *mender, SurfaceTriangle triangle, uint32_t *vertex) {
    Surface *surface = mender->surface;
    Vec3 from = surface->vertices.items[triangle.corners[0]], to = surface->vertices.items[triangle.corners[1]];
    Vec3 point = surface->vertices.items[*vertex];
    double height = vec3_lerp(from, to, vec2_project(vec2_of(from), vec2_of(to), vec2_of(point))).y;
    if (fabs(height - point.y) <= AS_IS_SAME_HEIGHT)
        return true;
    *vertex = surface->vertices.count;
    return ARRAY_PUSH(mender->host, surface->vertices, vec3_of(vec2_of(point), height));
}

// Turns the triangle until no edge is left to look at. Parts split off go to the end of the list.
static bool mend_triangle(Mender *mender, uint32_t index) {
    enum { FIRST = 1, SECOND = 2, THIRD = 4 };
    SurfaceTriangle triangle = mender->surface->triangles.items[index];
    for (unsigned open = mender->open.items[index]; open;) {
        uint32_t vertex = open & FIRST ? find_junction(mender, triangle) : NO_VERTEX;
        if (vertex == NO_VERTEX) {
            triangle =
                (SurfaceTriangle){{triangle.corners[1], triangle.corners[2], triangle.corners[0]}, triangle.areas};
            open >>= 1;
            continue;
        }
        if (!level_junction(mender, triangle, &vertex) ||
            !ARRAY_PUSH(mender->host, mender->surface->triangles, second_part(triangle, vertex)) ||
            !ARRAY_PUSH(mender->host, mender->open, (uint8_t)(open & (FIRST | SECOND))))
            return false;
        triangle = first_part(triangle, vertex);
        open &= FIRST | THIRD;
    }
    mender->surface->triangles.items[index] = triangle;
    return true;
}

bool srt_surface_mend_junctions(const sortie_host *host, Surface *surface) {
    Mender mender = {.host = host, .surface = surface};
    bool done = find_open_edges(&mender) && sort_open_vertices(&mender);
    for (uint32_t index = 0; done && index < surface->triangles.count; index++)
        done = mend_triangle(&mender, index);
    ARRAY_RELEASE(host, mender.open);
    ARRAY_RELEASE(host, mender.by_x);
    ARRAY_RELEASE(host, mender.by_z);
    return done;
}
