// The part of one patch that lies within some half-planes, and carving it out of the patch.
#ifndef SORTIE_BAKE_CUT_CLIP_H
#define SORTIE_BAKE_CUT_CLIP_H

#include "bake/cut/quilt.h"
#include "bake/cut/stamps.h"

typedef struct ClipCorner {
    Vec2 point;
    double position; // on the patch's outline: an edge's place in the ring, and the share of it. Negative inside
    double excess;
    uint32_t edge;     // of the quilt, that starts here
    bool follows_edge; // on its way to the next corner
} ClipCorner;

typedef ARRAY(ClipCorner) ClipCorners;

// A zeroed one is ready, and keeps its memory.
typedef struct Clip {
    Quilt *quilt;
    uint32_t patch;
    double tolerance;
    bool whole;
    ClipCorners corners, spare; // no corners: nothing is left
} Clip;

// These are false when memory runs out. The quilt must not change or gather from the start to the carving.
bool srt_clip_start(Clip *clip, Quilt *quilt, uint32_t patch);
bool srt_clip_by(Clip *clip, const HalfPlane *sides, uint32_t count);

// Whether it is thinner than the tolerance, and no longer than this.
bool srt_clip_is_splinter(const Clip *clip, double most_length);

// Leaves the patch with what the clip holds, which may need mending. The rest becomes new, convex patches. A clip that
// proves too small to carve is emptied instead.
bool srt_clip_carve(Clip *clip);

void srt_clip_release(const sortie_host *host, Clip *clip);

#endif
