// Maps drawn as text, with no baker: one polygon for each square metre, in tiles of GRID_TILE metres.
//
// Each line of a plan is a row, from north to south. '.' is plain ground, 'a' to 'z' is ground in area 0 to 25, and
// anything else is no ground.
#ifndef SORTIE_TESTS_GRID_H
#define SORTIE_TESTS_GRID_H

#include "map/map.h"

enum { GRID_TILE = 8 };

typedef struct Grid {
    const char *plan;
    int32_t x, z; // of its north-west corner, in metres
    double height;
} Grid;

// The plan's character at a square of the world, or a space beyond it.
char grid_square(const Grid *grid, int32_t x, int32_t z);
bool grid_is_ground(const Grid *grid, int32_t x, int32_t z);

// A point given in metres from the plan's corner.
sortie_location grid_location(const Grid *grid, double x, double z);

// `host` may be null in these two.
sortie_map *grid_empty_map(const sortie_host *host);
sortie_map *grid_map(const sortie_host *host, const Grid *grid);

// Sets one tile to what the plan shows there. An empty plan removes it.
sortie_status grid_commit_tile(sortie_map *map, const Grid *grid, int32_t tile_x, int32_t tile_z, sortie_error *error);

#endif
