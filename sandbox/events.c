// What a scenario's events do. A new action is a function here and a row in the table.
#include "sandbox/state.h"

sortie_status sandbox_remove_body(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    body->alive = false;
    if (sandbox->hunt && sandbox->actors[number].npc)
        hunt_dismiss(sandbox->hunt, body->agent, body->location.position);
    if (sandbox->actors[number].npc)
        return sortie_agent_remove(sandbox->world, body->agent, error);
    SANDBOX_TRY(sortie_player_remove(sandbox->world, body->player, error));
    for (uint32_t other = 0; other < sandbox->body_count; other++)
        if (sandbox->bodies[other].alive && sandbox->bodies[other].hunted == number)
            SANDBOX_TRY(sandbox_hunt(sandbox, other, SCENARIO_NEAREST_PLAYER, error));
    return SORTIE_OK;
}

static sortie_status remove_body(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    return sandbox_remove_body(sandbox, event->subject, error);
}

static sortie_status set_goal(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    return sandbox_send(sandbox, event->subject, event->position, error);
}

static sortie_status chase(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    return sandbox_hunt(sandbox, event->subject, event->target, error);
}

static sortie_status teleport(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    Body *body = &sandbox->bodies[event->subject];
    SANDBOX_TRY(sandbox_place(sandbox, event->subject, event->position, error));
    if (!sandbox->actors[event->subject].npc)
        return sandbox_start_leg(sandbox, event->subject, body->leg.route_point, error);
    if (body->detail != SORTIE_DETAIL_FULL)
        return sortie_agent_place(sandbox->world, body->agent, body->location.position, error);
    bool interrupted = body->crossing.under_way;
    body->crossing.under_way = false;
    return interrupted ? sortie_action_complete(sandbox->world, body->agent, error) : SORTIE_OK;
}

static sortie_status resume(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    sandbox->bodies[event->subject].hunted = NOBODY;
    return sortie_routine_resume(sandbox->world, sandbox->bodies[event->subject].agent, error);
}

static const struct {
    const char *traced_as;
    sortie_status (*play)(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);
} actions[SCENARIO_ACTION_COUNT] = {
    [SCENARIO_REMOVE] = {"removed", remove_body}, [SCENARIO_SET_GOAL] = {"goal_set", set_goal},
    [SCENARIO_CHASE] = {"chase_started", chase},  [SCENARIO_TELEPORT] = {"teleported", teleport},
    [SCENARIO_RESUME] = {"resumed", resume},
};

sortie_status sandbox_check_events(const Scenario *scenario, sortie_error *error) {
    for (uint32_t i = 0; i < scenario->event_count; i++) {
        const ScenarioEvent *event = &scenario->events[i];
        if (event->edit.kind != EDIT_NONE || event->cue.kind != CUE_NONE || event->action == SCENARIO_FAST_FORWARD)
            continue;
        if (event->action >= SCENARIO_ACTION_COUNT || event->subject >= scenario->player_count + scenario->npc_count)
            return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "events[%u] has no such action or subject", i);
    }
    return SORTIE_OK;
}

sortie_status sandbox_play_events(Sandbox *sandbox, sortie_error *error) {
    for (uint32_t i = 0; i < sandbox->scenario->event_count; i++) {
        const ScenarioEvent *event = &sandbox->scenario->events[i];
        if (event->edit.kind != EDIT_NONE) {
            SANDBOX_TRY(sandbox_play_edit(sandbox, event, error));
            continue;
        }
        if (round(event->time * SANDBOX_STEPS_PER_SECOND) != sandbox->steps)
            continue;
        if (event->cue.kind != CUE_NONE || event->action == SCENARIO_FAST_FORWARD) {
            SANDBOX_TRY((event->cue.kind != CUE_NONE ? sandbox_play_cue : sandbox_fast_forward)(sandbox, event, error));
            continue;
        }
        const Body *body = &sandbox->bodies[event->subject];
        if (!body->alive) {
            sandbox_warn(sandbox, event->subject, "was removed at", body->location.position,
                         "and misses a later event");
            continue;
        }
        sandbox_announce(sandbox, event->subject, actions[event->action].traced_as, NULL);
        SANDBOX_TRY(actions[event->action].play(sandbox, event, error));
    }
    return sandbox_report_vehicles(sandbox, error);
}
