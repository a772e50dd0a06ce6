// The graph is trusted only as far as the navmesh bears it out: a road whose leg cannot be walked is blocked, and the
// plan is made again.
#include "path/hybrid.h"

#include "base/error.h"
#include "path/planner.h"
#include "path/reach.h"

static const float ROAD_SAG = 8;  // metres by which the ground may lie over or under the middle of a road
enum { MOST_JOIN_SEARCHES = 32 }; // tried for each end, when no tables say what can be reached

typedef struct Hybrid {
    sortie_search *search;
    PathQuery query;
    Itinerary itinerary;
    bool short_of_memory;

    // The legs so far.
    sortie_path path;
    Place end;
    Corridor corridor;
    ARRAY(sortie_path_point) points;
} Hybrid;

void srt_hybrid_release(sortie_search *search) {
    if (!search->hybrid)
        return;
    srt_itinerary_release(&search->hybrid->itinerary);
    ARRAY_RELEASE(search->host, search->hybrid->corridor);
    ARRAY_RELEASE(search->host, search->hybrid->points);
    srt_release(search->host, search->hybrid);
}

Place srt_spot_locate(const sortie_map *map, Vec3 position, bool between_waypoints) {
    sortie_location location = {.position = position};
    Place place = srt_map_locate(map, location, NULL);
    if (place.face.tile || !between_waypoints)
        return place;
    sortie_reach reach;
    sortie_reach_init(&reach);
    reach.up = reach.down = ROAD_SAG;
    return srt_map_locate(map, location, &reach);
}

static sortie_outcome find_leg(Hybrid *hybrid, Place from, Place to, bool nearest) {
    PathQuery query = hybrid->query;
    query.from = from;
    query.to = to;
    query.nearest = nearest;
    hybrid->short_of_memory |= !srt_path_find(hybrid->search, &query);
    hybrid->path.nodes_searched += hybrid->search->path.nodes_searched;
    return hybrid->search->path.outcome;
}

typedef struct Joining {
    Hybrid *hybrid;
    bool leaving;
    uint32_t searches;
} Joining;

static bool connects(void *user, Spot spot) {
    Joining *joining = user;
    Hybrid *hybrid = joining->hybrid;
    if (!srt_itinerary_admits(&hybrid->itinerary, spot))
        return false;
    Place place = srt_spot_locate(hybrid->search->map, spot.position, spot.road != NO_SLOT);
    Place from = joining->leaving ? place : hybrid->query.from, to = joining->leaving ? hybrid->query.to : place;
    if (!place.face.tile)
        return false;
    Reachable known = srt_reachable(hybrid->search, hybrid->query.filter, from.face, to.face);
    if (known != REACHABLE_UNKNOWN)
        return known == REACHABLE_YES;
    return joining->searches++ < MOST_JOIN_SEARCHES && find_leg(hybrid, from, to, false) == SORTIE_COMPLETE;
}

// The nearest spot that connects to the start or, if `leaving`, to the goal or as near to it as can be.
static Spot find_join(Hybrid *hybrid, bool leaving) {
    const sortie_graph *graph = hybrid->itinerary.graph;
    Joining joining = {hybrid, leaving, 0};
    SpotQuery query = {.position = leaving ? hybrid->query.to.position : hybrid->query.from.position,
                       .reach = {SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE},
                       .accept = connects,
                       .user = &joining};
    Spot spot = !leaving || hybrid->query.to.face.tile ? srt_graph_nearest(graph, &query) : (Spot){.waypoint = NO_SLOT};
    if (spot.waypoint != NO_SLOT || !leaving || !hybrid->query.nearest)
        return spot;
    joining = (Joining){hybrid, false, 0};
    return srt_graph_nearest(graph, &query);
}

// Each leg starts with the point and the polygon in which the one before it ended.
static void append_leg(Hybrid *hybrid) {
    const sortie_search *search = hybrid->search;
    bool stays = search->path.length == 0 && search->corridor.count <= 1;
    if (stays && hybrid->points.count > 0)
        return;
    hybrid->points.count -= hybrid->points.count > 0;
    hybrid->corridor.count -= hybrid->corridor.count > 0;
    for (uint32_t i = 0; i < (stays ? 1 : search->points.count); i++)
        hybrid->short_of_memory |= !ARRAY_PUSH(search->host, hybrid->points, search->points.items[i]);
    hybrid->short_of_memory |=
        !corridor_append(search->host, &hybrid->corridor, search->corridor.items, search->corridor.count);
    hybrid->path.length += search->path.length;
    hybrid->path.cost += search->path.cost;
    hybrid->end = search->end;
}

