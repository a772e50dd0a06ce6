#include "path/leg.h"

#include "path/filter.h"
#include "path/walk.h"

void srt_leg_release(const sortie_host *host, Leg *leg) {
    ARRAY_RELEASE(host, leg->steps);
    ARRAY_RELEASE(host, leg->corners);
}

bool srt_leg_pull(const sortie_host *host, Leg *leg, Vec2 from, Vec2 to) {
    if (!ARRAY_RESERVE(host, leg->corners, (size_t)leg->steps.count + 1))
        return false;
    leg->corners.items[0] = (Corner){from, 0, CORNER_END};
    leg->corners.count =
        1 + srt_funnel_pull(leg->steps.items, leg->steps.count, from, to, leg->corners.items + 1, leg->steps.count);
    return true;
}

bool srt_leg_try_line(const sortie_host *host, const Costs *costs, Place from, Place to, Corridor *trail,
                      double *cost) {
    for (;;) {
        Trail noted = {trail->items, trail->capacity, 0};
        *cost = srt_walk_cost_to(costs, from, to, &noted);
        if (*cost == INFINITY)
            return true;
        if (!ARRAY_RESIZE(host, *trail, noted.count))
            return false;
        if (noted.count <= noted.capacity)
            return true;
    }
}

double srt_leg_leave_step(const Leg *leg, const Corner *from, uint32_t step, double entered) {
    Gate gate;
    if (step == from[1].step || !srt_funnel_gate(leg->steps.items[step].face, leg->steps.items[step + 1].face, &gate))
        return 1;
    double before = vec2_side(gate.left, gate.right, from->point);
    double change = before - vec2_side(gate.left, gate.right, from[1].point);
    // A line that runs along the gate may pass it anywhere between its ends.
    double left = vec2_project(from->point, from[1].point, gate.left);
    double right = vec2_project(from->point, from[1].point, gate.right);
    double fraction = CLAMP(change != 0 ? before / change : 0, MIN(left, right), MAX(left, right));
    return MAX(fraction, entered);
}

StretchCost srt_leg_stretch_cost(const sortie_filter *filter, const Leg *leg, const Corner *from) {
    uint32_t priced = filter_priced_areas(filter);
    if (!priced)
        return (StretchCost){1, 0};
    StretchCost cost = {0, 0};
    double entered = 0;
    uint32_t areas = face_polygon(leg->steps.items[from->step].face)->areas & priced;
    for (uint32_t step = from->step; step < from[1].step; step++) {
        uint32_t next_areas = face_polygon(leg->steps.items[step + 1].face)->areas & priced;
        if (next_areas == areas)
            continue;
        double left = srt_leg_leave_step(leg, from, step, entered);
        cost.price += (left - entered) * costs_per_metre(&filter->costs, areas);
        cost.entries += costs_of_entry(&filter->costs, areas, next_areas);
        entered = left;
        areas = next_areas;
    }
    cost.price += (1 - entered) * costs_per_metre(&filter->costs, areas);
    return cost;
}
