// Generated links, ladders and structures from the command. The yard's island lies 4 m from its floor.
#include "cli/runner.h"

#define CROSS "path yard.obj --from 5,0,0 --to 17,0,0 "

static int write_level(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    return status;
}

// The first of the path, or null.
static json_t *link_taken(const char *arguments) {
    return json_array_get(json_object_get(json_array_get(json_object_get(run_json(arguments), "paths"), 0), "links"),
                          0);
}

static void flags_set_the_abilities(void **state) {
    (void)state;
    assert_null(link_taken(CROSS "--auto-links"));
    json_t *jump = link_taken(CROSS "--auto-links --gap 4.2");
    assert_string_equal(text_at(jump, "kind"), "jump");
    assert_between(number_at(jump, "span"), 4.8, 5.6);
    assert_between(number_at(jump, "length"), number_at(jump, "span"), 7);
    assert_true(number_at(jump, "height") > 0 && json_array_size(json_object_get(jump, "arc")) > 2);
    assert_int_equal(json_array_size(json_object_get(run_json("islands yard.obj --least-area 10"), "islands")), 1);
    run_ok("bake yard.obj --auto-links --gap 4.2 -o yard.map");
    assert_int_equal(json_array_size(json_object_get(run_json("islands yard.map --least-area 10"), "islands")), 0);
}

static void markup_places_zones_and_ladders(void **state) {
    (void)state;
    write_text("invite.yaml", "link_zones: {links: invite, box: {center: [15, 0, 0], size: [3, 2, 8]}}");
    write_text("forbid.yaml", "link_zones: {links: forbid, box: {center: [12, 0, 0], size: [1, 9, 30]}}");
    assert_non_null(link_taken(CROSS "--gap 4.2 --markup invite.yaml"));
    assert_null(link_taken(CROSS "--gap 4.2 --auto-links --markup forbid.yaml"));
    write_text("ladder.yaml", "ladders: {from: [9, 0, 0], to: [15, 0, 0]}");
    run_ok("bake yard.obj --markup ladder.yaml --keep-reachable-from 5,0,0 -o yard.map");
    json_t *ladder = link_taken("path yard.map --from 5,0,0 --to 17,0,0");
    assert_string_equal(text_at(ladder, "kind"), "ladder");
    assert_string_equal(text_at(ladder, "mount"), "bottom");
    assert_string_equal(text_at(ladder, "dismount"), "top");
    assert_non_null(link_taken(CROSS "--markup ladder.yaml"));
    write_text("bad.yaml", "\nladders: {from: [9, 0, 0], to: [900, 0, 0]}");
    run_refused(CROSS "--markup bad.yaml", "bad.yaml:2");
}

static void events_move_and_remove_a_ladder(void **state) {
    (void)state;
    write_text("cross.yaml", "level: yard.obj\nseconds: 20\n"
                             "npcs: [{at: [5, 0, 0], goal: [17, 0, 0]}, {name: late, at: [5, 0, 8]}]\n"
                             "events:\n"
                             "  - {time: 1, add: {ladders: {name: plank, from: [9, 0, 7], to: [15, 0, 7]}}}\n"
                             "  - {time: 4, move: {name: plank, by: [0, 0, -7]}}\n"
                             "  - {time: 11, remove: plank}\n"
                             "  - {time: 11, set_goal: {name: late, goal: [17, 0, 2]}}\n");
    json_t *npcs = json_object_get(run_json("run cross.yaml"), "npcs");
    assert_between(number_at(json_array_get(npcs, 0), "arrived_at"), 5, 11);
    assert_string_equal(text_at(json_array_get(npcs, 1), "activity"), "unreachable");
}

static void a_structure_cannot_be_moved(void **state) {
    (void)state;
    write_text("move.yaml",
               "level: yard.obj\nnpcs: []\nevents:\n"
               "  - {time: 0, add: {structures: {name: hut, hull: [[4,0,4], [8,0,4], [4,0,8], [5,3,5]]}}}\n"
               "  - {time: 1, move: {name: hut, by: [1, 0, 0]}}\n");
    run_refused("run move.yaml", "hut: a structure can only be added and removed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_set_the_abilities),
        cmocka_unit_test(markup_places_zones_and_ladders),
        cmocka_unit_test(events_move_and_remove_a_ladder),
        cmocka_unit_test(a_structure_cannot_be_moved),
    };
    return cmocka_run_group_tests(tests, write_level, leave_scratch_folder);
}
