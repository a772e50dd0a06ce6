// A game's own skills and physics, and snapshots in mid-fight.
#include "fights/arena.h"
#include "support/physics.h"

#include <sortie/skill.h>

#define BATTLE                                                                                                         \
    "encounter: {alerted: true, grenade_time: 4}\nplayer: {route: [[-14, 0, 9]], faction: blue, shoots: true, "        \
    "tactic: camp}\n"                                                                                                  \
    "npcs:\n- &red {type: rifleman, faction: red, squad: true, at: [14, 0, -6]}\n- {<<: *red, at: [14, 0, 0]}\n"       \
    "- {<<: *red, at: [14, 0, 6], type: shotgunner}\n- {<<: *red, at: [22, 0, 3], type: heavy}\n- {<<: *red, at: "     \
    "[22, 0, -3]}\n"                                                                                                   \
    "- &blue {type: rifleman, faction: blue, at: [-14, 0, -6]}\n- {<<: *blue, name: medic, at: [-14, 0, 0]}\n"

static sortie_error error;

typedef struct Rounds {
    uint32_t legs;
} Rounds;

// Goes to and fro, and counts its legs.
static void make_rounds(void *user, const sortie_skill_call *call) {
    Rounds *rounds = user;
    assert_int_equal(sortie_agent_remove(call->world, call->agent, NULL), SORTIE_ERROR_STATE);
    if (call->behaviour_count > 0)
        return;
    sortie_behaviour move;
    sortie_behaviour_init(&move, SORTIE_BEHAVIOUR_MOVE_TO);
    move.has_position = true;
    move.position = (sortie_vec3){-40, 0, rounds->legs++ % 2 ? 0 : 4};
    assert_int_equal(sortie_behaviour_push(call->world, call->agent, &move, &error), SORTIE_OK);
}

static const void *save_rounds(void *user, uint64_t *size) {
    *size = sizeof(Rounds);
    return user;
}

static void load_rounds(void *user, const void *bytes, uint64_t size) {
    assert_int_equal(size, sizeof(Rounds));
    memcpy(user, bytes, sizeof(Rounds));
}

static void give_role(Rounds *rounds) {
    sortie_skill skill;
    sortie_skill_init(&skill);
    strcpy(skill.name, "rounds");
    skill.is_role = true;
    skill.run = make_rounds;
    skill.save = save_rounds;
    skill.load = load_rounds;
    skill.user = rounds;
    assert_int_equal(sortie_fighter_set_role(arena_world(), arena_agent("medic"), "rounds", NULL), SORTIE_ERROR_STATE);
    assert_int_equal(sortie_skill_register(arena_world(), &skill, &error), SORTIE_OK);
    assert_int_equal(sortie_fighter_set_role(arena_world(), arena_agent("medic"), "rounds", &error), SORTIE_OK);
}

static void a_games_role_needs_to_know_nothing_of_grenades(void **state) {
    (void)state;
    Rounds rounds = {0};
    arena_play("npcs: [{name: medic, type: pistol, at: [-40, 0, 0]}, {name: other, type: pistol, at: [0, 0, 0]}]");
    give_role(&rounds);
    arena_run_to(6);
    assert_true(rounds.legs >= 3);
    assert_string_equal(arena_body("medic").fighter.role_name, "rounds");
    assert_string_equal(arena_body("other").fighter.skill, "patrol");
    sortie_hazard hazard;
    sortie_hazard_init(&hazard);
    hazard.position = arena_body("medic").position;
    assert_int_equal(sortie_hazard_report(arena_world(), &hazard, &error), SORTIE_OK);
    arena_run_to(8.5);
    assert_string_equal(arena_body("medic").fighter.skill, "flee");
    arena_run_to(10);
    assert_string_equal(arena_body("medic").fighter.skill, "rounds");
    assert_int_equal(sortie_fighter_set_role(arena_world(), arena_agent("medic"), NULL, &error), SORTIE_OK);
    arena_run_to(11);
    assert_string_equal(arena_body("medic").fighter.skill, "patrol");
}

static void a_restored_fight_equals_an_unbroken_one(void **state) {
    (void)state;
    enum { SNAPSHOTS = 4 };
    Rounds rounds = {0};
    void *bytes[SNAPSHOTS];
    uint64_t sizes[SNAPSHOTS], hashes[SNAPSHOTS];
    arena_play(BATTLE);
    give_role(&rounds);
    for (int i = 0; i < SNAPSHOTS; i++) {
        arena_run_to(0.2 + 5.5 * i);
        assert_int_equal(sandbox_save(arena_sandbox(), &bytes[i], &sizes[i], &error), SORTIE_OK);
        arena_run_to(5 + 5.5 * i);
        hashes[i] = sortie_world_get_hash(arena_world());
    }
    assert_true(arena_count(NULL, "shot", NULL) > 100);
    for (int i = 0; i < SNAPSHOTS; i++) {
        rounds.legs = 1000;
        arena_play(BATTLE);
        give_role(&rounds);
        require(sandbox_restore(arena_sandbox(), bytes[i], sizes[i], &error) == SORTIE_OK, "%s", error.message);
        arena_run_to(5 + 5.5 * i);
        require(sortie_world_get_hash(arena_world()) == hashes[i], "snapshot %d goes astray", i);
        free(bytes[i]);
    }
}

static void fights_work_with_casts_that_come_a_step_late(void **state) {
    (void)state;
    Physics physics;
    arena_play(BATTLE);
    physics_install(&physics, arena_world(), arena_geometry(), DEFERRED);
    uint32_t covered = 0;
    while (arena_time() < 15) {
        assert_int_equal(sandbox_step(arena_sandbox(), &error), SORTIE_OK);
        physics_answer(&physics);
        FOR_EACH_FIGHTER (body)
            covered += body.fighter.in_cover;
    }
    assert_true(covered > 15 * SANDBOX_STEPS_PER_SECOND);
    assert_true(arena_report()->shots > 60 &&
                arena_report()->clear_shots.count > 0.9 * arena_report()->clear_shots.cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_games_role_needs_to_know_nothing_of_grenades),
        cmocka_unit_test(a_restored_fight_equals_an_unbroken_one),
        cmocka_unit_test(fights_work_with_casts_that_come_a_step_late),
    };
    return cmocka_run_group_tests(tests, arena_build, arena_demolish);
}
