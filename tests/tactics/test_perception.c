#include "support/check.h"
#include "support/physics.h"
#include "support/stage.h"
#include "support/troupe.h"

enum { GRASS = 1 << 3 };

// Guards face +Z. A high wall runs along z = 10 from x = 10 to 30, and a low one from x = -30 to -10.
typedef struct Yard {
    Stage stage;
    Troupe *troupe;
    Physics physics;
    sortie_senses senses;
} Yard;

static void open_yard(Yard *yard, Timing timing) {
    yard->stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&yard->stage, -40, -30, 40, 70, 0);
    stage_add_box(&yard->stage, (Vec3){10, 0, 9.8}, (Vec3){30, 3, 10.2});
    stage_add_box(&yard->stage, (Vec3){-30, 0, 9.8}, (Vec3){-10, 1.45, 10.2});
    sortie_volume_settings grass;
    sortie_volume_settings_init(&grass);
    grass.effect = SORTIE_EFFECT_AREAS;
    grass.areas = GRASS;
    grass.pose.position = (Vec3){5, 0, 20};
    grass.width = grass.depth = 4;
    assert_ok(sortie_volume_add(yard->stage.geometry, &grass, NULL, &error));
    stage_bake(&yard->stage);
    yard->troupe = troupe_open(NULL, yard->stage.map, NULL);
    physics_install(&yard->physics, yard->troupe->world, yard->stage.geometry, timing);
    sortie_senses_init(&yard->senses);
    sortie_perception_settings settings;
    sortie_perception_settings_init(&settings);
    settings.concealing_areas = GRASS;
    assert_ok(sortie_perception_configure(yard->troupe->world, &settings, &error));
}

static void close_yard(Yard *yard) {
    troupe_close(yard->troupe);
    stage_close(&yard->stage);
}

static Actor *add_guard(Yard *yard, Vec3 position) {
    Actor *guard = troupe_add(yard->troupe, position);
    assert_ok(sortie_agent_set_senses(yard->troupe->world, guard->agent, &yard->senses, &error));
    return guard;
}

static void run(Yard *yard, double seconds) {
    for (int step = 0; step < seconds * 30; step++) {
        troupe_step(yard->troupe);
        physics_answer(&yard->physics);
    }
}

static void put_player(Yard *yard, Vec3 position, sortie_stance stance) {
    Troupe *troupe = yard->troupe;
    if (!troupe->player.id)
        troupe_add_player(troupe, position);
    sortie_posture posture;
    sortie_posture_init(&posture);
    posture.actor.id = troupe->player.id;
    posture.stance = stance;
    assert_ok(sortie_player_report(troupe->world, troupe->player, position, (Vec3){0, 0, 0}, &error));
    assert_ok(sortie_actors_report_postures(troupe->world, &posture, 1, sizeof posture, &error));
}

// With zero awareness if it knows of nobody.
static sortie_sighting knowledge(const Yard *yard, const Actor *guard) {
    sortie_sighting sightings[SORTIE_MAX_SIGHTINGS];
    uint32_t count;
    sortie_sighting_init(sightings);
    assert_ok(
        sortie_agent_get_sightings(yard->troupe->world, guard->agent, sightings, sizeof *sightings, &count, &error));
    return count ? sightings[0] : (sortie_sighting){0};
}

static void make_noise(Yard *yard, Vec3 position, float range, bool by_player) {
    sortie_noise noise;
    sortie_noise_init(&noise);
    noise.position = position;
    noise.range = range;
    noise.alarming = by_player;
    noise.source.id = by_player ? yard->troupe->player.id : 0;
    assert_ok(sortie_noise_emit(yard->troupe->world, &noise, &error));
    run(yard, 0.03);
}

