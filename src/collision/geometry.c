#include "base/error.h"
#include "base/shares.h"
#include "collision/store.h"

sortie_status sortie_geometry_create(const sortie_host *host, sortie_geometry **geometry, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    sortie_host copy;
    TRY(srt_host_copy(host, &copy, error));
    sortie_geometry *created = ALLOCATE(&copy, sortie_geometry, 1);
    if (!created)
        return FAIL_MEMORY(error);
    *created = (sortie_geometry){.host = copy, .shares = 1, .slots = pool_make(sizeof(ShapeSlot))};
    created->volumes.pool = pool_make(sizeof(Volume));
    *geometry = created;
    return SORTIE_OK;
}

void srt_shape_retain(const Shape *shape) {
    shares_change(&((Shape *)shape)->shares, 1);
}

void srt_shape_release(const sortie_host *host, const Shape *shape) {
    if (shape && shares_change(&((Shape *)shape)->shares, -1) == 0)
        srt_release(host, (Shape *)shape);
}

static void release_slot(sortie_geometry *geometry, ShapeSlot *slot) {
    srt_shape_release(&geometry->host, slot->shape);
    srt_tree_release(&geometry->host, &slot->tree);
}

void srt_geometry_release(sortie_geometry *geometry) {
    if (!geometry || shares_change(&geometry->shares, -1) > 0)
        return;
    for (uint32_t index = 0; index < pool_slot_count(&geometry->slots); index++) {
        ShapeSlot *slot = pool_at(&geometry->slots, index);
        if (slot)
            release_slot(geometry, slot);
    }
    for (Shape *shape = geometry->departed, *next; shape; shape = next) {
        next = shape->next_departed;
        srt_shape_release(&geometry->host, shape);
    }
    sortie_host host = geometry->host;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        srt_tree_release(&host, &geometry->tiers[tier].tree);
    ARRAY_RELEASE(&host, geometry->paint_rules);
    srt_pool_release(&host, &geometry->slots);
    srt_volumes_release(&host, &geometry->volumes);
    srt_labels_release(&host, &geometry->labels);
    srt_release(&host, geometry);
}

void sortie_geometry_destroy(sortie_geometry *geometry) {
    if (!geometry || geometry->is_disowned)
        return;
    geometry->is_disowned = true;
    srt_geometry_release(geometry);
}

void srt_geometry_retain(sortie_geometry *geometry) {
    shares_change(&geometry->shares, 1);
}

const sortie_host *srt_geometry_host(const sortie_geometry *geometry) {
    return &geometry->host;
}

uint32_t srt_geometry_slot_count(const sortie_geometry *geometry) {
    return pool_slot_count(&geometry->slots);
}

const Shape *srt_geometry_shape_at(const sortie_geometry *geometry, uint32_t slot) {
    const ShapeSlot *found = pool_at(&geometry->slots, slot);
    return found ? found->shape : NULL;
}

const Volumes *srt_geometry_volumes(const sortie_geometry *geometry) {
    return &geometry->volumes;
}

ChangeLog *srt_geometry_log(sortie_geometry *geometry, ChangeKind kind) {
    return &geometry->logs[kind];
}

uint64_t srt_geometry_count_edits(const sortie_geometry *geometry) {
    return geometry->edits;
}

static void note_change(sortie_geometry *geometry) {
    geometry->changes++;
    geometry->edits++;
    geometry->stale = true;
}

void srt_geometry_fill_slot(sortie_geometry *geometry, uint32_t slot, Shape *shape) {
    shape->id = pool_id_at(&geometry->slots, slot);
    *(ShapeSlot *)pool_at(&geometry->slots, slot) = (ShapeSlot){.shape = shape, .tier = TIER_NONE};
    geometry->supplied_count += shape->supplied_for != 0;
    note_change(geometry);
}

