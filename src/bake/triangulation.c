// Points go in by Lawson's flips, and constraints by Sloan's ("A fast algorithm for generating constrained Delaunay
// triangulations", 1993).
#include "bake/triangulation.h"

#define FRAME_TAG UINT32_MAX

static LatticePoint start_of(const Triangulation *mesh, uint32_t half) {
    return mesh->points.items[mesh->halves.items[half].origin];
}

static LatticePoint end_of(const Triangulation *mesh, uint32_t half) {
    return start_of(mesh, half ^ 1);
}

static uint32_t next_of(const Triangulation *mesh, uint32_t half) {
    return mesh->halves.items[half].next;
}

// The corner that faces the half-edge in its triangle.
static LatticePoint apex_of(const Triangulation *mesh, uint32_t half) {
    return end_of(mesh, next_of(mesh, half));
}

static uint32_t add_edge(Triangulation *mesh, uint32_t from, uint32_t to, uint32_t tag) {
    uint32_t half = mesh->halves.count;
    mesh->halves.items[half] = (HalfEdge){.origin = from, .tag = tag};
    mesh->halves.items[half + 1] = (HalfEdge){.origin = to, .tag = tag};
    mesh->halves.count += 2;
    return half;
}

static void join(Triangulation *mesh, uint32_t first, uint32_t second, uint32_t third) {
    mesh->halves.items[first].next = second;
    mesh->halves.items[second].next = third;
    mesh->halves.items[third].next = first;
}

bool srt_triangulation_start(const sortie_host *host, Triangulation *mesh, LatticePoint least, LatticePoint most,
                             uint32_t count) {
    size_t points = (size_t)count + 4, edges = 3 * points;
    if (!ARRAY_RESERVE(host, mesh->points, points) || !ARRAY_RESERVE(host, mesh->leaving, points) ||
        !ARRAY_RESERVE(host, mesh->halves, 2 * edges) || !ARRAY_RESERVE(host, mesh->pending, edges))
        return false;
    const LatticePoint frame[4] = {
        {least.x - 1, least.z - 1}, {least.x - 1, most.z + 1}, {most.x + 1, most.z + 1}, {most.x + 1, least.z - 1}};
    mesh->points.count = 4;
    mesh->halves.count = mesh->last_touched = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        mesh->points.items[corner] = frame[corner];
        mesh->leaving.items[corner] = add_edge(mesh, corner, (corner + 1) % 4, FRAME_TAG);
    }
    const uint32_t *sides = mesh->leaving.items;
    uint32_t diagonal = add_edge(mesh, 2, 0, UNCONSTRAINED);
    join(mesh, sides[0], sides[1], diagonal);
    join(mesh, sides[2], sides[3], diagonal ^ 1);
    return true;
}

static void flip(Triangulation *mesh, uint32_t half) {
    HalfEdge *halves = mesh->halves.items;
    uint32_t twin = half ^ 1;
    uint32_t after = halves[half].next, before = halves[after].next;
    uint32_t twin_after = halves[twin].next, twin_before = halves[twin_after].next;
    mesh->leaving.items[halves[half].origin] = twin_after;
    mesh->leaving.items[halves[twin].origin] = after;
    halves[half].origin = halves[twin_before].origin;
    halves[twin].origin = halves[before].origin;
    join(mesh, half, before, twin_after);
    join(mesh, twin, twin_before, after);
}

static int64_t distance_squared(LatticePoint a, LatticePoint b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.z - b.z) * (a.z - b.z);
}

// Whether `point` is inside the circle through the half-edge's triangle.
static bool in_circle(const Triangulation *mesh, uint32_t half, LatticePoint point) {
    LatticePoint a = start_of(mesh, half), b = end_of(mesh, half), c = apex_of(mesh, half);
    return distance_squared(a, point) * lattice_side(point, b, c) +
               distance_squared(b, point) * lattice_side(point, c, a) +
               distance_squared(c, point) * lattice_side(point, a, b) >
           0;
}

// Walks toward the point until a triangle holds it.
static uint32_t locate(const Triangulation *mesh, LatticePoint point) {
    uint32_t half = mesh->last_touched;
    for (int passed = 0; passed < 3; passed++, half = next_of(mesh, half))
        if (lattice_side(start_of(mesh, half), end_of(mesh, half), point) < 0) {
            half ^= 1;
            passed = 0;
        }
    return half;
}

// The pending half-edges each have `point` as their apex. One that the point lies on is flipped like any other.
static void restore_around(Triangulation *mesh, LatticePoint point) {
    while (mesh->pending.count > 0) {
        uint32_t half = mesh->pending.items[--mesh->pending.count];
        if (mesh->halves.items[half].tag != UNCONSTRAINED || !in_circle(mesh, half ^ 1, point))
            continue;
        uint32_t first = next_of(mesh, half ^ 1), second = next_of(mesh, first);
        flip(mesh, half);
        mesh->pending.items[mesh->pending.count++] = first;
        mesh->pending.items[mesh->pending.count++] = second;
    }
}

