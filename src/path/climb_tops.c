// A* among the rims of the top cells, for maps too large for one.
#include "path/climb.h"

#include "path/filter.h"

typedef struct TopSearch {
    sortie_search *search;
    Climb *climb;
    Vec2 goal;
    float least_price;
} TopSearch;

static inline bool relax(const TopSearch *top, const Cell *cell, uint32_t node, float cost, uint32_t parent) {
    TopLabel *label = &top->climb->labels.items[cell->first_side + node];
    if (cost >= label->cost)
        return true;
    *label = (TopLabel){cost, parent, true};
    float estimate = cost + (float)vec2_distance(cell->rim[node].position, top->goal) * top->least_price;
    return estimate >= top->climb->cost ||
           heap_push(top->search->host, &top->search->heap, sort_key(estimate, cell->first_side + node));
}

static bool cross_top(const TopSearch *top, const Cell *cell, uint32_t from, float cost, uint32_t parent) {
    for (uint32_t to = 0; to < cell->rim_count; to++)
        if (to != from && !relax(top, cell, to, cost + cell_rim_cost(cell, from, to), parent))
            return false;
    return true;
}

bool srt_climb_across_tops(sortie_search *search, const sortie_filter *filter, Climb *climb, Vec2 goal,
                           uint32_t *last) {
    const TopSide *sides = filter->overlay.top_sides.items;
    TopSearch top = {search, climb, goal, srt_filter_least_price(filter)};
    Rung start = ladder_top(&climb->start), end = ladder_top(&climb->goal);
    if (!ARRAY_RESIZE(search->host, climb->labels, filter->overlay.top_sides.count))
        return false;
    TopLabel *labels = climb->labels.items;
    for (uint32_t side = 0; side < climb->labels.count; side++)
        labels[side].cost = INFINITY;
    search->heap.count = 0;
    for (uint32_t node = 0; node < start.cell->rim_count; node++)
        if (!relax(&top, start.cell, node, climb->costs[start.first_cost + node], NO_PARTNER))
            return false;
    while (search->heap.count && search->heap.items[0] < sort_key(climb->cost, 0)) {
        uint32_t side = sort_key_index(heap_pop(&search->heap)), partner = sides[side].partner;
        bool open = labels[side].open;
        labels[side].open = false;
        if (!open || partner == NO_PARTNER)
            continue;
        const Cell *cell = sides[partner].cell;
        uint32_t node = partner - cell->first_side;
        float cost = labels[side].cost;
        if (cell == end.cell && cost + climb->costs[end.first_cost + node] < climb->cost) {
            climb->cost = cost + climb->costs[end.first_cost + node];
            *last = side;
        }
        climb->work++;
        // A stop that was reached more cheaply from the other side leads nowhere new on that side.
        if (cost < labels[partner].cost && !cross_top(&top, cell, node, cost, side))
            return false;
    }
    return true;
}
