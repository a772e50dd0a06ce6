// Agents whose goals lie beyond their tiles: on roads, on the coarse graph, and with nothing but their memory.
#include <sortie/graph.h>
#include <sortie/stream.h>

#include "base/array.h"
#include "support/check.h"
#include "support/stage.h"
#include "support/troupe.h"

static const double SPEED = 8;

// A comb. Its teeth point at the goal and end 6 m short of it, and the only way there is along its back and round.
static const Vec3 HOME = {100, 0, 2}, GOAL = {100, 0, 98}, ISLAND = {60, 0, 120};
static const Vec3 ROUND[] = {{100, 0, 2}, {2, 0, 2}, {2, 0, 98}, {100, 0, 98}};
static const double WAY_ROUND = 292, ALL_LANES = 200 + 100 + 100 + 3 * 86;

static Stage stage_comb(Pose pose) {
    Stage stage = stage_open(NULL, pose);
    stage_add_floor(&stage, 0, 0, 200, 4, 0);
    stage_add_floor(&stage, 0, 4, 4, 96, 0);
    stage_add_floor(&stage, 0, 96, 104, 100, 0);
    for (int tooth = 0; tooth < 3; tooth++)
        stage_add_floor(&stage, 58 + 40 * tooth, 4, 62 + 40 * tooth, 90, 0);
    stage_add_floor(&stage, 0, 118, 180, 122, 0);
    stage_bake(&stage);
    return stage;
}

static Vec3 placed(const Stage *stage, Vec3 point) {
    return stage_point(stage, point.x, point.y, point.z);
}

// Returns its second stretch.
static sortie_road add_road(const Stage *stage, const Vec3 *points, size_t count, bool two_way) {
    sortie_graph *graph = sortie_map_get_roads(stage->map);
    if (!graph)
        assert_ok(sortie_graph_create(NULL, &graph, &error));
    assert_ok(sortie_map_attach_roads(stage->map, graph, &error));
    sortie_road second = {0};
    sortie_road_settings stretch;
    sortie_road_settings_init(&stretch);
    stretch.two_way = two_way;
    for (size_t i = 0; i < count; i++) {
        sortie_waypoint_settings waypoint;
        sortie_waypoint_settings_init(&waypoint);
        waypoint.position = placed(stage, points[i]);
        stretch.from = stretch.to;
        sortie_graph_point junction;
        assert_ok(sortie_graph_snap(graph, waypoint.position, &(sortie_reach){0.1F, 1, 1}, &junction, &error));
        stretch.to = junction.waypoint;
        if (!stretch.to.id)
            assert_ok(sortie_waypoint_add(graph, &waypoint, &stretch.to, &error));
        if (i > 0)
            assert_ok(sortie_road_add(graph, &stretch, i == 2 ? &second : NULL, &error));
    }
    return second;
}

static Troupe *set_out(const Stage *stage, Vec3 goal) {
    sortie_bubble_settings bubbles = {sizeof bubbles, .radius = 12, .slack = 4};
    assert_ok(sortie_map_set_bubbles(stage->map, &bubbles, &error));
    Troupe *troupe = troupe_open(NULL, stage->map, NULL);
    troupe->step = 0.1;
    troupe->settings.speed = (float)SPEED;
    Actor *walker = troupe_add(troupe, placed(stage, HOME));
    troupe_run(troupe, 5); // for the baked tiles to go
    assert_false(sortie_map_holds(stage->map, placed(stage, GOAL)));
    troupe_send(troupe, walker, placed(stage, goal));
    return troupe;
}

static void assert_arrives(Troupe *troupe, double most_metres) {
    assert_true(troupe_run_to_arrival(troupe, troupe->time + 1.3 * most_metres / SPEED));
    assert_between(troupe->actors[0].walked, 0.9 * WAY_ROUND, most_metres);
    assert_int_equal(troupe->actors[0].events[SORTIE_EVENT_UNREACHABLE], 0);
}

static void finish(Troupe *troupe, Stage *stage) {
    troupe_close(troupe);
    stage_close(stage);
}

static int pose_count(void) {
    return getenv("SORTIE_SOAK") ? POSE_COUNT : 1;
}

static void a_road_leads_round_and_is_left_when_the_goal_is_in_reach(void **state) {
    (void)state;
    for (int pose = 0; pose < pose_count(); pose++) {
        Stage stage = stage_comb(stage_poses[pose]);
        add_road(&stage, ROUND, COUNT_OF(ROUND), true);
        stage_add_box(&stage, (Vec3){40, 0, 1.8}, (Vec3){42, 1, 4}); // a rock on the road
        assert_ok(sortie_map_update(stage.map, NULL, &error));
        Troupe *troupe = set_out(&stage, GOAL);
        const Actor *walker = troupe->actors;
        while (!walker->events[SORTIE_EVENT_LEFT_ROAD] && troupe->time < 60)
            troupe_step(troupe);
        assert_between(vec3_distance(walker->position, placed(&stage, GOAL)), 8, 50);
        assert_arrives(troupe, WAY_ROUND);
        assert_int_equal(walker->events[SORTIE_EVENT_JOINED_ROAD], 1);
        assert_int_equal(walker->events[SORTIE_EVENT_DEAD_END], 0);
        finish(troupe, &stage);
    }
}

