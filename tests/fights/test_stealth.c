// The stealth loop. A wall 3 m high runs along Z = 38, from X = -60 to -20.
#include "fights/arena.h"

#define GUARDS                                                                                                         \
    "npcs:\n- &guard {type: rifleman, at: [-38, 0, 16], facing: [0, 0, 1]}\n- {<<: *guard, at: [-32, 0, 14]}\n"        \
    "- {<<: *guard, at: [-44, 0, 12]}\n- {<<: *guard, at: [-26, 0, 10]}\n"
// Seen before the wall, and then far behind the house.
#define VANISHING                                                                                                      \
    "player: {route: [[-38, 0, 30]], invulnerable: true}\n"                                                            \
    "events: [{time: 4, teleport: {name: player, to: [70, 0, 55]}}]\n"

static void a_noise_is_looked_into_by_the_nearest_two(void **state) {
    (void)state;
    arena_play(GUARDS "events: [{time: 1, noise: {at: [-38, 0, 26], range: 30}}]");
    const sortie_vec3 noise = {-38, 0, 26};
    arena_run_to(1.5);
    FOR_EACH_FIGHTER (body)
        assert_int_equal(body.fighter.alert, SORTIE_ALERT_SUSPICIOUS);
    double nearest = INFINITY;
    while (arena_until(22)) {
        nearest = fmin(nearest, arena_distance(arena_body("npc1").position, noise));
        assert_true(arena_distance(arena_body("npc4").position, (sortie_vec3){-26, 0, 10}) < 0.5);
    }
    assert_true(nearest < 2.5);
    assert_int_equal(arena_body("npc1").fighter.alert, SORTIE_ALERT_UNAWARE);
    assert_true(arena_distance(arena_body("npc1").position, (sortie_vec3){-38, 0, 16}) < 0.5);
}

static void nobody_acts_on_the_truth(void **state) {
    (void)state;
    arena_play("player: {route: [[-50, 0, 41], [-30, 0, 41]]}\n" GUARDS);
    arena_run_to(8);
    assert_int_equal(arena_count(NULL, "alert_changed", NULL), 0);
}

static void generated_loops_are_walked_without_turning_round(void **state) {
    (void)state;
    arena_play("seconds: 80\nencounter: {search_time: 65}\n" VANISHING GUARDS);
    arena_run_to(3.9);
    assert_int_equal(arena_count(NULL, "alert_changed", "combat"), 4);
    arena_run_to(15);
    sortie_vec3 last = arena_body("npc4").position;
    double walked = 0;
    while (arena_until(70)) {
        assert_int_equal(arena_count_role(SORTIE_ROLE_SEARCHER), 4);
        walked += arena_distance(last, arena_body("npc4").position);
        last = arena_body("npc4").position;
        assert_true(arena_distance(last, (sortie_vec3){-38, 0, 30}) < 36);
    }
    assert_true(walked > 45);
    assert_int_equal(arena_report()->hasty_reversals, 0);
    arena_run_to(75);
    assert_int_equal(arena_count(NULL, "alert_changed", "unaware"), 4);
}

static double distance_to_loop(sortie_vec3 at) {
    double x = fabs(at.x + 40) - 16, z = fabs(at.z - 14) - 14;
    return x > 0 || z > 0 ? hypot(fmax(x, 0), fmax(z, 0)) : -fmax(x, z);
}

static void authored_loops_take_their_number_and_exits_keep_a_guard(void **state) {
    (void)state;
    arena_play("markup:\n  loops: [{through: [[-56, 0, 0], [-24, 0, 0], [-24, 0, 28], [-56, 0, 28]], most: 2}]\n"
               "  exits: [{cylinder: {center: [-26, 0, 10], radius: 3, height: 4}}]\n" VANISHING GUARDS);
    arena_run_to(45);
    uint32_t walkers = 0, samples = 0;
    while (arena_until(80)) {
        samples++;
        assert_true(arena_distance(arena_body("npc4").position, (sortie_vec3){-26, 0, 10}) < 3.5);
        FOR_EACH_FIGHTER (body)
            if (body.activity == SORTIE_AGENT_MOVING && body.fighter.role == SORTIE_ROLE_SEARCHER) {
                walkers++;
                require(distance_to_loop(body.position) < 5.5, /* a detour's worth */ "%s is at %g,%g at %g s",
                        body.name, body.position.x, body.position.z, arena_time());
            }
    }
    assert_int_equal(arena_body("npc4").fighter.role, SORTIE_ROLE_DEFENDER);
    assert_true(walkers > 1.6 * samples && walkers <= 2 * samples);
}

static void a_patrol_goes_on_after_the_alarm(void **state) {
    (void)state;
    arena_play("encounter: {search_time: 3}\n" VANISHING
               "npcs: [{type: rifleman, at: [-38, 0, 10], patrol: [[-38, 0, 20], [-38, 0, 10]]}]");
    arena_run_to(12);
    uint64_t done = arena_body("npc1").routine.tasks_done;
    assert_int_equal(arena_count(NULL, "alert_changed", "combat"), 1);
    arena_run_to(35);
    assert_true(arena_body("npc1").routine.tasks_done > done + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_noise_is_looked_into_by_the_nearest_two),
        cmocka_unit_test(nobody_acts_on_the_truth),
        cmocka_unit_test(generated_loops_are_walked_without_turning_round),
        cmocka_unit_test(authored_loops_take_their_number_and_exits_keep_a_guard),
        cmocka_unit_test(a_patrol_goes_on_after_the_alarm),
    };
    return cmocka_run_group_tests(tests, arena_build, arena_demolish);
}
