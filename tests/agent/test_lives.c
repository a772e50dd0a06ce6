// Routines, levels of detail and fast-forwards. The oracle is a twin world that takes ordinary steps at full detail.
#include "scenes.h"

#include "base/array.h"
#include "base/random.h"
#include "support/check.h"
#include "support/test_host.h"

#include <sortie/detail.h>
#include <sortie/graph.h>
#include <sortie/routine.h>
#include <sortie/stream.h>

static const Vec3 QUARRY = {-50, 0, 0}, STORE = {50, 0, 0}, WATCHED = {-50, 0, 20};
static const Vec3 ROAD[] = {{-48, 0, 0}, {-30, 0, 15}, {30, 0, 15}, {48, 0, 0}};

// The road bends round a wall on its far side, and runs straight over a boulder with a flat top.
static Stage open_valley(void) {
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, -60, -12, 60, 24, 0);
    stage_add_box(&stage, (Vec3){-1, 0, -4}, (Vec3){1, 3, 10});
    stage_add_box(&stage, (Vec3){8, 0, 13}, (Vec3){12, 0.9, 17});
    stage_bake(&stage);
    sortie_graph *graph;
    assert_ok(sortie_graph_create(NULL, &graph, &error));
    sortie_road_settings road;
    sortie_road_settings_init(&road);
    for (size_t i = 0; i < COUNT_OF(ROAD); i++) {
        sortie_waypoint_settings waypoint;
        sortie_waypoint_settings_init(&waypoint);
        waypoint.position = ROAD[i];
        road.from = road.to;
        assert_ok(sortie_waypoint_add(graph, &waypoint, &road.to, &error));
        if (i > 0)
            assert_ok(sortie_road_add(graph, &road, NULL, &error));
    }
    assert_ok(sortie_map_attach_roads(stage.map, graph, &error));
    return stage;
}

static sortie_routine_task task_at(sortie_task_kind kind, Vec3 position, float seconds) {
    sortie_routine_task task;
    sortie_routine_task_init(&task);
    task.kind = kind;
    task.position = position;
    task.seconds = seconds;
    task.by_roads = kind == SORTIE_TASK_FETCH || kind == SORTIE_TASK_DELIVER;
    return task;
}

static sortie_routine routine_of(const sortie_routine_task *tasks, uint32_t count) {
    sortie_routine routine;
    sortie_routine_init(&routine);
    routine.tasks = tasks;
    routine.task_count = count;
    return routine;
}

static Actor *add_worker(Troupe *troupe, Vec3 position, sortie_routine routine) {
    Actor *actor = troupe_add(troupe, position);
    assert_ok(sortie_agent_set_routine(troupe->world, actor->agent, &routine, &error));
    return actor;
}

static Actor *add_porter(Troupe *troupe, Vec3 position) {
    const sortie_routine_task tasks[] = {task_at(SORTIE_TASK_FETCH, QUARRY, 2), task_at(SORTIE_TASK_DELIVER, STORE, 3),
                                         task_at(SORTIE_TASK_PAUSE, STORE, 4)};
    return add_worker(troupe, position, routine_of(tasks, COUNT_OF(tasks)));
}

static sortie_routine_state progress_of(const Troupe *troupe, const Actor *actor) {
    sortie_routine_state progress;
    sortie_routine_state_init(&progress);
    assert_ok(sortie_routine_get_state(troupe->world, actor->agent, &progress, &error));
    return progress;
}

static void watch_from(Troupe *troupe, Vec3 position, float full_range, float low_range) {
    sortie_detail_settings detail;
    sortie_detail_settings_init(&detail);
    detail.full_range = full_range;
    detail.low_range = low_range;
    detail.hysteresis = 2;
    assert_ok(sortie_detail_configure(troupe->world, &detail, &error));
    troupe_add_player(troupe, position);
    troupe->ignore_walls = true; // one without a body may go over the boulder
}

static void fast_forward(Troupe *troupe, double seconds) {
    assert_ok(sortie_world_fast_forward(troupe->world, seconds, &error));
    for (Actor *actor = troupe->actors; actor < troupe->actors + troupe->count; actor++) {
        assert_ok(sortie_agents_get_proposals(troupe->world, &actor->proposal, 1, sizeof actor->proposal, &error));
        actor->position = actor->proposal.location.position;
        actor->velocity = actor->proposal.velocity;
    }
    troupe->time += seconds;
}

