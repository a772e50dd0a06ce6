// A* over waypoints. Its estimate is the straight line to the goal, less the most by which any end undercuts that.
#include "path/itinerary.h"

#include "base/error.h"

static const uint64_t ROAD_KEY = UINT64_C(1) << 32; // added to a road's slot, among the blocked
static const double ESTIMATE_SHARE = 1 - 1e-6;      // keeps rounding from making an estimate too high

void srt_itinerary_begin(Itinerary *itinerary, const sortie_host *host, const sortie_graph *graph, const Costs *costs) {
    itinerary->host = host;
    itinerary->graph = graph;
    itinerary->costs = costs;
    itinerary->starts.count = itinerary->ends.count = itinerary->spots.count = itinerary->work = 0;
    srt_table_clear(&itinerary->blocked);
}

void srt_itinerary_release(Itinerary *itinerary) {
    const sortie_host *host = itinerary->host;
    if (!host)
        return;
    srt_table_release(host, &itinerary->blocked);
    ARRAY_RELEASE(host, itinerary->starts);
    ARRAY_RELEASE(host, itinerary->ends);
    ARRAY_RELEASE(host, itinerary->spots);
    ARRAY_RELEASE(host, itinerary->arrivals);
    ARRAY_RELEASE(host, itinerary->next_ends);
    ARRAY_RELEASE(host, itinerary->heap);
}

bool srt_itinerary_block_waypoint(Itinerary *itinerary, sortie_waypoint waypoint) {
    return !pool_get(&itinerary->graph->waypoints, waypoint.id) ||
           srt_table_set(itinerary->host, &itinerary->blocked, pool_slot_of(waypoint.id), 0);
}

bool srt_itinerary_block_road(Itinerary *itinerary, sortie_road road) {
    return !pool_get(&itinerary->graph->roads, road.id) ||
           srt_table_set(itinerary->host, &itinerary->blocked, ROAD_KEY + pool_slot_of(road.id), 0);
}

sortie_status srt_itinerary_block(Itinerary *itinerary, const sortie_roadblocks *blocks, sortie_error *error) {
    if (!blocks)
        return SORTIE_OK;
    TRY(CHECK_STRUCT(blocks, error));
    TRY(blocks->waypoint_count ? CHECK_POINTER(blocks->waypoints, error) : SORTIE_OK);
    TRY(blocks->road_count ? CHECK_POINTER(blocks->roads, error) : SORTIE_OK);
    for (uint32_t i = 0; i < blocks->waypoint_count; i++)
        if (!srt_itinerary_block_waypoint(itinerary, blocks->waypoints[i]))
            return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < blocks->road_count; i++)
        if (!srt_itinerary_block_road(itinerary, blocks->roads[i]))
            return FAIL_MEMORY(error);
    return SORTIE_OK;
}

static uint32_t waypoint_areas(const Itinerary *itinerary, uint32_t slot) {
    return graph_waypoint(itinerary->graph, slot)->settings.areas;
}

static uint32_t road_areas(const Itinerary *itinerary, const Road *road) {
    return road->settings.areas |
           (waypoint_areas(itinerary, road_end(road, 0)) & waypoint_areas(itinerary, road_end(road, 1)));
}

static bool waypoint_is_open(const Itinerary *itinerary, uint32_t slot) {
    return graph_waypoint(itinerary->graph, slot)->settings.enabled &&
           table_get(&itinerary->blocked, slot) == TABLE_MISSING;
}

static bool road_is_open(const Itinerary *itinerary, uint32_t slot) {
    const sortie_road_settings *settings = &graph_road(itinerary->graph, slot)->settings;
    return settings->enabled && !(settings->link_kinds & itinerary->costs->forbidden_link_kinds) &&
           table_get(&itinerary->blocked, ROAD_KEY + slot) == TABLE_MISSING;
}

