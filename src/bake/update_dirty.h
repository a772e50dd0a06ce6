// The tiles that changes to a map's geometry have put out of date.
#ifndef SORTIE_BAKE_UPDATE_DIRTY_H
#define SORTIE_BAKE_UPDATE_DIRTY_H

#include "bake/voxel/bins.h"

// Of two needs, the later one here is met.
typedef enum TileNeed { NEED_CUT, NEED_REBUILD, NEED_DROP } TileNeed;

typedef struct DirtyTile {
    int32_t x, z;
    TileNeed need;
} DirtyTile;

// Each tile once. A zeroed one is empty.
typedef struct DirtyTiles {
    ARRAY(DirtyTile) tiles;
    Table places;
} DirtyTiles;

// False when memory runs out.
bool srt_dirty_add(const sortie_host *host, DirtyTiles *dirty, DirtyTile tile);

// Adds the held tiles that a change of this kind within the bounds can affect.
sortie_status srt_dirty_mark(const sortie_map *map, ChangeKind kind, sortie_bounds bounds, DirtyTiles *dirty,
                             sortie_error *error);

// Adds those of all changes of this kind that the map has not seen.
sortie_status srt_dirty_mark_unseen(const sortie_map *map, ChangeKind kind, DirtyTiles *dirty, sortie_error *error);

// Adds those under all volumes, or only under volumes with poses.
sortie_status srt_dirty_mark_volumes(const sortie_map *map, bool only_posed, DirtyTiles *dirty, sortie_error *error);

void srt_dirty_clear(DirtyTiles *dirty);
void srt_dirty_release(const sortie_host *host, DirtyTiles *dirty);

#endif
