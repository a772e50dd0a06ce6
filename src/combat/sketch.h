// Drawing fighters and what their directors have in mind.
#ifndef SORTIE_COMBAT_SKETCH_H
#define SORTIE_COMBAT_SKETCH_H

#include "base/sketch.h"
#include "combat/combat.h"

// Its state, skill stack, order, weapon and token. Does nothing for a body that does not fight.
void srt_fighter_sketch(const Combat *combat, const Agent *agent, sortie_sketch *sketch);

// Combat vectors, search loops, hard points and hazards.
void srt_encounters_sketch(const Combat *combat, sortie_sketch *sketch);

// squad/sketch.c: frontlines, lanes, ghosts and confidence; and what one member knows of its squad.
void srt_squads_sketch(const Combat *combat, sortie_sketch *sketch);
void srt_squad_sketch_member(const Combat *combat, const Fighter *fighter, sortie_sketch *sketch);

#endif
