// A search from stop to stop may pass an obstacle, or a vertex in open ground, on the side that the pulled string
// would not choose. Two repairs are tried at each bend: a straight line between the corners before and after it, and,
// if no wall touches its vertex, the other way round that. The string is then pulled again around the repair.
#include "path/leg.h"

#include "path/filter.h"

enum { REPAIRS_PER_STEP = 2, REMEMBERED_BENDS = 64 };

// Costs that differ by less than this share count as equal.
#define COST_SLACK 1e-9

typedef struct Straightener {
    const sortie_host *host;
    const sortie_filter *filter;
    const Costs *costs;
    Leg *leg, *trial;
    Corridor *trail; // a repair: empty, or what should stand from `first_step` to `last_step`
    uint32_t first_step, last_step;
    uint32_t tried[REMEMBERED_BENDS]; // hashes of bends that need no second look unless they move
} Straightener;

// The corners that stay put while the string between them is pulled again.
typedef struct Window {
    uint32_t first, last;
} Window;

static double cost_between(const Straightener *work, const Leg *leg, uint32_t first, uint32_t last) {
    double total = 0;
    for (const Corner *corner = leg->corners.items + first; corner < leg->corners.items + last; corner++) {
        StretchCost cost = srt_leg_stretch_cost(work->filter, leg, corner);
        total += cost.price * vec2_distance(corner->point, corner[1].point) + cost.entries;
    }
    return total;
}

// The polygon's edge that starts at the vertex, or its edge count.
static uint32_t find_vertex(Face face, Vec2 vertex) {
    const Edge *edges = face_edges(face);
    uint32_t count = face_polygon(face)->edge_count, found = count;
    for (uint32_t index = 0; index < count; index++)
        found = vec2_distance_squared(edge_start(face.tile, &edges[index]), vertex) == 0 ? index : found;
    return found;
}

// Fills the trail with the way round the bend's vertex on its other side, from the bend's own step backward. It stays
// empty if that way meets a wall.
static bool circle_vertex(Straightener *work, const Corner *bend) {
    const Step *steps = work->leg->steps.items;
    Face face = steps[bend->step].face;
    uint32_t corner = find_vertex(face, bend->point);
    work->trail->count = 0;
    for (uint32_t turns = 0; turns < MAX_CORNERS && corner < face_polygon(face)->edge_count; turns++) {
        if (!ARRAY_PUSH(work->host, *work->trail, (Step){face, NULL}))
            return false;
        for (uint32_t step = bend->step; turns > 0 && step-- > bend[-1].step;)
            if (face_equal(steps[step].face, face)) {
                work->first_step = step;
                work->last_step = bend->step;
                return true;
            }
        uint32_t before = (corner ? corner : face_polygon(face)->edge_count) - 1;
        const Edge *edge = &face_edges(face)[bend->kind == CORNER_LEFT ? before : corner];
        Face previous = edge_across(face.tile, edge);
        if (!previous.tile || !costs_allow_step(work->costs, face_polygon(previous)->areas, face_polygon(face)->areas))
            break;
        face = previous;
        corner = bend->kind == CORNER_LEFT ? edge->twin : corner_after(edge->twin, face_polygon(face)->edge_count);
    }
    work->trail->count = 0;
    return true;
}

static void reverse_steps(Corridor *steps) {
    for (uint32_t i = 0; i < steps->count / 2; i++) {
        Step step = steps->items[i];
        steps->items[i] = steps->items[steps->count - 1 - i];
        steps->items[steps->count - 1 - i] = step;
    }
}

static Place corner_place(const Leg *leg, const Corner *corner) {
    return (Place){leg->steps.items[corner->step].face, vec3_of(corner->point, 0)};
}

