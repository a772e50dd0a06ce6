#include "cli/runner.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static const char hunt[] = "level: yard.obj\n"
                           "bake: {radius: 0.3, cell_height: 0.05, keep_reachable_from: [[5, 0, 5]], skip: [island]}\n"
                           "seconds: 12\n"
                           "player: {route: [[-5, 0, 0], [-5, 0, 5]]}\n"
                           "npcs:\n"
                           "  - {name: porter, at: [-3, 0, -8], goal: [3, 0, -8]}\n"
                           "  - {name: \"wo\\\"lf\", at: [8, 0, 0], type: chaser}\n"
                           "  - {name: ghost, at: [8, 0, -8]}\n"
                           "events: [{time: 2, remove: ghost}]\n";

static int write_scenario(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    write_text("hunt.yaml", hunt);
    return status;
}

static void json_reports_each_npc(void **state) {
    (void)state;
    json_t *result = run_json("run hunt.yaml");
    assert_int_equal(strlen(text_at(result, "state_hash")), 16);
    assert_between(number_at(result, "step_ms"), 0, number_at(result, "step_ms_max"));
    json_t *npcs = json_object_get(result, "npcs"), *porter = json_array_get(npcs, 0), *ghost = json_array_get(npcs, 2);
    assert_int_equal(json_array_size(npcs), 3);
    assert_string_equal(text_at(porter, "name"), "porter");
    assert_between(number_at(porter, "arrived_at"), 26 / 3.5, 12);
    assert_between(number_at(porter, "repaths"), 1, 3);
    assert_true(json_is_true(json_object_get(porter, "alive")));
    assert_between(number_at(json_array_get(npcs, 1), "arrived_at"), 2, 8);
    assert_true(json_is_null(json_object_get(ghost, "arrived_at")) && json_is_false(json_object_get(ghost, "alive")));
}

static void the_trace_has_ten_samples_a_second_and_the_events(void **state) {
    (void)state;
    run_ok("run hunt.yaml --seconds 3 --trace hunt.jsonl");
    FILE *trace = fopen("hunt.jsonl", "r");
    require(trace, "no trace");
    int players = 0, ghosts = 0, repaths = 0;
    double time = 0;
    for (char text[500]; fgets(text, sizeof text, trace);) {
        json_t *line = json_loads(text, 0, NULL);
        require(line, "not JSON: %s", text);
        assert_between(number_at(line, "t"), time, 3);
        time = number_at(line, "t");
        if (!json_object_get(line, "event")) {
            assert_near(position_of(json_object_get(line, "position")).y, 0, 0.1);
            ghosts += strcmp(text_at(line, "name"), "ghost") == 0;
            if (strcmp(text_at(line, "name"), "player") == 0)
                assert_near(time * 10 - players++, 0, 1e-9);
        } else if (strcmp(text_at(line, "event"), "repath") == 0) {
            repaths += strlen(text_at(line, "reason")) > 0;
        }
        json_decref(line);
    }
    fclose(trace);
    assert_true(players == 31 && ghosts == 21 && repaths >= 2);
}

static void threads_and_a_saved_map_change_nothing(void **state) {
    (void)state;
    char hash[17];
    snprintf(hash, sizeof hash, "%s", text_at(run_json("run hunt.yaml --threads 1 --trace one.jsonl"), "state_hash"));
    assert_string_equal(text_at(run_json("run hunt.yaml --threads 3 --trace three.jsonl"), "state_hash"), hash);
    assert_true(files_are_equal("one.jsonl", "three.jsonl"));
    assert_string_not_equal(text_at(run_json("run hunt.yaml --seconds 1"), "state_hash"), hash);

    run_ok("bake yard.obj -o yard.map --radius 0.3 --cell-height 0.05 --keep-reachable-from 5,0,5 --skip island");
    char saved[sizeof hunt];
    snprintf(saved, sizeof saved, "level: yard.map\n%s", strstr(hunt, "seconds"));
    write_text("saved.yaml", saved);
    run_ok("run saved.yaml --trace saved.jsonl");
    assert_true(files_are_equal("one.jsonl", "saved.jsonl"));
}

static void an_unreachable_goal_is_a_warning(void **state) {
    (void)state;
    write_text("lost.yaml", "level: yard.obj\nseconds: 1\nnpcs: [{name: ann, at: [5, 0, 0], goal: [17, 0, 0]}]");
    Run run = run_sortie("run lost.yaml");
    assert_int_equal(run.status, 0);
    assert_non_null(strstr(run.errors, "ann has a goal at 17,0,0, which is unreachable"));
}

