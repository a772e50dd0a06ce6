// The game's side of the cargo hunt: it tells the director what happens, and resolves grabs, a captor's too.
#include "sandbox/state.h"

#include <stdlib.h>

static const double grab_slack = 0.5; // metres

sortie_status sandbox_open_hunt(Sandbox *sandbox, sortie_error *error) {
    if (!sandbox->scenario->has_hunt)
        return SORTIE_OK;
    HuntSettings settings = sandbox->scenario->hunt;
    settings.grass = sandbox->scenario->perception.concealing_areas;
    sortie_location home;
    SANDBOX_TRY(sortie_map_snap(sandbox->grounds[0].map, settings.home, NULL, &home, error));
    settings.home = home.position;
    sandbox->hunt = calloc(1, sizeof *sandbox->hunt);
    return sandbox->hunt ? hunt_open(sandbox->hunt, sandbox->world, &settings, error) : SANDBOX_NO_MEMORY(error);
}

// They hunt the first player.
sortie_status sandbox_direct_hunt(Sandbox *sandbox, sortie_error *error) {
    Hunt *hunt = sandbox->hunt;
    if (!hunt)
        return SORTIE_OK;
    bool has_player = sandbox->scenario->player_count > 0 && sandbox->bodies[0].alive;
    uint32_t pings = hunt->state.pings;
    SANDBOX_TRY(hunt_direct(hunt, has_player ? sandbox_actor_of(sandbox, 0) : (sortie_actor){0},
                            sandbox->bodies[0].location.position, STEP_SECONDS, error));
    if (hunt->state.pings != pings)
        sandbox_announce(sandbox, 0, "pinged", NULL);
    return SORTIE_OK;
}

sortie_status sandbox_drop_cargo(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    (void)error;
    if (sandbox->hunt && hunt_drop_cargo(sandbox->hunt, sandbox->bodies[event->subject].location.position))
        sandbox_announce(sandbox, event->subject, "cargo_dropped", NULL);
    return SORTIE_OK;
}

static bool is_in_reach(const Sandbox *sandbox, uint32_t number, uint32_t target) {
    return target != NOBODY &&
           distance_between(sandbox->bodies[number].location.position, sandbox->bodies[target].location.position) <=
               sandbox_arms_of(sandbox, number)->type.melee_range + grab_slack;
}

static bool grab_cargo(Sandbox *sandbox, uint32_t number, const Hunter *hunter) {
    bool snatches = hunter->role == HUNT_CHASE;
    CargoPlace place = !snatches || is_in_reach(sandbox, number, 0) ? hunt_resolve_grab(sandbox->hunt, hunter->agent)
                                                                    : CARGO_WITH_PLAYER;
    if (place != CARGO_WITH_PLAYER)
        sandbox_announce(sandbox, number,
                         place == CARGO_AT_HOME ? "cargo_brought_home"
                         : snatches             ? "cargo_snatched"
                                                : "cargo_picked_up",
                         NULL);
    return place != CARGO_WITH_PLAYER;
}

sortie_status sandbox_grab(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    sortie_agent agent = sandbox->bodies[number].agent;
    const Hunter *hunter = sandbox->hunt ? hunt_find(sandbox->hunt, agent) : NULL;
    sortie_action action;
    sortie_action_init(&action);
    SANDBOX_TRY(sortie_action_get(sandbox->world, agent, &action, error));
    SANDBOX_TRY(sortie_action_accept(sandbox->world, agent, error));
    bool has_hold = hunter && hunter->role >= HUNT_CHASE
                        ? grab_cargo(sandbox, number, hunter)
                        : is_in_reach(sandbox, number, sandbox_find_body(sandbox, action.target));
    return (has_hold ? sortie_action_complete : sortie_action_fail)(sandbox->world, agent, error);
}
