// The queue of searches.
//
// It is first come, first served, and an agent is in it at most once, so one whose goal changes every frame neither
// loses its place nor takes another's. A search always runs to its end, and what it overdraws is owed by the next
// steps: no half-done search has to be kept, or to outlast a change of the map.
#include "agent/flight/stages.h"

enum { NODES_FOR_EACH_SEARCH = 16 };  // what even the shortest is charged
static const double NO_FURTHER = 0.5; // metres: a partial path that gains less is the last

void srt_agent_request(Crowd *crowd, Agent *agent, sortie_reason reason) {
    if (!agent->goal.is_set)
        return;
    if (!agent_has_body(agent)) {
        agent_drop_route(agent);
        way_clear(&agent->drift.way);
        return;
    }
    if (!agent->request)
        crowd->requests.items[crowd->requests.count++] = crowd_slot(crowd, agent);
    if (!agent->request || agent->request == SORTIE_REASON_SHORTER_WAY)
        agent->request = (uint8_t)reason;
}

void srt_agent_cancel_request(Crowd *crowd, Agent *agent) {
    uint32_t kept = 0;
    if (!agent->request)
        return;
    for (uint32_t i = 0; i < crowd->requests.count; i++)
        if (crowd->requests.items[i] != crowd_slot(crowd, agent))
            crowd->requests.items[kept++] = crowd->requests.items[i];
    crowd->requests.count = kept;
    agent->request = SORTIE_REASON_NONE;
}

static double distance_to_box(Vec3 point, sortie_bounds box) {
    return vec2_distance(vec2_of(point),
                         (Vec2){CLAMP(point.x, box.min.x, box.max.x), CLAMP(point.z, box.min.z, box.max.z)});
}

// A way through the changed tiles is at least as long as the straight lines to them and on to the goal.
static bool change_may_help(const Crowd *crowd, const Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    sortie_bounds tiles = terrain->change.tiles;
    if (tiles.min.x > tiles.max.x)
        return false;
    if (agent->ending != ENDING_GOAL)
        return true;
    double cheapest = 1;
    for (int area = 0; area < SORTIE_AREA_COUNT; area++)
        cheapest *= MIN(terrain->costs->area_costs[area], 1.0F);
    double least = distance_to_box(agent->ground.position, tiles) + distance_to_box(agent->route.end, tiles);
    return !agent->settled &&
           least * cheapest < srt_route_cost(terrain, &agent->route, vec2_of(agent->ground.position)) *
                                  (1 - crowd->settings.shortcut_gain);
}

void srt_agent_review_route(Crowd *crowd, Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    if (!srt_map_face(terrain->map, agent->ground.polygon).tile) {
        agent->ground.polygon = agent->next.polygon = (sortie_polygon){0};
        agent->moved = true;
    }
    if (!srt_map_face(terrain->map, agent->next.polygon).tile)
        agent->next.polygon = (sortie_polygon){0};
    agent_forget_bend(agent);
    if (srt_route_trim(terrain, &agent->route)) {
        srt_agent_request(crowd, agent, SORTIE_REASON_MAP_CHANGED);
        agent->ending = ENDING_PARTIAL;
        agent->settled &= agent->route.steps.count > 0;
        if (!route_next_link(&agent->route).id)
            srt_agent_withdraw_offer(agent);
    } else if (agent->goal.is_set && change_may_help(crowd, agent)) {
        srt_agent_request(crowd, agent, SORTIE_REASON_SHORTER_WAY);
    }
}

static bool found_path(const sortie_search *search) {
    return search->path.outcome == SORTIE_COMPLETE || search->path.outcome == SORTIE_PARTIAL;
}

static bool is_better(const Crowd *crowd, const Agent *agent, sortie_outcome outcome) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    const Route *own = &agent->route, *other = &crowd->candidate;
    if (other->steps.count == 0 || own->steps.count == 0)
        return other->steps.count > 0;
    if (agent->journey.diverted)
        return outcome == SORTIE_COMPLETE || vec3_distance(other->end, own->end) > 0;
    if (agent->ending != ENDING_GOAL)
        return outcome == SORTIE_COMPLETE || vec3_distance(other->end, agent->goal.position) + NO_FURTHER <
                                                 vec3_distance(own->end, agent->goal.position);
    Vec2 at = vec2_of(agent->ground.position);
    return srt_route_cost(terrain, other, at) < srt_route_cost(terrain, own, at) * (1 - crowd->settings.shortcut_gain);
}

static Ending ending_of(const Crowd *crowd, const Agent *agent, sortie_outcome outcome) {
    const Route *route = &crowd->candidate;
    if (outcome == SORTIE_COMPLETE)
        return ENDING_GOAL;
    bool again =
        agent->request == SORTIE_REASON_PARTIAL_PATH_ENDED && vec3_distance(route->end, agent->route.end) < NO_FURTHER;
    return route->steps.count == 0 || again || vec3_distance(route->end, agent->ground.position) < NO_FURTHER
               ? ENDING_FINAL
               : ENDING_PARTIAL;
}

