// Squads against a player or dummies, who stand to the west unless a test says otherwise.
#include "fights/arena.h"

#define ALERTED "encounter: {alerted: true, grenade_time: 0}\n"
#define DUMMY "types: [{name: dummy, role: defender, takes_cover: false, damage: 0, grenades: 0, reach: 90}]\n"
#define SQUAD                                                                                                          \
    "npcs:\n- &red {name: a, type: rifleman, faction: red, squad: true, invulnerable: true, at: [22, 0, -2]}\n"        \
    "- {<<: *red, name: b, at: [22, 0, 0]}\n- {<<: *red, name: c, at: [22, 0, 2]}\n- {<<: *red, name: d, at: [26, 0, " \
    "0]}\n"
#define PLAYER(at) "player: {route: [" at "], invulnerable: true}\n"
// So that the player's manner leaves the odds alone: four riflemen face one who is worth `strength` of them.
#define ODDS(strength) "squads: {player_strength: " #strength ", player_sway: 1}\n"

static double mean_x(void) {
    double sum = 0, count = 0;
    FOR_EACH_FIGHTER (body)
        if (body.squad.squad) {
            sum += body.position.x;
            count++;
        }
    return sum / count;
}

static void squads_merge_and_split_without_flicker(void **state) {
    (void)state;
    arena_play("npcs:\n- {name: stays, type: rifleman, squad: true, at: [0, 0, 50]}\n"
               "- {name: sniper, type: sniper, squad: true, at: [2, 0, 52]}\n"
               "- {name: roams, type: rifleman, squad: true, at: [30, 0, 54], patrol: [[5, 0, 54], [20, 0, 54], [5, 0, "
               "54], [36, 0, 54]], repeat: false}");
    uint32_t changes = 0;
    bool together = false;
    while (arena_until(30)) {
        bool now = arena_body("stays").squad.squad == arena_body("roams").squad.squad;
        double apart = arena_distance(arena_body("stays").position, arena_body("roams").position);
        assert_true(now == together || (now ? apart < 14.1 : apart > 25.9));
        changes += now != together;
        together = now;
    }
    assert_int_equal(changes, 2);
    assert_int_equal(arena_body("sniper").squad.squad, 0);
}

static void a_neutral_squad_holds_a_steady_line_in_lanes(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(4) PLAYER("[0, 0, 0]") SQUAD);
    arena_run_to(25);
    uint32_t lanes = 0;
    FOR_EACH_FIGHTER (body) {
        assert_true(body.squad.manoeuvre == SORTIE_MANOEUVRE_HOLD &&
                    body.squad.confidence == SORTIE_CONFIDENCE_NEUTRAL && body.fighter.in_cover);
        assert_true(body.squad.direction.x < -0.98 && body.squad.width == 16 && body.position.x > 7);
        lanes |= 1U << body.squad.lane;
        // One who looks west has the south on its left.
        assert_near(body.position.z, 6 - 4.0 * body.squad.lane, 6);
    }
    assert_int_equal(lanes, 15);
    assert_true(arena_battle()->still_seconds > 10 && arena_battle()->widest_turn < 5);
}

// Tenths of a second for which members stood with a token, well short of their posts.
static uint32_t count_halts(const char *scenario) {
    uint32_t halts = 0;
    sortie_vec3 before[4] = {0};
    arena_play(scenario);
    while (arena_until(12)) {
        sortie_vec3 *last = before;
        FOR_EACH_FIGHTER (body) {
            halts += body.fighter.is_shooter && arena_distance(body.position, body.fighter.post) > 4 &&
                     arena_distance(body.position, *last) < 0.01;
            *last++ = body.position;
        }
    }
    return halts;
}

static void members_halt_to_fire_and_others_run_on(void **state) {
    (void)state;
    assert_true(count_halts(ALERTED ODDS(4) PLAYER("[-14, 0, 0]") SQUAD) > 20);
    assert_true(count_halts(ALERTED PLAYER("[-14, 0, 0]") "npcs:\n- &red {type: rifleman, at: [22, 0, -2]}\n"
                                                          "- {<<: *red, at: [22, 0, 2]}\n") < 5);
}

