#include "support/check.h"

#include "config/scenario_file.h"

#include <sortie/bake.h>
#include <stdio.h>

#define START "level: yard.obj\n"
#define PLAYER "player: {route: [[0, 0, 0]]}\n"
#define ANN "npcs: [{name: ann, at: [0, 0, 0]}]\n"

static const char full_text[] =
    "# A comment.\n"
    "events:\n"
    "  - {time: 5, set_goal: {name: porter, goal: [1, 2, 3]}}\n"
    "  - {time: 2.5, remove: wolf}\n"
    "  - {time: 6, chase: {name: porter, target: bob}}\n"
    "  - {time: 7, teleport: {name: player, to: [4, 5, 6]}}\n"
    "level: yard.glb\n"
    "bake: {radius: 0.3}\n"
    "seconds: 90\n"
    "seed: 18446744073709551615\n"
    "encounter: {alerted: true}\n"
    "npcs:\n"
    "  - {name: porter, at: [2, 0, 9], goal: [80, 4, -7], speed: 2.5}\n"
    "  - {name: wolf, at: [9, 0, 9], type: chaser, target: bob, radius: 1}\n"
    "  - {at: [1e2, -.5, +3], patrol: [[0, 0, 0], [5, 0, 6]],\n"
    "     acceleration: 3, turn_rate: 90, priority: 4, immovable: true,\n"
    "     wading_areas: [ford, bog], wading_speed: 0.25, stumble_areas: rocks, stumble_chance: 1}\n"
    "player:\n"
    "  - {route: [[0, 0, 0], [30, 0, 5]], speed: 4, invulnerable: true}\n"
    "  - {name: bob, route: [7, 8, 9]}\n";

static void parse_bytes(ScenarioFile *file, const char *path, const void *bytes, size_t size) {
    require(scenario_file_parse(file, path, bytes, size), "%s", file->document.message);
}

static void parse(ScenarioFile *file, const char *text) {
    parse_bytes(file, "a.yaml", text, strlen(text));
}

static void refuse(const char *text, const char *words) {
    ScenarioFile file;
    sortie_geometry *geometry = NULL;
    sortie_map *map = NULL;
    assert_int_equal(sortie_geometry_create(NULL, &geometry, NULL), SORTIE_OK);
    assert_int_equal(sortie_map_bake(geometry, NULL, &map, NULL), SORTIE_OK);
    require(!scenario_file_parse(&file, "a.yaml", text, strlen(text)) || !scenario_file_bind(&file, map),
            "accepted: %.200s", text);
    sortie_map_destroy(map);
    sortie_geometry_destroy(geometry);
    require(strstr(file.document.message, words), "\"%s\" lacks \"%s\"", file.document.message, words);
    config_free(&file.document);
}

static void assert_position(sortie_vec3 position, double x, double y, double z) {
    assert_true(position.x == x && position.y == y && position.z == z);
}

static void every_key_is_read_in_any_order(void **state) {
    (void)state;
    ScenarioFile file;
    parse(&file, full_text);
    const Scenario *scenario = &file.scenario;
    assert_string_equal(file.level, "yard.glb");
    assert_string_equal(config_find(file.bake, "radius")->text, "0.3");
    assert_true(scenario->seconds == 90 && scenario->seed == UINT64_MAX && scenario->encounter.alerted);
    assert_true(scenario->player_count == 2 && scenario->npc_count == 3 && scenario->event_count == 4);

    const ScenarioPlayer *players = scenario->players;
    assert_string_equal(players[0].name, "player");
    assert_true(players[0].route_count == 2 && players[0].speed == 4 && players[0].invulnerable);
    assert_position(players[0].route[1], 30, 0, 5);
    assert_true(players[1].route_count == 1 && !players[1].invulnerable);
    assert_position(players[1].route[0], 7, 8, 9);

    const ScenarioNpc *npcs = scenario->npcs;
    assert_true(npcs[0].type == SCENARIO_WALKER && npcs[0].has_goal && npcs[0].speed == 2.5);
    assert_position(npcs[0].goal, 80, 4, -7);
    assert_true(npcs[1].type == SCENARIO_CHASER && npcs[1].target == 1 && !npcs[1].has_goal);
    assert_true(npcs[1].body.radius == 1 && npcs[1].body.height == SCENARIO_AS_MAP);
    assert_string_equal(npcs[2].name, "npc3");
    assert_position(npcs[2].at, 100, -0.5, 3);
    assert_true(npcs[2].task_count == 2 && npcs[2].tasks[1].position.z == 6 &&
                npcs[2].tasks[1].kind == SORTIE_TASK_PATROL);
    const sortie_agent_settings *manner = &npcs[2].manner;
    assert_true(manner->acceleration == 3 && manner->turn_rate == 90 && manner->priority == 4 && manner->immovable);
    assert_true(manner->wading_speed == 0.25);
    assert_true(manner->stumble_chance == 1);

    const ScenarioEvent *events = scenario->events;
    assert_true(events[0].action == SCENARIO_SET_GOAL && events[0].subject == 2 && events[0].position.z == 3);
    assert_true(events[1].action == SCENARIO_REMOVE && events[1].subject == 3 && events[1].time == 2.5);
    assert_true(events[2].action == SCENARIO_CHASE && events[2].subject == 2 && events[2].target == 1);
    assert_true(events[3].action == SCENARIO_TELEPORT && events[3].subject == 0 && events[3].position.x == 4);
    config_free(&file.document);
}

