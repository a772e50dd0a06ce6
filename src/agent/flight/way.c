// A flyer's way: finding it, and which changes to its goal or to the air call for another.
#include "agent/flight/stages.h"

enum { NODES_FOR_EACH_WAY = 32, FIRST_CORNERS = 32 };
static const double ELBOW_ROOM = 2;     // radii that corners are moved off walls, besides the crowd's corner margin
static const double GOAL_SLACK = 0.5;   // metres that a goal out of reach moves before the way to it does
static const double MOST_DRIFT = 0.3;   // of the way's length, by which its end follows the goal without a search
static const double PROBE_INTERVAL = 1; // seconds between searches for a shorter way, while the air keeps changing

bool srt_flyer_find_way(Crowd *crowd, const Agent *agent, Vec3 from, Vec3 to) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    sortie_flight_search *search = srt_flock_search(crowd, terrain);
    sortie_flight_request request;
    sortie_flight_request_init(&request);
    request.from = from;
    request.to = to;
    request.reach = AIR_REACH;
    request.preferred_height = agent->settings.flight_height;
    request.nearest = agent->goal.nearest;
    request.filter = terrain->filter;
    bool enough = srt_flight_find(search, &request);
    crowd->search_debt += NODES_FOR_EACH_WAY + search->path.nodes_searched;
    return enough;
}

// A tight way grazes every corner, where only one flyer at a time could follow it.
static void give_room(sortie_flight_search *search, double room) {
    AirPlace *places = search->line.items;
    for (uint32_t index = 1; index + 1 < search->line.count; index++) {
        AirPlace moved = srt_air_centre(&search->shaping, places[index], 2 * room);
        if (air_is_clear(&search->shaping, places[index - 1], moved.position) &&
            air_is_clear(&search->shaping, moved, places[index + 1].position))
            places[index] = moved;
    }
}

static bool copy_line(const Crowd *crowd, Way *way) {
    const AirPlaces *line = &crowd->flock.search.line;
    if (!ARRAY_RESERVE(crowd->host, way->milestones, MAX(line->count, (uint32_t)FIRST_CORNERS)))
        return false;
    way_clear(way);
    for (uint32_t index = 0; index < MAX(line->count, 2U) && line->count > 0; index++)
        srt_way_append(crowd->host, way, (Milestone){.position = line->items[MIN(index, line->count - 1)].position});
    return true;
}

// Of the corners from `first` on. Infinite if something bars them.
static double cost_onward(const Costs *costs, const Way *way, AirPlace from, uint32_t first) {
    double cost = 0;
    for (uint32_t index = first; index < way->milestones.count && cost < INFINITY; index++) {
        AirRay ray = srt_air_ray(costs, from, way->milestones.items[index].position);
        cost += ray.cost;
        from = ray.end;
    }
    return cost;
}

static bool is_better(const Crowd *crowd, const Agent *agent) {
    const sortie_flight_search *search = &crowd->flock.search;
    const Way *way = &agent->flyer.way;
    if (search->line.count == 0 || !way_is_set(way))
        return search->line.count > 0;
    Vec3 end = search->line.items[search->line.count - 1].position, goal = agent->goal.position;
    if (agent->ending != ENDING_GOAL)
        return search->path.outcome == SORTIE_COMPLETE ||
               vec3_distance(end, goal) + GOAL_SLACK < vec3_distance(flyer_end(agent), goal);
    return search->path.cost <
           cost_onward(search->costs, way, search->start, way->place.next) * (1 - crowd->settings.shortcut_gain);
}

static void note_new_way(const Crowd *crowd, Agent *agent) {
    const sortie_flight_search *search = &crowd->flock.search;
    agent->outcome = (uint8_t)search->path.outcome;
    agent->ending = agent->outcome == SORTIE_COMPLETE ? ENDING_GOAL : ENDING_FINAL;
    agent->open_ended = srt_map_lacks_point(search->map, agent->goal.position);
    agent->settled = false;
    agent->flyer.least_left = NO_HEADWAY_YET;
    if (agent->request == SORTIE_REASON_NEW_GOAL && agent->activity != SORTIE_AGENT_OFF_MESH)
        agent->activity = SORTIE_AGENT_PLANNING;
    agent->repath_reason = agent->request;
    agent->repaths++;
    agent_announce(agent, SORTIE_EVENT_REPATH);
}

bool srt_flyer_serve(Crowd *crowd, Agent *agent) {
    Flyer *flyer = &agent->flyer;
    sortie_flight_search *search = &crowd->flock.search;
    double began = monitor_now(crowd->monitor);
    if (!srt_flyer_find_way(crowd, agent, agent->position, agent->goal.position))
        return false;
    srt_crowd_note_path(crowd, agent, began,
                        (sortie_request){.outcome = search->path.outcome,
                                         .reason = agent->request,
                                         .from = agent->position,
                                         .to = agent->goal.position,
                                         .nodes = search->path.nodes_searched});
    agent->wants_search = SORTIE_REASON_NONE;
    agent->goal.searched = agent->goal.position;
    flyer->searched_at = crowd->time;
    flyer->may_shorten = false;
    if (agent->request == SORTIE_REASON_SHORTER_WAY && !is_better(crowd, agent))
        return true;
    if (flyer_walks_too(agent) && !srt_flyer_find_landing(crowd, agent))
        return false;
    give_room(search, ELBOW_ROOM * agent->settings.radius + crowd->settings.corner_margin);
    if (!copy_line(crowd, &flyer->way))
        return false;
    flyer->air_hash = search->map->flight->chunks.hash;
    note_new_way(crowd, agent);
    return true;
}

