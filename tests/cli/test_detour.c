#include "cli/runner.h"
#include "support/detour_tiles.h"

static int write_files(void **state) {
    int status = enter_scratch_folder(state);
    DetourBytes narrow = sample_detour_set(false), wide = sample_detour_set(true);
    write_bytes("narrow.bin", narrow.data, narrow.size);
    write_bytes("wide.bin", wide.data, wide.size);
    write_bytes("short.bin", wide.data, wide.size - 1);
    write_text("floor.obj", "v -9 0 -9\nv -9 0 20\nv 60 0 20\nv 60 0 -9\nf 1 2 3 4\n");
    return status;
}

static json_t *first_path(const char *arguments) {
    return json_array_get(json_object_get(run_json(arguments), "paths"), 0);
}

static void both_widths_give_one_map(void **state) {
    (void)state;
    run_ok("bake narrow.bin -o narrow.map");
    run_ok("bake wide.bin -o wide.map");
    assert_true(files_are_equal("narrow.map", "wide.map"));
    run_refused("path short.bin --from 1,0,1 --to 2,0,2", "cut short in tile 4 of 4");
    run_refused("bake floor.obj -o floor.map --geometry floor.obj", "is no Detour navmesh");
}

static void paths_heed_areas_flags_and_links(void **state) {
    (void)state;
    assert_near(number_at(first_path("path wide.bin --from 11,0,6 --to 25,0,6"), "length"), 14, 0.2);
    assert_near(number_at(first_path("path wide.bin --from 11,0,6 --to 25,0,6 --forbid flag_2"), "length"), 16.5, 0.2);
    assert_near(number_at(first_path("path wide.bin --from 11,0,6 --to 25,0,6 --cost area_2=9"), "length"), 16.5, 0.2);
    json_t *path = first_path("path wide.bin --from 13,0,2 --to 50,0,2 --detour-link 5=door");
    assert_string_equal(text_at(json_array_get(json_object_get(path, "links"), 0), "kind"), "door");
    assert_string_equal(text_at(first_path("path wide.bin --from 50,0,2 --to 13,0,2"), "status"), "unreachable");
    run_refused("path wide.bin --from 1,0,1 --to 2,0,2 --detour-link 5=lift", "5=ladder");
    run_refused("path wide.bin --from 1,0,1 --to 2,0,2 --detour-exclude 3", "no polygon is left");
}

static int count_cover(const char *arguments) {
    json_t *posts = json_object_get(run_json(arguments), "posts");
    int count = 0;
    for (size_t index = 0; index < json_array_size(posts); index++)
        count += strcmp(text_at(json_array_get(posts, index), "kind"), "cover") == 0;
    return count;
}

static void cover_follows_the_geometry_or_else_the_outline(void **state) {
    (void)state;
    assert_true(count_cover("posts wide.bin") > 4);
    assert_int_equal(count_cover("posts wide.bin --geometry floor.obj"), 0);
}

static void npcs_walk_round_obstacles_jump_and_fight(void **state) {
    (void)state;
    write_text("walk.yaml",
               "level: wide.bin\nbake: {geometry: floor.obj}\nseconds: 30\n"
               "npcs: [{name: porter, at: [1, 0, 2], goal: [50, 0, 2]}]\n"
               "events: [{time: 1, add_obstacle: {name: gate, box: {center: [18, 1, 3], size: [1, 2, 9]}}}]\n");
    json_t *porter = json_array_get(json_object_get(run_json("run walk.yaml"), "npcs"), 0);
    assert_between(number_at(porter, "arrived_at"), 14, 25);
    assert_true(number_at(porter, "repaths") > 0);
    write_text("fight.yaml", "level: wide.bin\nseconds: 20\nencounter: {alerted: true}\nnpcs:\n"
                             "- {name: ann, at: [14, 0, 2], type: rifleman, faction: red}\n"
                             "- {name: bob, at: [34, 0, 6], type: rifleman, faction: blue}\n");
    run_ok("run fight.yaml --trace fight.jsonl");
    char *trace = read_whole("fight.jsonl", NULL);
    assert_non_null(strstr(trace, "\"shot\""));
    free(trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_widths_give_one_map),
        cmocka_unit_test(paths_heed_areas_flags_and_links),
        cmocka_unit_test(cover_follows_the_geometry_or_else_the_outline),
        cmocka_unit_test(npcs_walk_round_obstacles_jump_and_fight),
    };
    return cmocka_run_group_tests(tests, write_files, leave_scratch_folder);
}
