// Polygon edges, outlines, graphs, links and tracks. What a higher floor covers is drawn faintly.
#include "tools/canvas.h"

#include <sortie/graph.h>

#include <math.h>

enum { MAX_NAMED_TRACKS = 8, MAX_NAMED_WAYPOINTS = 60, LINES_IN_A_STROKE = 256 };
static const double pixels_between_depth_tests = 3;
static const Colour ink = {0.03, 0.08, 0.14};
static const Colour bright_outline = {0.35, 0.92, 1};
static const Colour covered_outline = {0.25, 0.15, 0.55};
static const Colour road_colour = {0.95, 0.86, 0.66};
static const Colour coarse_colour = {0.85, 0.9, 1};
const Colour canvas_link_colour = {1, 0.85, 0.1};
static const Colour white = {1, 1, 1};

// Draws either the covered or the uncovered parts of lines, in the colour and width that cairo has at the time.
typedef struct Pen {
    const Canvas *canvas;
    bool covered;
    bool walls;             // for polygons: their edges with no neighbour, not those with one
    sortie_polygon polygon; // whose edges are being drawn
    int lines;
} Pen;

static Pen pick_up_pen(const Canvas *canvas, bool covered, Colour colour, double opacity, double width) {
    canvas_set_colour(canvas, colour, opacity);
    cairo_set_line_width(canvas->cairo, width);
    return (Pen){.canvas = canvas, .covered = covered};
}

static bool pen_marks(const Pen *pen, sortie_vec3 point) {
    const Canvas *canvas = pen->canvas;
    return point.y >= canvas->floor && point.y <= canvas->ceiling &&
           canvas_hides(canvas, point, pen->polygon) == pen->covered;
}

static void add_piece(Pen *pen, sortie_vec3 from, sortie_vec3 to) {
    cairo_t *cairo = pen->canvas->cairo;
    cairo_move_to(cairo, from.x, from.z);
    cairo_line_to(cairo, to.x, to.z);
    // cairo slows down on very long paths.
    if (++pen->lines % LINES_IN_A_STROKE == 0)
        cairo_stroke(cairo);
}

static void add_line(Pen *pen, sortie_vec3 start, sortie_vec3 end) {
    sortie_vec3 from = canvas_project(pen->canvas, start), to = canvas_project(pen->canvas, end);
    if (!canvas_clip(pen->canvas, &from, &to))
        return;
    int steps = 1 + (int)(hypot(to.x - from.x, to.z - from.z) / pixels_between_depth_tests);
    for (int step = 0, run_start = 0; step <= steps; step++) {
        if (step < steps && pen_marks(pen, point_between(from, to, (step + 0.5) / steps)))
            continue;
        if (step > run_start)
            add_piece(pen, point_between(from, to, (double)run_start / steps),
                      point_between(from, to, (double)step / steps));
        run_start = step + 1;
    }
}

static void add_edges(void *user, const sortie_polygon_view *polygon) {
    Pen *pen = user;
    pen->polygon = polygon->polygon;
    for (uint32_t index = 0; index < polygon->corner_count; index++) {
        uint64_t neighbour = polygon->neighbours[index].id;
        if (pen->walls ? !neighbour : neighbour > polygon->polygon.id)
            add_line(pen, polygon->corners[index], polygon->corners[(index + 1) % polygon->corner_count]);
    }
}

static void draw_edges(Pen pen, bool walls) {
    pen.walls = walls;
    sortie_map_visit_polygons(pen.canvas->map, add_edges, &pen, NULL);
    cairo_stroke(pen.canvas->cairo);
}

void canvas_draw_edges(const Canvas *canvas) {
    // Lines thin as the scale shrinks, so that they do not drown the ground.
    double weight = fmin(fmax(sqrt(canvas->frame.pixels_per_metre) / 3, 0.45), 1.3);
    bool outline = canvas->settings->outline;
    Colour wall_colour = outline ? bright_outline : ink;
    draw_edges(pick_up_pen(canvas, true, outline ? bright_outline : covered_outline, 0.4, 0.8 * weight), true);
    if (!outline)
        draw_edges(pick_up_pen(canvas, false, ink, 0.25, 0.7 * weight), false);
    draw_edges(pick_up_pen(canvas, false, wall_colour, 0.95, 1.3 * weight), true);
}

