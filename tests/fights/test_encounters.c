// Types, roles, zones, tokens and pressure.
#include "fights/arena.h"

#define CALM "grenade_time: 0, flank_time: 0, advance_time: 0"
#define PLAYER "player: {route: [[0, 0, 0]], invulnerable: true}\n"
#define RIFLES                                                                                                         \
    "npcs:\n- &rifle {type: rifleman, at: [22, 0, -6]}\n- {<<: *rifle, at: [22, 0, 0]}\n- {<<: *rifle, at: [22, 0, "   \
    "6]}\n"                                                                                                            \
    "- {<<: *rifle, at: [30, 0, -4]}\n- {<<: *rifle, at: [30, 0, 4]}\n- {<<: *rifle, at: [38, 0, 0]}\n"

static const sortie_vec3 origin = {0, 0, 0};

static void types_inherit_and_mix(void **state) {
    (void)state;
    arena_play("types:\n- {name: bold, from: rifleman, takes_cover: false}\n- {name: tank, from: [grenadier, heavy], "
               "burst: 5}\n"
               "encounter: {alerted: true}\n" PLAYER
               "npcs: [{name: bold, type: bold, at: [22, 0, 0]}, {name: tank, type: tank, at: [22, 0, 9]},"
               " {name: shy, type: rifleman, at: [22, 0, -9]}]");
    assert_int_equal(arena_body("tank").fighter.grenades, 8);
    assert_int_equal(arena_body("tank").fighter.rounds, 80);
    bool shy_hid = false;
    while (arena_until(8)) {
        assert_false(arena_body("bold").fighter.in_cover || arena_body("tank").fighter.in_cover);
        shy_hid |= arena_body("shy").fighter.in_cover;
    }
    assert_true(shy_hid && arena_count("bold", "shot", NULL) > 0);
    assert_non_null(strstr(arena_refusal("npcs: [{type: rifelman, at: [0, 0, 0]}]"), "did you mean \"rifleman\""));
    assert_non_null(
        strstr(arena_refusal("types: [{name: odd, least_range: 30}]\nnpcs: []"), "least_range (30) is more"));
}

static void roles_are_cast_in_order(void **state) {
    (void)state;
    arena_play(
        "encounter: {alerted: true, engagers: 2, ambushers: 1, " CALM "}\n"
        "markup: {hard_points: [{name: rear, box: {center: [38, 1, 0], size: [8, 4, 16]}, least: 1, most: 2}]}\n" PLAYER
            RIFLES "events: [{time: 12, set_hard_point: {name: rear, most: 3}}, {time: 14, set_hard_point: {name: "
        "rear, enabled: false}}]");
    arena_run_to(11);
    assert_int_equal(arena_count_role(SORTIE_ROLE_DEFENDER), 2);
    assert_int_equal(arena_count_role(SORTIE_ROLE_AMBUSHER), 1);
    assert_int_equal(arena_count_role(SORTIE_ROLE_ENGAGER), 3);
    assert_int_equal(arena_count(NULL, "no_role_left", NULL), 1);
    assert_int_equal(arena_body("npc6").fighter.role, SORTIE_ROLE_DEFENDER);
    arena_run_to(13);
    assert_int_equal(arena_count_role(SORTIE_ROLE_DEFENDER), 3);
    arena_run_to(15);
    assert_int_equal(arena_count_role(SORTIE_ROLE_DEFENDER), 0);
}

static void shotgunners_engage_and_snipers_defend(void **state) {
    (void)state;
    arena_play(
        "encounter: {alerted: true, engagers: 0, ambushers: 0, " CALM "}\n" PLAYER
        "npcs: [{name: shotgun, type: shotgunner, at: [30, 0, 0]}, {name: sniper, type: sniper, at: [62, 0, 9]}]");
    while (arena_until(15))
        assert_true(arena_distance(arena_body("sniper").position, (sortie_vec3){62, 0, 9}) < 5.1);
    assert_true(arena_distance(arena_body("shotgun").position, origin) < 15);
    assert_true(arena_count("sniper", "shot", NULL) > 0 && arena_count("shotgun", "shot", NULL) > 0);
}

static void defenders_stay_and_reinforcements_free_them(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, engagers: 1, " CALM "}\n"
               "markup: {hard_points: [{box: {center: [30, 1, 0], size: [10, 4, 12]}, least: 1, most: 1}]}\n"
               "player: {route: [[0, 0, 0], [8, 0, 22], [0, 0, -10]], invulnerable: true}\n"
               "npcs: [{name: guard, type: rifleman, at: [30, 0, 0]}, {name: relief, type: rifleman, at: [54, 0, 0], "
               "enters: 20}]");
    while (arena_until(19.9))
        assert_true(fabs(arena_body("guard").position.x - 30) < 5.5 && fabs(arena_body("guard").position.z) < 6.5);
    arena_run_to(32);
    assert_int_equal(arena_body("guard").fighter.role, SORTIE_ROLE_ENGAGER);
    assert_int_equal(arena_body("relief").fighter.role, SORTIE_ROLE_DEFENDER);
    assert_true(fabs(arena_body("relief").position.x - 30) < 5.5);
}

