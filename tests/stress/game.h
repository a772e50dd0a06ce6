// A small game in the town that uses every layer: walkers, workers, flyers, a pack, an encounter, a squad, a companion
// and a skill of its own. The dead are replaced, and the level keeps changing.
#ifndef SORTIE_TESTS_STRESS_GAME_H
#define SORTIE_TESTS_STRESS_GAME_H

#include "stress/town.h"
#include "support/physics.h"

enum { MOST_NPCS = 200, STEPS_PER_SECOND = 30, PROP_COUNT = 4 };

typedef enum Part { WALKER, WORKER, FLYER, CHASER, SOLDIER, RAIDER, SENTRY, COMPANION } Part;

typedef struct Npc {
    sortie_agent agent;
    Part part;
    Vec3 position, velocity;
    float health;
    uint32_t acted; // steps spent on the present action
} Npc;

// All that the game saves by itself.
typedef struct Play {
    Random random;
    uint32_t steps, edits;
    sortie_player player;
    Vec3 player_position, player_goal;
    sortie_encounter encounter;
    sortie_volume obstacles[PROP_COUNT];
    sortie_shape crates[PROP_COUNT];
    sortie_link links[PROP_COUNT];
    uint32_t shots, deaths, arrivals, crossings;
    uint32_t npc_count;
    Npc npcs[MOST_NPCS];
} Play;

typedef struct GameSettings {
    Town town;
    Timing timing;
    uint64_t seed;
    uint32_t edit_interval; // steps between changes to the level; zero for none
} GameSettings;

typedef struct Game {
    GameSettings settings;
    Guard *guard;
    sortie_map *map;
    sortie_geometry *geometry;
    sortie_world *world;
    sortie_terrain terrain;
    Physics physics;
    uint32_t rounds; // the state of the sentries' skill, which only its hooks save
    Play play;
} Game;

// As a game does before it starts or loads: the level, a world with nobody in it, and the skill.
Game *game_open(Guard *guard, GameSettings settings);
void game_close(Game *game);

// The player, and the ground that directors use.
void game_start(Game *game);
Npc *game_spawn(Game *game, Part part);

// Starts, with NPCs of all parts. Fourteen are enough for that.
void game_populate(Game *game, uint32_t npc_count);

// Moves an obstacle, a crate or a link, in turn.
void game_edit(Game *game);

void game_step(Game *game);
void game_run(Game *game, uint32_t steps);

typedef struct SavedGame {
    Play play;
    Bytes snapshot;
} SavedGame;

SavedGame game_save(const Game *game, Saver *saver);
void game_load(Game *game, const SavedGame *saved);

#endif
