// Goals, and which changes to them call for a search.
#include "agent/flight/stages.h"

static const sortie_reach CLAMPING_REACHES[] = {{8, 8, 16}, {32, 32, 64}, {128, 128, 256}};
static const double CLAMPED_GOAL_SLACK = 0.5; // metres that a goal out of reach moves before the path to it does

Place srt_goal_locate(const Terrain *terrain, const Goal *goal, bool *exact) {
    Place place = srt_map_locate_goal(terrain->map, (sortie_location){goal->position, goal->polygon}, NULL);
    *exact = place.face.tile != NULL;
    if (srt_map_lacks_point(terrain->map, goal->position))
        return place;
    for (size_t i = 0; i < COUNT_OF(CLAMPING_REACHES) && goal->nearest && !place.face.tile; i++)
        place = srt_map_locate(terrain->map, (sortie_location){.position = goal->position}, &CLAMPING_REACHES[i]);
    return place;
}

static void clear_goal(Crowd *crowd, Agent *agent) {
    srt_agent_cancel_request(crowd, agent);
    srt_agent_withdraw_offer(agent);
    agent_drop_route(agent);
    way_clear(&agent->drift.way);
    srt_journey_forget(&agent->journey);
    agent->goal = (Goal){0};
    agent->flyer.transfers = false;
    agent->ending = ENDING_GOAL;
    agent->wants_search = SORTIE_REASON_NONE;
}

// A goal that is new to one who has arrived is announced again when it is reached, however near it is.
static void move_end(Agent *agent, Vec3 end) {
    if (agent->settled && vec3_distance(end, agent->ground.position) > MAX(agent->goal.tolerance, agent->rest)) {
        agent->settled = false;
        agent->activity = SORTIE_AGENT_MOVING;
    }
    agent->route.end = end;
    agent->end_moved = true;
    agent_forget_bend(agent);
}

static void follow_goal(Crowd *crowd, Agent *agent, Place place, bool is_new) {
    const Route *route = &agent->route;
    bool reaches = agent->ending == ENDING_GOAL && route->steps.count > 0;
    if (agent->airborne)
        srt_flyer_follow_goal(crowd, agent, is_new);
    else if (reaches && route->steps.items[0].polygon.id == face_id(place.face).id)
        move_end(agent, place.position);
    else if (is_new)
        srt_agent_request(crowd, agent, SORTIE_REASON_NEW_GOAL);
    else if (agent->ending == ENDING_GOAL)
        srt_agent_request(crowd, agent, SORTIE_REASON_GOAL_MOVED);
    else if (vec3_distance(agent->goal.position, agent->goal.searched) > CLAMPED_GOAL_SLACK)
        srt_agent_request(crowd, agent, SORTIE_REASON_CLAMPED_GOAL_MOVED);
}

// How the goal is approached, which calls for no search.
static void set_manner(Agent *agent, const sortie_goal *goal) {
    Goal *own = &agent->goal;
    Vec2 onward = {0, 0};
    if (goal->pass_through && goal->has_next)
        onward = vec2_normalise(vec2_of(vec3_subtract(goal->next, goal->location.position)));
    agent->bend.known &= own->tolerance == goal->tolerance && own->pass_through == (goal->pass_through != 0) &&
                         vec2_distance_squared(own->onward, onward) == 0;
    own->tolerance = goal->tolerance;
    own->pass_through = goal->pass_through;
    own->onward = onward;
}

void srt_agent_set_goal(Crowd *crowd, Agent *agent, const sortie_goal *goal) {
    if (agent_follows_routine(agent))
        agent->routine.phase = SORTIE_ROUTINE_INTERRUPTED;
    if (!goal) {
        clear_goal(crowd, agent);
        return;
    }
    Goal *own = &agent->goal;
    bool alike = own->is_set && own->nearest == (goal->nearest != 0) && own->by_roads == (goal->by_roads != 0);
    bool same = alike && vec3_distance(own->position, goal->location.position) == 0;
    bool is_new = !alike || (agent->activity == SORTIE_AGENT_ARRIVED && !agent->chasing);
    set_manner(agent, goal);
    own->stands_in = false;
    if (same)
        return;
    Place place = srt_map_locate_goal(crowd_terrain(crowd, agent)->map, goal->location, NULL);
    own->position = goal->location.position;
    own->polygon = face_id(place.face);
    own->nearest = goal->nearest;
    own->by_roads = goal->by_roads;
    own->is_set = true;
    follow_goal(crowd, agent, place, is_new);
}
