// Byways: ways that pay for where they pass: in sight of enemies, across the line of fire, along the player's trail.
//
// Polygons are far too large to carry such prices. So a way is a few ordinary paths end to end, and the search is for
// the points where they meet. Whoever walks from one of those to the next takes the very legs that were priced.
#ifndef SORTIE_TACTICS_BYWAY_H
#define SORTIE_TACTICS_BYWAY_H

#include "agent/archive.h"
#include "agent/terrain.h"

enum { MOST_VIAS = 3 };

// What a metre at that position costs on top of the terrain's own price. Never negative.
typedef double TollFunction(void *user, Vec3 position);

typedef struct BywayQuery {
    const Terrain *terrain;
    Place from, to;
    double most_detour; // metres by which it may be longer than the shortest path
    TollFunction *toll;
    void *user;
} BywayQuery;

typedef struct Byway {
    bool found;
    uint32_t via_count;
    Vec3 vias[MOST_VIAS];
    double length;
    double cost; // with the toll
    double toll;
} Byway;

// It uses the terrain's first search. False when memory runs out.
bool srt_byway_find(const BywayQuery *query, Byway *way);

void srt_byway_archive(Archive *archive, Byway *way);

#endif
