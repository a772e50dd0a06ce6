// Between drafts, tiles and bytes.
#ifndef SORTIE_MAP_DRAFT_H
#define SORTIE_MAP_DRAFT_H

#include "base/stream.h"
#include "map/map.h"

// A tile that borrows the draft's arrays, and has no index. Its inside neighbour is itself, so it must not move.
void srt_draft_view(const sortie_map *map, const TileDraft *draft, Tile *tile);

// A tile with its own heights, index and hash. It borrows the draft's polygons and edges until it is stitched. Null
// when memory runs out.
Tile *srt_tile_create(const sortie_map *map, const TileDraft *draft);

// For a tile that has been stitched, or null.
void srt_tile_destroy(const sortie_host *host, Tile *tile);
uint64_t srt_tile_memory(const Tile *tile);

// Replaces the target's polygons and edges. False when memory runs out.
bool srt_draft_copy_mesh(const sortie_host *host, const TileDraft *source, TileDraft *target);

// Works out the twins of a valid draft's edges.
void srt_draft_number_twins(TileDraft *draft);

// Writes the tile's own content.
void srt_tile_write(const Tile *tile, Writer *writer);

// Reads that into an empty draft, which is then unchecked. False when memory runs out.
bool srt_draft_read(const sortie_host *host, Reader *reader, TileDraft *draft);

// Checks all that srt_map_commit takes on trust.
sortie_status srt_draft_validate(const sortie_map *map, const TileDraft *draft, sortie_error *error);

// A draft in the same form, and back into any draft, checked and ready to be cut. It may have no polygons.
void srt_draft_write(const sortie_map *map, const TileDraft *draft, Writer *writer);
sortie_status srt_draft_read_checked(const sortie_map *map, Reader *reader, TileDraft *draft, sortie_error *error);

#endif