static void sees_by_cone_range_stance_and_grass_with_any_caster(void **state) {
    (void)state;
    static const struct {
        const char *what;
        Vec3 guard, player;
        sortie_stance stance;
        bool seen;
    } cases[] = {
        {"ahead", {0, 0, 0}, {0, 0, 40}, SORTIE_STANDING, true},
        {"out of range", {0, 0, 0}, {0, 0, 55}, SORTIE_STANDING, false},
        {"crouching far off", {0, 0, 0}, {0, 0, 40}, SORTIE_CROUCHING, false},
        {"crouching near", {0, 0, 0}, {0, 0, 20}, SORTIE_CROUCHING, true},
        {"at the cone's edge", {0, 0, 0}, {8, 0, 5}, SORTIE_STANDING, true},
        {"past the cone's edge", {0, 0, 0}, {8, 0, 4}, SORTIE_STANDING, false},
        {"at its elbow", {0, 0, 0}, {0, 0, -1.2}, SORTIE_STANDING, true},
        {"behind the high wall", {20, 0, 0}, {20, 0, 12}, SORTIE_STANDING, false},
        {"head over the low wall", {-20, 0, 0}, {-20, 0, 11}, SORTIE_STANDING, true},
        {"down behind the low wall", {-20, 0, 0}, {-20, 0, 11}, SORTIE_CROUCHING, false},
        {"standing in grass", {0, 0, 0}, {5, 0, 20}, SORTIE_STANDING, true},
        {"crouching in grass", {0, 0, 0}, {5, 0, 20}, SORTIE_CROUCHING, false},
        {"in grass at its feet", {5, 0, 18}, {5, 0, 20}, SORTIE_CROUCHING, true},
    };
    for (Timing timing = 0; timing < TIMING_COUNT; timing++) {
        Yard yard;
        open_yard(&yard, timing);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            put_player(&yard, cases[i].player, cases[i].stance);
            Actor *guard = add_guard(&yard, cases[i].guard);
            run(&yard, 2.5);
            sortie_sighting known = knowledge(&yard, guard);
            require(known.sure == cases[i].seen && known.visible == cases[i].seen, "%s, with caster %d", cases[i].what,
                    timing);
            assert_ok(sortie_agent_remove(yard.troupe->world, guard->agent, &error));
            yard.troupe->count = 0;
        }
        assert_int_equal(yard.physics.batches > 0, timing != OWN_CASTER);
        close_yard(&yard);
    }
}

static void awareness_builds_and_fades_and_memory_keeps_the_last_place(void **state) {
    (void)state;
    Yard yard;
    open_yard(&yard, OWN_CASTER);
    yard.senses.memory_time = 10;
    Actor *guard = add_guard(&yard, (Vec3){0, 0, 0});
    put_player(&yard, (Vec3){0, 0, 45}, SORTIE_STANDING);
    run(&yard, 1);
    assert_near(knowledge(&yard, guard).awareness, 1 / 1.8, 0.12);
    assert_int_equal(guard->events[SORTIE_EVENT_SUSPICIOUS], 1);
    put_player(&yard, (Vec3){20, 0, 12}, SORTIE_STANDING);
    run(&yard, 2);
    assert_near(knowledge(&yard, guard).awareness, 1 / 1.8 - 2.0 / 8, 0.12);
    run(&yard, 4);
    assert_true(knowledge(&yard, guard).awareness == 0);
    assert_int_equal(guard->events[SORTIE_EVENT_SPOTTED], 0);

    put_player(&yard, (Vec3){3, 0, 8}, SORTIE_STANDING);
    run(&yard, 0.7);
    assert_int_equal(guard->events[SORTIE_EVENT_SPOTTED], 1);
    put_player(&yard, (Vec3){20, 0, 12}, SORTIE_STANDING);
    run(&yard, 9);
    sortie_sighting known = knowledge(&yard, guard);
    assert_true(known.sure && !known.visible && known.position.x == 3 && known.position.z == 8);
    assert_near(known.age, 9, 0.25);
    run(&yard, 1.5);
    assert_false(knowledge(&yard, guard).sure);
    assert_int_equal(guard->events[SORTIE_EVENT_FORGOT], 1);
    close_yard(&yard);
}

static void noise_goes_round_a_wall_and_not_through_it(void **state) {
    (void)state;
    Yard yard;
    open_yard(&yard, OWN_CASTER);
    yard.senses.share_range = 0;
    Actor *middle = add_guard(&yard, (Vec3){20, 0, 12}), *end = add_guard(&yard, (Vec3){28, 0, 12});
    Vec3 source = {22, 0, 8};
    double far = hypot(8.4, 1.4) + 1.2 + hypot(10.4, 1.4); // round the east end
    assert_true(troupe_path_length(yard.troupe, source, end->position) < far - 2);
    make_noise(&yard, source, (float)far - 1, false);
    assert_int_equal(middle->events[SORTIE_EVENT_HEARD], 0);
    sortie_sighting known = knowledge(&yard, end);
    assert_true(known.actor.id == 0 && known.sense == SORTIE_SENSE_HEARING && !known.sure && known.position.x == 22);
    assert_int_equal(end->events[SORTIE_EVENT_SUSPICIOUS], 1);
    put_player(&yard, source, SORTIE_STANDING);
    make_noise(&yard, source, (float)far + 1, true);
    assert_true(knowledge(&yard, middle).sure && knowledge(&yard, middle).actor.id == yard.troupe->player.id);
    close_yard(&yard);
}