static void each_kind_of_task_is_done_in_order(void **state) {
    (void)state;
    Stage stage = open_floor(stage_poses[0], 12);
    for (sortie_detail detail = SORTIE_DETAIL_FULL; detail <= SORTIE_DETAIL_LOW; detail++) {
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        sortie_routine_task tasks[] = {
            task_at(SORTIE_TASK_PATROL, (Vec3){8, 0, 0}, 0), task_at(SORTIE_TASK_INSPECT, (Vec3){8, 0, 8}, 2),
            task_at(SORTIE_TASK_PAUSE, (Vec3){0, 0, 0}, 1),  task_at(SORTIE_TASK_FETCH, (Vec3){0, 0, 8}, 1),
            task_at(SORTIE_TASK_FETCH, (Vec3){0, 0, 40}, 1), task_at(SORTIE_TASK_DELIVER, (Vec3){0, 0, 0}, 1)};
        tasks[1].look_at = (Vec3){100, 0, 8};
        sortie_routine routine = routine_of(tasks, COUNT_OF(tasks));
        routine.repeat = false;
        Actor *actor = add_worker(troupe, (Vec3){0, 0, 0}, routine);
        assert_ok(sortie_agent_hold_detail(troupe->world, actor->agent, detail, &error));
        double stayed[COUNT_OF(tasks)] = {0};
        for (sortie_routine_state now; (now = progress_of(troupe, actor)).phase != SORTIE_ROUTINE_NONE;) {
            assert_between(troupe->time, 0, 22);
            if (now.phase == SORTIE_ROUTINE_STAYING) {
                stayed[now.task] += troupe->step;
                assert_between(vec3_distance(actor->position, tasks[now.task == 2 ? 1 : now.task].position), 0, 1.1);
                assert_true(now.task != 2 || actor->proposal.facing.x > 0.99);
            }
            troupe_step(troupe);
        }
        for (size_t i = 0; i < COUNT_OF(tasks); i++)
            assert_near(stayed[i], i == 4 ? 0 : tasks[i].seconds, 0.1);
        sortie_routine_state end = progress_of(troupe, actor);
        assert_true(end.tasks_done == 5 && end.tasks_failed == 1 && end.delivered == 1 && end.carried == 0);
        assert_int_equal(actor->events[SORTIE_EVENT_TASK_FAILED], 1);
        troupe_close(troupe);
    }
    stage_close(&stage);
}

static void an_undisturbed_patrol_searches_once_a_leg_and_never_stops(void **state) {
    (void)state;
    Stage stage = two_rooms(stage_poses[0], 0.4F, 3, 0.4, true);
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    const sortie_routine_task tasks[] = {
        task_at(SORTIE_TASK_PATROL, (Vec3){10, 0, -3}, 0), task_at(SORTIE_TASK_PATROL, (Vec3){10, 0, 6}, 0),
        task_at(SORTIE_TASK_PATROL, (Vec3){-10, 0, 6}, 0), task_at(SORTIE_TASK_PATROL, (Vec3){-10, 0, -3}, 0)};
    Actor *guard = add_worker(troupe, tasks[3].position, routine_of(tasks, COUNT_OF(tasks)));
    troupe_run(troupe, 1);
    while (troupe->time < 60) {
        troupe_step(troupe);
        assert_between(vec3_length(guard->velocity), 1, 3.51);
    }
    assert_int_equal(progress_of(troupe, guard).laps, 3);
    assert_between(guard->events[SORTIE_EVENT_REPATH], 1, (double)progress_of(troupe, guard).tasks_done + 1);
    assert_int_equal(guard->events[SORTIE_EVENT_REPATH], guard->repaths[SORTIE_REASON_NEW_GOAL]);
    finish(troupe, &stage);
}

static void a_goal_interrupts_a_routine_until_it_is_resumed(void **state) {
    (void)state;
    Stage stage = open_valley();
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *porter = add_porter(troupe, QUARRY);
    troupe_run(troupe, 5);
    troupe_send(troupe, porter, WATCHED);
    troupe_run(troupe, 20);
    assert_int_equal(progress_of(troupe, porter).phase, SORTIE_ROUTINE_INTERRUPTED);
    assert_between(vec3_distance(porter->position, WATCHED), 0, 0.2);
    assert_ok(sortie_routine_resume(troupe->world, porter->agent, &error));
    troupe_run(troupe, 40);
    assert_int_equal(progress_of(troupe, porter).delivered, 1);
    finish(troupe, &stage);
}

