// Three faults are planted in a level, and each tool must point at each. Also `profile`, `telemetry` and their files.
#include "cli/runner.h"

#include "tools/telemetry/database.h"
#include "tools/vectors.h"

#include <stdio.h>

// A yard from 0 to 40 by 30. An island lies beyond its west side; a wall at X = 30 shuts off a room, but for a door at
// Z = 15; and a wall at X = 15 has a near gap at Z = 4 and a far one at Z = 27.
static void write_markup(const char *path, bool sound) {
    char text[2048];
    double door = sound ? 2 : 0.7;
    snprintf(text, sizeof text,
             "places: [{name: start, at: [8, 0, 4]}, {name: island, at: [-7, 0, 20]}, {name: room, at: [36, 0, 5]},"
             " {name: field, at: [22, 0, 4]}]\n"
             "shapes:\n"
             "- box: {center: [30, 1, 0], size: [0.4, 3, %g]}\n- box: {center: [30, 1, 30], size: [0.4, 3, %g]}\n"
             "- box: {center: [15, 1, 0], size: [0.4, 3, 5]}\n- box: {center: [15, 1, 15.5], size: [0.4, 3, 20]}\n%s",
             30 - door, 30 - door,
             sound ? "links: [{from: [1, 0, 20], to: [-3, 0, 20], two_way: true}]\n"
                   : "obstacles: [{name: stray, box: {center: [15, 1, 4], size: [1, 2, 3]}}]\n");
    write_text(path, text);
}

static int play_faulty_level(void **state) {
    int status = enter_scratch_folder(state);
    write_text("yard.obj", "v 0 0 0\nv 0 0 30\nv 40 0 30\nv 40 0 0\nf 1 2 3 4\n"
                           "v -10 0 18\nv -10 0 22\nv -2 0 22\nv -2 0 18\nf 5 6 7 8\n");
    write_markup("sound.yaml", true);
    write_markup("faulty.yaml", false);
    write_text("run.yaml", "level: faulty.map\nseconds: 20\nnpcs:\n"
                           "- {name: \"x'); DROP TABLE runs; --</script>\", at: [8, 0, 8], goal: island}\n"
                           "- {name: guest, at: [22, 0, 8], goal: room}\n- {name: porter, at: start, goal: field}\n");
    status = status ? status : run_sortie("bake yard.obj --markup faulty.yaml -o faulty.map").status;
    return status ? status : run_sortie("run run.yaml --telemetry runs.db --record run.rec").status;
}

static void require_place(const json_t *result, const char *kind, const char *cause, sortie_vec3 near, double within) {
    const json_t *places = json_object_get(result, kind);
    for (size_t index = 0; index < json_array_size(places); index++) {
        const json_t *place = json_array_get(places, index);
        if ((!cause || strcmp(text_at(place, "cause"), cause) == 0) &&
            distance_between(position_of(json_object_get(place, "position")), near) < within)
            return;
    }
    require(false, "no %s near %g,%g in %s", kind, near.x, near.z, json_dumps(places, 0));
}

static void the_heatmap_points_at_each_fault(void **state) {
    (void)state;
    json_t *result = run_json("heatmap faulty.map runs.db -o heat.png --pixels-per-metre 4");
    require_place(result, "failures", "no_link", (sortie_vec3){-1, 0, 20}, 1);
    require_place(result, "failures", "too_narrow", (sortie_vec3){30, 0, 15}, 1);
    require_place(result, "detours", "obstacle", (sortie_vec3){15, 0, 4}, 1.5);
    assert_non_null(strstr(text_at(json_array_get(json_object_get(result, "detours"), 0), "hint"), "\"stray\""));
    assert_int_equal(json_array_size(json_object_get(result, "failures")), 2);
    assert_int_equal(json_array_size(json_object_get(result, "stalls")), 0);
    assert_true(file_exists("heat.png"));
}

static void the_route_checker_the_difference_and_why_point_at_each_fault(void **state) {
    (void)state;
    run_ok("bake yard.obj --markup sound.yaml -o sound.map");
    assert_near(number_at(run_json("routes record sound.map --places -o sound.routes"), "complete"), 12, 0);
    Run run = run_sortie("routes check faulty.map sound.routes");
    assert_int_equal(run.status, 1);
    assert_non_null(strstr(run.output, "start to island: was complete, is unreachable"));
    assert_non_null(strstr(run.output, "field to room: was complete, is unreachable"));
    assert_non_null(strstr(run.output, "start to field: moved"));
    assert_true(number_at(run_json("image faulty.map --diff sound.map -o d.svg --region 14,2,16,6"), "lost_m2") > 3);
    assert_true(number_at(run_json("image faulty.map --diff sound.map -o d.svg --region 29,14,31,16"), "lost_m2") > 1);
    assert_string_equal(text_at(run_json("why faulty.map 15,0,4"), "reason"), "blocked");
    assert_string_equal(text_at(run_json("why faulty.map 30,0,15"), "reason"), "near_edge");
}

