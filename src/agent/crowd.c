#include "agent/flight/stages.h"
#include "agent/travel/trip.h"

enum {
    AGENTS_FOR_EACH_TASK = 64,
    LOOK_AHEAD = 3,            // agents
    FIRST_ROUTE_CAPACITY = 64, // enough that short chases never allocate
    SPARE_EVENTS = 64,
};

Crowd srt_crowd_make(const sortie_host *host, Terrains *terrains, uint64_t seed) {
    Crowd crowd = {.host = host, .terrains = terrains, .seed = seed, .agents = pool_make(sizeof(Agent))};
    sortie_crowd_settings_init(&crowd.settings);
    sortie_detail_settings_init(&crowd.lives.settings);
    return crowd;
}

static void release_agent(const sortie_host *host, Agent *agent) {
    ARRAY_RELEASE(host, agent->route.steps);
    ARRAY_RELEASE(host, agent->routine.tasks);
    ARRAY_RELEASE(host, agent->drift.way.milestones);
    ARRAY_RELEASE(host, agent->flyer.way.milestones);
    srt_journey_release(host, &agent->journey);
}

void srt_crowd_release(Crowd *crowd) {
    const sortie_host *host = crowd->host;
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent)
            release_agent(host, agent);
    }
    srt_pool_release(host, &crowd->agents);
    ARRAY_RELEASE(host, crowd->requests);
    ARRAY_RELEASE(host, crowd->barriers);
    ARRAY_RELEASE(host, crowd->claims);
    ARRAY_RELEASE(host, crowd->events);
    ARRAY_RELEASE(host, crowd->bodies);
    ARRAY_RELEASE(host, crowd->notes);
    ARRAY_RELEASE(host, crowd->candidate.steps);
    ARRAY_RELEASE(host, crowd->detour);
    ARRAY_RELEASE(host, crowd->lives.players);
    ARRAY_RELEASE(host, crowd->lives.records);
    ARRAY_RELEASE(host, crowd->lives.legs.known);
    ARRAY_RELEASE(host, crowd->lives.legs.points);
    ARRAY_RELEASE(host, crowd->lives.legs.approach);
    srt_table_release(host, &crowd->lives.cuts);
    srt_trips_release(crowd);
    srt_flock_release(host, &crowd->flock);
    srt_grid_release(host, &crowd->grid);
}

void srt_crowd_widen_terrain(const Crowd *crowd, const Agent *agent) {
    Terrain *terrain = &crowd->terrains->items[agent->settings.terrain.id - 1];
    terrain->widest = MAX(terrain->widest, agent->settings.radius);
}

Agent *srt_crowd_add(Crowd *crowd, const sortie_agent_settings *settings, Vec3 position, uint64_t *id) {
    Route route = {0};
    if (!ARRAY_RESERVE(crowd->host, crowd->requests, (size_t)crowd->agents.live_count + 1) ||
        !srt_pool_reserve(crowd->host, &crowd->agents, 1) ||
        !ARRAY_RESERVE(crowd->host, route.steps, FIRST_ROUTE_CAPACITY))
        return NULL;
    Agent *agent = srt_pool_add(crowd->host, &crowd->agents, id);
    agent->settings = *settings;
    agent->route = route;
    agent->position = agent->ground.position = position;
    agent->facing = (Vec2){0, 1};
    agent->is_player = settings->terrain.id == 0;
    agent->moved = true;
    sortie_action_init(&agent->action);
    if (!agent->is_player) {
        srt_crowd_widen_terrain(crowd, agent);
        srt_flyer_take_movement(crowd, agent);
        if (!agent->airborne)
            agent->ground.position.y = -INFINITY; // it has had no ground to lose
        srt_agent_locate(crowd, agent);
    }
    agent->next = agent->ground;
    return agent;
}

void srt_crowd_remove(Crowd *crowd, Agent *agent) {
    uint64_t id = crowd_id(crowd, agent);
    srt_agent_cancel_request(crowd, agent);
    srt_claims_release_owner(&crowd->claims, id);
    release_agent(crowd->host, agent);
    srt_pool_remove(&crowd->agents, id);
}

