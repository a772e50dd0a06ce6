#include "game.h"

#include "actions.h"
#include "hero.h"
#include "level.h"
#include "support/check.h"

void game_open(Game *game, bool with_jobs) {
    *game = (Game){.state.random = 1};
    sortie_host host = engine_make_host(&game->engine, with_jobs);
    sortie_geometry *geometry;
    assert_ok(sortie_geometry_create(&host, &geometry, &error));
    level_add_triangles(geometry);
    game->door = level_add_door(geometry);
    assert_ok(sortie_map_bake(geometry, NULL, &game->map, &error));
    sortie_geometry_destroy(geometry);
    level_add_jump(game->map);

    assert_ok(sortie_world_create(&host, NULL, &game->world, &error));
    assert_ok(sortie_terrain_add(game->world, game->map, NULL, &game->terrain, &error));
    sortie_caster caster = physics_make_caster(&game->physics);
    assert_ok(sortie_casts_configure(game->world, &caster, &error));
}

void game_close(Game *game) {
    sortie_world_destroy(game->world);
    sortie_map_destroy(game->map);
    assert_int_equal(game->engine.live_blocks, 0);
    assert_int_equal(game->engine.open_batches, 0);
}

Npc *game_add_npc(Game *game, sortie_vec3 position) {
    sortie_agent_settings settings;
    sortie_agent_settings_init(&settings);
    settings.user = game->state.npc_count;
    Npc *npc = &game->state.npcs[game->state.npc_count++];
    *npc = (Npc){.capsule.position = position, .health = 1};
    assert_ok(sortie_agent_add(game->world, &settings, position, &npc->agent, &error));
    return npc;
}

Npc *game_add_fighter(Game *game, sortie_vec3 position, const sortie_fighter_settings *settings) {
    Npc *npc = game_add_npc(game, position);
    assert_ok(sortie_fighter_add(game->world, npc->agent, settings, &error));
    return npc;
}

void game_send(Game *game, const Npc *npc, sortie_vec3 destination) {
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = destination;
    assert_ok(sortie_agent_set_goal(game->world, npc->agent, &goal, &error));
}

void game_shut_door(Game *game, bool shut) {
    game->state.door_shut = game->physics.door_shut = shut;
    assert_ok(sortie_volume_set_enabled(sortie_map_get_geometry(game->map), game->door, shut, &error));
}

double game_roll(Game *game) {
    game->state.random = game->state.random * 6364136223846793005U + 1442695040888963407U;
    return (double)(game->state.random >> 40) / (1 << 24);
}

sortie_fighter_state game_get_fighter(const Game *game, const Npc *npc) {
    sortie_fighter_state state;
    sortie_fighter_state_init(&state);
    assert_ok(sortie_fighter_get_state(game->world, npc->agent, &state, &error));
    return state;
}

static void report_npc(Game *game, const Npc *npc) {
    sortie_report report;
    sortie_report_init(&report);
    report.agent = npc->agent;
    report.position = npc->capsule.position;
    report.velocity = npc->capsule.velocity;
    assert_ok(sortie_agents_report(game->world, &report, 1, sizeof report, &error));
}

static void move_npc(Game *game, Npc *npc, double seconds) {
    sortie_proposal proposal;
    sortie_proposal_init(&proposal);
    proposal.agent = npc->agent;
    assert_ok(sortie_agents_get_proposals(game->world, &proposal, 1, sizeof proposal, &error));
    npc->stance = proposal.stance;
    npc->activity = proposal.activity;
    if (proposal.action != SORTIE_ACTION_NONE && !npc->ignores_actions)
        actions_start(game, npc);
    if (npc->action != SORTIE_ACTION_CROSS_LINK)
        physics_move(&game->physics, &npc->capsule, proposal.velocity, seconds);
    actions_play(game, npc, seconds);
}

static void count_events(Game *game) {
    sortie_event event;
    sortie_event_init(&event);
    while (sortie_world_poll_event(game->world, &event)) {
        assert_in_range(event.kind, 0, GAME_EVENT_KINDS - 1);
        game->state.tally.events[event.kind]++;
        game->state.tally.last_reasons[event.kind] = event.reason;
    }
}

void game_play_frame(Game *game) {
    GameState *state = &game->state;
    double seconds = 0.008 + 0.032 * game_roll(game);
    state->time += seconds;
    physics_answer_casts(&game->physics);
    if (state->hero.player.id)
        hero_play(game, seconds);
    for (uint32_t i = 0; i < state->npc_count; i++)
        if (state->npcs[i].agent.id && !state->npcs[i].is_unreported)
            report_npc(game, &state->npcs[i]);

    assert_ok(sortie_world_step(game->world, seconds, &error));

    for (uint32_t i = 0; i < state->npc_count; i++)
        if (state->npcs[i].agent.id)
            move_npc(game, &state->npcs[i], seconds);
    count_events(game);
}

void game_play(Game *game, double seconds) {
    double end = game->state.time + seconds;
    while (game->state.time < end)
        game_play_frame(game);
}

uint64_t game_get_hash(Game *game) {
    physics_answer_casts(&game->physics);
    return sortie_world_get_hash(game->world);
}

SaveGame game_save(Game *game) {
    physics_answer_casts(&game->physics);
    SaveGame save = {.state = game->state};
    assert_ok(sortie_world_save(game->world, NULL, 0, &save.size, &error));
    save.snapshot = malloc((size_t)save.size);
    assert_ok(sortie_world_save(game->world, save.snapshot, save.size, &save.size, &error));
    return save;
}

void game_load(Game *game, const SaveGame *save) {
    physics_answer_casts(&game->physics);
    assert_ok(sortie_world_restore(game->world, save->snapshot, save->size, &error));
    game->state = save->state;
    game->physics.door_shut = save->state.door_shut;
}
