// Notices a level in the wrong unit, with the wrong axis up or wound the wrong way, and names the flag that mends it.
#ifndef SORTIE_TOOLS_ADVICE_H
#define SORTIE_TOOLS_ADVICE_H

#include "tools/map_source.h"

// Square metres of ground; the next refuses more.
double advise_most_area(const MapOptions *options);

// Refuses a level that would take hours, and warns of one that looks as if it were in centimetres.
bool advise_before_bake(const sortie_geometry *geometry, const MapOptions *options, Failure *failure);

// Refuses too large a flight volume now, for the library would only once the ground is baked.
bool advise_before_flight(const sortie_geometry *geometry, const MapOptions *options, Failure *failure);

// Refuses an empty map, and warns of one that holds far less ground than the level seems to have.
bool advise_after_bake(const sortie_map *map, const MapOptions *options, Failure *failure);

#endif
