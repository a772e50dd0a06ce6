// Routines, bodies that come and go with the level of detail, and time that passes at once.
#include "sandbox/state.h"

sortie_status sandbox_start_life(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    sortie_agent agent = sandbox->bodies[number].agent;
    if (npc->detail != SORTIE_DETAIL_BY_DISTANCE)
        SANDBOX_TRY(sortie_agent_hold_detail(sandbox->world, agent, npc->detail, error));
    if (npc->task_count == 0)
        return SORTIE_OK;
    for (uint32_t i = 0; i < npc->task_count; i++)
        if (npc->tasks[i].kind != SORTIE_TASK_PAUSE)
            SANDBOX_TRY(sandbox_warn_unless_reachable(sandbox, number, npc->tasks[i].position, error));
    sortie_routine routine;
    sortie_routine_init(&routine);
    routine.tasks = npc->tasks;
    routine.task_count = npc->task_count;
    routine.repeat = npc->repeat;
    return sortie_agent_set_routine(sandbox->world, agent, &routine, error);
}

sortie_routine_state sandbox_get_routine(const Sandbox *sandbox, uint32_t number) {
    sortie_routine_state state;
    sortie_routine_state_init(&state);
    sortie_routine_get_state(sandbox->world, sandbox->bodies[number].agent, &state, NULL);
    return state;
}

bool sandbox_follow_absent(Sandbox *sandbox, uint32_t number, const sortie_proposal *proposal) {
    Body *body = &sandbox->bodies[number];
    bool absent = body->detail != SORTIE_DETAIL_FULL || proposal->detail != SORTIE_DETAIL_FULL;
    body->detail = proposal->detail;
    body->airborne = proposal->airborne;
    if (absent) {
        body->location = proposal->location;
        body->velocity = proposal->velocity;
    }
    return absent;
}

sortie_status sandbox_fast_forward(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    SANDBOX_TRY(sandbox_report_bodies(sandbox, error));
    SANDBOX_TRY(sortie_world_fast_forward(sandbox->world, event->seconds, error));
    for (uint32_t number = sandbox->scenario->player_count; number < sandbox->body_count; number++) {
        Body *body = &sandbox->bodies[number];
        sortie_proposal proposal;
        sortie_proposal_init(&proposal);
        proposal.agent = body->agent;
        if (!body->alive)
            continue;
        SANDBOX_TRY(sortie_agents_get_proposals(sandbox->world, &proposal, 1, sizeof proposal, error));
        body->detail = proposal.detail;
        body->location = proposal.location;
        body->velocity = proposal.velocity;
        body->crossing.under_way = false;
        sandbox_announce(sandbox, number, "fast_forwarded", NULL);
    }
    return SORTIE_OK;
}
