// An NPC's body: a character controller that slides along the mesh, and crosses the links that it is offered.
#include "sandbox/state.h"

sortie_status sandbox_warn_unless_reachable(Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_error *error) {
    const Ground *ground = sandbox->actors[number].ground;
    sortie_location from = sandbox->bodies[number].location;
    if (!sandbox->hooks.on_warning || (!from.polygon.id && !sandbox->bodies[number].airborne) ||
        sandbox_edits_after(sandbox, sandbox->steps))
        return SORTIE_OK;
    sortie_outcome outcome = SORTIE_OFF_MESH;
    if (from.polygon.id)
        SANDBOX_TRY(sortie_path_exists(ground->search, sandbox->actors[number].filter, from, location_at(goal),
                                       &outcome, error));
    SANDBOX_TRY(sandbox_flight_exists(sandbox, number, goal, &outcome, error));
    bool hunts = sandbox->bodies[number].hunted != NOBODY;
    if (outcome == SORTIE_UNREACHABLE)
        sandbox_warn(sandbox, number, hunts ? "hunts a player at" : "has a goal at", goal, "which is unreachable");
    if (outcome == SORTIE_OFF_MESH && !hunts) // a player off the mesh has a warning of its own
        sandbox_warn(sandbox, number, "has a goal at", goal, "which is off the mesh");
    return SORTIE_OK;
}

sortie_status sandbox_send(Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    body->hunted = NOBODY;
    body->asks_query = false;
    body->arrived_at = NEVER;
    sortie_goal order;
    sortie_goal_init(&order);
    order.location = location_at(goal);
    order.by_roads = sandbox->actors[number].npc->by_roads;
    SANDBOX_TRY(sortie_agent_set_goal(sandbox->world, body->agent, &order, error));
    return sandbox_warn_unless_reachable(sandbox, number, goal, error);
}

uint32_t sandbox_find_nearest_player(const Sandbox *sandbox, sortie_vec3 position) {
    uint32_t nearest = NOBODY;
    double least = INFINITY;
    for (uint32_t player = 0; player < sandbox->scenario->player_count; player++) {
        double distance = distance_between(position, sandbox->bodies[player].location.position);
        if (sandbox->bodies[player].alive && distance < least) {
            least = distance;
            nearest = player;
        }
    }
    return nearest;
}

sortie_status sandbox_hunt(Sandbox *sandbox, uint32_t number, uint32_t player, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    if (body->combatant.is_fighter)
        return sandbox_alert(sandbox, number, error);
    if (player >= sandbox->scenario->player_count || !sandbox->bodies[player].alive)
        player = sandbox_find_nearest_player(sandbox, body->location.position);
    if (player == NOBODY) {
        sandbox_warn(sandbox, number, "stays at", body->location.position, "with no player to hunt");
        return SORTIE_OK;
    }
    if (player != body->hunted)
        body->arrived_at = NEVER;
    body->hunted = player;
    body->asks_query = false;
    SANDBOX_TRY(sortie_pack_chase(sandbox->world, body->agent, sandbox->bodies[player].player, error));
    return sandbox_warn_unless_reachable(sandbox, number, sandbox->bodies[player].location.position, error);
}

sortie_status sandbox_add_npc(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioNpc *npc = &sandbox->scenario->npcs[number - sandbox->scenario->player_count];
    Actor *actor = &sandbox->actors[number];
    *actor = (Actor){.name = npc->name, .npc = npc};
    SANDBOX_TRY(sandbox_fit_ground(sandbox, actor, error));
    SANDBOX_TRY(sandbox_give_air(actor, error));
    // A map may be baked for a point, but bodies still take up room.
    if (actor->radius == 0)
        actor->radius = npc->manner.radius;
    sandbox->bodies[number].location = location_at(npc->at);
    return sandbox_fit_terrain(sandbox, actor, error);
}

