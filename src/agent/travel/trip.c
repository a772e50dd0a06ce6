#include "agent/travel/trip.h"

#include "path/hybrid.h"
#include "path/reach.h"

static const double OFF_ROAD_PRICE = 4; // for each metre to or from a road, of which nothing is known
static const double LEAST_GAIN = 1;     // metres by which a road must bring a traveller nearer
static const double PIECE_PRICE = 1e3;  // for each metre by which a piece misses the end that it might hold
enum { MOST_PIECES = 4 };               // that are tried for an end whose tile is not at hand

bool srt_trips_reserve(Crowd *crowd) {
    if (!crowd->trips)
        crowd->trips = ALLOCATE_ZEROED(crowd->host, TripScratch, 1);
    return crowd->trips != NULL;
}

void srt_trips_release(Crowd *crowd) {
    if (!crowd->trips)
        return;
    // A restore moves the host, so the scratch's own pointers to it may be stale.
    crowd->trips->itinerary.host = crowd->trips->chart.host = crowd->host;
    srt_itinerary_release(&crowd->trips->itinerary);
    srt_chart_release(&crowd->trips->chart);
    srt_release(crowd->host, crowd->trips);
}

bool srt_trip_leads(Crowd *crowd, const Terrain *terrain, Place from, Place to) {
    if (!from.face.tile || !to.face.tile)
        return false;
    sortie_search *search = terrain->searches[0];
    Reachable known = srt_reachable(search, terrain->filter, from.face, to.face);
    if (known != REACHABLE_UNKNOWN)
        return known == REACHABLE_YES;
    PathQuery query = {
        .from = from, .to = to, .filter = terrain->filter, .node_budget = UINT32_MAX, .corridor_only = true};
    crowd->short_of_memory |= !srt_path_find(search, &query);
    crowd->search_debt += search->path.nodes_searched;
    return search->path.outcome == SORTIE_COMPLETE;
}

typedef struct Junction {
    const Trip *trip;
    bool leaving;
    bool proven; // only spots that the tiles at hand join to the trip's end will do
} Junction;

static Place end_of(const Junction *junction) {
    return junction->leaving ? junction->trip->to : junction->trip->from;
}

static bool serves(void *user, Spot spot) {
    const Junction *junction = user;
    const Trip *trip = junction->trip;
    if (!srt_itinerary_admits(&trip->crowd->trips->itinerary, spot))
        return false;
    if (!junction->proven)
        return true;
    Place ground = srt_spot_locate(trip->terrain->map, spot.position, spot.road != NO_SLOT);
    return junction->leaving ? srt_trip_leads(trip->crowd, trip->terrain, ground, trip->to)
                             : srt_trip_leads(trip->crowd, trip->terrain, trip->from, ground);
}

static Spot find_spot(Junction *junction, bool (*accept)(void *user, Spot spot), float range) {
    SpotQuery query = {end_of(junction).position, {range, range, range}, accept, junction};
    return srt_graph_nearest(junction->trip->crowd->trips->itinerary.graph, &query);
}

void srt_trip_add_access(Crowd *crowd, bool is_end, Access access) {
    Itinerary *itinerary = &crowd->trips->itinerary;
    crowd->short_of_memory |= is_end ? !ARRAY_PUSH(crowd->host, itinerary->ends, access)
                                     : !ARRAY_PUSH(crowd->host, itinerary->starts, access);
}

static void add_access(const Junction *junction, Spot spot, double cost) {
    srt_trip_add_access(junction->trip->crowd, junction->leaving, (Access){spot, cost});
}

static void add_junction(const Junction *junction, Spot spot) {
    add_access(junction, spot, OFF_ROAD_PRICE * srt_graph_gap(spot.position, end_of(junction).position));
}

// A spot that is known to serve beats a nearer one that may lie over a cliff.
static bool add_nearest_junction(Junction *junction, bool must_be_proven) {
    Spot spot = {.waypoint = NO_SLOT};
    junction->proven = end_of(junction).face.tile != NULL;
    if (junction->proven) {
        // A proof is dear, and the nearest of all usually passes it.
        spot = find_spot(junction, NULL, SORTIE_MAX_COORDINATE);
        if (spot.waypoint != NO_SLOT && !serves(junction, spot))
            spot = find_spot(junction, serves, SORTIE_MAX_COORDINATE);
    }
    if (spot.waypoint == NO_SLOT && !must_be_proven) {
        junction->proven = false;
        spot = find_spot(junction, serves, SORTIE_MAX_COORDINATE);
    }
    if (spot.waypoint != NO_SLOT)
        add_junction(junction, spot);
    return spot.waypoint != NO_SLOT;
}

static void add_every_junction(Junction *junction) {
    const sortie_graph *graph = junction->trip->crowd->trips->itinerary.graph;
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->waypoints); slot++)
        if (graph_waypoint(graph, slot) && serves(junction, srt_spot_at_waypoint(graph, slot)))
            add_junction(junction, srt_spot_at_waypoint(graph, slot));
}

bool srt_trip_begin(const Trip *trip, const sortie_graph *graph) {
    Crowd *crowd = trip->crowd;
    if (!graph)
        return false;
    srt_itinerary_begin(&crowd->trips->itinerary, crowd->host, graph, trip->terrain->costs);
    for (uint32_t i = 0; trip->closed && i < trip->closed->count; i++)
        crowd->short_of_memory |= !srt_itinerary_block_road(&crowd->trips->itinerary, trip->closed->items[i]);
    return true;
}

