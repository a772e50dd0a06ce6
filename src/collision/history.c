#include "collision/history.h"

#include "base/error.h"
#include "collision/store.h"

#include <string.h>

enum { STORED_SLOT = 8 };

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

uint64_t srt_geometry_level_hash(const sortie_geometry *geometry) {
    return geometry->level_hash;
}

static bool is_edited(const sortie_geometry *geometry, uint32_t slot) {
    return !shape_at(geometry, slot) || !shape_at(geometry, slot)->of_level;
}

void srt_geometry_write_edits(const sortie_geometry *geometry, Writer *writer) {
    uint32_t slot_count = srt_geometry_slot_count(geometry), edit_count = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++)
        edit_count += is_edited(geometry, slot);
    uint64_t shapes_hash = hash_own_shapes(geometry);
    srt_paint_rules_write(&geometry->paint_rules, writer);
    srt_volumes_write(&geometry->volumes, writer);
    srt_write_u64(writer, geometry->level_hash);
    srt_write_u64(writer, shapes_hash);
    srt_write_u32(writer, slot_count - edit_count);
    srt_write_u32(writer, edit_count);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (!is_edited(geometry, slot))
            continue;
        srt_write_u64(writer, pool_id_at(&geometry->slots, slot));
        if (shape_at(geometry, slot))
            srt_shape_write(shape_at(geometry, slot), writer);
    }
}

// A slot that does not hold one of the level's shapes.
typedef struct SlotEdit {
    uint64_t id;
    Shape *shape; // null for a free slot
} SlotEdit;

typedef struct ShapeEdits {
    uint64_t level_hash, shapes_hash;
    uint32_t kept_count; // of the level's shapes
    ARRAY(SlotEdit) edits;
    Pool slots; // what the geometry's are to be; it borrows their shapes
} ShapeEdits;

static bool read_slot_edits(const sortie_host *host, Reader *reader, ShapeEdits *stored) {
    stored->level_hash = srt_read_u64(reader);
    stored->shapes_hash = srt_read_u64(reader);
    stored->kept_count = srt_read_u32(reader);
    for (uint32_t count = srt_read_count(reader, STORED_SLOT); count > 0 && !reader->failed; count--) {
        if (!ARRAY_PUSH(host, stored->edits, (SlotEdit){srt_read_u64(reader), NULL}))
            return false;
        SlotEdit *edit = &stored->edits.items[stored->edits.count - 1];
        bool is_live = edit->id >> 32 & 1;
        edit->shape = is_live ? srt_shape_read(host, reader) : NULL;
        if (is_live && !edit->shape && !reader->failed)
            return false;
    }
    return true;
}

static ShapeSlot *slot_at(const Pool *slots, uint32_t index) {
    return (ShapeSlot *)(void *)slots->bytes.items + index;
}

// False if the slot is out of range or taken.
static bool place(Pool *slots, uint64_t id, Shape *shape) {
    uint32_t slot = pool_slot_of(id);
    if (slot >= pool_slot_count(slots) || slots->generations.items[slot] != 0 || id >> 32 == 0)
        return false;
    slots->generations.items[slot] = (uint32_t)(id >> 32);
    slots->live_count += shape != NULL;
    slot_at(slots, slot)->shape = shape;
    return true;
}

static sortie_status lay_out(sortie_geometry *geometry, ShapeEdits *stored, sortie_error *error) {
    uint32_t level_count = 0, placed = 0;
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++)
        level_count += !is_edited(geometry, slot);
    for (const Shape *shape = geometry->departed; shape; shape = shape->next_departed)
        level_count++;
    uint32_t count = MIN(stored->kept_count, level_count) + stored->edits.count;
    Pool *slots = &stored->slots;
    if (!srt_pool_reserve(&geometry->host, slots, count + 1))
        return FAIL_MEMORY(error);
    slots->generations.count = count;
    memset(slots->generations.items, 0, count * sizeof(uint32_t));
    memset(slots->bytes.items, 0, count * sizeof(ShapeSlot));
    for (uint32_t index = 0; index < stored->edits.count; index++)
        placed += place(slots, stored->edits.items[index].id, stored->edits.items[index].shape);
    bool valid = placed == stored->edits.count;
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++)
        placed += !is_edited(geometry, slot) && place(slots, shape_at(geometry, slot)->id, shape_at(geometry, slot));
    for (Shape *shape = geometry->departed; shape; shape = shape->next_departed)
        placed += place(slots, shape->id, shape);
    return valid && placed == count ? SORTIE_OK : FAIL(error, SORTIE_ERROR_FORMAT, "the stored shapes are not valid");
}

