// Removes every shared edge whose two ends stay convex without it (Hertel and Mehlhorn, 1983), longest first, which
// leaves the short edges as portals. Polygons are rings of linked edges meanwhile, so a join takes constant time.
#include "bake/merge.h"

#include "base/sort.h"
#include "map/map.h"

#define NO_EDGE UINT32_MAX

// How far rounding to floats can bend a straight line, as a share of the largest coordinate.
#define ROUNDING 0x1p-22
// How far a corner may lie above or below its polygon's plane, in metres.
#define PLANE_TOLERANCE 0.002

// Lengths are ranked by the leading bits of their squares: eight ranks to a doubling of the square, down from 256 m.
enum { RANK_COUNT = 256, RANK_SHIFT = 20 };
#define LONGEST_SQUARED 65536.0F

typedef struct MergeEdge {
    Edge edge;
    uint32_t next, previous;
    uint32_t twin;    // NO_EDGE at a wall or border, and once removed
    uint16_t polygon; // the one that it began in, and at last its finished one
    uint8_t rank;     // of its length
    uint8_t place;    // in its finished polygon
} MergeEdge;

typedef struct MergePolygon {
    Polygon polygon;
    uint16_t parent; // itself, until it is joined to another
    uint16_t latent; // corners dropped on a border, which stitching may bring back
} MergePolygon;

static Vec2 start_of(const MergeEdge *edge) {
    return (Vec2){edge->edge.x, edge->edge.z};
}

static Vec3 start_3d(const MergeEdge *edge) {
    return vec3_of(start_of(edge), edge->edge.y);
}

static MergePolygon *owner_of(const Merger *merger, uint32_t edge) {
    MergePolygon *polygons = merger->polygons.items;
    uint16_t index = merger->edges.items[edge].polygon;
    while (polygons[index].parent != index)
        index = polygons[index].parent = polygons[polygons[index].parent].parent;
    return &polygons[index];
}

static void link_rings(Merger *merger, const TileDraft *draft) {
    float largest = 0;
    for (uint32_t index = 0; index < draft->polygons.count; index++) {
        Polygon polygon = draft->polygons.items[index];
        merger->polygons.items[index] = (MergePolygon){polygon, (uint16_t)index, 0};
        uint32_t first = polygon.first_edge, last = first + polygon.edge_count - 1;
        for (uint32_t at = first; at <= last; at++) {
            Edge edge = draft->edges.items[at];
            largest = MAX(largest, MAX(edge.x, edge.z));
            bool shared = edge.side == SIDE_INSIDE && edge.neighbour != NO_POLYGON;
            merger->edges.items[at] =
                (MergeEdge){.edge = edge,
                            .next = at == last ? first : at + 1,
                            .previous = at == first ? last : at - 1,
                            .twin = shared ? draft->polygons.items[edge.neighbour].first_edge + edge.twin : NO_EDGE,
                            .polygon = (uint16_t)index};
        }
    }
    merger->rounding = largest * ROUNDING;
}

static uint8_t rank_of(float length_squared) {
    uint64_t shortfall = sort_key(LONGEST_SQUARED, 0) - sort_key(MIN(length_squared, LONGEST_SQUARED), 0);
    return (uint8_t)MIN(shortfall >> (32 + RANK_SHIFT), RANK_COUNT - 1);
}

// Queues one side of each shared edge, by a counting sort.
static void queue_longest_first(Merger *merger) {
    MergeEdge *edges = merger->edges.items;
    uint32_t starts[RANK_COUNT + 1] = {0};
    for (uint32_t at = 0; at < merger->edges.count; at++)
        if (edges[at].twin < at) {
            edges[at].rank =
                rank_of((float)vec2_distance_squared(start_of(&edges[at]), start_of(&edges[edges[at].next])));
            starts[edges[at].rank + 1]++;
        }
    for (uint32_t rank = 0; rank < RANK_COUNT; rank++)
        starts[rank + 1] += starts[rank];
    merger->queue.count = starts[RANK_COUNT];
    for (uint32_t at = 0; at < merger->edges.count; at++)
        if (edges[at].twin < at)
            merger->queue.items[starts[edges[at].rank]++] = at;
}

// Whether the corner's bend is no more than rounding explains.
static bool is_in_line(const Merger *merger, Vec2 before, Vec2 corner, Vec2 after) {
    double span = fabs(after.x - before.x) + fabs(after.z - before.z);
    return fabs(vec2_side(before, corner, after)) <= merger->rounding * span;
}