uint32_t srt_triangulation_add_point(Triangulation *mesh, LatticePoint point) {
    uint32_t sides[3], spokes[3];
    for (uint32_t corner = 0, half = locate(mesh, point); corner < 3; corner++, half = next_of(mesh, half)) {
        if (lattice_equal(start_of(mesh, half), point))
            return mesh->halves.items[half].origin;
        sides[corner] = half;
    }
    uint32_t number = mesh->points.count++;
    mesh->points.items[number] = point;
    for (int corner = 0; corner < 3; corner++)
        spokes[corner] = add_edge(mesh, number, mesh->halves.items[sides[corner]].origin, UNCONSTRAINED);
    for (int corner = 0; corner < 3; corner++) {
        join(mesh, spokes[corner], sides[corner], spokes[(corner + 1) % 3] ^ 1);
        mesh->pending.items[corner] = sides[corner];
    }
    mesh->pending.count = 3;
    mesh->leaving.items[number] = mesh->last_touched = spokes[0];
    restore_around(mesh, point);
    return number;
}

// The half-edge from the point that leads to `to`, or whose triangle the way there enters.
static uint32_t turn_toward(const Triangulation *mesh, uint32_t point, LatticePoint to) {
    LatticePoint from = mesh->points.items[point];
    uint32_t half = mesh->leaving.items[point];
    while (lattice_side(from, end_of(mesh, half), to) < 0 || lattice_side(from, apex_of(mesh, half), to) >= 0)
        half = next_of(mesh, half ^ 1);
    return half;
}

static void list_crossed_edges(Triangulation *mesh, uint32_t first, LatticePoint from, LatticePoint to) {
    mesh->pending.count = 0;
    for (uint32_t half = first;;) {
        mesh->pending.items[mesh->pending.count++] = half;
        LatticePoint apex = apex_of(mesh, half ^ 1);
        if (lattice_equal(apex, to))
            return;
        half = next_of(mesh, half ^ 1);
        if (lattice_side(from, to, apex) < 0)
            half = next_of(mesh, half);
    }
}

static bool separates(LatticePoint from, LatticePoint to, LatticePoint a, LatticePoint b) {
    return lattice_side(from, to, a) * lattice_side(from, to, b) < 0;
}

// Of the edges that cross the segment, one at least can always be flipped.
static void flip_crossed_edges(Triangulation *mesh, LatticePoint from, LatticePoint to) {
    for (bool crossed = true; crossed;) {
        crossed = false;
        for (uint32_t index = 0; index < mesh->pending.count; index++) {
            uint32_t half = mesh->pending.items[index];
            LatticePoint start = start_of(mesh, half), end = end_of(mesh, half);
            if (!separates(from, to, start, end))
                continue;
            crossed = true;
            if (separates(apex_of(mesh, half), apex_of(mesh, half ^ 1), start, end))
                flip(mesh, half);
        }
    }
}

static void restore_pending(Triangulation *mesh) {
    for (bool flipped = mesh->pending.count > 0; flipped;) {
        flipped = false;
        for (uint32_t index = 0; index < mesh->pending.count; index++) {
            uint32_t half = mesh->pending.items[index];
            if (mesh->halves.items[half].tag == UNCONSTRAINED && in_circle(mesh, half, apex_of(mesh, half ^ 1))) {
                flip(mesh, half);
                flipped = true;
            }
        }
    }
}

void srt_triangulation_constrain(Triangulation *mesh, uint32_t from, uint32_t to, uint32_t tag, uint32_t twin_tag) {
    LatticePoint start = mesh->points.items[from], end = mesh->points.items[to];
    uint32_t half = turn_toward(mesh, from, end);
    mesh->pending.count = 0;
    if (!lattice_equal(end_of(mesh, half), end)) {
        list_crossed_edges(mesh, next_of(mesh, half), start, end);
        flip_crossed_edges(mesh, start, end);
        half = turn_toward(mesh, from, end);
    }
    mesh->halves.items[half].tag = tag;
    mesh->halves.items[half ^ 1].tag = twin_tag;
    restore_pending(mesh);
}

void srt_triangulation_release(const sortie_host *host, Triangulation *mesh) {
    ARRAY_RELEASE(host, mesh->points);
    ARRAY_RELEASE(host, mesh->leaving);
    ARRAY_RELEASE(host, mesh->halves);
    ARRAY_RELEASE(host, mesh->pending);
}