// The ranges sweep over the boulder, so that some bodies fall due while their way is inside it.
static void bodies_come_and_go_on_good_ground_without_a_jump(void **state) {
    (void)state;
    Stage stage = open_valley();
    for (int range = 17; range < 26; range++) {
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        watch_from(troupe, (Vec3){30, 0, 20}, (float)range, 1000);
        Actor *porter = add_porter(troupe, QUARRY);
        while (troupe->time < 80) {
            Actor before = *porter;
            troupe_step(troupe);
            assert_between(vec3_distance(before.position, porter->position), 0, 2.01 * 3.5 * troupe->step);
            double distance = vec3_distance(porter->position, troupe->player_position);
            bool has_body = porter->proposal.detail == SORTIE_DETAIL_FULL;
            assert_between(distance, has_body ? 0 : range - 5, has_body ? range + 2.5 : INFINITY);
            if (has_body && before.proposal.detail != SORTIE_DETAIL_FULL)
                assert_true(stage_is_joined(&stage, porter->position, STORE));
        }
        assert_true(porter->events[SORTIE_EVENT_FULL_DETAIL] >= 2 && progress_of(troupe, porter).laps == 1);
        assert_int_equal(porter->events[SORTIE_EVENT_OFF_MESH] + porter->events[SORTIE_EVENT_TASK_FAILED], 0);
        troupe_close(troupe);
    }
    stage_close(&stage);
}

static void one_out_of_sight_needs_no_tiles_and_one_very_far_stands_still(void **state) {
    (void)state;
    Stage stage = open_valley();
    sortie_bubble_settings bubbles;
    sortie_bubble_settings_init(&bubbles);
    bubbles.radius = 10;
    assert_ok(sortie_map_set_bubbles(stage.map, &bubbles, &error));
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    watch_from(troupe, WATCHED, 10, 90);
    Actor *porter = add_porter(troupe, QUARRY);
    troupe_run(troupe, 40);
    Vec3 frozen = porter->position;
    assert_int_equal(porter->proposal.detail, SORTIE_DETAIL_SUSPENDED);
    assert_near(vec3_distance(frozen, WATCHED), 92, 0.2);
    assert_false(sortie_map_holds(stage.map, frozen));
    fast_forward(troupe, 100);
    troupe_run(troupe, 1);
    assert_true(vec3_distance(frozen, porter->position) == 0);

    assert_ok(sortie_player_report(troupe->world, troupe->player, STORE, (Vec3){0, 0, 0}, &error));
    troupe_run(troupe, 10);
    assert_int_equal(porter->proposal.detail, SORTIE_DETAIL_FULL);
    assert_int_equal(progress_of(troupe, porter).delivered, 1);
    assert_int_equal(porter->events[SORTIE_EVENT_OFF_MESH], 0);
    finish(troupe, &stage);
}

// Both by one leap and by steps without a body. The share is for the boulder, which only a body goes round.
static void a_fast_forward_ends_about_where_steps_would(void **state) {
    (void)state;
    Stage stage = open_valley();
    Random random = random_make(1);
    for (int trial = 0; trial < (getenv("SORTIE_SOAK") ? 100 : 8); trial++) {
        Vec3 start = {random_between(&random, -55, -5), 0, random_between(&random, -10, 20)};
        double seconds = random_between(&random, 5, 600);
        float speed = (float)random_between(&random, 1, 5);
        Troupe *troupes[3];
        for (int i = 0; i < 3; i++) {
            troupes[i] = troupe_open(NULL, stage.map, NULL);
            troupes[i]->settings.speed = speed;
            troupes[i]->ignore_walls = i > 0;
            add_porter(troupes[i], start);
        }
        assert_ok(sortie_agent_hold_detail(troupes[1]->world, troupes[1]->actors[0].agent, SORTIE_DETAIL_LOW, &error));
        troupe_run(troupes[0], seconds);
        troupe_run(troupes[1], seconds);
        double under_way = trial % 2 ? seconds / 3 : 0; // so that it has a route, and is somewhere on the road
        troupe_run(troupes[2], under_way);
        fast_forward(troupes[2], seconds - under_way);
        const Actor *walked = troupes[0]->actors;
        for (int i = 2; i >= 0; i--) {
            assert_between(vec3_distance(troupes[i]->actors[0].position, walked->position), 0,
                           3 + 0.012 * walked->walked);
            assert_near((double)progress_of(troupes[i], troupes[i]->actors).delivered,
                        (double)progress_of(troupes[0], walked).delivered, 1);
            assert_true(i == 1 || stage_is_joined(&stage, troupes[i]->actors[0].position, STORE));
            troupe_close(troupes[i]);
        }
    }
    stage_close(&stage);
}