// Whether the corner at which the shared edge starts is convex without it.
static bool stays_convex(const Merger *merger, uint32_t shared) {
    const MergeEdge *edges = merger->edges.items, *edge = &edges[shared];
    Vec2 before = start_of(&edges[edge->previous]), corner = start_of(edge);
    Vec2 after = start_of(&edges[edges[edges[edge->twin].next].next]);
    if (vec2_side(before, corner, after) > 0)
        return true;
    return is_in_line(merger, before, corner, after) &&
           vec2_dot(vec2_subtract(corner, before), vec2_subtract(after, corner)) > 0;
}

// Twice the ring's area, as a vector along its normal.
static Vec3 ring_normal(const MergeEdge *edges, uint32_t first) {
    Vec3 normal = {0}, origin = start_3d(&edges[first]);
    for (uint32_t at = edges[first].next; edges[at].next != first; at = edges[at].next)
        normal = vec3_add(normal, vec3_cross(vec3_subtract(start_3d(&edges[at]), origin),
                                             vec3_subtract(start_3d(&edges[edges[at].next]), origin)));
    return normal;
}

// The plane passes through the start of `first`.
static bool ring_in_plane(const MergeEdge *edges, uint32_t first, Vec3 normal) {
    Vec3 origin = start_3d(&edges[first]);
    for (uint32_t at = edges[first].next; at != first; at = edges[at].next)
        if (fabs(vec3_dot(normal, vec3_subtract(start_3d(&edges[at]), origin))) > PLANE_TOLERANCE * normal.y)
            return false;
    return true;
}

static bool are_coplanar(const MergeEdge *edges, uint32_t shared) {
    uint32_t twin = edges[shared].twin;
    if (fabsf(edges[shared].edge.y - edges[edges[twin].next].edge.y) > AS_IS_SAME_HEIGHT)
        return false; // a step
    Vec3 normal = vec3_add(ring_normal(edges, shared), ring_normal(edges, twin));
    return ring_in_plane(edges, shared, normal) && ring_in_plane(edges, twin, normal);
}

// Lets the previous edge run on to this one's end.
static void drop_corner(Merger *merger, uint32_t at) {
    MergeEdge *edges = merger->edges.items, *edge = &edges[at];
    Polygon *polygon = &owner_of(merger, at)->polygon;
    edges[edge->previous].next = edge->next;
    edges[edge->next].previous = edge->previous;
    edge->twin = NO_EDGE;
    owner_of(merger, at)->latent += edge->edge.side != SIDE_INSIDE;
    polygon->first_edge = edge->next;
    polygon->edge_count--;
}

static bool is_straight_wall(const Merger *merger, uint32_t at) {
    const MergeEdge *edges = merger->edges.items;
    const MergeEdge *edge = &edges[at], *previous = &edges[edge->previous], *next = &edges[edge->next];
    if (edge->twin != NO_EDGE || previous->twin != NO_EDGE || edge->edge.side != previous->edge.side ||
        !is_in_line(merger, start_of(previous), start_of(edge), start_of(next)))
        return false;
    double fraction = vec2_project(start_of(previous), start_of(next), start_of(edge));
    double height = previous->edge.y + (next->edge.y - previous->edge.y) * fraction;
    return fraction > 0 && fraction < 1 && fabs(height - edge->edge.y) <= PLANE_TOLERANCE;
}

// Drops the corner at the edge's start if it lies within a straight wall, or within a side shared with one neighbour.
static void tidy_corner(Merger *merger, uint32_t at) {
    MergeEdge *edges = merger->edges.items;
    uint32_t previous = edges[at].previous, twin = edges[at].twin;
    if (twin == NO_EDGE) {
        if (is_straight_wall(merger, at) && owner_of(merger, at)->polygon.edge_count > 3)
            drop_corner(merger, at);
    } else if (edges[twin].next == edges[previous].twin && owner_of(merger, at)->polygon.edge_count > 3 &&
               owner_of(merger, twin)->polygon.edge_count > 3) {
        drop_corner(merger, edges[twin].next);
        drop_corner(merger, at);
        edges[previous].twin = twin;
        edges[twin].twin = previous;
        merger->queue.items[merger->queue.count++] = previous;
    }
}

