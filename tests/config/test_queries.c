// Reloading queries into a running world.
#include "config/queries.h"
#include "support/check.h"

#include <stdio.h>

static const char *load(sortie_world *world, const char *text) {
    static ConfigDocument document;
    bool loaded = config_parse(&document, "tuning.yaml", text, strlen(text)) && config_load_queries(&document, world);
    static char message[CONFIG_MESSAGE_SIZE];
    memcpy(message, document.message, sizeof message);
    config_free(&document);
    return loaded ? "" : message;
}

static sortie_query get(const sortie_world *world, const char *name) {
    sortie_query query;
    sortie_query_init(&query);
    assert_ok(sortie_query_get(world, name, &query, &error));
    return query;
}

static void a_reload_replaces_all_or_nothing(void **state) {
    (void)state;
    sortie_world *world;
    assert_ok(sortie_world_create(NULL, NULL, &world, &error));
    assert_string_equal(load(world, "queries: {name: near, sources: {kind: grid, radius: 9}}"), "");
    assert_string_equal(load(world,
                             "places: []\n"
                             "queries:\n"
                             "- name: near\n"
                             "  scores: add\n"
                             "  sources: [{kind: posts, post_kinds: [cover, perch], around: target, radius: 7}]\n"
                             "  tests: [{curve: [[0, 1], [8, 0.5]], weight: 3, measure: sight}]\n"),
                        "");
    static const struct {
        const char *test, *words;
    } faults[] = {
        {"{measure: hight, least: 1}",
         "tuning.yaml:3: queries[1].tests.measure: unknown measure \"hight\"; did you mean \"height\""},
        {"{measure: height}", "does nothing"},
        {"{measure: height, least: 2, most: 1}", "nothing could pass"},
        {"{measure: height, curve: [[1, 0], [0, 1]]}", "rising"},
        {"{measure: height, curve: [[0, 0], [1, 2]]}", "from 0 to 1"},
        {"{measure: height, curve: [0, 1]}", "[value, score]"},
        {"{measure: height, curve: [[0, 0], [1, 1]], weight: 2}", "at most 1"},
        {"{measure: height, least: 1, post_kinds: cover}", "post_kind"},
        {"{measure: area, least: 1}", "areas"},
        {"{measure: custom, least: 1}", "name"},
    };
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        char text[256] =
            "queries:\n- {name: near, sources: {kind: ring}}\n- {name: far, sources: {kind: ring}, tests: ";
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s}\n", faults[index].test);
        const char *message = load(world, text);
        require(strstr(message, faults[index].words), "\"%s\" lacks \"%s\"", message, faults[index].words);
    }
    sortie_query query = get(world, "near");
    assert_true(query.adds && query.sources[0].kind == SORTIE_SOURCE_POSTS && query.sources[0].radius == 7);
    assert_int_equal(query.sources[0].post_kinds, 1 << SORTIE_POST_COVER | 1 << SORTIE_POST_PERCH);
    assert_true(query.tests[0].anchor == SORTIE_ANCHOR_TARGET && query.tests[0].weight == 3 &&
                query.tests[0].curve[1].value == 8);
    sortie_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reload_replaces_all_or_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
