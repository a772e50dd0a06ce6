// The roles of a pack, in a village of three streets that run from west to east.
#include "support/check.h"
#include "support/stage.h"
#include "support/troupe.h"

#include <sortie/graph.h>

enum { PACK_SIZE = 6, ROLE_COUNT = SORTIE_PACK_AMBUSHER + 1 };
static const double STREETS[] = {0, 12, -16}; // their Z; the player takes the first

typedef struct Village {
    Stage stage;
    Troupe *troupe;
    uint32_t walked[ROLE_COUNT][3]; // steps that each role has spent half-way down each street
    sortie_pack_role roles[PACK_SIZE];
    double cast_at[PACK_SIZE], shortest_part;
} Village;

static void build_village(Village *village, bool has_loops) {
    *village = (Village){.stage = stage_open(NULL, stage_poses[0]), .shortest_part = INFINITY};
    stage_add_floor(&village->stage, -24, has_loops ? -18 : -2, 70, has_loops ? 14 : 2, 0);
    stage_add_box(&village->stage, (Vec3){0, -1, 2}, (Vec3){30, 3, 10});
    stage_add_box(&village->stage, (Vec3){0, -1, -14}, (Vec3){30, 3, -2});
    stage_bake(&village->stage);
}

static void let_loose(Village *village) {
    Troupe *troupe = village->troupe = troupe_open(NULL, village->stage.map, NULL);
    sortie_pack_settings settings;
    sortie_pack_settings_init(&settings);
    settings.roles = true;
    assert_ok(sortie_pack_configure(troupe->world, &settings, &error));
    troupe_add_player(troupe, (Vec3){10, 0, 0});
    for (int i = 0; i < PACK_SIZE; i++)
        troupe_add_chaser(troupe, (Vec3){-4 - 3 * i, 0, i % 2 - 0.5});
}

static void watch(Village *village, double seconds, double speed) {
    Troupe *troupe = village->troupe;
    for (int step = 0; step < seconds * 30; step++) {
        troupe->player_position.x += speed / 30;
        assert_ok(
            sortie_player_report(troupe->world, troupe->player, troupe->player_position, (Vec3){speed, 0, 0}, &error));
        troupe_step(troupe);
        for (int i = 0; i < PACK_SIZE; i++) {
            sortie_pack_role role;
            Vec3 at = troupe->actors[i].position;
            assert_ok(sortie_pack_get_role(troupe->world, troupe->actors[i].agent, &role, &error));
            for (int street = 0; street < 3; street++)
                village->walked[role][street] += fabs(at.x - 15) < 5 && fabs(at.z - STREETS[street]) < 2;
            if (role != village->roles[i] && village->roles[i] && vec3_distance(at, troupe->player_position) > 7)
                village->shortest_part = fmin(village->shortest_part, troupe->time - village->cast_at[i]);
            village->cast_at[i] = role == village->roles[i] ? village->cast_at[i] : troupe->time;
            village->roles[i] = role;
        }
    }
}

static void close_village(Village *village) {
    troupe_close(village->troupe);
    stage_close(&village->stage);
}

static void flankers_take_another_street_and_all_close_in(void **state) {
    (void)state;
    Village village;
    build_village(&village, true);
    let_loose(&village);
    watch(&village, 1, 2);
    assert_int_equal(village.roles[0], SORTIE_PACK_ATTACKER);
    assert_int_equal(village.roles[3], SORTIE_PACK_FLANKER);
    assert_int_equal(village.roles[PACK_SIZE - 1], SORTIE_PACK_AMBUSHER);
    watch(&village, 11, 2);
    assert_true(village.walked[SORTIE_PACK_ATTACKER][0] > 0 && village.walked[SORTIE_PACK_FLANKER][1] > 0);
    assert_int_equal(village.walked[SORTIE_PACK_FLANKER][0], 0);
    watch(&village, 22, 0);
    assert_between(village.shortest_part, 3.9, INFINITY);
    for (int i = 0; i < PACK_SIZE; i++)
        assert_between(vec3_distance(village.troupe->actors[i].position, village.troupe->player_position), 0, 3);
    close_village(&village);
}

