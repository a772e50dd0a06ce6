// Where a player has just been, and the ways to it that keep off that ground.
#ifndef SORTIE_COMBAT_PACK_TRAIL_H
#define SORTIE_COMBAT_PACK_TRAIL_H

#include <sortie/pack.h>

#include "tactics/stretch.h"

enum { MOST_CRUMBS = 32, MOST_FLANK_POINTS = 8 };

// Oldest first.
typedef struct Crumbs {
    uint32_t count;
    Vec3 points[MOST_CRUMBS];
    double times[MOST_CRUMBS];
} Crumbs;

// Points to go by, the last of which is where it means to meet the player.
typedef struct Flanking {
    uint32_t count, next;
    Vec3 points[MOST_FLANK_POINTS];
} Flanking;

typedef struct FlankQuery {
    Crowd *crowd;
    const Terrain *terrain;
    const sortie_pack_settings *settings;
    const Crumbs *trail;
    Place from, to;
    Vec3 player;
    Place attacker; // the nearest, whose way to the player is blocked too; it may lack a face
} FlankQuery;

// Adds the position if it is a stride from the last, and forgets those from before `since`.
void srt_crumbs_drop(Crumbs *crumbs, Vec3 position, double now, double since);
bool srt_crumbs_are_near(const Crumbs *crumbs, Vec3 position, double range);

// It has no points if there is no other way.
Flanking srt_flanking_find(const FlankQuery *query);

#endif
