// Gives areas to floors by the geometry's painting rules. Each rule's triangles are rasterised into a zone: spans that
// block nothing, but say at what heights the material is.
#ifndef SORTIE_BAKE_VOXEL_PAINTING_H
#define SORTIE_BAKE_VOXEL_PAINTING_H

#include "bake/voxel/floors.h"

// Sets the floors' areas and each strip's `area_changes`. `zone` is scratch. False when memory runs out.
KERNEL_DECLARE(bool, srt_floors_paint, (const TileSource *source, Spans *zone, Floors *floors));

#endif
