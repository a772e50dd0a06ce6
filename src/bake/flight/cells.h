// The cells of one chunk as bits, and the convex things that cover them.
#ifndef SORTIE_BAKE_FLIGHT_CELLS_H
#define SORTIE_BAKE_FLIGHT_CELLS_H

#include "collision/shape.h"
#include "collision/volume.h"
#include "map/flight/flight.h"

// A word for each row along X, layer after layer.
typedef struct Cells {
    uint32_t *rows;
    int32_t layers;
} Cells;

static inline uint32_t *cells_row(Cells cells, int32_t y, int32_t z) {
    return cells.rows + (size_t)y * CHUNK_CELLS + (size_t)z;
}

static inline size_t cells_row_count(Cells cells) {
    return (size_t)cells.layers * CHUNK_CELLS;
}

// The bits from `first` up to `end`, which is left out.
static inline uint32_t cells_run(int32_t first, int32_t end) {
    return (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << first));
}

// The cells whose numbers obey low < x + y * along_y + z * along_z < high.
typedef struct Slab {
    double along_y, along_z, low, high;
} Slab;

// Clears the bits of what it draws in one chunk.
typedef struct Eraser {
    const sortie_host *host;
    const Chunk *chunk;
    ARRAY(Slab) slabs;
    ARRAY(Vec3) points;
    bool short_of_memory;
} Eraser;

// erase.c. These take every cell with a point nearer than `margin` metres to the thing.
void srt_erase_triangle(Eraser *eraser, const Vec3 corners[3], double margin, Cells cells);
void srt_erase_volume(Eraser *eraser, const Volume *volume, double margin, Cells cells);

// This takes the cells whose centres lie in a solid shape.
void srt_erase_inside(Eraser *eraser, const Shape *shape, Cells cells);

// boxes.c: turns the set cells into boxes, and clears them. False when memory runs out.
bool srt_cells_to_boxes(const sortie_host *host, Cells cells, uint32_t areas, AirBoxes *boxes);

// Inverts the cells of the box.
void srt_cells_flip(Cells cells, const AirBox *box);

#endif
