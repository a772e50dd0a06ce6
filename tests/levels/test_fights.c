// Fights on real levels with no markup. A soak plays every seed, and prints the figures; any other run plays two.
#include "levels/levels.h"
#include "sandbox/fight/battle.h"
#include "sandbox/staging.h"
#include "support/check.h"
#include "tools/level.h"

#include <stdio.h>

enum { ENCOUNTER_SEEDS = 20, BATTLE_SEEDS = 50, QUICK_SEEDS = 2 };

typedef struct Played {
    FightReport fight;
    BattleReport battle;
} Played;

typedef struct Watches {
    FightWatch *fight;
    BattleWatch *battle;
} Watches;

static void note(void *user, const SandboxEvent *event) {
    const Watches *watches = user;
    if (watches->fight) {
        fight_watch_note(watches->fight, event);
        battle_watch_note(watches->battle, event);
    }
}

static bool is_decided(const BattleReport *battle) {
    return battle->sides[1].fighters > 0 && (battle->sides[0].survivors == 0 || battle->sides[1].survivors == 0);
}

// Frees `staged`.
static Played play_staged(sortie_map *map, Staged *staged, double seconds) {
    Sandbox *sandbox;
    Watches watches = {0};
    staged->scenario.seconds = seconds;
    assert_ok(
        sandbox_create(&staged->scenario, map, &(SandboxHooks){.on_event = note, .user = &watches}, &sandbox, &error));
    watches = (Watches){fight_watch_create(sandbox), battle_watch_create(sandbox)};
    require(watches.fight && watches.battle, "out of memory");
    while (sandbox_get_status(sandbox).time < seconds && !is_decided(battle_watch_get_report(watches.battle))) {
        assert_ok(sandbox_step(sandbox, &error));
        fight_watch_sample(watches.fight);
        battle_watch_sample(watches.battle);
    }
    Played played = {*fight_watch_get_report(watches.fight), *battle_watch_get_report(watches.battle)};
    free(watches.fight);
    free(watches.battle);
    sandbox_destroy(sandbox);
    free(staged);
    return played;
}

static Played play(sortie_map *map, FightCast cast, uint64_t seed, double seconds) {
    Staged *staged;
    assert_ok(staging_plan_fight(map, &cast, seed, &staged, &error));
    return play_staged(map, staged, seconds);
}

static void add(FightShare *sum, FightShare share) {
    sum->count += share.count;
    sum->cases += share.cases;
}

static double share_of(FightShare share) {
    return share.cases ? (double)share.count / share.cases : 1;
}

static bool soaks(void) {
    return getenv("SORTIE_SOAK") != NULL;
}

static void add_fight(FightReport *sum, const FightReport *fight) {
    add(&sum->answered, fight->answered);
    add(&sum->reacted, fight->reacted);
    add(&sum->clear_shots, fight->clear_shots);
    add(&sum->bunched, fight->bunched);
    sum->most_shooters = fight->most_shooters > sum->most_shooters ? fight->most_shooters : sum->most_shooters;
    sum->longest_idle = fmax(sum->longest_idle, fight->longest_idle);
    sum->through_friends += fight->through_friends;
    sum->fidgets += fight->fidgets;
    sum->post_changes += fight->post_changes;
    sum->hasty_reversals += fight->hasty_reversals;
    sum->search_seconds += fight->search_seconds;
    sum->search_metres += fight->search_metres;
    sum->reversals += fight->reversals;
}

