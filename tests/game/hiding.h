// Cover for NPCs that the game directs itself.
#ifndef GAME_HIDING_H
#define GAME_HIDING_H

#include "game.h"

// The eye is both its only threat and its target.
void hiding_fear(Game *game, const Npc *npc, sortie_vec3 eye);

sortie_cover hiding_find_cover(Game *game, const Npc *npc);

#endif
