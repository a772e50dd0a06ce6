// The colours of areas, the outlines of obstacles, and the legend that explains both.
#include "tools/canvas.h"

#include "config/markup/form.h"

#include <sortie/debug.h>
#include <sortie/label.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEGEND_MARGIN = 14, LEGEND_PADDING = 8, LEGEND_LINE = 18, SWATCH = 12, CIRCLE_SIDES = 64, MOST_NAMED = 24 };
static const Colour obstacle_colour = {0.86, 0.16, 0.14};
static const Colour former_colour = {0.32, 0.10, 0.45};
static const Colour legend_colour = {0.05, 0.06, 0.07};

void canvas_choose_area_colours(Canvas *canvas) {
    for (uint32_t area = 0; area < SORTIE_AREA_COUNT; area++) {
        uint32_t colour = sortie_area_get_colour(sortie_map_get_geometry(canvas->map), area);
        canvas->area_colours[area] =
            (Colour){(colour >> 24) / 255.0, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0};
    }
}

static uint32_t count_corners(const sortie_volume_settings *volume) {
    if (volume->form == SORTIE_VOLUME_POLYGON)
        return volume->corner_count;
    return volume->form == SORTIE_VOLUME_BOX ? 4 : CIRCLE_SIDES;
}

static sortie_vec3 corner_of(const sortie_volume_settings *volume, uint32_t index) {
    if (volume->form == SORTIE_VOLUME_POLYGON)
        return volume->corners[index];
    if (volume->form == SORTIE_VOLUME_BOX)
        return (sortie_vec3){(index < 2 ? -0.5 : 0.5) * volume->width, 0, (index % 3 ? 0.5 : -0.5) * volume->depth};
    double angle = 2 * M_PI * index / CIRCLE_SIDES;
    return (sortie_vec3){volume->radius * cos(angle), 0, volume->radius * sin(angle)};
}

static Outline outline_at(const sortie_volume_settings *volume, sortie_pose pose) {
    sortie_placement placement = markup_place_at(pose);
    Outline outline = {0};
    for (uint32_t index = 0; index < count_corners(volume); index++)
        LIST_APPEND(outline, transform_point(&placement, corner_of(volume, index)));
    return outline;
}

static sortie_pose present_pose(const sortie_volume_settings *volume) {
    return volume->pose_count > 0 ? volume->poses[volume->current_pose] : volume->pose;
}

static void add_outline(void *user, sortie_volume handle, const sortie_volume_settings *volume) {
    (void)handle;
    if (volume->enabled && !volume->moving)
        LIST_APPEND(*(Outlines *)user, outline_at(volume, present_pose(volume)));
}

void outlines_add_volumes(Outlines *outlines, const sortie_map *map) {
    sortie_geometry_visit_volumes(sortie_map_get_geometry(map), add_outline, outlines, NULL);
}

void outlines_release(Outlines *outlines) {
    for (size_t index = 0; index < outlines->count; index++)
        free(outlines->items[index].items);
    free(outlines->items);
    *outlines = (Outlines){0};
}

// Filled, or else dashed.
static void draw_outline(const Canvas *canvas, Outline outline, Colour colour, bool filled) {
    cairo_t *cairo = canvas->cairo;
    cairo_new_path(cairo);
    for (size_t index = 0; index < outline.count; index++) {
        sortie_vec3 point = canvas_project(canvas, outline.items[index]);
        cairo_line_to(cairo, point.x, point.z);
    }
    cairo_close_path(cairo);
    canvas_set_colour(canvas, colour, filled ? 0.7 : 0);
    cairo_fill_preserve(cairo);
    canvas_set_colour(canvas, colour, 1);
    cairo_set_line_width(cairo, 1.2);
    cairo_set_dash(cairo, (const double[]){4}, !filled, 0);
    cairo_stroke(cairo);
    cairo_set_dash(cairo, NULL, 0, 0);
}

