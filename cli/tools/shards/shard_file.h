// The file that `bake --shard` writes and `merge` reads; docs/file-formats.md gives its layout. Parts are written and
// read one at a time, so neither command holds the file in memory.
#ifndef SORTIE_TOOLS_SHARDS_SHARD_FILE_H
#define SORTIE_TOOLS_SHARDS_SHARD_FILE_H

#include "tools/files.h"
#include "tools/level.h"

#include <sortie/tile_cache.h>

enum { MAX_SHARDS = 1 << 14 }; // as many files as `merge` takes

// What all shards of one bake have in common, and which of them this is.
typedef struct ShardHeader {
    uint32_t number, count; // from 1
    uint32_t level_checksum, part_count;
    uint32_t no_geometry;
    TextList flags;  // names and values in turn
    TextList markup; // names and contents of files in turn
} ShardHeader;

void shard_header_release(ShardHeader *header);

bool shard_recognise(FileBytes start);
uint32_t shard_checksum(FileBytes bytes);

// In this order, with the parts that the shard carries in rising order. Faults of the stream show when it is committed.
void shard_write_header(FILE *stream, const ShardHeader *header);
bool shard_write_part(FILE *stream, uint32_t index, const Level *part, Failure *failure);
bool shard_write_tiles(FILE *stream, const sortie_tile_cache *cache, Failure *failure);

// It keeps no file open, for there may be thousands.
typedef struct ShardReader {
    const char *path;
    uint64_t offset;
    ShardHeader header;
    uint32_t next_part; // or the header's `part_count` when the tiles are next
} ShardReader;

// Release the header whether or not the first succeeds, and the part likewise.
bool shard_read_header(const char *path, ShardReader *reader, Failure *failure);
bool shard_read_part(ShardReader *reader, const sortie_host *host, Level *part, Failure *failure);
bool shard_read_tiles(ShardReader *reader, sortie_tile_cache *cache, Failure *failure);

#endif
