// The volumes over one tile, as a cut needs them: convex, widened for the map's body, and in the tile's frame.
#ifndef SORTIE_BAKE_CUT_STAMPS_H
#define SORTIE_BAKE_CUT_STAMPS_H

#include "map/map.h"

#include <sortie/volume.h>

// The points whose product with the unit `normal` is at most `offset`.
typedef struct HalfPlane {
    Vec2 normal;
    double offset;
} HalfPlane;

// In the order in which they are applied.
typedef enum StampKind { STAMP_TAG, STAMP_BLOCK, STAMP_PAINT } StampKind;

// One convex part of a volume in one pose.
typedef struct Stamp {
    uint32_t first_side, side_count; // without those that miss the tile
    Vec2 least, most;
    double low, high; // ground between these heights is affected
    uint64_t hash;    // of all but `active` and `volume`
    sortie_volume volume;
    uint32_t areas;
    StampKind kind;
    bool switchable; // one of several poses, which is cut whether or not it is active
    bool active;
} Stamp;

// A copy, which later edits to the volumes leave alone. A zeroed one is empty.
typedef struct Stamps {
    ARRAY(Stamp) stamps;
    ARRAY(HalfPlane) sides;
    ARRAY(uint64_t) order; // by content, so that the history of edits leaves no trace
    uint64_t hash;
} Stamps;

static inline double half_plane_excess(HalfPlane plane, Vec2 point) {
    return vec2_dot(plane.normal, point) - plane.offset;
}

static inline const Stamp *stamp_at(const Stamps *stamps, uint32_t rank) {
    return &stamps->stamps.items[(uint32_t)stamps->order.items[rank]];
}

// How far beyond a volume's outline it can affect the map.
double srt_stamps_reach(const MapSettings *settings);

// Replaces the content with the stamps of the tile at these coordinates. False when memory runs out.
bool srt_stamps_gather(const sortie_map *map, int32_t x, int32_t z, Stamps *stamps);

// An active obstacle that takes away ground at this point of the tile's frame, whose height is the world's; or null.
const Stamp *srt_stamps_find_block(const Stamps *stamps, Vec3 point);

void srt_stamps_release(const sortie_host *host, Stamps *stamps);

#endif
