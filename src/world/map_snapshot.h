// The part of a snapshot that keeps the world's maps as the game has edited them.
//
// The facts are the volumes, painting rules, links and roads, and how the shapes differ from the level's. The caches
// are the tiles that follow from those, the changes that they have yet to follow, and the rebuilds under way.
#ifndef SORTIE_WORLD_MAP_SNAPSHOT_H
#define SORTIE_WORLD_MAP_SNAPSHOT_H

#include "world/world.h"

// From now on, changes to the map and its geometry count as the game's edits.
void srt_maps_seal(sortie_map *map);

void srt_maps_write_facts(const sortie_world *world, Writer *writer);

// If `brief`, only enough for a hash, and without waiting for rebuilds.
void srt_maps_write_caches(const sortie_world *world, bool brief, Writer *writer);

// These change the maps as they go, and may fail half way. After the facts, call one of the other two.
sortie_status srt_maps_read_facts(const sortie_world *world, Reader *reader, sortie_error *error);
sortie_status srt_maps_read_caches(const sortie_world *world, Reader *reader, bool *same_maps, sortie_error *error);
sortie_status srt_maps_follow_facts(const sortie_world *world, sortie_error *error);

// All of that, kept aside in case a restore fails.
typedef struct MapBackup {
    void *bytes;
    uint64_t size;
} MapBackup;

// Also notes what has changed in each terrain. False when memory runs out.
bool srt_maps_back_up(sortie_world *world, MapBackup *backup);
void srt_maps_roll_back(sortie_world *world, const MapBackup *backup);

#endif
