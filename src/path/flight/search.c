// A* over boxes. A box is entered not at a fixed point but wherever its gate best serves the way on to the goal, so
// large boxes do not distort distances.
#include "path/flight/search.h"

#include "path/filter.h"

#include <string.h>

#define NO_NODE UINT32_MAX

enum { FIRST_NODES = 1024, FIRST_POINTS = 256 };

static uint32_t box_number(Air air) {
    return air.chunk->first_box + air.box;
}

static uint32_t find_node(const sortie_flight_search *search, uint32_t number) {
    uint32_t node = search->node_of_box.items[number];
    return node < search->nodes.count && search->nodes.items[node].number == number ? node : NO_NODE;
}

static double distance_left(const sortie_flight_search *search, Vec3 point) {
    return vec3_distance(point, search->goal.position);
}

static double keenness(const sortie_flight_search *search) {
    const sortie_filter *filter = search->request.filter;
    return (double)search->request.haste * (filter ? filter->least_area_price : 1);
}

static bool offer(sortie_flight_search *search, uint32_t known, AirNode node) {
    double left = distance_left(search, node.entry.position), estimate = node.cost + keenness(search) * left;
    if (known == NO_NODE) {
        known = search->node_of_box.items[node.number] = search->nodes.count;
        if (!ARRAY_PUSH(search->host, search->nodes, node))
            return false;
    } else {
        AirNode *old = &search->nodes.items[known];
        if (node.cost + left >= old->cost + distance_left(search, old->entry.position))
            return true;
        *old = node;
    }
    return heap_push(search->host, &search->open, sort_key((float)estimate, known));
}

// Where the way to the goal would best leave a box by one face. The point of each box beyond that is nearest to it lies
// in their gate.
static Vec3 exit_by(const sortie_flight_search *search, Vec3 from, sortie_bounds box, uint32_t face) {
    Vec3 goal = search->goal.position;
    double plane = vec3_axis(face & 1 ? box.max : box.min, face / 2);
    double before = fabs(vec3_axis(from, face / 2) - plane), after = fabs(vec3_axis(goal, face / 2) - plane);
    return bounds_clamp(box, vec3_lerp(from, goal, before > 0 ? before / (before + after) : 0));
}

static bool expand(sortie_flight_search *search, uint32_t index) {
    AirPlace from = search->nodes.items[index].entry;
    const Weave *weave = &from.air.chunk->weave;
    sortie_bounds bounds = air_bounds(from.air);
    uint32_t areas = air_box(from.air)->areas;
    double paid = search->nodes.items[index].cost, price = costs_per_metre(search->costs, areas);
    uint32_t face = BOX_FACES;
    Vec3 exit = from.position;
    for (uint32_t at = weave->starts[from.air.box]; at < weave->starts[from.air.box + 1]; at++) {
        uint32_t link = weave->links.items[at];
        Air next = air_across(from.air, link);
        uint32_t number = box_number(next), known = find_node(search, number);
        if ((known != NO_NODE && search->nodes.items[known].done) ||
            !costs_allow_step(search->costs, areas, air_box(next)->areas))
            continue;
        if (face != (link & LINK_FACE))
            exit = exit_by(search, from.position, bounds, face = link & LINK_FACE);
        Vec3 point = bounds_clamp(air_bounds(next), exit);
        double cost = paid + price * vec3_distance(from.position, point) +
                      costs_of_entry(search->costs, areas, air_box(next)->areas);
        if (!offer(search, known, (AirNode){{next, point}, cost, number, index, false}))
            return false;
    }
    return true;
}

static void measure(sortie_flight_search *search) {
    sortie_flight_path *path = &search->path;
    const AirPlace *places = search->line.items;
    bool priced = filter_priced_areas(search->request.filter) != 0;
    path->point_count = search->line.count;
    path->length = path->cost = 0;
    for (uint32_t index = 1; index < search->line.count; index++) {
        double length = vec3_distance(places[index - 1].position, places[index].position);
        path->length += length;
        path->cost += priced ? srt_air_ray(search->costs, places[index - 1], places[index].position).cost : length;
    }
}

static void forbid_dear_areas(sortie_flight_search *search) {
    Costs *costs = &search->shaping;
    *costs = *search->costs;
    for (uint32_t left = filter_priced_areas(search->request.filter); left; left &= left - 1)
        if (costs->area_costs[bits_lowest(left)] > 1 || costs->entry_costs[bits_lowest(left)] > 0)
            costs->forbidden_areas |= UINT32_C(1) << bits_lowest(left);
}

static bool shape_line(sortie_flight_search *search, sortie_outcome outcome) {
    forbid_dear_areas(search);
    if (!srt_line_keep_height(search) || !srt_line_round(search))
        return false;
    measure(search);
    search->path.outcome = outcome;
    return true;
}

// The path to the point of a node's box that is nearest to the goal.
static bool finish(sortie_flight_search *search, uint32_t last, sortie_outcome outcome) {
    const AirNode *nodes = search->nodes.items;
    uint32_t count = 1;
    for (uint32_t node = last; node != NO_NODE; node = nodes[node].parent)
        count++;
    if (!ARRAY_RESIZE(search->host, search->line, count))
        return false;
    Air air = nodes[last].entry.air;
    bool there = nodes[last].number == box_number(search->goal.air);
    search->line.items[--count] = there ? search->goal : (AirPlace){air, air_closest(air, search->goal.position)};
    for (uint32_t node = last; node != NO_NODE; node = nodes[node].parent)
        search->line.items[--count] = nodes[node].entry;
    return srt_line_tighten(search) && shape_line(search, outcome);
}

