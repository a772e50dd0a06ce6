// Geometry as columns of spans. A span is a range of heights where a body's feet cannot be: something solid, and the
// headroom below it. Overlapping spans are one, so every gap between spans has room for the body.
//
// Eight columns side by side share a chain of slabs, and each slab holds at most one span for each of them.
#ifndef SORTIE_BAKE_VOXEL_SPANS_H
#define SORTIE_BAKE_VOXEL_SPANS_H

#include "bake/voxel/bins.h"
#include "base/kernel.h"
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

// Where the grid lies in the world.
typedef struct GridOrigin {
    double x, z;   // in cells
    double height; // in metres
} GridOrigin;

typedef struct Raster {
    Spans spans;
    Spans solid; // one solid shape, while it is being filled
} Raster;

// Replaces the spans with those of the bin's triangles. They are not yet sorted, and may overlap.
KERNEL_DECLARE(bool, srt_rasterise,
               (const Grid *grid, GridOrigin origin, const Bins *bins, const Bin *bin, Raster *raster));

#endif