static void those_without_a_token_turn_to_another_enemy(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, grenade_time: 0, max_shooters: 2, count_by_target: true}\n" DUMMY SQUAD
               "- &dummy {name: near, type: dummy, faction: blue, invulnerable: true, health: 0.5, at: [8, 0, 0]}\n"
               "- {<<: *dummy, name: far, health: 1, at: [0, 0, 3]}\n");
    uint32_t most = 0;
    while (arena_until(10)) {
        uint32_t shooters = 0;
        FOR_EACH_FIGHTER (body)
            shooters += body.squad.squad && body.fighter.is_shooter;
        most = shooters > most ? shooters : most;
    }
    assert_int_equal(most, 4);
}

static void close_mode_follows_and_far_mode_stays(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(4) PLAYER("[0, 0, 0], [-22, 0, 0]") SQUAD);
    arena_run_to(30);
    assert_true(mean_x() < 8);
    arena_play(ALERTED ODDS(4) PLAYER(
        "[0, 0, 0], [-22, 0, 0]") "npcs:\n- &red {type: rifleman, squad: true, stays_put: true, at: [22, 0, -2]}\n- "
                                  "{<<: *red, at: [22, 0, 2]}\n- {<<: *red, at: [22, 0, 6]}\n");
    arena_run_to(30);
    assert_true(mean_x() > 17 && arena_body("npc1").squad.far_mode);
}

static sortie_confidence confidence_with(const char *extra) {
    char text[1000];
    snprintf(text, sizeof text, ALERTED PLAYER("[0, 0, 0]") SQUAD "%s", extra);
    arena_play(text);
    arena_run_to(1.5);
    return arena_body("b").squad.confidence;
}

static void confidence_follows_the_odds(void **state) {
    (void)state;
    assert_int_equal(confidence_with(ODDS(1)), SORTIE_CONFIDENCE_HEROIC);
    assert_int_equal(confidence_with(ODDS(2.2)), SORTIE_CONFIDENCE_CONFIDENT);
    assert_int_equal(confidence_with(ODDS(4)), SORTIE_CONFIDENCE_NEUTRAL);
    assert_int_equal(confidence_with(ODDS(9)), SORTIE_CONFIDENCE_WORRIED);
    assert_int_equal(confidence_with(ODDS(30)), SORTIE_CONFIDENCE_PANIC);
    assert_string_equal(arena_body("b").fighter.skill, "panic");
    assert_int_equal(confidence_with(ODDS(4) "regards: [{faction: red, sees: player, as: 0.5}]"),
                     SORTIE_CONFIDENCE_CONFIDENT);
    assert_int_equal(confidence_with("- {type: heavy, faction: red, at: [30, 0, 20]}\n" ODDS(4)),
                     SORTIE_CONFIDENCE_CONFIDENT);
    // Three against four would be neutral; the casualty makes it three against five.
    assert_int_equal(confidence_with(ODDS(4.6) "events: [{time: 0.5, kill: a}]"), SORTIE_CONFIDENCE_WORRIED);
    assert_near(arena_body("b").squad.ratio, 3 * 0.94 / 5.6, 0.01);
    assert_int_equal(confidence_with(ODDS(4.6) "events: [{time: 0.5, remove: a}]"), SORTIE_CONFIDENCE_NEUTRAL);
}

static void a_passive_player_raises_confidence_and_a_bold_one_lowers_it(void **state) {
    (void)state;
    arena_play(ALERTED "squads: {player_strength: 4}\n" PLAYER("[0, 0, 0]") SQUAD);
    arena_run_to(20);
    assert_true(arena_body("a").squad.ratio > 1.4);
    arena_play(ALERTED "squads: {player_strength: 4}\nplayer: {route: [[10, 0, 0]], tactic: rush, speed: 4, "
                       "invulnerable: true}\n" SQUAD);
    arena_run_to(15);
    assert_true(arena_body("a").squad.ratio < 0.9);
}

