// Between the ground and the air, for a creature that has both.
//
// The flight to the goal is found first. Stations are set along it wherever there is ground below, and each is priced
// for walking to it and for walking on from it. The cheapest pair of stations is then held against walking all the way.
// So a poor flyer walks to the edge of a chasm, hops over and walks on, and a good one flies from door to door.
#include "agent/flight/stages.h"

#include "path/reach.h"

enum { MOST_STATIONS = 17 };
static const double LEAST_SPACING = 2;    // metres between stations
static const double TRANSFER_REACH = 0.5; // metres from its end at which a take-off or a landing is offered
static const sortie_reach BELOW = {.sideways = 1, .up = 0.5F, .down = 1000};

typedef struct Station {
    Place foot; // the face is null where there is nowhere to stand
    Vec3 perch;
    double along, drop; // metres of flight from the start, and down to the perch
} Station;

// Prices are in seconds.
typedef struct Choice {
    Crowd *crowd;
    const Agent *agent;
    Station stations[MOST_STATIONS];
    uint32_t count;
    Place goal;       // the face is null if it is in the air
    double air_price; // of a metre
    bool arrives;     // the flight does
} Choice;

// The nearest air above the ground, if that is near enough for the game to bridge.
static AirPlace perch_over(const Flight *air, Vec3 foot) {
    double lift = air->grid.radius + air->grid.cell;
    return srt_flight_snap(air, (Vec3){foot.x, foot.y + lift, foot.z}, lift + air->grid.cell);
}

static Place ground_at(const Crowd *crowd, const Agent *agent, Vec3 position) {
    const sortie_map *map = crowd_terrain(crowd, agent)->map;
    sortie_reach reach = {map->settings.body.radius + map->settings.cell, agent->settings.height / 2,
                          map->settings.body.climb};
    return srt_map_locate_goal(map, (sortie_location){.position = position}, &reach);
}

static Station station_over(const Choice *choice, Place foot, Vec3 point, double along) {
    const Terrain *terrain = crowd_terrain(choice->crowd, choice->agent);
    Station none = {.along = along};
    if (!foot.face.tile || !costs_allow_step(terrain->costs, 0, face_polygon(foot.face)->areas))
        return none;
    AirPlace perch = perch_over(terrain->map->flight, foot.position);
    if (!perch.air.chunk || !air_is_clear(terrain->costs, perch, point))
        return none;
    return (Station){foot, perch.position, along, vec3_distance(point, perch.position)};
}

static Choice lay_stations(Crowd *crowd, const Agent *agent) {
    const sortie_flight_search *search = &crowd->flock.search;
    const AirPlace *places = search->line.items;
    double length = search->path.length;
    Choice choice = {.crowd = crowd,
                     .agent = agent,
                     .count = (uint32_t)MIN(2 + floor_to_int(length / LEAST_SPACING), MOST_STATIONS),
                     .goal = ground_at(crowd, agent, agent->goal.position),
                     .air_price = agent->settings.flight_cost / agent->settings.flight_speed *
                                  (length > 0 ? search->path.cost / length : 1),
                     .arrives = search->path.outcome == SORTIE_COMPLETE};
    uint32_t leg = 0, last = search->line.count - 1;
    double passed = 0;
    for (uint32_t index = 0; index < choice.count; index++) {
        double along = length * index / (choice.count - 1), span = 0;
        for (; leg < last; leg++, passed += span) {
            span = vec3_distance(places[leg].position, places[leg + 1].position);
            if (passed + span > along)
                break;
        }
        Vec3 point = leg < last ? vec3_lerp(places[leg].position, places[leg + 1].position, (along - passed) / span)
                                : places[last].position;
        Place foot = srt_map_locate(search->map, (sortie_location){.position = point}, &BELOW);
        choice.stations[index] = station_over(&choice, foot, point, along);
    }
    return choice;
}

static double price_walk(const Choice *choice, Place from, Place to) {
    const Terrain *terrain = crowd_terrain(choice->crowd, choice->agent);
    sortie_search *search = terrain->searches[0];
    if (!from.face.tile || !to.face.tile || srt_reachable(search, terrain->filter, from.face, to.face) == REACHABLE_NO)
        return INFINITY;
    PathQuery query = {.from = from, .to = to, .filter = terrain->filter, .node_budget = UINT32_MAX};
    bool enough = srt_path_find(search, &query);
    choice->crowd->short_of_memory |= !enough;
    choice->crowd->search_debt += search->path.nodes_searched + search->corridor.count;
    double speed = choice->agent->settings.speed;
    return enough && search->path.outcome == SORTIE_COMPLETE && speed > 0 ? search->path.cost / speed : INFINITY;
}

// Of all that follows a landing at the station. A goal in the air is "landed at" from the last one.
static double price_from(const Choice *choice, uint32_t index) {
    const Station *station = &choice->stations[index];
    if (!choice->goal.face.tile)
        return index + 1 == choice->count && choice->arrives ? 0 : INFINITY;
    return station->drop * choice->air_price + price_walk(choice, station->foot, choice->goal);
}

static void choose_station(Agent *agent, const Station *station) {
    agent->flyer.transfers = true;
    agent->flyer.foot = station->foot.position;
    agent->flyer.perch = station->perch;
}

