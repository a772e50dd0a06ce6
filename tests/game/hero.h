// The player: he paces the east yard, and shoots at the nearest NPC that he can see.
#ifndef GAME_HERO_H
#define GAME_HERO_H

#include "game.h"

enum { HERO_USER = 1000 };

Hero *hero_add(Game *game);
void hero_play(Game *game, double seconds);

#endif
