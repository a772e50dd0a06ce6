// The hull grows from a tetrahedron: each face in turn takes the point furthest beyond it, and all faces that see this
// point give way to a fan around it. Points are rounded to a grid on which the side of a plane is exact in 64 bits, so
// repeated, collinear and coplanar points cannot tear the surface. Points that are only a rounding error outside are
// left out, as they would make slivers with meaningless normals.
#include "collision/hull.h"

#include "base/error.h"
#include "collision/box.h"

#define GRID_STEPS 1048576.0 // across the points' bounds, on each axis
#define SLIVER_STEPS 4.0     // points nearer than this to a face count as on it
#define CORNER_BIAS 1.0e-3   // among points equally far beyond a face, prefers a corner to the middle of an edge
#define UNUSED UINT32_MAX

typedef struct Face {
    uint32_t corners[3];
    bool settled; // no point lies beyond it
    int64_t normal[3];
} Face;

typedef struct HullBuilder {
    const sortie_host *host;
    Vec3 *grid; // whole numbers
    uint32_t point_count;
    ARRAY(Face) faces;
    ARRAY(Face) removed;
} HullBuilder;

static double to_grid(double value, double least, double most) {
    return most > least ? floor(((value - least) / (most - least) - 0.5) * GRID_STEPS + 0.5) : 0;
}

static Face make_face(const Vec3 *grid, uint32_t a, uint32_t b, uint32_t c) {
    Vec3 normal = vec3_cross(vec3_subtract(grid[b], grid[a]), vec3_subtract(grid[c], grid[a]));
    return (Face){.corners = {a, b, c}, .normal = {(int64_t)normal.x, (int64_t)normal.y, (int64_t)normal.z}};
}

// The point's height above the face, times the length of the normal.
static int64_t height_above(const Vec3 *grid, const Face *face, uint32_t point) {
    Vec3 offset = vec3_subtract(grid[point], grid[face->corners[0]]);
    return face->normal[0] * (int64_t)offset.x + face->normal[1] * (int64_t)offset.y +
           face->normal[2] * (int64_t)offset.z;
}

static uint32_t furthest_beyond(const HullBuilder *builder, const Face *face) {
    double length = vec3_length((Vec3){(double)face->normal[0], (double)face->normal[1], (double)face->normal[2]});
    double best = 0;
    uint32_t furthest = UNUSED;
    for (uint32_t point = 0; point < builder->point_count; point++) {
        double height = (double)height_above(builder->grid, face, point);
        if (height <= SLIVER_STEPS * length)
            continue;
        Vec3 place = builder->grid[point];
        double score = height / length + CORNER_BIAS * vec3_dot(place, place) / GRID_STEPS;
        if (score > best) {
            best = score;
            furthest = point;
        }
    }
    return furthest;
}

// The point furthest from the line through `from` along `along`, or from `from` itself if `along` is zero.
static uint32_t furthest_from(const HullBuilder *builder, Vec3 from, Vec3 along) {
    Vec3 direction = vec3_normalise(along);
    double best = 0;
    uint32_t furthest = 0;
    for (uint32_t point = 0; point < builder->point_count; point++) {
        Vec3 offset = vec3_subtract(builder->grid[point], from);
        double score = vec3_distance(offset, vec3_scale(direction, vec3_dot(offset, direction))) +
                       CORNER_BIAS * vec3_dot(offset, offset) / GRID_STEPS;
        if (score > best) {
            best = score;
            furthest = point;
        }
    }
    return furthest;
}

// Starts with the two sides of one triangle, which the first point beyond either makes a tetrahedron.
static bool seed_faces(HullBuilder *builder) {
    const Vec3 *grid = builder->grid, zero = {0, 0, 0};
    uint32_t a = furthest_from(builder, zero, zero), b = furthest_from(builder, grid[a], zero);
    uint32_t c = furthest_from(builder, vec3_lerp(grid[a], grid[b], 0.5), vec3_subtract(grid[b], grid[a]));
    return ARRAY_PUSH(builder->host, builder->faces, make_face(grid, a, b, c)) &&
           ARRAY_PUSH(builder->host, builder->faces, make_face(grid, a, c, b));
}

static bool was_removed(const HullBuilder *builder, uint32_t from, uint32_t to) {
    for (uint32_t index = 0; index < builder->removed.count; index++) {
        const uint32_t *corners = builder->removed.items[index].corners;
        for (int corner = 0; corner < 3; corner++)
            if (corners[corner] == from && corners[(corner + 1) % 3] == to)
                return true;
    }
    return false;
}