void srt_crowd_change_settings(Crowd *crowd, Agent *agent, const sortie_agent_settings *settings) {
    bool same_terrain =
        settings->terrain.id == agent->settings.terrain.id && settings->movement == agent->settings.movement;
    agent->settings = *settings;
    srt_crowd_widen_terrain(crowd, agent);
    agent_forget_bend(agent);
    if (same_terrain)
        return;
    srt_agent_withdraw_offer(agent);
    agent_drop_route(agent);
    srt_flyer_take_movement(crowd, agent);
    agent->ground.polygon = agent->next.polygon = agent->goal.polygon = (sortie_polygon){0};
    agent->moved = true;
    srt_agent_request(crowd, agent, SORTIE_REASON_MAP_CHANGED);
}

bool srt_crowd_reserve(Crowd *crowd) {
    const sortie_host *host = crowd->host;
    uint32_t slots = pool_slot_count(&crowd->agents);
    return ARRAY_RESIZE(host, crowd->bodies, slots) && ARRAY_RESIZE(host, crowd->notes, slots) &&
           ARRAY_RESERVE(host, crowd->events, (size_t)slots + SPARE_EVENTS) &&
           ARRAY_RESERVE(host, crowd->claims, (size_t)slots + MAX_PINCHES + 1) &&
           srt_grid_reserve(host, &crowd->grid, slots) && srt_trips_reserve(crowd) && srt_flock_reserve(crowd);
}

void srt_crowd_begin(Crowd *crowd, double seconds) {
    crowd->seconds = seconds;
    crowd->time += seconds;
    crowd->step_count++;
    crowd->events.count = 0;
    srt_barriers_expire(crowd);
    bool changed = false;
    for (uint32_t i = 0; i < crowd->terrains->count; i++)
        changed |= crowd->terrains->items[i].change.any;
    for (uint32_t slot = 0; changed && slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && !agent->is_player && agent_is_on_foot(agent) && crowd_terrain(crowd, agent)->change.any)
            srt_agent_review_route(crowd, agent);
    }
}

static uint32_t task_end(const Crowd *crowd, uint32_t index) {
    return MIN((index + 1) * AGENTS_FOR_EACH_TASK, pool_slot_count(&crowd->agents));
}

static void steer_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    Crowd *crowd = context;
    for (uint32_t slot = index * AGENTS_FOR_EACH_TASK; slot < task_end(crowd, index); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        crowd_fetch_agent(crowd, MIN(slot + LOOK_AHEAD, pool_slot_count(&crowd->agents) - 1));
        crowd->notes.items[slot] = 0;
        if (!agent || !agent_is_on_foot(agent)) {
            crowd->notes.items[slot] = agent && (agent->events || agent->wants_search) ? NOTE_NEWS : 0;
            crowd->bodies.items[slot] = (Body){.role = ROLE_ABSENT};
            continue;
        }
        srt_agent_steer(crowd, agent, &crowd->bodies.items[slot]);
        crowd->notes.items[slot] = (uint8_t)((agent->events || agent->wants_search ? NOTE_NEWS : 0) |
                                             (agent->turn_state != TURN_NONE ? NOTE_TURN : 0));
    }
}

// Tasks take bodies in the order of the grid, so that neighbours and ground are still in the cache from the one before.
static void avoid_task(void *context, uint32_t index, uint32_t worker) {
    Crowd *crowd = context;
    const uint32_t *slots = crowd->grid.slots.items;
    uint32_t end = MIN((index + 1) * AGENTS_FOR_EACH_TASK, grid_body_count(&crowd->grid));
    for (uint32_t first = index * AGENTS_FOR_EACH_TASK; first < end; first += AGENTS_FOR_EACH_BATCH) {
        uint32_t count = MIN(end - first, (uint32_t)AGENTS_FOR_EACH_BATCH);
        Place places[AGENTS_FOR_EACH_BATCH];
        srt_crowd_fetch_places(crowd, slots + first, count, places);
        for (uint32_t i = 0; i < count; i++) {
            Agent *agent = pool_at(&crowd->agents, slots[first + i]);
            if (!agent->is_player && !srt_agent_avoid(crowd, agent, places[i], worker))
                crowd->notes.items[slots[first + i]] |= NOTE_SHORT_OF_MEMORY;
        }
    }
}

