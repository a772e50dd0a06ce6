// Pinches: the lines from wall to wall that are too short for two bodies to pass on, listed by the polygons they cross.
//
// A pinch joins a corner that juts into the ground to the nearest point of a wall that faces it. Each is the narrowest
// line in its neighbourhood, so a list made for wide bodies also holds all that matter to narrow ones.
#ifndef SORTIE_AGENT_PINCH_H
#define SORTIE_AGENT_PINCH_H

#include "path/search.h"

#define PASSING_WIDTH 2.25 // radii of mesh that two bodies need to pass; the mesh is for their centres

typedef struct Pinch {
    Vec2 a, b;
    uint64_t key; // from where it is; the lowest bit is clear
    uint32_t polygon;
} Pinch;

typedef struct TilePinches {
    uint64_t stamp;         // of the tile and those around it, when the list was made
    ARRAY(Pinch) pinches;   // by polygon
    ARRAY(uint32_t) starts; // by polygon, and one more
} TilePinches;

typedef struct Pinches {
    ARRAY(TilePinches) tiles; // by slot
    double width;
    uint64_t revision;
} Pinches;

// Lists the pinches under `width`, anew wherever the map has changed. False when memory runs out; then some tiles have
// none until the next call.
bool srt_pinches_update(const sortie_host *host, Pinches *pinches, sortie_search *search, const Costs *costs,
                        double width);
void srt_pinches_release(const sortie_host *host, Pinches *pinches);

// For a pinch or a link with this middle.
uint64_t srt_pinch_key(Vec3 middle);

static inline const Pinch *pinches_of(const Pinches *pinches, Face face, uint32_t *count) {
    const TilePinches *tile = face.tile->slot < pinches->tiles.count ? &pinches->tiles.items[face.tile->slot] : NULL;
    bool listed = tile && face.index + 1 < tile->starts.count;
    *count = listed ? tile->starts.items[face.index + 1] - tile->starts.items[face.index] : 0;
    return *count ? tile->pinches.items + tile->starts.items[face.index] : NULL;
}

#endif