bool srt_itinerary_allows(const Itinerary *itinerary, Spot spot) {
    if (spot.road == NO_SLOT)
        return waypoint_is_open(itinerary, spot.waypoint) &&
               costs_allow_step(itinerary->costs, 0, waypoint_areas(itinerary, spot.waypoint));
    const Road *road = graph_road(itinerary->graph, spot.road);
    return road_is_open(itinerary, spot.road) && costs_allow_step(itinerary->costs, 0, road_areas(itinerary, road)) &&
           (waypoint_is_open(itinerary, road_end(road, 0)) || waypoint_is_open(itinerary, road_end(road, 1)));
}

bool srt_itinerary_admits(const Itinerary *itinerary, Spot spot) {
    if (!srt_itinerary_allows(itinerary, spot))
        return false;
    if (spot.road != NO_SLOT || graph_waypoint(itinerary->graph, spot.waypoint)->piece.cells)
        return true;
    FOR_EACH_ROAD (road, itinerary->graph, spot.waypoint) {
        if (srt_itinerary_allows(itinerary, (Spot){.waypoint = spot.waypoint, .road = road}))
            return true;
    }
    return false;
}

static double cost_of_step(const Costs *costs, uint32_t from_areas, uint32_t to_areas) {
    return costs_allow_step(costs, from_areas, to_areas) ? costs_of_entry(costs, from_areas, to_areas) : INFINITY;
}

static double price_of_road(const Itinerary *itinerary, const Road *road) {
    double price = costs_per_metre(itinerary->costs, road_areas(itinerary, road));
    for (uint32_t kinds = road->settings.link_kinds; kinds; kinds &= kinds - 1)
        price *= MAX(itinerary->costs->link_costs[bits_lowest(kinds)], 1.0F);
    return MIN(price, MOST_PRICE);
}

// From one fraction of a road to another, with the steps from and to any waypoint there. Infinite if it is closed.
static double cost_along(const Itinerary *itinerary, uint32_t slot, double from, double to) {
    const Road *road = graph_road(itinerary->graph, slot);
    if (!road_is_open(itinerary, slot) || (to < from && !road->settings.two_way))
        return INFINITY;
    uint32_t areas = road_areas(itinerary, road);
    double cost =
        fabs(to - from) * (road_length(itinerary->graph, road) * price_of_road(itinerary, road) + road->settings.cost);
    if (from == 0 || from == 1)
        cost += cost_of_step(itinerary->costs, waypoint_areas(itinerary, road_end(road, from == 1)), areas);
    if (to != 0 && to != 1)
        return cost;
    uint32_t reached = road_end(road, to == 1);
    if (!waypoint_is_open(itinerary, reached))
        return INFINITY;
    return cost + cost_of_step(itinerary->costs, areas, waypoint_areas(itinerary, reached)) +
           graph_waypoint(itinerary->graph, reached)->settings.cost;
}

typedef struct Pursuit {
    Itinerary *itinerary;
    Vec3 goal;
    double price, undercut;
    uint32_t last;  // the waypoint from which the best end is reached, or NO_SLOT
    uint32_t start; // or else the start that shares its road
} Pursuit;

static Arrival *arrival_at(Itinerary *itinerary, uint32_t waypoint) {
    Arrival *arrival = &itinerary->arrivals.items[waypoint];
    if (arrival->round != itinerary->round)
        *arrival = (Arrival){itinerary->round, NO_SLOT, NO_SLOT, NO_SLOT, INFINITY, false};
    return arrival;
}

static float estimate(const Pursuit *pursuit, uint32_t waypoint, double cost) {
    Vec3 position = graph_waypoint(pursuit->itinerary->graph, waypoint)->settings.position;
    double ahead = vec3_distance(position, pursuit->goal) * pursuit->price - pursuit->undercut;
    return (float)((cost + MAX(ahead, 0)) * ESTIMATE_SHARE);
}

