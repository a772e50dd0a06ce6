// Joins a draft's polygons into fewer convex ones.
#ifndef SORTIE_BAKE_MERGE_H
#define SORTIE_BAKE_MERGE_H

#include "map/tile.h"

// Scratch memory, kept from tile to tile so that merging allocates nothing once warm. A zeroed one is ready.
typedef struct Merger {
    ARRAY(struct MergeEdge) edges;
    ARRAY(struct MergePolygon) polygons;
    ARRAY(uint32_t) queue;
    double rounding; // how far a corner may be out of line and count as straight
} Merger;

// The draft's inside edges must have their `neighbour` and `twin`. Two polygons are joined if their areas and sheets
// are equal, the result is convex with at most MAX_DRAFT_CORNERS corners, and, without a sheet, it is a plane. Corners
// that are straight but for rounding count as convex, and are dropped where nothing needs them.
// False when memory runs out, and the draft is then as it was.
bool srt_merge_polygons(const sortie_host *host, Merger *merger, TileDraft *draft);

void srt_merger_release(const sortie_host *host, Merger *merger);

#endif