static void zones_confine_follow_and_swap(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, " CALM "}\nplayer: {route: [[0, 0, 0], [-16, 0, 0]], invulnerable: true}\n"
               "npcs:\n- {name: fixed, type: rifleman, at: [22, 0, 9], zone: {polygon: {points: [[18, 0, 5], [26, 0, "
               "5], [22, 0, 14]]}}}\n"
               "- {name: shadow, type: pistol, at: [14, 0, -9], zone: {follows: true, cylinder: {center: [0, 0, 0], "
               "radius: 9, height: 6}}}\n"
               "events: [{time: 14, set_zone: {name: fixed, zone: {box: {center: [6, 1, 20], size: [6, 4, 6]}}}}]");
    while (arena_until(14)) {
        sortie_vec3 at = arena_body("fixed").position;
        assert_true(at.z > 4.2 && fabs(at.x - 22) < (14 - at.z) * 4 / 9 + 0.9);
    }
    assert_true(arena_distance(arena_body("shadow").position, arena_body("player").position) < 9.5);
    arena_run_to(24);
    assert_true(fabs(arena_body("fixed").position.x - 6) < 3.1 && fabs(arena_body("fixed").position.z - 20) < 3.1);
}

static void a_dead_engager_is_replaced_after_the_delay(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, engagers: 1, ambushers: 0, replace_delay: 5, " CALM "}\n"
               "markup: {hard_points: [{box: {center: [38, 1, 0], size: [8, 4, 16]}, most: 1}]}\n" PLAYER
               "npcs: [{name: front, type: rifleman, at: [14, 0, 0]}, {name: back, type: rifleman, at: [38, 0, 0]}]\n"
               "events: [{time: 3, kill: front}]");
    arena_run_to(7.8);
    assert_int_equal(arena_body("back").fighter.role, SORTIE_ROLE_DEFENDER);
    arena_run_to(9);
    assert_int_equal(arena_body("back").fighter.role, SORTIE_ROLE_ENGAGER);
}

static void nobody_tries_to_push_past_a_player_in_a_doorway(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, " CALM "}\nplayer: {route: [[50, 0, 44]], invulnerable: true}\n"
               "npcs: [{type: rifleman, at: [51.2, 0, 44]}]");
    arena_run_to(15);
    assert_int_equal(arena_count("npc1", "blocked", NULL), 0);
    assert_int_equal(arena_count("npc1", "blow", NULL), 1);
    assert_true(arena_body("npc1").position.x > 52 && arena_count("npc1", "shot", NULL) > 10);
}

static void a_barred_way_is_no_reason_to_fidget(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, stale_time: 0, " CALM
               "}\nplayer: {route: [[28, 0, 26]], invulnerable: true}\n"
               "npcs: [{type: rifleman, at: [54, 0, 41]}, {at: [50, 0, 44], immovable: true}]");
    arena_run_to(10);
    assert_true(arena_count("npc1", "blocked", NULL) > 0);
    assert_int_equal(arena_count("npc1", "post_changed", NULL), 1);
}

// There are no walls near the southern edge.
static void no_ambush_is_laid_on_bare_ground(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, engagers: 1, " CALM "}\nplayer: {route: [[10, 0, 56]], invulnerable: true}\n"
               "npcs:\n- &rifle {type: rifleman, at: [10, 0, 40]}\n- {<<: *rifle, at: [-12, 0, 54]}\n"
               "- {<<: *rifle, at: [32, 0, 57]}\n");
    arena_run_to(10);
    assert_true(arena_count(NULL, "role_changed", "ambusher") > 0);
    FOR_EACH_FIGHTER (body)
        assert_true(body.fighter.in_cover || body.fighter.role != SORTIE_ROLE_AMBUSHER);
    assert_int_equal(arena_count(NULL, "no_role_left", NULL), 0);
}

static uint32_t most_shooters_between(double start, double end) {
    uint32_t count, most = 0;
    const SandboxEvent *events = arena_events(&count);
    for (uint32_t first = 0; first < count; first++) {
        uint32_t shooters = 0, bits = 0;
        for (uint32_t i = first;
             i < count && events[first].time >= start && events[i].time < fmin(events[first].time + 1, end); i++)
            if (strcmp(events[i].event, "shot") == 0 && !(bits >> events[i].number & 1)) {
                bits |= 1U << events[i].number;
                shooters++;
            }
        most = shooters > most ? shooters : most;
    }
    return most;
}

