#include "agent/snapshot.h"

#include "agent/settings.h"
#include "agent/stages.h"

static const double ON_POLYGON = 1e-3; // metres

static void archive_floats(Archive *archive, float *const *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        srt_archive_float(archive, fields[i]);
}

static void archive_bools(Archive *archive, bool *const *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        srt_archive_bool(archive, fields[i]);
}

static void archive_vec2s(Archive *archive, Vec2 *const *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        srt_archive_vec2(archive, fields[i]);
}

#define CROWD(member) FIELD(sortie_crowd_settings, member)
#define BODY(member) FIELD(sortie_agent_settings, member)

static const Field CROWD_SETTINGS[] = {
    CROWD(search_budget),  CROWD(neighbour_range), CROWD(horizon),      CROWD(wall_horizon), CROWD(corner_margin),
    CROWD(queue_distance), CROWD(turn_time),       CROWD(blocked_time), CROWD(stuck_time),   CROWD(retry_time),
    CROWD(shortcut_gain),  CROWD(road_lead),       CROWD(chart_size),
};

static const Field AGENT_SETTINGS[] = {
    BODY(radius),        BODY(height),       BODY(speed),        BODY(acceleration),  BODY(turn_rate),
    BODY(priority),      BODY(wading_areas), BODY(wading_speed), BODY(stumble_areas), BODY(stumble_chance),
    BODY(immovable),     BODY(bubble),       BODY(terrain.id),   BODY(user),          BODY(movement),
    BODY(flight_height), BODY(flight_speed), BODY(flight_cost),  BODY(take_off_cost),
};

static const Field AGENT_FACTS[] = {
    FIELD(Agent, is_player),
    FIELD(Agent, position),
    FIELD(Agent, velocity),
    FIELD(Agent, facing),
    FIELD(Agent, goal.is_set),
    FIELD(Agent, goal.nearest),
    FIELD(Agent, goal.pass_through),
    FIELD(Agent, goal.stands_in),
    FIELD(Agent, goal.position),
    FIELD(Agent, goal.tolerance),
    FIELD(Agent, goal.onward),
    FIELD(Agent, repaths),
    FIELD_IN(Agent, action_state, ACTION_NONE, ACTION_ACCEPTED),
};

static const Field ACTION[] = {
    FIELD_IN(sortie_action, kind, SORTIE_ACTION_CROSS_LINK, SORTIE_ACTION_LAND),
    FIELD_IN(sortie_action, link_kind, 0, SORTIE_LINK_KIND_COUNT - 1),
    FIELD(sortie_action, link.id),
    FIELD(sortie_action, link_user),
    FIELD(sortie_action, from),
    FIELD(sortie_action, to),
};

static void archive_agent_facts(Archive *archive, const Crowd *crowd, Agent *agent) {
    sortie_agent_settings *settings = &agent->settings;
    if (archive->reader) {
        sortie_agent_settings_init(settings);
        sortie_action_init(&agent->action);
    }
    srt_archive_fields(archive, settings, FIELDS(AGENT_SETTINGS));
    archive_require(archive, srt_agent_check_settings(settings, NULL) == SORTIE_OK &&
                                 settings->terrain.id <= crowd->terrains->count);
    srt_archive_fields(archive, agent, FIELDS(AGENT_FACTS));
    archive_require(archive,
                    agent->is_player == (settings->terrain.id == 0) && !(agent->is_player && agent->goal.is_set));
    archive_require(archive, vec2_length(agent->velocity) <= 2 * MOST_SPEED &&
                                 fabs(vec2_length(agent->facing) - 1) < ON_POLYGON);
    if (agent->action_state != ACTION_NONE)
        srt_archive_fields(archive, &agent->action, FIELDS(ACTION));
}

void srt_crowd_archive_facts(Archive *archive, Crowd *crowd) {
    static const Field fields[] = {FIELD(Crowd, seed), FIELD(Crowd, step_count), FIELD_MOMENT(Crowd, time)};
    srt_archive_fields(archive, &crowd->settings, FIELDS(CROWD_SETTINGS));
    archive_require(archive, srt_crowd_check_settings(&crowd->settings, NULL) == SORTIE_OK);
    srt_archive_fields(archive, crowd, FIELDS(fields));
    if (!archive->reader)
        srt_pool_write_slots(&crowd->agents, archive->writer);
    else if (!srt_pool_read_slots(crowd->host, &crowd->agents, archive->reader) ||
             !ARRAY_RESERVE(crowd->host, crowd->requests, crowd->agents.live_count))
        archive->short_of_memory = true;
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents) && !archive_failed(archive); slot++)
        if (pool_at(&crowd->agents, slot))
            archive_agent_facts(archive, crowd, pool_at(&crowd->agents, slot));
}

