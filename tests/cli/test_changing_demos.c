// The demos of worlds that change, judged by their traces against the shapes in their files.
#include "cli/runner.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static int link_demos(void **state) {
    return enter_scratch_folder(state) || symlink(SORTIE_DEMOS, "demos");
}

typedef struct Sighting {
    const char *name;
    double time;
    sortie_vec3 position;
} Sighting;

// Requires that every NPC arrives, and returns the sum of what `judge` says of each position in the trace.
static int play(const char *arguments, int (*judge)(Sighting sighting)) {
    json_t *npcs = json_object_get(run_json(arguments), "npcs");
    for (size_t i = 0; i < json_array_size(npcs); i++)
        assert_true(number_at(json_array_get(npcs, i), "arrived_at") > 0);
    FILE *trace = fopen("trace.jsonl", "r");
    require(trace, "no trace");
    int sum = 0;
    for (char text[500]; fgets(text, sizeof text, trace);) {
        json_t *line = json_loads(text, 0, NULL), *position = json_object_get(line, "position");
        if (position && !json_object_get(line, "event"))
            sum += judge((Sighting){text_at(line, "name"), number_at(line, "t"), position_of(position)});
        json_decref(line);
    }
    fclose(trace);
    return sum;
}

// Each demo bakes its level, which is slow under sanitisers.
static void skip_unless_soaking(void) {
    if (!getenv("SORTIE_SOAK"))
        skip();
}

static int judge_swamp(Sighting seen) {
    double centre = -1 + 9 * fmin(fmax((seen.time - 7.5) / 1.5, 0), 1);
    require(hypot(seen.position.x - 44, seen.position.z - centre) > 6, "%s is in the swamp at %g s", seen.name,
            seen.time);
    if (fabs(seen.position.x - 44) > 1)
        return 0;
    assert_int_equal(seen.position.z > centre, strcmp(seen.name, "first") == 0);
    return 1;
}

static void walkers_keep_out_of_the_swamp_wherever_it_is(void **state) {
    (void)state;
    skip_unless_soaking();
    assert_true(play("run demos/swamp.yaml --trace trace.jsonl", judge_swamp) >= 3);
}

static int judge_turret(Sighting seen) {
    double x = seen.position.x + 14, z = seen.position.z - 58, radius = strcmp(seen.name, "giant") == 0 ? 1 : 0.4;
    require(hypot(x, z) > 1.49 + radius, "%s touches the turret at %g s", seen.name, seen.time);
    if (fabs(x) > 0.3 + radius)
        return 0;
    bool barrel_points_north = seen.time < 9;
    assert_between(barrel_points_north ? z : -z, 0, 4);
    return 1;
}

static void walkers_pass_the_turret_on_its_open_side(void **state) {
    (void)state;
    skip_unless_soaking();
    assert_true(play("run demos/turret.yaml --trace trace.jsonl", judge_turret) >= 3);
}

static int judge_bridge(Sighting seen) {
    if (seen.position.z < 75 || seen.position.z > 81)
        return 0;
    require(seen.time > 4 && fabs(seen.position.x) < 2 && fabs(seen.position.y - 2.8) < 0.1,
            "%s passes the chasm off the bridge at %g s", seen.name, seen.time);
    return 1;
}

static void chasers_turn_back_for_the_new_bridge(void **state) {
    (void)state;
    assert_true(play("run demos/bridge.yaml --trace trace.jsonl", judge_bridge) >= 6);
}

static int judge_chasm(Sighting seen) {
    return seen.position.y < -13 && hypot(seen.position.x - 38, seen.position.z - 81) < 1;
}

static void the_courier_takes_the_road_into_the_chasm_and_home(void **state) {
    (void)state;
    assert_between(play("run demos/chasm.yaml --trace trace.jsonl", judge_chasm), 20, 30);
    char *trace = read_whole("trace.jsonl", NULL);
    assert_non_null(strstr(trace, "joined_road"));
    assert_null(strstr(trace, "dead_end"));
    free(trace);
}

