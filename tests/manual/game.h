// What the manual's C snippets take for granted that a game has.
#ifndef SORTIE_TESTS_MANUAL_GAME_H
#define SORTIE_TESTS_MANUAL_GAME_H

#include <sortie/sortie.h>

#include <stdbool.h>
#include <stdlib.h>

enum { ROCK, WATER, AREA_ROCKS, AREA_WATER, SWAMP };

extern void *game, *physics, *buffer;
extern uint32_t count, capacity;
extern double seconds, priority, metres_travelled;
extern sortie_bool granted;
extern sortie_vec3 position, velocity, start, goal, destination, wanted_position, player_position, enemy_chest;
extern sortie_vec3 quarry, store, foot, tip;
extern sortie_bounds bounds;

extern sortie_error error;
extern sortie_geometry *geometry;
extern sortie_map *map;
extern sortie_filter *filter;
extern sortie_search *search;
extern sortie_world *world;
extern sortie_terrain terrain;
extern sortie_player player;
extern sortie_agent agent, guard, thief;
extern sortie_ladder ladder;
extern sortie_action action;
extern sortie_report *reports;
extern sortie_proposal *proposals;
extern sortie_path_point *points;

void handle(const sortie_event *event);
void *game_allocate(void *user, uint64_t bytes);
void game_release(void *user, void *memory);
void game_wait(void *user, void *ticket);
bool physics_line_is_blocked(void *user, sortie_vec3 from, sortie_vec3 to);
double fear_of(void *user, uint64_t npc);
sortie_bool wants_layer(void *user, const char *name, uint64_t subject);
void draw_mark(void *user, const sortie_mark *mark);
double my_seconds(void *user);
void my_begin_zone(void *user, const char *name);
void my_end_zone(void *user);

#endif