// A stale polygon is kept as it is, for it is good again if its tile comes back.
static void archive_location(Archive *archive, sortie_location *location) {
    srt_archive_vec3(archive, &location->position);
    srt_archive_u64(archive, &location->polygon.id);
}

static void archive_route(Archive *archive, Route *route) {
    ARCHIVE_ARRAY(archive, route->steps);
    for (uint32_t i = 0; i < route->steps.count; i++) {
        srt_archive_u64(archive, &route->steps.items[i].polygon.id);
        srt_archive_u64(archive, &route->steps.items[i].link.id);
    }
    archive_require(archive, route->steps.count == 0 || route->steps.items[0].link.id == 0);
    srt_archive_vec3(archive, &route->end);
}

static void archive_bend(Archive *archive, Bend *bend) {
    Vec2 *const points[] = {&bend->point, &bend->onward, &bend->left, &bend->right, &bend->pivot};
    archive_vec2s(archive, points, COUNT_OF(points));
    srt_archive_float(archive, &bend->radius);
    srt_archive_float(archive, &bend->room);
    srt_archive_float(archive, &bend->speed);
    srt_archive_u32(archive, &bend->steps_left);
    srt_archive_u8(archive, &bend->kind, CORNER_END);
    srt_archive_bool(archive, &bend->known);
    srt_archive_bool(archive, &bend->provisional);
}

static void archive_turn(Archive *archive, Agent *agent) {
    Turn *turn = &agent->turn;
    Vec2 *const points[] = {&turn->mouth, &turn->axis, &agent->scanned_from};
    archive_vec2s(archive, points, COUNT_OF(points));
    srt_archive_float(archive, &turn->lead);
    srt_archive_float(archive, &turn->length);
    srt_archive_float(archive, &turn->waited);
    srt_archive_bool(archive, &turn->ends_in_link);
    srt_archive_bool(archive, &turn->at_hand);
    srt_archive_bool(archive, &turn->entered);
    srt_archive_u64(archive, &turn->first);
    srt_archive_u8(archive, &agent->turn_state, TURN_GRANTED);
    srt_archive_u8(archive, &turn->count, MAX_PINCHES);
    archive_require(archive, turn->count > 0 || agent->turn_state == TURN_NONE);
    for (uint32_t i = 0; i < turn->count; i++) {
        srt_archive_u64(archive, &turn->pinches[i]);
        srt_archive_u8(archive, &turn->leads[i], UINT8_MAX);
    }
}

static void archive_mind(Archive *archive, Agent *agent) {
    bool *const flags[] = {
        &agent->moved,        &agent->route_bent,      &agent->turn_known,         &agent->settled,
        &agent->no_way_round, &agent->end_moved,       &agent->contact.goal_taken, &agent->contact.in_line,
        &agent->open_ended,   &agent->contact.tailing, &agent->turn.made_way};
    float *const numbers[] = {&agent->stalled,       &agent->squeezing, &agent->yielding,
                              &agent->keeping_right, &agent->rest,      &agent->jam.urgency,
                              &agent->jam.free,      &agent->jam.led,   &agent->contact.urgency,
                              &agent->pressing,      &agent->thronged,  &agent->slowing};
    Vec2 *const vectors[] = {&agent->proposed, &agent->wanted, &agent->headway, &agent->contact.give_way};
    archive_bools(archive, flags, COUNT_OF(flags));
    archive_floats(archive, numbers, COUNT_OF(numbers));
    archive_require(archive, agent->slowing <= 1);
    archive_vec2s(archive, vectors, COUNT_OF(vectors));
    srt_archive_u8(archive, &agent->activity, SORTIE_AGENT_OFF_MESH);
    srt_archive_u8(archive, &agent->wants_search, SORTIE_REASON_TOOK_OFF_OR_LANDED);
    srt_archive_u8(archive, &agent->repath_reason, SORTIE_REASON_TOOK_OFF_OR_LANDED);
    srt_archive_u8(archive, &agent->contact.oncoming, UINT8_MAX);
    srt_archive_u8(archive, &agent->contact.walkers, UINT8_MAX);
    srt_archive_u8(archive, &agent->contact.keeping_right, UINT8_MAX);
    srt_archive_u8(archive, &agent->contact.hops, UINT8_MAX);
    srt_archive_u8(archive, &agent->contact.alongside, UINT8_MAX);
    srt_archive_u8(archive, &agent->ending, ENDING_FINAL);
    srt_archive_u8(archive, &agent->outcome, SORTIE_BLOCKED);
    srt_archive_u32(archive, &agent->events);
    srt_archive_u32(archive, &agent->strayed);
    srt_archive_u32(archive, &agent->areas);
    srt_archive_u64(archive, &agent->contact.blocker);
}

