// Looks for a short way round a candidate, on foot and by the links kept so far in its tile.
#ifndef SORTIE_BAKE_LINKS_DETOUR_H
#define SORTIE_BAKE_LINKS_DETOUR_H

#include "bake/links/leap.h"
#include "base/heap.h"
#include "path/marks.h"

enum { KNOWN_DETOURS = 1024 };

// One direction of a kept link.
typedef struct Hop {
    Place to;
    Vec3 from;
    uint32_t next; // from the same polygon, counted from 1
    bool two_way;
} Hop;

typedef struct DetourNode {
    Place place;
    double length;
    bool hops, one_way; // on the way here
} DetourNode;

// A way that was found, and that serves other candidates between the same two polygons.
typedef struct KnownDetour {
    Place from;
    DetourNode end;
} KnownDetour;

// Zero it and set the first two.
typedef struct Detours {
    const sortie_map *map;
    const Limits *limits;
    const Tile *tile;
    ARRAY(Hop) hops;
    Marks first_hops, closed;
    ARRAY(DetourNode) nodes;
    Heap open;
    KnownDetour known[KNOWN_DETOURS];
    bool out_of_memory; // after which answers mean nothing
} Detours;

void srt_detours_start(Detours *detours, const Tile *tile);
void srt_detours_keep(Detours *detours, const Leap *leap);

// Whether the leap saves too little. The first only recalls earlier answers, so it may miss that it does.
bool srt_detours_recall(Detours *detours, const Leap *leap);
bool srt_detours_find(Detours *detours, const Leap *leap);

void srt_detours_release(Detours *detours);

#endif
