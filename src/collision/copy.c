#include "base/error.h"
#include "collision/store.h"

#include <string.h>

sortie_status sortie_geometry_add_copy(sortie_geometry *geometry, sortie_shape original, sortie_vec3 offset,
                                       sortie_shape *shape, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    const ShapeSlot *slot = pool_get(&geometry->slots, original.id);
    if (!slot)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "original was removed, or never existed");
    const Shape *source = slot->shape;
    TRY(srt_check_position("offset", vec3_add(source->bounds.min, offset), error));
    TRY(srt_check_position("offset", vec3_add(source->bounds.max, offset), error));
    size_t vertices = source->vertex_count, triangles = source->triangle_count;
    Shape *copy = srt_shape_allocate(&geometry->host, source->vertex_count, source->triangle_count, source->indices,
                                     source->materials);
    if (!copy)
        return FAIL_MEMORY(error);
    memcpy(copy->vertices, source->vertices, 3 * vertices * sizeof *copy->vertices);
    if (source->indices)
        memcpy(copy->indices, source->indices, 3 * triangles * sizeof *copy->indices);
    if (source->materials)
        memcpy(copy->materials, source->materials, triangles * sizeof *copy->materials);
    copy->origin = vec3_add(source->origin, offset);
    copy->user = source->user;
    copy->columns = source->columns;
    copy->material = source->material;
    copy->mirrored = source->mirrored;
    copy->solid = source->solid;
    copy->navigation_only = source->navigation_only;
    srt_shape_measure(copy);
    return srt_geometry_adopt(geometry, copy, shape, error);
}