static bool is_shared_twice(const MergeEdge *edges, uint32_t shared) {
    return edges[edges[shared].previous].twin == edges[edges[shared].twin].next;
}

// Half of the corners that stitching may use are left for what obstacles add beyond the border.
static bool may_join(const MergePolygon *a, const MergePolygon *b) {
    int corners = a->polygon.edge_count + b->polygon.edge_count - 2;
    return a != b && a->polygon.areas == b->polygon.areas && a->polygon.sheet == b->polygon.sheet &&
           corners <= MAX_DRAFT_CORNERS && corners + a->latent + b->latent <= MAX_CORNERS / 2;
}

// Takes the shared edge out at its start, and returns the edge that then starts there.
static uint32_t bypass(MergeEdge *edges, uint32_t shared) {
    uint32_t before = edges[shared].previous, after = edges[edges[shared].twin].next;
    edges[before].next = after;
    edges[after].previous = before;
    return after;
}

static void try_to_join(Merger *merger, uint32_t shared) {
    MergeEdge *edges = merger->edges.items;
    uint32_t twin = edges[shared].twin;
    if (twin == NO_EDGE)
        return;
    if (is_shared_twice(edges, shared) || is_shared_twice(edges, twin)) {
        tidy_corner(merger, is_shared_twice(edges, shared) ? shared : twin);
        return;
    }
    if (!stays_convex(merger, shared) || !stays_convex(merger, twin))
        return;
    MergePolygon *kept = owner_of(merger, shared), *absorbed = owner_of(merger, twin);
    if (!may_join(kept, absorbed) || (kept->polygon.sheet == NO_SHEET && !are_coplanar(edges, shared)))
        return;
    uint32_t first = bypass(edges, shared), second = bypass(edges, twin);
    edges[shared].twin = edges[twin].twin = NO_EDGE;
    absorbed->parent = kept->parent;
    kept->latent += absorbed->latent;
    kept->polygon.first_edge = first;
    kept->polygon.edge_count += absorbed->polygon.edge_count - 2;
    tidy_corner(merger, first);
    tidy_corner(merger, second);
}

// Writes the polygons, and lists their edges in the queue in their final order.
static void number_rings(Merger *merger, TileDraft *draft) {
    MergeEdge *edges = merger->edges.items;
    draft->polygons.count = merger->queue.count = 0;
    for (uint32_t index = 0; index < merger->polygons.count; index++) {
        Polygon polygon = merger->polygons.items[index].polygon;
        if (merger->polygons.items[index].parent != index)
            continue;
        uint32_t at = polygon.first_edge;
        polygon.first_edge = merger->queue.count;
        for (uint8_t place = 0; place < polygon.edge_count; place++, at = edges[at].next) {
            edges[at].place = place;
            edges[at].polygon = (uint16_t)draft->polygons.count;
            merger->queue.items[merger->queue.count++] = at;
        }
        draft->polygons.items[draft->polygons.count++] = polygon;
    }
}

static void write_edges(const Merger *merger, TileDraft *draft) {
    const MergeEdge *edges = merger->edges.items;
    draft->edges.count = merger->queue.count;
    for (uint32_t index = 0; index < draft->edges.count; index++) {
        const MergeEdge *source = &edges[merger->queue.items[index]];
        Edge *edge = &draft->edges.items[index];
        *edge = source->edge;
        if (source->twin != NO_EDGE) {
            edge->neighbour = edges[source->twin].polygon;
            edge->twin = edges[source->twin].place;
        }
    }
}

bool srt_merge_polygons(const sortie_host *host, Merger *merger, TileDraft *draft) {
    // Half of the edges are queued at first, and each one queued later stands for two that were dropped.
    if (!ARRAY_RESIZE(host, merger->edges, draft->edges.count) ||
        !ARRAY_RESIZE(host, merger->polygons, draft->polygons.count) ||
        !ARRAY_RESERVE(host, merger->queue, draft->edges.count))
        return false;
    link_rings(merger, draft);
    queue_longest_first(merger);
    for (uint32_t next = 0; next < merger->queue.count; next++)
        try_to_join(merger, merger->queue.items[next]);
    number_rings(merger, draft);
    write_edges(merger, draft);
    return true;
}

void srt_merger_release(const sortie_host *host, Merger *merger) {
    ARRAY_RELEASE(host, merger->edges);
    ARRAY_RELEASE(host, merger->polygons);
    ARRAY_RELEASE(host, merger->queue);
}
