// Writes Detour's formats from their description, for a little-endian machine.
#ifndef SORTIE_TESTS_DETOUR_TILES_H
#define SORTIE_TESTS_DETOUR_TILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SAMPLE_TILE_METRES = 12, SAMPLE_LINK_USER = 77, SAMPLE_LINK_AREA = 5, SAMPLE_MOST_BYTES = 4096 };

#define SAMPLE_HUMP 0.75

typedef struct DetourBytes {
    unsigned char data[SAMPLE_MOST_BYTES];
    size_t size;
} DetourBytes;

// Tiles 0 to 2 lie in a row along X, and tile 3 is an island from X = 40 to 52. Each is three bands 4 m deep. All have
// area 0 and flag 1, but the middle band of tile 1 has area 2 and flag 2, that of tile 2 is a hole from X = 28 to 32,
// and that of tile 0 rises to a hump at (6, 6) in its detail. A one-way link leads from (35, 0, 2) to (41, 0, 2).
DetourBytes sample_detour_tile(int32_t x, bool wide_references);
DetourBytes sample_detour_set(bool wide_references);

#endif