static void faults_name_file_line_and_key(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "a.yaml: the file is empty"},
        {"# only a comment\n", "the file is empty"},
        {"---\n", "expected keys and values, found nothing"},
        {"v 0 0 0\nv 1 0 0\n", "a.yaml:1: expected keys and values"},
        {START, "the key \"npcs\" is missing"},
        {ANN, "the key \"level\" is missing"},
        {START ANN "secnods: 3", "a.yaml:3: secnods: unknown key \"secnods\"; did you mean \"seconds\"?"},
        {START ANN "weather: {rain: 40}", "unknown key \"weather\"; expected one of level, bake"},
        {START ANN "bubbles: {radius: 0}", "bubbles.radius"},
        {START ANN "encounter:\n  max_shouters: 3", "a.yaml:4: encounter.max_shouters: unknown key"},
        {START ANN "level: other.obj", "a.yaml:3: level: given twice; first on line 1"},
        {START ANN "seconds: .nan", "seconds: expected a number, found \".nan\""},
        {START ANN "seconds: inf", "expected a number"},
        {START ANN "seconds: 1e999", "must be from 0 to 86400, not 1e999"},
        {START ANN "seconds: -1", "must be from 0"},
        {START ANN "seconds: 1.2.3", "expected a number"},
        {START ANN "seconds: '3'", "the quoted text \"3\""},
        {START ANN "seconds:", "found nothing"},
        {START ANN "seed: 1.5", "a whole number"},
        {START ANN "seed: -1", "a whole number"},
        {START ANN "seed: 18446744073709551616", "64 bits"},
        {START ANN "encounter: {alerted: 2}", "true or false"},
        {START ANN "---\n" START, "a.yaml:3: a second document"},
        {START ANN "[a]: 1", "a key must be a plain word"},
        {START ANN "seed: *none", "has no anchor"},
        {START ANN "events: &a [*a]", "inside its own anchor"},
        {START "npcs: [{at: [0, 0, 0], patrol: [[1, 2, 3]]}]", "at least two positions"},
        {START "npcs: [{at: [0, 0, 0], type: chaser, patrol: [[1, 2, 3], [4, 5, 6]]}]", "only an NPC with no goal"},
        {START "npcs: [{at: [0, 0, 0], routine: {pause: 1}, patrol: [[1, 2, 3], [4, 5, 6]]}]", "and not both"},
        {START "npcs: [{at: [0, 0, 0], routine: {pause: 1, fetch: [1, 2, 3]}}]", "a task does one thing"},
        {START "npcs: [{at: [0, 0, 0], routine: {seconds: 1}}]", "the task needs one of"},
        {START ANN "detail: {full_range: 50, low_range: 20}", "less than full_range"},
        {START ANN "events: {time: 1, resume: ann}", "has no routine"},
        {START ANN "player: {route: []}", "at least one position"},
        {"level: \"a\\0b\"\n" ANN, "zero byte"},
        {"level: \xff\n" ANN, "not YAML text"},
        {"level: [a]\n" ANN, "level: expected text, found a list"},
        {START "npcs:\n", "npcs: expected a list"},
        {START "npcs: [{at: [0, 0, 0]\n", "starts on line 2"},
        {START "npcs:\n- {at: [0, 0, 0]}\n- {at: [0, 0]}", "a.yaml:4: npcs[1].at: expected a position"},
        {START "npcs: [{at: [0, 1e30, 0]}]", "npcs[0].at[1]: must be from"},
        {START "npcs: [{name: ann}]", "npcs[0]: the key \"at\" is missing"},
        {START "npcs: [{at: [0, 0, 0], speed: 0}]", "npcs[0].speed: must be from"},
        {START "npcs: [{at: [0, 0, 0], type: Chaser}]", "unknown type \"Chaser\"; did you mean \"chaser\"?"},
        {START "npcs: [{at: [0, 0, 0], type: chaser, goal: [1, 1, 1]}]", "takes no goal"},
        {START "npcs: [{at: [0, 0, 0], name: player}]", "kept for the player"},
        {START PLAYER "npcs: [{at: [0, 0, 0], target: player}]", "only a chaser"},
        {START "npcs:\n- {name: a, at: [0, 0, 0]}\n- {name: a, at: [1, 0, 0]}",
         ":4: npcs[1]: the name \"a\" is already used on line 3"},
        {START ANN "events: [{time: 1, remove: anne}]",
         "events[0].remove: unknown name \"anne\"; did you mean \"ann\""},
        {START ANN "events: [{remove: ann}]", "\"time\" is missing"},
        {START ANN "events: [{time: 1}]", "nothing to do"},
        {START ANN "events: [{time: 1, remove: ann, chase: {name: ann}}]", "does one thing"},
        {START ANN PLAYER "events: [{time: 1, chase: {name: player}}]", "unknown NPC \"player\""},
        {START ANN PLAYER "events: [{time: 1, chase: {name: ann, target: ann}}]", "unknown player \"ann\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse(cases[i][0], cases[i][1]);
}

