// Which agents have a body, and how they lose it and get it back.
//
// Without a body, `ground` has no polygon and is where the agent's way has brought it. `position` is what the game
// sees. It follows at a bounded pace, and makes for real ground instead once a body is due, so it never jumps.
#include "agent/life/stages.h"

#include "agent/flight/stages.h"
#include "agent/settings.h"
#include "base/error.h"

static const double LEAST_PACE = 1; // metres a second at which even the slowest closes on the ground

void sortie_detail_settings_init(sortie_detail_settings *settings) {
    *settings = (sortie_detail_settings){
        .size = sizeof *settings, .full_range = 100, .low_range = 1000, .hysteresis = 10, .landing_pace = 2};
}

sortie_status srt_lives_check_settings(const sortie_detail_settings *settings, sortie_error *error) {
    static const double most_pace = 1e3, least_pace = 1.25;
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("settings.full_range", settings->full_range, 0, SORTIE_MAX_COORDINATE, error));
    TRY(srt_check_range("settings.low_range", settings->low_range, settings->full_range, SORTIE_MAX_COORDINATE, error));
    TRY(srt_check_range("settings.hysteresis", settings->hysteresis, 0, MOST_LENGTH, error));
    return srt_check_range("settings.landing_pace", settings->landing_pace, least_pace, most_pace, error);
}

const char *sortie_detail_get_name(sortie_detail detail) {
    static const char *const names[] = {"full", "low", "suspended", "by_distance"};
    return (uint32_t)detail < COUNT_OF(names) ? names[detail] : "unknown";
}

static bool gather_players(Crowd *crowd) {
    Lives *lives = &crowd->lives;
    lives->players.count = 0;
    for (uint32_t slot = 0; lives->by_distance && slot < pool_slot_count(&crowd->agents); slot++) {
        const Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && agent->is_player && !ARRAY_PUSH(crowd->host, lives->players, agent->position))
            return false;
    }
    return true;
}

static bool goes_by_distance(const Lives *lives, const Agent *agent) {
    return lives->players.count > 0 && !agent->drift.held && !agent->chasing;
}

static double distance_to_players(const Lives *lives, Vec3 position) {
    double least = INFINITY;
    for (uint32_t i = 0; i < lives->players.count; i++) {
        Vec3 offset = vec3_subtract(lives->players.items[i], position);
        least = MIN(least, vec3_dot(offset, offset));
    }
    return sqrt(least);
}

double srt_agent_room_to_roam(const Crowd *crowd, const Agent *agent, Vec3 position) {
    const Lives *lives = &crowd->lives;
    return goes_by_distance(lives, agent)
               ? lives->settings.low_range + lives->settings.hysteresis - distance_to_players(lives, position)
               : INFINITY;
}

static sortie_detail detail_due(const Lives *lives, const Agent *agent) {
    if (!goes_by_distance(lives, agent))
        return agent->drift.held && !agent->chasing ? agent->drift.held - 1 : SORTIE_DETAIL_FULL;
    const sortie_detail_settings *settings = &lives->settings;
    double distance = distance_to_players(lives, agent->position);
    if (distance <= settings->full_range + (agent_needs_tiles(agent) ? settings->hysteresis : 0))
        return SORTIE_DETAIL_FULL;
    bool awake = agent->detail != SORTIE_DETAIL_SUSPENDED;
    return distance <= settings->low_range + (awake ? settings->hysteresis : 0) ? SORTIE_DETAIL_LOW
                                                                                : SORTIE_DETAIL_SUSPENDED;
}

static void announce_detail(Agent *agent, sortie_detail before) {
    static const sortie_event_kind events[] = {SORTIE_EVENT_FULL_DETAIL, SORTIE_EVENT_LOW_DETAIL,
                                               SORTIE_EVENT_SUSPENDED};
    if (agent->detail != before)
        agent_announce(agent, events[agent->detail]);
}

static bool is_at_rest(const Agent *agent) {
    return !agent->request && (agent->activity == SORTIE_AGENT_ARRIVED || agent->activity == SORTIE_AGENT_UNREACHABLE);
}

static void shed_body(Crowd *crowd, Agent *agent) {
    bool at_rest = is_at_rest(agent);
    agent->drift.arrives = agent->ending == ENDING_GOAL;
    agent->drift.astray = false;
    srt_agent_cancel_request(crowd, agent);
    srt_agent_withdraw_offer(agent);
    if (agent->turn.count > 0)
        srt_claims_release_owner(&crowd->claims, crowd_id(crowd, agent));
    srt_journey_forget(&agent->journey);
    agent_drop_route(agent);
    agent->settled = at_rest;
    agent->ending = ENDING_GOAL;
    agent->wants_search = SORTIE_REASON_NONE;
    agent->turn_state = TURN_NONE;
    agent->contact = (Contact){0};
    agent->flyer = (Flyer){.way = agent->flyer.way};
    agent->ground = agent->next = (sortie_location){.position = agent->position};
    agent->detail = SORTIE_DETAIL_LOW;
}

void srt_agent_put_down(Agent *agent, Place ground) {
    agent->position = ground.position;
    agent->ground = agent->next = place_location(ground);
    agent->areas = ground.face.tile ? face_polygon(ground.face)->areas : 0;
    agent->headway = vec2_of(ground.position);
    agent->moved = !ground.face.tile;
}