// One who has settled stays so if its new route ends where the old one did.
static bool adopt_candidate(Crowd *crowd, Agent *agent, const sortie_search *search, sortie_outcome outcome) {
    const Route *candidate = &crowd->candidate;
    Route *route = &agent->route;
    if (!srt_route_splice(crowd->host, route, 0, route->steps.count, search->corridor.items, candidate->steps.count))
        return false;
    agent->ending = (uint8_t)ending_of(crowd, agent, outcome);
    agent->settled &= candidate->steps.count > 0 && vec3_distance(candidate->end, route->end) <= agent->goal.tolerance;
    if (!agent->settled && agent->request == SORTIE_REASON_NEW_GOAL && agent->action_state == ACTION_NONE &&
        agent->activity != SORTIE_AGENT_OFF_MESH)
        agent->activity = SORTIE_AGENT_PLANNING;
    route->end = candidate->end;
    agent->strayed = 0;
    agent->outcome = (uint8_t)outcome;
    bool onward = agent->journey.diverted && agent->request == SORTIE_REASON_SHORTER_WAY;
    agent->repath_reason = onward ? SORTIE_REASON_JOURNEY : agent->request;
    agent->repaths++;
    agent_forget_bend(agent);
    agent_announce(agent, SORTIE_EVENT_REPATH);
    if (route_next_link(route).id != agent->action.link.id)
        srt_agent_withdraw_offer(agent);
    return true;
}

// Leaves the path in the search and in the crowd's candidate. False when memory runs out.
static bool find_candidate(Crowd *crowd, Agent *agent, sortie_outcome *outcome) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    sortie_search *search = terrain->searches[0];
    bool exact;
    PathQuery query = {.from = crowd_place(crowd, agent),
                       .to = srt_goal_locate(terrain, &agent->goal, &exact),
                       .filter = terrain->filter,
                       .node_budget = UINT32_MAX,
                       .nearest = agent->goal.nearest,
                       .corridor_only = true};
    crowd->candidate.steps.count = 0;
    crowd->candidate.end = agent->ground.position;
    crowd->search_debt += NODES_FOR_EACH_SEARCH;
    agent->goal.searched = agent->goal.position;
    *outcome = SORTIE_OFF_MESH;
    agent->open_ended = false;
    bool led = srt_flyer_find_launch(crowd, agent, &query.to) || srt_journey_find_lead(crowd, agent, &query.to);
    query.nearest |= led;
    exact &= !led;
    if (!query.to.face.tile && !led && !srt_map_lacks_point(terrain->map, query.to.position))
        return true;
    if (!srt_path_find(search, &query))
        return false;
    crowd->search_debt += search->path.nodes_searched + search->corridor.count;
    *outcome = search->path.outcome == SORTIE_COMPLETE && !exact ? SORTIE_PARTIAL : search->path.outcome;
    agent->open_ended = led || (search->path.open_ended && agent->journey.quest.exploring != EXPLORING_OVER);
    if (!found_path(search))
        return true;
    crowd->candidate.end = search->end.position;
    crowd->search_debt += srt_barriers_plan_round(crowd, agent, search);
    return srt_route_splice(crowd->host, &crowd->candidate, 0, 0, search->corridor.items, search->corridor.count);
}

void srt_crowd_note_path(const Crowd *crowd, const Agent *agent, double began, sortie_request request) {
    if (!crowd->monitor)
        return;
    request.kind = SORTIE_REQUEST_PATH;
    request.actor.id = crowd_id(crowd, agent);
    request.terrain = agent->settings.terrain;
    if (request.outcome != SORTIE_OFF_MESH && !agent->airborne)
        request.nodes = crowd_terrain(crowd, agent)->searches[0]->path.nodes_searched;
    srt_monitor_finish(crowd->monitor, began, request);
}

// A search for a shorter way, or round a body, counts only if it finds one.
static bool serve(Crowd *crowd, Agent *agent) {
    if (agent->airborne)
        return srt_flyer_serve(crowd, agent);
    sortie_outcome outcome;
    agent->wants_search = SORTIE_REASON_NONE;
    double began = monitor_now(crowd->monitor);
    if (!find_candidate(crowd, agent, &outcome))
        return false;
    srt_crowd_note_path(crowd, agent, began,
                        (sortie_request){.outcome = outcome,
                                         .reason = agent->open_ended ? SORTIE_REASON_JOURNEY : agent->request,
                                         .from = agent->ground.position,
                                         .to = agent->goal.position});
    if (agent->request == SORTIE_REASON_SHORTER_WAY && !is_better(crowd, agent, outcome))
        return true;
    if (agent->request == SORTIE_REASON_BODY_IN_THE_WAY) {
        if (agent->no_way_round && agent->route.steps.count > 0 &&
            agent->goal.polygon.id == agent->route.steps.items[0].polygon.id)
            return true;
        agent->stalled = agent->no_way_round ? agent->stalled : 0;
    }
    return adopt_candidate(crowd, agent, crowd_terrain(crowd, agent)->searches[0], outcome);
}

// Those with no ground to start from keep their place.
void srt_crowd_search(Crowd *crowd) {
    double budget = crowd->settings.search_budget;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < crowd->requests.count; i++) {
        uint32_t slot = crowd->requests.items[i];
        if (crowd->search_debt < budget && !crowd->short_of_memory) {
            Agent *agent = pool_at(&crowd->agents, slot);
            srt_agent_locate(crowd, agent);
            bool ready = (agent->airborne ? agent->activity != SORTIE_AGENT_OFF_MESH : agent->ground.polygon.id != 0) &&
                         agent->action_state != ACTION_ACCEPTED;
            if (agent->wants_search && agent->request == SORTIE_REASON_SHORTER_WAY)
                agent->request = agent->wants_search;
            if (ready && serve(crowd, agent)) {
                agent->request = SORTIE_REASON_NONE;
                srt_journey_take_route(crowd, agent);
                continue;
            }
            crowd->short_of_memory |= ready;
        }
        crowd->requests.items[kept++] = slot;
    }
    crowd->requests.count = kept;
    crowd->search_debt = MAX(crowd->search_debt - budget, 0.0);
}
