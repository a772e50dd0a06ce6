// Storing geometry inside a map or a snapshot. Shapes keep their handles; bounds and the ray tree are made again.
#include "base/error.h"
#include "collision/store.h"

enum {
    FLAG_MIRRORED = 1,
    FLAG_SOLID = 2,
    FLAG_NAVIGATION_ONLY = 4,
    FLAG_MATERIALS = 8,
    FLAG_SUPPLIED = 16,
    FLAG_NAVMESH = 32,
    ALL_FLAGS = 63
};

// Rounding to floats may carry a vertex that was just in range a little beyond it.
#define MAX_STORED_COORDINATE (SORTIE_MAX_COORDINATE + 4)

void srt_shape_write(const Shape *shape, Writer *writer) {
    srt_write_u8(writer, (shape->mirrored ? FLAG_MIRRORED : 0) | (shape->solid ? FLAG_SOLID : 0) |
                             (shape->navigation_only ? FLAG_NAVIGATION_ONLY : 0) |
                             (shape->materials ? FLAG_MATERIALS : 0) | (shape->supplied_for ? FLAG_SUPPLIED : 0) |
                             (shape->navmesh ? FLAG_NAVMESH : 0));
    srt_write_u32(writer, shape->columns);
    srt_write_u32(writer, shape->vertex_count);
    srt_write_u32(writer, shape->triangle_count);
    srt_write_u16(writer, shape->material);
    srt_write_u64(writer, shape->user);
    if (shape->supplied_for)
        srt_write_u64(writer, shape->supplied_for);
    if (shape->navmesh) {
        srt_write_u32(writer, shape->navmesh);
        srt_write_u32(writer, shape->areas);
    }
    srt_write_vec3(writer, shape->origin);
    for (size_t index = 0; index < 3 * (size_t)shape->vertex_count; index++)
        srt_write_f32(writer, shape->vertices[index]);
    for (size_t index = 0; shape->indices && index < 3 * (size_t)shape->triangle_count; index++)
        srt_write_u32(writer, shape->indices[index]);
    for (size_t index = 0; shape->materials && index < shape->triangle_count; index++)
        srt_write_u16(writer, shape->materials[index]);
}

// All that is kept even when the shapes are not.
static void write_markup(const sortie_geometry *geometry, Writer *writer) {
    srt_paint_rules_write(&geometry->paint_rules, writer);
    srt_volumes_write(&geometry->volumes, writer);
    srt_labels_write(&geometry->labels, writer);
}

void srt_geometry_write(const sortie_geometry *geometry, Writer *writer) {
    write_markup(geometry, writer);
    srt_pool_write_slots(&geometry->slots, writer);
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape)
            srt_shape_write(shape, writer);
    }
}

void srt_geometry_write_markup(const sortie_geometry *geometry, Writer *writer) {
    write_markup(geometry, writer);
    srt_pool_write_slots(&(Pool){0}, writer);
}

static bool is_grid(uint32_t columns, uint32_t vertex_count, uint32_t triangle_count) {
    uint32_t rows = vertex_count / columns;
    return columns >= 2 && rows >= 2 && vertex_count % columns == 0 && triangle_count == 2 * (columns - 1) * (rows - 1);
}

static bool in_range(double origin, float offset) {
    return fabs(origin) <= 2 * MAX_STORED_COORDINATE && fabs(origin + offset) <= MAX_STORED_COORDINATE;
}

static void read_arrays(Shape *shape, Reader *reader) {
    const double origin[3] = {shape->origin.x, shape->origin.y, shape->origin.z};
    for (size_t index = 0; index < 3 * (size_t)shape->vertex_count; index++) {
        shape->vertices[index] = srt_read_f32(reader);
        reader->failed |= !in_range(origin[index % 3], shape->vertices[index]);
    }
    for (size_t index = 0; shape->indices && index < 3 * (size_t)shape->triangle_count; index++) {
        shape->indices[index] = srt_read_u32(reader);
        reader->failed |= shape->indices[index] >= shape->vertex_count;
    }
    for (size_t index = 0; shape->materials && index < shape->triangle_count; index++)
        shape->materials[index] = srt_read_u16(reader);
}

Shape *srt_shape_read(const sortie_host *host, Reader *reader) {
    uint8_t flags = srt_read_u8(reader);
    uint32_t columns = srt_read_u32(reader);
    uint32_t vertex_count = srt_read_count(reader, 3 * sizeof(float));
    uint32_t triangle_count = srt_read_count(reader, columns > 0 ? 0 : 3 * sizeof(uint32_t));
    reader->failed |= flags > ALL_FLAGS || vertex_count > MAX_SHAPE_VERTICES || triangle_count > MAX_SHAPE_TRIANGLES ||
                      (columns > 0 && (flags & FLAG_SOLID || !is_grid(columns, vertex_count, triangle_count)));
    if (reader->failed)
        return NULL;
    Shape *shape = srt_shape_allocate(host, vertex_count, triangle_count, columns == 0, flags & FLAG_MATERIALS);
    if (!shape)
        return NULL;
    shape->columns = columns;
    shape->mirrored = flags & FLAG_MIRRORED;
    shape->solid = flags & FLAG_SOLID;
    shape->navigation_only = flags & FLAG_NAVIGATION_ONLY;
    shape->material = srt_read_u16(reader);
    shape->user = srt_read_u64(reader);
    shape->supplied_for = flags & FLAG_SUPPLIED ? srt_read_u64(reader) : 0;
    if (flags & FLAG_NAVMESH) {
        shape->navmesh = srt_read_u32(reader);
        shape->areas = srt_read_u32(reader);
    }
    shape->origin = srt_read_vec3(reader);
    read_arrays(shape, reader);
    if (!reader->failed)
        srt_shape_measure(shape);
    return shape;
}

static sortie_status read_shapes(sortie_geometry *geometry, Reader *reader, sortie_error *error) {
    TRY(srt_paint_rules_read(&geometry->host, reader, &geometry->paint_rules, error));
    TRY(srt_volumes_read(&geometry->host, reader, &geometry->volumes, error));
    TRY(srt_labels_read(geometry, reader, error));
    if (!srt_pool_read_slots(&geometry->host, &geometry->slots, reader))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < pool_slot_count(&geometry->slots) && !reader->failed; slot++) {
        if (!pool_at(&geometry->slots, slot))
            continue;
        Shape *shape = srt_shape_read(&geometry->host, reader);
        if (shape)
            srt_geometry_fill_slot(geometry, slot, shape);
        else if (!reader->failed)
            return FAIL_MEMORY(error);
    }
    if (reader->failed)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the geometry holds invalid data near byte %llu",
                    (unsigned long long)reader->offset);
    return SORTIE_OK;
}

sortie_status srt_geometry_read(const sortie_host *host, Reader *reader, sortie_geometry **geometry,
                                sortie_error *error) {
    sortie_geometry *created;
    TRY(sortie_geometry_create(host, &created, error));
    sortie_status status = read_shapes(created, reader, error);
    if (status == SORTIE_OK)
        *geometry = created;
    else
        sortie_geometry_destroy(created);
    return status;
}
