// `sortie query`, its examples, its pictures, and queries in scenarios.
#include "cli/runner.h"

#include <stdio.h>
#include <unistd.h>

#define SCENE                                                                                                          \
    "yard.obj --markup q.yaml --query lurk --npc -2,0,0 --target -8,0,0 --candidate -2,0,3 --candidate 2,0,0 "         \
    "--candidate 17,0,0 --candidate -7,0,0"

static void write_query(double weight) {
    char text[512];
    snprintf(text, sizeof text,
             "queries:\n"
             "- name: lurk\n"
             "  scores: add\n"
             "  sources: {kind: points}\n"
             "  tests:\n"
             "  - {measure: distance, least: 3, name: not_too_near}\n"
             "  - {measure: path_length, curve: [[0, 1], [20, 0]]}\n"
             "  - {measure: protection, curve: [[0, 0], [1, 1]], weight: %g}\n",
             weight);
    write_text("q.yaml", text);
    write_yard("yard.obj");
}

static void the_choice_is_explained(void **state) {
    (void)state;
    write_query(1);
    const json_t *result = run_json("query " SCENE " --rival -2,0,3"),
                 *candidates = json_object_get(result, "candidates");
    assert_near(position_of(json_object_get(result, "position")).x, 2, 0.01);
    assert_string_equal(text_at(json_array_get(candidates, 2), "rejected_by"), "unreachable");
    assert_string_equal(text_at(json_array_get(candidates, 3), "rejected_by"), "not_too_near");
    assert_near(number_at(json_array_get(json_object_get(json_array_get(candidates, 0), "tests"), 1), "score"), 0.85,
                0.01);
    const json_t *comparison = json_object_get(result, "comparison");
    assert_string_equal(text_at(comparison, "deciding_test"), "protection");
    double tie = number_at(json_array_get(json_object_get(comparison, "swaps"), 1), "tie_weight");
    write_query(tie * 0.95);
    assert_near(position_of(json_object_get(run_json("query " SCENE), "position")).x, -2, 0.01);
    assert_non_null(strstr(run_ok("query " SCENE), "would swap if the weight of protection"));
    assert_non_null(strstr(run_ok("query " SCENE " --rival -7,0,0"),
                           "rejected by not_too_near: it measures 1, and the least is 3"));
    run_refused("query yard.obj --markup q.yaml --query lurks --npc 1,0,1", "the markup has lurk");
    run_refused("query yard.obj --markup q.yaml --query lurk --npc 90,0,1", "no ground");
    run_refused("query yard.obj --query lurk", "--npc");
    run_refused("query " SCENE " --save e.yaml", "--prefer");
}

static void the_queries_of_fighters_are_built_in_and_can_be_replaced(void **state) {
    (void)state;
    const char *engage = "query builtin:outpost --query engage --npc -3,0,4 --target -22,0,0";
    sortie_vec3 post = position_of(json_object_get(run_json(engage), "position"));
    assert_between(hypot(post.x + 22, post.z), 5, 25);
    write_yard("yard.obj");
    write_text("own.yaml", "queries: [{name: engage, sources: {kind: points}}]");
    const char *own = "query yard.obj --markup own.yaml --query engage --npc 1,0,1 --candidate 2,0,0";
    assert_near(position_of(json_object_get(run_json(own), "position")).x, 2, 0.01);
    run_refused("query yard.obj --query engaeg --npc 1,0,1", "did you mean engage?");
}

