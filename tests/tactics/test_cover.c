// Posts and the cover manager, judged by rays through the source triangles.
#include "support/check.h"
#include "support/physics.h"
#include "support/soup.h"
#include "support/stage.h"
#include "support/test_host.h"
#include "support/troupe.h"

#include "base/random.h"
#include "tactics/perception/perception.h"

enum { MOST_POSTS = 1024 };
static const sortie_terrain terrain = {1};

typedef struct Yard {
    Stage stage;
    Troupe *troupe;
    Physics physics;
    sortie_shape wall;
    uint32_t post_count;
    sortie_post posts[MOST_POSTS];
} Yard;

static void populate(Yard *yard, Timing timing) {
    stage_bake(&yard->stage);
    yard->troupe = troupe_open(NULL, yard->stage.map, NULL);
    physics_install(&yard->physics, yard->troupe->world, yard->stage.geometry, timing);
}

// A low wall runs from X = -3 to 3 at Z = 0, and a pillar stands at X = 7. Threats are mostly to the south.
static void build_yard(Yard *yard, Pose pose) {
    yard->stage = stage_open(NULL, pose);
    stage_add_floor(&yard->stage, -15, -15, 15, 15, 0);
    yard->wall = stage_add_box(&yard->stage, (Vec3){-3, -1, 0}, (Vec3){3, 1.1, 0.4});
    stage_add_box(&yard->stage, (Vec3){6.4, -1, 0}, (Vec3){7.6, 4, 1.2});
}

static void close_yard(Yard *yard) {
    troupe_close(yard->troupe);
    stage_close(&yard->stage);
}

static void run(Yard *yard, double seconds) {
    for (int step = 0; step < seconds * 30; step++) {
        troupe_step(yard->troupe);
        physics_answer(&yard->physics);
    }
}

static void note_post(void *user, const sortie_post *post) {
    Yard *yard = user;
    require(yard->post_count < MOST_POSTS, "too many posts");
    yard->posts[yard->post_count++] = *post;
}

static void list_posts(Yard *yard) {
    yard->post_count = 0;
    assert_ok(sortie_posts_generate(yard->troupe->world, terrain, NULL, NULL, &error));
    assert_ok(sortie_posts_visit(yard->troupe->world, terrain, NULL, note_post, yard, &error));
}

// The nearest of its kind within range of a point of the stage, or null.
static const sortie_post *post_near(const Yard *yard, sortie_post_kind kind, Vec3 point, double range) {
    const sortie_post *nearest = NULL;
    for (const sortie_post *post = yard->posts; post < yard->posts + yard->post_count; post++) {
        double distance = vec3_distance(post->location.position, stage_point(&yard->stage, point.x, point.y, point.z));
        if (post->kind == kind && distance <= range) {
            nearest = post;
            range = distance;
        }
    }
    return nearest;
}

static sortie_verdict judge(const Yard *yard, const sortie_post *post, Vec3 eye) {
    require(post, "there is no such post when turned by %g", yard->stage.pose.turn);
    sortie_verdict verdict;
    sortie_verdict_init(&verdict);
    assert_ok(sortie_post_judge(yard->troupe->world, terrain, post->id, stage_point(&yard->stage, eye.x, eye.y, eye.z),
                                &verdict, &error));
    return verdict;
}

static void fear(const Yard *yard, const Actor *actor, const Vec3 *eyes, uint32_t count) {
    sortie_cover_request request;
    sortie_cover_request_init(&request);
    request.has_target = true;
    request.target = eyes[0];
    request.threats = eyes;
    request.threat_count = count;
    assert_ok(sortie_cover_register(yard->troupe->world, actor->agent, &request, &error));
}

static bool claim(const Yard *yard, const Actor *actor, sortie_post_id post, double priority) {
    sortie_bool granted;
    assert_ok(sortie_cover_claim(yard->troupe->world, actor->agent, post, priority, &granted, &error));
    return granted;
}

static sortie_cover take_cover(const Yard *yard, const Actor *actor) {
    sortie_cover cover;
    sortie_cover_init(&cover);
    uint64_t rays = sortie_casts_get_count(yard->troupe->world);
    assert_ok(sortie_cover_find(yard->troupe->world, actor->agent, &cover, &error));
    assert_int_equal(sortie_casts_get_count(yard->troupe->world), rays);
    assert_int_equal(claim(yard, actor, cover.post.id, 0), cover.outcome == SORTIE_COMPLETE);
    return cover;
}