static void the_coarse_graph_leads_round(void **state) {
    (void)state;
    for (int pose = 0; pose < pose_count(); pose++) {
        Stage stage = stage_comb(stage_poses[pose]);
        assert_ok(sortie_map_bake_coarse_graph(stage.map, &error));
        Troupe *troupe = set_out(&stage, GOAL);
        assert_arrives(troupe, 1.05 * WAY_ROUND);
        assert_int_equal(troupe->actors[0].events[SORTIE_EVENT_DEAD_END], 0);
        finish(troupe, &stage);
    }
}

// One who walks no lane more than once each way cannot be pacing.
static void with_neither_each_dead_end_is_tried_once(void **state) {
    (void)state;
    for (int pose = 0; pose < pose_count(); pose++) {
        Stage stage = stage_comb(stage_poses[pose]);
        Troupe *troupe = set_out(&stage, GOAL);
        assert_arrives(troupe, 2 * ALL_LANES - WAY_ROUND);
        assert_true(troupe->actors[0].events[SORTIE_EVENT_DEAD_END] > 0);
        finish(troupe, &stage);
    }
}

static void an_explorer_gives_up_once_it_has_seen_all(void **state) {
    (void)state;
    Stage stage = stage_comb(stage_poses[0]);
    Troupe *troupe = set_out(&stage, ISLAND);
    const Actor *walker = troupe->actors;
    while (walker->proposal.activity != SORTIE_AGENT_UNREACHABLE && troupe->time < 3 * ALL_LANES / SPEED)
        troupe_step(troupe);
    assert_int_equal(walker->proposal.activity, SORTIE_AGENT_UNREACHABLE);
    assert_between(vec3_distance(walker->position, ISLAND), 20, 21);
    double walked = walker->walked;
    troupe_run(troupe, 10);
    assert_near(walker->walked, walked, 0.5);
    finish(troupe, &stage);
}

static void a_road_that_leads_over_a_gap_is_given_up(void **state) {
    (void)state;
    Stage stage = stage_comb(stage_poses[0]);
    add_road(&stage, (const Vec3[]){HOME, {100, 0, 88}, GOAL}, 3, true);
    add_road(&stage, ROUND, COUNT_OF(ROUND), true);
    Troupe *troupe = set_out(&stage, GOAL);
    assert_arrives(troupe, WAY_ROUND + 2 * 90);
    finish(troupe, &stage);
}

static void a_one_way_road_is_not_taken_backward(void **state) {
    (void)state;
    Stage stage = stage_comb(stage_poses[0]);
    add_road(&stage, (const Vec3[]){ROUND[3], ROUND[2], ROUND[1], ROUND[0]}, 4, false);
    Troupe *troupe = set_out(&stage, GOAL);
    troupe_run(troupe, 5);
    assert_int_equal(troupe->actors[0].events[SORTIE_EVENT_JOINED_ROAD], 0);
    assert_true(troupe->actors[0].position.z > 30);
    finish(troupe, &stage);
}

static void switch_road(const Stage *stage, sortie_road road, bool enabled) {
    sortie_road_settings settings;
    sortie_road_settings_init(&settings);
    assert_ok(sortie_road_get(sortie_map_get_roads(stage->map), road, &settings, &error));
    settings.enabled = enabled;
    assert_ok(sortie_road_set(sortie_map_get_roads(stage->map), road, &settings, &error));
}

static uint64_t hash_run(Troupe *troupe, int steps) {
    uint64_t hash = 0;
    while (steps-- > 0) {
        troupe_step(troupe);
        hash = hash_combine(hash, sortie_world_get_hash(troupe->world));
    }
    return hash;
}

// The road is shut after the snapshot, so the restore must open it again.
static void snapshots_keep_roads_and_charts(void **state) {
    (void)state;
    for (int has_road = 0; has_road < 2; has_road++) {
        Stage stage = stage_comb(stage_poses[0]);
        sortie_road road = has_road ? add_road(&stage, ROUND, COUNT_OF(ROUND), true) : (sortie_road){0};
        const sortie_graph *graph = sortie_map_get_roads(stage.map);
        Troupe *troupe = set_out(&stage, GOAL);
        troupe_run(troupe, has_road ? 3 : 15);
        Actor walker = troupe->actors[0];
        assert_int_equal(walker.events[has_road ? SORTIE_EVENT_JOINED_ROAD : SORTIE_EVENT_DEAD_END], 1);
        uint64_t size = 0;
        assert_ok(sortie_world_save(troupe->world, NULL, 0, &size, &error));
        void *bytes = malloc(size);
        assert_ok(sortie_world_save(troupe->world, bytes, size, &size, &error));
        uint64_t unbroken = hash_run(troupe, 60);
        if (has_road) {
            switch_road(&stage, road, false);
            assert_true(troupe->actors[0].velocity.x < 0);
            troupe_run(troupe, 3);
            assert_true(troupe->actors[0].velocity.x > 0);
        }
        assert_ok(sortie_world_restore(troupe->world, bytes, size, &error));
        troupe->actors[0] = walker;
        assert_ptr_equal(sortie_map_get_roads(stage.map), graph);
        assert_int_equal(hash_run(troupe, 60), unbroken);
        free(bytes);
        finish(troupe, &stage);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_leads_round_and_is_left_when_the_goal_is_in_reach),
        cmocka_unit_test(the_coarse_graph_leads_round),
        cmocka_unit_test(with_neither_each_dead_end_is_tried_once),
        cmocka_unit_test(an_explorer_gives_up_once_it_has_seen_all),
        cmocka_unit_test(a_road_that_leads_over_a_gap_is_given_up),
        cmocka_unit_test(a_one_way_road_is_not_taken_backward),
        cmocka_unit_test(snapshots_keep_roads_and_charts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
