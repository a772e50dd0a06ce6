#include "tools/canvas.h"

#include <math.h>

static const double least_upward_share = 0.05; // of a normal; a steeper face is drawn as a wall
static const float widest_gap = 1;             // metres between the navmesh and the surface that shades it
static const sortie_vec3 toward_light = {-0.48, 0.73, -0.48};

// One triangle on its way into the samples.
typedef struct Paint {
    void (*apply)(Sample *sample, float height, const struct Paint *paint);
    float light;
    const sortie_polygon_view *polygon;
} Paint;

typedef struct PixelRange {
    int first, last;
} PixelRange;

// The pixels whose centres lie from `low` to `high`.
static PixelRange pixels_between(double low, double high, int count) {
    return (PixelRange){(int)fmin(fmax(ceil(low - 0.5), 0), count), (int)fmax(fmin(floor(high - 0.5), count - 1), -1)};
}

static Sample *sample_at(const Canvas *canvas, int column, int row) {
    return &canvas->samples[(size_t)row * (size_t)canvas->frame.width + (size_t)column];
}

static bool is_in_frame(const Canvas *canvas, sortie_vec3 point) {
    return point.x >= 0 && point.z >= 0 && point.x < canvas->frame.width && point.z < canvas->frame.height;
}

// Where a row crosses a triangle. Each edge is taken from its upper end, so that neighbours agree and leave no crack.
static bool cross_row(const sortie_vec3 *corners, double z, sortie_vec3 *left, sortie_vec3 *right) {
    *left = (sortie_vec3){.x = INFINITY};
    *right = (sortie_vec3){.x = -INFINITY};
    for (int index = 0; index < 3; index++) {
        sortie_vec3 one = corners[index], other = corners[(index + 1) % 3];
        sortie_vec3 upper = one.z < other.z ? one : other, lower = one.z < other.z ? other : one;
        if (z < upper.z || z >= lower.z)
            continue;
        double share = (z - upper.z) / (lower.z - upper.z);
        sortie_vec3 crossing = {upper.x + share * (lower.x - upper.x), upper.y + share * (lower.y - upper.y), z};
        *left = crossing.x < left->x ? crossing : *left;
        *right = crossing.x > right->x ? crossing : *right;
    }
    return left->x < right->x;
}

static void fill_triangle(Canvas *canvas, const sortie_vec3 *corners, const Paint *paint) {
    PixelRange rows = pixels_between(fmin(corners[0].z, fmin(corners[1].z, corners[2].z)),
                                     fmax(corners[0].z, fmax(corners[1].z, corners[2].z)), canvas->frame.height);
    for (int row = rows.first; row <= rows.last; row++) {
        sortie_vec3 left, right;
        if (!cross_row(corners, row + 0.5, &left, &right))
            continue;
        PixelRange columns = pixels_between(left.x, right.x, canvas->frame.width);
        double rise = (right.y - left.y) / (right.x - left.x);
        for (int column = columns.first; column <= columns.last; column++) {
            double height = left.y + rise * (column + 0.5 - left.x);
            if (height >= canvas->floor && height <= canvas->ceiling)
                paint->apply(sample_at(canvas, column, row), (float)height, paint);
        }
    }
}

static void apply_navmesh(Sample *sample, float height, const Paint *paint) {
    if (isnan(sample->navmesh_height) || height > sample->navmesh_height) {
        sample->navmesh_height = height;
        sample->polygon = paint->polygon->polygon;
        sample->areas = paint->polygon->areas;
    }
}

static void sample_polygon(void *user, const sortie_polygon_view *polygon) {
    Canvas *canvas = user;
    Paint paint = {.apply = apply_navmesh, .polygon = polygon};
    for (uint32_t index = 2; index < polygon->corner_count; index++) {
        sortie_vec3 corners[] = {canvas_project(canvas, polygon->corners[0]),
                                 canvas_project(canvas, polygon->corners[index - 1]),
                                 canvas_project(canvas, polygon->corners[index])};
        fill_triangle(canvas, corners, &paint);
    }
}

// Large polygons follow hills only at their corners, so the map is asked for the height between them.
static void refine_height(const Canvas *canvas, int column, int row) {
    Sample *sample = sample_at(canvas, column, row);
    const PictureFrame *frame = &canvas->frame;
    sortie_vec3 position = {frame->left + (column + 0.5) / frame->pixels_per_metre, sample->navmesh_height,
                            frame->top + (row + 0.5) / frame->pixels_per_metre};
    sortie_ground ground;
    sortie_ground_init(&ground);
    if (sample->polygon.id &&
        sortie_map_get_ground(canvas->map, (sortie_location){position, sample->polygon}, &ground, NULL) == SORTIE_OK &&
        ground.found)
        sample->navmesh_height = (float)ground.height;
}

