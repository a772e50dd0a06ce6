// A search from stop to stop may pass an obstacle, or a vertex in open ground, on the side that the pulled string
// would not choose. Two repairs are tried at each bend: a straight line between the corners before and after it, and,
// if no wall touches its vertex, the other way round that. The string is then pulled again, until nothing helps.
#include "path/leg.h"

#include "path/filter.h"

#include <string.h>

enum { MOST_PASSES = 16, REMEMBERED_BENDS = 128 };

// Costs that differ by less than this share count as equal.
#define COST_SLACK 1e-9

typedef struct Straightener {
    const sortie_host *host;
    const sortie_filter *filter;
    const Costs *costs;
    Leg *leg;
    bool changed;
    uint64_t tried[REMEMBERED_BENDS]; // hashes of bends, so that later passes skip those that have not moved
} Straightener;

static bool same_point(Vec2 a, Vec2 b) {
    return a.x == b.x && a.z == b.z;
}

static double cost_between(const Straightener *work, const Corner *first, const Corner *last) {
    double total = 0;
    for (const Corner *corner = first; corner < last; corner++) {
        StretchCost cost = srt_leg_stretch_cost(work->filter, work->leg, corner);
        total += cost.price * vec2_distance(corner->point, corner[1].point) + cost.entries;
    }
    return total;
}

static double leg_cost(const Straightener *work) {
    return cost_between(work, work->leg->corners.items, work->leg->corners.items + work->leg->corners.count - 1);
}

// Puts the trail in place of the steps from `first` to that of the corner `last`.
static bool splice_trail(Straightener *work, uint32_t first, Corner *last) {
    Leg *leg = work->leg;
    uint32_t old_end = last->step + 1, new_end = first + leg->trail.count, tail = leg->steps.count - old_end;
    if (!ARRAY_RESIZE(work->host, leg->steps, (size_t)new_end + tail))
        return false;
    memmove(leg->steps.items + new_end, leg->steps.items + old_end, tail * sizeof(Step));
    memcpy(leg->steps.items + first, leg->trail.items, leg->trail.count * sizeof(Step));
    for (Corner *corner = last; corner < leg->corners.items + leg->corners.count; corner++)
        corner->step += new_end - old_end;
    work->changed = true;
    return true;
}

static Place corner_place(const Leg *leg, const Corner *corner) {
    return (Place){leg->steps.items[corner->step].face, vec3_of(corner->point, 0)};
}

// The polygon's edge that starts at the vertex, or its edge count.
static uint32_t find_vertex(Face face, Vec2 vertex) {
    uint32_t index = 0;
    while (index < face_polygon(face)->edge_count &&
           !same_point(edge_start(face.tile, &face_edges(face)[index]), vertex))
        index++;
    return index;
}

static bool has_vertex(Face face, Vec2 vertex) {
    return find_vertex(face, vertex) < face_polygon(face)->edge_count;
}

static uint32_t edge_before(Face face, uint32_t edge) {
    return (edge ? edge : face_polygon(face)->edge_count) - 1;
}

static uint32_t edge_after(Face face, uint32_t edge) {
    return edge + 1 < face_polygon(face)->edge_count ? edge + 1 : 0;
}

// Fills the trail with the way round the bend's vertex on its other side, or leaves it empty if that meets a wall or
// ground of another price.
static bool circle_vertex(const Straightener *work, const Corner *bend, Face face) {
    Corridor *trail = &work->leg->trail;
    Face last = work->leg->steps.items[bend->step].face;
    uint32_t priced = filter_priced_areas(work->filter), first_areas = face_polygon(face)->areas & priced;
    uint32_t edge = find_vertex(face, bend->point);
    edge = bend->kind == CORNER_LEFT ? edge : edge_before(face, edge);
    for (trail->count = 0; face.tile && trail->count < MAX_CORNERS;) {
        if (!ARRAY_PUSH(work->host, *trail, (Step){face, NULL}))
            return false;
        if (face_equal(face, last))
            return true;
        uint32_t areas = face_polygon(face)->areas & priced;
        if (areas != first_areas && areas != (face_polygon(last)->areas & priced))
            break;
        const Edge *crossed = &face_edges(face)[edge];
        face = costs_face_across(work->costs, face, crossed);
        if (face.tile)
            edge = bend->kind == CORNER_LEFT ? edge_after(face, crossed->twin) : edge_before(face, crossed->twin);
    }
    trail->count = 0;
    return true;
}

