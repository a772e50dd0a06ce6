// One tile as bytes of its own, for streaming.
#ifndef SORTIE_MAP_TILE_FILE_H
#define SORTIE_MAP_TILE_FILE_H

#include "map/map.h"

// The tile's uncut ground, which may be none.
void srt_tile_file_write(const sortie_map *map, int32_t x, int32_t z, Writer *writer);

// Replaces the draft's content with checked ground that is ready to be cut.
sortie_status srt_tile_file_read(const sortie_map *map, const void *bytes, uint64_t size, TileDraft *draft,
                                 sortie_error *error);

#endif