static bool encounters_hold_together_on(const char *file) {
    sortie_map *map = real_level_bake(real_level_find(file), false);
    FightReport sum = {0};
    for (uint64_t seed = 1; seed <= (soaks() ? ENCOUNTER_SEEDS : QUICK_SEEDS); seed++)
        for (ScenarioTactic tactic = TACTIC_STAND; tactic <= TACTIC_CIRCLE; tactic++) {
            Played played = play(map, (FightCast){.reds = 8, .has_player = true, .conduct = {.tactic = tactic}}, seed,
                                 soaks() ? 60 : 30);
            add_fight(&sum, &played.fight);
            if (played.fight.fidgets + played.fight.hasty_reversals + played.fight.through_friends > 0)
                print_message("seed %d, tactic %d: a fidget, a hasty reversal or a shot through a friend\n", (int)seed,
                              tactic);
        }
    sortie_map_destroy(map);
    print_message("%s: fired on %u/%u, flanked and moved %u/%u, shooters %u, clear %.4f, through friends %u, idle %.1f "
                  "s, fidgets %u/%u, bunched %.3f, hasty reversals %u in %.0f s\n",
                  file, sum.answered.count, sum.answered.cases, sum.reacted.count, sum.reacted.cases, sum.most_shooters,
                  share_of(sum.clear_shots), sum.through_friends, sum.longest_idle, sum.fidgets, sum.post_changes,
                  share_of(sum.bunched), sum.hasty_reversals, sum.search_seconds);
    return sum.answered.cases > 0 && share_of(sum.answered) >= 0.9 && share_of(sum.reacted) >= 0.9 &&
           sum.most_shooters <= 3 && share_of(sum.clear_shots) >= 0.98 && sum.through_friends == 0 &&
           sum.longest_idle < 3 && sum.fidgets == 0 && share_of(sum.bunched) < 0.05 && sum.hasty_reversals == 0;
}

// The other tactics seldom lead to a search, so here the player vanishes.
static bool searches_flow_on(const char *file) {
    static const ScenarioEvent vanishing = {.time = 12, .action = SCENARIO_TELEPORT, .position = {900, 0, 900}};
    sortie_map *map = real_level_bake(real_level_find(file), false);
    FightReport sum = {0};
    for (uint64_t seed = 1; seed <= (soaks() ? ENCOUNTER_SEEDS : QUICK_SEEDS); seed++) {
        Staged *staged;
        assert_ok(staging_plan_fight(map, &(FightCast){.reds = 8, .has_player = true}, seed, &staged, &error));
        staged->scenario.events = &vanishing;
        staged->scenario.event_count = 1;
        Played played = play_staged(map, staged, 100);
        add_fight(&sum, &played.fight);
    }
    sortie_map_destroy(map);
    double speed = sum.search_metres / sum.search_seconds;
    print_message("%s: %u reversals, %u of them hasty, in %.0f s at %.2f m/s; bunched %.3f, idle %.1f s\n", file,
                  sum.reversals, sum.hasty_reversals, sum.search_seconds, speed, share_of(sum.bunched),
                  sum.longest_idle);
    // They walk at 1.6 m/s, and must not keep the rule by standing about.
    return sum.hasty_reversals == 0 && speed > 0.8 && share_of(sum.bunched) < 0.05 && sum.longest_idle < 3;
}

static void check_levels(bool (*holds_on)(const char *file)) {
    static const char *const files[] = {"cover_arena.glb", "courtyard.glb", "ctf_inyard.obj", "dungeon.obj"};
    bool held = true;
    if (!getenv("SORTIE_LEVELS"))
        skip();
    for (size_t i = 0; i < (soaks() ? sizeof files / sizeof *files : 1); i++)
        held &= holds_on(files[i]);
    assert_true(held);
}

static void encounters_hold_together(void **state) {
    (void)state;
    check_levels(encounters_hold_together_on);
}

static void encounters_end_in_searches_that_flow(void **state) {
    (void)state;
    check_levels(searches_flow_on);
}

typedef struct Tally {
    FightShare separated, covered_bounds, duels_won, confidence_won;
    double invalidations[2], cover_minutes[2], combat_minutes[2]; // without squads, and with
    double widest_turn;
} Tally;

// Positive if the reds have the greater share left.
static double lead_of_reds(const BattleReport *battle) {
    return (double)battle->sides[0].survivors / battle->sides[0].fighters -
           (double)battle->sides[1].survivors / battle->sides[1].fighters;
}