static bool remove_faces_that_see(HullBuilder *builder, uint32_t point) {
    uint32_t kept = 0;
    builder->removed.count = 0;
    for (uint32_t index = 0; index < builder->faces.count; index++) {
        Face face = builder->faces.items[index];
        if (height_above(builder->grid, &face, point) <= 0)
            builder->faces.items[kept++] = face;
        else if (!ARRAY_PUSH(builder->host, builder->removed, face))
            return false;
    }
    builder->faces.count = kept;
    return true;
}

static bool fill_hole(HullBuilder *builder, uint32_t point) {
    for (uint32_t index = 0; index < builder->removed.count; index++) {
        const uint32_t *corners = builder->removed.items[index].corners;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t from = corners[corner], to = corners[(corner + 1) % 3];
            if (!was_removed(builder, to, from) &&
                !ARRAY_PUSH(builder->host, builder->faces, make_face(builder->grid, from, to, point)))
                return false;
        }
    }
    return true;
}

static bool grow_faces(HullBuilder *builder) {
    for (uint32_t index = 0; index < builder->faces.count;) {
        Face *face = &builder->faces.items[index];
        uint32_t point = face->settled ? UNUSED : furthest_beyond(builder, face);
        face->settled = true;
        index++;
        if (point == UNUSED)
            continue;
        if (!remove_faces_that_see(builder, point) || !fill_hole(builder, point))
            return false;
        index -= MIN(index, builder->removed.count);
    }
    return true;
}

// `numbers` has room for each point's place among the hull's vertices.
static bool collect(const HullBuilder *builder, const Vec3 *points, uint32_t *numbers, Hull *hull) {
    if (!ARRAY_RESERVE(builder->host, hull->indices, 3 * builder->faces.count) ||
        !ARRAY_RESERVE(builder->host, hull->vertices, 3 * builder->point_count))
        return false;
    for (uint32_t point = 0; point < builder->point_count; point++)
        numbers[point] = UNUSED;
    for (uint32_t index = 0; index < 3 * builder->faces.count; index++) {
        uint32_t point = builder->faces.items[index / 3].corners[index % 3];
        if (numbers[point] == UNUSED) {
            numbers[point] = hull->vertices.count / 3;
            vec3_to_floats(vec3_subtract(points[point], hull->centre), hull->vertices.items + hull->vertices.count);
            hull->vertices.count += 3;
        }
        hull->indices.items[hull->indices.count++] = numbers[point];
    }
    return true;
}

// Returns the middle of the points' bounds.
static Vec3 round_to_grid(HullBuilder *builder, const Vec3 *points) {
    sortie_bounds bounds = bounds_empty();
    for (uint32_t point = 0; point < builder->point_count; point++)
        bounds = bounds_add(bounds, points[point]);
    for (uint32_t point = 0; point < builder->point_count; point++)
        builder->grid[point] = (Vec3){to_grid(points[point].x, bounds.min.x, bounds.max.x),
                                      to_grid(points[point].y, bounds.min.y, bounds.max.y),
                                      to_grid(points[point].z, bounds.min.z, bounds.max.z)};
    return vec3_lerp(bounds.min, bounds.max, 0.5);
}

sortie_status srt_hull_build(const sortie_host *host, const Vec3 *points, uint32_t point_count, Hull *hull,
                             sortie_error *error) {
    HullBuilder builder = {.host = host, .grid = ALLOCATE(host, Vec3, point_count), .point_count = point_count};
    uint32_t *numbers = ALLOCATE(host, uint32_t, point_count);
    bool built = builder.grid && numbers;
    if (built) {
        hull->centre = round_to_grid(&builder, points);
        built = seed_faces(&builder) && grow_faces(&builder) && collect(&builder, points, numbers, hull);
    }
    bool flat = builder.faces.count < 4;
    srt_release(host, builder.grid);
    srt_release(host, numbers);
    ARRAY_RELEASE(host, builder.faces);
    ARRAY_RELEASE(host, builder.removed);
    if (!built)
        return FAIL_MEMORY(error);
    return flat ? FAIL(error, SORTIE_ERROR_ARGUMENT, "points lie in one plane, so they enclose nothing") : SORTIE_OK;
}

void srt_hull_release(const sortie_host *host, Hull *hull) {
    ARRAY_RELEASE(host, hull->vertices);
    ARRAY_RELEASE(host, hull->indices);
}
