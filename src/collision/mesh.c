// Adding meshes and heightmaps: checking them, and applying their placement once and for all.
#include "base/error.h"
#include "collision/store.h"

#include <string.h>

// Leaves room for levels in centimetres or millimetres that their placement scales down.
#define MAX_LOCAL_COORDINATE 1.0e12
#define MAX_AXIS_PART 1.0e12
#define LEAST_SPACING 1.0e-6

void sortie_placement_init(sortie_placement *placement) {
    *placement = (sortie_placement){.size = sizeof *placement, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

void sortie_mesh_init(sortie_mesh *mesh) {
    *mesh = (sortie_mesh){.size = sizeof *mesh, .vertex_stride = 3 * sizeof(float)};
}

void sortie_heightmap_init(sortie_heightmap *heightmap) {
    *heightmap = (sortie_heightmap){.size = sizeof *heightmap, .spacing = 1};
}

static bool within(Vec3 point, double limit) {
    return fabs(point.x) <= limit && fabs(point.y) <= limit && fabs(point.z) <= limit;
}

sortie_status srt_placement_copy(const sortie_geometry *geometry, const sortie_placement *placement,
                                 sortie_placement *copy, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    sortie_placement_init(copy);
    if (!placement)
        return SORTIE_OK;
    TRY(CHECK_STRUCT(placement, error));
    TRY(srt_check_position("placement.position", placement->position, error));
    for (int index = 0; index < 3; index++) {
        Vec3 axis = placement->axes[index];
        if (!within(axis, MAX_AXIS_PART))
            return FAIL(error, SORTIE_ERROR_ARGUMENT,
                        "placement.axes[%d] is (%g, %g, %g), but must be finite and no more than %g", index, axis.x,
                        axis.y, axis.z, MAX_AXIS_PART);
    }
    *copy = *placement;
    return SORTIE_OK;
}

static double volume_scale(const sortie_placement *placement) {
    return vec3_dot(placement->axes[0], vec3_cross(placement->axes[1], placement->axes[2]));
}

static sortie_status check_not_flattened(const sortie_placement *placement, sortie_error *error) {
    if (volume_scale(placement) == 0)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "placement.axes lie in one plane, which only a mesh allows");
    return SORTIE_OK;
}

// A whole number near the middle of the range that can be taken from any float in it without rounding: the difference
// is no larger than the float, and still a multiple of its last bit.
static double exact_shift(double least, double most) {
    double middle = (least + most) / 2;
    if (least > 0)
        return floor(MIN(middle, 2 * least));
    return most < 0 ? ceil(MAX(middle, 2 * most)) : 0;
}

static sortie_status refuse_vertex(const Shape *shape, uint32_t vertex, Vec3 position, sortie_error *error) {
    if (shape->columns > 0)
        return FAIL(error, SORTIE_ERROR_ARGUMENT,
                    "heightmap.heights at column %u, row %u lies at (%g, %g, %g), but must be finite and within %g m "
                    "of the origin",
                    (unsigned)(vertex % shape->columns), (unsigned)(vertex / shape->columns), position.x, position.y,
                    position.z, SORTIE_MAX_COORDINATE);
    return FAIL(error, SORTIE_ERROR_ARGUMENT,
                "vertex %u lies at (%g, %g, %g), but must be finite and within %g m of the origin", (unsigned)vertex,
                position.x, position.y, position.z, SORTIE_MAX_COORDINATE);
}

// Turns the vertices, which are in the shape's own space, into offsets from an origin among them.
static sortie_status place(Shape *shape, const sortie_placement *placement, sortie_error *error) {
    sortie_bounds range = bounds_empty();
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
        Vec3 local = vec3_from_floats(shape->vertices + 3 * (size_t)vertex);
        if (!within(local, MAX_LOCAL_COORDINATE))
            return refuse_vertex(shape, vertex, local, error);
        Vec3 turned = placement_turn(placement, local), position = vec3_add(placement->position, turned);
        if (!within(position, SORTIE_MAX_COORDINATE))
            return refuse_vertex(shape, vertex, position, error);
        range = bounds_add(range, turned);
    }
    Vec3 shift = {0, 0, 0};
    if (shape->vertex_count > 0)
        shift = (Vec3){exact_shift(range.min.x, range.max.x), exact_shift(range.min.y, range.max.y),
                       exact_shift(range.min.z, range.max.z)};
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
        float *stored = shape->vertices + 3 * (size_t)vertex;
        vec3_to_floats(vec3_subtract(placement_turn(placement, vec3_from_floats(stored)), shift), stored);
    }
    shape->origin = vec3_add(placement->position, shift);
    shape->user = placement->user;
    shape->material = placement->material;
    shape->navigation_only = placement->navigation_only != 0;
    return SORTIE_OK;
}

