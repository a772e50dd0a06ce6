#include "physics.h"

#include "level.h"

#include <math.h>

static const double RADIUS = 0.35, STEP_HEIGHT = 0.4, GRAVITY = 9.8, LAG_SECONDS = 0.12;

double physics_distance(sortie_vec3 a, sortie_vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

sortie_vec3 physics_above(sortie_vec3 position, double height) {
    position.y += height;
    return position;
}

static int count_boxes(const Physics *physics) {
    return physics->door_shut ? LEVEL_BOX_COUNT : LEVEL_DOOR;
}

// Narrows the span of a line to the part that lies between two planes. False if none is left.
static bool clip(double span[2], double from, double to, double least, double most) {
    if (from == to)
        return from >= least && from <= most;
    double a = (least - from) / (to - from), b = (most - from) / (to - from);
    span[0] = fmax(span[0], fmin(a, b));
    span[1] = fmin(span[1], fmax(a, b));
    return span[0] <= span[1];
}

bool physics_line_is_blocked(const Physics *physics, sortie_vec3 from, sortie_vec3 to) {
    for (int i = 0; i < count_boxes(physics); i++) {
        const sortie_bounds *box = &level_boxes[i];
        double span[2] = {0, 1};
        if (clip(span, from.x, to.x, box->min.x, box->max.x) && clip(span, from.y, to.y, box->min.y, box->max.y) &&
            clip(span, from.z, to.z, box->min.z, box->max.z))
            return true;
    }
    return false;
}

static void queue_casts(void *user, const sortie_cast *casts, sortie_bool *blocked, uint32_t count) {
    Physics *physics = user;
    physics->casts = casts;
    physics->blocked = blocked;
    physics->cast_count = count;
}

sortie_caster physics_make_caster(Physics *physics) {
    sortie_caster caster;
    sortie_caster_init(&caster);
    caster.deferred = true;
    caster.user = physics;
    caster.cast = queue_casts;
    return caster;
}

void physics_answer_casts(Physics *physics) {
    for (uint32_t i = 0; i < physics->cast_count; i++)
        physics->blocked[i] = physics_line_is_blocked(physics, physics->casts[i].from, physics->casts[i].to);
    physics->cast_count = 0;
}

static void collide(Capsule *capsule, const sortie_bounds *box) {
    sortie_vec3 *at = &capsule->position, *velocity = &capsule->velocity;
    double x = at->x - fmin(fmax(at->x, box->min.x), box->max.x);
    double z = at->z - fmin(fmax(at->z, box->min.z), box->max.z);
    double gap = sqrt(x * x + z * z);
    if (gap >= RADIUS || at->y >= box->max.y)
        return;
    if (box->max.y - at->y <= STEP_HEIGHT) {
        at->y = box->max.y;
        velocity->y = 0;
    } else if (gap > 0) {
        double inward = fmin(0, (velocity->x * x + velocity->z * z) / gap);
        at->x += x / gap * (RADIUS - gap);
        at->z += z / gap * (RADIUS - gap);
        velocity->x -= x / gap * inward;
        velocity->z -= z / gap * inward;
    }
}

void physics_move(const Physics *physics, Capsule *capsule, sortie_vec3 wish, double seconds) {
    double share = seconds / (seconds + LAG_SECONDS);
    capsule->velocity.x += (wish.x - capsule->velocity.x) * share;
    capsule->velocity.z += (wish.z - capsule->velocity.z) * share;
    capsule->velocity.y -= GRAVITY * seconds;
    capsule->position.x += capsule->velocity.x * seconds;
    capsule->position.y += capsule->velocity.y * seconds;
    capsule->position.z += capsule->velocity.z * seconds;
    for (int i = 0; i < count_boxes(physics); i++)
        collide(capsule, &level_boxes[i]);
}