static void a_worried_squad_leapfrogs_back(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(9) PLAYER("[8, 0, 0]") SQUAD);
    while (arena_until(25))
        assert_true(arena_count_role(SORTIE_ROLE_MOVER) <= 2);
    const FightShare bounds = arena_battle()->covered_bounds;
    assert_true(mean_x() > 38 && bounds.cases >= 6 && bounds.count >= 0.9 * bounds.cases);
}

static void a_confident_squad_presses_and_flanks_with_a_steady_line(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(2) PLAYER("[-10, 0, 0]") SQUAD);
    bool had_ghost = false, got_round = false;
    while (arena_until(45))
        FOR_EACH_FIGHTER (body) {
            had_ghost |= body.squad.has_ghost;
            got_round |= body.fighter.role == SORTIE_ROLE_FLANKER && body.position.x < -6 && fabs(body.position.z) > 4;
        }
    const BattleReport *battle = arena_battle();
    assert_true(had_ghost && got_round && battle->covered_bounds.count >= 4 && battle->widest_turn < 5);
}

static void a_press_leaves_its_lanes_for_the_only_bridge(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(2) PLAYER("[-12, 0, 0]") SQUAD
               "events:\n- {time: 0, add_obstacle: {solid: false, box: {center: [14, 0, -22], size: [6, 4, 80]}}}\n"
               "- {time: 0, add_obstacle: {solid: false, box: {center: [14, 0, 42], size: [6, 4, 40]}}}\n");
    arena_run_to(55);
    FOR_EACH_FIGHTER (body)
        assert_true(body.position.x < 11);
}

static void squads_that_meet_stop_short_of_each_other(void **state) {
    (void)state;
    arena_play(ALERTED SQUAD "- {<<: *red, name: e, faction: blue, at: [-22, 0, -2]}\n"
                             "- {<<: *red, name: f, faction: blue, at: [-22, 0, 0]}\n"
                             "- {<<: *red, name: g, faction: blue, at: [-22, 0, 2]}\n"
                             "- {<<: *red, name: h, faction: blue, at: [-26, 0, 0]}\n");
    arena_run_to(12);
    uint32_t settled = 0;
    FOR_EACH_FIGHTER (body)
        settled += body.fighter.in_cover && fabs(body.position.x) > 10;
    assert_true(settled >= 4);
}

static void an_enemy_flanker_is_let_be_and_then_answered(void **state) {
    (void)state;
    arena_play(
        ALERTED DUMMY SQUAD
        "- &dummy {type: dummy, faction: blue, invulnerable: true, at: [0, 0, -3]}\n- {<<: *dummy, at: [0, 0, 0]}\n"
        "- {<<: *dummy, at: [0, 0, 3]}\n- {<<: *dummy, name: sly, at: [0, 0, 6]}\n"
        "events:\n- {time: 8, teleport: {name: sly, to: [18, 0, 27]}}\n- {time: 8, set_zone: {name: sly, zone: "
        "{cylinder: {center: [18, 0, 27], radius: 1.4, height: 3}}}}\n"
        "- {time: 8.1, alert: a}");
    arena_run_to(13);
    sortie_squad_state before = arena_body("a").squad;
    assert_int_equal(before.enemy_flankers, 1);
    assert_true(before.enemy_centre.z < 2.5);
    arena_run_to(19);
    assert_true(arena_body("a").squad.enemy_centre.z > before.enemy_centre.z + 3);
}

static void the_line_waits_for_a_sprinter_to_settle(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(4) PLAYER("[0, 0, -10]") SQUAD
               "events: [{time: 6, set_player: {goal: [0, 0, 18], speed: 7}}]");
    arena_run_to(9.5);
    assert_true(arena_body("a").squad.enemy_centre.z < -5);
    arena_run_to(15);
    assert_true(arena_body("a").squad.enemy_centre.z > 14);
}

#define ZONE(binding)                                                                                                  \
    "markup: {defence_zones: [{box: {center: [26, 0, 0], size: [20, 6, 40]}, binding: " #binding "}]}\n"

