// Companions and cargo hunters in the outpost, scene by scene.
#include "show.h"

#include "base/maths.h"
#include "support/check.h"
#include "tools/map_source.h"

static MapSource outpost;

static int bake_outpost(void **state) {
    (void)state;
    Failure failure;
    MapOptions options = map_options_default();
    return !map_source_open("builtin:outpost", &options, &outpost, &failure);
}

static int close_outpost(void **state) {
    (void)state;
    map_source_close(&outpost);
    return 0;
}

static SandboxBody body_of(const Show *show, uint32_t number) {
    return sandbox_get_body(show->sandbox, number);
}

static double distance_of(const Show *show, uint32_t number, uint32_t other) {
    return vec3_distance(body_of(show, number).position, body_of(show, other).position);
}

static void she_changes_mode_and_then_stands_still(void **state) {
    (void)state;
    Show *show = show_open(outpost.map, "seconds: 14\nplayer: {route: [[-8, 0, 2], [4, 0, 4]]}\n"
                                        "npcs: [{name: ann, at: [-5, 0, 2.5], companion: tight}]\n"
                                        "events: [{time: 6, set_companion: {name: ann, mode: loose}}]");
    show_run_until(show, 6);
    assert_between(distance_of(show, 0, 1), 1, 2.6);
    assert_true(body_of(show, 1).position.x < body_of(show, 0).position.x + 0.3);
    show_run_until(show, 9);
    assert_between(distance_of(show, 0, 1), 2.6, 7);
    Vec3 settled = body_of(show, 1).position;
    while (show_step(show))
        assert_between(vec3_distance(body_of(show, 1).position, settled), 0, 0.05);
    show_close(show);
}

// It turns in the doorways of the barracks, where two cannot pass.
static void she_gives_way_when_the_player_turns_back(void **state) {
    (void)state;
    Show *show = show_open(
        outpost.map, "seconds: 16\nplayer: {route: [[-11, 0, -11], [-14.6, 0, -13.5], [-7.6, 0, -10.5], [-11, 0, -12],"
                     " [-12.5, 0, -7.5], [-11, 0, -14]]}\nnpcs: [{at: [-9.5, 0, -12], companion: tight}]");
    show_run_until(show, INFINITY);
    assert_between(body_of(show, 1).escort.longest_block, 0, 0.99);
    assert_between(vec3_distance(body_of(show, 0).position, (Vec3){-11, 0, -14}), 0, 0.2);
    show_close(show);
}

#define BY_A_GUARD(keys)                                                                                               \
    "seconds: 4\nplayer: {route: [[-11, 0, -14]]}\nnpcs:\n- {at: [-2, 0, 0], speed: 0.01, companion: {" keys "}}\n"    \
    "- {type: pistol, at: [3, 0, 0], facing: [-1, 0, 0]}"

static void by_default_she_never_gives_the_player_away(void **state) {
    (void)state;
    const char *const scripts[] = {BY_A_GUARD("is_discreet: false"), BY_A_GUARD("mode: tight")};
    for (int discreet = 0; discreet < 2; discreet++) {
        Show *show = show_open(outpost.map, scripts[discreet]);
        show_run_until(show, 2);
        assert_true(body_of(show, 1).escort.in_view > 0);
        assert_int_equal(body_of(show, 2).fighter.alert, discreet ? SORTIE_ALERT_UNAWARE : SORTIE_ALERT_COMBAT);
        show_close(show);
    }
}

#define ABDUCTION                                                                                                      \
    "seconds: 16\nplayer: {route: [[0, 0, 12]], invulnerable: true}\nnpcs:\n"                                          \
    "- {at: [0, 0, 4], speed: 2.5, companion: {mode: follows, tight_distance: 9, lair: [0, 0, -5]}}\n"                 \
    "- {name: brute, type: chaser, at: [0, 0, 0]}\n"

static void she_is_carried_off_unless_the_captor_is_stopped(void **state) {
    (void)state;
    Show *show = show_open(outpost.map, ABDUCTION);
    show_run_until(show, 3);
    assert_int_equal(show_count(show, "seized", NULL, NULL), 1);
    show_check_restore(show, 1);
    show_run_until(show, INFINITY);
    assert_int_equal(show_count(show, "carried_off", NULL, NULL), 1);
    assert_between(vec3_distance(body_of(show, 1).position, (Vec3){0, 0, -5}), 0, 3);
    show_close(show);

    show = show_open(outpost.map, ABDUCTION "events: [{time: 4, kill: brute}]");
    show_run_until(show, INFINITY);
    assert_int_equal(show_count(show, "seized", NULL, NULL), 1);
    assert_int_equal(show_count(show, "carried_off", NULL, NULL), 0);
    assert_string_equal(body_of(show, 1).fighter.skill, "accompany");
    assert_between(distance_of(show, 0, 1), 0, 9.1);
    show_close(show);
}

static void two_buddies_share_posts_and_targets(void **state) {
    (void)state;
    Show *show = show_open(
        outpost.map,
        "seconds: 8\nencounter: {alerted: true}\nplayer: {route: [[0, 0, 10]], invulnerable: true}\nnpcs:\n"
        "- &buddy {at: [1, 0, 11], type: pistol, companion: loose, invulnerable: true}\n- {<<: *buddy, at: [-1, 0, "
        "11]}\n"
        "- &foe {type: pistol, at: [-3, 0, -5], speed: 0.01, invulnerable: true}\n- {<<: *foe, at: [3, 0, -5]}");
    show_run_until(show, 5);
    show_check_restore(show, 1);
    sortie_fighter_state one = body_of(show, 1).fighter, other = body_of(show, 2).fighter;
    assert_true(one.has_post && other.has_post && one.target.id && other.target.id && one.target.id != other.target.id);
    assert_between(vec3_distance(one.post, other.post), 2, INFINITY);
    assert_between(distance_of(show, 0, 1), 1.5, 12);
    assert_between(distance_of(show, 0, 2), 1.5, 12);
    assert_true(show_count(show, "shot", NULL, NULL) > 0);
    show_close(show);
}

