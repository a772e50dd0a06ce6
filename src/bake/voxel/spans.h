// Geometry as columns of spans. A span is a range of heights where a body's feet cannot be: something solid, and the
// headroom below it. Overlapping spans are one, so every gap between spans has room for the body.
//
// Eight columns side by side share a chain of slabs, and each slab holds at most one span for each of them.
#ifndef SORTIE_BAKE_VOXEL_SPANS_H
#define SORTIE_BAKE_VOXEL_SPANS_H

#include "bake/voxel/grid.h"
#include "base/simd.h"

enum {
    FAR_ABOVE = 1 << 29, // an empty lane has this as its `low`, and its negative as its `high` and `surface`
    NO_SLAB = 0,
};

typedef struct Slab {
    int32_t low[LANES], high[LANES];
    int32_t surface[LANES]; // the highest walkable ground in the span, at the cell's centre
} Slab;

// A zeroed one is ready to be cleared.
typedef struct Spans {
    ARRAY(uint32_t) chains; // the first slab of each block of eight columns, row by row
    ARRAY(uint32_t) next;   // for each slab; the first slab is never used
    Slab *slabs;            // aligned, for a load that straddles two cache lines cannot be forwarded from a store
    void *slab_memory;
} Spans;

// These two are false when memory runs out.
bool srt_spans_clear(const Grid *grid, Spans *spans);
bool srt_spans_grow(const sortie_host *host, Spans *spans, size_t extra_slabs);
void srt_spans_release(const sortie_host *host, Spans *spans);

static inline bool spans_reserve(const sortie_host *host, Spans *spans, size_t extra_slabs) {
    return spans->next.count + extra_slabs <= spans->next.capacity || srt_spans_grow(host, spans, extra_slabs);
}

static inline uint32_t *spans_chain(const Grid *grid, const Spans *spans, int32_t x, int32_t z) {
    return &spans->chains.items[(uint32_t)(z * grid->width + x) / LANES];
}

static inline bool spans_are_empty(const Spans *spans) {
    return spans->next.count == 1;
}

// The columns of the chain's block in which a span reaches between two heights.
SIMD_INLINE Ints spans_overlap(const Spans *spans, uint32_t chain, Ints low, Ints high) {
    Ints clear = ints_splat(-1);
    for (; chain != NO_SLAB; chain = spans->next.items[chain]) {
        const Slab *slab = &spans->slabs[chain];
        clear = ints_and(clear, ints_or(ints_less(ints_load(slab->high), low), ints_less(high, ints_load(slab->low))));
    }
    return ints_and_not(ints_splat(-1), clear);
}

#endif