static void draw_dot(const Canvas *canvas, sortie_vec3 position, double radius, Colour fill, Colour rim) {
    sortie_vec3 point = canvas_project(canvas, position), same = point;
    if (point.y < canvas->floor || point.y > canvas->ceiling || !canvas_clip(canvas, &point, &same))
        return;
    cairo_t *cairo = canvas->cairo;
    cairo_new_path(cairo);
    cairo_arc(cairo, point.x, point.z, radius, 0, 2 * M_PI);
    canvas_set_colour(canvas, fill, 1);
    cairo_fill_preserve(cairo);
    canvas_set_colour(canvas, rim, 1);
    cairo_set_line_width(cairo, 1.3);
    cairo_stroke(cairo);
}

static void draw_polyline(Pen pen, const sortie_vec3 *points, size_t count) {
    for (size_t index = 1; index < count; index++)
        add_line(&pen, points[index - 1], points[index]);
    cairo_stroke(pen.canvas->cairo);
}

static void draw_cased_line(const Canvas *canvas, const sortie_vec3 *points, size_t count, Colour colour,
                            double width) {
    draw_polyline(pick_up_pen(canvas, true, colour, 0.6, 0.7 * width), points, count);
    draw_polyline(pick_up_pen(canvas, false, ink, 0.5, width + 1.4), points, count);
    draw_polyline(pick_up_pen(canvas, false, colour, 1, width), points, count);
}

// A dot marks each end at which the link lets one off.
static void draw_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    (void)link;
    const Canvas *canvas = user;
    draw_cased_line(canvas, (sortie_vec3[]){settings->from, settings->to}, 2, canvas_link_colour,
                    settings->enabled ? 2 : 0.6);
    draw_dot(canvas, settings->to, 3, canvas_link_colour, ink);
    if (settings->two_way)
        draw_dot(canvas, settings->from, 3, canvas_link_colour, ink);
}

void canvas_draw_links(const Canvas *canvas) {
    sortie_map_visit_links(canvas->map, draw_link, (void *)canvas, NULL);
}

// One that a higher floor covers is only a speck.
static void draw_marker(const Canvas *canvas, const MarkerSet *set, const Marker *marker) {
    double radius = set->size * fmin(fmax(0.2 * canvas->frame.pixels_per_metre, 2.2), 5);
    sortie_vec3 point = canvas_project(canvas, marker->position), same = point;
    if (!canvas_clip(canvas, &point, &same))
        return;
    if (set->size <= 1 && canvas_hides(canvas, point, (sortie_polygon){0})) {
        draw_dot(canvas, marker->position, radius / 3, set->colour, set->colour);
        return;
    }
    sortie_vec3 line[] = {marker->position, {marker->tip.x, marker->position.y, marker->tip.z}};
    if (line[0].x != line[1].x || line[0].z != line[1].z)
        draw_cased_line(canvas, line, 2, set->colour, 1.5);
    draw_dot(canvas, marker->position, radius, set->colour, ink);
}

void canvas_draw_markers(const Canvas *canvas) {
    for (size_t number = 0; number < canvas->settings->marker_set_count; number++) {
        const MarkerSet *set = &canvas->settings->marker_sets[number];
        for (size_t index = 0; index < set->markers.count; index++)
            draw_marker(canvas, set, &set->markers.items[index]);
    }
}

typedef struct GraphStyle {
    const Canvas *canvas;
    const sortie_graph *graph;
    Colour colour;
    double width;
    bool named;
} GraphStyle;

static sortie_vec3 position_of_waypoint(const sortie_graph *graph, sortie_waypoint waypoint) {
    sortie_waypoint_settings settings;
    sortie_waypoint_settings_init(&settings);
    sortie_waypoint_get(graph, waypoint, &settings, NULL);
    return settings.position;
}

static void draw_arrowhead(const Canvas *canvas, sortie_vec3 from, sortie_vec3 to, Colour colour) {
    static const double pixels = 7;
    double length = hypot(to.x - from.x, to.z - from.z) * canvas->frame.pixels_per_metre;
    if (length < 2 * pixels)
        return;
    double x = (to.x - from.x) * pixels / length, z = (to.z - from.z) * pixels / length;
    sortie_vec3 tip = point_between(from, to, 0.5);
    sortie_vec3 head[] = {{tip.x - x - z, tip.y, tip.z - z + x}, tip, {tip.x - x + z, tip.y, tip.z - z - x}};
    draw_cased_line(canvas, head, 3, colour, 2);
}

