// Applies volumes to a tile's polygons. It reads nothing but its arguments and the map's settings, so tiles may be cut
// side by side, and equal arguments give equal bits.
//
// There are two steps. Cutting carves all stamps into pieces, those of every pose included. Assembling labels the
// pieces for the poses that are active and joins them again, and is all that a change of pose needs.
#ifndef SORTIE_BAKE_CUT_CUTTER_H
#define SORTIE_BAKE_CUT_CUTTER_H

#include "bake/cut/clip.h"
#include "bake/merge.h"
#include "map/uncut.h"

// A list of the switchable stamps over a patch.
typedef struct PoseNote {
    uint32_t stamp, next;
} PoseNote;

// One worker's scratch memory. A zeroed one is ready.
typedef struct Cutter {
    Quilt quilt;
    Clip clip;
    ARRAY(PoseNote) notes;
    ARRAY(uint32_t) pending;
    ARRAY(uint16_t) numbers;
    Merger merger;
} Cutter;

// Replaces the content of `pieces`.
sortie_status srt_cut_pieces(Cutter *cutter, const sortie_map *map, const TileDraft *uncut, const Stamps *stamps,
                             Pieces *pieces, sortie_error *error);

// Replaces the polygons and edges of `cut`, whose heights are those of `uncut`. `stamps` may differ from those that
// cut the pieces only in which are active. False when memory runs out.
bool srt_cut_assemble(Cutter *cutter, const sortie_host *host, const TileDraft *uncut, const Stamps *stamps,
                      const Pieces *pieces, TileDraft *cut);

void srt_cutter_release(const sortie_host *host, Cutter *cutter);

#endif
