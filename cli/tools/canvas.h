// What the parts of a picture share. Surfaces go through a depth buffer, so that the highest floor is the one seen;
// cairo draws lines and text over the result.
#ifndef SORTIE_TOOLS_CANVAS_H
#define SORTIE_TOOLS_CANVAS_H

#include "tools/picture.h"
#include "tools/vectors.h"

#include <cairo.h>

// What is seen at one pixel. A height is NaN where there is no such surface.
typedef struct Sample {
    sortie_polygon polygon;
    float navmesh_height;
    float level_height; // under the navmesh if there is any; else the highest
    float light;        // on the level's surface, from 0 to 1
    uint32_t areas;
} Sample;

typedef struct Canvas {
    const sortie_map *map;
    sortie_map_info info;
    const PictureSettings *settings;
    PictureFrame frame;
    double floor, ceiling;  // nothing outside these heights is drawn
    double lowest, highest; // of the navmesh that is seen
    Colour area_colours[SORTIE_AREA_COUNT];
    uint32_t areas_seen, obstacle_count;
    Sample *samples;
    cairo_t *cairo;
} Canvas;

// X and Z become pixels; Y stays.
static inline sortie_vec3 canvas_project(const Canvas *canvas, sortie_vec3 point) {
    const PictureFrame *frame = &canvas->frame;
    return (sortie_vec3){(point.x - frame->left) * frame->pixels_per_metre, point.y,
                         (point.z - frame->top) * frame->pixels_per_metre};
}

static inline void canvas_set_colour(const Canvas *canvas, Colour colour, double opacity) {
    cairo_set_source_rgba(canvas->cairo, colour.red, colour.green, colour.blue, opacity);
}

// The navmesh goes first: it says which of the level's surfaces is seen.
void canvas_sample_navmesh(Canvas *canvas);
void canvas_sample_level(Canvas *canvas);

// Cuts a projected segment down to the frame. False if none of it is left.
bool canvas_clip(const Canvas *canvas, sortie_vec3 *from, sortie_vec3 *to);

// Whether a higher floor covers a projected point, which lies on the polygon `own` unless that is null.
bool canvas_hides(const Canvas *canvas, sortie_vec3 point, sortie_polygon own);

// Lowers the ceiling, if none was asked for, where roofs would hide the tracks or most of the map.
void canvas_cut_away_roofs(Canvas *canvas);

// `share` runs from 0 at the lowest ground to 1 at the highest.
Colour colour_of_height(double share);
void canvas_choose_area_colours(Canvas *canvas);
void canvas_paint_surfaces(Canvas *canvas, cairo_surface_t *surface);

extern const Colour canvas_link_colour;

void canvas_draw_obstacles(Canvas *canvas, bool named);
void canvas_draw_edges(const Canvas *canvas);
void canvas_draw_graphs(const Canvas *canvas);
void canvas_draw_links(const Canvas *canvas);
void canvas_draw_markers(const Canvas *canvas);
void canvas_draw_stains(const Canvas *canvas);
void canvas_draw_pins(const Canvas *canvas);
Colour colour_of_track(const Track *track, size_t index);
void canvas_draw_tracks(const Canvas *canvas);

// Needs no samples and no cairo.
bool canvas_write_svg(Canvas *canvas, const char *path, Failure *failure);

// Text with a halo, readable on any ground.
void canvas_draw_label(const Canvas *canvas, double x, double y, const char *text);
double canvas_measure_label(const Canvas *canvas, const char *text);
void canvas_draw_bar(const Canvas *canvas, double x, double y, double width, double height, Colour colour);

// Coordinates along the top and left, and a strip of this height under the map with its title, scale and colours.
enum { CAPTION_HEIGHT = 48, PIN_RADIUS = 14 };
void canvas_draw_caption(const Canvas *canvas);
void canvas_draw_legend(const Canvas *canvas);

#endif