#define RIM "[190, -3.1, 373]"
#define ROUGH_ROAD                                                                                                     \
    "markup: {roads: {through: [[190, -3.5, 378], [150, -5.3, 392], [110, -6.2, 386], [82, -6.9, 376],"                \
    " [96, -6.5, 368], [112, -9.8, 364], [150, -11.7, 365]]}}"

static int judge_rough(Sighting seen) {
    return seen.position.y < -14 && hypot(seen.position.x - 185, seen.position.z - 362) < 0.2;
}

// The floor is 12 m from the rim, and 200 m on foot.
static void bubbles_lead_into_the_chasm_of_a_real_level_and_home(void **state) {
    (void)state;
    const char *folder = getenv("SORTIE_LEVELS");
    skip_unless_soaking();
    if (!folder)
        skip();
    static const char *const guides[] = {"bubbles: {radius: 40}\n" ROUGH_ROAD,
                                         "bubbles: {radius: 40, coarse_graph: on}", "bubbles: {radius: 40}"};
    for (size_t i = 0; i < sizeof guides / sizeof *guides; i++) {
        char text[2000];
        snprintf(text, sizeof text,
                 "level: %s/rough.obj\n%s\nseconds: 100\nnpcs: {at: " RIM ", goal: [185, -14.3, 362], speed: 5}\n"
                 "events: {time: 50, set_goal: {name: npc1, goal: " RIM "}}",
                 folder, guides[i]);
        write_text("rough.yaml", text);
        assert_true(play("run rough.yaml --trace trace.jsonl", judge_rough) > 0);
        char *trace = read_whole("trace.jsonl", NULL);
        assert_int_equal(strstr(trace, "joined_road") != NULL, i == 0);
        assert_int_equal(strstr(trace, "dead_end") != NULL, i == 2);
        free(trace);
    }
}

// Counts the chasers that are seen on the flat ladder. None may take the stairs, which are far to the west.
static int judge_ladders(Sighting seen) {
    require(seen.position.x > -10, "%s takes the stairs", seen.name);
    return strcmp(seen.name, "player") != 0 && fabs(seen.position.x - 0.5) < 0.25 && seen.position.y > 3;
}

static void the_pack_follows_over_both_ladders(void **state) {
    (void)state;
    assert_true(play("run demos/ladders.yaml --trace trace.jsonl", judge_ladders) >= 5);
}

// Returns a different large number for each roof, so that the sum tells which the giant stood on.
static int judge_giant(Sighting seen) {
    double x = seen.position.x, y = seen.position.y;
    require(seen.time < 28 || x > 17 || y < 4, "%s is left in the air at %g s", seen.name, seen.time);
    if (strcmp(seen.name, "giant") != 0 || fabs(y - (x > 2 && x < 18 ? 7 : 5)) > 0.001)
        return 0;
    return x < 2 ? 1 : (x < 18 ? 1000 : 1000000);
}

static void the_giant_crosses_every_building(void **state) {
    (void)state;
    int roofs = play("run demos/giant.yaml --trace trace.jsonl", judge_giant);
    assert_true(roofs % 1000 > 5 && roofs / 1000 % 1000 > 5 && roofs / 1000000 > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_keep_out_of_the_swamp_wherever_it_is),
        cmocka_unit_test(walkers_pass_the_turret_on_its_open_side),
        cmocka_unit_test(chasers_turn_back_for_the_new_bridge),
        cmocka_unit_test(the_courier_takes_the_road_into_the_chasm_and_home),
        cmocka_unit_test(bubbles_lead_into_the_chasm_of_a_real_level_and_home),
        cmocka_unit_test(the_pack_follows_over_both_ladders),
        cmocka_unit_test(the_giant_crosses_every_building),
    };
    return cmocka_run_group_tests(tests, link_demos, leave_scratch_folder);
}
