#include "support/soup.h"

#include "base/array.h"
#include "support/check.h"

static void append(void *user, const sortie_triangle *triangle) {
    Soup *soup = user;
    soup->triangles[soup->count++] = *triangle;
}

Soup soup_of(const sortie_geometry *geometry) {
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    assert_ok(sortie_geometry_get_info(geometry, &info, &error));
    Soup soup = {calloc(info.triangle_count + 1, sizeof(sortie_triangle)), 0};
    assert_ok(sortie_geometry_visit_triangles(geometry, append, &soup, &error));
    assert_int_equal(soup.count, info.triangle_count);
    return soup;
}

Vec3 triangle_normal(const sortie_triangle *triangle) {
    const Vec3 *corners = triangle->corners;
    return vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
}

double soup_volume(const Soup *soup) {
    double volume = 0;
    for (const sortie_triangle *triangle = soup->triangles; triangle < soup->triangles + soup->count; triangle++)
        volume += vec3_dot(vec3_subtract(triangle->corners[0], soup->triangles->corners[0]), triangle_normal(triangle));
    return volume / 6;
}

// Solves offset = u * first edge + v * second edge + t * direction by Cramer's rule. False outside the triangle.
static bool project(const sortie_triangle *triangle, Vec3 point, Vec3 direction, double *t) {
    const Vec3 *corners = triangle->corners;
    Vec3 offset = vec3_subtract(point, corners[0]), normal = triangle_normal(triangle);
    double determinant = vec3_dot(normal, direction);
    if (determinant == 0)
        return false;
    double u = vec3_dot(vec3_cross(offset, vec3_subtract(corners[2], corners[0])), direction) / determinant;
    double v = vec3_dot(vec3_cross(vec3_subtract(corners[1], corners[0]), offset), direction) / determinant;
    *t = vec3_dot(normal, offset) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1;
}

double soup_first_hit(const Soup *soup, Vec3 from, Vec3 to) {
    double first = INFINITY, t;
    for (uint32_t index = 0; index < soup->count; index++)
        if (project(&soup->triangles[index], from, vec3_subtract(from, to), &t) && t >= 0 && t <= 1)
            first = MIN(first, t);
    return first;
}

static double point_distance(const sortie_triangle *triangle, Vec3 point) {
    double distance;
    if (project(triangle, point, vec3_normalise(triangle_normal(triangle)), &distance))
        return fabs(distance);
    distance = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        Vec3 from = triangle->corners[corner], to = triangle->corners[(corner + 1) % 3], edge = vec3_subtract(to, from);
        double fraction = vec3_dot(vec3_subtract(point, from), edge) / vec3_dot(edge, edge);
        distance = fmin(distance, vec3_distance(point, vec3_lerp(from, to, CLAMP(fraction, 0.0, 1.0))));
    }
    return distance;
}

// The distance is convex along the segment, so thirds can be cut off.
static double segment_distance(const sortie_triangle *triangle, Vec3 bottom, Vec3 top) {
    while (top.y - bottom.y > 1e-6) {
        Vec3 low = vec3_lerp(bottom, top, 0.45), high = vec3_lerp(bottom, top, 0.55);
        if (point_distance(triangle, low) < point_distance(triangle, high))
            top = high;
        else
            bottom = low;
    }
    return point_distance(triangle, bottom);
}

double soup_distance(const Soup *soup, Vec3 bottom, double length, double range) {
    Vec3 top = {bottom.x, bottom.y + length, bottom.z};
    for (const sortie_triangle *triangle = soup->triangles; triangle < soup->triangles + soup->count; triangle++)
        if (point_distance(triangle, vec3_lerp(bottom, top, 0.5)) - length / 2 < range)
            range = fmin(range, segment_distance(triangle, bottom, top));
    return range;
}

static const double square_side = 2;

typedef struct Square {
    uint32_t *numbers;
    uint32_t count;
} Square;

struct SoupGrid {
    Soup soup;
    sortie_bounds bounds, *boxes;
    int columns, rows;
    Square *squares;
    uint32_t *last_asked, question; // so that no triangle is tried twice
};

typedef struct Block {
    int west, east, north, south;
} Block;

static int square_of(double offset, int count) {
    return (int)CLAMP(offset / square_side, 0.0, count - 1.0);
}

static Block block_under(const SoupGrid *grid, sortie_bounds box) {
    Vec3 least = vec3_subtract(box.min, grid->bounds.min), most = vec3_subtract(box.max, grid->bounds.min);
    return (Block){square_of(least.x, grid->columns), square_of(most.x, grid->columns), square_of(least.z, grid->rows),
                   square_of(most.z, grid->rows)};
}

static void list_in(Square *square, uint32_t number) {
    if ((square->count & (square->count - 1)) == 0) {
        uint32_t *grown = realloc(square->numbers, (2 * (size_t)square->count + 1) * sizeof *grown);
        require(grown, "out of memory");
        square->numbers = grown;
    }
    square->numbers[square->count++] = number;
}

