// What a filter charges and forbids.
#ifndef SORTIE_PATH_COSTS_H
#define SORTIE_PATH_COSTS_H

#include <sortie/path.h>

#include "base/bits.h"
#include "map/tile.h"

typedef sortie_filter_settings Costs;

// Of a metre, however many dear areas overlap, so that the cost of a path fits a float.
#define MOST_PRICE 1e18

// Uniform costs for a null filter.
const Costs *srt_filter_costs(const sortie_filter *filter);

// Whoever stands on forbidden ground may walk across and out of it, but nobody steps in.
static inline bool costs_allow_step(const Costs *costs, uint32_t from_areas, uint32_t to_areas) {
    return !(to_areas & ~from_areas & costs->forbidden_areas);
}

static inline double costs_per_metre(const Costs *costs, uint32_t areas) {
    double cost = 1;
    for (; areas; areas &= areas - 1)
        cost *= costs->area_costs[bits_lowest(areas)];
    return MIN(cost, MOST_PRICE);
}

static inline double costs_of_entry(const Costs *costs, uint32_t from_areas, uint32_t to_areas) {
    double cost = 0;
    for (uint32_t entered = to_areas & ~from_areas; entered; entered &= entered - 1)
        cost += costs->entry_costs[bits_lowest(entered)];
    return cost;
}

// The polygon across an edge, or null at a wall or forbidden ground.
static inline Face costs_face_across(const Costs *costs, Face face, const Edge *edge) {
    Face next = edge_across(face.tile, edge);
    bool open = next.tile && costs_allow_step(costs, face_polygon(face)->areas, face_polygon(next)->areas);
    return open ? next : (Face){0};
}

static inline bool costs_allow_crossing(const Costs *costs, const Crossing *crossing) {
    return !(costs->forbidden_link_kinds >> crossing->kind & 1) &&
           costs_allow_step(costs, crossing->from_tile->polygons[crossing->from_polygon].areas,
                            crossing->to_tile->polygons[crossing->to_polygon].areas);
}

static inline double costs_of_crossing(const Costs *costs, const Crossing *crossing) {
    return crossing->cost + (double)crossing->length * costs->link_costs[crossing->kind] +
           costs_of_entry(costs, crossing->from_tile->polygons[crossing->from_polygon].areas,
                          crossing->to_tile->polygons[crossing->to_polygon].areas);
}

#endif