static bool come_to(const Pursuit *pursuit, uint32_t waypoint, double cost, uint32_t road, uint32_t start) {
    Itinerary *itinerary = pursuit->itinerary;
    Arrival *arrival = arrival_at(itinerary, waypoint);
    if (cost == arrival->cost && cost < INFINITY && start == NO_SLOT && arrival->start == NO_SLOT &&
        road_beyond(itinerary->graph, road, waypoint) == road_beyond(itinerary->graph, arrival->road, waypoint))
        arrival->road = MIN(arrival->road, road); // twin roads come in the order of the graph's history
    if (cost >= arrival->cost)
        return true;
    *arrival = (Arrival){itinerary->round, road, start, arrival->end, cost, true};
    return heap_push(itinerary->host, &itinerary->heap, sort_key(estimate(pursuit, waypoint, cost), waypoint));
}

static void offer_end(Pursuit *pursuit, uint32_t end, double cost, uint32_t last, uint32_t start) {
    Itinerary *itinerary = pursuit->itinerary;
    cost += itinerary->ends.items[end].cost;
    if (cost >= itinerary->cost)
        return;
    itinerary->cost = cost;
    itinerary->end = end;
    pursuit->last = last;
    pursuit->start = start;
}

static void list_ends(Pursuit *pursuit) {
    Itinerary *itinerary = pursuit->itinerary;
    for (uint32_t index = 0; index < itinerary->ends.count; index++) {
        const Access *end = &itinerary->ends.items[index];
        double undercut = vec3_distance(end->spot.position, pursuit->goal) * pursuit->price - end->cost;
        pursuit->undercut = MAX(pursuit->undercut, undercut);
        const Road *road = end->spot.road == NO_SLOT ? NULL : graph_road(itinerary->graph, end->spot.road);
        for (int side = 0; side < (road ? 2 : 1); side++) {
            Arrival *arrival = arrival_at(itinerary, road ? road_end(road, side) : end->spot.waypoint);
            itinerary->next_ends.items[2 * index + (uint32_t)side] = arrival->end;
            arrival->end = 2 * index + (uint32_t)side;
        }
    }
}

static bool set_out(Pursuit *pursuit, uint32_t index) {
    Itinerary *itinerary = pursuit->itinerary;
    Access start = itinerary->starts.items[index];
    uint32_t road = start.spot.road;
    if (road == NO_SLOT)
        return come_to(pursuit, start.spot.waypoint, start.cost, NO_SLOT, index);
    for (int side = 0; side < 2; side++)
        if (!come_to(pursuit, road_end(graph_road(itinerary->graph, road), side),
                     start.cost + cost_along(itinerary, road, start.spot.fraction, side), road, index))
            return false;
    for (uint32_t entry = arrival_at(itinerary, start.spot.waypoint)->end; entry != NO_SLOT;
         entry = itinerary->next_ends.items[entry]) {
        Spot end = itinerary->ends.items[entry / 2].spot;
        if (end.road == road)
            offer_end(pursuit, entry / 2, start.cost + cost_along(itinerary, road, start.spot.fraction, end.fraction),
                      NO_SLOT, index);
    }
    return true;
}

static bool expand(Pursuit *pursuit, uint32_t waypoint) {
    Itinerary *itinerary = pursuit->itinerary;
    Arrival *arrival = arrival_at(itinerary, waypoint);
    if (!arrival->queued)
        return true;
    arrival->queued = false;
    itinerary->work++;
    for (uint32_t entry = arrival->end; entry != NO_SLOT; entry = itinerary->next_ends.items[entry]) {
        Spot end = itinerary->ends.items[entry / 2].spot;
        double rest = end.road == NO_SLOT ? 0 : cost_along(itinerary, end.road, entry % 2, end.fraction);
        offer_end(pursuit, entry / 2, arrival->cost + rest, waypoint, NO_SLOT);
    }
    FOR_EACH_ROAD (slot, itinerary->graph, waypoint) {
        const Road *road = graph_road(itinerary->graph, slot);
        int side = road_end_at(road, waypoint);
        if (!come_to(pursuit, road_end(road, !side), arrival->cost + cost_along(itinerary, slot, side, !side), slot,
                     NO_SLOT))
            return false;
    }
    return true;
}