static sortie_reason fault_of(const Yard *yard, const Actor *actor) {
    sortie_cover cover;
    sortie_cover_init(&cover);
    assert_ok(sortie_cover_get_held(yard->troupe->world, actor->agent, &cover, &error));
    return cover.fault;
}

static void require_hidden(const Yard *yard, const sortie_cover *cover, const Vec3 *eyes, uint32_t count) {
    assert_int_equal(cover->outcome, SORTIE_COMPLETE);
    Soup soup = soup_of(yard->stage.geometry);
    Vec3 feet = cover->post.location.position;
    for (uint32_t ray = 0; ray < 2 * count; ray++)
        assert_between(soup_first_hit(&soup, vec3_add(feet, (Vec3){0, ray % 2 ? 0.95 : 0.45, 0}), eyes[ray / 2]), 0, 1);
    assert_true(!cover->verdict.opening || soup_first_hit(&soup, cover->verdict.muzzle, eyes[0]) > 1);
    free(soup.triangles);
}

static void each_kind_of_post_is_found(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose++) {
        Yard yard;
        build_yard(&yard, stage_poses[pose]);
        stage_add_box(&yard.stage, (Vec3){-13, -1, -13}, (Vec3){-7, 2.2, -7});
        stage_add_hollow_box(&yard.stage, (Vec3){6, -0.5, -13}, (Vec3){12, 4, -7}, true);
        populate(&yard, OWN_CASTER);
        list_posts(&yard);
        Vec3 south = {0, 1.6, 13},
             ahead = vec3_subtract(stage_point(&yard.stage, 0, 0, 1), stage_point(&yard.stage, 0, 0, 0));
        const sortie_post *low = post_near(&yard, SORTIE_POST_COVER, (Vec3){0, 0, -0.5}, 1);
        assert_true(judge(&yard, low, south).is_protected && judge(&yard, low, south).opening == SORTIE_OPENING_TOP);
        assert_true(low->cover == SORTIE_COVER_LOW && vec3_dot(low->facing, ahead) > 0.9);
        assert_false(judge(&yard, low, (Vec3){0, 1.6, -5}).is_protected);

        const sortie_post *high = post_near(&yard, SORTIE_POST_COVER, (Vec3){7, 0, -0.5}, 0.6);
        sortie_verdict round = judge(&yard, high, (Vec3){7, 1.6, 13});
        assert_true(high->cover == SORTIE_COVER_HIGH && round.is_protected);
        assert_between(round.opening, SORTIE_OPENING_LEFT, SORTIE_OPENING_RIGHT);

        const sortie_post *perch = post_near(&yard, SORTIE_POST_PERCH, (Vec3){-10, 2.2, -7.5}, 2);
        assert_true(judge(&yard, perch, (Vec3){-10, 0.3, -6.8}).opening == SORTIE_OPENING_LEAN);
        assert_non_null(post_near(&yard, SORTIE_POST_CLIMB, (Vec3){-10, 0, -6.5}, 2));
        assert_non_null(post_near(&yard, SORTIE_POST_OPEN, (Vec3){0, 0, 8}, 2.2));
        for (sortie_post_kind kind = 0; kind < SORTIE_POST_KIND_COUNT; kind++)
            assert_null(post_near(&yard, kind, (Vec3){9, 0, -10}, 2.9)); // sealed in the hollow box
        close_yard(&yard);
    }
}

