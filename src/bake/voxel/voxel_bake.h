// Bakes many tiles on the host's jobs.
#ifndef SORTIE_BAKE_VOXEL_VOXEL_BAKE_H
#define SORTIE_BAKE_VOXEL_VOXEL_BAKE_H

#include <sortie/bake.h>

#include "bake/voxel/bins.h"

// Adds the tiles of the map's geometry to it: all of them, or those `within` a range if that is not null. Of
// `settings`, which may be null, only the progress hook is read.
sortie_status srt_bake_voxels(sortie_map *map, const TileRange *within, const sortie_bake_settings *settings,
                              sortie_error *error);

#endif
