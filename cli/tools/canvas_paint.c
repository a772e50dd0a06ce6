// Turns samples into pixels: the level dark, and walkable ground paler with height and coloured by its areas. Both are
// lit from the top left.
#include "tools/canvas.h"

#include <math.h>

static const Colour void_colour = {0.09, 0.10, 0.12};
static const Colour low_level_colour = {0.20, 0.20, 0.22};
static const Colour high_level_colour = {0.40, 0.39, 0.39};
static const Colour low_ground_colour = {0.56, 0.60, 0.64};
static const Colour high_ground_colour = {0.88, 0.87, 0.83};
static const double least_height_range = 4; // metres, so that a flat floor's noise is not spread over every colour
static const double area_tint = 0.7;
static const double ambient_light = 0.42, direct_light = 0.78;

static Colour mix(Colour from, Colour to, double share) {
    return (Colour){from.red + share * (to.red - from.red), from.green + share * (to.green - from.green),
                    from.blue + share * (to.blue - from.blue)};
}

Colour colour_of_height(double share) {
    return mix(low_ground_colour, high_ground_colour, fmin(fmax(share, 0), 1));
}

static Colour tint_by_areas(const Canvas *canvas, Colour colour, uint32_t areas) {
    for (size_t area = 0; areas; area++, areas >>= 1) {
        if (areas & 1)
            colour = mix(colour, canvas->area_colours[area], area_tint);
    }
    return colour;
}

static double height_seen(const Sample *sample) {
    return isnan(sample->level_height) ? sample->navmesh_height : sample->level_height;
}

static Colour colour_of(const Canvas *canvas, const Sample *sample) {
    double height = height_seen(sample);
    if (isnan(height))
        return void_colour;
    double share = fmin(fmax((height - canvas->lowest) / (canvas->highest - canvas->lowest), 0), 1);
    Colour colour = isnan(sample->navmesh_height) || canvas->settings->outline
                        ? mix(low_level_colour, high_level_colour, share)
                        : tint_by_areas(canvas, colour_of_height(share), sample->areas);
    return mix((Colour){0}, colour, ambient_light + direct_light * sample->light);
}

static uint32_t channel_byte(double value) {
    return (uint32_t)(255 * fmin(value, 1) + 0.5);
}

static void find_height_range(Canvas *canvas) {
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t index = 0; index < (size_t)canvas->frame.width * (size_t)canvas->frame.height; index++) {
        const Sample *sample = &canvas->samples[index];
        if (!isnan(sample->navmesh_height)) {
            lowest = fmin(lowest, height_seen(sample));
            highest = fmax(highest, height_seen(sample));
        }
    }
    canvas->lowest = isinf(lowest) ? 0 : lowest;
    canvas->highest = fmax(highest, canvas->lowest + least_height_range);
}

void canvas_paint_surfaces(Canvas *canvas, cairo_surface_t *surface) {
    find_height_range(canvas);
    cairo_surface_flush(surface);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface) / sizeof *pixels;
    const Sample *sample = canvas->samples;
    for (int row = 0; row < canvas->frame.height; row++, pixels += stride) {
        for (int column = 0; column < canvas->frame.width; column++) {
            canvas->areas_seen |= canvas->settings->outline ? 0 : sample->areas;
            Colour colour = colour_of(canvas, sample++);
            pixels[column] =
                channel_byte(colour.red) << 16 | channel_byte(colour.green) << 8 | channel_byte(colour.blue);
        }
    }
    cairo_surface_mark_dirty(surface);
}
