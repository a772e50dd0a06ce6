// The tiles that have changed since a world took the map, as they were then. With it a snapshot need hold only those,
// and an earlier snapshot can undo later changes. Once tiles come and go there is no ledger: a snapshot holds them all.
#ifndef SORTIE_MAP_LEDGER_H
#define SORTIE_MAP_LEDGER_H

#include "base/table.h"
#include "map/coverage.h"
#include "map/tile.h"

// All that a map has at one pair of coordinates.
typedef struct TileRecord {
    TileDraft tile, uncut;
    bool has_uncut;
    uint64_t tile_hash, uncut_hash; // zero for none
} TileRecord;

typedef ARRAY(TileRecord) TileRecords;

// A zeroed one is closed.
typedef struct Ledger {
    uint64_t base;         // a hash of the tiles when it was opened, or zero
    TileKeys keys;         // ascending
    TileRecords originals; // in the same order
} Ledger;

// Does nothing if it is open, or the map lacks tiles.
void srt_ledger_open(sortie_map *map);
void srt_ledger_close(sortie_map *map);

// Call the first before a tile changes, and the second afterwards whether or not it did. False when memory runs out.
bool srt_ledger_note(sortie_map *map, int32_t x, int32_t z);
void srt_ledger_review(sortie_map *map, int32_t x, int32_t z);

// Writes which tiles are held, and those that a snapshot needs; if `brief`, only their hashes.
void srt_ledger_write_tiles(const sortie_map *map, bool brief, Writer *writer);

// Gives the map those tiles, and takes back all other changes. If the map that wrote them was whole, the ledger must be
// open with the same base. A failure may leave the work half done.
sortie_status srt_ledger_read_tiles(sortie_map *map, Reader *reader, sortie_error *error);

#endif