// The last leg swings round to the goal, as long as it stays clear and no dearer for its length.
static bool move_end(const Crowd *crowd, Agent *agent) {
    const Flight *air = crowd_air(crowd, agent);
    Way *way = &agent->flyer.way;
    Milestone *last = &way->milestones.items[way->milestones.count - 1];
    bool on_last_leg = way->place.next + 1 == way->milestones.count;
    Vec3 start = on_last_leg ? agent->position : last[-1].position, goal = agent->goal.position;
    double drift = vec3_distance(agent->goal.searched, goal);
    if (drift > MOST_DRIFT * vec3_distance(agent->position, goal) &&
        (!on_last_leg || agent->settings.flight_height > 0))
        return false;
    AirPlace from = {srt_flight_locate(air, start), start}, to = srt_flight_snap(air, goal, AIR_REACH);
    if (!from.air.chunk || !to.air.chunk ||
        srt_air_ray(crowd_terrain(crowd, agent)->costs, from, to.position).cost >
            vec3_distance(start, to.position) * (1 + AIR_COST_SLACK))
        return false;
    if (vec3_distance(to.position, agent->position) > MAX(agent->goal.tolerance, agent->settled ? agent->rest : 0)) {
        agent->activity = agent->settled ? SORTIE_AGENT_MOVING : agent->activity;
        agent->settled = false;
    }
    agent->flyer.least_left += vec3_distance(start, to.position) - vec3_distance(start, last->position);
    last[-1].position = start;
    last->position = to.position;
    return true;
}

void srt_flyer_follow_goal(Crowd *crowd, Agent *agent, bool is_new) {
    bool may_land = flyer_walks_too(agent) && !agent->chasing;
    bool reaches = agent->ending == ENDING_GOAL && way_is_set(&agent->flyer.way);
    bool strayed = vec3_distance(agent->goal.position, agent->goal.searched) > GOAL_SLACK;
    if (is_new)
        srt_agent_request(crowd, agent, SORTIE_REASON_NEW_GOAL);
    else if (reaches && (may_land ? strayed : !move_end(crowd, agent)))
        srt_agent_request(crowd, agent, SORTIE_REASON_GOAL_MOVED);
    else if (!reaches && strayed)
        srt_agent_request(crowd, agent, SORTIE_REASON_CLAMPED_GOAL_MOVED);
}

static bool may_gain(const Agent *agent) {
    const Way *way = &agent->flyer.way;
    return agent->ending != ENDING_GOAL || way->place.next + 1 < way->milestones.count;
}

void srt_flyer_review_way(const Crowd *crowd, Agent *agent, AirPlace at) {
    Flyer *flyer = &agent->flyer;
    uint64_t hash = crowd_air(crowd, agent)->chunks.hash;
    if (flyer->air_hash != hash) {
        flyer->air_hash = hash;
        flyer->may_shorten = true;
        if (cost_onward(crowd_terrain(crowd, agent)->costs, &flyer->way, at, flyer->way.place.next) == INFINITY)
            agent_want_search(agent, SORTIE_REASON_MAP_CHANGED);
    }
    if (flyer->may_shorten && crowd->time - flyer->searched_at >= PROBE_INTERVAL) {
        flyer->may_shorten = false;
        if (may_gain(agent))
            agent_want_search(agent, SORTIE_REASON_SHORTER_WAY);
    }
}

// Where the air is missing, it goes straight.
bool srt_flyer_plan_drift(Crowd *crowd, Agent *agent, bool can_walk) {
    if (agent->settings.movement == SORTIE_WALKS || (can_walk && !agent->airborne))
        return false;
    const sortie_flight_search *search = &crowd->flock.search;
    Drift *drift = &agent->drift;
    Vec3 from = agent->ground.position, to = agent->goal.position;
    bool enough = srt_flyer_find_way(crowd, agent, from, to) && copy_line(crowd, &drift->way);
    bool blind = srt_map_lacks_point(search->map, from) || srt_map_lacks_point(search->map, to);
    if (enough && !way_is_set(&drift->way))
        enough = srt_way_append(crowd->host, &drift->way, (Milestone){.position = from});
    if (enough && blind)
        enough = srt_way_append(crowd->host, &drift->way, (Milestone){.position = to});
    drift->arrives = blind || search->path.outcome == SORTIE_COMPLETE;
    drift->over_mesh = !blind;
    agent->airborne = true;
    if (!enough)
        way_clear(&drift->way);
    crowd->short_of_memory |= !enough;
    return true;
}
