// How the ground in a clip lies against a range of heights.
#ifndef SORTIE_BAKE_CUT_SLICE_H
#define SORTIE_BAKE_CUT_SLICE_H

#include "bake/cut/clip.h"
#include "map/index.h"

typedef struct Slice {
    bool any;    // some of the ground is in the range
    bool uneven; // it is too far from a plane for `sides` to be true: divide it along `halving`, and ask again
    uint32_t side_count;
    HalfPlane sides[2]; // which bound the ground that is in the range
    HalfPlane halving;
} Slice;

// `range` is above the tile's base.
Slice srt_slice_find(const Clip *clip, const MapSettings *settings, Interval range);

#endif