static void four_take_distinct_cover_and_move_only_when_flanked(void **state) {
    (void)state;
    for (Timing timing = 0; timing < TIMING_COUNT; timing++) {
        Yard yard;
        build_yard(&yard, stage_poses[timing]);
        populate(&yard, timing);
        Actor *actors[4];
        sortie_cover covers[4];
        Vec3 eye = stage_point(&yard.stage, 2, 1.6, 13);
        for (int index = 0; index < 4; index++)
            fear(&yard, actors[index] = troupe_add(yard.troupe, stage_point(&yard.stage, 2 * index, 0, -6)), &eye, 1);
        assert_int_equal(take_cover(&yard, actors[0]).outcome, SORTIE_PENDING);
        run(&yard, 1);
        for (int index = 0; index < 4; index++) {
            covers[index] = take_cover(&yard, actors[index]);
            require_hidden(&yard, &covers[index], &eye, 1);
            for (int other = 0; other < index; other++)
                assert_between(
                    vec3_distance(covers[index].post.location.position, covers[other].post.location.position), 0.8, 20);
        }
        run(&yard, 4);
        eye = stage_point(&yard.stage, 2, 1.6, -13);
        for (int index = 0; index < 4; index++) {
            assert_int_equal(take_cover(&yard, actors[index]).post.id.id, covers[index].post.id.id);
            assert_int_equal(actors[index]->events[SORTIE_EVENT_COVER_LOST], 0);
            fear(&yard, actors[index], &eye, 1);
        }
        run(&yard, 0.5);
        for (int index = 0; index < 4; index++) {
            assert_true(actors[index]->events[SORTIE_EVENT_COVER_LOST] == 1 &&
                        fault_of(&yard, actors[index]) == SORTIE_REASON_EXPOSED);
            covers[index] = take_cover(&yard, actors[index]);
            require_hidden(&yard, &covers[index], &eye, 1);
        }
        close_yard(&yard);
    }
}

static void cover_must_hide_from_every_threat_and_is_claimed(void **state) {
    (void)state;
    Yard yard;
    build_yard(&yard, stage_poses[0]);
    stage_add_box(&yard.stage, (Vec3){-3.4, -1, -3}, (Vec3){-3, 1.1, 0.4});
    populate(&yard, OWN_CASTER);
    Actor *first = troupe_add(yard.troupe, (Vec3){7, 0, -3}), *second = troupe_add(yard.troupe, (Vec3){9, 0, -3});
    const Vec3 eyes[] = {{0, 1.6, 13}, {-13, 1.6, -5}, {10, 1.6, -12}};
    fear(&yard, first, eyes, 2);
    fear(&yard, second, eyes, 3);
    run(&yard, 1);
    sortie_cover corner = take_cover(&yard, first);
    require_hidden(&yard, &corner, eyes, 2);
    assert_int_equal(take_cover(&yard, second).outcome, SORTIE_UNREACHABLE);

    assert_false(claim(&yard, second, corner.post.id, 0));
    assert_true(claim(&yard, second, corner.post.id, 1));
    run(&yard, 0.1);
    assert_true(first->events[SORTIE_EVENT_COVER_LOST] == 1 && fault_of(&yard, first) == SORTIE_REASON_TAKEN);
    assert_ok(sortie_cover_register(yard.troupe->world, second->agent, NULL, &error));
    assert_true(claim(&yard, first, corner.post.id, 0));
    close_yard(&yard);
}

static void a_destroyed_wall_takes_cover_away_and_a_parked_truck_gives_it(void **state) {
    (void)state;
    Yard yard;
    build_yard(&yard, stage_poses[0]);
    populate(&yard, OWN_CASTER);
    Actor *actor = troupe_add(yard.troupe, (Vec3){-4, 0, -5});
    Vec3 eye = {-4, 1.6, 13};
    fear(&yard, actor, &eye, 1);
    run(&yard, 0.5);
    assert_between(take_cover(&yard, actor).post.location.position.x, -3.5, 3);
    assert_ok(sortie_geometry_remove(yard.stage.geometry, yard.wall, &error));
    run(&yard, 0.1);
    assert_true(actor->events[SORTIE_EVENT_COVER_LOST] >= 1);
    run(&yard, 1);
    assert_between(take_cover(&yard, actor).post.location.position.x, 6, 9);

    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.solid = settings.moving = true;
    settings.pose.position = (Vec3){-6, 1, -2};
    settings.width = 6;
    settings.depth = 2;
    sortie_volume truck;
    assert_ok(sortie_volume_add(yard.stage.geometry, &settings, &truck, &error));
    for (int parked = 0; parked < 2; parked++) {
        assert_ok(sortie_volume_set_parked(yard.stage.geometry, truck, parked, &error));
        claim(&yard, actor, (sortie_post_id){0}, 0);
        run(&yard, 0.5);
        sortie_cover cover = take_cover(&yard, actor);
        assert_int_equal(cover.post.cover == SORTIE_COVER_HIGH && cover.post.location.position.x < 0, parked);
    }
    assert_ok(sortie_volume_set_parked(yard.stage.geometry, truck, false, &error));
    run(&yard, 0.5);
    assert_int_equal(fault_of(&yard, actor), SORTIE_REASON_POST_GONE);
    close_yard(&yard);
}