static void saved_examples_run_as_checks(void **state) {
    (void)state;
    write_query(1);
    run_ok("query " SCENE " --prefer 2,0,0 --rival -2,0,3 --save e.yaml");
    run_ok("query " SCENE " --crouching --ally 5,0,5 --zone 0,0,0 --point 1,0,1 --most-range 9 --prefer -2,0,3 --rival "
           "-7,0,0 --save e.yaml");
    run_ok("bake yard.obj --markup q.yaml -o yard.map");
    assert_non_null(strstr(run_ok("query yard.map --check e.yaml"), "2 of 2 examples hold"));
    write_query(0.1);
    Run run = run_sortie("query yard.map --markup q.yaml --check e.yaml");
    assert_int_equal(run.status, 1);
    assert_true(strstr(run.output, "e.yaml:2") && strstr(run.output, "would swap") && strstr(run.output, "1 of 2"));
    write_text("far.yaml",
               "examples: {query: lurk, npc: [1, 0, 1], candidates: [[2, 0, 2]], prefer: [9, 0, 9], rival: [2, 0, 2]}");
    assert_int_equal(run_sortie("query yard.map --check far.yaml").status, 1);
    write_text("other.yaml", "level: yard.obj\n");
    run_refused("query " SCENE " --prefer 2,0,0 --rival -2,0,3 --save other.yaml", "other.yaml");
    char *kept = read_whole("other.yaml", NULL);
    assert_string_equal(kept, "level: yard.obj\n");
    free(kept);
}

static void the_result_is_drawn(void **state) {
    (void)state;
    write_query(1);
    run_ok("image " SCENE " --region -12,-12,22,12 -o first.png");
    write_query(0.1);
    run_ok("image " SCENE " --region -12,-12,22,12 -o second.png");
    assert_false(files_are_equal("first.png", "second.png"));
}

static void the_demo_queries_find_places(void **state) {
    (void)state;
    write_yard("yard.obj");
    assert_int_equal(symlink(SORTIE_DEMOS, "demos"), 0);
    const json_t *result =
        run_json("query yard.obj --markup demos/markup/queries.yaml --query hide --npc -2,0,3 --target -8,0,0");
    assert_between(position_of(json_object_get(result, "position")).x, 0, 3);
    result = run_json(
        "query yard.obj --markup demos/markup/queries.yaml --flight 0.3 --query hover --npc 5,2,0 --target -5,0,0");
    assert_between(position_of(json_object_get(result, "position")).y, 4, 9);
    run_refused("query yard.obj --markup demos/markup/queries.yaml --query hover --npc 5,2,0", "--flight");
}

static void an_npc_follows_a_query_that_changes_in_play(void **state) {
    (void)state;
    write_yard("yard.obj");
    write_text("s.yaml", "level: yard.obj\n"
                         "seconds: 14\n"
                         "markup:\n"
                         "  queries: &q {name: spot, sources: {kind: grid, radius: 30}, tests: {measure: distance, "
                         "curve: [[0, 0], [30, 1]]}}\n"
                         "player: {route: [[-8, 0, 8]]}\n"
                         "npcs: [{at: [4, 0, 8], query: spot}]\n"
                         "events: [{time: 6, add: {queries: {<<: *q, tests: {measure: distance, least: 2, curve: [[0, "
                         "1], [30, 0]]}}}}]\n");
    sortie_vec3 fled = position_of(
        json_object_get(json_array_get(json_object_get(run_json("run s.yaml --seconds 6"), "npcs"), 0), "position"));
    assert_true(fled.x > 7 && fled.z < -7);
    sortie_vec3 back =
        position_of(json_object_get(json_array_get(json_object_get(run_json("run s.yaml"), "npcs"), 0), "position"));
    assert_between(hypot(back.x + 8, back.z - 8), 1.9, 7);
    write_text("bad.yaml", "level: yard.obj\nnpcs: [{name: ann, at: [4, 0, 8], query: spot}]\n");
    run_refused("run bad.yaml", "ann: no query is named spot");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_choice_is_explained),
        cmocka_unit_test(the_queries_of_fighters_are_built_in_and_can_be_replaced),
        cmocka_unit_test(saved_examples_run_as_checks),
        cmocka_unit_test(the_result_is_drawn),
        cmocka_unit_test(the_demo_queries_find_places),
        cmocka_unit_test(an_npc_follows_a_query_that_changes_in_play),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
