// The cells on which one tile is baked: the tile's own, and a border wide enough to know what erodes them.
#ifndef SORTIE_BAKE_VOXEL_GRID_H
#define SORTIE_BAKE_VOXEL_GRID_H

#include "map/map.h"

enum {
    // Heights are whole numbers of these above the tile's base, so that no result depends on the order of triangles.
    UNITS_PER_METRE = 512,
    MAX_TILE_HEIGHT_METRES = 16000,
    MAX_GRID_CELLS = 256,
    MAX_MARGIN_CELLS = (MAX_GRID_CELLS - TILE_CELLS) / 2 - 4,
};

typedef struct Grid {
    const sortie_host *host;
    double cell;
    double least_upright;                     // of a walkable triangle's unit normal
    int32_t margin;                           // cells kept clear of walls and drops
    int32_t border;                           // cells on each side of the tile's own
    int32_t width;                            // cells in a row, and rows: a whole number of SIMD blocks
    int32_t headroom, step, height_tolerance; // in height units
    uint32_t navmesh;                         // that of the shapes to bin; zero for a bake
} Grid;

sortie_status srt_grid_make(const sortie_host *host, const MapSettings *settings, Grid *grid, sortie_error *error);

// The normal need not be of unit length.
static inline bool grid_allows_slope(const Grid *grid, Vec3 normal) {
    return normal.y > 0 && normal.y * normal.y >= grid->least_upright * grid->least_upright * vec3_dot(normal, normal);
}

#endif
