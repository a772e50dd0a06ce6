// Routines, levels of detail and the manner of walking, as scenarios ask for them.
#include "runner.h"

static int enter_yard(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    return status;
}

static json_t *play(const char *scenario) {
    write_text("play.yaml", scenario);
    return json_object_get(run_json("run play.yaml --trace trace.jsonl"), "npcs");
}

static double count_of(const json_t *npcs, size_t index, const char *key) {
    return number_at(json_object_get(json_array_get(npcs, index), "routine"), key);
}

static bool was_traced(const char *words) {
    char *trace = read_whole("trace.jsonl", NULL);
    bool found = strstr(trace, words) != NULL;
    free(trace);
    return found;
}

#define ROUND "routine: [{fetch: [-8, 0, -8], seconds: 4}, {deliver: [-8, 0, 8], seconds: 4}]"

// A lap is 8 s of standing and about 9 s of walking.
static void time_passes_for_all_but_the_suspended(void **state) {
    (void)state;
    json_t *npcs = play("level: yard.obj\nseconds: 10\nplayer: {route: [18, 0, 0]}\ndetail: {full_range: 5}\n"
                        "npcs:\n- {at: [-8, 0, 0], " ROUND "}\n- {at: [-6, 0, 0], detail: full, " ROUND "}\n"
                        "- {at: [-4, 0, 0], detail: suspended, " ROUND "}\n"
                        "- {at: [5, 0, 0], patrol: [[5, 0, -8], [5, 0, 8]]}\n"
                        "events: {time: 5, fast_forward: 1700}");
    assert_near(count_of(npcs, 0, "delivered"), 100, 5);
    assert_near(count_of(npcs, 1, "delivered"), 100, 5);
    assert_true(count_of(npcs, 2, "tasks_done") == 0 && count_of(npcs, 3, "laps") > 150);
    assert_string_equal(text_at(json_array_get(npcs, 0), "detail"), "low");
    assert_string_equal(text_at(json_array_get(npcs, 1), "detail"), "full");
}

static void an_order_interrupts_a_routine_until_it_is_resumed(void **state) {
    (void)state;
    json_t *npcs = play("level: yard.obj\nseconds: 30\n"
                        "npcs: [{name: a, at: [-8, 0, 0], " ROUND "}, {name: b, at: [-6, 0, 0], " ROUND "}]\n"
                        "events:\n- {time: 1, set_goal: {name: a, goal: [-3, 0, 0]}}\n"
                        "- {time: 1, set_goal: {name: b, goal: [-3, 0, 3]}}\n- {time: 8, resume: a}");
    assert_true(count_of(npcs, 0, "delivered") == 1 && count_of(npcs, 1, "tasks_done") == 0);
}

#define FORD(keys)                                                                                                     \
    "level: yard.obj\nseconds: 12\nnpcs: {at: [5, 0, -7], goal: [5, 0, 7], " keys "}\n"                                \
    "markup: {areas: [{name: sand}, {name: ford}], volumes: {areas: ford, box: {center: [5, 0, 0], size: [12, 2, "     \
    "7]}}}"

static void areas_that_slow_and_trip_go_by_name(void **state) {
    (void)state;
    double dry = number_at(json_array_get(play(FORD("wading_areas: sand, stumble_areas: sand")), 0), "arrived_at");
    assert_false(was_traced("stumbled"));
    json_t *npcs = play(FORD("wading_areas: [ford], stumble_areas: ford, stumble_chance: 1"));
    assert_near(number_at(json_array_get(npcs, 0), "arrived_at") - dry, 7 / 3.5, 0.4);
    assert_true(was_traced("stumbled"));
    write_text("play.yaml", FORD("wading_areas: fjord"));
    run_refused("run play.yaml", "fjord");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_passes_for_all_but_the_suspended),
        cmocka_unit_test(an_order_interrupts_a_routine_until_it_is_resumed),
        cmocka_unit_test(areas_that_slow_and_trip_go_by_name),
    };
    return cmocka_run_group_tests(tests, enter_yard, leave_scratch_folder);
}