SoupGrid *soup_grid_open(const sortie_geometry *geometry) {
    SoupGrid *grid = calloc(1, sizeof *grid);
    Soup soup = soup_of(geometry);
    *grid = (SoupGrid){soup, bounds_empty(), calloc(soup.count + 1, sizeof(sortie_bounds)),
                       .last_asked = calloc(soup.count + 1, sizeof(uint32_t))};
    for (uint32_t number = 0; number < soup.count; number++) {
        const Vec3 *corners = soup.triangles[number].corners;
        grid->boxes[number] = bounds_add(bounds_add((sortie_bounds){corners[0], corners[0]}, corners[1]), corners[2]);
        grid->bounds = bounds_union(grid->bounds, grid->boxes[number]);
    }
    grid->columns = 1 + (int)((grid->bounds.max.x - grid->bounds.min.x) / square_side);
    grid->rows = 1 + (int)((grid->bounds.max.z - grid->bounds.min.z) / square_side);
    grid->squares = calloc((uint32_t)(grid->columns * grid->rows), sizeof(Square));
    for (uint32_t number = 0; number < soup.count; number++) {
        Block block = block_under(grid, grid->boxes[number]);
        for (int row = block.north; row <= block.south; row++)
            for (int column = block.west; column <= block.east; column++)
                list_in(&grid->squares[row * grid->columns + column], number);
    }
    return grid;
}

void soup_grid_close(SoupGrid *grid) {
    for (int square = 0; square < grid->columns * grid->rows; square++)
        free(grid->squares[square].numbers);
    free(grid->squares);
    free(grid->last_asked);
    free(grid->boxes);
    free(grid->soup.triangles);
    free(grid);
}

// The axis of a capsule is `length` long, and its lower end moves between the two points. A ray has neither size.
typedef struct Motion {
    Vec3 from, to;
    double length, radius;
} Motion;

static bool pierces(const sortie_triangle *triangle, Vec3 from, Vec3 to) {
    double t;
    return project(triangle, from, vec3_subtract(from, to), &t) && t >= 0 && t <= 1;
}

// Infinite unless the nearest points of the two lines lie within both segments.
static double crossing_distance(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    Vec3 first = vec3_subtract(b, a), second = vec3_subtract(d, c), offset = vec3_subtract(c, a);
    Vec3 normal = vec3_cross(first, second);
    double squared = vec3_dot(normal, normal);
    double s = vec3_dot(vec3_cross(offset, second), normal), t = vec3_dot(vec3_cross(offset, first), normal);
    bool within = squared > 1e-18 && s >= 0 && s <= squared && t >= 0 && t <= squared;
    return within ? vec3_distance(vec3_lerp(a, b, s / squared), vec3_lerp(c, d, t / squared)) : INFINITY;
}

static bool edges_come_near(const sortie_triangle *own, const sortie_triangle *other, double distance) {
    for (int corner = 0; corner < 3; corner++) {
        Vec3 from = own->corners[corner], to = own->corners[(corner + 1) % 3];
        if (pierces(other, from, to) || point_distance(other, from) < distance)
            return true;
        for (int edge = 0; edge < 3; edge++)
            if (crossing_distance(from, to, other->corners[edge], other->corners[(edge + 1) % 3]) < distance)
                return true;
    }
    return false;
}

// The axis sweeps a parallelogram, which is two triangles.
static bool touches(const sortie_triangle *triangle, const Motion *motion) {
    if (motion->radius == 0)
        return pierces(triangle, motion->from, motion->to);
    Vec3 up = {0, motion->length, 0}, from_top = vec3_add(motion->from, up), to_top = vec3_add(motion->to, up);
    const sortie_triangle halves[] = {{.corners = {motion->from, motion->to, to_top}},
                                      {.corners = {motion->from, to_top, from_top}}};
    for (size_t half = 0; half < COUNT_OF(halves); half++)
        if (edges_come_near(&halves[half], triangle, motion->radius) ||
            edges_come_near(triangle, &halves[half], motion->radius))
            return true;
    return false;
}

static bool blocks_within(SoupGrid *grid, const Motion *motion, sortie_bounds box) {
    box.min = vec3_subtract(box.min, (Vec3){motion->radius, motion->radius, motion->radius});
    box.max = vec3_add(box.max, (Vec3){motion->radius, motion->radius + motion->length, motion->radius});
    Block block = block_under(grid, box);
    for (int row = block.north; row <= block.south; row++)
        for (int column = block.west; column <= block.east; column++) {
            const Square *square = &grid->squares[row * grid->columns + column];
            for (uint32_t index = 0; index < square->count; index++) {
                uint32_t number = square->numbers[index];
                if (!bounds_overlap(grid->boxes[number], box) || grid->last_asked[number] == grid->question)
                    continue;
                grid->last_asked[number] = grid->question;
                if (touches(&grid->soup.triangles[number], motion))
                    return true;
            }
        }
    return false;
}

static bool blocks(SoupGrid *grid, Motion motion) {
    grid->question++;
    int pieces = 1 + (int)(vec3_distance(motion.from, motion.to) / square_side);
    for (int piece = 0; piece < pieces; piece++) {
        Vec3 start = vec3_lerp(motion.from, motion.to, (double)piece / pieces);
        if (blocks_within(
                grid, &motion,
                bounds_add((sortie_bounds){start, start}, vec3_lerp(motion.from, motion.to, (piece + 1.0) / pieces))))
            return true;
    }
    return false;
}

bool soup_grid_blocks_ray(SoupGrid *grid, Vec3 from, Vec3 to) {
    return blocks(grid, (Motion){from, to, 0, 0});
}

bool soup_grid_blocks_body(SoupGrid *grid, Vec3 from, Vec3 to, double radius, double height) {
    Vec3 up = {0, radius, 0};
    return blocks(grid, (Motion){vec3_add(from, up), vec3_add(to, up), height - 2 * radius, radius});
}