static void tokens_limit_the_shooters_and_go_round(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, engagers: 6, max_shooters: 3, " CALM "}\n" PLAYER RIFLES
               "events: [{time: 20, set_encounter: {max_shooters: 1}}]");
    arena_run_to(30);
    assert_int_equal(most_shooters_between(0, 20), 3);
    assert_int_equal(most_shooters_between(21.2, 30), 1);
    FOR_EACH_FIGHTER (body)
        require(arena_count(body.name, "shot", NULL) > 0, "%s never fired", body.name);
    uint32_t count;
    const SandboxEvent *events = arena_events(&count);
    for (const SandboxEvent *event = events; event < events + count; event++)
        assert_true(strcmp(event->event, "shot") != 0 || arena_is_clear(event->from, event->to));
    const FightReport *report = arena_report();
    assert_true(report->fidgets == 0 && report->through_friends == 0 &&
                report->in_cover.count > report->in_cover.cases / 2);
}

static void a_shooter_who_is_confronted_puts_off_reloading(void **state) {
    (void)state;
    const char *const places[] = {"[4.5, 0, 50]", "[20, 0, 50]"};
    for (int far = 0; far < 2; far++) {
        char text[400];
        snprintf(
            text, sizeof text,
            "types: [{name: short, magazine: 6, takes_cover: false}]\nencounter: {alerted: true, min_shooters: 0, " CALM
            "}\n"
            "player: {route: [[0, 0, 50]], invulnerable: true}\nnpcs: [{type: short, at: %s, zone: {cylinder: {center: "
            "%s, radius: 1.4, height: 2}}}]",
            places[far], places[far]);
        arena_play(text);
        while (arena_count(NULL, "reload", NULL) == 0)
            assert_true(arena_until(10));
        assert_int_equal(arena_count(NULL, "shot", NULL), far ? 6 : 9);
    }
}

static void an_ambusher_holds_fire_until_the_player_is_near(void **state) {
    (void)state;
    arena_play(
        "encounter: {alerted: true, engagers: 1, ambushers: 1, " CALM "}\n" PLAYER
        "npcs: [{name: bait, type: rifleman, at: [14, 0, -3]}, {name: lurker, type: rifleman, at: [22, 0, 12]}]");
    arena_run_to(10);
    SandboxBody lurker = arena_body("lurker");
    assert_true(lurker.fighter.role == SORTIE_ROLE_AMBUSHER && lurker.fighter.in_cover &&
                arena_count("lurker", "shot", NULL) == 0);
    assert_near(arena_distance(lurker.position, origin), 20, 7);
    char text[400];
    snprintf(text, sizeof text,
             "encounter: {alerted: true, engagers: 1, ambushers: 1, " CALM "}\n" PLAYER
             "npcs: [{name: bait, type: rifleman, at: [14, 0, -3]}, {name: lurker, type: rifleman, at: [22, 0, 12]}]\n"
             "events: [{time: 10, set_player: {goal: [%g, 0, %g]}}]",
             lurker.position.x * 0.8, lurker.position.z * 0.8);
    arena_play(text);
    while (arena_count("lurker", "shot", NULL) == 0)
        assert_true(arena_until(25));
    assert_true(arena_distance(arena_body("lurker").position, arena_body("player").position) < 10);
}

static void a_camper_gets_a_grenade_and_a_flanker(void **state) {
    (void)state;
    arena_play(
        "encounter: {alerted: true, engagers: 6, grenade_time: 6, flank_time: 0, advance_time: 0}\n" PLAYER RIFLES
        "events: [{time: 8, set_encounter: {grenade_time: 0, flank_time: 12}}]");
    while (arena_count_role(SORTIE_ROLE_FLANKER) == 0)
        assert_true(arena_until(25));
    const SandboxEvent *grenade = arena_first(NULL, "grenade", NULL);
    assert_true(grenade && grenade->time >= 6 && grenade->time < 8 && arena_distance(grenade->to, origin) < 0.5);
    const char *flanker = arena_first(NULL, "role_changed", "flanker")->name;
    arena_until(40);
    while (strcmp(arena_body(flanker).fighter.skill, "flank") == 0) {
        assert_true(arena_distance(arena_body(flanker).position, origin) > 3);
        assert_true(arena_until(40));
    }
    sortie_vec3 flank = arena_body(flanker).position;
    assert_true(flank.x < 0.55 * arena_distance(flank, origin));
}

static void a_moving_player_gets_neither(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, engagers: 6, grenade_time: 5, flank_time: 5}\n"
               "player: {route: [[0, 0, -20], [0, 0, 20]], speed: 2, invulnerable: true}\n" RIFLES);
    arena_run_to(19);
    assert_int_equal(arena_count(NULL, "grenade", NULL) + arena_count(NULL, "role_changed", "flanker"), 0);
}