static void archive_agent_caches(Archive *archive, Agent *agent) {
    archive_mind(archive, agent);
    archive_location(archive, &agent->ground);
    archive_location(archive, &agent->next);
    srt_archive_vec3(archive, &agent->goal.searched);
    srt_archive_u64(archive, &agent->goal.polygon.id);
    archive_route(archive, &agent->route);
    archive_bend(archive, &agent->bend);
    archive_turn(archive, agent);
}

static void archive_requests(Archive *archive, Crowd *crowd) {
    uint32_t count = crowd->requests.count;
    srt_archive_count(archive, &count);
    for (uint32_t i = 0; i < count && !archive_failed(archive); i++) {
        Agent *agent = archive->reader ? NULL : pool_at(&crowd->agents, crowd->requests.items[i]);
        uint64_t id = agent ? crowd_id(crowd, agent) : 0;
        uint8_t reason = agent ? agent->request : 0;
        srt_archive_u64(archive, &id);
        srt_archive_u8(archive, &reason, SORTIE_REASON_TOOK_OFF_OR_LANDED);
        agent = crowd_agent(crowd, id);
        archive_require(archive, agent && reason != SORTIE_REASON_NONE);
        if (agent && archive->reader && !archive_failed(archive))
            srt_agent_request(crowd, agent, reason);
    }
    srt_archive_double(archive, &crowd->search_debt);
}

static void archive_barriers(Archive *archive, Crowd *crowd) {
    ARCHIVE_ARRAY(archive, crowd->barriers);
    for (uint32_t i = 0; i < crowd->barriers.count; i++) {
        Barrier *barrier = &crowd->barriers.items[i];
        srt_archive_u64(archive, &barrier->owner);
        srt_archive_u64(archive, &barrier->link.id);
        srt_archive_vec3(archive, &barrier->position);
        srt_archive_double(archive, &barrier->expiry);
    }
}

void srt_crowd_archive_caches(Archive *archive, Crowd *crowd) {
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents) && !archive_failed(archive); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && !agent->is_player)
            archive_agent_caches(archive, agent);
    }
    archive_requests(archive, crowd);
    archive_barriers(archive, crowd);
    if (!archive->reader)
        srt_claims_write(&crowd->claims, archive->writer);
    else if (!srt_claims_read(crowd->host, &crowd->claims, archive->reader))
        archive->short_of_memory = true;
}

static bool lies_in(const sortie_map *map, sortie_polygon polygon, Vec3 position) {
    Face face = srt_map_face(map, polygon);
    return !face.tile || vec2_distance(srt_face_closest(face, vec2_of(position)), vec2_of(position)) <= ON_POLYGON;
}

// A map that had changed since the last step is left to the next, which would have dealt with it anyway.
static bool fits_map(const Crowd *crowd, Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Route *route = &agent->route;
    if (!lies_in(terrain->map, agent->ground.polygon, agent->ground.position) ||
        !lies_in(terrain->map, agent->next.polygon, agent->next.position))
        return false;
    if (route->steps.count == 0)
        return true;
    return route_step(route, 0)->polygon.id == agent->ground.polygon.id &&
           lies_in(terrain->map, route->steps.items[0].polygon, route->end) &&
           (terrain->change.any || !srt_route_trim(terrain, route));
}

void srt_crowd_resume(Crowd *crowd, bool has_caches) {
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (!agent || agent->is_player)
            continue;
        srt_crowd_widen_terrain(crowd, agent);
        if (has_caches && fits_map(crowd, agent))
            continue;
        srt_agent_withdraw_offer(agent);
        agent_drop_route(agent);
        agent->ground = agent->next = (sortie_location){.position = agent->position};
        agent->moved = true;
        srt_agent_request(crowd, agent, SORTIE_REASON_RESTORED);
    }
}