static uint64_t hash_shape(const Shape *shape) {
    Writer writer = writer_make(NULL, 0);
    srt_shape_write(shape, &writer);
    return srt_writer_hash(&writer);
}

// Whether the shape that is in the slot can stay, with its ray tree.
static bool stays(const sortie_geometry *geometry, const Pool *slots, uint32_t slot) {
    const Shape *present = shape_at(geometry, slot);
    const ShapeSlot *wanted = pool_get(slots, present->id);
    return wanted &&
           (wanted->shape == present || (!present->of_level && hash_shape(wanted->shape) == hash_shape(present)));
}

static void note_shape(sortie_geometry *geometry, const Shape *shape) {
    if (!shape->supplied_for)
        srt_changes_note(&geometry->logs[CHANGE_REBUILD], shape->bounds);
}

// Afterwards `stored` has the geometry's old pool, which owns nothing.
static void exchange_shapes(sortie_geometry *geometry, ShapeEdits *stored) {
    Pool old = geometry->slots;
    uint32_t changes = geometry->changes;
    for (uint32_t slot = 0; slot < pool_slot_count(&old); slot++) {
        if (shape_at(geometry, slot) && !stays(geometry, &stored->slots, slot)) {
            note_shape(geometry, shape_at(geometry, slot));
            srt_geometry_empty_slot(geometry, slot);
        }
    }
    geometry->slots = stored->slots;
    stored->slots = old;
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        Shape *shape = shape_at(geometry, slot);
        if (shape && slot < pool_slot_count(&old) && pool_at(&old, slot)) {
            *slot_at(&geometry->slots, slot) = *slot_at(&old, slot);
        } else if (shape) {
            srt_shape_retain(shape);
            srt_geometry_fill_slot(geometry, slot, shape);
            note_shape(geometry, shape);
        }
    }
    // The trees over shapes may list slots that no longer exist.
    if (geometry->changes != changes || srt_geometry_slot_count(geometry) < pool_slot_count(&old)) {
        geometry->changes += srt_geometry_slot_count(geometry) + 1;
        geometry->stale = true;
    }
}

static void forget_returned(sortie_geometry *geometry) {
    for (Shape **link = &geometry->departed; *link;) {
        Shape *shape = *link;
        if (pool_get(&geometry->slots, shape->id) && shape_at(geometry, pool_slot_of(shape->id)) == shape) {
            *link = shape->next_departed;
            srt_shape_release(&geometry->host, shape);
        } else {
            link = &shape->next_departed;
        }
    }
}

static sortie_status restore_shapes(sortie_geometry *geometry, Reader *reader, ShapeEdits *stored,
                                    sortie_error *error) {
    if (!read_slot_edits(&geometry->host, reader, stored))
        return FAIL_MEMORY(error);
    if (reader->failed)
        return srt_reader_close(reader, "snapshot", error);
    if (stored->level_hash != geometry->level_hash)
        return stored->shapes_hash == stored->level_hash || stored->shapes_hash == hash_own_shapes(geometry)
                   ? SORTIE_OK
                   : FAIL(error, SORTIE_ERROR_STATE, "the snapshot adds or removes shapes of another level");
    TRY(lay_out(geometry, stored, error));
    exchange_shapes(geometry, stored);
    forget_returned(geometry);
    return SORTIE_OK;
}

sortie_status srt_geometry_read_edits(sortie_geometry *geometry, Reader *reader, sortie_error *error) {
    TRY(srt_paint_rules_restore(geometry, reader, error));
    TRY(srt_volumes_restore(geometry, reader, error));
    ShapeEdits stored = {.slots = pool_make(sizeof(ShapeSlot))};
    sortie_status status = restore_shapes(geometry, reader, &stored, error);
    for (uint32_t index = 0; index < stored.edits.count; index++)
        srt_shape_release(&geometry->host, stored.edits.items[index].shape);
    ARRAY_RELEASE(&geometry->host, stored.edits);
    srt_pool_release(&geometry->host, &stored.slots);
    return status;
}