static void an_advance_is_covered_and_a_hazard_is_fled(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true, grenade_time: 0, flank_time: 0, advance_time: 6}\n" PLAYER
               "npcs: [{name: near, type: rifleman, at: [13, 0, 3]}, {name: far, type: rifleman, at: [29, 0, -3]}]");
    while (strcmp(arena_body("far").fighter.skill, "advance") != 0)
        assert_true(arena_until(9));
    double before = arena_distance(arena_body("far").position, origin);
    assert_true(arena_body("near").fighter.suppresses);
    arena_run_to(11.5);
    assert_true(arena_distance(arena_body("far").position, origin) < before - 3);
    sortie_hazard hazard;
    sortie_hazard_init(&hazard);
    hazard.position = arena_body("near").position;
    assert_int_equal(sortie_hazard_report(arena_world(), &hazard, NULL), SORTIE_OK);
    arena_run_to(14.3);
    assert_true(arena_distance(arena_body("near").position, hazard.position) > hazard.radius);
}

static void accuracy_ramps_up_and_starts_again(void **state) {
    (void)state;
    arena_play("types: [{name: bold, takes_cover: false}]\nencounter: {alerted: true, " CALM "}\n"
               "player: {route: [[-24, 0, 34]], invulnerable: true}\n"
               "npcs: [{name: eye, type: bold, at: [-8, 0, 28], zone: {cylinder: {center: [-8, 0, 28], radius: 1.4, "
               "height: 2}}}]\n"
               "events: [{time: 5, teleport: {name: player, to: [-30, 0, 41]}}, {time: 7, teleport: {name: player, to: "
               "[-24, 0, 24]}}]");
    arena_run_to(0.5);
    float first = arena_body("eye").fighter.accuracy;
    arena_run_to(4.5);
    assert_true(first >= 0.1F && first < 0.3F);
    assert_near(arena_body("eye").fighter.accuracy, 0.6, 1e-6);
    arena_run_to(7.6);
    assert_true(arena_body("eye").fighter.accuracy > 0.1F && arena_body("eye").fighter.accuracy < 0.3F);
}

static void a_sniping_player_is_answered(void **state) {
    (void)state;
    arena_play("types: [{name: long, from: sniper, damage: 0.01, reach: 90}]\n"
               "player: {route: [[-40, 0, 0]], type: long, shoots: true, invulnerable: true}\n"
               "npcs: [{type: pistol, at: [22, 0, -3]}, {type: pistol, at: [22, 0, 4]}]");
    arena_run_to(30);
    assert_true(arena_count(NULL, "post_changed", "advancing") >= 4);
    FOR_EACH_FIGHTER (body)
        assert_true(arena_distance(body.position, arena_body("player").position) < 25);
}

static void blows_and_panic_come_before_any_role(void **state) {
    (void)state;
    arena_play("encounter: {alerted: true}\n" PLAYER "npcs: [{name: near, type: rifleman, at: [1.2, 0, 0]},"
               " {name: hurt, type: pistol, at: [8, 0, 9], health: 0.1}]");
    arena_run_to(8);
    assert_int_equal(arena_count("near", "blow", NULL), 1);
    assert_true(arena_distance(arena_body("near").position, origin) > 2.4);
    assert_string_equal(arena_body("hurt").fighter.skill, "panic");
    assert_true(arena_distance(arena_body("hurt").position, origin) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_inherit_and_mix),
        cmocka_unit_test(roles_are_cast_in_order),
        cmocka_unit_test(shotgunners_engage_and_snipers_defend),
        cmocka_unit_test(defenders_stay_and_reinforcements_free_them),
        cmocka_unit_test(zones_confine_follow_and_swap),
        cmocka_unit_test(a_dead_engager_is_replaced_after_the_delay),
        cmocka_unit_test(nobody_tries_to_push_past_a_player_in_a_doorway),
        cmocka_unit_test(a_barred_way_is_no_reason_to_fidget),
        cmocka_unit_test(no_ambush_is_laid_on_bare_ground),
        cmocka_unit_test(tokens_limit_the_shooters_and_go_round),
        cmocka_unit_test(a_shooter_who_is_confronted_puts_off_reloading),
        cmocka_unit_test(an_ambusher_holds_fire_until_the_player_is_near),
        cmocka_unit_test(a_camper_gets_a_grenade_and_a_flanker),
        cmocka_unit_test(a_moving_player_gets_neither),
        cmocka_unit_test(an_advance_is_covered_and_a_hazard_is_fled),
        cmocka_unit_test(accuracy_ramps_up_and_starts_again),
        cmocka_unit_test(a_sniping_player_is_answered),
        cmocka_unit_test(blows_and_panic_come_before_any_role),
    };
    return cmocka_run_group_tests(tests, arena_build, arena_demolish);
}
