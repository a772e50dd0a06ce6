#include "support/physics.h"

#include "support/check.h"

void physics_answer(Physics *physics) {
    for (uint32_t i = 0; i < physics->waiting; i++)
        assert_ok(sortie_geometry_test_ray(physics->geometry, physics->casts[i].from, physics->casts[i].to,
                                           &physics->blocked[i], &error));
    physics->waiting = 0;
}

static void take_batch(void *user, const sortie_cast *casts, sortie_bool *blocked, uint32_t count) {
    Physics *physics = user;
    require(physics->waiting == 0, "a batch came before the last was answered");
    physics->casts = casts;
    physics->blocked = blocked;
    physics->waiting = count;
    physics->batches++;
    if (count > physics->most_in_a_batch)
        physics->most_in_a_batch = count;
    if (physics->timing == AT_ONCE)
        physics_answer(physics);
}

void physics_install(Physics *physics, sortie_world *world, sortie_geometry *geometry, Timing timing) {
    *physics = (Physics){.geometry = geometry, .timing = timing};
    assert_ok(sortie_geometry_prepare(geometry, &error));
    sortie_caster caster;
    sortie_caster_init(&caster);
    caster.deferred = timing == DEFERRED;
    caster.user = physics;
    caster.cast = take_batch;
    assert_ok(sortie_casts_configure(world, timing == OWN_CASTER ? NULL : &caster, &error));
}