static sortie_outcome outcome_at_goal(const sortie_flight_search *search) {
    return search->stands_in ? SORTIE_PARTIAL : SORTIE_COMPLETE;
}

static uint32_t find_nearest_node(const sortie_flight_search *search) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t node = 0; node < search->nodes.count; node++) {
        double left = distance_left(search, air_closest(search->nodes.items[node].entry.air, search->goal.position));
        nearest = left < least ? node : nearest;
        least = MIN(least, left);
    }
    return nearest;
}

static bool run(sortie_flight_search *search, uint32_t node_budget) {
    uint32_t goal = box_number(search->goal.air);
    search->line.count = search->path.point_count = 0;
    while (search->open.count > 0) {
        if (node_budget == 0)
            return finish(search, find_nearest_node(search), SORTIE_OUT_OF_BUDGET);
        uint32_t index = sort_key_index(heap_pop(&search->open));
        AirNode *node = &search->nodes.items[index];
        if (node->done)
            continue;
        node->done = true;
        node_budget--;
        search->path.nodes_searched++;
        if (node->number == goal)
            return finish(search, index, outcome_at_goal(search));
        if (!expand(search, index))
            return false;
    }
    search->path.outcome = SORTIE_UNREACHABLE;
    search->path.length = search->path.cost = 0;
    return !search->request.nearest || finish(search, find_nearest_node(search), SORTIE_PARTIAL);
}

// Complete if there is something to search for.
static sortie_outcome find_ends(sortie_flight_search *search) {
    const Flight *flight = search->map->flight;
    const sortie_flight_request *request = &search->request;
    search->start = srt_flight_snap(flight, request->from, request->reach);
    search->goal = srt_flight_snap(flight, request->to, request->reach);
    bool nearest = request->nearest || (!search->goal.air.chunk && srt_map_lacks_point(search->map, request->to));
    if (!search->start.air.chunk || (!search->goal.air.chunk && !nearest))
        return SORTIE_OFF_MESH;
    uint32_t component = air_component(flight, search->start.air);
    search->stands_in = !search->goal.air.chunk || air_component(flight, search->goal.air) != component;
    if (search->stands_in && !nearest)
        return SORTIE_UNREACHABLE;
    if (search->stands_in)
        search->goal = srt_flight_nearest(flight, request->to, INFINITY, component);
    search->goal = search->goal.air.chunk ? search->goal : search->start;
    return SORTIE_COMPLETE;
}

static bool make_room(sortie_flight_search *search) {
    const sortie_host *host = search->host;
    uint32_t known = search->node_of_box.count, needed = search->map->flight->chunks.box_count;
    if (needed > known) {
        if (!ARRAY_RESIZE(host, search->node_of_box, needed))
            return false;
        memset(search->node_of_box.items + known, 0, (needed - known) * sizeof(uint32_t));
    }
    return ARRAY_RESERVE(host, search->nodes, FIRST_NODES) && ARRAY_RESERVE(host, search->open, FIRST_NODES) &&
           ARRAY_RESERVE(host, search->line, FIRST_POINTS) && ARRAY_RESERVE(host, search->spare, FIRST_POINTS) &&
           ARRAY_RESERVE(host, search->gates, FIRST_POINTS);
}

static bool is_straight_best(const sortie_flight_search *search) {
    double least = keenness(search) / search->request.haste * distance_left(search, search->start.position);
    return srt_air_ray(search->costs, search->start, search->goal.position).cost <= least * (1 + AIR_COST_SLACK);
}

bool srt_flight_find(sortie_flight_search *search, const sortie_flight_request *request) {
    search->request = *request;
    search->costs = srt_filter_costs(request->filter);
    search->revision = search->map->flight->revision;
    search->nodes.count = search->open.count = search->line.count = search->spare.count = 0;
    sortie_flight_path_init(&search->path);
    search->path.outcome = find_ends(search);
    if (search->path.outcome != SORTIE_COMPLETE)
        return true;
    if (!make_room(search))
        return false;
    if (is_straight_best(search)) {
        search->line.items[search->line.count++] = search->start;
        search->line.items[search->line.count++] = search->goal;
        return shape_line(search, outcome_at_goal(search));
    }
    AirNode first = {.entry = search->start, .number = box_number(search->start.air), .parent = NO_NODE};
    return offer(search, NO_NODE, first) && run(search, request->node_budget);
}

bool srt_flight_resume(sortie_flight_search *search, uint32_t node_budget) {
    if (search->revision == search->map->flight->revision)
        return run(search, node_budget);
    sortie_flight_request request = search->request;
    request.node_budget = node_budget;
    return srt_flight_find(search, &request);
}

void srt_flight_search_release(sortie_flight_search *search) {
    const sortie_host *host = search->host;
    ARRAY_RELEASE(host, search->nodes);
    ARRAY_RELEASE(host, search->node_of_box);
    ARRAY_RELEASE(host, search->open);
    ARRAY_RELEASE(host, search->line);
    ARRAY_RELEASE(host, search->spare);
    ARRAY_RELEASE(host, search->gates);
}