static void a_held_post_is_judged_afresh_when_a_distant_screen_goes_or_comes(void **state) {
    (void)state;
    Yard yard;
    build_yard(&yard, stage_poses[0]);
    sortie_shape screen = stage_add_box(&yard.stage, (Vec3){-14, -1, 10}, (Vec3){-6, 4, 10.4});
    populate(&yard, OWN_CASTER);
    list_posts(&yard);
    Actor *actor = troupe_add(yard.troupe, (Vec3){-10, 0, -10});
    sortie_cover_request request;
    sortie_cover_request_init(&request);
    request.radius = 0;
    request.threats = &(Vec3){-10, 1.6, 13};
    request.threat_count = 1;
    assert_ok(sortie_cover_register(yard.troupe->world, actor->agent, &request, &error));
    assert_true(claim(&yard, actor, post_near(&yard, SORTIE_POST_OPEN, (Vec3){-10, 0, -10}, 3)->id, 0));
    run(&yard, 1);
    assert_int_equal(fault_of(&yard, actor), SORTIE_REASON_NONE);
    assert_ok(sortie_geometry_remove(yard.stage.geometry, screen, &error));
    run(&yard, 0.5);
    assert_int_equal(fault_of(&yard, actor), SORTIE_REASON_EXPOSED);

    sortie_volume_settings door;
    sortie_volume_settings_init(&door);
    door.solid = true;
    door.pose.position = (Vec3){-10, 1, 10};
    door.width = 6;
    assert_ok(sortie_volume_add(yard.stage.geometry, &door, NULL, &error));
    run(&yard, 0.5);
    assert_int_equal(fault_of(&yard, actor), SORTIE_REASON_NONE);
    close_yard(&yard);
}

static void enemies_far_out_of_sight_are_no_threats_unless_they_are_the_nearest(void **state) {
    (void)state;
    Mind mind = {.senses.range = 50,
                 .count = 3,
                 .sightings = {{.position.x = 70, .sure = true}, {.position.x = 300, .sure = true}, {.position.x = 5}}};
    const Sighting *threats[SORTIE_MAX_SIGHTINGS];
    assert_int_equal(srt_mind_list_threats(&mind, (Vec3){60, 0, 0}, threats), 1);
    assert_ptr_equal(threats[0], &mind.sightings[0]);
    assert_int_equal(srt_mind_list_threats(&mind, (Vec3){185, 0, 0}, threats), 2);
}

static double camp_height(double x, double z) {
    return 0.6 * sin(x / 11) * cos(z / 13);
}

// Huts, crates and low walls, one to each square of 8 m. The sixteen are spread over all of it, each with its own
// threat.
static void sixteen_have_cover_within_a_second_on_a_cold_camp(void **state) {
    (void)state;
    Yard yard = {.stage = stage_open(NULL, stage_poses[0])};
    stage_add_terrain(&yard.stage, 200, 4, camp_height);
    Random random = random_make(1);
    const Vec3 sizes[] = {{4, 3, 4}, {1.5, 1.3, 1.5}, {4, 1.2, 0.5}, {0.5, 1.2, 4}};
    for (int square = 0; square < 24 * 24; square++) {
        int row = square / 24;
        double x = square % 24 * 8 - 95 + random_between(&random, 0, 2),
               z = row * 8 - 95 + random_between(&random, 0, 2);
        Vec3 size = sizes[random_next(&random) % COUNT_OF(sizes)];
        stage_add_box(&yard.stage, (Vec3){x, -1, z}, vec3_add((Vec3){x, camp_height(x, z), z}, size));
    }
    stage_bake(&yard.stage);
    for (Timing timing = 0; timing < TIMING_COUNT; timing += DEFERRED) {
        yard.troupe = troupe_open(NULL, yard.stage.map, NULL);
        physics_install(&yard.physics, yard.troupe->world, yard.stage.geometry, timing);
        Vec3 eyes[16];
        for (int index = 0; index < 16; index++) {
            int row = index / 4;
            double x = index % 4 * 48 - 72, z = row * 48 - 72;
            eyes[index] = (Vec3){x + 16, camp_height(x + 16, z + 8) + 1.6, z + 8};
            fear(&yard, troupe_add(yard.troupe, (Vec3){x, camp_height(x, z), z}), &eyes[index], 1);
        }
        run(&yard, 1);
        for (int index = 0; index < 16; index++) {
            sortie_cover cover = take_cover(&yard, &yard.troupe->actors[index]);
            require_hidden(&yard, &cover, &eyes[index], 1);
        }
        troupe_close(yard.troupe);
    }
    stage_close(&yard.stage);
}

