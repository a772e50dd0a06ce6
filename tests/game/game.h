// A small game that knows the library only as a customer does. Its frames last from 8 to 40 ms.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "engine.h"
#include "physics.h"

#include <sortie/sortie.h>

enum { GAME_MAX_NPCS = 150, GAME_EVENT_KINDS = 64 };

typedef struct Npc {
    sortie_agent agent; // null once it is dead
    Capsule capsule;
    sortie_stance stance;
    sortie_activity activity;
    float health;
    bool is_unreported, ignores_actions; // mistakes that the game makes on purpose
    sortie_action_kind action;           // that it is playing
    double action_time;
    sortie_arc arc;
} Npc;

typedef struct Hero {
    sortie_player player; // null in a game without one
    Capsule capsule;
    bool stands_still, holds_fire;
    uint32_t waypoint;
    double next_shot;
} Hero;

typedef struct Tally {
    uint32_t events[GAME_EVENT_KINDS];
    sortie_reason last_reasons[GAME_EVENT_KINDS];
    uint32_t jumps, shots, blocked_shots, hits, reloads, deaths;
} Tally;

// All that a save game holds besides the library's snapshot.
typedef struct GameState {
    uint64_t random;
    double time;
    bool door_shut;
    uint32_t npc_count;
    Npc npcs[GAME_MAX_NPCS];
    Hero hero;
    Tally tally;
} GameState;

typedef struct Game {
    Engine engine;
    Physics physics;
    sortie_map *map;
    sortie_world *world;
    sortie_terrain terrain;
    sortie_volume door;
    GameState state;
} Game;

typedef struct SaveGame {
    GameState state;
    void *snapshot; // the caller frees it
    uint64_t size;
} SaveGame;

// The game may not move in memory between these two. Closing fails the test if any memory or batch is left over.
void game_open(Game *game, bool with_jobs);
void game_close(Game *game);

Npc *game_add_npc(Game *game, sortie_vec3 position);
Npc *game_add_fighter(Game *game, sortie_vec3 position, const sortie_fighter_settings *settings);
void game_send(Game *game, const Npc *npc, sortie_vec3 destination);
void game_shut_door(Game *game, bool shut);

// From 0 to 1.
double game_roll(Game *game);

sortie_fighter_state game_get_fighter(const Game *game, const Npc *npc);

void game_play_frame(Game *game);
void game_play(Game *game, double seconds);

uint64_t game_get_hash(Game *game);
SaveGame game_save(Game *game);
void game_load(Game *game, const SaveGame *save);

#endif