static void play_battles(sortie_map *map, uint64_t seed, Tally *tally) {
    static const uint32_t uneven[][2] = {{7, 4}, {4, 6}, {6, 4}, {3, 6}};
    const double seconds = 150;
    for (int squads = 0; squads < 2; squads++) {
        Played even = play(map, (FightCast){6, 6, .red_squads = squads, .blue_squads = squads, .type = "rifleman"},
                           seed, seconds);
        tally->invalidations[squads] += even.battle.invalidations;
        tally->combat_minutes[squads] += even.battle.combat_seconds / 60;
        tally->cover_minutes[squads] += even.battle.combat_seconds / 60 * share_of(even.fight.in_cover);
        if (squads) {
            add(&tally->separated, even.battle.separated);
            add(&tally->covered_bounds, even.battle.covered_bounds);
        }
    }
    bool reds = seed % 2;
    BattleReport duel =
        play(map, (FightCast){6, 6, .red_squads = reds, .blue_squads = !reds, .type = "rifleman"}, seed, seconds)
            .battle;
    add(&tally->duels_won, (FightShare){lead_of_reds(&duel) * (reds ? 1 : -1) > 0, 1});
    BattleReport odds = play(map,
                             (FightCast){uneven[seed % 4][0], uneven[seed % 4][1], .red_squads = true,
                                         .blue_squads = true, .type = "rifleman"},
                             seed, seconds)
                            .battle;
    double nerve = odds.sides[0].confidence - odds.sides[1].confidence;
    add(&tally->confidence_won, (FightShare){nerve * lead_of_reds(&odds) > 0, nerve != 0});
    tally->widest_turn =
        fmax(tally->widest_turn,
             play(map, (FightCast){6, .has_player = true, .red_squads = true, .type = "rifleman"}, seed, 45)
                 .battle.widest_turn);
}

static sortie_map *bake_outpost(void) {
    Level level = {0};
    Failure failure = {0};
    sortie_map *map = NULL;
    LevelOptions options = level_default_options();
    require(level_load(NULL, "builtin:outpost", &options, &level, &failure), "%s", failure.message);
    assert_ok(sortie_map_bake(level.geometry, NULL, &map, &error));
    level_release(&level);
    return map;
}

static void squads_beat_mobs_and_keep_their_lines(void **state) {
    (void)state;
    static const char *const files[] = {NULL, "cover_arena.glb", "courtyard.glb", "ctf_inyard.obj"};
    if (!getenv("SORTIE_LEVELS") || !soaks())
        skip();
    Tally tally = {0};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        sortie_map *map = files[i] ? real_level_bake(real_level_find(files[i]), false) : bake_outpost();
        for (uint64_t seed = 1; seed <= BATTLE_SEEDS; seed++)
            play_battles(map, seed, &tally);
        sortie_map_destroy(map);
    }
    double in_cover =
        tally.invalidations[1] / tally.cover_minutes[1] / (tally.invalidations[0] / tally.cover_minutes[0]);
    double in_combat =
        tally.invalidations[1] / tally.combat_minutes[1] / (tally.invalidations[0] / tally.combat_minutes[0]);
    print_message("separated %.3f; invalidations with squads over without, %.3f for a minute in cover and %.3f for one "
                  "in combat; duels won %u/%u; the more confident won %u/%u; widest turn %.1f; covered bounds %u/%u\n",
                  share_of(tally.separated), in_cover, in_combat, tally.duels_won.count, tally.duels_won.cases,
                  tally.confidence_won.count, tally.confidence_won.cases, tally.widest_turn, tally.covered_bounds.count,
                  tally.covered_bounds.cases);
    assert_true(share_of(tally.separated) >= 0.9 && in_cover <= 1.0 / 3 && share_of(tally.duels_won) >= 0.65 &&
                share_of(tally.confidence_won) >= 0.8);
    assert_true(tally.widest_turn < 5 && share_of(tally.covered_bounds) >= 0.9);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encounters_hold_together),
        cmocka_unit_test(encounters_end_in_searches_that_flow),
        cmocka_unit_test(squads_beat_mobs_and_keep_their_lines),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
