// Drawing what NPCs know, and where they might stand.
#ifndef SORTIE_TACTICS_SKETCH_H
#define SORTIE_TACTICS_SKETCH_H

#include "base/sketch.h"
#include "tactics/tactics.h"

// What the agent knows, the post that it holds, and its last query.
void srt_tactics_sketch_agent(const Tactics *tactics, const Agent *agent, sortie_sketch *sketch);

// The posts that have been generated. Recordings leave them out, since they follow from the map.
void srt_tactics_sketch_posts(const Tactics *tactics, sortie_sketch *sketch);

// Its outline, at the height of its middle. Nothing for a region of no form.
void srt_sketch_region(sortie_sketch *sketch, const sortie_region *region, uint32_t colour, const char *label);

// query/memo.c
void srt_memo_sketch(const Tactics *tactics, uint64_t agent, sortie_sketch *sketch);

#endif
