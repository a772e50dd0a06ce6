// The tiles that volumes have cut, as they were before. Every cut starts from these, so none leaves a trace.
#ifndef SORTIE_MAP_UNCUT_H
#define SORTIE_MAP_UNCUT_H

#include "base/stream.h"
#include "map/tile.h"

// One pose of a volume lies over this piece.
typedef struct PieceCover {
    uint32_t piece, stamp;
} PieceCover;

// A tile carved for all poses of its volumes; see bake/cut/cutter.h.
typedef struct Pieces {
    TileDraft mesh; // polygons and edges only
    ARRAY(PieceCover) covers;
    uint64_t stamps_hash;
    bool changed; // by a volume without poses
} Pieces;

typedef struct Uncut {
    TileDraft draft;
    // These two save work, and are not stored.
    Pieces pieces;  // kept only if there are covers
    uint64_t state; // a hash of what the tile was last cut for, or zero
} Uncut;

// A zeroed one is empty.
typedef struct Uncuts {
    ARRAY(Uncut) tiles; // in the order of their keys
} Uncuts;

// Null where there is none. Pointers last until the next insertion or removal.
Uncut *srt_uncut_find(const Uncuts *uncuts, int32_t x, int32_t z);

// Finds the entry or makes an empty one, for which there must be room.
Uncut *srt_uncut_insert(Uncuts *uncuts, int32_t x, int32_t z);
void srt_uncut_remove(const sortie_host *host, Uncuts *uncuts, int32_t x, int32_t z);

void srt_pieces_release(const sortie_host *host, Pieces *pieces);
void srt_uncuts_release(const sortie_host *host, Uncuts *uncuts);
uint64_t srt_uncuts_memory(const Uncuts *uncuts);

void srt_uncuts_write(const sortie_map *map, Writer *writer);
sortie_status srt_uncuts_read(sortie_map *map, Reader *reader, sortie_error *error);

#endif
