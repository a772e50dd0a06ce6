// What a scripted player does in a fight. Unlike an NPC, it goes by the truth.
#include "sandbox/state.h"

enum { REPLAN_STEPS = 30, SPOT_TRIES = 24 };
static const double close_enough = 3; // metres from one enemy, at which a rush turns to the next
static const double orbit = 14;       // metres from the middle of its enemies
static const double dodge = 9;        // metres
static const double walking_accuracy = 0.5;
static const double muzzle_height = 0.8;

// A reachable spot within `radius` of the player, as near as may be to `wish`.
static sortie_status go_toward(Sandbox *sandbox, uint32_t number, sortie_vec3 wish, double radius,
                               sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    const Ground *ground = sandbox->actors[number].ground;
    sortie_random_request pick;
    sortie_random_request_init(&pick);
    pick.centre = location_at(body->location.position);
    pick.radius = radius;
    pick.filter = ground->filter;
    sortie_vec3 best = body->location.position;
    double least = INFINITY;
    for (int i = 0; i < SPOT_TRIES; i++) {
        sortie_location spot;
        pick.seed = (uint64_t)random_draw(&body->combatant.random, 0, UINT32_MAX);
        SANDBOX_TRY(sortie_search_pick_point(ground->search, &pick, &spot, error));
        double distance = distance_between(spot.position, wish);
        if (spot.polygon.id && distance < least &&
            distance_between(spot.position, body->location.position) > radius / 2) {
            least = distance;
            best = spot.position;
        }
    }
    return sandbox_send_player(sandbox, number, best, error);
}

sortie_status sandbox_startle_player(Sandbox *sandbox, uint32_t number, sortie_vec3 danger, sortie_error *error) {
    const Body *body = &sandbox->bodies[number];
    if (body->combatant.conduct.tactic != TACTIC_CAMP || sandbox_player_is_walking(sandbox, number))
        return SORTIE_OK;
    sandbox_announce(sandbox, number, "driven_out", NULL);
    sortie_vec3 away = offset_between(danger, body->location.position);
    return go_toward(sandbox, number, advanced(body->location.position, away, dodge / fmax(level_length(away), 1)),
                     dodge, error);
}

static sortie_status rush(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    uint32_t quarry = body->combatant.quarry;
    bool keeps_on = quarry != NOBODY && sandbox_is_hostile(sandbox, number, quarry) &&
                    sandbox_player_is_walking(sandbox, number) &&
                    distance_between(body->location.position, sandbox->bodies[quarry].location.position) > close_enough;
    for (uint32_t tried = 0; tried < sandbox->body_count && !keeps_on; tried++) {
        quarry = (quarry + 1) % sandbox->body_count;
        keeps_on = sandbox_is_hostile(sandbox, number, quarry);
    }
    body->combatant.quarry = quarry;
    return keeps_on ? sandbox_send_player(sandbox, number, sandbox->bodies[quarry].location.position, error)
                    : SORTIE_OK;
}

static sortie_status circle(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    sortie_vec3 middle = {0, 0, 0}, here = sandbox->bodies[number].location.position;
    double count = 0;
    for (uint32_t other = 0; other < sandbox->body_count; other++)
        if (sandbox_is_hostile(sandbox, number, other)) {
            middle = advanced(middle, sandbox->bodies[other].location.position, 1);
            count++;
        }
    if (count == 0 || sandbox_player_is_walking(sandbox, number))
        return SORTIE_OK;
    middle = scaled(middle, 1 / count);
    sortie_vec3 out = offset_between(middle, here), onward = {out.x + out.z, 0, out.z - out.x};
    return go_toward(sandbox, number, advanced(middle, onward, orbit / fmax(level_length(onward), 1)), orbit, error);
}

// The nearest enemy that shows its chest or its head.
static uint32_t find_mark(const Sandbox *sandbox, uint32_t number, sortie_action *shot) {
    uint32_t nearest = NOBODY;
    double least = sandbox_arms_of(sandbox, number)->type.reach;
    for (uint32_t other = 0; other < sandbox->body_count; other++) {
        double distance = distance_between(shot->from, sandbox->bodies[other].location.position);
        if (distance >= least || !sandbox_is_hostile(sandbox, number, other))
            continue;
        sortie_vec3 chest = sandbox_part_of(sandbox, other, CHEST_HEIGHT),
                    head = sandbox_part_of(sandbox, other, EYE_HEIGHT);
        bool shows_chest = sandbox_is_clear(sandbox, shot->from, chest);
        if (shows_chest || sandbox_is_clear(sandbox, shot->from, head)) {
            shot->to = shows_chest ? chest : head;
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

static sortie_status shoot_back(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    const sortie_type *type = &sandbox_arms_of(sandbox, number)->type;
    sortie_action shot = {.from = sandbox_part_of(sandbox, number, muzzle_height),
                          .accuracy =
                              (float)(type->accuracy * (level_length(body->velocity) > 0 ? walking_accuracy : 1))};
    uint32_t target = find_mark(sandbox, number, &shot);
    double interval = (type->burst_pause + (double)(type->burst - 1) * type->shot_interval) / type->burst;
    body->combatant.busy_until = sandbox->steps + (uint32_t)(interval * SANDBOX_STEPS_PER_SECOND);
    if (target == NOBODY)
        return SORTIE_OK;
    body->combatant.aim =
        scaled(offset_between(shot.from, shot.to), 1 / fmax(distance_between(shot.from, shot.to), 1e-3));
    return sandbox_shoot(sandbox, number, target, &shot, error);
}

sortie_status sandbox_conduct_player(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    Combatant *combatant = &body->combatant;
    combatant->stance = combatant->conduct.crouches ? SORTIE_CROUCHING : SORTIE_STANDING;
    if (sandbox->steps >= combatant->quiet_until && level_length(body->velocity) > 0)
        combatant->aim = scaled((sortie_vec3){body->velocity.x, 0, body->velocity.z}, 1 / level_length(body->velocity));
    if (combatant->conduct.shoots && sandbox->steps >= combatant->busy_until)
        SANDBOX_TRY(shoot_back(sandbox, number, error));
    if (body->leg.route_point < sandbox->scenario->players[number].route_count ||
        sandbox->steps < combatant->replans_at)
        return SORTIE_OK;
    combatant->replans_at = sandbox->steps + REPLAN_STEPS;
    if (combatant->conduct.tactic == TACTIC_RUSH)
        return rush(sandbox, number, error);
    return combatant->conduct.tactic == TACTIC_CIRCLE ? circle(sandbox, number, error) : SORTIE_OK;
}