void srt_geometry_empty_slot(sortie_geometry *geometry, uint32_t index) {
    ShapeSlot *slot = pool_at(&geometry->slots, index);
    Shape *shape = slot->shape;
    if (shape->of_level) {
        srt_shape_retain(shape);
        shape->next_departed = geometry->departed;
        geometry->departed = shape;
    }
    geometry->supplied_count -= shape->supplied_for != 0;
    srt_pool_remove(&geometry->slots, shape->id);
    release_slot(geometry, slot);
    note_change(geometry);
}

sortie_status srt_geometry_adopt(sortie_geometry *geometry, Shape *shape, sortie_shape *handle, sortie_error *error) {
    uint64_t id;
    if (!srt_pool_add(&geometry->host, &geometry->slots, &id)) {
        srt_release(&geometry->host, shape);
        return FAIL_MEMORY(error);
    }
    shape->supplied_for = geometry->supplying;
    srt_geometry_fill_slot(geometry, pool_slot_of(id), shape);
    if (!shape->supplied_for)
        srt_changes_note(&geometry->logs[CHANGE_REBUILD], shape->bounds);
    if (handle)
        handle->id = id;
    return SORTIE_OK;
}

sortie_status sortie_geometry_remove(sortie_geometry *geometry, sortie_shape shape, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    ShapeSlot *slot = pool_get(&geometry->slots, shape.id);
    if (!slot)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "shape was removed, or never existed");
    srt_changes_note(&geometry->logs[CHANGE_REBUILD], slot->shape->bounds);
    srt_geometry_empty_slot(geometry, pool_slot_of(shape.id));
    return SORTIE_OK;
}

void srt_geometry_supply(sortie_geometry *geometry, uint64_t tag) {
    geometry->supplying = tag;
}

void srt_geometry_withdraw(sortie_geometry *geometry, uint64_t tag) {
    for (uint32_t slot = 0; geometry->supplied_count > 0 && slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape && shape->supplied_for == tag)
            srt_geometry_empty_slot(geometry, slot);
    }
}

void srt_geometry_make_navmesh(sortie_geometry *geometry, sortie_shape shape, uint32_t navmesh, uint32_t areas) {
    const ShapeSlot *slot = pool_at(&geometry->slots, pool_slot_of(shape.id));
    slot->shape->navmesh = navmesh;
    slot->shape->areas = areas;
    slot->shape->navigation_only = true;
}

void sortie_geometry_info_init(sortie_geometry_info *info) {
    *info = (sortie_geometry_info){.size = sizeof *info};
}

sortie_status sortie_geometry_get_info(const sortie_geometry *geometry, sortie_geometry_info *info,
                                       sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_STRUCT(info, error));
    sortie_geometry_info_init(info);
    info->shape_count = geometry->slots.live_count;
    info->memory_bytes =
        sizeof *geometry + ARRAY_BYTES(geometry->slots.generations) + ARRAY_BYTES(geometry->slots.bytes);
    info->memory_bytes += ARRAY_BYTES(geometry->volumes.pool.bytes) + ARRAY_BYTES(geometry->labels.sorted);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        info->memory_bytes += geometry->tiers[tier].tree.memory_bytes;
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (!shape)
            continue;
        if (shape->triangle_count > 0)
            info->bounds = info->triangle_count > 0 ? bounds_union(info->bounds, shape->bounds) : shape->bounds;
        info->triangle_count += shape->triangle_count;
        info->memory_bytes +=
            shape->memory_bytes + ((const ShapeSlot *)pool_at(&geometry->slots, slot))->tree.memory_bytes;
    }
    return SORTIE_OK;
}

sortie_status sortie_geometry_visit_triangles(const sortie_geometry *geometry,
                                              void (*visit)(void *user, const sortie_triangle *triangle), void *user,
                                              sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        for (uint32_t index = 0; shape && !shape->navmesh && index < shape->triangle_count; index++) {
            sortie_triangle triangle = {.shape = {shape->id}, .material = shape_material(shape, index)};
            shape_corners(shape, index, triangle.corners);
            visit(user, &triangle);
        }
    }
    return SORTIE_OK;
}