static bool has_area(const float *vertices, const uint32_t corners[3]) {
    Vec3 first = vec3_from_floats(vertices + 3 * (size_t)corners[0]);
    Vec3 normal = vec3_cross(vec3_subtract(vec3_from_floats(vertices + 3 * (size_t)corners[1]), first),
                             vec3_subtract(vec3_from_floats(vertices + 3 * (size_t)corners[2]), first));
    return vec3_dot(normal, normal) > 0;
}

static sortie_status copy_triangles(Shape *shape, const sortie_mesh *mesh, bool mirrored, sortie_error *error) {
    size_t kept = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + 3 * triangle;
        uint32_t highest = MAX(corners[0], MAX(corners[1], corners[2]));
        if (highest >= mesh->vertex_count)
            return FAIL(error, SORTIE_ERROR_ARGUMENT,
                        "mesh.indices: triangle %u uses vertex %u, but mesh.vertex_count is %u", (unsigned)triangle,
                        (unsigned)highest, (unsigned)mesh->vertex_count);
        shape->indices[3 * kept] = corners[0];
        shape->indices[3 * kept + 1] = corners[mirrored ? 2 : 1];
        shape->indices[3 * kept + 2] = corners[mirrored ? 1 : 2];
        if (mesh->materials)
            shape->materials[kept] = mesh->materials[triangle];
        kept += has_area(shape->vertices, corners);
    }
    shape->triangle_count = (uint32_t)kept;
    return SORTIE_OK;
}

// Adopts the shape if filling it went well, and releases it otherwise.
static sortie_status finish(sortie_geometry *geometry, Shape *shape, sortie_status filled, sortie_shape *handle,
                            sortie_error *error) {
    if (filled != SORTIE_OK) {
        srt_release(&geometry->host, shape);
        return filled;
    }
    srt_shape_measure(shape);
    return srt_geometry_adopt(geometry, shape, handle, error);
}

static sortie_status fill_mesh(Shape *shape, const sortie_mesh *mesh, const sortie_placement *placement,
                               sortie_error *error) {
    const unsigned char *source = (const unsigned char *)mesh->vertices;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        memcpy(shape->vertices + 3 * vertex, source + vertex * mesh->vertex_stride, 3 * sizeof(float));
    TRY(place(shape, placement, error));
    return copy_triangles(shape, mesh, volume_scale(placement) < 0, error);
}

static sortie_status add_triangles(sortie_geometry *geometry, const sortie_mesh *mesh,
                                   const sortie_placement *placement, bool solid, sortie_shape *handle,
                                   sortie_error *error) {
    Shape *shape =
        srt_shape_allocate(&geometry->host, mesh->vertex_count, mesh->triangle_count, true, mesh->materials != NULL);
    if (!shape)
        return FAIL_MEMORY(error);
    shape->solid = solid;
    return finish(geometry, shape, fill_mesh(shape, mesh, placement, error), handle, error);
}

static sortie_status check_count(const char *name, uint64_t count, uint32_t most, sortie_error *error) {
    if (count > most)
        return FAIL(error, SORTIE_ERROR_LIMIT, "%s is %llu, but one shape holds at most %u", name,
                    (unsigned long long)count, (unsigned)most);
    return SORTIE_OK;
}

