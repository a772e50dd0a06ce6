// Writes the binary files that the manual's commands name: town.glb, hills.png and tiles.bin.
#include "support/detour_tiles.h"

#include <png.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BOX(name, x, y, z, width, height, depth)                                                                       \
    "{\"name\":\"" name "\",\"mesh\":0,\"translation\":[" #x "," #y "," #z "],\"scale\":[" #width "," #height          \
    "," #depth "]},"
#define PLACE(name, x, z) "{\"name\":\"" name "\",\"translation\":[" #x ",0," #z "],\"extras\":{\"sortie\":\"place\"}}"

// clang-format off
static const char town[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1,2,3,4]}],\"nodes\":["
    BOX("Ground", 0, -0.5, 0, 100, 1, 60) BOX("House", 10, 1.5, -2, 4, 3, 8) BOX("Backdrop", 0, 10, 40, 100, 20, 1)
    PLACE("gate", -20, 0) "," PLACE("market", 20, 0) "],"
    "\"materials\":[{\"name\":\"Boulder\"}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,\"material\":0}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":8,\"type\":\"VEC3\"},"
    "{\"bufferView\":1,\"componentType\":5125,\"count\":36,\"type\":\"SCALAR\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":96},{\"buffer\":0,\"byteOffset\":96,\"byteLength\":144}],"
    "\"buffers\":[{\"byteLength\":240}]}";
// clang-format on

typedef struct Glb {
    char magic[4];
    uint32_t version, size;
    uint32_t text_size;
    char text_kind[4];
    char text[(sizeof town + 3) / 4 * 4];
    uint32_t cube_size;
    char cube_kind[4];
    float corners[8][3];
    uint32_t indices[36];
} Glb;

static bool write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, size, 1, file) == 1;
    return file && fclose(file) == 0 && written;
}

static bool write_town(void) {
    Glb glb = {.magic = {'g', 'l', 'T', 'F'},
               .version = 2,
               .size = sizeof glb,
               .text_size = sizeof glb.text,
               .text_kind = {'J', 'S', 'O', 'N'},
               .cube_size = sizeof glb.corners + sizeof glb.indices,
               .cube_kind = "BIN",
               .indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                           2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}};
    memset(glb.text, ' ', sizeof glb.text);
    memcpy(glb.text, town, sizeof town - 1);
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            glb.corners[corner][axis] = corner >> axis & 1 ? 0.5F : -0.5F;
    return write_file("town.glb", &glb, sizeof glb);
}

static bool write_hills(void) {
    enum { SIDE = 32 };
    png_uint_16 heights[SIDE * SIDE];
    for (int sample = 0; sample < SIDE * SIDE; sample++)
        heights[sample] = (png_uint_16)(sample % SIDE * 10);
    png_image image = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_LINEAR_Y};
    return png_image_write_to_file(&image, "hills.png", 0, heights, 0, NULL);
}

int main(void) {
    DetourBytes tiles = sample_detour_set(false);
    return write_town() && write_hills() && write_file("tiles.bin", tiles.data, tiles.size) ? EXIT_SUCCESS
                                                                                            : EXIT_FAILURE;
}
