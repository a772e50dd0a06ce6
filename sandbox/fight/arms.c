// Resolving shots, blows and grenades.
#include "sandbox/state.h"

// In steps.
enum { PEEK_STEPS = 6, RELOAD_STEPS = 54, THROW_STEPS = 21, STRIKE_STEPS = 24, FLIGHT_STEPS = 36, FUSE_STEPS = 75 };
static const double crouched_share = 2.0 / 3;
static const double shot_noise = 45, aim_slack = 0.25; // metres
static const double blast_radius = 5, blast_damage = 1.2;
static const double blow_damage = 0.2, blow_slack = 0.5;

sortie_vec3 sandbox_part_of(const Sandbox *sandbox, uint32_t number, double share) {
    const Body *body = &sandbox->bodies[number];
    double height =
        sandbox->actors[number].height * share * (body->combatant.stance == SORTIE_CROUCHING ? crouched_share : 1);
    return advanced(body->location.position, (sortie_vec3){0, 1, 0}, height);
}

bool sandbox_is_clear(const Sandbox *sandbox, sortie_vec3 from, sortie_vec3 to) {
    sortie_geometry *geometry = sortie_map_get_geometry(sandbox->grounds[0].map);
    sortie_bool blocked = false;
    if (geometry && sortie_geometry_prepare(geometry, NULL) == SORTIE_OK)
        sortie_geometry_test_ray(geometry, from, to, &blocked, NULL);
    return !blocked;
}

static bool is_invulnerable(const Sandbox *sandbox, uint32_t number) {
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    return npc ? npc->fighter.invulnerable : sandbox->scenario->players[number].invulnerable;
}

sortie_status sandbox_wound(Sandbox *sandbox, uint32_t number, uint32_t attacker, double damage, sortie_error *error) {
    Combatant *victim = &sandbox->bodies[number].combatant;
    if (victim->health <= 0)
        return SORTIE_OK;
    if (!is_invulnerable(sandbox, number) || isinf(damage))
        victim->health = (float)fmax(victim->health - damage / sandbox_arms_of(sandbox, number)->type.armour, 0);
    if (damage > 0)
        sandbox_tell(sandbox,
                     (SandboxEvent){.number = number, .event = victim->health > 0 ? "hit" : "died", .other = attacker});
    sortie_harm harm;
    sortie_harm_init(&harm);
    harm.victim = sandbox_actor_of(sandbox, number);
    harm.health = victim->health;
    if (attacker != NOBODY && sandbox->bodies[attacker].alive)
        harm.attacker = sandbox_actor_of(sandbox, attacker);
    return sortie_harm_report(sandbox->world, &harm, error);
}

bool sandbox_is_on_body(const Sandbox *sandbox, uint32_t number, sortie_vec3 point) {
    sortie_vec3 feet = sandbox->bodies[number].location.position;
    return level_length(offset_between(feet, point)) < sandbox->actors[number].radius + aim_slack && point.y > feet.y &&
           point.y < sandbox_part_of(sandbox, number, 1).y;
}

static sortie_status make_noise(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    if (sandbox->steps < body->combatant.quiet_until)
        return SORTIE_OK;
    body->combatant.quiet_until = sandbox->steps + SANDBOX_STEPS_PER_SECOND;
    sortie_noise noise;
    sortie_noise_init(&noise);
    noise.range = (float)shot_noise;
    noise.alarming = true;
    noise.source = sandbox_actor_of(sandbox, number);
    noise.position = body->location.position;
    return sortie_noise_emit(sandbox->world, &noise, error);
}

static bool is_flanker(const Sandbox *sandbox, uint32_t number) {
    return sandbox_get_body(sandbox, number).fighter.role == SORTIE_ROLE_FLANKER;
}

sortie_status sandbox_shoot(Sandbox *sandbox, uint32_t number, uint32_t target, const sortie_action *shot,
                            sortie_error *error) {
    sandbox_tell(sandbox, (SandboxEvent){.number = number,
                                         .event = "shot",
                                         .reason = shot->suppressing ? "suppressing" : NULL,
                                         .other = target,
                                         .has_line = true,
                                         .from = shot->from,
                                         .to = shot->to});
    SANDBOX_TRY(make_noise(sandbox, number, error));
    bool is_lucky = random_draw(&sandbox->bodies[number].combatant.random, 0, 1) < shot->accuracy;
    if (target == NOBODY)
        return SORTIE_OK;
    bool hits = is_lucky && sandbox_is_on_body(sandbox, target, shot->to);
    if (hits && target < sandbox->scenario->player_count && is_flanker(sandbox, number))
        SANDBOX_TRY(sandbox_startle_player(sandbox, target, shot->from, error));
    return sandbox_wound(sandbox, target, number, hits ? sandbox_arms_of(sandbox, number)->type.damage : 0, error);
}

static sortie_status strike(Sandbox *sandbox, uint32_t number, uint32_t target, sortie_error *error) {
    sandbox_tell(sandbox, (SandboxEvent){.number = number, .event = "blow", .other = target});
    double reach = sandbox_arms_of(sandbox, number)->type.melee_range + blow_slack;
    if (target == NOBODY ||
        distance_between(sandbox->bodies[number].location.position, sandbox->bodies[target].location.position) > reach)
        return SORTIE_OK;
    return sandbox_wound(sandbox, target, number, blow_damage, error);
}

