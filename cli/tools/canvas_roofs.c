// Many levels are closed boxes whose lids are ground too, and a picture of a lid says nothing.
#include "tools/canvas.h"

enum { MAX_LIDS = 3 };
static const double most_hidden_track_share = 0.2;
static const double least_seen_polygon_share = 0.25;
static const double least_gain = 2; // how many times more polygons must be seen without a lid than with it

typedef struct Census {
    const Canvas *canvas;
    double in_frame, seen;
} Census;

static void count_polygon(void *user, const sortie_polygon_view *polygon) {
    Census *census = user;
    sortie_vec3 middle = polygon->corners[0];
    for (uint32_t index = 1; index < polygon->corner_count; index++)
        middle = point_between(middle, polygon->corners[index], 1.0 / (index + 1));
    sortie_vec3 point = canvas_project(census->canvas, middle), same = point;
    if (!canvas_clip(census->canvas, &point, &same))
        return;
    census->in_frame++;
    census->seen += point.y <= census->canvas->ceiling && !canvas_hides(census->canvas, point, polygon->polygon);
}

static Census take_census(const Canvas *canvas) {
    Census census = {.canvas = canvas};
    sortie_map_visit_polygons(canvas->map, count_polygon, &census, NULL);
    return census;
}

static double mean_height_seen(const Canvas *canvas) {
    double sum = 0, count = 0;
    for (size_t index = 0; index < (size_t)canvas->frame.width * (size_t)canvas->frame.height; index++) {
        if (canvas->samples[index].polygon.id) {
            sum += canvas->samples[index].navmesh_height;
            count++;
        }
    }
    return count > 0 ? sum / count : INFINITY;
}

static void set_ceiling(Canvas *canvas, double ceiling) {
    canvas->ceiling = ceiling;
    canvas_sample_navmesh(canvas);
}

static void lift_lids(Canvas *canvas) {
    Census best = take_census(canvas);
    double best_ceiling = canvas->ceiling;
    for (int lid = 0; lid < MAX_LIDS && best.seen < least_seen_polygon_share * best.in_frame; lid++) {
        set_ceiling(canvas, mean_height_seen(canvas) - canvas->info.body.height);
        Census census = take_census(canvas);
        if (census.seen > least_gain * best.seen) {
            best = census;
            best_ceiling = canvas->ceiling;
        }
    }
    if (canvas->ceiling != best_ceiling)
        set_ceiling(canvas, best_ceiling);
}

static void uncover_tracks(Canvas *canvas, const Tracks *tracks) {
    double highest = -INFINITY, points = 0, hidden = 0;
    for (size_t index = 0; index < tracks->count; index++) {
        const Track *track = &tracks->items[index];
        for (size_t step = 0; step < track->points.count; step++) {
            highest = fmax(highest, track->points.items[step].y);
            hidden += canvas_hides(canvas, canvas_project(canvas, track->points.items[step]), (sortie_polygon){0});
            points++;
        }
    }
    if (hidden > most_hidden_track_share * points)
        set_ceiling(canvas, highest + canvas->info.body.height / 2);
}

void canvas_cut_away_roofs(Canvas *canvas) {
    const Tracks *tracks = canvas->settings->tracks;
    if (isfinite(canvas->ceiling))
        return;
    if (tracks && tracks->count)
        uncover_tracks(canvas, tracks);
    else
        lift_lids(canvas);
}
