// A search from stop to stop may pass an obstacle, or a vertex in open ground, on the side that the pulled string
// would not choose. Two repairs are tried at each bend: a straight line between the corners before and after it, and,
// if no wall touches its vertex, the other way round that. The string is then pulled again around the repair.
#include "path/leg.h"

#include "path/filter.h"

enum { REPAIRS_PER_STEP = 2, MOST_WALL_MOVES = 24 };

// Costs that differ by less than this share count as equal.
#define COST_SLACK 1e-9
// A wall that makes a triangle smaller than this with a line, in square metres, may only graze it.
#define WALL_CROSSING_AREA 1e-2

typedef struct Straightener {
    const sortie_host *host;
    const sortie_filter *filter;
    const Costs *costs;
    Leg *leg, *trial;
    Corridor *trail; // a repair: empty, or what should stand from `first_step` to `last_step`
    uint32_t first_step, last_step;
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
    uint32_t count = face_polygon(face)->edge_count, index = 0;
    while (index < count && vec2_distance_squared(edge_start(face.tile, &edges[index]), vertex) > 0)
        index++;
    return index;
}

// A corner of a polygon, on the way round the inner side of a bend against the path.
typedef struct Circler {
    Face face;
    uint32_t corner;
    bool left;
} Circler;

// Moves to the same vertex in the next polygon. If a wall is in the way, it moves to that wall's other end and is
// false.
static inline bool circle_on(const Costs *costs, Circler *at) {
    const Polygon *polygon = face_polygon(at->face);
    uint32_t index = at->left ? (at->corner ? at->corner : polygon->edge_count) - 1 : at->corner;
    const Edge *edge = &face_edges(at->face)[index];
    Face next = edge_across(at->face.tile, edge);
    if (!next.tile || (face_polygon(next)->areas ^ polygon->areas) & costs->forbidden_areas) {
        at->corner = at->left ? index : corner_after(index, polygon->edge_count);
        return false;
    }
    at->face = next;
    at->corner = at->left ? edge->twin : corner_after(edge->twin, face_polygon(next)->edge_count);
    return true;
}

typedef enum Footing { FOOTING_OPEN, FOOTING_WALL, FOOTING_LONG_WALL } Footing;

// Most bends go round a wall that soon crosses the line between the neighbouring corners. Following the wall shows
// that more quickly than walking the line does.
static Footing find_footing(const Costs *costs, const Corner *bend, Circler at) {
    Face start = at.face;
    Footing footing = FOOTING_OPEN;
    for (int moves = 0; moves < MOST_WALL_MOVES; moves++) {
        if (circle_on(costs, &at)) {
            if (footing == FOOTING_OPEN && face_equal(at.face, start))
                break;
            continue;
        }
        footing = FOOTING_WALL;
        Vec2 tip = edge_start(at.face.tile, &face_edges(at.face)[at.corner]);
        double side = vec2_side(bend[-1].point, bend[1].point, tip);
        if ((at.left ? side : -side) > WALL_CROSSING_AREA)
            return FOOTING_LONG_WALL;
    }
    return footing;
}

// Fills the trail with the way round the bend's vertex on its other side, from the bend's own step backward. It stays
// empty if that way meets a wall.
static bool circle_vertex(Straightener *work, const Corner *bend, Circler at) {
    const Step *steps = work->leg->steps.items;
    work->last_step = bend->step;
    if (!corridor_copy(work->host, work->trail, &steps[bend->step], 1))
        return false;
    while (work->trail->count < MAX_CORNERS && circle_on(work->costs, &at)) {
        if (!ARRAY_PUSH(work->host, *work->trail, (Step){at.face, NULL}))
            return false;
        for (work->first_step = bend->step; work->first_step-- > bend[-1].step;)
            if (face_equal(steps[work->first_step].face, at.face))
                return true;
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
    Face face = leg->steps.items[bend->step].face;
    Circler at = {face, find_vertex(face, bend->point), bend->kind == CORNER_LEFT};
    Footing footing = at.corner < face_polygon(face)->edge_count ? find_footing(work->costs, bend, at) : FOOTING_WALL;
    work->trail->count = 0;
    if (footing == FOOTING_LONG_WALL)
        return true;
    double cost;
    if (!srt_leg_try_line(work->host, work->costs, corner_place(leg, bend - 1), corner_place(leg, bend + 1),
                          work->trail, &cost))
        return false;
    work->first_step = bend[-1].step;
    work->last_step = bend[1].step;
    if (cost < INFINITY && cost <= cost_between(work, leg, index - 1, index + 1) * (1 + COST_SLACK))
        return true;
    work->trail->count = 0;
    if (footing == FOOTING_OPEN && !circle_vertex(work, bend, at))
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
static bool trial_is_better(const Straightener *work, Window window) {
    uint32_t stretches = work->trial->corners.count - 1;
    double slack = stretches < window.last - window.first ? COST_SLACK : -COST_SLACK;
    return cost_between(work, work->trial, 0, stretches) <=
           cost_between(work, work->leg, window.first, window.last) * (1 + slack);
}

// Sets `index` to the next bend to look at.
static bool repair_bend(Straightener *work, uint32_t *index, uint32_t *repairs_left) {
    uint32_t bend = (*index)++;
    if (!propose_repair(work, bend))
        return false;
    if (work->trail->count == 0)
        return true;
    Window window = {bend - 1, bend + 1};
    if (!pull_taut_trial(work, &window))
        return false;
    if (!trial_is_better(work, window))
        return true;
    *index = MAX(window.first, 1);
    --*repairs_left;
    return adopt_trial(work, window);
}

bool srt_leg_straighten(const sortie_host *host, const sortie_filter *filter, LegWorkshop *shop, Leg *leg, Vec2 from,
                        Vec2 to) {
    Straightener work = {host, filter, srt_filter_costs(filter), leg, &shop->trial, &shop->trail, 0, 0};
    drop_returns(&leg->steps);
    if (!srt_leg_pull(host, leg, from, to))
        return false;
    uint32_t repairs_left = REPAIRS_PER_STEP * leg->steps.count;
    for (uint32_t index = 1; index + 1 < leg->corners.count && repairs_left > 0;)
        if (!repair_bend(&work, &index, &repairs_left))
            return false;
    return true;
}