static void draw_pose(const Canvas *canvas, const sortie_volume_settings *volume, sortie_pose pose, bool blocks) {
    Outline outline = outline_at(volume, pose);
    draw_outline(canvas, outline, obstacle_colour, blocks);
    free(outline.items);
}

static bool is_shown(const Canvas *canvas, const sortie_volume_settings *volume) {
    double height = present_pose(volume).position.y;
    return volume->effect == SORTIE_EFFECT_BLOCK && height + volume->top >= canvas->floor &&
           height + volume->bottom <= canvas->ceiling;
}

static void draw_obstacle(void *user, sortie_volume handle, const sortie_volume_settings *volume) {
    (void)handle;
    Canvas *canvas = user;
    if (!is_shown(canvas, volume))
        return;
    for (uint32_t pose = 0; pose < volume->pose_count; pose++)
        if (pose != volume->current_pose)
            draw_pose(canvas, volume, volume->poses[pose], false);
    draw_pose(canvas, volume, present_pose(volume), volume->enabled && !volume->moving);
    canvas->obstacle_count++;
}

static void name_obstacle(void *user, sortie_volume handle, const sortie_volume_settings *volume) {
    (void)handle;
    const Canvas *canvas = user;
    Outline outline = outline_at(volume, present_pose(volume));
    sortie_vec3 middle = {0, 0, 0};
    for (size_t index = 0; index < outline.count; index++)
        middle = point_between(middle, outline.items[index], 1 / (double)(index + 1));
    free(outline.items);
    sortie_vec3 point = canvas_project(canvas, middle);
    if (is_shown(canvas, volume) && point.z < canvas->frame.height)
        canvas_draw_label(canvas, point.x + 4, point.z - 4, volume->name);
}

void canvas_draw_obstacles(Canvas *canvas, bool named) {
    const sortie_geometry *geometry = sortie_map_get_geometry(canvas->map);
    const Outlines *former = canvas->settings->former;
    for (size_t index = 0; former && index < former->count; index++)
        draw_outline(canvas, former->items[index], former_colour, false);
    sortie_geometry_visit_volumes(geometry, draw_obstacle, canvas, NULL);
    if (named && canvas->obstacle_count <= MOST_NAMED)
        sortie_geometry_visit_volumes(geometry, name_obstacle, canvas, NULL);
}

void canvas_draw_stains(const Canvas *canvas) {
    for (size_t index = 0; index < canvas->settings->stain_count; index++) {
        const Stain *stain = &canvas->settings->stains[index];
        canvas_set_colour(canvas, stain->colour, 1);
        cairo_set_line_width(canvas->cairo, 1); // so that parts join, and none is too thin to see
        for (const Patch *patch = stain->ground.items; patch && patch < stain->ground.items + stain->ground.count;
             patch++) {
            for (size_t corner = 0; corner < patch->corners.count; corner++) {
                sortie_vec3 point = canvas_project(canvas, patch->corners.items[corner]);
                cairo_line_to(canvas->cairo, point.x, point.z);
            }
            cairo_close_path(canvas->cairo);
            cairo_fill_preserve(canvas->cairo);
            cairo_stroke(canvas->cairo);
        }
    }
}

void canvas_draw_pins(const Canvas *canvas) {
    for (size_t index = 0; index < canvas->settings->pin_count; index++) {
        const Pin *pin = &canvas->settings->pins[index];
        sortie_vec3 point = canvas_project(canvas, pin->position);
        for (int width = 6; width > 0; width -= 3) {
            cairo_new_path(canvas->cairo);
            cairo_arc(canvas->cairo, point.x, point.z, PIN_RADIUS, 0, 2 * M_PI);
            canvas_set_colour(canvas, width > 3 ? legend_colour : pin->colour, 1);
            cairo_set_line_width(canvas->cairo, width);
            cairo_stroke(canvas->cairo);
        }
        canvas_draw_label(canvas, point.x + PIN_RADIUS + 6, point.z + 4, pin->label);
    }
}

