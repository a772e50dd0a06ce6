// Why a spot is not walkable, in words, for the command and the debugger.
#ifndef SORTIE_SANDBOX_SPOT_H
#define SORTIE_SANDBOX_SPOT_H

#include <sortie/bake.h>

typedef struct Sentence {
    char text[200];
} Sentence;

Sentence spot_describe(const sortie_map *map, const sortie_spot *spot);

#endif