static bool propose_repair(Straightener *work, uint32_t index) {
    const Leg *leg = work->leg;
    const Corner *bend = &leg->corners.items[index];
    double cost;
    if (!srt_leg_try_line(work->host, work->costs, corner_place(leg, bend - 1), corner_place(leg, bend + 1),
                          work->trail, &cost))
        return false;
    work->first_step = bend[-1].step;
    work->last_step = bend[1].step;
    if (cost < INFINITY && cost <= cost_between(work, leg, index - 1, index + 1) * (1 + COST_SLACK))
        return true;
    if (!circle_vertex(work, bend))
        return false;
    reverse_steps(work->trail);
    return true;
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

static bool pull_trial(const Straightener *work, Window window) {
    const Step *steps = work->leg->steps.items;
    Corner first = work->leg->corners.items[window.first], last = work->leg->corners.items[window.last];
    Corridor *trial = &work->trial->steps;
    if (!corridor_copy(work->host, trial, steps + first.step, work->first_step + 1 - first.step) ||
        !corridor_append(work->host, trial, work->trail->items + 1, work->trail->count - 1) ||
        !corridor_append(work->host, trial, steps + work->last_step + 1, last.step - work->last_step))
        return false;
    drop_returns(trial);
    return srt_leg_pull(work->host, work->trial, first.point, last.point);
}

static bool is_slack(Vec2 before, Corner corner, Vec2 after) {
    double turn = vec2_side(before, corner.point, after);
    return corner.kind == CORNER_LEFT ? turn < 0 : turn > 0;
}

// Widens the window until the string is still taut at both of its ends.
static bool pull_taut_trial(const Straightener *work, Window *window) {
    const Corner *corners = work->leg->corners.items;
    for (;;) {
        if (!pull_trial(work, *window))
            return false;
        const Corner *pulled = work->trial->corners.items, *first = &corners[window->first],
                     *last = &corners[window->last];
        bool slack_first = window->first > 0 && is_slack(first[-1].point, *first, pulled[1].point);
        bool slack_last = window->last + 1 < work->leg->corners.count &&
                          is_slack(pulled[work->trial->corners.count - 2].point, *last, last[1].point);
        if (!slack_first && !slack_last)
            return true;
        window->first -= slack_first;
        window->last += slack_last;
    }
}

static bool adopt_trial(const Straightener *work, Window window) {
    Leg *leg = work->leg;
    const Leg *trial = work->trial;
    uint32_t first_step = leg->corners.items[window.first].step, old_end = leg->corners.items[window.last].step + 1;
    uint32_t new_end = first_step + trial->steps.count, later_steps = leg->steps.count - old_end;
    uint32_t new_last = window.first + trial->corners.count - 1, later_corners = leg->corners.count - window.last;
    if (!ARRAY_RESIZE(work->host, leg->steps, (size_t)new_end + later_steps) ||
        !ARRAY_RESIZE(work->host, leg->corners, (size_t)new_last + later_corners))
        return false;
    Corner *corners = leg->corners.items;
    memmove(leg->steps.items + new_end, leg->steps.items + old_end, later_steps * sizeof(Step));
    memcpy(leg->steps.items + first_step, trial->steps.items, trial->steps.count * sizeof(Step));
    memmove(corners + new_last, corners + window.last, later_corners * sizeof(Corner));
    for (uint32_t i = window.first + 1; i < new_last; i++) {
        corners[i] = trial->corners.items[i - window.first];
        corners[i].step += first_step;
    }
    for (uint32_t i = new_last; i < leg->corners.count; i++)
        corners[i].step += new_end - old_end;
    return true;
}

// The string is the shortest line, not the cheapest, so where prices differ a repair can do harm.
static bool trial_is_no_costlier(const Straightener *work, Window window) {
    return !filter_priced_areas(work->filter) ||
           cost_between(work, work->trial, 0, work->trial->corners.count - 1) <=
               cost_between(work, work->leg, window.first, window.last) * (1 + COST_SLACK);
}

static bool is_new_bend(Straightener *work, const Corner *bend) {
    uint64_t hash = 0;
    for (const Corner *corner = bend - 1; corner <= bend + 1; corner++)
        hash = hash_point(hash, corner->point);
    uint32_t *tried = &work->tried[hash % REMEMBERED_BENDS];
    bool is_new = *tried != hash >> 32;
    *tried = (uint32_t)(hash >> 32);
    return is_new;
}

// Sets `index` to the next bend to look at.
static bool repair_bend(Straightener *work, uint32_t *index, uint32_t *repairs_left) {
    uint32_t bend = (*index)++;
    if (!is_new_bend(work, &work->leg->corners.items[bend]))
        return true;
    if (!propose_repair(work, bend))
        return false;
    if (work->trail->count == 0)
        return true;
    Window window = {bend - 1, bend + 1};
    if (!pull_taut_trial(work, &window))
        return false;
    if (!trial_is_no_costlier(work, window))
        return true;
    *index = MAX(window.first, 1);
    --*repairs_left;
    return adopt_trial(work, window);
}

bool srt_leg_straighten(const sortie_host *host, const sortie_filter *filter, LegWorkshop *shop, Leg *leg, Vec2 from,
                        Vec2 to) {
    Straightener work = {host, filter, srt_filter_costs(filter), leg, &shop->trial, &shop->trail, 0, 0, {0}};
    drop_returns(&leg->steps);
    if (!srt_leg_pull(host, leg, from, to))
        return false;
    uint32_t repairs_left = REPAIRS_PER_STEP * leg->steps.count;
    for (uint32_t index = 1; index + 1 < leg->corners.count && repairs_left > 0;)
        if (!repair_bend(&work, &index, &repairs_left))
            return false;
    return true;
}
