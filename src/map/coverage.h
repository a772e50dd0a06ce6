// Which tiles a map holds. A held tile may be empty; of a missing one nothing is known.
#ifndef SORTIE_MAP_COVERAGE_H
#define SORTIE_MAP_COVERAGE_H

#include <sortie/map.h>

#include "base/array.h"
#include "base/stream.h"

typedef ARRAY(uint64_t) TileKeys;

// A zeroed one holds every tile.
typedef struct Coverage {
    bool partial;
    TileKeys held; // ascending; only if partial
} Coverage;

#define NOT_LISTED UINT32_MAX

// For keys in ascending order. Inserting needs room, and does nothing if the key is there.
uint32_t srt_keys_find(const TileKeys *keys, uint64_t key);
void srt_keys_insert(TileKeys *keys, uint64_t key);
void srt_keys_remove(TileKeys *keys, uint64_t key);

bool srt_map_lacks(const sortie_map *map, int32_t x, int32_t z);
bool srt_map_lacks_point(const sortie_map *map, sortie_vec3 point);

// Replaces the list with the tiles that have ground, cut or not, in ascending order. False when memory runs out.
bool srt_map_list_ground(const sortie_map *map, TileKeys *keys);

// Lets a whole map lose tiles. It goes on holding those with ground and their neighbours. False when memory runs out.
bool srt_coverage_make_partial(sortie_map *map);

void srt_coverage_write(const Coverage *coverage, Writer *writer);

// Into a zeroed one. False when memory runs out.
bool srt_coverage_read(const sortie_host *host, Reader *reader, Coverage *coverage);

#endif
