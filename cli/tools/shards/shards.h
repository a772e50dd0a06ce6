// One bake, spread over many runs of the command.
//
// A shard bakes the tiles of one rectangle into a cache, and carries the level's files whose middles lie there. Merging
// puts the level together again and bakes it as ever, with the shards' tiles at hand. So the map is the same as from
// one bake by construction, and a tile that a shard got wrong costs only time.
#ifndef SORTIE_TOOLS_SHARDS_SHARDS_H
#define SORTIE_TOOLS_SHARDS_SHARDS_H

#include "tools/map_source.h"

typedef struct Shard {
    uint32_t number, count; // from 1
} Shard;

// "I/N".
bool shard_parse(const char *text, Shard *shard, Failure *failure);

// `options` must have a cache. The source gets a map of the shard's own tiles, to report on.
bool shard_bake(const char *path, const MapOptions *options, Shard shard, const char *output, MapSource *source,
                Failure *failure);

// `options` must have an empty cache. Its flags go before those that the shards were baked with, which it gains.
bool shards_merge(const char *const *paths, size_t count, MapOptions *options, MapSource *source, Failure *failure);

// Names and values in turn, of the flags that shape the map and are not at their defaults.
TextList shard_list_flags(const MapOptions *options);

#endif
