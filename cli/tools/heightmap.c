// Reads a 16-bit grey PNG. libpng's simplified interface is no use here: it would apply the file's gamma to heights.
#include "tools/loading.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 16385, MAX_PIXELS = 1 << 27, SIGNATURE_BYTES = 8 }; // a shape holds no more pixels

typedef struct Pixels {
    FileBytes unread;
    const LevelOptions *options;
    Failure *failure;
    uint32_t columns, rows;
    size_t channels;
    png_bytep samples; // big-endian, two bytes each
} Pixels;

static void read_more(png_structp png, png_bytep destination, size_t size) {
    FileBytes *unread = &((Pixels *)png_get_io_ptr(png))->unread;
    if (size > unread->size)
        png_error(png, "it is cut short");
    memcpy(destination, unread->data, size);
    unread->data += size;
    unread->size -= size;
}

static void report_error(png_structp png, png_const_charp message) {
    failure_set(((Pixels *)png_get_error_ptr(png))->failure, "the PNG cannot be read: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static double scale_of(const LevelOptions *options) {
    return options->scale > 0 ? options->scale : 1;
}

// A small file may unpack to gigabytes, so its header must be enough to refuse it.
static bool check_size(const Pixels *pixels) {
    if (pixels->columns < 2 || pixels->rows < 2 || pixels->columns > MAX_SIDE || pixels->rows > MAX_SIDE ||
        pixels->columns * pixels->rows > MAX_PIXELS)
        return REFUSE(pixels->failure, "a heightmap must be from 2 to %d pixels each way, and %d in all, not %u by %u",
                      MAX_SIDE, MAX_PIXELS, pixels->columns, pixels->rows);
    const LevelOptions *options = pixels->options;
    double spacing = scale_of(options) * options->heightmap_spacing;
    double width = (pixels->columns - 1) * spacing, depth = (pixels->rows - 1) * spacing;
    return width * depth <= options->most_heightmap_area ||
           REFUSE(pixels->failure,
                  "the heightmap is %.0f by %.0f m, too large to bake: check --heightmap-spacing, or raise --cell",
                  width, depth);
}

static bool read_samples(png_structp png, png_infop info, Pixels *pixels) {
    png_read_info(png, info);
    pixels->columns = png_get_image_width(png, info);
    pixels->rows = png_get_image_height(png, info);
    if (png_get_bit_depth(png, info) != 16)
        return REFUSE(pixels->failure, "a heightmap must be a 16-bit grey PNG, and this one is %d-bit",
                      png_get_bit_depth(png, info));
    if (!check_size(pixels))
        return false;
    png_set_strip_alpha(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    pixels->channels = png_get_channels(png, info);
    size_t row_bytes = png_get_rowbytes(png, info);
    pixels->samples = memory_allocate(pixels->rows, row_bytes);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t row = 0; row < pixels->rows; row++)
            png_read_row(png, pixels->samples + row * row_bytes, NULL);
    }
    png_read_end(png, NULL);
    return true;
}

static bool read_samples_or_jump_back(png_structp png, png_infop info, Pixels *pixels) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_samples(png, info, pixels);
}

static bool decode(Pixels *pixels) {
    if (pixels->unread.size < SIGNATURE_BYTES || png_sig_cmp((png_bytep)pixels->unread.data, 0, SIGNATURE_BYTES) != 0)
        return REFUSE(pixels->failure, "the file is not a PNG");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, pixels, report_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, pixels, read_more);
    bool decoded = info ? read_samples_or_jump_back(png, info, pixels) : REFUSE(pixels->failure, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

static bool convert_to_heights(const Pixels *pixels, double unit, float *heights) {
    for (size_t index = 0; index < (size_t)pixels->columns * pixels->rows; index++) {
        png_const_bytep sample = pixels->samples + 2 * pixels->channels * index;
        if (memcmp(sample, sample + 2, 2 * (pixels->channels - 1)) != 0)
            return REFUSE(pixels->failure, "a heightmap must be grey, but pixel %zu, %zu has a colour",
                          index % pixels->columns, index / pixels->columns);
        heights[index] = (float)(unit * png_get_uint_16(sample));
    }
    return true;
}

static bool add_pixels(Loading *loading, const Pixels *pixels) {
    const LevelOptions *options = loading->options;
    double scale = scale_of(options);
    float *heights = memory_allocate((size_t)pixels->columns * pixels->rows, sizeof *heights);
    sortie_heightmap heightmap;
    sortie_heightmap_init(&heightmap);
    heightmap.columns = pixels->columns;
    heightmap.rows = pixels->rows;
    heightmap.spacing = (float)(scale * options->heightmap_spacing);
    heightmap.heights = heights;
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = loading->at;
    sortie_error error;
    bool added =
        convert_to_heights(pixels, scale * options->heightmap_unit, heights) &&
        succeeded(sortie_geometry_add_heightmap(loading->level->geometry, &heightmap, &placement, NULL, &error), &error,
                  loading->failure);
    free(heights);
    return added;
}

bool load_heightmap(Loading *loading, const FileBytes *bytes) {
    if (loading->options->up == LEVEL_UP_Z || loading->options->flip_winding)
        return REFUSE(loading->failure, "--up z and --flip-winding do not apply to a heightmap");
    Pixels pixels = {.unread = *bytes, .options = loading->options, .failure = loading->failure};
    bool loaded = decode(&pixels) && add_pixels(loading, &pixels);
    free(pixels.samples);
    return loaded;
}