static void take_body(Crowd *crowd, Agent *agent, Place ground) {
    srt_agent_put_down(agent, ground);
    agent->stalled = 0;
    agent->jam = (Jam){0};
    agent->drift.landing = false;
    agent->detail = SORTIE_DETAIL_FULL;
    way_clear(&agent->drift.way);
    // One that has arrived stays so: its new route will end where it is known to have settled.
    agent->route.end = agent->goal.position;
    agent->rest = agent->settled ? agent->goal.tolerance : 0;
    srt_agent_request(crowd, agent, SORTIE_REASON_RETURNED);
}

static bool may_land(const Crowd *crowd, const Agent *agent) {
    return agent->drift.landing && !srt_map_lacks_point(crowd_terrain(crowd, agent)->map, agent->ground.position);
}

// Takes a body if one is due and good ground is within `reach`.
static bool land(Crowd *crowd, Agent *agent, double reach) {
    if (!may_land(crowd, agent))
        return false;
    Place ground = srt_agent_find_landing(crowd, agent, agent->ground.position);
    if (vec3_distance(agent->position, ground.position) > reach)
        return false;
    take_body(crowd, agent, ground);
    return true;
}

// Moves what the game sees by at most `stride`.
static void catch_up(Crowd *crowd, Agent *agent, double stride) {
    Place target = {.position = agent->ground.position};
    if (may_land(crowd, agent))
        target = srt_agent_find_landing(crowd, agent, target.position);
    double gap = vec3_distance(agent->position, target.position);
    agent->position = gap > stride ? vec3_lerp(agent->position, target.position, stride / gap) : target.position;
    agent->velocity = agent->proposed;
    agent->next = (sortie_location){.position = agent->position};
}

static void take_up_detail(Agent *agent, sortie_detail due) {
    agent->drift.landing = due == SORTIE_DETAIL_FULL;
    agent->detail = due == SORTIE_DETAIL_SUSPENDED ? SORTIE_DETAIL_SUSPENDED : SORTIE_DETAIL_LOW;
    if (due == SORTIE_DETAIL_SUSPENDED)
        agent->proposed = agent->velocity = (Vec2){0, 0};
}

static void step_routine(Crowd *crowd, Agent *agent) {
    if (agent->routine.phase == SORTIE_ROUTINE_GOING) {
        srt_routine_watch_walk(agent);
        if (agent->routine.phase == SORTIE_ROUTINE_GOING)
            return;
    }
    srt_routine_stay(crowd, agent, crowd->seconds);
}

// The game finishes an action that it has accepted, however far away.
static void step_life(Crowd *crowd, Agent *agent) {
    sortie_detail before = agent->detail, due = detail_due(&crowd->lives, agent);
    if (before == SORTIE_DETAIL_FULL && (due == SORTIE_DETAIL_FULL || agent->action_state == ACTION_ACCEPTED)) {
        if (agent_follows_routine(agent))
            step_routine(crowd, agent);
        return;
    }
    if (before == SORTIE_DETAIL_FULL)
        shed_body(crowd, agent);
    take_up_detail(agent, due);
    srt_drift_review(crowd, agent);
    double speed = agent->airborne ? flyer_speed(agent) : agent->settings.speed;
    double pace = MAX(speed * crowd->lives.settings.landing_pace, LEAST_PACE);
    // One who lands has yet to take this step, which uses up some of its pace.
    if (due != SORTIE_DETAIL_SUSPENDED && !land(crowd, agent, (pace - speed) * crowd->seconds)) {
        srt_agent_drift(crowd, agent, crowd->seconds, false);
        catch_up(crowd, agent, pace * crowd->seconds);
    }
    announce_detail(agent, before);
}

static bool has_business(const Agent *agent) {
    return agent_follows_routine(agent) || (agent->goal.is_set && !is_at_rest(agent));
}

// False if it stays as it is.
static bool leap(Crowd *crowd, Agent *agent, double seconds) {
    sortie_detail before = agent->detail;
    if (!has_business(agent) || detail_due(&crowd->lives, agent) == SORTIE_DETAIL_SUSPENDED)
        return false;
    if (agent->action_state == ACTION_ACCEPTED) {
        agent->position = agent->action.to;
        agent->action_state = ACTION_OFFERED;
    }
    crowd->lives.legs.approach.count = 0;
    if (before == SORTIE_DETAIL_FULL) {
        srt_drift_take_over(crowd, agent);
        shed_body(crowd, agent);
    }
    take_up_detail(agent, SORTIE_DETAIL_LOW);
    srt_drift_review(crowd, agent);
    srt_agent_drift(crowd, agent, seconds, true);
    agent->position = agent->ground.position;
    take_up_detail(agent, detail_due(&crowd->lives, agent));
    agent->next = agent->ground;
    agent->velocity = agent->proposed;
    land(crowd, agent, INFINITY);
    announce_detail(agent, before);
    return true;
}

void srt_lives_step(Crowd *crowd) {
    if (!crowd->lives.in_use)
        return;
    if (!gather_players(crowd)) {
        crowd->short_of_memory = true;
        return;
    }
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && !agent->is_player)
            step_life(crowd, agent);
    }
}

bool srt_lives_fast_forward(Crowd *crowd, double seconds) {
    if (!gather_players(crowd))
        return false;
    crowd->time += seconds;
    crowd->lives.in_use = true;
    srt_table_clear(&crowd->lives.cuts);
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        crowd->notes.items[slot] = agent && !agent->is_player && leap(crowd, agent, seconds);
    }
    srt_lives_spread(crowd);
    crowd->search_debt = 0;
    return !crowd->short_of_memory;
}
