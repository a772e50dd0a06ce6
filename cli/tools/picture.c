#include "tools/canvas.h"

#include "tools/files.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_SIDE = 1600, LEAST_CAPTION_WIDTH = 720, MAX_SIDE = 16384, MAX_PIXELS = 64 << 20, FONT_SIZE = 12 };
static const double most_usual_pixels_per_metre = 60;
static const double margin_share = 0.03; // of the map's longer side

PictureSettings picture_default_settings(void) {
    return (PictureSettings){.region = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}}};
}

static double finite_or(double value, double fallback) {
    return isfinite(value) ? value : fallback;
}

static sortie_bounds choose_region(const Canvas *canvas) {
    const sortie_geometry *geometry = sortie_map_get_geometry(canvas->map);
    sortie_bounds fit =
        canvas->info.polygon_count || !canvas->info.has_shapes ? canvas->info.bounds : geometry_bounds(geometry);
    for (size_t index = 0; index < canvas->settings->stain_count; index++) {
        const Plan *ground = &canvas->settings->stains[index].ground;
        for (size_t patch = 0; patch < ground->count; patch++) {
            sortie_bounds bounds = patch_bounds(&ground->items[patch]);
            fit = bounds_with_point(bounds_with_point(fit, bounds.min), bounds.max);
        }
    }
    double margin = 1 + margin_share * fmax(fit.max.x - fit.min.x, fit.max.z - fit.min.z);
    sortie_bounds region = canvas->settings->region;
    region.min.x = finite_or(region.min.x, fit.min.x - margin);
    region.min.z = finite_or(region.min.z, fit.min.z - margin);
    region.max.x = finite_or(region.max.x, fit.max.x + margin);
    region.max.z = finite_or(region.max.z, fit.max.z + margin);
    return region;
}

static bool has_caption(const PictureSettings *settings) {
    return settings->pixels_per_metre == 0;
}

static bool choose_frame(Canvas *canvas, Failure *failure) {
    sortie_bounds region = choose_region(canvas);
    sortie_vec3 size = vector_between(region.min, region.max);
    if (!(size.x > 0 && size.z > 0))
        return REFUSE(failure, "the region to draw is empty");
    double scale = canvas->settings->pixels_per_metre;
    if (has_caption(canvas->settings)) {
        scale = USUAL_SIDE / fmax(size.x, size.z);
        if (isinf(canvas->settings->region.min.x))
            scale = fmin(scale, most_usual_pixels_per_metre);
        double padding = fmax(LEAST_CAPTION_WIDTH / scale - size.x, 0);
        region.min.x -= padding / 2;
        size.x += padding;
    }
    double width = fmax(round(size.x * scale), 1), height = fmax(round(size.z * scale), 1);
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS)
        return REFUSE(failure,
                      "a picture of %.0f by %.0f pixels is too large: lower --pixels-per-metre, or give a --region",
                      width, height);
    canvas->frame = (PictureFrame){(int)width, (int)height, region.min.x, region.min.z, scale, INFINITY};
    return true;
}

static void draw(Canvas *canvas, cairo_surface_t *surface) {
    canvas->samples = memory_allocate((size_t)canvas->frame.width * (size_t)canvas->frame.height, sizeof(Sample));
    canvas_sample_navmesh(canvas);
    canvas_cut_away_roofs(canvas);
    canvas_sample_level(canvas);
    canvas_choose_area_colours(canvas);
    canvas_paint_surfaces(canvas, surface);
    canvas->cairo = cairo_create(surface);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_font_size(canvas->cairo, FONT_SIZE);
    canvas_draw_edges(canvas);
    canvas_draw_stains(canvas);
    canvas_draw_graphs(canvas);
    canvas_draw_obstacles(canvas, has_caption(canvas->settings));
    canvas_draw_links(canvas);
    canvas_draw_markers(canvas);
    canvas_draw_tracks(canvas);
    canvas_draw_pins(canvas);
    if (has_caption(canvas->settings))
        canvas_draw_caption(canvas);
    cairo_destroy(canvas->cairo);
    free(canvas->samples);
}

static cairo_status_t write_to_stream(void *stream, const unsigned char *bytes, unsigned size) {
    fwrite(bytes, 1, size, stream); // output_commit reports a failure, with its cause
    return CAIRO_STATUS_SUCCESS;
}

static bool save(cairo_surface_t *surface, const char *path, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    cairo_status_t status = cairo_surface_write_to_png_stream(surface, write_to_stream, output.stream);
    if (status == CAIRO_STATUS_SUCCESS)
        return output_commit(&output, failure);
    output_abandon(&output);
    return REFUSE(failure, "%s: cannot be drawn: %s", path, cairo_status_to_string(status));
}

bool picture_write(const sortie_map *map, const PictureSettings *settings, const char *path, PictureFrame *frame,
                   Failure *failure) {
    Canvas canvas = {
        .map = map, .settings = settings, .floor = settings->region.min.y, .ceiling = settings->region.max.y};
    sortie_map_info_init(&canvas.info);
    sortie_map_get_info(map, &canvas.info, NULL);
    if (!choose_frame(&canvas, failure))
        return false;
    if (file_has_extension(path, ".svg")) {
        canvas.frame.ceiling = canvas.ceiling;
        if (frame)
            *frame = canvas.frame;
        return canvas_write_svg(&canvas, path, failure);
    }
    PictureFrame whole = canvas.frame;
    whole.height += has_caption(settings) ? CAPTION_HEIGHT : 0;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, whole.width, whole.height);
    if (cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS)
        draw(&canvas, surface);
    bool saved = save(surface, path, failure);
    cairo_surface_destroy(surface);
    whole.ceiling = canvas.ceiling;
    if (frame)
        *frame = whole;
    return saved;
}
