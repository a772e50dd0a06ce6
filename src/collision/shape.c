#include "collision/store.h"

Shape *srt_shape_allocate(const sortie_host *host, uint32_t vertex_count, uint32_t triangle_count, bool with_indices,
                          bool with_materials) {
    uint64_t vertex_bytes = (uint64_t)vertex_count * 3 * sizeof(float);
    uint64_t index_bytes = with_indices ? (uint64_t)triangle_count * 3 * sizeof(uint32_t) : 0;
    uint64_t material_bytes = with_materials ? (uint64_t)triangle_count * sizeof(uint16_t) : 0;
    uint64_t bytes = sizeof(Shape) + vertex_bytes + index_bytes + material_bytes;
    Shape *shape = (size_t)bytes == bytes ? srt_allocate(host, 1, (size_t)bytes) : NULL;
    if (!shape)
        return NULL;
    unsigned char *arrays = (unsigned char *)(shape + 1);
    *shape = (Shape){.vertices = (float *)arrays,
                     .indices = with_indices ? (uint32_t *)(arrays + vertex_bytes) : NULL,
                     .materials = with_materials ? (uint16_t *)(arrays + vertex_bytes + index_bytes) : NULL,
                     .vertex_count = vertex_count,
                     .triangle_count = triangle_count,
                     .memory_bytes = bytes,
                     .shares = 1};
    return shape;
}

void srt_shape_measure(Shape *shape) {
    shape->bounds = (sortie_bounds){shape->origin, shape->origin};
    if (shape->triangle_count == 0)
        return;
    Box box = box_empty();
    size_t count = shape->indices ? 3 * (size_t)shape->triangle_count : shape->vertex_count;
    for (size_t index = 0; index < count; index++)
        box = box_add(box, shape->vertices + 3 * (shape->indices ? shape->indices[index] : index));
    shape->bounds = box_to_bounds(box, shape->origin);
}
