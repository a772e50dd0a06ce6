// The tiles that changes to a map's geometry have put out of date.
#ifndef SORTIE_BAKE_UPDATE_DIRTY_H
#define SORTIE_BAKE_UPDATE_DIRTY_H

#include "bake/voxel/bins.h"

typedef struct DirtyTile {
    int32_t x, z;
    bool rebuild; // or else it only needs cutting
} DirtyTile;

// Each tile once. A zeroed one is empty.
typedef struct DirtyTiles {
    ARRAY(DirtyTile) tiles;
    Table places;
} DirtyTiles;

// Adds the tiles that a change of this kind within the bounds can affect.
sortie_status srt_dirty_mark(const sortie_map *map, ChangeKind kind, sortie_bounds bounds, DirtyTiles *dirty,
                             sortie_error *error);

// Adds those of all changes that the map has not seen. The map sees them with srt_map_catch_up().
sortie_status srt_dirty_mark_unseen(const sortie_map *map, DirtyTiles *dirty, sortie_error *error);

// Adds those under all volumes, or only under volumes with poses.
sortie_status srt_dirty_mark_volumes(const sortie_map *map, bool only_posed, DirtyTiles *dirty, sortie_error *error);

void srt_dirty_clear(DirtyTiles *dirty);
void srt_dirty_release(const sortie_host *host, DirtyTiles *dirty);

#endif