// Null if walking all the way is best, or if nothing arrives.
static const Station *find_best_launch(const Choice *choice, Place start) {
    const Station *best = NULL;
    double least = price_walk(choice, start, choice->goal) - choice->agent->settings.take_off_cost, onward = INFINITY;
    for (uint32_t index = choice->count - 1; index-- > 0;) {
        const Station *station = &choice->stations[index];
        onward = MIN(onward, price_from(choice, index + 1)) + (station[1].along - station->along) * choice->air_price;
        double price = onward + station->drop * choice->air_price;
        if (price < least)
            price += price_walk(choice, start, station->foot);
        if (price < least) {
            least = price;
            best = station;
        }
    }
    return best;
}

bool srt_flyer_find_launch(Crowd *crowd, Agent *agent, Place *target) {
    if (!flyer_walks_too(agent))
        return false;
    agent->flyer.transfers = false;
    if (crowd->time < agent->flyer.retry_at)
        return false;
    Place start = crowd_place(crowd, agent);
    AirPlace perch = perch_over(crowd_air(crowd, agent), start.position);
    bool enough = srt_flyer_find_way(crowd, agent, perch.position, agent->goal.position);
    crowd->short_of_memory |= !enough;
    if (!enough || crowd->flock.search.line.count == 0)
        return false;
    Choice choice = lay_stations(crowd, agent);
    choice.stations[0] = station_over(&choice, start, perch.position, 0);
    choice.goal = agent->chasing ? (Place){0} : choice.goal;
    const Station *launch = find_best_launch(&choice, start);
    if (!launch)
        return false;
    choose_station(agent, launch);
    srt_journey_forget(&agent->journey);
    *target = launch->foot;
    return true;
}

// Chasers stay up, and so does one whose goal no landing leads to.
bool srt_flyer_find_landing(Crowd *crowd, Agent *agent) {
    sortie_flight_search *search = &crowd->flock.search;
    agent->flyer.transfers = false;
    if (agent->chasing || search->line.count == 0 || crowd->time < agent->flyer.retry_at)
        return true;
    Choice choice = lay_stations(crowd, agent);
    const Station *best = NULL;
    double least = INFINITY;
    for (uint32_t index = 0; index < choice.count && choice.goal.face.tile; index++) {
        double price = choice.stations[index].along * choice.air_price + price_from(&choice, index);
        if (price < least) {
            least = price;
            best = &choice.stations[index];
        }
    }
    if (!best)
        return true;
    choose_station(agent, best);
    return srt_flyer_find_way(crowd, agent, agent->position, best->perch);
}

static bool is_at_transfer(const Agent *agent) {
    const Flyer *flyer = &agent->flyer;
    return flyer->transfers &&
           vec3_distance(agent->position, agent->airborne ? flyer->perch : flyer->foot) <=
               MAX(TRANSFER_REACH, (double)agent->goal.tolerance) + (agent->settled ? agent->rest : 0);
}

void srt_flyer_offer_transfer(const Crowd *crowd, Agent *agent) {
    Flyer *flyer = &agent->flyer;
    if (flyer->retry_at > 0 && crowd->time >= flyer->retry_at) {
        flyer->retry_at = 0;
        if (agent->airborne || agent->ending != ENDING_GOAL)
            agent_want_search(agent, SORTIE_REASON_ACTION_FAILED);
    }
    if (agent_is_transferring(agent) && !flyer->transfers)
        srt_agent_withdraw_offer(agent);
    if (agent->action_state != ACTION_NONE || agent->request || !is_at_transfer(agent))
        return;
    agent->action = (sortie_action){.size = sizeof agent->action,
                                    .kind = agent->airborne ? SORTIE_ACTION_LAND : SORTIE_ACTION_TAKE_OFF,
                                    .from = agent->position,
                                    .to = agent->airborne ? flyer->foot : flyer->perch};
    agent->action_state = ACTION_OFFERED;
    agent_announce(agent, SORTIE_EVENT_ACTION_OFFERED);
}

static void change_element(Agent *agent, bool airborne, Vec3 position) {
    agent_drop_route(agent);
    srt_journey_forget(&agent->journey);
    agent->flyer = (Flyer){.way = agent->flyer.way};
    agent->airborne = airborne;
    agent->ground = agent->next = (sortie_location){.position = position};
    agent->proposed = (Vec2){0, 0};
    agent->contact = (Contact){0};
    agent->turn_state = TURN_NONE;
    agent->ending = ENDING_GOAL;
    agent->moved = true;
}

void srt_flyer_end_transfer(Crowd *crowd, Agent *agent, bool completed) {
    agent->flyer.transfers = false;
    if (completed && flyer_walks_too(agent))
        change_element(agent, agent->action.kind == SORTIE_ACTION_TAKE_OFF, agent->action.to);
    else if (!completed)
        agent->flyer.retry_at = crowd->time + crowd->settings.retry_time;
    srt_agent_request(crowd, agent, completed ? SORTIE_REASON_TOOK_OFF_OR_LANDED : SORTIE_REASON_ACTION_FAILED);
}

void srt_flyer_take_movement(Crowd *crowd, Agent *agent) {
    sortie_movement movement = agent->settings.movement;
    bool airborne = movement == SORTIE_FLIES;
    if (movement == SORTIE_WALKS_AND_FLIES)
        airborne = agent->airborne || !ground_at(crowd, agent, agent->position).face.tile;
    crowd->flock.in_use |= movement != SORTIE_WALKS;
    agent->flyer.transfers = false;
    if (airborne != agent->airborne)
        change_element(agent, airborne, agent->position);
}