static void run_sql(const char *path, const char *sql) {
    sqlite3 *database = NULL;
    sqlite3_open(path, &database);
    require(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(database));
    sqlite3_close(database);
}

static void runs_add_up_and_names_stay_text(void **state) {
    (void)state;
    double once = number_at(run_json("heatmap faulty.map runs.db"), "footprints");
    assert_near(once, 3 * 20 * 10, 0);
    run_ok("telemetry run.rec run.rec -o twice.db");
    run_refused("telemetry run.rec run.yaml -o twice.db", "run.yaml: not a Sortie recording");
    json_t *result = run_json("heatmap faulty.map twice.db");
    assert_near(number_at(result, "runs"), 2, 0);
    assert_near(number_at(result, "footprints"), 2 * once, 0);
    Database database;
    Failure failure;
    database_open(&database, "twice.db", false, &failure);
    sqlite3_stmt *row = database_prepare(&database, "SELECT name, outcome FROM requests WHERE to_x = -7");
    assert_true(database_step(&database, row));
    assert_string_equal((const char *)sqlite3_column_text(row, 0), "x'); DROP TABLE runs; --</script>");
    assert_string_equal((const char *)sqlite3_column_text(row, 1), "partial");
    sqlite3_finalize(row);
    assert_true(database_close(&database));

    run_sql("other.db", "CREATE TABLE pets (name)");
    run_refused("run run.yaml --telemetry other.db", "not a telemetry database");
    run_refused("run run.yaml --telemetry run.yaml", "not a database");
    run_refused("heatmap faulty.map missing.db", "missing.db");
    assert_false(file_exists("missing.db"));
}

// The sandbox neither falls nor jams, so these footprints are made up.
static void stalls_falls_and_unvisited_ground_are_found(void **state) {
    (void)state;
    run_ok("run run.yaml --seconds 0 --telemetry made.db");
    run_sql("made.db", "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 50)"
                       " INSERT INTO footprints SELECT 1, i / 10.0, 1, 'a', 'moving', 5, 0, 5 FROM n"
                       " UNION ALL SELECT 1, i / 10.0, 2, 'b', 'arrived', 9, 0, 9 FROM n"
                       " UNION ALL SELECT 1, i / 10.0, 3, 'c', 'off_mesh', 0.1, -i * i / 20.0, 12 FROM n"
                       " UNION ALL SELECT 1, i / 10.0, 4, 'd', 'acting', 3, -i * i / 20.0, 25 FROM n");
    json_t *result = run_json("heatmap faulty.map made.db --show unvisited -o made.svg");
    const char *const kinds[] = {"stalls", "falls"};
    for (int kind = 0; kind < 2; kind++) {
        assert_int_equal(json_array_size(json_object_get(result, kinds[kind])), 1);
        assert_near(number_at(json_array_get(json_object_get(result, kinds[kind]), 0), "weight"), kind ? 1 : 5, 0.11);
    }
    require_place(result, "stalls", NULL, (sortie_vec3){5, 0, 5}, 0.1);
    require_place(result, "falls", NULL, (sortie_vec3){0.1, 0, 12}, 0.5);
    assert_between(number_at(json_array_get(json_object_get(result, "unvisited"), 0), "weight"), 600, 30 * 30);
}

static void a_profile_agrees_with_its_trace(void **state) {
    (void)state;
    json_t *result = run_json("profile run.yaml --seconds 10 -o trace.json --top 2");
    const json_t *paths = json_object_get(json_object_get(result, "totals"), "path");
    assert_near(number_at(result, "frames"), 300, 0);
    assert_near(number_at(paths, "most_requests"), 3, 0);
    assert_int_equal(json_array_size(json_object_get(result, "slowest_requests")), 2);
    json_t *trace = json_load_file("trace.json", 0, NULL), *events = json_object_get(trace, "traceEvents");
    double microseconds = 0, steps = 0;
    for (size_t index = 0; index < json_array_size(events); index++) {
        const json_t *event = json_array_get(events, index);
        microseconds += strcmp(text_at(event, "name"), "path") == 0 ? number_at(event, "dur") : 0;
        steps += strcmp(text_at(event, "name"), "step") == 0;
    }
    json_decref(trace);
    assert_true(steps == 300 && microseconds > 0);
    assert_near(microseconds / 1000 / 300, number_at(paths, "mean_ms"), 2e-6);
    assert_non_null(strstr(run_ok("profile run.rec --top 9"), "path for porter from 8.0,0.0,4.0 to 22.0,0.0,4.0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heatmap_points_at_each_fault),
        cmocka_unit_test(the_route_checker_the_difference_and_why_point_at_each_fault),
        cmocka_unit_test(runs_add_up_and_names_stay_text),
        cmocka_unit_test(stalls_falls_and_unvisited_ground_are_found),
        cmocka_unit_test(a_profile_agrees_with_its_trace),
    };
    return cmocka_run_group_tests(tests, play_faulty_level, leave_scratch_folder);
}