void canvas_sample_navmesh(Canvas *canvas) {
    for (size_t index = 0; index < (size_t)canvas->frame.width * (size_t)canvas->frame.height; index++)
        canvas->samples[index] = (Sample){.navmesh_height = NAN, .level_height = NAN, .light = (float)toward_light.y};
    sortie_map_visit_polygons(canvas->map, sample_polygon, canvas, NULL);
}

static void apply_level(Sample *sample, float height, const Paint *paint) {
    float walked = sample->navmesh_height, gap = fabsf(height - walked);
    if (gap > widest_gap)
        return; // another floor, seen through a crack that the navmesh spans
    bool better = isnan(walked) ? height > sample->level_height : gap < fabsf(sample->level_height - walked);
    if (better || isnan(sample->level_height)) {
        sample->level_height = height;
        sample->light = paint->light;
    }
}

// Seen from above a wall has no area, so its edges are traced, dark, wherever nothing higher or walkable lies.
static void trace_wall(Canvas *canvas, const sortie_vec3 *corners) {
    double top = fmin(fmax(corners[0].y, fmax(corners[1].y, corners[2].y)), canvas->ceiling);
    double bottom = fmax(fmin(corners[0].y, fmin(corners[1].y, corners[2].y)), canvas->floor);
    if (top - bottom <= canvas->info.body.climb)
        return;
    for (int index = 0; index < 3; index++) {
        sortie_vec3 from = corners[index], to = corners[(index + 1) % 3];
        if (!canvas_clip(canvas, &from, &to))
            continue;
        int steps = 1 + (int)hypot(to.x - from.x, to.z - from.z);
        for (int step = 0; step <= steps; step++) {
            sortie_vec3 point = point_between(from, to, (double)step / steps);
            Sample *sample = is_in_frame(canvas, point) ? sample_at(canvas, (int)point.x, (int)point.z) : NULL;
            if (sample && isnan(sample->navmesh_height))
                apply_level(sample, (float)top, &(Paint){.light = 0});
        }
    }
}

static void sample_triangle(void *user, const sortie_triangle *triangle) {
    Canvas *canvas = user;
    sortie_vec3 normal = triangle_area_vector(triangle), corners[3];
    double area = vector_length(normal);
    for (int index = 0; index < 3; index++)
        corners[index] = canvas_project(canvas, triangle->corners[index]);
    if (normal.y > 0) {
        double light = (normal.x * toward_light.x + normal.y * toward_light.y + normal.z * toward_light.z) / area;
        fill_triangle(canvas, corners, &(Paint){.apply = apply_level, .light = (float)fmax(light, 0)});
    }
    if (fabs(normal.y) < least_upward_share * area)
        trace_wall(canvas, corners);
}

void canvas_sample_level(Canvas *canvas) {
    for (int row = 0; row < canvas->frame.height; row++) {
        for (int column = 0; column < canvas->frame.width; column++)
            refine_height(canvas, column, row);
    }
    sortie_geometry_visit_triangles(sortie_map_get_geometry(canvas->map), sample_triangle, canvas, NULL);
}

bool canvas_hides(const Canvas *canvas, sortie_vec3 point, sortie_polygon own) {
    if (!is_in_frame(canvas, point))
        return false;
    const Sample *sample = sample_at(canvas, (int)point.x, (int)point.z);
    return sample->polygon.id != own.id && sample->navmesh_height > point.y + canvas->info.body.height;
}

// Narrows [*enter, *leave] to where start + share * change lies from 0 to `size`.
static void clip_axis(double start, double change, double size, double *enter, double *leave) {
    if (change == 0) {
        *leave = start < 0 || start > size ? -1 : *leave;
        return;
    }
    double one = -start / change, other = (size - start) / change;
    *enter = fmax(*enter, fmin(one, other));
    *leave = fmin(*leave, fmax(one, other));
}

bool canvas_clip(const Canvas *canvas, sortie_vec3 *from, sortie_vec3 *to) {
    double enter = 0, leave = 1;
    sortie_vec3 start = *from, end = *to;
    clip_axis(start.x, end.x - start.x, canvas->frame.width, &enter, &leave);
    clip_axis(start.z, end.z - start.z, canvas->frame.height, &enter, &leave);
    *from = point_between(start, end, enter);
    *to = point_between(start, end, leave);
    return enter <= leave;
}