// The threat runs round, and the wall falls on the way.
static void play(Yard *yard, int first, int last) {
    for (int step = first; step < last; step++) {
        Vec3 eye = {12 * sin(step / 20.0), 1.6, 12 * cos(step / 20.0)};
        for (uint32_t index = 0; index < yard->troupe->count; index++) {
            fear(yard, &yard->troupe->actors[index], &eye, 1);
            take_cover(yard, &yard->troupe->actors[index]);
        }
        if (step == 30)
            assert_ok(sortie_geometry_remove(yard->stage.geometry, yard->wall, &error));
        run(yard, 0.01);
    }
}

static void a_restored_world_goes_on_alike(void **state) {
    (void)state;
    static char bytes[1 << 20];
    for (int run_number = 0; run_number < 3 * TIMING_COUNT; run_number++) {
        Yard yard;
        build_yard(&yard, stage_poses[0]);
        populate(&yard, run_number % TIMING_COUNT);
        troupe_add(yard.troupe, (Vec3){0, 0, -5});
        troupe_add(yard.troupe, (Vec3){5, 0, -5});
        int saved_at = 2 + run_number / TIMING_COUNT * 15;
        uint64_t size;
        play(&yard, 0, saved_at);
        assert_ok(sortie_world_save(yard.troupe->world, bytes, sizeof bytes, &size, &error));
        play(&yard, saved_at, 60);
        uint64_t unbroken = sortie_world_get_hash(yard.troupe->world);
        assert_ok(sortie_world_restore(yard.troupe->world, bytes, size, &error));
        play(&yard, saved_at, 60);
        assert_int_equal(sortie_world_get_hash(yard.troupe->world), unbroken);
        close_yard(&yard);
    }
}

static sortie_status seek_cover(const sortie_host *host, void *map) {
    sortie_world *world = NULL;
    sortie_agent agent;
    sortie_cover_request request;
    sortie_cover_request_init(&request);
    request.threats = &(Vec3){0, 1.6, 13};
    request.threat_count = 1;
    sortie_cover cover;
    sortie_cover_init(&cover);
    sortie_status status = sortie_world_create(host, NULL, &world, NULL);
    status = status == SORTIE_OK ? sortie_terrain_add(world, map, NULL, NULL, NULL) : status;
    status = status == SORTIE_OK ? sortie_agent_add(world, NULL, (Vec3){0, 0, -5}, &agent, NULL) : status;
    status = status == SORTIE_OK ? sortie_cover_register(world, agent, &request, NULL) : status;
    for (int step = 0; step < 4 && status == SORTIE_OK; step++)
        status = sortie_world_step(world, 0.03, NULL);
    status = status == SORTIE_OK ? sortie_cover_find(world, agent, &cover, NULL) : status;
    assert_true(status != SORTIE_OK || cover.outcome == SORTIE_COMPLETE);
    sortie_world_destroy(world);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    Yard yard;
    build_yard(&yard, stage_poses[0]);
    stage_bake(&yard.stage);
    test_host_fail_each_allocation(seek_cover, yard.stage.map);
    stage_close(&yard.stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_post_is_found),
        cmocka_unit_test(four_take_distinct_cover_and_move_only_when_flanked),
        cmocka_unit_test(cover_must_hide_from_every_threat_and_is_claimed),
        cmocka_unit_test(a_destroyed_wall_takes_cover_away_and_a_parked_truck_gives_it),
        cmocka_unit_test(a_held_post_is_judged_afresh_when_a_distant_screen_goes_or_comes),
        cmocka_unit_test(enemies_far_out_of_sight_are_no_threats_unless_they_are_the_nearest),
        cmocka_unit_test(sixteen_have_cover_within_a_second_on_a_cold_camp),
        cmocka_unit_test(a_restored_world_goes_on_alike),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
