// Reads Detour's tiles and tile sets where they lie, at any alignment. Nothing in them is taken on trust.
#ifndef SORTIE_BAKE_IMPORT_DETOUR_FILE_H
#define SORTIE_BAKE_IMPORT_DETOUR_FILE_H

#include <sortie/map.h>

#include "base/maths.h"
#include "base/stream.h"

enum { DETOUR_CORNERS = 6, DETOUR_MOST_TRIANGLES = UINT8_MAX };

// The arrays of a tile, in the order in which they are stored.
typedef enum DetourArray {
    DETOUR_VERTICES,
    DETOUR_POLYGONS,
    DETOUR_LINKS,
    DETOUR_DETAILS,
    DETOUR_DETAIL_VERTICES,
    DETOUR_DETAIL_TRIANGLES,
    DETOUR_TREE,
    DETOUR_CONNECTIONS,
    DETOUR_ARRAY_COUNT
} DetourArray;

typedef struct DetourTile {
    const unsigned char *arrays[DETOUR_ARRAY_COUNT];
    uint32_t counts[DETOUR_ARRAY_COUNT];
    int32_t x, y, layer;
    float radius, height, climb;
} DetourTile;

typedef struct DetourPolygon {
    uint16_t vertices[DETOUR_CORNERS];
    uint16_t flags;
    uint8_t corner_count, area;
    bool is_ground; // and not an off-mesh connection
} DetourPolygon;

typedef struct DetourConnection {
    DetourPolygon polygon;
    Vec3 ends[2];
    float radius;
    bool two_way;
    uint32_t user;
} DetourConnection;

typedef struct DetourTriangle {
    Vec3 corners[3];
} DetourTriangle;

// Checks every count, index and number, so that the calls after it cannot fail.
sortie_status srt_detour_tile_open(const void *bytes, uint64_t size, DetourTile *tile, sortie_error *error);

DetourPolygon srt_detour_polygon(const DetourTile *tile, uint32_t index);
DetourConnection srt_detour_connection(const DetourTile *tile, uint32_t index);

// The surface of a ground polygon, and how many triangles that is.
uint32_t srt_detour_surface(const DetourTile *tile, uint32_t index, DetourTriangle triangles[DETOUR_MOST_TRIANGLES]);

typedef sortie_status DetourTileVisitor(void *user, const DetourTile *tile, sortie_error *error);

// Visits each tile of a set, or the one tile that the bytes are, and stops at an error.
sortie_status srt_detour_visit(const void *bytes, uint64_t size, DetourTileVisitor *visit, void *user,
                               sortie_error *error);

#endif
