// Reads a Detour navmesh as a map, with the level that is given beside it or else with geometry guessed from it.
#ifndef SORTIE_TOOLS_DETOUR_SOURCE_H
#define SORTIE_TOOLS_DETOUR_SOURCE_H

#include "tools/map_source.h"

// The map may be set even if this fails.
bool detour_source_load(const sortie_host *host, const char *path, const MapOptions *options, sortie_map **map,
                        Failure *failure);

#endif
