// Saved games, at awkward moments, with their caches and without.
#include "agent/archive.h"
#include "bake/update_state.h"
#include "stress/game.h"

enum { NPCS = 14, PATIENCE = 120 * STEPS_PER_SECOND, AFTERWARDS = 2 * STEPS_PER_SECOND, CHECKSUM_SIZE = 8 };

static const GameSettings WHOLE = {.town = {.blocks = 2, .has_air = true}, .seed = 1, .edit_interval = 25};
static const GameSettings STREAMED = {
    .town = {.blocks = 4, .streams = true}, .timing = DEFERRED, .seed = 2, .edit_interval = 25};

typedef bool Moment(const Game *game);

static bool is_mid_jump(const Game *game) {
    for (const Npc *npc = game->play.npcs; npc < game->play.npcs + game->play.npc_count; npc++) {
        DECLARE(action, action);
        assert_ok(sortie_action_get(game->world, npc->agent, &action, &error));
        bool is_over_trench = fabs(npc->position.x) < 0.5 && action.from.x * action.to.x < 0;
        if (action.kind == SORTIE_ACTION_CROSS_LINK && action.accepted && is_over_trench)
            return true;
    }
    return false;
}

static bool is_mid_rebuild(const Game *game) {
    return game->play.edits > 3 && game->map->updater && game->map->updater->batch.count > 0;
}

// Whether the NPC is in the thick of what its part is about.
static bool is_busy(const Game *game, const Npc *npc) {
    sortie_pack_role role;
    assert_ok(sortie_pack_get_role(game->world, npc->agent, &role, &error));
    if (npc->part < SOLDIER)
        return role != SORTIE_PACK_NO_ROLE;
    DECLARE(fighter_state, fighter);
    assert_ok(sortie_fighter_get_state(game->world, npc->agent, &fighter, &error));
    DECLARE(squad_state, squad);
    assert_ok(sortie_squad_get_state(game->world, npc->agent, &squad, &error));
    if (npc->part == SOLDIER)
        return fighter.alert == SORTIE_ALERT_COMBAT && fighter.role != SORTIE_ROLE_NONE && fighter.has_post;
    if (npc->part == RAIDER)
        return squad.has_line && squad.member_count > 1;
    if (npc->part == SENTRY)
        return strcmp(fighter.skill, "rounds") == 0 && fighter.behaviour_count > 0;
    return fighter.role == SORTIE_ROLE_COMPANION && vec3_length(npc->velocity) > 0.5;
}

static bool is_mid_fight(const Game *game) {
    uint32_t busy = 0, wanted = 1 << CHASER | 1 << SOLDIER | 1 << RAIDER | 1 << SENTRY | 1 << COMPANION;
    for (const Npc *npc = game->play.npcs; npc < game->play.npcs + game->play.npc_count; npc++)
        busy |= (uint32_t)is_busy(game, npc) << npc->part;
    return busy == wanted && game->play.shots > 10 && game->rounds > 1;
}

static Game *play_until(Guard *guard, GameSettings settings, Moment *moment) {
    guard_init(guard, 0);
    Game *game = game_open(guard, settings);
    game_populate(game, NPCS);
    do {
        game_step(game);
        require(game->play.steps < PATIENCE, "the moment never came");
    } while (!moment(game));
    return game;
}

static void assert_in_step(Game *restored, const uint64_t *hashes, uint32_t steps) {
    for (uint32_t step = 0; step < steps; step++) {
        require(sortie_world_get_hash(restored->world) == hashes[step], "seed %d differs at step %u, %u after loading",
                (int)restored->settings.seed, restored->play.steps, step);
        game_step(restored);
    }
}

// Into a new world on other threads, and back into the one that has moved on.
static void assert_resumes(Game *game, Moment *moment, uint32_t steps) {
    SavedGame saved = game_save(game, sortie_world_save);
    uint64_t hashes[AFTERWARDS];
    for (uint32_t step = 0; step < steps; step++) {
        hashes[step] = sortie_world_get_hash(game->world);
        game_step(game);
    }
    Guard guard;
    guard_init(&guard, 2);
    Game *games[] = {game_open(&guard, game->settings), game};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        game_load(games[i], &saved);
        assert_true(!moment || moment(games[i]));
        assert_in_step(games[i], hashes, steps);
    }
    game_close(games[0]);
    assert_int_equal(guard.test.live, 0);
    free(saved.snapshot.data);
}

