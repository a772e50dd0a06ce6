// A very small game for tests: it moves a world's agents and one player, crosses links, and keeps score.
//
// Every step checks, against the source triangles where the map has them, that no body walks through a wall.
#ifndef SORTIE_TESTS_TROUPE_H
#define SORTIE_TESTS_TROUPE_H

#include <sortie/world.h>

#include "base/maths.h"

enum { MOST_ACTORS = 256, EVENT_KINDS = 96, REASONS = 32, MOST_PATH_POINTS = 1024 };

typedef struct Actor {
    sortie_agent agent;
    sortie_agent_settings settings;
    Vec3 position, velocity;
    sortie_proposal proposal;
    double arrived_at; // first, or negative
    double walked;
    double crossing; // seconds spent on the present link
    uint32_t events[EVENT_KINDS];
    uint32_t repaths[REASONS];
} Actor;

typedef struct Troupe {
    sortie_world *world;
    sortie_map *map;
    sortie_search *search;
    const sortie_filter *filter;
    sortie_agent_settings settings; // for the next actor
    double step, time;
    double link_seconds;
    bool sluggish;     // bodies keep to their own acceleration, and walk only the way they face
    bool refuse_links; // every action is failed
    bool ignore_walls; // for bodies that start inside something

    sortie_player player;
    Vec3 player_position;

    uint64_t samples, crowded_samples; // those closer to another than 80% of a body's width
    uint32_t count;
    Actor actors[MOST_ACTORS];
} Troupe;

// `host` and `costs` may be null. The map stays the caller's.
Troupe *troupe_open(const sortie_host *host, sortie_map *map, const sortie_filter_settings *costs);
void troupe_close(Troupe *troupe);

Actor *troupe_add(Troupe *troupe, Vec3 position);
void troupe_send(Troupe *troupe, Actor *actor, Vec3 goal);
Actor *troupe_add_walker(Troupe *troupe, Vec3 position, Vec3 goal);
sortie_agent_state troupe_state(const Troupe *troupe, const Actor *actor);

void troupe_add_player(Troupe *troupe, Vec3 position);
Actor *troupe_add_chaser(Troupe *troupe, Vec3 position);

// Walks the player along its shortest path, stepping the world all the while.
void troupe_walk_player(Troupe *troupe, Vec3 goal, double speed);

void troupe_step(Troupe *troupe);
void troupe_run(Troupe *troupe, double seconds);

// Steps until every actor that has a goal has arrived once. False if the clock reaches `deadline` first.
bool troupe_run_to_arrival(Troupe *troupe, double deadline);

double troupe_crowded_share(const Troupe *troupe);

// Of the cheapest path, or infinite if there is none.
double troupe_path_length(const Troupe *troupe, Vec3 from, Vec3 to);

// Returns the number of points, which hug the ground. The path must exist.
uint32_t troupe_get_path(const Troupe *troupe, Vec3 from, Vec3 to, sortie_path_point points[MOST_PATH_POINTS]);

// The widest angle around the player, in degrees, that holds no actor within `range`.
double troupe_widest_gap(const Troupe *troupe, double range);

#endif