static void throw_grenade(Sandbox *sandbox, uint32_t number, const sortie_action *action) {
    sandbox_tell(sandbox, (SandboxEvent){.number = number,
                                         .event = "grenade",
                                         .other = NOBODY,
                                         .has_line = true,
                                         .from = action->from,
                                         .to = action->to});
    uint32_t lands_at = sandbox->steps + FLIGHT_STEPS;
    sandbox->bodies[number].combatant.grenade = (Grenade){action->to, lands_at, lands_at + FUSE_STEPS};
}

// `steps` is how long the action lasts.
static sortie_status begin_action(Sandbox *sandbox, uint32_t number, uint32_t *steps, sortie_error *error) {
    sortie_action action;
    sortie_action_init(&action);
    SANDBOX_TRY(sortie_action_get(sandbox->world, sandbox->bodies[number].agent, &action, error));
    SANDBOX_TRY(sortie_action_accept(sandbox->world, sandbox->bodies[number].agent, error));
    switch (action.kind) {
    case SORTIE_ACTION_SHOOT:
        *steps = 0;
        return sandbox_shoot(sandbox, number, sandbox_find_body(sandbox, action.target), &action, error);
    case SORTIE_ACTION_STRIKE:
        *steps = STRIKE_STEPS;
        return strike(sandbox, number, sandbox_find_body(sandbox, action.target), error);
    case SORTIE_ACTION_THROW:
        *steps = THROW_STEPS;
        throw_grenade(sandbox, number, &action);
        return SORTIE_OK;
    case SORTIE_ACTION_RELOAD:
        *steps = RELOAD_STEPS;
        sandbox_announce(sandbox, number, "reload", NULL);
        return SORTIE_OK;
    default:
        *steps = PEEK_STEPS;
        return SORTIE_OK;
    }
}

sortie_status sandbox_act(Sandbox *sandbox, uint32_t number, const sortie_proposal *proposal, sortie_error *error) {
    Combatant *combatant = &sandbox->bodies[number].combatant;
    combatant->stance = proposal->stance;
    combatant->aim = proposal->aim;
    sandbox->bodies[number].facing = proposal->facing;
    if (proposal->action == SORTIE_ACTION_GRAB)
        return sandbox_grab(sandbox, number, error);
    if (proposal->action >= SORTIE_ACTION_PEEK && proposal->action <= SORTIE_ACTION_STRIKE) {
        uint32_t steps = 0;
        SANDBOX_TRY(begin_action(sandbox, number, &steps, error));
        combatant->busy_until = sandbox->steps + steps + 1;
    }
    if (combatant->busy_until != sandbox->steps + 1)
        return SORTIE_OK;
    combatant->busy_until = 0;
    return sortie_action_complete(sandbox->world, proposal->agent, error);
}

static sortie_status land(Sandbox *sandbox, const Grenade *grenade, sortie_error *error) {
    sortie_hazard hazard;
    sortie_hazard_init(&hazard);
    hazard.position = grenade->position;
    hazard.radius = (float)blast_radius;
    hazard.seconds = (float)(FUSE_STEPS * STEP_SECONDS);
    for (uint32_t player = 0; player < sandbox->scenario->player_count; player++)
        if (sandbox->bodies[player].alive &&
            distance_between(sandbox->bodies[player].location.position, grenade->position) < blast_radius)
            SANDBOX_TRY(sandbox_startle_player(sandbox, player, grenade->position, error));
    return sortie_hazard_report(sandbox->world, &hazard, error);
}

static sortie_status burst(Sandbox *sandbox, uint32_t thrower, sortie_vec3 position, sortie_error *error) {
    sandbox_tell(sandbox, (SandboxEvent){.number = thrower,
                                         .event = "explosion",
                                         .other = NOBODY,
                                         .has_line = true,
                                         .from = position,
                                         .to = position});
    for (uint32_t number = 0; number < sandbox->body_count; number++) {
        double nearness = 1 - distance_between(sandbox->bodies[number].location.position, position) / blast_radius;
        if (sandbox->bodies[number].alive && nearness > 0 &&
            sandbox_is_clear(sandbox, position, sandbox_part_of(sandbox, number, CHEST_HEIGHT)))
            SANDBOX_TRY(sandbox_wound(sandbox, number, thrower, blast_damage * nearness, error));
    }
    return SORTIE_OK;
}

sortie_status sandbox_settle_fight(Sandbox *sandbox, sortie_error *error) {
    for (uint32_t number = 0; number < sandbox->body_count && sandbox->steps > 0; number++) {
        const Grenade *grenade = &sandbox->bodies[number].combatant.grenade;
        if (grenade->lands_at == sandbox->steps)
            SANDBOX_TRY(land(sandbox, grenade, error));
        if (grenade->bursts_at == sandbox->steps)
            SANDBOX_TRY(burst(sandbox, number, grenade->position, error));
    }
    for (uint32_t number = 0; number < sandbox->body_count; number++)
        if (sandbox->bodies[number].alive && sandbox->bodies[number].combatant.health <= 0)
            SANDBOX_TRY(sandbox_remove_body(sandbox, number, error));
    return SORTIE_OK;
}