static void resume_from(GameSettings settings, Moment *moment) {
    Guard guard;
    Game *game = play_until(&guard, settings, moment);
    assert_resumes(game, moment, AFTERWARDS);
    game_close(game);
}

static void a_game_saved_in_mid_jump_goes_on_the_same(void **state) {
    (void)state;
    resume_from(WHOLE, is_mid_jump);
}

static void a_game_saved_in_mid_fight_goes_on_the_same(void **state) {
    (void)state;
    resume_from(WHOLE, is_mid_fight);
}

static void a_game_saved_in_mid_rebuild_goes_on_the_same(void **state) {
    (void)state;
    resume_from(WHOLE, is_mid_rebuild);
    resume_from(STREAMED, is_mid_rebuild);
}

static void a_game_saved_at_any_time_goes_on_the_same(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (is_soaking() ? 12 : 1); seed++) {
        GameSettings settings = seed % 2 ? WHOLE : STREAMED;
        settings.seed = seed;
        settings.timing = (Timing)((seed + DEFERRED) % TIMING_COUNT);
        Guard guard;
        guard_init(&guard, 0);
        Game *game = game_open(&guard, settings);
        game_populate(game, 2 * NPCS);
        for (int save = 0; save < (is_soaking() ? 60 : 2); save++)
            assert_resumes(game, NULL, 37);
        game_close(game);
    }
}

// The facts end with an empty stamp and the checksum. This gives them another stamp, and caches.
static Bytes attach_caches(Bytes facts, const char *release, Bytes caches) {
    uint64_t room = facts.size + strlen(release) + caches.size;
    Bytes whole = {malloc(room), 0};
    Writer writer = writer_make(whole.data, room);
    srt_write_bytes(&writer, facts.data, facts.size - 1 - CHECKSUM_SIZE);
    srt_write_u8(&writer, (uint8_t)strlen(release));
    srt_write_bytes(&writer, release, strlen(release));
    srt_write_bytes(&writer, caches.data, caches.size);
    assert_ok(srt_writer_close(&writer, &whole.size, &error));
    return whole;
}

static uint64_t hash_after_loading(Game *game, Bytes facts, const char *release, Bytes caches) {
    SavedGame saved = {game->play, attach_caches(facts, release, caches)};
    game_load(game, &saved);
    free(saved.snapshot.data);
    return sortie_world_get_hash(game->world);
}

static void caches_are_skipped_if_they_are_not_ours(void **state) {
    (void)state;
    Guard guard;
    Game *game = play_until(&guard, WHOLE, is_mid_fight);
    Bytes facts = bytes_save(game->world, sortie_world_save_facts), whole = bytes_save(game->world, sortie_world_save);
    uint64_t start = facts.size - CHECKSUM_SIZE + strlen(SORTIE_VERSION), unbroken = sortie_world_get_hash(game->world);
    Bytes caches = {whole.data + start, whole.size - start - CHECKSUM_SIZE}, fewer = {caches.data, caches.size - 9};
    uint64_t planned_anew = hash_after_loading(game, facts, "", (Bytes){0});
    assert_int_not_equal(planned_anew, unbroken);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_int_equal(hash_after_loading(game, facts, SORTIE_VERSION, caches), unbroken);
        const char *release = attempt == 0 ? "0.0.9" : SORTIE_VERSION;
        assert_int_not_equal(hash_after_loading(game, facts, release, attempt == 0 ? caches : fewer), unbroken);
        assert_int_equal(sortie_world_get_hash(game->world), planned_anew);
    }
    free(facts.data);
    free(whole.data);
    game_close(game);
}

