#include "collision/history.h"

#include "collision/store.h"

static Shape *shape_at(const sortie_geometry *geometry, uint32_t slot) {
    return (Shape *)srt_geometry_shape_at(geometry, slot);
}

// Enough to tell shapes apart without reading their triangles.
static void write_summary(const Shape *shape, Writer *writer) {
    srt_write_u64(writer, shape->id);
    srt_write_u32(writer, shape->triangle_count);
    srt_write_vec3(writer, shape->bounds.min);
    srt_write_vec3(writer, shape->bounds.max);
}

// Never zero.
static uint64_t hash_own_shapes(const sortie_geometry *geometry) {
    Writer writer = writer_make(NULL, 0);
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++)
        if (shape_at(geometry, slot) && !shape_at(geometry, slot)->supplied_for)
            write_summary(shape_at(geometry, slot), &writer);
    return srt_writer_hash(&writer) | 1;
}

void srt_geometry_seal(sortie_geometry *geometry) {
    if (geometry->level_hash)
        return;
    geometry->level_hash = hash_own_shapes(geometry);
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++)
        if (shape_at(geometry, slot))
            shape_at(geometry, slot)->of_level = !shape_at(geometry, slot)->supplied_for;
}

bool srt_geometry_was_edited(const sortie_geometry *geometry, sortie_bounds box) {
    for (const Shape *shape = geometry->departed; shape; shape = shape->next_departed)
        if (bounds_overlap(shape->bounds, box))
            return true;
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = shape_at(geometry, slot);
        if (shape && !shape->of_level && !shape->supplied_for && bounds_overlap(shape->bounds, box))
            return true;
    }
    return false;
}
