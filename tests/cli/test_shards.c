#include "cli/runner.h"

#include <stdio.h>

#define FLAGS " --auto-links --radius 0.3 --markup paint.yaml"
#define PRUNED " --keep-reachable-from 1,0,1"

// A floor 30 m square, with a platform that is 1 m up and a roof that is out of reach.
static void write_block(const char *path, const char *material, int platform_x) {
    char text[512];
    snprintf(text, sizeof text,
             "usemtl %s\nv 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nf 1 2 3 4\n"
             "v %d 1 5\nv %d 1 9\nv 29 1 9\nv 29 1 5\nf 5 6 7 8\nv 5 9 5\nv 5 9 9\nv 9 9 9\nv 9 9 5\nf 9 10 11 12\n",
             material, platform_x, platform_x);
    write_text(path, text);
}

static int write_world(void **state) {
    int status = enter_scratch_folder(state);
    write_block("grass.obj", "grass", 22);
    write_block("mud.obj", "mud", 22);
    write_text("paint.yaml", "areas: [{name: mire, cost: 3}]\npaint: [{material: mud, areas: mire}]\n"
                             "obstacles: [{box: {center: [60, 1, 15], size: [9, 2, 3]}}]\n");
    write_text("world.yaml", "files:\n"
                             "- {file: grass.obj, bounds: {min: [0, 0, 0], max: [30, 9, 30]}}\n"
                             "- {file: grass.obj, at: [30, 0, 0], bounds: {min: [30, 0, 0], max: [60, 9, 30]}}\n"
                             "- {file: grass.obj, at: [60, 0, 0], bounds: {min: [60, 0, 0], max: [90, 9, 30]}}\n"
                             "- {file: mud.obj, at: [90, 0, 0], bounds: {min: [90, 0, 0], max: [120, 9, 30]}}\n");
    return status;
}

static void bake_shards(const char *arguments) {
    for (int number = 1; number <= 3; number++) {
        char command[256];
        snprintf(command, sizeof command, "bake %s --shard %d/3 -o %d.shard", arguments, number, number);
        run_ok(command);
    }
}

static double tiles(json_t *report, const char *key) {
    return number_at(json_object_get(report, "cache"), key);
}

static void assert_merges_to(const char *arguments, const char *whole) {
    json_t *report = run_json(arguments);
    assert_true(tiles(report, "tiles_baked") == 0 && tiles(report, "tiles_reused") > 0);
    assert_true(number_at(report, "links") > 0 && number_at(report, "removed_polygons") > 0);
    assert_true(files_are_equal("merged.map", whole));
}

static void one_file_merges_to_the_same_bytes(void **state) {
    (void)state;
    run_ok("bake mud.obj -o whole.map --no-geometry" FLAGS PRUNED);
    bake_shards("mud.obj --no-geometry" FLAGS PRUNED);
    assert_merges_to("merge 3.shard 1.shard 2.shard -o merged.map", "whole.map");
}

static void a_shard_reads_only_the_files_near_it(void **state) {
    (void)state;
    run_ok("bake world.yaml -o whole.map" FLAGS PRUNED);
    bake_shards("world.yaml" FLAGS);
    assert_int_equal(rename("mud.obj", "away.obj"), 0);
    run_ok("bake world.yaml --shard 1/3 -o 1.shard" FLAGS);
    assert_merges_to("merge 1.shard 2.shard 3.shard -o merged.map" PRUNED, "whole.map");
    assert_int_equal(rename("away.obj", "mud.obj"), 0);
}

static void gnu_parallel_spreads_the_shards(void **state) {
    (void)state;
    if (system("parallel --version >/dev/null 2>&1") != 0) // NOLINT(cert-env33-c): as a build script would
        skip();
    run_ok("bake world.yaml -o whole.map" FLAGS PRUNED);
    const char *farm = "seq 2 | PARALLEL_HOME=. parallel --halt now,fail=1 -q '" SORTIE_COMMAND
                       "' bake world.yaml --shard {}/2 -o farm{}.shard" FLAGS " >/dev/null";
    assert_int_equal(system(farm), 0); // NOLINT(cert-env33-c): likewise
    assert_merges_to("merge farm1.shard farm2.shard -o merged.map" PRUNED, "whole.map");
}

static void faulty_sets_are_refused(void **state) {
    (void)state;
    bake_shards("grass.obj");
    run_refused("merge 1.shard 3.shard -o bad.map", "shard 2/3 is missing");
    run_refused("merge 1.shard 1.shard -o bad.map", "both shard 1/3");
    run_refused("merge grass.obj -o bad.map", "is not a shard");
    run_refused("path 1.shard --from 1,0,1 --to 2,0,2", "sortie merge");
    run_refused("bake grass.obj --shard 0/3 -o bad.map", "I from 1 to N");
    size_t size = 0;
    char *bytes = read_whole("2.shard", &size);
    write_bytes("2.shard", bytes, size - 1);
    free(bytes);
    run_refused("merge 1.shard 2.shard 3.shard -o bad.map", "2.shard: the shard is damaged");
    run_ok("bake grass.obj --shard 2/3 -o 2.shard --radius 0.5");
    run_refused("merge 1.shard 2.shard 3.shard -o bad.map", "different flags");
    run_ok("bake mud.obj --shard 2/3 -o 2.shard");
    run_refused("merge 1.shard 2.shard 3.shard -o bad.map", "different levels");
    write_text("tight.yaml", "files:\n- {file: grass.obj, bounds: {min: [0, 0, 0], max: [20, 9, 30]}}\n");
    run_refused("bake tight.yaml -o bad.map", "max: [30.00, 9.00, 30.00]");
    assert_false(file_exists("bad.map"));
}

static void only_changed_tiles_are_baked_again(void **state) {
    (void)state;
    const char *bake = "bake world.yaml -o cached.map --cache world.cache" FLAGS PRUNED;
    double all = tiles(run_json(bake), "tiles_baked");
    assert_true(tiles(run_json(bake), "tiles_reused") == all);
    write_block("mud.obj", "mud", 20);
    assert_true(tiles(run_json(bake), "tiles_baked") == 1);
    run_ok("bake world.yaml -o whole.map" FLAGS PRUNED);
    assert_true(files_are_equal("cached.map", "whole.map"));
    assert_true(tiles(run_json("bake world.yaml -o cached.map --cache world.cache"), "tiles_reused") == 0);
    run_refused("bake world.yaml -o cached.map --cache whole.map", "name another cache");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_file_merges_to_the_same_bytes),  cmocka_unit_test(a_shard_reads_only_the_files_near_it),
        cmocka_unit_test(gnu_parallel_spreads_the_shards),    cmocka_unit_test(faulty_sets_are_refused),
        cmocka_unit_test(only_changed_tiles_are_baked_again),
    };
    return cmocka_run_group_tests(tests, write_world, leave_scratch_folder);
}
