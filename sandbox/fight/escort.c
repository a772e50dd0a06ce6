// Companions in the sandbox: they stop a player who walks into them, and a tally is kept of how well they keep clear.
#include "sandbox/state.h"

enum { STEPS_PER_SAMPLE = 3 };
static const double near_enemy = 3, line_width = 0.75, aim_range = 40, same_floor = 2; // metres
static const double ahead = 0.5; // the cosine within which a body is in another's way

static bool is_companion(const Sandbox *sandbox, uint32_t number) {
    return sandbox->bodies[number].alive && sandbox->actors[number].npc && sandbox->actors[number].npc->is_companion;
}

static uint32_t player_of(const Sandbox *sandbox, uint32_t number) {
    uint32_t player = sandbox->actors[number].npc->target;
    return player < sandbox->scenario->player_count ? player : 0;
}

sortie_status sandbox_add_companion(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    sortie_companion_settings settings = sandbox->actors[number].npc->companion;
    const Body *player = &sandbox->bodies[player_of(sandbox, number)];
    if (sandbox->scenario->player_count == 0 || !player->alive) {
        sandbox_warn(sandbox, number, "stays at", sandbox->bodies[number].location.position,
                     "with no player to go with");
        return SORTIE_OK;
    }
    settings.player = player->player;
    sandbox->bodies[number].combatant.is_fighter = true;
    return sortie_companion_add(sandbox->world, sandbox->bodies[number].agent, &settings, error);
}

sortie_status sandbox_set_companion(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    if (!sandbox->bodies[player_of(sandbox, event->subject)].alive)
        return SORTIE_OK;
    sandbox_announce(sandbox, event->subject, "mode_set", sortie_companion_mode_get_name(event->cue.mode));
    return sortie_companion_set_mode(sandbox->world, sandbox->bodies[event->subject].agent, event->cue.mode, error);
}

static bool is_in_the_way(const Sandbox *sandbox, uint32_t number, uint32_t player, sortie_vec3 way) {
    sortie_vec3 offset =
        offset_between(sandbox->bodies[player].location.position, sandbox->bodies[number].location.position);
    sortie_companion_state state;
    sortie_companion_state_init(&state);
    return level_length(offset) < sandbox->actors[number].radius + sandbox->actors[player].radius &&
           fabs(offset.y) < same_floor / 2 &&
           offset.x * way.x + offset.z * way.z > ahead * level_length(offset) * level_length(way) &&
           sortie_companion_get_state(sandbox->world, sandbox->bodies[number].agent, &state, NULL) == SORTIE_OK &&
           !state.squeezes && !state.captor.id;
}

bool sandbox_is_player_blocked(Sandbox *sandbox, uint32_t player, sortie_vec3 toward) {
    Body *own = &sandbox->bodies[player];
    sortie_vec3 way = offset_between(own->location.position, toward);
    bool blocked = false;
    for (uint32_t number = sandbox->scenario->player_count; number < sandbox->body_count; number++) {
        EscortTally *tally = &sandbox->bodies[number].escort;
        if (!is_companion(sandbox, number) || player_of(sandbox, number) != player)
            continue;
        bool blocks = is_in_the_way(sandbox, number, player, way);
        tally->blocking = blocks ? tally->blocking + STEP_SECONDS : 0;
        tally->longest_block = fmax(tally->longest_block, tally->blocking);
        blocked |= blocks;
    }
    if (blocked)
        own->combatant.aim = scaled((sortie_vec3){way.x, 0, way.z}, 1 / level_length(way));
    return blocked;
}

static bool is_in_line_of_fire(const Sandbox *sandbox, uint32_t number, uint32_t player) {
    sortie_vec3 aim = sandbox->bodies[player].combatant.aim;
    sortie_vec3 offset =
        offset_between(sandbox->bodies[player].location.position, sandbox->bodies[number].location.position);
    double along = offset.x * aim.x + offset.z * aim.z, aside = fabs(offset.x * aim.z - offset.z * aim.x);
    return along > 0 && along < aim_range && aside < line_width * level_length(aim) &&
           fabs(offset.y - along * aim.y) < same_floor &&
           sandbox_is_clear(sandbox, sandbox_part_of(sandbox, player, CHEST_HEIGHT),
                            sandbox_part_of(sandbox, number, CHEST_HEIGHT));
}

// Whether or not the enemy then takes notice of her.
static bool is_in_view(const Sandbox *sandbox, uint32_t number, uint32_t enemy) {
    const ScenarioNpc *npc = sandbox->actors[enemy].npc;
    const Body *body = &sandbox->bodies[enemy];
    const sortie_senses *senses = &npc->fighter.senses;
    sortie_vec3 offset = offset_between(body->location.position, sandbox->bodies[number].location.position);
    sortie_vec3 gaze = level_length(body->combatant.aim) > 0 ? body->combatant.aim : body->facing;
    double range = (senses->range < 0 ? npc->arms.type.sight_range : senses->range) *
                   (sandbox->bodies[number].combatant.stance == SORTIE_CROUCHING ? senses->crouch_range : 1);
    double half_angle = senses->field_of_view * atan(1) / 90;
    return distance_between(offset, (sortie_vec3){0, 0, 0}) < range &&
           offset.x * gaze.x + offset.z * gaze.z > cos(half_angle) * level_length(offset) * level_length(gaze) &&
           sandbox_is_clear(sandbox, sandbox_part_of(sandbox, enemy, EYE_HEIGHT),
                            sandbox_part_of(sandbox, number, EYE_HEIGHT));
}

static void sample(Sandbox *sandbox, uint32_t number, uint32_t player) {
    static const double seconds = STEPS_PER_SAMPLE * STEP_SECONDS;
    Body *body = &sandbox->bodies[number];
    bool is_near = false, is_seen = false;
    for (uint32_t enemy = sandbox->scenario->player_count; enemy < sandbox->body_count; enemy++) {
        if (!sandbox_is_hostile(sandbox, number, enemy))
            continue;
        is_near |= distance_between(body->location.position, sandbox->bodies[enemy].location.position) < near_enemy;
        is_seen = is_seen || (sandbox->bodies[enemy].combatant.is_fighter && is_in_view(sandbox, number, enemy));
    }
    body->escort.near_enemy += is_near ? seconds : 0;
    body->escort.in_view += is_seen ? seconds : 0;
    body->escort.in_line_of_fire += is_in_line_of_fire(sandbox, number, player) ? seconds : 0;
    body->escort.farthest = fmax(body->escort.farthest,
                                 distance_between(body->location.position, sandbox->bodies[player].location.position));
}

void sandbox_tally_escorts(Sandbox *sandbox) {
    for (uint32_t number = 0; number < sandbox->body_count && sandbox->steps % STEPS_PER_SAMPLE == 0; number++)
        if (is_companion(sandbox, number) && sandbox->scenario->player_count > 0 &&
            sandbox->bodies[player_of(sandbox, number)].alive)
            sample(sandbox, number, player_of(sandbox, number));
}