static sortie_status enter(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const Actor *actor = &sandbox->actors[number];
    const ScenarioNpc *npc = actor->npc;
    SANDBOX_TRY(sandbox_place(sandbox, number, npc->at, error));
    sortie_agent_settings settings = npc->manner;
    settings.radius = actor->radius;
    settings.height = actor->height;
    settings.speed = npc->speed;
    settings.terrain = actor->terrain;
    settings.user = number;
    Body *body = &sandbox->bodies[number];
    SANDBOX_TRY(sortie_agent_add(sandbox->world, &settings, body->location.position, &body->agent, error));
    body->alive = true;
    SANDBOX_TRY(sandbox_enlist(sandbox, number, error));
    SANDBOX_TRY(sandbox_start_life(sandbox, number, error));
    if (npc->is_companion)
        return sandbox_add_companion(sandbox, number, error);
    if (npc->type == SCENARIO_CHASER && !body->combatant.is_fighter)
        return sandbox_hunt(sandbox, number, npc->target, error);
    if (npc->query)
        return sandbox_start_standing(sandbox, number, error);
    return npc->has_goal ? sandbox_send(sandbox, number, npc->goal, error) : SORTIE_OK;
}

static bool enters_at(const Sandbox *sandbox, uint32_t number, uint32_t step) {
    return round(sandbox->actors[number].npc->enters * SANDBOX_STEPS_PER_SECOND) == step;
}

sortie_status sandbox_bring_in(Sandbox *sandbox, uint32_t step, sortie_error *error) {
    const Scenario *scenario = sandbox->scenario;
    for (uint32_t number = scenario->player_count; number < sandbox->body_count; number++) {
        if (!enters_at(sandbox, number, step))
            continue;
        SANDBOX_TRY(enter(sandbox, number, error));
        if (step > 0)
            sandbox_announce(sandbox, number, "entered", NULL);
    }
    for (uint32_t number = scenario->player_count; number < sandbox->body_count && scenario->encounter.alerted;
         number++)
        if (enters_at(sandbox, number, step))
            SANDBOX_TRY(sandbox_alert(sandbox, number, error));
    return SORTIE_OK;
}

static sortie_status take_action(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    sortie_action action;
    sortie_action_init(&action);
    SANDBOX_TRY(sortie_action_get(sandbox->world, body->agent, &action, error));
    if (action.kind == SORTIE_ACTION_TAKE_OFF || action.kind == SORTIE_ACTION_LAND)
        return sandbox_transfer(sandbox, number, &action, error);
    double speed = sandbox->actors[number].npc->speed;
    if (action.kind == SORTIE_ACTION_CROSS_LINK)
        SANDBOX_TRY(sandbox_begin_crossing(sandbox, number, action.link, action.from, action.to, speed, error));
    if (action.kind == SORTIE_ACTION_GET_DOWN)
        sandbox_begin_fall(body, action.to);
    return body->crossing.under_way ? sortie_action_accept(sandbox->world, body->agent, error) : SORTIE_OK;
}

static sortie_status carry_across(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    SANDBOX_TRY(sandbox_carry_across(sandbox, number, error));
    return body->crossing.under_way ? SORTIE_OK : sortie_action_complete(sandbox->world, body->agent, error);
}

static sortie_status walk(Sandbox *sandbox, uint32_t number, sortie_vec3 velocity, sortie_error *error) {
    if (level_length(velocity) == 0)
        return SORTIE_OK;
    Body *body = &sandbox->bodies[number];
    const Ground *ground = sandbox->actors[number].ground;
    sortie_vec3 wanted = advanced(body->location.position, velocity, STEP_SECONDS);
    sortie_walk moved;
    sortie_walk_init(&moved);
    SANDBOX_TRY(
        sortie_walk_move(ground->search, sandbox->actors[number].filter, body->location, wanted, &moved, error));
    body->location = moved.outcome == SORTIE_OFF_MESH ? location_at(wanted) : moved.end;
    return SORTIE_OK;
}

sortie_status sandbox_move_npc(Sandbox *sandbox, uint32_t number, const sortie_proposal *proposal,
                               sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    if (sandbox_follow_absent(sandbox, number, proposal))
        return SORTIE_OK;
    sortie_vec3 before = body->location.position;
    if (proposal->activity == SORTIE_AGENT_ACTING && !body->crossing.under_way)
        SANDBOX_TRY(take_action(sandbox, number, error));
    if (body->crossing.under_way)
        SANDBOX_TRY(carry_across(sandbox, number, error));
    else if (!proposal->airborne)
        SANDBOX_TRY(walk(sandbox, number, proposal->velocity, error));
    else if (proposal->activity != SORTIE_AGENT_ACTING)
        body->location = proposal->location;
    body->velocity = scaled(offset_between(before, body->location.position), SANDBOX_STEPS_PER_SECOND);
    return SORTIE_OK;
}