static void a_fast_forward_carries_on_along_the_route_unless_the_body_was_moved(void **state) {
    (void)state;
    Stage stage = open_valley();
    for (int moved = 0; moved < 2; moved++) {
        Troupe *troupes[2];
        for (int i = 0; i < 2; i++) {
            troupes[i] = troupe_open(NULL, stage.map, NULL);
            Actor *actor = troupe_add_walker(troupes[i], (Vec3){-20, 0, 1}, (Vec3){40, 0, 1});
            troupe_run(troupes[i], 2);
            actor->position = moved ? (Vec3){-10, 0, 20} : actor->position;
        }
        sortie_report report;
        sortie_report_init(&report);
        report.agent = troupes[1]->actors[0].agent;
        report.position = troupes[1]->actors[0].position;
        assert_ok(sortie_agents_report(troupes[1]->world, &report, 1, sizeof report, &error));
        troupe_run(troupes[0], 4);
        fast_forward(troupes[1], 4);
        assert_between(vec3_distance(troupes[0]->actors[0].position, troupes[1]->actors[0].position), 0, 1);
        troupe_close(troupes[0]);
        troupe_close(troupes[1]);
    }
    stage_close(&stage);
}

static void a_fast_forward_of_a_week_counts_every_load(void **state) {
    (void)state;
    Stage stage = open_valley();
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    Actor *porter = add_porter(troupe, QUARRY);
    Actor *walker = troupe_add_walker(troupe, (Vec3){-9, 0, 0}, (Vec3){9, 0, 0}), *idler = troupe_add(troupe, WATCHED);
    fast_forward(troupe, SORTIE_MAX_FAST_FORWARD);
    double lap = 2 * (60 + 2 * hypot(18, 15) + 2) / 3.5 + 9;
    assert_near((double)progress_of(troupe, porter).delivered * lap / SORTIE_MAX_FAST_FORWARD, 1, 0.03);
    troupe_run(troupe, 1);
    assert_between(vec3_distance(walker->position, (Vec3){9, 0, 0}), 0, 0.2);
    assert_int_equal(walker->events[SORTIE_EVENT_ARRIVED], 1);
    assert_true(idler->walked == 0);
    assert_fails(sortie_world_fast_forward(troupe->world, -1, &error), SORTIE_ERROR_ARGUMENT, "seconds");
    finish(troupe, &stage);
}

static void a_fast_forward_does_not_go_back_along_a_one_way_link(void **state) {
    (void)state;
    Stage stage = open_valley();
    sortie_link_settings chute;
    sortie_link_settings_init(&chute);
    chute.from = (Vec3){-2, 0, 3};
    chute.to = (Vec3){2, 0, 3};
    sortie_link link;
    assert_ok(sortie_link_add(stage.map, &chute, &link, &error));
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    sortie_routine_task tasks[] = {task_at(SORTIE_TASK_INSPECT, (Vec3){-3, 0, 3}, 1),
                                   task_at(SORTIE_TASK_INSPECT, (Vec3){3, 0, 3}, 1)};
    tasks[0].tolerance = tasks[1].tolerance = 0.1F;
    Actor *guard = add_worker(troupe, tasks[0].position, routine_of(tasks, COUNT_OF(tasks)));
    double metres = 6 + troupe_path_length(troupe, tasks[1].position, tasks[0].position);
    fast_forward(troupe, 1000);
    assert_between(1000.0 / (double)progress_of(troupe, guard).laps - metres / 3.5, 2, 3.2);
    finish(troupe, &stage);
}

