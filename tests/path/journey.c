#include "journey.h"

#include "path/funnel.h"
#include "path/stops.h"
#include "path/walk.h"
#include "support/check.h"

Journey journey_open(sortie_map *map, const sortie_filter_settings *settings) {
    Journey journey = {.map = map};
    assert_ok(sortie_filter_create(map, settings, &journey.filter, &error));
    assert_ok(sortie_search_create(map, &journey.search, &error));
    sortie_path_request_init(&journey.request);
    sortie_path_init(&journey.path);
    journey.request.filter = journey.filter;
    return journey;
}

void journey_close(Journey *journey) {
    sortie_search_destroy(journey->search);
    sortie_filter_destroy(journey->filter);
    sortie_map_destroy(journey->map);
}

static void check_corridor(const Corridor *corridor, const Costs *costs) {
    for (uint32_t i = 0; i + 1 < corridor->count; i++) {
        Face from = corridor->items[i].face, to = corridor->items[i + 1].face;
        const Crossing *crossing = corridor->items[i].crossing;
        Gate gate;
        assert_true(costs_allow_step(costs, face_polygon(from)->areas, face_polygon(to)->areas));
        assert_true(crossing ? costs_allow_crossing(costs, crossing) &&
                                   face_equal(from, (Face){crossing->from_tile, crossing->from_polygon}) &&
                                   face_equal(to, (Face){crossing->to_tile, crossing->to_polygon})
                             : srt_funnel_gate(from, to, &gate));
    }
}

static Place place_of(const Journey *journey, uint32_t index) {
    sortie_location location = journey->search->points.items[index].location;
    Place place = {srt_map_face(journey->map, location.polygon), location.position};
    require(place.face.tile, "point %u has no polygon", index);
    assert_near(vec2_distance(srt_face_closest(place.face, vec2_of(place.position)), vec2_of(place.position)), 0, 1e-5);
    return place;
}

void journey_check(const Journey *journey) {
    const Costs *costs = srt_filter_costs(journey->request.filter);
    assert_int_equal(journey->path.point_count, journey->search->points.count);
    assert_int_equal(journey->path.polygon_count, journey->search->corridor.count);
    check_corridor(&journey->search->corridor, costs);
    double length = 0;
    for (uint32_t i = 0; i + 1 < journey->path.point_count; i++) {
        Place from = place_of(journey, i), to = place_of(journey, i + 1);
        length += vec3_distance(from.position, to.position);
        require(journey->search->points.items[i].link.id || !srt_walk_to(costs, from, to, NULL).blocked,
                "a wall stands between (%g, %g) and (%g, %g)", from.position.x, from.position.z, to.position.x,
                to.position.z);
    }
    assert_near(journey->path.length, length, 1e-6);
}

sortie_outcome journey_find(Journey *journey, sortie_location from, sortie_location to) {
    journey->request.from = from;
    journey->request.to = to;
    assert_ok(sortie_path_find(journey->search, &journey->request, &journey->path, &error));
    journey_check(journey);
    return journey->path.outcome;
}

Vec3 journey_point(const Journey *journey, uint32_t index) {
    require(index < journey->search->points.count, "there is no point %u", index);
    return journey->search->points.items[index].location.position;
}

sortie_link journey_add_link(const Journey *journey, sortie_location from, sortie_location to, uint8_t kind,
                             bool two_way) {
    sortie_link_settings settings;
    sortie_link_settings_init(&settings);
    settings.from = from.position;
    settings.to = to.position;
    settings.kind = kind;
    settings.two_way = two_way;
    sortie_link link;
    assert_ok(sortie_link_add(journey->map, &settings, &link, &error));
    return link;
}

typedef struct Arrival {
    Place place;
    double cost;
    uint64_t key;
} Arrival;

typedef struct Dijkstra {
    const sortie_host *host;
    const Costs *costs;
    ARRAY(Arrival) arrivals;
    Heap heap;
    Table settled;
    Stops stops;
} Dijkstra;

static void arrive(Dijkstra *state, Arrival arrival) {
    if (arrival.cost == INFINITY || table_get(&state->settled, arrival.key) != TABLE_MISSING)
        return;
    assert_true(heap_push(state->host, &state->heap, sort_key((float)arrival.cost, state->arrivals.count)));
    assert_true(ARRAY_PUSH(state->host, state->arrivals, arrival));
}

// Unlike the library's searches, it keeps the two sides of a stop apart.
static void leave(Dijkstra *state, Arrival from) {
    Face face = from.place.face;
    state->stops.count = 0;
    assert_true(srt_face_stops(state->host, state->costs, face, &state->stops));
    for (uint32_t i = 0; i < state->stops.count; i++) {
        const Stop *stop = &state->stops.items[i];
        const Crossing *crossing = stop->crossing;
        Vec3 at = vec3_add(face.tile->origin, (Vec3){stop->position.x, stop->position.y, stop->position.z});
        double walked =
            vec3_distance(from.place.position, at) * costs_per_metre(state->costs, face_polygon(face)->areas);
        Place beyond = crossing ? (Place){{crossing->to_tile, crossing->to_polygon}, crossing->to}
                                : (Place){edge_across(face.tile, &face_edges(face)[stop->edge]), at};
        arrive(state, (Arrival){beyond, from.cost + walked + stop->toll, hash_combine(hash_mix(face_id(face).id), i)});
    }
}

double journey_dijkstra(const Journey *journey, Place from, Place to) {
    Dijkstra state = {.host = &journey->map->host, .costs = srt_filter_costs(journey->filter)};
    double best = INFINITY, price = costs_per_metre(state.costs, face_polygon(to.face)->areas);
    arrive(&state, (Arrival){from, 0, 0});
    while (state.heap.count) {
        Arrival arrival = state.arrivals.items[sort_key_index(heap_pop(&state.heap))];
        if (arrival.cost >= best || table_get(&state.settled, arrival.key) != TABLE_MISSING)
            continue;
        assert_true(srt_table_set(state.host, &state.settled, arrival.key, 0));
        if (face_equal(arrival.place.face, to.face))
            best = MIN(best, arrival.cost + vec3_distance(arrival.place.position, to.position) * price);
        leave(&state, arrival);
    }
    ARRAY_RELEASE(state.host, state.arrivals);
    ARRAY_RELEASE(state.host, state.heap);
    ARRAY_RELEASE(state.host, state.stops);
    srt_table_release(state.host, &state.settled);
    return best;
}
