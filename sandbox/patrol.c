// A patrol is a ring of goals, each of which names the next, so that the agent rounds it without stopping.
#include "sandbox/state.h"

static sortie_status head_for(Sandbox *sandbox, uint32_t number, uint32_t index, sortie_error *error) {
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    Body *body = &sandbox->bodies[number];
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location = location_at(npc->patrol[index]);
    goal.tolerance = npc->patrol_tolerance;
    goal.pass_through = goal.has_next = true;
    goal.next = npc->patrol[(index + 1) % npc->patrol_count];
    body->patrol_point = index + 1;
    return sortie_agent_set_goal(sandbox->world, body->agent, &goal, error);
}

sortie_status sandbox_start_patrol(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    for (uint32_t i = 0; i < npc->patrol_count; i++)
        SANDBOX_TRY(sandbox_warn_unless_reachable(sandbox, number, npc->patrol[i], error));
    return head_for(sandbox, number, 0, error);
}

// Points out of reach are given up once a second, lest a patrol of nothing else search at every step.
sortie_status sandbox_continue_patrol(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const Body *body = &sandbox->bodies[number];
    bool gives_up = body->activity == SORTIE_AGENT_UNREACHABLE && sandbox->steps % SANDBOX_STEPS_PER_SECOND == 0;
    if (body->patrol_point == 0 || (body->activity != SORTIE_AGENT_ARRIVED && !gives_up))
        return SORTIE_OK;
    return head_for(sandbox, number, body->patrol_point % sandbox->actors[number].npc->patrol_count, error);
}