static bool push_spot(Itinerary *itinerary, Spot spot, uint32_t road) {
    spot.road = road;
    return ARRAY_PUSH(itinerary->host, itinerary->spots, spot);
}

static bool trace_back(const Pursuit *pursuit) {
    Itinerary *itinerary = pursuit->itinerary;
    Spot end = itinerary->ends.items[itinerary->end].spot;
    uint32_t road = end.road, start = pursuit->start;
    if (road != NO_SLOT && !push_spot(itinerary, end, NO_SLOT))
        return false;
    for (uint32_t waypoint = pursuit->last; start == NO_SLOT;) {
        if (!push_spot(itinerary, srt_spot_at_waypoint(itinerary->graph, waypoint), road))
            return false;
        road = itinerary->arrivals.items[waypoint].road;
        start = itinerary->arrivals.items[waypoint].start;
        if (start == NO_SLOT)
            waypoint = road_beyond(itinerary->graph, road, waypoint);
    }
    return road == NO_SLOT || push_spot(itinerary, itinerary->starts.items[start].spot, road);
}

static void reverse_spots(Itinerary *itinerary) {
    Spot *spots = itinerary->spots.items;
    for (uint32_t low = 0, high = itinerary->spots.count - 1; low < high; low++, high--) {
        Spot kept = spots[low];
        spots[low] = spots[high];
        spots[high] = kept;
    }
}

static bool start_round(Itinerary *itinerary) {
    uint32_t slots = pool_slot_count(&itinerary->graph->waypoints);
    if (!ARRAY_RESERVE(itinerary->host, itinerary->arrivals, slots) ||
        !ARRAY_RESERVE(itinerary->host, itinerary->next_ends, 2 * (size_t)itinerary->ends.count))
        return false;
    if (++itinerary->round == 0) {
        itinerary->round = 1;
        itinerary->arrivals.count = 0;
    }
    while (itinerary->arrivals.count < slots)
        itinerary->arrivals.items[itinerary->arrivals.count++] = (Arrival){0};
    return true;
}

static double least_price(const Costs *costs) {
    double price = 1;
    for (int area = 0; area < SORTIE_AREA_COUNT; area++)
        price *= MIN(costs->area_costs[area], 1.0F);
    return price;
}

bool srt_itinerary_find(Itinerary *itinerary, Vec3 goal) {
    itinerary->spots.count = itinerary->heap.count = 0;
    itinerary->cost = INFINITY;
    if (!start_round(itinerary))
        return false;
    Pursuit pursuit = {itinerary, goal, least_price(itinerary->costs), 0, NO_SLOT, NO_SLOT};
    list_ends(&pursuit);
    for (uint32_t index = 0; index < itinerary->starts.count; index++)
        if (!set_out(&pursuit, index))
            return false;
    while (itinerary->heap.count > 0 && itinerary->heap.items[0] < sort_key((float)itinerary->cost, 0))
        if (!expand(&pursuit, sort_key_index(heap_pop(&itinerary->heap))))
            return false;
    if (itinerary->cost == INFINITY)
        return true;
    if (!trace_back(&pursuit)) {
        itinerary->spots.count = 0;
        return false;
    }
    reverse_spots(itinerary);
    return true;
}

bool srt_itinerary_find_between(Itinerary *itinerary, Spot from, Spot to) {
    itinerary->starts.count = itinerary->ends.count = 0;
    return ARRAY_PUSH(itinerary->host, itinerary->starts, (Access){from, 0}) &&
           ARRAY_PUSH(itinerary->host, itinerary->ends, (Access){to, 0}) && srt_itinerary_find(itinerary, to.position);
}