bool srt_trip_find(const Trip *trip) {
    Crowd *crowd = trip->crowd;
    crowd->trips->itinerary.work = 0;
    crowd->short_of_memory |= !srt_itinerary_find(&crowd->trips->itinerary, trip->to.position);
    crowd->search_debt += crowd->trips->itinerary.work;
    crowd->trips->itinerary.starts.count = crowd->trips->itinerary.ends.count = 0;
    return crowd->trips->itinerary.spots.count > 0;
}

bool srt_trip_take(Crowd *crowd, Way *way) {
    const Itinerary *itinerary = &crowd->trips->itinerary;
    bool enough = true;
    way_clear(way);
    for (uint32_t i = 0; i < itinerary->spots.count && enough; i++) {
        const Spot *spot = &itinerary->spots.items[i];
        enough =
            srt_way_append(crowd->host, way, (Milestone){spot->position, graph_road_id(itinerary->graph, spot->road)});
    }
    if (!enough)
        way_clear(way);
    crowd->short_of_memory |= !enough;
    return enough;
}

// A road that is known to lead to the goal's own ground is worth it, however near that goal seems.
static bool is_worth_it(const Trip *trip, bool ends_on_goal_ground) {
    const Itinerary *itinerary = &trip->crowd->trips->itinerary;
    Vec3 on = itinerary->spots.items[0].position, off = itinerary->spots.items[itinerary->spots.count - 1].position;
    double off_road = srt_graph_gap(off, trip->to.position) + (trip->keen ? 0 : srt_graph_gap(trip->from.position, on));
    return vec3_distance(on, off) > LEAST_GAIN &&
           (off_road + LEAST_GAIN < srt_graph_gap(trip->from.position, trip->to.position) ||
            (ends_on_goal_ground && !srt_trip_leads(trip->crowd, trip->terrain, trip->from, trip->to)));
}

// Where the nearest roads are not joined to each other, the network that leaves the least to do off the road wins.
bool srt_trip_plan_roads(const Trip *trip) {
    Junction on = {trip, false, false}, off = {trip, true, false};
    if (!srt_trip_begin(trip, trip->terrain->map->roads) || !add_nearest_junction(&on, trip->from_here) ||
        !add_nearest_junction(&off, false))
        return false;
    if (srt_trip_find(trip))
        return is_worth_it(trip, off.proven);
    add_nearest_junction(&on, trip->from_here);
    add_nearest_junction(&off, false);
    off.proven = false;
    add_every_junction(&on);
    add_every_junction(&off);
    return srt_trip_find(trip) && is_worth_it(trip, false);
}

static bool serves_as_piece(void *user, Spot spot) {
    return spot.road == NO_SLOT && serves(user, spot);
}

typedef struct Candidates {
    const Junction *junction;
    Access best[MOST_PIECES]; // cheapest first
    uint32_t count;
} Candidates;

static bool comes_before(Access a, Access b) {
    return a.cost < b.cost || (a.cost == b.cost && a.spot.waypoint < b.spot.waypoint);
}

static void consider_piece(void *user, uint32_t slot) {
    Candidates *candidates = user;
    const Trip *trip = candidates->junction->trip;
    const sortie_graph *graph = trip->crowd->trips->itinerary.graph;
    Vec3 end = end_of(candidates->junction).position;
    Access access = {srt_spot_at_waypoint(graph, slot), 0};
    access.cost = PIECE_PRICE * srt_piece_distance(graph_waypoint(graph, slot), trip->terrain->map->tile_size, end) +
                  srt_graph_gap(access.spot.position, end);
    uint32_t place = candidates->count;
    candidates->count = MIN(place + 1, (uint32_t)MOST_PIECES);
    for (; place > 0 && comes_before(access, candidates->best[place - 1]); place--)
        if (place < MOST_PIECES)
            candidates->best[place] = candidates->best[place - 1];
    if (place < MOST_PIECES)
        candidates->best[place] = access;
}

// With its tile at hand, the mesh says which waypoint an end belongs to. Without, the outlines of the pieces hint.
static bool add_pieces(Junction *junction) {
    const Trip *trip = junction->trip;
    double range = 2 * trip->terrain->map->tile_size;
    junction->proven = end_of(junction).face.tile != NULL;
    Spot own = junction->proven ? find_spot(junction, serves_as_piece, (float)range) : (Spot){.waypoint = NO_SLOT};
    if (own.waypoint != NO_SLOT) {
        add_access(junction, own, 0);
        return true;
    }
    if (!junction->leaving && trip->from_here)
        return false;
    Candidates candidates = {.junction = junction};
    srt_boxes_visit(&trip->crowd->trips->itinerary.graph->waypoint_boxes, vec2_of(end_of(junction).position), range,
                    consider_piece, &candidates);
    for (uint32_t i = 0; i < candidates.count; i++)
        add_access(junction, candidates.best[i].spot, candidates.best[i].cost);
    return candidates.count > 0;
}

bool srt_trip_plan_coarse(const Trip *trip) {
    Junction on = {trip, false, false}, off = {trip, true, false};
    return srt_trip_begin(trip, trip->terrain->map->coarse_graph) && add_pieces(&on) && add_pieces(&off) &&
           srt_trip_find(trip);
}
