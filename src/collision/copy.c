#include "base/error.h"
#include "collision/store.h"

#include <string.h>

// A shape is cut down only to this share of its triangles or less, for the copy shares no vertices among them.
enum { EXCERPT_SHARE = 4 };

static void copy_traits(const Shape *source, Shape *copy) {
    copy->origin = source->origin;
    copy->user = source->user;
    copy->material = source->material;
    copy->solid = source->solid;
    copy->navigation_only = source->navigation_only;
    copy->navmesh = source->navmesh;
    copy->areas = source->areas;
}

// These two give a shape that is yet to be measured, or null when memory runs out.
static Shape *copy_whole(const sortie_host *host, const Shape *source) {
    size_t vertices = source->vertex_count, triangles = source->triangle_count;
    Shape *copy =
        srt_shape_allocate(host, source->vertex_count, source->triangle_count, source->indices, source->materials);
    if (!copy)
        return NULL;
    memcpy(copy->vertices, source->vertices, 3 * vertices * sizeof *copy->vertices);
    if (source->indices)
        memcpy(copy->indices, source->indices, 3 * triangles * sizeof *copy->indices);
    if (source->materials)
        memcpy(copy->materials, source->materials, triangles * sizeof *copy->materials);
    copy_traits(source, copy);
    copy->columns = source->columns;
    copy->mirrored = source->mirrored;
    return copy;
}

static Shape *copy_excerpt(const sortie_host *host, const Shape *source, sortie_bounds box, uint32_t count) {
    Shape *copy = srt_shape_allocate(host, 3 * count, count, true, source->materials);
    if (!copy)
        return NULL;
    for (uint32_t triangle = 0, vertex = 0; triangle < source->triangle_count; triangle++) {
        if (!shape_triangle_touches(source, triangle, box))
            continue;
        if (source->materials)
            copy->materials[vertex / 3] = source->materials[triangle];
        uint32_t corners[3];
        shape_triangle(source, triangle, corners);
        for (int corner = 0; corner < 3; corner++, vertex++) {
            copy->indices[vertex] = vertex;
            memcpy(copy->vertices + 3 * (size_t)vertex, source->vertices + 3 * (size_t)corners[corner],
                   3 * sizeof(float));
        }
    }
    copy_traits(source, copy);
    return copy;
}

sortie_status sortie_geometry_add_copy(sortie_geometry *geometry, sortie_shape original, sortie_vec3 offset,
                                       sortie_shape *shape, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    const ShapeSlot *slot = pool_get(&geometry->slots, original.id);
    if (!slot)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "original was removed, or never existed");
    const Shape *source = slot->shape;
    TRY(srt_check_position("offset", vec3_add(source->bounds.min, offset), error));
    TRY(srt_check_position("offset", vec3_add(source->bounds.max, offset), error));
    Shape *copy = copy_whole(&geometry->host, source);
    if (!copy)
        return FAIL_MEMORY(error);
    copy->origin = vec3_add(source->origin, offset);
    srt_shape_measure(copy);
    return srt_geometry_adopt(geometry, copy, shape, error);
}

void sortie_copy_settings_init(sortie_copy_settings *settings) {
    if (settings)
        *settings = (sortie_copy_settings){.size = sizeof *settings};
}

static void renumber(const sortie_copy_settings *settings, uint16_t *material) {
    if (*material < settings->material_count)
        *material = settings->materials[*material];
}

// `handle` is left alone if nothing of the shape is wanted.
static sortie_status add_shape(sortie_geometry *geometry, const Shape *source, const sortie_copy_settings *settings,
                               sortie_shape *handle, sortie_error *error) {
    const sortie_bounds *box = settings->within;
    uint32_t count = 0;
    for (uint32_t triangle = 0; box && triangle < source->triangle_count; triangle++)
        count += shape_triangle_touches(source, triangle, *box);
    if (box && count == 0)
        return SORTIE_OK;
    bool whole = !box || source->solid || count > source->triangle_count / EXCERPT_SHARE;
    Shape *copy = whole ? copy_whole(&geometry->host, source) : copy_excerpt(&geometry->host, source, *box, count);
    if (!copy)
        return FAIL_MEMORY(error);
    renumber(settings, &copy->material);
    for (uint32_t triangle = 0; copy->materials && triangle < copy->triangle_count; triangle++)
        renumber(settings, &copy->materials[triangle]);
    srt_shape_measure(copy);
    return srt_geometry_adopt(geometry, copy, handle, error);
}

static sortie_status copy_label(sortie_geometry *geometry, const sortie_label *label, sortie_shape shape,
                                sortie_error *error) {
    if (!label || !shape.id)
        return SORTIE_OK;
    sortie_label copy = *label;
    copy.number = shape.id;
    return sortie_label_set(geometry, &copy, error);
}

sortie_status sortie_geometry_add_shapes(sortie_geometry *geometry, const sortie_geometry *source,
                                         const sortie_copy_settings *settings, sortie_error *error) {
    sortie_copy_settings defaults;
    sortie_copy_settings_init(&defaults);
    settings = settings ? settings : &defaults;
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(source, error));
    TRY(CHECK_STRUCT(settings, error));
    if (settings->material_count > 0)
        TRY(CHECK_POINTER(settings->materials, error));
    if (source == geometry)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "source is the geometry itself");
    uint32_t count = srt_geometry_slot_count(source);
    sortie_shape *added = ALLOCATE_ZEROED(&geometry->host, sortie_shape, count);
    sortie_status status = added ? SORTIE_OK : FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < count && status == SORTIE_OK; slot++) {
        const Shape *shape = srt_geometry_shape_at(source, slot);
        if (shape)
            status = add_shape(geometry, shape, settings, &added[slot], error);
        if (shape && status == SORTIE_OK)
            status = copy_label(geometry, sortie_label_get(source, SORTIE_LABEL_SHAPE, shape->id), added[slot], error);
    }
    while (added && status != SORTIE_OK && count-- > 0) {
        sortie_label_remove(geometry, SORTIE_LABEL_SHAPE, added[count].id, NULL);
        sortie_geometry_remove(geometry, added[count], NULL);
    }
    srt_release(&geometry->host, added);
    return status;
}
