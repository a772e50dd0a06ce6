// Ladders at any angle.
//
// The line that the feet follow is sampled every half metre. At each sample the ground is looked for on four sides, and
// each place that the body can step to is a spot (spots.c); that takes a few of the map's steps. Spots of neighbouring
// samples that are a short walk apart form a landing. Each two landings are joined by one link between their nearest
// spots, so a body gets on as late and off as early as it can. Where ground lies below that no landing leads to, a
// one-way link jumps off at the first chance (landings.c).
#ifndef SORTIE_BAKE_LADDERS_LADDER_H
#define SORTIE_BAKE_LADDERS_LADDER_H

#include "bake/links/clearance.h"
#include "map/ladder.h"

enum { LADDER_SIDES = 4 }; // from SORTIE_MOUNT_BOTTOM on

// A ladder as one size of body meets it.
typedef struct Rungs {
    const sortie_map *map;
    Surroundings around;
    Vec3 first, last; // where the feet are at its bottom and top
    Vec2 inward;      // level, and the way that a body faces on its way to the top
    uint32_t count;   // of samples
    bool climbed;
} Rungs;

bool srt_ladder_is_climbed(const LadderPlacing *placing);
Rungs srt_rungs_of(const sortie_map *map, Surroundings around, const LadderPlacing *placing);

// The three points from a spot's ground to the ladder.
void srt_spot_trace(const Rungs *rungs, const LadderSpot *spot, Vec3 points[3]);

// Look for ground on one side of a sample, that the body can step to or jump down to. They set the spot's `ground`.
bool srt_spot_find_step(const Rungs *rungs, LadderSpot *spot);
bool srt_spot_find_jump(const Rungs *rungs, LadderSpot *spot);

// Gives the ladder the links that its spots call for, in place of those that it had. False when memory runs out.
bool srt_ladder_link(sortie_map *map, const Rungs *rungs, uint64_t id);

// Appends the slots of its links. False when memory runs out.
bool srt_ladder_list_links(const sortie_map *map, uint64_t id, LinkBatch *batch);

// The tile with this key has changed, so the ladders near it are analysed again.
void srt_ladders_disturb(sortie_map *map, const Limits *limits, uint64_t key);
void srt_ladders_disturb_all(sortie_map *map);

// Moves every analysis on by that many steps.
sortie_status srt_ladders_advance(sortie_map *map, uint32_t steps, sortie_error *error);

#endif