static sortie_reason reason_for_being_stuck(const Agent *agent) {
    if (agent->action_state == ACTION_OFFERED)
        return SORTIE_REASON_NOT_ACCEPTED;
    bool unmoved = agent->ground.position.x == agent->headway.x && agent->ground.position.z == agent->headway.z;
    return unmoved && !agent->airborne && !agent->contact.blocker ? SORTIE_REASON_NOT_MOVED : SORTIE_REASON_NONE;
}

static sortie_reason reason_for(const Agent *agent, sortie_event_kind kind) {
    switch (kind) {
    case SORTIE_EVENT_REPATH:
        return agent->repath_reason;
    case SORTIE_EVENT_ARRIVED:
        return agent->rest > agent->goal.tolerance ? SORTIE_REASON_CROWDED : SORTIE_REASON_NONE;
    case SORTIE_EVENT_STUCK:
        return reason_for_being_stuck(agent);
    case SORTIE_EVENT_BLOCKED:
        return agent->stalled > 0 ? SORTIE_REASON_BODY_IN_THE_WAY : SORTIE_REASON_ACTION_FAILED;
    default:
        return SORTIE_REASON_NONE;
    }
}

// Events that find no room stay with the agent until the next step.
static bool announce_events(Crowd *crowd, Agent *agent) {
    for (; agent->events; agent->events &= agent->events - 1) {
        sortie_event event;
        sortie_event_init(&event);
        event.kind = bits_lowest(agent->events);
        event.reason = reason_for(agent, event.kind);
        event.agent.id = crowd_id(crowd, agent);
        event.user = agent->settings.user;
        event.position = agent->position;
        if (!ARRAY_PUSH(crowd->host, crowd->events, event))
            return false;
    }
    return true;
}

static bool queue_wanted_search(Crowd *crowd, Agent *agent) {
    sortie_reason reason = agent->wants_search;
    const Agent *blocker = crowd_agent(crowd, agent->contact.blocker);
    if (reason == SORTIE_REASON_BODY_IN_THE_WAY && blocker &&
        !srt_barriers_add(crowd, (Barrier){.owner = agent->contact.blocker, .position = blocker->position}))
        return false;
    agent->wants_search = SORTIE_REASON_NONE;
    if (reason != SORTIE_REASON_NONE)
        srt_agent_request(crowd, agent, reason);
    return true;
}

static void attend_to_notes(Crowd *crowd) {
    for (uint32_t slot = 0; slot < crowd->notes.count; slot++) {
        uint8_t notes = crowd->notes.items[slot];
        if (!notes)
            continue;
        Agent *agent = pool_at(&crowd->agents, slot);
        bool enough = !(notes & NOTE_SHORT_OF_MEMORY);
        if (notes & NOTE_NEWS)
            enough &= queue_wanted_search(crowd, agent) && announce_events(crowd, agent);
        if (notes & NOTE_TURN)
            enough &= srt_agent_take_turn(crowd, agent);
        crowd->short_of_memory |= !enough;
    }
    srt_claims_expire(&crowd->claims, crowd->time);
}

void srt_crowd_move(Crowd *crowd) {
    uint32_t slots = pool_slot_count(&crowd->agents);
    uint32_t tasks = (slots + AGENTS_FOR_EACH_TASK - 1) / AGENTS_FOR_EACH_TASK;
    srt_flock_move(crowd);
    srt_jobs_run(crowd->host, steer_task, crowd, tasks);
    srt_grid_build(&crowd->grid, crowd->bodies.items, slots, crowd->settings.neighbour_range);
    srt_jobs_run(crowd->host, avoid_task, crowd, tasks);
    attend_to_notes(crowd);
}