static void forget_legs(Hybrid *hybrid) {
    hybrid->points.count = hybrid->corridor.count = 0;
    hybrid->path.length = hybrid->path.cost = 0;
    hybrid->end = hybrid->query.from;
}

// Returns the road that could not be walked, or NO_SLOT. A waypoint with no ground is passed over.
static uint32_t walk_itinerary(Hybrid *hybrid, Spot on, Spot off) {
    const Spot *spots = hybrid->itinerary.spots.items;
    uint32_t count = hybrid->itinerary.spots.count;
    forget_legs(hybrid);
    for (uint32_t i = 0; i < count && !hybrid->short_of_memory; i++) {
        bool between = (i == 0 && on.road != NO_SLOT) || (i + 1 == count && off.road != NO_SLOT);
        Place place = srt_spot_locate(hybrid->search->map, spots[i].position, between);
        if (!place.face.tile)
            continue;
        if (find_leg(hybrid, hybrid->end, place, false) == SORTIE_COMPLETE)
            append_leg(hybrid);
        else if (i > 0)
            return spots[i - 1].road;
    }
    return NO_SLOT;
}

static sortie_outcome plan(Hybrid *hybrid) {
    Itinerary *itinerary = &hybrid->itinerary;
    if (!hybrid->query.from.face.tile || (!hybrid->query.to.face.tile && !hybrid->query.nearest))
        return SORTIE_OFF_MESH;
    while (!hybrid->short_of_memory) {
        Spot on = find_join(hybrid, false), off = find_join(hybrid, true);
        if (on.waypoint == NO_SLOT || off.waypoint == NO_SLOT)
            break;
        hybrid->short_of_memory |= !srt_itinerary_find_between(itinerary, on, off);
        if (hybrid->short_of_memory || itinerary->spots.count == 0)
            break;
        uint32_t failed = walk_itinerary(hybrid, on, off);
        if (failed == NO_SLOT)
            return find_leg(hybrid, hybrid->end, hybrid->query.to, hybrid->query.nearest);
        hybrid->short_of_memory |= !srt_itinerary_block_road(itinerary, graph_road_id(itinerary->graph, failed));
    }
    return SORTIE_UNREACHABLE;
}

static bool publish(Hybrid *hybrid, sortie_outcome outcome) {
    sortie_search *search = hybrid->search;
    if (!hybrid->short_of_memory && (outcome == SORTIE_COMPLETE || outcome == SORTIE_PARTIAL))
        append_leg(hybrid);
    else
        forget_legs(hybrid);
    if (!srt_search_begin(search) || hybrid->short_of_memory ||
        !ARRAY_RESERVE(search->host, search->points, hybrid->points.count) ||
        !corridor_copy(search->host, &search->corridor, hybrid->corridor.items, hybrid->corridor.count))
        return false;
    for (uint32_t i = 0; i < hybrid->points.count; i++)
        search->points.items[search->points.count++] = hybrid->points.items[i];
    search->end = hybrid->end;
    search->path = hybrid->path;
    search->path.outcome = outcome;
    search->path.point_count = search->points.count;
    search->path.polygon_count = search->corridor.count;
    search->path.nodes_searched += hybrid->itinerary.work;
    return true;
}

sortie_status sortie_path_find_by_roads(sortie_search *search, const sortie_path_request *request,
                                        const sortie_graph *graph, const sortie_roadblocks *blocks, sortie_path *path,
                                        sortie_error *error) {
    PathQuery query;
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_STRUCT(path, error));
    TRY(srt_path_read_request(search, request, &query, error));
    if (!search->hybrid)
        search->hybrid = ALLOCATE_ZEROED(search->host, Hybrid, 1);
    Hybrid *hybrid = search->hybrid;
    if (!hybrid)
        return FAIL_MEMORY(error);
    hybrid->search = search;
    hybrid->query = query;
    hybrid->query.node_budget = UINT32_MAX;
    hybrid->short_of_memory = false;
    sortie_path_init(&hybrid->path);
    srt_itinerary_begin(&hybrid->itinerary, search->host, graph, srt_filter_costs(request->filter));
    TRY(srt_itinerary_block(&hybrid->itinerary, blocks, error));
    if (!publish(hybrid, plan(hybrid)))
        return FAIL_MEMORY(error);
    *path = search->path;
    return SORTIE_OK;
}
