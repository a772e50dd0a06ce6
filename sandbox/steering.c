// A player that somebody steers by hand, in place of its route and its tactic.
#include "sandbox/state.h"

enum { STEPS_BETWEEN_SHOTS = 5 };
static const double least_speed = 3.5;    // metres a second, since a scripted player may have none
static const double crouched_pace = 0.55; // of its speed
static const double muzzle_height = 0.8;  // of the body's
static const double range = 200;          // metres
static const double least_stride = 1e-6;

void sandbox_steer(Sandbox *sandbox, const SandboxSteering *steering) {
    sandbox->steered = true;
    sandbox->steering = *steering;
}

// The first enemy that the line meets, which then ends at its middle.
static uint32_t find_victim(const Sandbox *sandbox, sortie_action *shot) {
    uint32_t victim = NOBODY;
    for (uint32_t other = 0; other < sandbox->body_count; other++) {
        if (!sandbox_is_hostile(sandbox, 0, other))
            continue;
        sortie_vec3 feet = sandbox->bodies[other].location.position;
        sortie_vec3 line = offset_between(shot->from, shot->to), toward = offset_between(shot->from, feet);
        double share = (line.x * toward.x + line.z * toward.z) / (line.x * line.x + line.z * line.z);
        sortie_vec3 point = advanced(shot->from, line, share);
        if (share > 0 && share < 1 && sandbox_is_on_body(sandbox, other, point)) {
            shot->to = point;
            victim = other;
        }
    }
    return victim;
}

static sortie_status fire(Sandbox *sandbox, sortie_vec3 muzzle, sortie_error *error) {
    Combatant *combatant = &sandbox->bodies[0].combatant;
    combatant->busy_until = sandbox->steps + STEPS_BETWEEN_SHOTS;
    sortie_action shot = {.from = muzzle, .to = advanced(muzzle, combatant->aim, range), .accuracy = 1};
    sortie_hit hit;
    sortie_hit_init(&hit);
    sortie_geometry_cast_ray(sortie_map_get_geometry(sandbox->grounds[0].map), shot.from, shot.to, &hit, NULL);
    if (hit.found)
        shot.to = hit.position;
    uint32_t victim = find_victim(sandbox, &shot);
    return sandbox_shoot(sandbox, 0, victim, &shot, error);
}

sortie_status sandbox_move_steered(Sandbox *sandbox, sortie_error *error) {
    const SandboxSteering *steering = &sandbox->steering;
    const Ground *ground = sandbox->actors[0].ground;
    Body *body = &sandbox->bodies[0];
    sortie_vec3 before = body->location.position;
    double speed = fmax(body->speed, least_speed) * (steering->crouching ? crouched_pace : 1);
    sortie_walk walk;
    sortie_walk_init(&walk);
    if (body->crossing.under_way) {
        SANDBOX_TRY(sandbox_carry_across(sandbox, 0, error));
    } else {
        SANDBOX_TRY(sortie_walk_move(ground->search, NULL, body->location,
                                     advanced(before, steering->move, speed * STEP_SECONDS), &walk, error));
        body->location = walk.outcome == SORTIE_OFF_MESH ? body->location : walk.end;
    }
    body->velocity = scaled(offset_between(before, body->location.position), SANDBOX_STEPS_PER_SECOND);
    body->combatant.stance = steering->crouching ? SORTIE_CROUCHING : SORTIE_STANDING;
    sortie_vec3 muzzle = sandbox_part_of(sandbox, 0, muzzle_height);
    double distance = distance_between(muzzle, steering->aim);
    if (distance < least_stride)
        return SORTIE_OK;
    body->combatant.aim = scaled(offset_between(muzzle, steering->aim), 1 / distance);
    return steering->firing && sandbox->steps >= body->combatant.busy_until ? fire(sandbox, muzzle, error) : SORTIE_OK;
}