static void a_squad_leaves_its_zone_stops_and_goes_back(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(2) ZONE(0.7) PLAYER("[-20, 0, 0]") SQUAD);
    double furthest = INFINITY;
    while (arena_body("a").squad.manoeuvre != SORTIE_MANOEUVRE_RETREAT) {
        assert_true(arena_until(50));
        furthest = fmin(furthest, mean_x());
    }
    assert_true(furthest < 15 && furthest > 0);
    while (arena_body("a").squad.manoeuvre == SORTIE_MANOEUVRE_RETREAT)
        assert_true(arena_until(70));
    arena_run_to(arena_time() + 10);
    assert_true(mean_x() > 15 && arena_body("a").squad.confidence == SORTIE_CONFIDENCE_NEUTRAL);
    arena_play(ALERTED ODDS(2) ZONE(1) PLAYER("[-20, 0, 0]") SQUAD);
    while (arena_until(25))
        FOR_EACH_FIGHTER (body)
            assert_true(body.position.x > 15);
}

static void a_retreat_bends_home_to_a_last_stand(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(9) "markup: {homes: [{box: {center: [46, 0, -22], size: [10, 6, 10]}}]}\n" PLAYER(
        "[8, 0, 0]") SQUAD);
    arena_run_to(55);
    FOR_EACH_FIGHTER (body)
        assert_true(body.squad.manoeuvre == SORTIE_MANOEUVRE_LAST_STAND && fabs(body.position.x - 46) < 6 &&
                    fabs(body.position.z + 22) < 6);
}

static void an_enemy_between_a_squad_and_its_home_is_attacked(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(4) "markup: {homes: [{box: {center: [-12, 0, 0], size: [8, 6, 8]}}]}\n" PLAYER("[0, 0, 0]")
                   SQUAD);
    arena_run_to(2);
    assert_true(arena_body("a").squad.manoeuvre == SORTIE_MANOEUVRE_PRESS &&
                arena_body("a").squad.confidence == SORTIE_CONFIDENCE_NEUTRAL);
}

static void a_fortification_is_manned_only_while_its_kill_zone_has_a_target(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(
        4) "markup: {fortifications: [{box: {center: [22, 0, 14], size: [6, 4, 8]}, capacity: 2,"
           " kill_zone: {from: [6, 0, 14], to: [-10, 0, 14], near_width: 6, far_width: 12}}]}\n" PLAYER("[0, 0, -4]")
                   SQUAD
               "events: [{time: 4, set_player: {goal: [0, 0, 14]}}, {time: 20, set_player: {goal: [10, 0, 14]}}]");
    arena_run_to(6);
    assert_int_equal(arena_count_role(SORTIE_ROLE_DEFENDER), 0);
    arena_run_to(19);
    assert_int_equal(arena_count_role(SORTIE_ROLE_DEFENDER), 2);
    FOR_EACH_FIGHTER (body)
        assert_true(body.fighter.role != SORTIE_ROLE_DEFENDER ||
                    (fabs(body.position.x - 22) < 3.5 && fabs(body.position.z - 14) < 4.5));
    arena_run_to(25);
    assert_int_equal(arena_count_role(SORTIE_ROLE_DEFENDER), 0);
}

static bool is_in_the_house(sortie_vec3 at) {
    return at.x > 44 && at.x < 56 && at.z > 40 && at.z < 48;
}

static void a_house_is_held_from_its_openings(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(3) PLAYER("[26, 0, 44]") "npcs:\n- &red {type: rifleman, squad: true, at: [48, 0, 42]}\n- "
                                                     "{<<: *red, at: [48, 0, 44]}\n- {<<: *red, at: [48, 0, 46]}\n");
    arena_run_to(20);
    FOR_EACH_FIGHTER (body)
        assert_true(body.squad.manoeuvre == SORTIE_MANOEUVRE_HOLD_ROOM && is_in_the_house(body.position) &&
                    body.position.x < 47.5 && arena_count(body.name, "shot", NULL) > 0);
}