// A road is straight where the ground is not, so it looks the same under it as over it.
static void draw_road(void *user, sortie_road road, const sortie_road_settings *settings) {
    (void)road;
    const GraphStyle *style = user;
    sortie_vec3 ends[] = {position_of_waypoint(style->graph, settings->from),
                          position_of_waypoint(style->graph, settings->to)};
    double width = settings->enabled ? style->width : style->width / 3;
    for (int pass = 0; pass < 4; pass++)
        draw_polyline(pass < 2 ? pick_up_pen(style->canvas, pass % 2, ink, 0.5, width + 1.4)
                               : pick_up_pen(style->canvas, pass % 2, style->colour, 1, width),
                      ends, 2);
    if (!settings->two_way)
        draw_arrowhead(style->canvas, ends[0], ends[1], style->colour);
}

static void draw_waypoint(void *user, sortie_waypoint waypoint, const sortie_waypoint_settings *settings) {
    (void)waypoint;
    const GraphStyle *style = user;
    sortie_vec3 point = canvas_project(style->canvas, settings->position);
    draw_dot(style->canvas, settings->position, style->width + 1.5, settings->enabled ? style->colour : ink, ink);
    if (style->named && point.y >= style->canvas->floor && point.y <= style->canvas->ceiling)
        canvas_draw_label(style->canvas, point.x + 7, point.z + 14, settings->name);
}

void canvas_draw_graphs(const Canvas *canvas) {
    GraphStyle styles[] = {{canvas, sortie_map_get_coarse_graph(canvas->map), coarse_colour, 1, false},
                           {canvas, sortie_map_get_roads(canvas->map), road_colour, 3, false}};
    for (GraphStyle *style = styles; style < styles + 2; style++) {
        sortie_graph_info info;
        sortie_graph_info_init(&info);
        if (!style->graph || sortie_graph_get_info(style->graph, &info, NULL) != SORTIE_OK)
            continue;
        style->named = info.waypoint_count <= MAX_NAMED_WAYPOINTS;
        sortie_graph_visit_roads(style->graph, draw_road, style, NULL);
        sortie_graph_visit_waypoints(style->graph, draw_waypoint, style, NULL);
    }
}

// Warm colours, which stand out from the grey ground and most areas.
Colour colour_of_track(const Track *track, size_t index) {
    static const Colour colours[] = {{0.93, 0.20, 0.18}, {1.00, 0.55, 0.10}, {0.88, 0.22, 0.62},
                                     {0.62, 0.30, 0.88}, {1.00, 0.45, 0.45}, {0.70, 0.12, 0.25}};
    if (track->kind == TRACK_BEFORE || track->kind == TRACK_AFTER)
        return track->kind == TRACK_BEFORE ? (Colour){0.15, 0.45, 1} : colours[0];
    return track->kind == TRACK_PLAYER ? white : colours[index % (sizeof colours / sizeof *colours)];
}

static void draw_track(const Canvas *canvas, const Track *track, Colour colour) {
    static const double widths[] = {
        [TRACK_NPC] = 1.7, [TRACK_PLAYER] = 3, [TRACK_PATH] = 1.7, [TRACK_BEFORE] = 6, [TRACK_AFTER] = 2.5};
    draw_cased_line(canvas, track->points.items, track->points.count, colour, widths[track->kind]);
    draw_dot(canvas, track->points.items[0], 3.5, ink, colour);
}

static void draw_track_end(const Canvas *canvas, const Track *track, Colour colour) {
    sortie_vec3 end = track->points.items[track->points.count - 1], point = canvas_project(canvas, end);
    bool is_body = track->kind == TRACK_NPC || track->kind == TRACK_PLAYER;
    double radius = !is_body ? 4 : fmax(canvas->info.body.radius * canvas->frame.pixels_per_metre, 3.5);
    draw_dot(canvas, end, radius, colour, ink);
    bool named = is_body && canvas->settings->tracks->count <= MAX_NAMED_TRACKS;
    if (named)
        canvas_draw_label(canvas, point.x + radius + 4, point.z - radius, track->name);
}

// The player goes over the others, and where each one ended goes over all lines.
void canvas_draw_tracks(const Canvas *canvas) {
    const Tracks *tracks = canvas->settings->tracks;
    for (int pass = 0; tracks && pass < 4; pass++) {
        for (size_t index = 0; index < tracks->count; index++) {
            const Track *track = &tracks->items[index];
            if ((track->kind == TRACK_PLAYER) == (pass % 2 == 1))
                (pass < 2 ? draw_track : draw_track_end)(canvas, track, colour_of_track(track, index));
        }
    }
}