static bool pass_on_other_side(Straightener *work, Corner *bend) {
    const Step *steps = work->leg->steps.items;
    uint32_t first = bend->step;
    while (first > bend[-1].step && has_vertex(steps[first - 1].face, bend->point))
        first--;
    if (first == bend->step)
        return true;
    return circle_vertex(work, bend, steps[first].face) &&
           (work->leg->trail.count == 0 || splice_trail(work, first, bend));
}

static bool is_new_bend(Straightener *work, const Corner *bend) {
    uint64_t hash = 0;
    for (const Corner *corner = bend - 1; corner <= bend + 1; corner++) {
        uint64_t bits[2];
        memcpy(bits, &corner->point, sizeof bits);
        hash = hash_combine(hash, bits[0] ^ (bits[1] << 32 | bits[1] >> 32));
    }
    uint64_t *tried = &work->tried[hash % REMEMBERED_BENDS];
    bool is_new = *tried != hash;
    *tried = hash;
    return is_new;
}

static bool repair_bend(Straightener *work, Corner *bend) {
    Leg *leg = work->leg;
    double cost;
    if (!srt_leg_try_line(work->host, work->costs, corner_place(leg, bend - 1), corner_place(leg, bend + 1),
                          &leg->trail, &cost))
        return false;
    if (cost == INFINITY || cost > cost_between(work, bend - 1, bend + 1) * (1 + COST_SLACK))
        return pass_on_other_side(work, bend);
    bend[0] = bend[-1]; // so that the next bend sees its new neighbour
    return splice_trail(work, bend->step, bend + 1);
}

// Stepping into a polygon and straight back out would pin the string to its edge.
static void drop_returns(Corridor *steps) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < steps->count; i++) {
        if (kept >= 2 && face_equal(steps->items[kept - 2].face, steps->items[i].face))
            kept--;
        else
            steps->items[kept++] = steps->items[i];
    }
    steps->count = kept;
}

static bool run_pass(Straightener *work) {
    Leg *leg = work->leg;
    work->changed = false;
    for (Corner *bend = leg->corners.items + 1; bend + 1 < leg->corners.items + leg->corners.count; bend++)
        if (is_new_bend(work, bend) && !repair_bend(work, bend))
            return false;
    if (!work->changed)
        return true;
    drop_returns(&leg->steps);
    return srt_leg_pull(work->host, leg);
}

// The string is the shortest line, not the cheapest, so where prices differ a pass can do harm, and is then undone.
static bool run_guarded_pass(Straightener *work) {
    Leg *leg = work->leg;
    double before = leg_cost(work);
    if (!corridor_copy(work->host, &leg->backup, leg->steps.items, leg->steps.count) || !run_pass(work))
        return false;
    if (!work->changed || leg_cost(work) <= before * (1 + COST_SLACK))
        return true;
    work->changed = false;
    return corridor_copy(work->host, &leg->steps, leg->backup.items, leg->backup.count) &&
           srt_leg_pull(work->host, leg);
}

bool srt_leg_straighten(const sortie_host *host, const sortie_filter *filter, Leg *leg) {
    Straightener work = {host, filter, srt_filter_costs(filter), leg, true, {0}};
    drop_returns(&leg->steps);
    if (!srt_leg_pull(host, leg))
        return false;
    for (int pass = 0; pass < MOST_PASSES && work.changed; pass++)
        if (!(filter_priced_areas(filter) ? run_guarded_pass(&work) : run_pass(&work)))
            return false;
    return true;
}