static void with_no_other_way_flankers_attack(void **state) {
    (void)state;
    Village village;
    build_village(&village, false);
    let_loose(&village);
    watch(&village, 6, 2);
    for (int i = 0; i < PACK_SIZE; i++)
        assert_int_not_equal(village.roles[i], SORTIE_PACK_FLANKER);
    assert_int_equal(village.roles[3], SORTIE_PACK_ATTACKER);
    close_village(&village);
}

// The roads leave out the street that the navmesh alone would choose.
static void flankers_go_by_the_waypoints_that_the_player_has_not_passed(void **state) {
    (void)state;
    static const Vec3 ring[] = {{-6, 0, 0}, {6, 0, 0}, {20, 0, 0}, {33, 0, 0}, {33, 0, -16}, {-6, 0, -16}};
    enum { COUNT = sizeof ring / sizeof *ring };
    Village village;
    build_village(&village, true);
    sortie_graph *roads;
    sortie_waypoint waypoints[COUNT];
    assert_ok(sortie_graph_create(NULL, &roads, &error));
    for (int i = 0; i < COUNT; i++) {
        sortie_waypoint_settings waypoint;
        sortie_waypoint_settings_init(&waypoint);
        waypoint.position = ring[i];
        assert_ok(sortie_waypoint_add(roads, &waypoint, &waypoints[i], &error));
    }
    for (int i = 0; i < COUNT; i++) {
        sortie_road_settings road;
        sortie_road_settings_init(&road);
        road.from = waypoints[i];
        road.to = waypoints[(i + 1) % COUNT];
        assert_ok(sortie_road_add(roads, &road, NULL, &error));
    }
    assert_ok(sortie_map_attach_roads(village.stage.map, roads, &error));
    let_loose(&village);
    watch(&village, 14, 2);
    assert_true(village.walked[SORTIE_PACK_FLANKER][2] > 0);
    assert_int_equal(village.walked[SORTIE_PACK_FLANKER][0], 0);
    close_village(&village);
}

static void the_farthest_waits_at_an_authored_spot_ahead(void **state) {
    (void)state;
    static const Vec3 behind = {-20, 0, 10}, ahead = {40, 0, 10};
    Village village;
    build_village(&village, true);
    let_loose(&village);
    assert_ok(sortie_pack_add_ambush_spot(village.troupe->world, behind, &error));
    assert_ok(sortie_pack_add_ambush_spot(village.troupe->world, ahead, &error));
    watch(&village, 22, 0.7);
    assert_int_equal(village.roles[PACK_SIZE - 1], SORTIE_PACK_AMBUSHER);
    assert_between(vec3_distance(village.troupe->actors[PACK_SIZE - 1].position, ahead), 0, 1.5);
    close_village(&village);
}

static void a_spot_that_was_cleared_is_not_used(void **state) {
    (void)state;
    static const Vec3 ahead = {40, 0, 10};
    Village village;
    build_village(&village, true);
    let_loose(&village);
    assert_ok(sortie_pack_add_ambush_spot(village.troupe->world, ahead, &error));
    assert_ok(sortie_pack_clear_ambush_spots(village.troupe->world, &error));
    watch(&village, 22, 0.7);
    assert_between(vec3_distance(village.troupe->actors[PACK_SIZE - 1].position, ahead), 3, INFINITY);
    close_village(&village);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flankers_take_another_street_and_all_close_in),
        cmocka_unit_test(with_no_other_way_flankers_attack),
        cmocka_unit_test(flankers_go_by_the_waypoints_that_the_player_has_not_passed),
        cmocka_unit_test(the_farthest_waits_at_an_authored_spot_ahead),
        cmocka_unit_test(a_spot_that_was_cleared_is_not_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