static void word_passes_along_allies_in_range_and_follows_relations(void **state) {
    (void)state;
    Yard yard;
    open_yard(&yard, OWN_CASTER);
    sortie_world *world = yard.troupe->world;
    yard.senses.share_range = 15;
    add_guard(&yard, (Vec3){0, 0, 20});
    yard.senses.range = 0;
    add_guard(&yard, (Vec3){0, 0, 8});
    Actor *relayed = add_guard(&yard, (Vec3){0, 0, -4}), *distant = add_guard(&yard, (Vec3){0, 0, -25});
    Actor *stranger = add_guard(&yard, (Vec3){3, 0, 15});
    assert_ok(sortie_actor_set_faction(world, (sortie_actor){stranger->agent.id}, 2, &error));
    put_player(&yard, (Vec3){0, 0, 30}, SORTIE_STANDING);
    run(&yard, 1.5);
    sortie_sighting known = knowledge(&yard, relayed);
    assert_true(known.sure && !known.visible && known.sense == SORTIE_SENSE_TOLD && known.position.z == 30);
    assert_false(knowledge(&yard, distant).sure || knowledge(&yard, stranger).sure);

    sortie_sighting told;
    sortie_sighting_init(&told);
    told.actor.id = yard.troupe->player.id;
    told.position = (Vec3){1, 0, 2};
    assert_ok(sortie_agent_tell(world, distant->agent, &told, &error));
    assert_true(knowledge(&yard, distant).sure && knowledge(&yard, distant).position.z == 2);
    assert_ok(sortie_faction_set_relation(world, SORTIE_FACTION_NPCS, SORTIE_FACTION_PLAYERS, SORTIE_NEUTRAL, &error));
    run(&yard, 0.5);
    assert_false(knowledge(&yard, distant).sure || knowledge(&yard, relayed).sure);

    told.awareness = NAN;
    assert_fails(sortie_agent_tell(world, distant->agent, &told, &error), SORTIE_ERROR_ARGUMENT, "sighting.awareness");
    yard.senses.field_of_view = 400;
    assert_fails(sortie_agent_set_senses(world, distant->agent, &yard.senses, &error), SORTIE_ERROR_ARGUMENT,
                 "senses.field_of_view");
    close_yard(&yard);
}

static void a_snapshot_keeps_knowledge_and_casts_that_are_under_way(void **state) {
    (void)state;
    Yard yard;
    open_yard(&yard, DEFERRED);
    sortie_world *world = yard.troupe->world;
    for (int i = 0; i < 30; i++) {
        Actor *guard = add_guard(&yard, (Vec3){i * 2 - 30, 0, i % 2 * 25});
        assert_ok(sortie_actor_set_faction(world, (sortie_actor){guard->agent.id}, 1 + i % 3, &error));
    }
    run(&yard, 0.5);
    static unsigned char bytes[1 << 18];
    uint64_t size;
    assert_ok(sortie_world_save(world, bytes, sizeof bytes, &size, &error));
    run(&yard, 2);
    uint64_t unbroken = sortie_world_get_hash(world);
    assert_ok(sortie_world_restore(world, bytes, size, &error));
    assert_int_not_equal(sortie_world_get_hash(world), unbroken);
    run(&yard, 2);
    assert_int_equal(sortie_world_get_hash(world), unbroken);
    assert_true(yard.physics.most_in_a_batch > 10);
    close_yard(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sees_by_cone_range_stance_and_grass_with_any_caster),
        cmocka_unit_test(awareness_builds_and_fades_and_memory_keeps_the_last_place),
        cmocka_unit_test(noise_goes_round_a_wall_and_not_through_it),
        cmocka_unit_test(word_passes_along_allies_in_range_and_follows_relations),
        cmocka_unit_test(a_snapshot_keeps_knowledge_and_casts_that_are_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