static sortie_status check_mesh(const sortie_mesh *mesh, sortie_error *error) {
    TRY(CHECK_STRUCT(mesh, error));
    TRY(check_count("mesh.vertex_count", mesh->vertex_count, MAX_SHAPE_VERTICES, error));
    TRY(check_count("mesh.triangle_count", mesh->triangle_count, MAX_SHAPE_TRIANGLES, error));
    TRY(srt_check_range("mesh.vertex_stride", mesh->vertex_stride, 3 * sizeof(float), UINT16_MAX, error));
    if (mesh->vertex_count > 0)
        TRY(CHECK_POINTER(mesh->vertices, error));
    if (mesh->triangle_count > 0)
        TRY(CHECK_POINTER(mesh->indices, error));
    return SORTIE_OK;
}

sortie_status sortie_geometry_add_mesh(sortie_geometry *geometry, const sortie_mesh *mesh,
                                       const sortie_placement *placement, sortie_shape *shape, sortie_error *error) {
    sortie_placement checked;
    TRY(srt_placement_copy(geometry, placement, &checked, error));
    TRY(check_mesh(mesh, error));
    return add_triangles(geometry, mesh, &checked, false, shape, error);
}

sortie_status srt_geometry_add_solid(sortie_geometry *geometry, const sortie_mesh *mesh,
                                     const sortie_placement *placement, sortie_shape *handle, sortie_error *error) {
    TRY(check_not_flattened(placement, error));
    return add_triangles(geometry, mesh, placement, true, handle, error);
}

static sortie_status check_heightmap(const sortie_heightmap *heightmap, sortie_error *error) {
    TRY(CHECK_STRUCT(heightmap, error));
    TRY(srt_check_range("heightmap.columns", heightmap->columns, 2, UINT32_MAX, error));
    TRY(srt_check_range("heightmap.rows", heightmap->rows, 2, UINT32_MAX, error));
    TRY(check_count("heightmap.columns times heightmap.rows", (uint64_t)heightmap->columns * heightmap->rows,
                    MAX_SHAPE_TRIANGLES / 2, error));
    TRY(srt_check_range("heightmap.spacing", heightmap->spacing, LEAST_SPACING, SORTIE_MAX_COORDINATE, error));
    return CHECK_POINTER(heightmap->heights, error);
}

static sortie_status fill_heightmap(Shape *shape, const sortie_heightmap *heightmap, const sortie_placement *placement,
                                    sortie_error *error) {
    shape->columns = heightmap->columns;
    shape->mirrored = volume_scale(placement) < 0;
    double spacing = heightmap->spacing;
    size_t sample = 0;
    for (uint32_t row = 0; row < heightmap->rows; row++)
        for (uint32_t column = 0; column < heightmap->columns; column++, sample++)
            vec3_to_floats((Vec3){column * spacing, heightmap->heights[sample], row * spacing},
                           shape->vertices + 3 * sample);
    for (uint32_t triangle = 0; heightmap->materials && triangle < shape->triangle_count; triangle++)
        shape->materials[triangle] = heightmap->materials[triangle / 2];
    return place(shape, placement, error);
}

sortie_status sortie_geometry_add_heightmap(sortie_geometry *geometry, const sortie_heightmap *heightmap,
                                            const sortie_placement *placement, sortie_shape *shape,
                                            sortie_error *error) {
    sortie_placement checked;
    TRY(srt_placement_copy(geometry, placement, &checked, error));
    TRY(check_not_flattened(&checked, error));
    TRY(check_heightmap(heightmap, error));
    uint32_t triangle_count = 2 * (heightmap->columns - 1) * (heightmap->rows - 1);
    Shape *added = srt_shape_allocate(&geometry->host, heightmap->columns * heightmap->rows, triangle_count, false,
                                      heightmap->materials != NULL);
    if (!added)
        return FAIL_MEMORY(error);
    return finish(geometry, added, fill_heightmap(added, heightmap, &checked, error), shape, error);
}