static void deep_nesting_and_multiplying_aliases_are_refused(void **state) {
    (void)state;
    static char text[100000];
    memset(text, '[', sizeof text - 1);
    refuse(text, "nested more than");
    size_t length = (size_t)sprintf(text, "a0: &a0 [x, x]\n");
    for (int i = 1; i < 60; i++)
        length += (size_t)sprintf(text + length, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    refuse(text, "aliases repeat");
}

static void merged_keys_yield_to_own_keys(void **state) {
    (void)state;
    ScenarioFile file;
    parse(&file, START "npcs: [&a {at: [1, 0, 0], speed: 7}, &b {radius: 2, at: [2, 0, 0]}, {<<: [*a, *b], speed: 5}]");
    const ScenarioNpc *npc = &file.scenario.npcs[2];
    assert_true(npc->at.x == 1 && npc->speed == 5 && npc->body.radius == 2);
    config_free(&file.document);
}

static void assert_names_zoe(const void *bytes, size_t size) {
    ScenarioFile file;
    parse_bytes(&file, "a.yaml", bytes, size);
    assert_string_equal(file.level, "yard.obj");
    assert_string_equal(file.scenario.npcs[0].name, "zo\xc3\xab");
    config_free(&file.document);
}

static void marks_wide_text_line_ends_and_json_read_alike(void **state) {
    (void)state;
    static const char marked[] = "\xef\xbb\xbflevel: yard.obj\r\nnpcs:\r\n- name: zo\xc3\xab\r\n  at: [0, 0, 0]\r\n";
    assert_names_zoe(marked, strlen(marked));
    static const char json[] = "{\n\t\"level\":\"yard.obj\",\n\t\"npcs\":[{\"name\":\"zo\\u00eb\",\"at\":[0,0,0]}]\n}";
    assert_names_zoe(json, strlen(json));
    static const char latin[] = "level: yard.obj\r\nnpcs: [{name: zo\xeb, at: [0, 0, 0]}]\r\n";
    for (size_t low = 0; low < 2; low++) {
        unsigned char wide[2 * sizeof latin] = {0};
        wide[low] = 0xff;
        wide[1 - low] = 0xfe;
        for (size_t i = 0; latin[i]; i++)
            wide[2 + 2 * i + low] = (unsigned char)latin[i];
        assert_names_zoe(wide, sizeof wide);
    }
    refuse("level: a\r\nnpcs: []\r\nsed: 1\r\n", "a.yaml:3:");
}

static void the_level_is_relative_to_the_file(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"../yard.obj", "some/where/../yard.obj"},
                                           {"/levels/yard.obj", "/levels/yard.obj"},
                                           {"builtin:outpost", "builtin:outpost"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[100];
        ScenarioFile file;
        parse_bytes(&file, "some/where/a.yaml", text, (size_t)sprintf(text, "level: %s\nnpcs: []", cases[i][0]));
        assert_string_equal(file.level, cases[i][1]);
        config_free(&file.document);
    }
}

static void a_cut_or_damaged_file_is_read_or_refused_by_name(void **state) {
    (void)state;
    static const char damage[] = "[]{}:,&*\n\"-";
    for (size_t at = 0; at < sizeof full_text - 1; at++) {
        char text[sizeof full_text];
        memcpy(text, full_text, sizeof text);
        text[at] = damage[at % strlen(damage)];
        for (int cut = 0; cut < 2; cut++) {
            ScenarioFile file;
            if (!scenario_file_parse(&file, "a.yaml", text, cut ? at : sizeof text - 1))
                assert_memory_equal(file.document.message, "a.yaml:", strlen("a.yaml:"));
            config_free(&file.document);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_in_any_order),
        cmocka_unit_test(faults_name_file_line_and_key),
        cmocka_unit_test(deep_nesting_and_multiplying_aliases_are_refused),
        cmocka_unit_test(merged_keys_yield_to_own_keys),
        cmocka_unit_test(marks_wide_text_line_ends_and_json_read_alike),
        cmocka_unit_test(the_level_is_relative_to_the_file),
        cmocka_unit_test(a_cut_or_damaged_file_is_read_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
