// Following a road: the agent's route ends at a point that slides along it, a few metres ahead.
#include "agent/travel/stages.h"

#include "path/hybrid.h"
#include "path/walk.h"

static const double STRIDE = 2;      // metres by which the lead moves
static const double MOST_GAP = 1;    // tiles of road that may lack ground in reach, before it counts as closed
static const float MOST_SAG = 64;    // metres between a road and the only ground that lies over or under it
static const double OTHER_FLOOR = 3; // metres by which the ground may leave the road's slope in one stride
enum { MOST_PLANS = 4, TRAIL_CAPACITY = 16 };

void srt_road_leave(Agent *agent) {
    Journey *journey = &agent->journey;
    if (journey->on_road)
        agent_announce(agent, SORTIE_EVENT_LEFT_ROAD);
    journey->on_road = false;
    way_clear(&journey->road);
}

static Place locate_road(const sortie_map *map, Vec3 position) {
    if (srt_map_lacks_point(map, position))
        return (Place){.position = position};
    Place place = srt_spot_locate(map, position, true);
    sortie_reach reach = {1, MOST_SAG, MOST_SAG};
    return place.face.tile ? place : srt_map_locate(map, (sortie_location){.position = position}, &reach);
}

static bool plan(const Bearing *bearing, bool from_here) {
    Journey *journey = bearing->journey;
    Crowd *crowd = bearing->crowd;
    bool keen = bearing->agent->goal.by_roads || journey->quest.exploring != EXPLORING_NOT || from_here;
    Trip trip = {crowd, bearing->terrain, bearing->from, bearing->goal, &journey->closed_roads, keen, from_here};
    return srt_trip_plan_roads(&trip) && srt_trip_take(crowd, &journey->road);
}

static bool has_open_end_at(const sortie_graph *graph, const Road *road, Vec3 position) {
    for (int end = 0; end < 2; end++)
        if (vec3_distance(road_position(graph, road, end), position) == 0)
            return graph_waypoint(graph, road_end(road, end))->settings.enabled;
    return false;
}

// Whether the game has left the rest of the way as it was. Its first and last milestones may lie between waypoints.
static bool still_stands(const sortie_graph *graph, const Way *way) {
    const Milestone *milestones = way->milestones.items;
    for (uint32_t next = way->place.next; next < way->milestones.count; next++) {
        const Road *road = graph ? pool_get(&graph->roads, milestones[next - 1].road.id) : NULL;
        if (!road || !road->settings.enabled)
            return false;
        if (next + 1 < way->milestones.count && !has_open_end_at(graph, road, milestones[next].position))
            return false;
    }
    return true;
}

bool srt_road_is_current(const Crowd *crowd, const Agent *agent) {
    const Journey *journey = &agent->journey;
    return journey->lead == LEAD_ROAD && !agent->request && agent->goal.is_set &&
           !way_ends_at(&journey->road, journey->road.place) &&
           vec3_distance(journey->goal, agent->goal.position) == 0 &&
           still_stands(crowd_terrain(crowd, agent)->map->roads, &journey->road);
}

static bool can_reach(Bearing *bearing, WayPlace place) {
    bearing->lead = locate_road(bearing->terrain->map, place.position);
    return srt_trip_leads(bearing->crowd, bearing->terrain, bearing->from, bearing->lead);
}

static bool is_near(const Bearing *bearing) {
    return vec3_distance(bearing->lead.position, bearing->from.position) < bearing->crowd->settings.road_lead;
}

static void join(Agent *agent) {
    if (!agent->journey.on_road)
        agent_announce(agent, SORTIE_EVENT_JOINED_ROAD);
    agent->journey.on_road = true;
}

