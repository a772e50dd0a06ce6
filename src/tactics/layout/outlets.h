// Outlets: the ways by which someone may leave a place, each marked by its point at a given distance on foot.
//
// Paths are found to an even choice of far places, and their points at that distance are gathered into clusters. So
// this needs no walls, and gives doors and streets indoors, and a ring of points on open ground.
#ifndef SORTIE_TACTICS_LAYOUT_OUTLETS_H
#define SORTIE_TACTICS_LAYOUT_OUTLETS_H

#include "agent/archive.h"
#include "tactics/stretch.h"

enum { MOST_OUTLETS = 8 };

typedef struct Outlets {
    uint32_t count;
    Vec3 points[MOST_OUTLETS]; // the one that leads to the most ground comes first
} Outlets;

// The distance shrinks where the ground is too small for it. No point lies at the foot of a cliff under `from`.
Outlets srt_outlets_find(Crowd *crowd, const Terrain *terrain, Place from, double distance);

void srt_outlets_archive(Archive *archive, Outlets *outlets);

#endif
