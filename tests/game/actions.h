// The game's side of actions: jumps, shots, and animations that only take time.
#ifndef GAME_ACTIONS_H
#define GAME_ACTIONS_H

#include "game.h"

// Accepts what is on offer.
void actions_start(Game *game, Npc *npc);

// Plays what was accepted, if anything, and completes it when it is over.
void actions_play(Game *game, Npc *npc, double seconds);

#endif