static void a_buddy_helps_in_melee(void **state) {
    (void)state;
    Show *show = show_open(
        outpost.map,
        "seconds: 6\nplayer: {route: [[0, 0, 4]], invulnerable: true}\nnpcs:\n"
        "- {at: [0, 0, 10], type: pistol, companion: loose}\n- {type: chaser, at: [0, 0, 1], invulnerable: true}");
    show_run_until(show, INFINITY);
    uint32_t blows = 0;
    for (uint32_t i = 0; i < show->event_count; i++)
        blows += show->events[i].number == 1 && strcmp(show->events[i].event, "blow") == 0;
    assert_true(blows > 0);
    show_close(show);
}

static void fighters_with_no_gun_come_on_as_a_pack(void **state) {
    (void)state;
    Show *show = show_open(
        outpost.map,
        "seconds: 14\nencounter: {pack_roles: true}\nplayer: {route: [[0, 0, 4]], invulnerable: true}\nnpcs:\n"
        "- {at: hall, speed: 0.01, companion: follows}\n- &wolf {type: chaser, at: [-14, 0, 0]}\n"
        "- {<<: *wolf, at: [-21, 0, 1]}\n- {<<: *wolf, at: [-23, 0, 0]}\n- {<<: *wolf, at: [-30, 0, 0]}");
    show_run_until(show, 2);
    assert_true(show_count(show, "role_changed", "flanker", NULL) > 0);
    show_check_restore(show, 3);
    show_run_until(show, INFINITY);
    assert_true(show_count(show, "blow", NULL, NULL) > 0);
    show_close(show);
}

#define CAMP                                                                                                           \
    "perception: {concealing_areas: tall_grass}\n"                                                                     \
    "hunters: {territory: {cylinder: {center: [0, 0, 0], radius: 50, height: 40}}, home: store, party: 2, cargo: "     \
    "2}\nnpcs:\n"                                                                                                      \
    "- &hunter {type: hunter, speed: 5, senses: {range: 15}, at: [-8, 0, 4], patrol: [[-8, 0, 4], [4, 0, 8]]}\n"       \
    "- {<<: *hunter, at: [4, 0, -4]}\n- {<<: *hunter, at: [-14, 0, 14]}\n- {<<: *hunter, at: hall}\n"

static void hunters_ping_sweep_chase_and_carry_home(void **state) {
    (void)state;
    Show *show =
        show_open(outpost.map, "seconds: 90\n" CAMP
                               "player: {route: [[-54, 1, 0], [-45, 0, 0], [-45, 1, -12]], speed: 4, crouches: true}");
    ShowEvent ping, sighting;
    show_run_until(show, 6);
    assert_int_equal(show_count(show, "pinged", NULL, &ping), 1);
    assert_near(ping.time, 1, 0.2);
    assert_int_equal(show_count(show, "role_changed", "sweeper", NULL), 2);
    show_run_until(show, 10);
    show_check_restore(show, 3);
    show_run_until(show, INFINITY);
    assert_true(show_count(show, "skill_changed", "chaser", &sighting) >= 4);
    assert_between(sighting.time, 8, 60);
    assert_int_equal(show_count(show, "cargo_snatched", NULL, NULL), 2);
    assert_int_equal(show_count(show, "cargo_brought_home", NULL, NULL), 2);
    assert_between(show_count(show, "role_changed", NULL, NULL), 0, 40);
    for (uint32_t number = 1; number <= 4; number++)
        assert_string_equal(body_of(show, number).fighter.skill, "patrol");
    show_close(show);
}

static void hunters_fetch_cargo_from_afar_and_look_into_noises(void **state) {
    (void)state;
    Show *show = show_open(outpost.map,
                           "seconds: 42\n" CAMP "player: {route: [[-66, 1, 0], [-90, 3, 6]]}\n"
                           "events: [{time: 0, drop_cargo: player}, {time: 2, noise: {at: [10, 0, 3], range: 20}}]");
    show_run_until(show, INFINITY);
    assert_int_equal(show_count(show, "pinged", NULL, NULL), 0);
    assert_true(show_count(show, "skill_changed", "investigate", NULL) > 0);
    assert_int_equal(show_count(show, "skill_changed", "fetcher", NULL), 1);
    assert_int_equal(show_count(show, "cargo_brought_home", NULL, NULL), 1);
    show_close(show);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(she_changes_mode_and_then_stands_still),
        cmocka_unit_test(she_gives_way_when_the_player_turns_back),
        cmocka_unit_test(by_default_she_never_gives_the_player_away),
        cmocka_unit_test(she_is_carried_off_unless_the_captor_is_stopped),
        cmocka_unit_test(two_buddies_share_posts_and_targets),
        cmocka_unit_test(a_buddy_helps_in_melee),
        cmocka_unit_test(fighters_with_no_gun_come_on_as_a_pack),
        cmocka_unit_test(hunters_ping_sweep_chase_and_carry_home),
        cmocka_unit_test(hunters_fetch_cargo_from_afar_and_look_into_noises),
    };
    return cmocka_run_group_tests(tests, bake_outpost, close_outpost);
}
