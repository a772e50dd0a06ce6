// Memory under constant change: an hour with 200 NPCs when soaking, and else 42 seconds with 28.
#include "stress/game.h"

enum { PERIODS = 6, CULL_STEPS = 10, EDIT_STEPS = 10 };

typedef struct Period {
    long long most_bytes;
    long most_blocks;
} Period;

static Period endure(Game *game, uint32_t seconds) {
    Play *play = &game->play;
    Period period = {0};
    for (uint32_t step = 0; step < seconds * STEPS_PER_SECOND; step++) {
        if (play->steps % CULL_STEPS == 0)
            play->npcs[random_below(&play->random, play->npc_count)].health = 0;
        game_step(game);
        period.most_bytes = MAX(period.most_bytes, game->guard->bytes);
        period.most_blocks = MAX(period.most_blocks, game->guard->test.live);
    }
    return period;
}

static uint64_t hash_held_tiles(const Game *game) {
    uint64_t hash = 0;
    Random random = random_make(0);
    for (int probe = 0; probe < 64; probe++)
        hash = hash_combine(hash, sortie_map_holds(game->map, town_pick_spot(game->settings.town, &random)));
    return hash;
}

static void memory_stays_flat(void **state) {
    (void)state;
    uint32_t seconds = is_soaking() ? 3600 / PERIODS : 42 / PERIODS, bubble_moves = 0;
    Guard guard;
    guard_init(&guard, 0);
    Town town = {.blocks = is_soaking() ? 10 : 6, .streams = true};
    Game *game = game_open(&guard, (GameSettings){.town = town, .edit_interval = EDIT_STEPS});
    game_populate(game, is_soaking() ? MOST_NPCS : 28);
    Period periods[PERIODS];
    for (int i = 0; i < PERIODS; i++) {
        uint64_t held = hash_held_tiles(game);
        periods[i] = endure(game, seconds);
        bubble_moves += hash_held_tiles(game) != held;
        print_message("by %4u s: at most %.2f MB in %ld blocks\n", (i + 1) * seconds, periods[i].most_bytes / 1e6,
                      periods[i].most_blocks);
    }
    const Play *play = &game->play;
    print_message("%u deaths, %u edits, %u shots, %u arrivals\n", play->deaths, play->edits, play->shots,
                  play->arrivals);
    assert_true(play->shots > 0 && play->arrivals > 0 && bubble_moves > 1);

    // Buffers grow to fit the busiest moment so far, so the first half is the measure of the second.
    double allowance = is_soaking() ? 1.05 : 1.2;
    Period early = {0}, late = {0};
    for (int i = 0; i < PERIODS; i++) {
        Period *half = i < PERIODS / 2 ? &early : &late;
        *half = (Period){MAX(half->most_bytes, periods[i].most_bytes), MAX(half->most_blocks, periods[i].most_blocks)};
    }
    assert_between((double)late.most_bytes / early.most_bytes, 0, allowance);
    assert_between((double)late.most_blocks / early.most_blocks, 0, allowance);
    game_close(game);
    assert_int_equal(guard.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
