// A cell is clear of a convex thing if some direction parts them by the margin. Each direction that is tried leaves a
// slab of cells that it cannot clear, and the slabs together cut each row down to one run. Any choice of directions is
// safe; more of them only follow the rounded edges more closely.
#include "bake/flight/cells.h"

#include "base/bits.h"

enum { ROUND_DIRECTIONS = 16 };       // in half a turn about Y, for a volume
static const double LEAST_X = 1e-9;   // of a unit direction, so that rows can always be solved for X
static const double TOUCH = 1e-4;     // metres: a cell at just the margin's distance stays free despite rounding
static const double THICKNESS = 1e-3; // of a cell: the least margin, so that a sheet between two cells takes them

static const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const Vec3 diagonals[] = {{1, 1, 0},  {1, -1, 0}, {1, 0, 1},  {1, 0, -1}, {0, 1, 1},
                                 {0, 1, -1}, {1, 1, 1},  {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

// The hull of some points, in cells from the centre of the chunk's first.
typedef struct Convex {
    const Vec3 *points;
    uint32_t count;
    double margin;
    double rounding; // a further margin, level only
    double extent;   // half the width of a cell, or zero if only its centre counts
} Convex;

static Vec3 to_cells(const Chunk *chunk, Vec3 point) {
    return vec3_subtract(vec3_scale(point, 1 / chunk->cell),
                         (Vec3){chunk->origin[0] + 0.5, chunk->origin[1] + 0.5, chunk->origin[2] + 0.5});
}

static double margin_in_cells(const Chunk *chunk, double margin) {
    return MAX((margin - TOUCH) / chunk->cell, THICKNESS);
}

static void add_slab(Eraser *eraser, const Convex *convex, Vec3 direction) {
    double length = vec3_length(direction);
    if (length == 0)
        return;
    double x = fabs(direction.x) > LEAST_X * length ? direction.x : LEAST_X * length;
    Vec3 along = {1, direction.y / x, direction.z / x};
    Slab slab = {along.y, along.z, INFINITY, -INFINITY};
    for (uint32_t index = 0; index < convex->count; index++) {
        double place = vec3_dot(along, convex->points[index]);
        slab.low = MIN(slab.low, place);
        slab.high = MAX(slab.high, place);
    }
    double reach = convex->margin * length / fabs(x) + convex->extent * (1 + fabs(along.y) + fabs(along.z));
    if (convex->rounding > 0)
        reach += convex->rounding * vec2_length(vec2_of(along));
    slab.low -= reach;
    slab.high += reach;
    eraser->short_of_memory |= !ARRAY_PUSH(eraser->host, eraser->slabs, slab);
}

// The cells of a row that lie strictly between two numbers.
static uint32_t run_between(double low, double high) {
    int32_t first = floor_to_int(CLAMP(low, -1.0, (double)CHUNK_CELLS)) + 1;
    int32_t end = -floor_to_int(-CLAMP(high, 0.0, (double)CHUNK_CELLS));
    return first < end ? cells_run(first, end) : 0;
}

static void erase_row(const Eraser *eraser, double low, double high, double y, double z, uint32_t *row) {
    for (uint32_t index = 0; index < eraser->slabs.count && low < high; index++) {
        const Slab *slab = &eraser->slabs.items[index];
        double shift = y * slab->along_y + z * slab->along_z;
        low = MAX(low, slab->low - shift);
        high = MIN(high, slab->high - shift);
    }
    *row &= ~run_between(low, high);
}

// Erases what the slabs leave of the thing's bounds, and forgets them.
static void erase_slabs(Eraser *eraser, const Convex *convex, Cells cells) {
    sortie_bounds box = bounds_empty();
    for (uint32_t index = 0; index < convex->count; index++)
        box = bounds_add(box, convex->points[index]);
    double rise = convex->margin + convex->extent, reach = rise + convex->rounding;
    double low = box.min.x - reach, high = box.max.x + reach;
    uint32_t columns = run_between(low, high), rows = run_between(box.min.z - reach, box.max.z + reach);
    int32_t bottom = floor_to_int(CLAMP(box.min.y - rise, -1.0, (double)cells.layers)) + 1;
    for (int32_t y = bottom; y < cells.layers && y < box.max.y + rise; y++)
        for (uint32_t left = rows; left; left &= left - 1) {
            int z = bits_lowest(left);
            if (*cells_row(cells, y, z) & columns)
                erase_row(eraser, low, high, y, z, cells_row(cells, y, z));
        }
    eraser->slabs.count = 0;
}

static void add_diagonals(Eraser *eraser, const Convex *convex) {
    for (size_t index = 0; convex->margin > 1 && index < COUNT_OF(diagonals); index++)
        add_slab(eraser, convex, diagonals[index]);
}

void srt_erase_triangle(Eraser *eraser, const Vec3 corners[3], double margin, Cells cells) {
    const Chunk *chunk = eraser->chunk;
    const Vec3 points[3] = {to_cells(chunk, corners[0]), to_cells(chunk, corners[1]), to_cells(chunk, corners[2])};
    Convex convex = {.points = points, .count = 3, .margin = margin_in_cells(chunk, margin), .extent = 0.5};
    Vec3 normal = vec3_cross(vec3_subtract(points[1], points[0]), vec3_subtract(points[2], points[0]));
    add_slab(eraser, &convex, normal);
    for (int corner = 0; corner < 3; corner++) {
        Vec3 edge = vec3_subtract(points[(corner + 1) % 3], points[corner]);
        for (int axis = 0; axis < 3; axis++)
            add_slab(eraser, &convex, vec3_cross(edge, axes[axis]));
        add_slab(eraser, &convex, vec3_cross(edge, normal));
    }
    add_diagonals(eraser, &convex);
    erase_slabs(eraser, &convex, cells);
}

static bool make_points(Eraser *eraser, size_t count) {
    eraser->short_of_memory |= !ARRAY_RESIZE(eraser->host, eraser->points, count);
    return !eraser->short_of_memory;
}

static void erase_prism(Eraser *eraser, const Volume *volume, Ring part, double margin, Cells cells) {
    const Chunk *chunk = eraser->chunk;
    if (!make_points(eraser, 2 * (size_t)part.count))
        return;
    Stance stance = srt_volume_stance(volume, volume->settings.pose_count ? volume->settings.current_pose : 0);
    Vec3 *points = eraser->points.items;
    for (uint32_t corner = 0; corner < part.count; corner++) {
        Vec2 at = stance_turn(&stance, part.points[corner]);
        points[corner] = to_cells(chunk, vec3_add(stance.position, vec3_of(at, volume->settings.bottom)));
        points[part.count + corner] = to_cells(chunk, vec3_add(stance.position, vec3_of(at, volume->settings.top)));
    }
    Convex convex = {points, 2 * part.count, margin_in_cells(chunk, margin), volume->rounding / chunk->cell, 0.5};
    for (uint32_t corner = 0; corner < part.count; corner++)
        add_slab(eraser, &convex, vec3_cross(vec3_subtract(points[ring_after(part, corner)], points[corner]), axes[1]));
    for (int step = 1; step < ROUND_DIRECTIONS; step++) {
        double angle = PI * step / ROUND_DIRECTIONS;
        add_slab(eraser, &convex, (Vec3){srt_cos(angle), 0, srt_sin(angle)});
    }
    add_diagonals(eraser, &convex);
    erase_slabs(eraser, &convex, cells);
}

void srt_erase_volume(Eraser *eraser, const Volume *volume, double margin, Cells cells) {
    for (uint32_t part = 0; part < volume->part_count; part++)
        erase_prism(eraser, volume, volume_part(volume, part), margin, cells);
}

void srt_erase_inside(Eraser *eraser, const Shape *shape, Cells cells) {
    if (!make_points(eraser, shape->vertex_count))
        return;
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++)
        eraser->points.items[vertex] = to_cells(eraser->chunk, shape_vertex(shape, vertex));
    Convex convex = {.points = eraser->points.items, .count = shape->vertex_count};
    for (uint32_t triangle = 0; triangle < shape->triangle_count; triangle++) {
        Vec3 corners[3];
        shape_corners(shape, triangle, corners);
        add_slab(eraser, &convex,
                 vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0])));
    }
    erase_slabs(eraser, &convex, cells);
}
