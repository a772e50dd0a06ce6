// Pulling a path tight. Its points slide on their gates, and rays then skip all the points that they can. The rays pass
// through other boxes than the search did, whose gates let the next round slide further.
#include "path/flight/search.h"

#include "path/filter.h"

enum { ROUNDS = 2, SLIDES = 2 };

static Gate gate_of(Air from, Air to) {
    sortie_bounds a = air_bounds(from), b = air_bounds(to);
    uint32_t axis = a.min.x == b.max.x || a.max.x == b.min.x ? 0 : a.min.y == b.max.y || a.max.y == b.min.y ? 1 : 2;
    return gate_between(a, b, axis, AIR_INSET * from.chunk->cell);
}

static Vec3 gate_clamp(const Gate *gate, Vec3 point) {
    return (Vec3){CLAMP(point.x, gate->min[0], gate->max[0]), CLAMP(point.y, gate->min[1], gate->max[1]),
                  CLAMP(point.z, gate->min[2], gate->max[2])};
}

static double cost_through(const Costs *costs, const AirPlace *place, Vec3 point) {
    return costs_per_metre(costs, air_box(place[-1].air)->areas) * vec3_distance(place[-1].position, point) +
           costs_per_metre(costs, air_box(place->air)->areas) * vec3_distance(point, place[1].position);
}

static void slide(sortie_flight_search *search, uint32_t index) {
    AirPlace *place = &search->line.items[index];
    Vec3 point = gate_pass(&search->gates.items[index], place[-1].position, place[1].position);
    if (air_box(place[-1].air)->areas == air_box(place->air)->areas ||
        cost_through(search->costs, place, point) < cost_through(search->costs, place, place->position))
        place->position = point;
}

static bool slide_all(sortie_flight_search *search) {
    AirPlace *places = search->line.items;
    uint32_t last = search->line.count - 1;
    if (!ARRAY_RESIZE(search->host, search->gates, last))
        return false;
    for (uint32_t index = 1; index < last; index++) {
        search->gates.items[index] = gate_of(places[index - 1].air, places[index].air);
        places[index].position = gate_clamp(&search->gates.items[index], places[index].position);
    }
    for (int pass = 0; pass < SLIDES; pass++) {
        for (uint32_t index = last - 1; index > 0; index--)
            slide(search, index);
        for (uint32_t index = 1; index < last; index++)
            slide(search, index);
    }
    return true;
}

// Puts a point just inside the box on each side of a gate, so that no line runs along the very face of one.
static bool straddle_gates(sortie_flight_search *search) {
    const AirPlace *places = search->line.items;
    uint32_t last = search->line.count - 1;
    if (!ARRAY_RESIZE(search->host, search->spare, 2 * (size_t)last))
        return false;
    AirPlace *next = search->spare.items;
    *next++ = places[0];
    for (uint32_t index = 1; index < last; index++)
        for (uint32_t side = index - 1; side <= index; side++)
            *next++ = (AirPlace){places[side].air, air_closest(places[side].air, places[index].position)};
    *next = places[last];
    line_take_spare(search);
    return true;
}

// Of a line whose every leg lies in one box, but for the steps across gates.
static double cost_between(const sortie_flight_search *search, uint32_t first, uint32_t last) {
    double cost = 0;
    for (const AirPlace *place = search->line.items + first; place < search->line.items + last; place++) {
        uint32_t from = air_box(place->air)->areas, to = air_box(place[1].air)->areas;
        double price = (costs_per_metre(search->costs, from) + costs_per_metre(search->costs, to)) / 2;
        cost += price * vec3_distance(place->position, place[1].position) + costs_of_entry(search->costs, from, to);
    }
    return cost;
}

static bool can_skip(const sortie_flight_search *search, uint32_t first, uint32_t last) {
    AirRay ray = srt_air_ray(search->costs, search->line.items[first], search->line.items[last].position, NULL);
    return !ray.blocked && (!filter_priced_areas(search->request.filter) ||
                            ray.cost <= cost_between(search, first, last) * (1 + COST_SLACK));
}

// Halves its way down from the end: a blocked ray is short, and so cheaper than a clear one.
static uint32_t farthest_skip(const sortie_flight_search *search, uint32_t first) {
    uint32_t good = first + 1, bad = search->line.count - 1;
    if (bad == good || can_skip(search, first, bad))
        return bad;
    while (bad - good > 1) {
        uint32_t middle = (good + bad) / 2;
        *(can_skip(search, first, middle) ? &good : &bad) = middle;
    }
    return good;
}

static void keep_corners(sortie_flight_search *search) {
    uint32_t kept = 1;
    for (uint32_t index = 0; index + 1 < search->line.count;) {
        index = farthest_skip(search, index);
        search->line.items[kept++] = search->line.items[index];
    }
    search->line.count = kept;
}

static bool retrace(sortie_flight_search *search) {
    const AirPlace *places = search->line.items;
    AirTrail trail = {.host = search->host, .places = &search->spare};
    if (!ARRAY_PUSH(search->host, search->spare, places[0]))
        return false;
    for (uint32_t index = 1; index < search->line.count; index++)
        srt_air_ray(search->costs, places[index - 1], places[index].position, &trail);
    if (trail.short_of_memory || !ARRAY_PUSH(search->host, search->spare, places[search->line.count - 1]))
        return false;
    line_take_spare(search);
    return true;
}

bool srt_line_tighten(sortie_flight_search *search) {
    for (int round = 0; round < ROUNDS && search->line.count > 2; round++) {
        if ((round > 0 && !retrace(search)) || !slide_all(search) || !straddle_gates(search))
            return false;
        keep_corners(search);
    }
    return true;
}
