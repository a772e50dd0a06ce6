// Files as people save them give the clean file's result, or a message that names the cause.
#include "cli/runner.h"

#define PORTER "npcs:\n- {name: porter, at: [1, 0, 5], goal: [2, 0, 7]}\n"

static int write_floor(void **state) {
    int status = enter_scratch_folder(state);
    write_text("floor.obj", "v 0 0 0\nv 0 0 9.5\nv 9.5 0 9.5\nf 1 2 3\n");
    return status;
}

static void an_obj_may_have_been_through_a_spreadsheet(void **state) {
    (void)state;
    write_text("sól.OBJ", "\xEF\xBB\xBFMy level\r\n\r\nV;0;0;0\r\nV;0;0;9,5\r\nv 9,5 0 9,5\r\nF;1;2;3;\r\n");
    run_ok("bake floor.obj -o clean.map");
    run_ok("bake sól.OBJ -o saved.map");
    assert_true(files_are_equal("clean.map", "saved.map"));
}

static void a_scenario_may_come_from_windows(void **state) {
    (void)state;
    write_text("clean.yaml", "level: floor.obj\nseconds: 2\n" PORTER);
    write_text("saved.yaml", "\xEF\xBB\xBFlevel: .\\floor.obj\r\n\r\nseconds: 2\r\n" PORTER);
    char *clean = strdup(text_at(run_json("run clean.yaml"), "state_hash"));
    assert_string_equal(text_at(run_json("run saved.yaml"), "state_hash"), clean);
    free(clean);
}

static void slips_in_yaml_are_named(void **state) {
    (void)state;
    const char *const slips[][2] = {
        {"My scenario\n\nlevel: floor.obj\n" PORTER, ":1: the line has no \"key:\""},
        {"```yaml\nlevel: floor.obj\n" PORTER, ":1: remove the ```"},
        {"level: floor.obj\nbake:\n\tradius: 1\n" PORTER, ":3: the line is indented with a tab"},
        {"level:\xC2\xA0"
         "floor.obj\n" PORTER,
         ":1: a no-break space"},
        {"level: floor.obj\nseconds: 1,5\n" PORTER, "write decimals with a point"},
        {"level: floor.obj\nbake: {radius: 0,5}\n" PORTER, "write decimals with a point"},
        {"Level: floor.obj\n" PORTER, "did you mean \"level\"?"},
    };
    for (size_t index = 0; index < sizeof slips / sizeof *slips; index++) {
        write_text("slip.yaml", slips[index][0]);
        run_refused("run slip.yaml", slips[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_may_have_been_through_a_spreadsheet),
        cmocka_unit_test(a_scenario_may_come_from_windows),
        cmocka_unit_test(slips_in_yaml_are_named),
    };
    return cmocka_run_group_tests(tests, write_floor, leave_scratch_folder);
}
