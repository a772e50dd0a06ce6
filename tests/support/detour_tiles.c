#include "support/detour_tiles.h"

#include "support/check.h"

enum { TILE_COUNT = 4, BAND = 4, LINK_SLOTS = 3, CONNECTION_TYPE = 1 << 6 };

typedef struct Quad {
    float west, east, north;
    uint16_t flags;
    uint8_t area;
} Quad;

static void put(DetourBytes *bytes, const void *data, size_t size) {
    require(bytes->size + size <= sizeof bytes->data, "the sample is too large");
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

#define PUT(bytes, Type, ...) put((bytes), (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))

// The first is the middle band.
static int32_t list_quads(int32_t x, Quad quads[4]) {
    float west = x == 3 ? 40 : (float)(x * SAMPLE_TILE_METRES), east = west + SAMPLE_TILE_METRES;
    quads[0] = (Quad){west, x == 2 ? west + BAND : east, BAND, x == 1 ? 2 : 1, x == 1 ? 2 : 0};
    quads[1] = (Quad){west, east, 0, 1, 0};
    quads[2] = (Quad){west, east, 2 * BAND, 1, 0};
    quads[3] = (Quad){east - BAND, east, BAND, 1, 0};
    return x == 2 ? 4 : 3;
}

static void put_polygons(DetourBytes *bytes, const Quad *quads, int32_t count, bool linked) {
    for (const Quad *quad = quads; quad < quads + count; quad++)
        PUT(bytes, float, quad->west, 0, quad->north, quad->west, 0, quad->north + BAND, quad->east, 0,
            quad->north + BAND, quad->east, 0, quad->north);
    if (linked)
        PUT(bytes, float, 35, 0, 2, 41, 0, 2);
    for (int32_t index = 0; index < count + linked; index++) {
        uint16_t first = (uint16_t)(4 * index);
        bool is_ground = index < count;
        PUT(bytes, uint32_t, 0);
        PUT(bytes, uint16_t, first, first + 1, first + 2, first + 3, 0, 0, 0, 0, 0, 0, 0, 0,
            is_ground ? quads[index].flags : 8);
        PUT(bytes, uint8_t, is_ground ? 4 : 2, is_ground ? quads[index].area : CONNECTION_TYPE | SAMPLE_LINK_AREA);
    }
}

// Only the first polygon has detail of its own. The others share two triangles.
static void put_details(DetourBytes *bytes, const Quad *quads, int32_t count, bool humped) {
    for (int32_t index = 0; index < count; index++) {
        PUT(bytes, uint32_t, 0, index ? 4 : 0);
        PUT(bytes, uint8_t, index ? 0 : 1, index ? 2 : 4, 0, 0);
    }
    PUT(bytes, float, (quads->west + quads->east) / 2, humped ? SAMPLE_HUMP : 0, 1.5F * BAND);
    PUT(bytes, uint8_t, 0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0, 0, 1, 2, 0, 0, 2, 3, 0);
}

DetourBytes sample_detour_tile(int32_t x, bool wide_references) {
    DetourBytes bytes = {0};
    Quad quads[4];
    int32_t count = list_quads(x, quads), links = x == 2;
    put(&bytes, "VAND", 4);
    PUT(&bytes, int32_t, 7, x, 0, 0, 0, count + links, 4 * count + 2 * links, LINK_SLOTS, count, 1, 6, 0, links, count);
    PUT(&bytes, float, 2, 0.5F, 0.4F, quads[1].west, 0, 0, quads[1].east, 1, SAMPLE_TILE_METRES, 4);
    put_polygons(&bytes, quads, count, links);
    bytes.size += (size_t)LINK_SLOTS * (wide_references ? 16 : 12);
    put_details(&bytes, quads, count, x == 0);
    if (links) {
        PUT(&bytes, float, 35, 0, 2, 41, 0, 2, 0.5F);
        PUT(&bytes, uint16_t, (uint16_t)count, 0);
        PUT(&bytes, uint32_t, SAMPLE_LINK_USER);
    }
    return bytes;
}

DetourBytes sample_detour_set(bool wide_references) {
    DetourBytes bytes = {0};
    put(&bytes, "TESM", 4);
    PUT(&bytes, int32_t, 1, TILE_COUNT);
    PUT(&bytes, float, 0, 0, 0, SAMPLE_TILE_METRES, SAMPLE_TILE_METRES);
    PUT(&bytes, int32_t, 128, 32768);
    for (int32_t x = 0; x < TILE_COUNT; x++) {
        DetourBytes tile = sample_detour_tile(x, wide_references);
        if (wide_references)
            PUT(&bytes, uint32_t, (uint32_t)x << 20, 1 << 16, (uint32_t)tile.size, 0x7fff);
        else
            PUT(&bytes, uint32_t, (uint32_t)x << 15 | 1 << 22, (uint32_t)tile.size);
        put(&bytes, tile.data, tile.size);
    }
    return bytes;
}
