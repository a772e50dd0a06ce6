// Crossing a link, which the game does. The action holds a copy of all that it needs, so the link may go meanwhile.
#include "agent/flight/stages.h"

static void offer(Agent *agent, sortie_action action) {
    agent->action = action;
    agent->action_state = ACTION_OFFERED;
    agent_announce(agent, SORTIE_EVENT_ACTION_OFFERED);
}

void srt_agent_offer_link(const Crowd *crowd, Agent *agent) {
    const sortie_map *map = crowd_terrain(crowd, agent)->map;
    Step pair[2];
    sortie_link_settings link;
    sortie_link_settings_init(&link);
    if (srt_route_resolve(map, &agent->route, srt_route_find_link(&agent->route), pair, 2) < 2)
        return;
    const Crossing *crossing = pair[0].crossing;
    sortie_link_get(map, crossing->link, &link, NULL);
    offer(agent, (sortie_action){.size = sizeof agent->action,
                                 .kind = SORTIE_ACTION_CROSS_LINK,
                                 .link_kind = crossing->kind,
                                 .link = crossing->link,
                                 .link_user = link.user,
                                 .from = crossing->from,
                                 .to = crossing->to});
}

void srt_agent_offer_way_down(const Crowd *crowd, Agent *agent) {
    sortie_location landing;
    if (sortie_map_find_landing(crowd_terrain(crowd, agent)->map, agent->position, &landing, NULL) == SORTIE_OK &&
        landing.polygon.id)
        offer(agent, (sortie_action){.size = sizeof agent->action,
                                     .kind = SORTIE_ACTION_GET_DOWN,
                                     .link_kind = SORTIE_LINK_DROP,
                                     .from = agent->position,
                                     .to = landing.position});
}

static void end_action(Agent *agent) {
    sortie_action_init(&agent->action);
    agent->action_state = ACTION_NONE;
    agent->turn_state = TURN_NONE;
    agent->moved = true;
    agent_forget_bend(agent);
}

void srt_agent_withdraw_offer(Agent *agent) {
    if (agent->action_state != ACTION_OFFERED)
        return;
    end_action(agent);
    agent_announce(agent, SORTIE_EVENT_ACTION_WITHDRAWN);
}

// The body is looked for from the link's real exit, and not from whatever ground is nearest to it.
void srt_agent_complete_action(Crowd *crowd, Agent *agent) {
    if (agent_is_transferring(agent)) {
        srt_flyer_end_transfer(crowd, agent, true);
        end_action(agent);
        return;
    }
    Route *route = &agent->route;
    sortie_location exit = {.position = agent->action.to};
    if (agent->action.link.id && route_next_link(route).id == agent->action.link.id) {
        route->steps.count -= srt_route_find_link(route) + 1;
        exit.polygon = route_step(route, 0)->polygon;
    } else {
        agent_drop_route(agent);
        srt_agent_request(crowd, agent, SORTIE_REASON_MAP_CHANGED);
    }
    agent->ground = agent->next = exit;
    agent->proposed = (Vec2){0, 0};
    end_action(agent);
}

bool srt_agent_fail_action(Crowd *crowd, Agent *agent) {
    if (agent_is_transferring(agent)) {
        srt_flyer_end_transfer(crowd, agent, false);
        end_action(agent);
        return true;
    }
    Barrier shunned = {.owner = crowd_id(crowd, agent),
                       .link = agent->action.link,
                       .expiry = crowd->time + crowd->settings.retry_time};
    if (agent->action.kind == SORTIE_ACTION_GET_DOWN) {
        agent->activity = SORTIE_AGENT_OFF_MESH; // so that it is not offered again
        agent_announce(agent, SORTIE_EVENT_OFF_MESH);
    } else if (!srt_barriers_add(crowd, shunned)) {
        return false;
    }
    srt_agent_request(crowd, agent, SORTIE_REASON_ACTION_FAILED);
    end_action(agent);
    return true;
}