static void a_house_is_stormed_room_by_room(void **state) {
    (void)state;
    arena_play(ALERTED ODDS(1.5)
                   PLAYER("[54.5, 0, 41.5]") "npcs:\n- &red {type: rifleman, squad: true, at: [28, 0, 42]}\n- {<<: "
                                             "*red, at: [28, 0, 45]}\n- {<<: *red, at: [28, 0, 48]}\n");
    while (arena_count(NULL, "shot", NULL) == 0)
        assert_true(arena_until(25));
    assert_true(arena_count(NULL, "manoeuvre_changed", "storm") > 0 &&
                is_in_the_house(arena_first(NULL, "shot", NULL)->from));
}

static void three_factions_fight_until_two_make_peace(void **state) {
    (void)state;
    arena_play(ALERTED SQUAD "- {<<: *red, name: blue1, faction: blue, at: [-6, 0, -9]}\n- {<<: *red, name: blue2, "
                             "faction: blue, at: [-6, 0, -6]}\n"
                             "- {<<: *red, name: green1, faction: green, at: [-6, 0, 12]}\n- {<<: *red, name: green2, "
                             "faction: green, at: [-6, 0, 15]}\n"
                             "events: [{time: 8, set_relation: {between: blue, and: green, is: allied}}]");
    arena_run_to(16);
    uint32_t count, feuds[2] = {0, 0}, on_red = 0;
    const SandboxEvent *events = arena_events(&count);
    for (const SandboxEvent *shot = events; shot < events + count; shot++) {
        if (strcmp(shot->event, "shot") != 0 || strlen(shot->name) == 1)
            continue;
        on_red += strlen(shot->other_name) == 1;
        feuds[shot->time > 8.3] += strlen(shot->other_name) > 1;
    }
    assert_true(feuds[0] > 0 && feuds[1] == 0 && on_red > 0);
}

static void a_squad_stands_against_a_horde(void **state) {
    (void)state;
    arena_play(ALERTED SQUAD "- &wolf {type: chaser, faction: wolves, speed: 5, at: [-20, 0, 0]}\n- {<<: *wolf, at: "
                             "[-20, 0, 3]}\n- {<<: *wolf, at: [-20, 0, -3]}\n");
    while (arena_until(20))
        assert_int_not_equal(arena_body("a").squad.manoeuvre, SORTIE_MANOEUVRE_PRESS);
    assert_int_equal(arena_count(NULL, "died", NULL), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squads_merge_and_split_without_flicker),
        cmocka_unit_test(a_neutral_squad_holds_a_steady_line_in_lanes),
        cmocka_unit_test(members_halt_to_fire_and_others_run_on),
        cmocka_unit_test(those_without_a_token_turn_to_another_enemy),
        cmocka_unit_test(close_mode_follows_and_far_mode_stays),
        cmocka_unit_test(confidence_follows_the_odds),
        cmocka_unit_test(a_passive_player_raises_confidence_and_a_bold_one_lowers_it),
        cmocka_unit_test(a_worried_squad_leapfrogs_back),
        cmocka_unit_test(a_confident_squad_presses_and_flanks_with_a_steady_line),
        cmocka_unit_test(squads_that_meet_stop_short_of_each_other),
        cmocka_unit_test(an_enemy_flanker_is_let_be_and_then_answered),
        cmocka_unit_test(the_line_waits_for_a_sprinter_to_settle),
        cmocka_unit_test(a_squad_leaves_its_zone_stops_and_goes_back),
        cmocka_unit_test(a_retreat_bends_home_to_a_last_stand),
        cmocka_unit_test(an_enemy_between_a_squad_and_its_home_is_attacked),
        cmocka_unit_test(a_fortification_is_manned_only_while_its_kill_zone_has_a_target),
        cmocka_unit_test(a_house_is_held_from_its_openings),
        cmocka_unit_test(a_house_is_stormed_room_by_room),
        cmocka_unit_test(three_factions_fight_until_two_make_peace),
        cmocka_unit_test(a_squad_stands_against_a_horde),
        cmocka_unit_test(a_press_leaves_its_lanes_for_the_only_bridge), // last, since its river stays in the arena
    };
    return cmocka_run_group_tests(tests, arena_build, arena_demolish);
}
