#include "tools/canvas.h"

#include "tools/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MARGIN = 14,
    TICK_LENGTH = 7,
    PIXELS_BETWEEN_TICKS = 240,
    RAMP_WIDTH = 130,
    SCALE_BAR_WIDTH = 130,
    BAR_HEIGHT = 8
};
static const Colour strip_colour = {0.05, 0.06, 0.07};
static const Colour text_colour = {0.92, 0.93, 0.95};

// cairo stops drawing for good at text that is not UTF-8.
void canvas_draw_label(const Canvas *canvas, double x, double y, const char *text) {
    cairo_t *cairo = canvas->cairo;
    if (x < 0 || y < 0 || x > canvas->frame.width || y > canvas->frame.height + CAPTION_HEIGHT)
        return;
    char *valid = text_copy_as_utf8(text);
    cairo_move_to(cairo, x, y);
    cairo_text_path(cairo, valid);
    free(valid);
    canvas_set_colour(canvas, strip_colour, 0.8);
    cairo_set_line_width(cairo, 3);
    cairo_stroke_preserve(cairo);
    canvas_set_colour(canvas, text_colour, 1);
    cairo_fill(cairo);
}

double canvas_measure_label(const Canvas *canvas, const char *text) {
    char *valid = text_copy_as_utf8(text);
    cairo_text_extents_t extents;
    cairo_text_extents(canvas->cairo, valid, &extents);
    free(valid);
    return extents.x_advance;
}

static void draw_quantity(const Canvas *canvas, double x, double y, const char *before, double value,
                          const char *after) {
    char text[64];
    snprintf(text, sizeof text, "%s%.10g%s", before, value + 0.0, after);
    canvas_draw_label(canvas, x, y, text);
}

void canvas_draw_bar(const Canvas *canvas, double x, double y, double width, double height, Colour colour) {
    canvas_set_colour(canvas, colour, 1);
    cairo_rectangle(canvas->cairo, x, y, width, height);
    cairo_fill(canvas->cairo);
}

// The greatest of 1, 2 or 5 times a power of ten, in metres, that fits.
static double round_length_within(const Canvas *canvas, double pixels) {
    double metres = pixels / canvas->frame.pixels_per_metre, power = pow(10, floor(log10(metres)));
    if (metres >= 5 * power)
        return 5 * power;
    return metres >= 2 * power ? 2 * power : power;
}

static void draw_ticks(const Canvas *canvas) {
    const PictureFrame *frame = &canvas->frame;
    double step = round_length_within(canvas, PIXELS_BETWEEN_TICKS);
    for (int index = 1; index < fmax(frame->width, frame->height) / (step * frame->pixels_per_metre) + 1; index++) {
        sortie_vec3 tick = {step * (floor(frame->left / step) + index), 0, step * (floor(frame->top / step) + index)};
        sortie_vec3 point = canvas_project(canvas, tick);
        canvas_draw_bar(canvas, floor(point.x), 0, 1, TICK_LENGTH, text_colour);
        draw_quantity(canvas, point.x + 4, MARGIN, "x ", tick.x, "");
        if (point.z > 2 * MARGIN && point.z < frame->height) {
            canvas_draw_bar(canvas, 0, floor(point.z), TICK_LENGTH, 1, text_colour);
            draw_quantity(canvas, 3, point.z - 4, "z ", tick.z, "");
        }
    }
}

static void draw_keys(const Canvas *canvas, double first_line, double second_line) {
    double x = canvas->frame.width - MARGIN - RAMP_WIDTH;
    if (!canvas->settings->outline) {
        for (int step = 0; step < RAMP_WIDTH; step++)
            canvas_draw_bar(canvas, x + step, first_line - BAR_HEIGHT, 1, BAR_HEIGHT,
                            colour_of_height((double)step / RAMP_WIDTH));
        char text[64];
        snprintf(text, sizeof text, "y %.1f to %.1f", round(10 * canvas->lowest) / 10 + 0.0, canvas->highest);
        canvas_draw_label(canvas, x, second_line, text);
    }
    x -= MARGIN + SCALE_BAR_WIDTH;
    double length = round_length_within(canvas, SCALE_BAR_WIDTH);
    canvas_draw_bar(canvas, x, first_line - BAR_HEIGHT + 2, length * canvas->frame.pixels_per_metre, 3, text_colour);
    draw_quantity(canvas, x, second_line, "", length, " m");
}

void canvas_draw_caption(const Canvas *canvas) {
    draw_ticks(canvas);
    canvas_draw_legend(canvas);
    double top = canvas->frame.height, first_line = top + 20, second_line = top + 38;
    canvas_draw_bar(canvas, 0, top, canvas->frame.width, CAPTION_HEIGHT, strip_colour);
    if (canvas->settings->title)
        canvas_draw_label(canvas, MARGIN, first_line, canvas->settings->title);
    char facts[160];
    int length = snprintf(facts, sizeof facts, "%u polygons, %.0f m², radius %g m", canvas->info.polygon_count,
                          canvas->info.area, canvas->info.body.radius);
    if (canvas->ceiling < canvas->info.bounds.max.y)
        snprintf(facts + length, sizeof facts - (size_t)length, ", cut at y %.1f", canvas->ceiling);
    canvas_draw_label(canvas, MARGIN, second_line, facts);
    draw_keys(canvas, first_line, second_line);
}