static void assert_npcs_match(const Game *game, const Game *restored) {
    for (const Npc *npc = game->play.npcs; npc < game->play.npcs + game->play.npc_count; npc++) {
        struct {
            sortie_agent_state agent;
            sortie_action action;
            sortie_fighter_state fighter;
        } views[2];
        for (int i = 0; i < 2; i++) {
            const sortie_world *world = (i ? restored : game)->world;
            sortie_agent_state_init(&views[i].agent);
            sortie_action_init(&views[i].action);
            sortie_fighter_state_init(&views[i].fighter);
            assert_ok(sortie_agent_get_state(world, npc->agent, &views[i].agent, &error));
            assert_ok(sortie_action_get(world, npc->agent, &views[i].action, &error));
            if (npc->part >= SOLDIER)
                assert_ok(sortie_fighter_get_state(world, npc->agent, &views[i].fighter, &error));
        }
        assert_memory_equal(&views[0].agent.goal, &views[1].agent.goal, sizeof(Vec3));
        assert_memory_equal(&views[0].action.to, &views[1].action.to, sizeof(Vec3));
        assert_int_equal(views[0].action.accepted, views[1].action.accepted);
        assert_int_equal(views[0].fighter.alert, views[1].fighter.alert);
        assert_int_equal(views[0].fighter.rounds, views[1].fighter.rounds);
        assert_int_equal(views[0].fighter.has_post, views[1].fighter.has_post);
        assert_true(views[0].fighter.health == views[1].fighter.health);
    }
}

static void play_on_from_facts(GameSettings settings, Moment *moment) {
    Guard guard, other_guard;
    Game *game = play_until(&guard, settings, moment);
    SavedGame saved = game_save(game, sortie_world_save_facts);
    guard_init(&other_guard, 0);
    Game *restored = game_open(&other_guard, settings);
    game_load(restored, &saved);
    assert_int_equal(restored->rounds, game->rounds);
    assert_npcs_match(game, restored);
    const Play *then = &saved.play, *now = &restored->play;
    while (now->shots < then->shots + 10 || now->arrivals == then->arrivals || now->crossings == then->crossings ||
           !is_mid_fight(restored)) {
        game_step(restored);
        require(now->steps < then->steps + PATIENCE, "the game does not pick up again");
    }
    free(saved.snapshot.data);
    game_close(restored);
    game_close(game);
}

static void a_game_goes_on_without_its_caches(void **state) {
    (void)state;
    play_on_from_facts(WHOLE, is_mid_jump);
    play_on_from_facts(WHOLE, is_mid_fight);
    play_on_from_facts(WHOLE, is_mid_rebuild);
    play_on_from_facts(STREAMED, is_mid_rebuild);
}

typedef struct Before {
    uint8_t count;
    float range;
    int32_t offset;
} Before;

typedef struct After {
    int32_t offset;
    float added;
    double range;
    uint64_t count;
} After;

static void a_record_outlasts_changes_to_its_struct(void **state) {
    (void)state;
    static const Field before[] = {FIELD(Before, count), FIELD(Before, range), FIELD(Before, offset)};
    static const Field after[] = {FIELD(After, count), FIELD(After, range), FIELD(After, offset), FIELD(After, added)};
    static const unsigned char expected[] = {3, 0xC8, 1, 0, 0, 0, 0, 0, 0, 4, 0x40, 5};
    unsigned char bytes[sizeof expected];
    Writer writer = writer_make(bytes, sizeof bytes);
    srt_archive_fields(&(Archive){.writer = &writer}, &(Before){200, 2.5F, -3}, FIELDS(before));
    assert_int_equal(writer.size, sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);

    Reader reader = {.bytes = bytes, .size = sizeof bytes};
    After read = {.added = 7};
    srt_archive_fields(&(Archive){.reader = &reader}, &read, FIELDS(after));
    assert_ok(srt_reader_close(&reader, "record", &error));
    assert_true(read.count == 200 && read.range == 2.5 && read.offset == -3 && read.added == 7);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_outlasts_changes_to_its_struct),
        cmocka_unit_test(caches_are_skipped_if_they_are_not_ours),
        cmocka_unit_test(a_game_saved_in_mid_jump_goes_on_the_same),
        cmocka_unit_test(a_game_saved_in_mid_fight_goes_on_the_same),
        cmocka_unit_test(a_game_saved_in_mid_rebuild_goes_on_the_same),
        cmocka_unit_test(a_game_saved_at_any_time_goes_on_the_same),
        cmocka_unit_test(a_game_goes_on_without_its_caches),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