typedef struct LegendLine {
    Colour colour;
    char text[160];
} LegendLine;

static LegendLine describe_area(const Canvas *canvas, uint32_t area) {
    LegendLine line = {canvas->area_colours[area], ""};
    const sortie_label *label = sortie_label_get(sortie_map_get_geometry(canvas->map), SORTIE_LABEL_AREA, area);
    char cost[40] = "", entry[40] = "";
    if (label && label->cost != 1)
        snprintf(cost, sizeof cost, ", cost %g", label->cost);
    if (label && label->entry_cost > 0)
        snprintf(entry, sizeof entry, ", %g to enter", label->entry_cost);
    if (!label)
        snprintf(line.text, sizeof line.text, "area %u", area);
    else if (label->forbidden)
        snprintf(line.text, sizeof line.text, "%s, forbidden", label->name);
    else
        snprintf(line.text, sizeof line.text, "%s%s%s", label->name, cost, entry);
    return line;
}

typedef LIST(LegendLine) Legend;

static void add_to_legend(Legend *legend, Colour colour, const char *text) {
    LegendLine line = {.colour = colour};
    snprintf(line.text, sizeof line.text, "%s", text);
    LIST_APPEND(*legend, line);
}

static Legend compose_legend(const Canvas *canvas) {
    const PictureSettings *settings = canvas->settings;
    Legend legend = {0};
    for (uint32_t area = 0; area < SORTIE_AREA_COUNT; area++)
        if (canvas->areas_seen >> area & 1)
            LIST_APPEND(legend, describe_area(canvas, area));
    if (canvas->obstacle_count > 0)
        add_to_legend(&legend, obstacle_colour, "obstacle");
    if (settings->former && settings->former->count > 0)
        add_to_legend(&legend, former_colour, "dashed: volumes at the start");
    if (canvas->info.link_count > 0)
        add_to_legend(&legend, canvas_link_colour, "link");
    for (size_t index = 0; index < settings->stain_count; index++)
        if (settings->stains[index].name)
            add_to_legend(&legend, settings->stains[index].colour, settings->stains[index].name);
    for (size_t index = 0; index < settings->marker_set_count; index++)
        if (settings->marker_sets[index].markers.count > 0)
            add_to_legend(&legend, settings->marker_sets[index].colour, settings->marker_sets[index].name);
    for (size_t index = 0; settings->tracks && index < settings->tracks->count; index++) {
        const Track *track = &settings->tracks->items[index];
        if (track->kind == TRACK_BEFORE || track->kind == TRACK_AFTER)
            add_to_legend(&legend, colour_of_track(track, index), track->name);
    }
    return legend;
}

void canvas_draw_legend(const Canvas *canvas) {
    Legend legend = compose_legend(canvas);
    const LegendLine *lines = legend.items;
    int count = (int)legend.count;
    double width = 0, top = canvas->frame.height - LEGEND_MARGIN - count * LEGEND_LINE;
    for (int index = 0; index < count; index++)
        width = fmax(width, canvas_measure_label(canvas, lines[index].text));
    if (count > 0)
        canvas_draw_bar(canvas, LEGEND_MARGIN - LEGEND_PADDING, top - LEGEND_PADDING,
                        width + SWATCH + 3 * LEGEND_PADDING, count * LEGEND_LINE + LEGEND_MARGIN, legend_colour);
    for (int index = 0; index < count; index++) {
        double y = top + index * LEGEND_LINE;
        canvas_draw_bar(canvas, LEGEND_MARGIN, y, SWATCH, SWATCH, lines[index].colour);
        canvas_draw_label(canvas, LEGEND_MARGIN + SWATCH + LEGEND_PADDING, y + SWATCH - 1, lines[index].text);
    }
    free(legend.items);
}