static void bad_input_is_named_and_spares_the_old_trace(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"level: yard.obj\nnpcs: []\nbake: {raduis: 1}", "bad.yaml:3: bake.raduis: unknown key"},
        {"level: yard.obj\nnpcs: []\nbake: {radius: -1}", "bad.yaml:3: bake.radius:"},
        {"level: yard.obj\nnpcs: []\nbake: {up: x}", "bad.yaml:3: bake.up:"},
        {"level: yard.obj\nnpcs: []\nbake: {as_is: 3}", "true or false"},
        {"level: yard.obj\nnpcs: []\nbake: 3", "bad.yaml:3: bake:"},
        {"level: gone.obj\nnpcs: []", "gone.obj"},
        {"level: builtin:castle\nnpcs: []", "builtin:outpost"},
    };
    write_text("old.jsonl", "old");
    write_text("copy.jsonl", "old");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("bad.yaml", cases[i][0]);
        run_refused("run bad.yaml --trace old.jsonl", cases[i][1]);
    }
    assert_true(files_are_equal("old.jsonl", "copy.jsonl"));
    run_refused("run gone.yaml", "gone.yaml");
    run_refused("run hunt.yaml --seconds nan", "--seconds");
    run_refused("run hunt.yaml --seed -1", "--seed");
    run_refused("run hunt.yaml --trace hunt.yaml", "hunt.yaml");
    run_refused("run hunt.yaml --trace no/folder.jsonl", "no/folder.jsonl");
}

// Judged from the final positions alone.
static void assert_surrounded(const json_t *result, size_t chasers) {
    json_t *npcs = json_object_get(result, "npcs"), *player = json_array_get(json_object_get(result, "players"), 0);
    sortie_vec3 centre = position_of(json_object_get(player, "position"));
    assert_int_equal(json_array_size(npcs), chasers);
    unsigned quarters = 0;
    for (size_t i = 0; i < chasers; i++) {
        json_t *npc = json_array_get(npcs, i);
        sortie_vec3 at = position_of(json_object_get(npc, "position"));
        assert_true(number_at(npc, "arrived_at") >= 0);
        assert_between(hypot(at.x - centre.x, at.z - centre.z), 0.8, 6);
        quarters |= 1u << ((at.x > centre.x) + 2 * (at.z > centre.z));
        for (size_t j = 0; j < i; j++) {
            sortie_vec3 other = position_of(json_object_get(json_array_get(npcs, j), "position"));
            assert_between(hypot(at.x - other.x, at.z - other.z), 0.7, 12);
        }
    }
    assert_int_equal(quarters, 15);
    assert_between(number_at(player, "widest_gap"), 360.0 / chasers, 90);
}

static void the_demo_plays_a_fight_and_leaves_a_picture(void **state) {
    (void)state;
    json_t *result = run_json("demo");
    assert_true(number_at(json_object_get(result, "fight"), "deaths") > 0);
    assert_true(number_at(json_object_get(json_object_get(result, "battle"), "manoeuvres"), "last_stand") > 0);
    assert_true(file_exists("demo.png"));
    assert_true(number_at(json_object_get(run_json("demo yard.obj --seconds 10"), "fight"), "shots") > 0);
    run_refused("demo yard.obj --chasers 3 --reds 3", "--chasers plays a chase");
    run_refused("demo yard.obj --tactic dance", "--tactic must be");
}

static void the_demo_stages_a_chase_on_any_level_and_exports_it(void **state) {
    (void)state;
    run_ok("demo yard.obj --export copy.obj");
    double area = number_at(run_json("bake yard.obj -o yard.map"), "area_m2");
    assert_near(number_at(run_json("bake copy.obj -o copy.map"), "area_m2"), area, 0.01);
    assert_surrounded(run_json("demo copy.map --chasers 8 -o yard.png"), 8);
    assert_true(file_exists("yard.png"));
}

static void every_shipped_scenario_starts_without_a_warning(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(symlink(SORTIE_DEMOS, "demos"), 0); // the project's own path may hold spaces
    int status = glob("demos/*.yaml", 0, NULL, &found);
    for (size_t i = 0; status == 0 && i < found.gl_pathc; i++) {
        char arguments[300];
        snprintf(arguments, sizeof arguments, "run %s --seconds 0.1", found.gl_pathv[i]);
        Run run = run_sortie(arguments);
        require(run.status == 0 && !run.errors[0], "%s: %s", arguments, run.errors);
    }
    globfree(&found);
    assert_int_equal(unlink("demos"), 0);
    assert_int_equal(status, 0);
}

static void twenty_chasers_surround_the_player_on_real_levels(void **state) {
    (void)state;
    const char *folder = getenv("SORTIE_LEVELS");
    if (!folder)
        skip();
    static const char *const levels[] = {"dungeon.obj", "ctf_inyard.obj --climb 0.6", "rough.obj"};
    // The last takes longer to read than all the rest of these tests take to run.
    size_t count = getenv("SORTIE_SOAK") ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        char arguments[1000];
        snprintf(arguments, sizeof arguments, "demo %s/%s --chasers 20", folder, levels[i]);
        assert_surrounded(run_json(arguments), 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_reports_each_npc),
        cmocka_unit_test(the_trace_has_ten_samples_a_second_and_the_events),
        cmocka_unit_test(threads_and_a_saved_map_change_nothing),
        cmocka_unit_test(an_unreachable_goal_is_a_warning),
        cmocka_unit_test(bad_input_is_named_and_spares_the_old_trace),
        cmocka_unit_test(the_demo_plays_a_fight_and_leaves_a_picture),
        cmocka_unit_test(the_demo_stages_a_chase_on_any_level_and_exports_it),
        cmocka_unit_test(every_shipped_scenario_starts_without_a_warning),
        cmocka_unit_test(twenty_chasers_surround_the_player_on_real_levels),
    };
    return cmocka_run_group_tests(tests, write_scenario, leave_scratch_folder);
}
