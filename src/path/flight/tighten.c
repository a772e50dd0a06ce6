// Pulling a path tight. Its points slide on their gates, rays skip all the points that they can, and the corners that
// are left move along their legs, out of the boxes that the search happened to take.
#include "path/flight/search.h"

#include "path/filter.h"

enum { SLIDES = 2, HALVINGS = 4 };
static const double LEAST_SAVING = 0.1; // of a cell

static AirGate gate_between(sortie_bounds a, sortie_bounds b, uint32_t axis, double inset) {
    AirGate gate = {{MAX(a.min.x, b.min.x) + inset, MAX(a.min.y, b.min.y) + inset, MAX(a.min.z, b.min.z) + inset},
                    {MIN(a.max.x, b.max.x) - inset, MIN(a.max.y, b.max.y) - inset, MIN(a.max.z, b.max.z) - inset},
                    axis};
    gate.min[axis] = gate.max[axis] = (gate.min[axis] + gate.max[axis]) / 2;
    return gate;
}

static Vec3 gate_clamp(const AirGate *gate, Vec3 point) {
    return (Vec3){CLAMP(point.x, gate->min[0], gate->max[0]), CLAMP(point.y, gate->min[1], gate->max[1]),
                  CLAMP(point.z, gate->min[2], gate->max[2])};
}

static AirGate gate_of(Air from, Air to) {
    sortie_bounds a = air_bounds(from), b = air_bounds(to);
    uint32_t axis = a.min.x == b.max.x || a.max.x == b.min.x ? 0 : a.min.y == b.max.y || a.max.y == b.min.y ? 1 : 2;
    return gate_between(a, b, axis, AIR_INSET * from.chunk->cell);
}

// About the point of the gate that makes the way from `from` to `to` shortest.
static Vec3 gate_pass(const AirGate *gate, Vec3 from, Vec3 to) {
    const double a[3] = {from.x, from.y, from.z}, b[3] = {to.x, to.y, to.z};
    uint32_t u = gate->axis == 0 ? 1 : 0, v = gate->axis == 2 ? 1 : 2;
    double plane = gate->min[gate->axis], before = fabs(a[gate->axis] - plane), after = fabs(b[gate->axis] - plane);
    double share = before > 0 ? before / (before + after) : 0, at[3];
    at[gate->axis] = plane;
    at[u] = a[u] + share * (b[u] - a[u]);
    at[v] = a[v] + share * (b[v] - a[v]);
    double beyond_u = MAX(gate->min[u] - at[u], at[u] - gate->max[u]);
    double beyond_v = MAX(gate->min[v] - at[v], at[v] - gate->max[v]);
    if (beyond_u > 0 || beyond_v > 0) {
        // It turns on an edge: unfolded about that, the way is straight again.
        uint32_t held = beyond_u > beyond_v ? u : v, along = u + v - held;
        at[held] = CLAMP(at[held], gate->min[held], gate->max[held]);
        before = sqrt(before * before + (a[held] - at[held]) * (a[held] - at[held]));
        after = sqrt(after * after + (b[held] - at[held]) * (b[held] - at[held]));
        double place = a[along] + (before > 0 ? before / (before + after) : 0) * (b[along] - a[along]);
        at[along] = CLAMP(place, gate->min[along], gate->max[along]);
    }
    return (Vec3){at[0], at[1], at[2]};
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
    AirRay ray = srt_air_ray(search->costs, search->line.items[first], search->line.items[last].position);
    return !ray.blocked && (!filter_priced_areas(search->request.filter) ||
                            ray.cost <= cost_between(search, first, last) * (1 + AIR_COST_SLACK));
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

// Only where that saves something worth a ray.
static bool can_cut(const sortie_flight_search *search, AirPlace from, AirPlace corner, Vec3 to, AirPlace *end) {
    double saving = vec3_distance(from.position, corner.position) + vec3_distance(corner.position, to) -
                    vec3_distance(from.position, to);
    if (saving < LEAST_SAVING * from.air.chunk->cell)
        return false;
    AirRay ray = srt_air_ray(search->costs, from, to);
    *end = ray.end;
    return !ray.blocked && (!filter_priced_areas(search->request.filter) ||
                            ray.cost <= srt_air_ray(search->costs, from, corner.position).cost +
                                            srt_air_ray(search->costs, corner, to).cost);
}

// Moves a corner along one of its legs for as long as the other leg stays clear.
static void cut_corner(const sortie_flight_search *search, AirPlace from, AirPlace *corner, Vec3 toward) {
    for (int halving = 0; halving < HALVINGS; halving++) {
        Vec3 middle = vec3_lerp(corner->position, toward, 0.5);
        AirPlace moved;
        if (can_cut(search, from, *corner, middle, &moved))
            *corner = moved;
        else
            toward = middle;
    }
}

bool srt_line_tighten(sortie_flight_search *search) {
    if (search->line.count <= 2)
        return true;
    if (!slide_all(search) || !straddle_gates(search))
        return false;
    keep_corners(search);
    for (AirPlace *place = search->line.items + 1; place + 1 < search->line.items + search->line.count; place++) {
        cut_corner(search, place[-1], place, place[1].position);
        cut_corner(search, place[1], place, place[-1].position);
    }
    return true;
}