static void porters_who_return_to_one_spot_are_put_down_apart(void **state) {
    (void)state;
    Stage stage = open_valley();
    Troupe *troupe = troupe_open(NULL, stage.map, NULL);
    for (int i = 0; i < 12; i++)
        troupe_add_walker(troupe, (Vec3){-40, 0, i}, STORE);
    fast_forward(troupe, 60);
    troupe_run(troupe, 3);
    assert_int_equal(troupe->crowded_samples, 0);
    for (uint32_t i = 0; i < troupe->count; i++) {
        assert_int_equal(troupe->actors[i].proposal.activity, SORTIE_AGENT_ARRIVED);
        assert_between(vec3_distance(troupe->actors[i].position, STORE), 0, 3);
    }
    finish(troupe, &stage);
}

static Troupe *open_busy_valley(const sortie_host *host, const Stage *stage) {
    Troupe *troupe = troupe_open(host, stage->map, NULL);
    watch_from(troupe, WATCHED, 40, 95);
    for (int i = 0; i < 30; i++)
        add_porter(troupe, (Vec3){-56 + 1.5 * i, 0, -8});
    return troupe;
}

static void a_restored_run_on_threads_equals_an_unbroken_one(void **state) {
    (void)state;
    Stage stage = open_valley();
    TestHost threaded;
    test_host_init(&threaded, 2);
    Troupe *unbroken = open_busy_valley(NULL, &stage);
    for (int stop = 0; stop < 16; stop++) {
        Troupe *restored = open_busy_valley(&threaded.host, &stage);
        uint64_t size;
        assert_ok(sortie_world_save(unbroken->world, NULL, 0, &size, &error));
        void *bytes = malloc(size);
        assert_ok(sortie_world_save(unbroken->world, bytes, size, &size, &error));
        assert_ok(sortie_world_restore(restored->world, bytes, size, &error));
        free(bytes);
        memcpy(restored->actors, unbroken->actors, sizeof restored->actors);
        for (int i = 0; i < 2; i++) {
            if (stop == 10)
                fast_forward(i ? restored : unbroken, 7);
            troupe_run(i ? restored : unbroken, 2);
        }
        assert_int_equal(sortie_world_get_hash(restored->world), sortie_world_get_hash(unbroken->world));
        troupe_close(restored);
    }
    assert_int_equal(unbroken->actors[0].proposal.detail, SORTIE_DETAIL_SUSPENDED);
    finish(unbroken, &stage);
}

static sortie_status live_a_little(const sortie_host *host, void *map) {
    const sortie_routine_task tasks[] = {task_at(SORTIE_TASK_FETCH, QUARRY, 2), task_at(SORTIE_TASK_DELIVER, STORE, 3)};
    sortie_routine routine = routine_of(tasks, COUNT_OF(tasks));
    sortie_world *world = NULL;
    sortie_agent agent = {0};
    sortie_status status = sortie_world_create(host, NULL, &world, NULL);
    status = status ? status : sortie_terrain_add(world, map, NULL, NULL, NULL);
    status = status ? status : sortie_agent_add(world, NULL, WATCHED, &agent, NULL);
    status = status ? status : sortie_agent_set_routine(world, agent, &routine, NULL);
    status = status ? status : sortie_world_fast_forward(world, 200, NULL);
    status = status ? status : sortie_world_step(world, 0.1, NULL);
    sortie_world_destroy(world);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    Stage stage = open_valley();
    test_host_fail_each_allocation(live_a_little, stage.map);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_task_is_done_in_order),
        cmocka_unit_test(an_undisturbed_patrol_searches_once_a_leg_and_never_stops),
        cmocka_unit_test(a_goal_interrupts_a_routine_until_it_is_resumed),
        cmocka_unit_test(bodies_come_and_go_on_good_ground_without_a_jump),
        cmocka_unit_test(one_out_of_sight_needs_no_tiles_and_one_very_far_stands_still),
        cmocka_unit_test(a_fast_forward_ends_about_where_steps_would),
        cmocka_unit_test(a_fast_forward_carries_on_along_the_route_unless_the_body_was_moved),
        cmocka_unit_test(a_fast_forward_of_a_week_counts_every_load),
        cmocka_unit_test(a_fast_forward_does_not_go_back_along_a_one_way_link),
        cmocka_unit_test(porters_who_return_to_one_spot_are_put_down_apart),
        cmocka_unit_test(a_restored_run_on_threads_equals_an_unbroken_one),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