// Moves the lead to the first ground in reach that is far enough ahead. It passes over rocks and pits on the road, and
// stops short of a missing tile.
static Outlook look_ahead(Bearing *bearing, sortie_road *closed) {
    Way *road = &bearing->journey->road;
    const sortie_map *map = bearing->terrain->map;
    Place last = {0};
    double gap = 0;
    for (WayPlace place = road->place; gap <= MOST_GAP * map->tile_size; srt_way_advance(road, &place, STRIDE)) {
        if (can_reach(bearing, place)) {
            road->place = place;
            last = bearing->lead;
            gap = 0;
            if (!is_near(bearing))
                return OUTLOOK_OPEN;
            join(bearing->agent);
        } else if (srt_map_lacks_point(map, place.position)) {
            bearing->lead = last.face.tile ? last : bearing->lead;
            return OUTLOOK_OPEN;
        } else {
            *closed = gap == 0 ? way_behind(road, place)->road : *closed;
            gap += STRIDE;
        }
        // An end with no ground may lie in a rock, but one on other ground lies beyond a gap.
        if (way_ends_at(road, place))
            return gap > 0 && bearing->lead.face.tile ? OUTLOOK_CLOSED : OUTLOOK_ENDS;
    }
    return OUTLOOK_CLOSED;
}

RoadLead srt_road_find_lead(Bearing *bearing) {
    Journey *journey = bearing->journey;
    if (!still_stands(bearing->terrain->map->roads, &journey->road) && !plan(bearing, journey->on_road))
        srt_road_leave(bearing->agent);
    if (journey->left_roads || (!way_is_set(&journey->road) && !plan(bearing, false)))
        return ROAD_NONE;
    if (!journey->on_road && !can_reach(bearing, journey->road.place) && !plan(bearing, true))
        return way_is_set(&journey->road) ? ROAD_FAR : ROAD_NONE;
    for (int plans = 0; plans < MOST_PLANS; plans++) {
        sortie_road closed = {0};
        Outlook outlook = look_ahead(bearing, &closed);
        if (outlook == OUTLOOK_OPEN)
            return ROAD_NEAR;
        if (outlook == OUTLOOK_ENDS)
            break;
        bearing->crowd->short_of_memory |= !ARRAY_PUSH(bearing->crowd->host, journey->closed_roads, closed);
        if (!plan(bearing, true))
            break;
    }
    srt_road_leave(bearing->agent);
    journey->left_roads = true;
    return ROAD_NONE;
}

// Where the road doubles back into the route, the loop is cut out.
static bool extend_route(const Crowd *crowd, Route *route, const Trail *trail) {
    uint32_t first = route->steps.count - 1, joint = 0;
    for (uint32_t index = first; index-- > 0 && !route_step(route, index)->link.id;)
        for (uint32_t i = joint; i < trail->count; i++)
            if (route_step(route, index)->polygon.id == face_id(trail->steps[i].face).id) {
                first = index;
                joint = i;
            }
    return srt_route_splice(crowd->host, route, first, route->steps.count - first, trail->steps + joint,
                            trail->count - joint);
}

bool srt_road_move_lead(Crowd *crowd, Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Way *road = &agent->journey.road;
    Route *route = &agent->route;
    Place end = {srt_map_face(terrain->map, route->steps.items[0].polygon), route->end};
    WayPlace place = road->place;
    if (way_ends_at(road, place) || !end.face.tile || !still_stands(terrain->map->roads, road))
        return false;
    // A stride never cuts a corner of the road, which might be the corner of a wall.
    Vec3 corner = road->milestones.items[place.next].position;
    if (vec3_distance(corner, place.position) <= STRIDE)
        place = (WayPlace){corner, place.next + 1};
    else
        srt_way_advance(road, &place, STRIDE);
    Step steps[TRAIL_CAPACITY];
    Trail trail = {steps, TRAIL_CAPACITY, 0};
    Walk walk = srt_walk_ray(terrain->costs, end, vec2_of(place.position), &trail);
    double drift = (walk.end.position.y - end.position.y) - (place.position.y - road->place.position.y);
    if (walk.blocked || trail.count > trail.capacity || fabs(drift) > OTHER_FLOOR ||
        !extend_route(crowd, route, &trail))
        return false;
    join(agent);
    road->place = place;
    route->end = walk.end.position;
    agent->end_moved = true;
    agent->settled = false;
    agent_forget_bend(agent);
    return true;
}
