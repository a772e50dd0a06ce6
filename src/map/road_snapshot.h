// A map's roads as a part of a world's snapshot.
#ifndef SORTIE_MAP_ROAD_SNAPSHOT_H
#define SORTIE_MAP_ROAD_SNAPSHOT_H

#include "base/stream.h"

#include <sortie/map.h>

void srt_map_write_roads(const sortie_map *map, Writer *writer);

// A graph that the map has stays where it is and takes the stored content, since the game may hold a pointer to it.
sortie_status srt_map_restore_roads(sortie_map *map, Reader *reader, sortie_error *error);

#endif
