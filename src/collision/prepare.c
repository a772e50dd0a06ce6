// Keeping the ray tree current. Each shape has a tree over its triangles, built once. Above those stand two trees over
// shapes: a large one that is rebuilt only after many changes, and a small one over the shapes added since. A removed
// shape stays in its tree, and walks pass over it.
#include "base/error.h"
#include "collision/store.h"

// The large tree is rebuilt once one in this many of the shapes has come or gone.
enum { SHAPES_A_CHANGE = 32 };

#define OUTWARD 0x1p-22 // more than the rounding of a double to a float

static Box box_around(sortie_bounds bounds, Vec3 origin) {
    Box box;
    vec3_to_floats(vec3_subtract(bounds.min, origin), box.min);
    vec3_to_floats(vec3_subtract(bounds.max, origin), box.max);
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= (float)(fabsf(box.min[axis]) * OUTWARD);
        box.max[axis] += (float)(fabsf(box.max[axis]) * OUTWARD);
    }
    return box;
}

// Null unless the slot holds triangles that belong in that tier once it is rebuilt.
static ShapeSlot *member_at(const sortie_geometry *geometry, uint32_t index, TierName name) {
    ShapeSlot *slot = pool_at(&geometry->slots, index);
    bool belongs = slot && slot->shape->triangle_count > 0 && (name == TIER_SETTLED || slot->tier != TIER_SETTLED);
    return belongs ? slot : NULL;
}

// Builds the members' own trees too. `items` has room for every shape.
static bool build_tier(sortie_geometry *geometry, TierName name, TreeItem *items, Tier *tier) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < pool_slot_count(&geometry->slots); index++) {
        ShapeSlot *slot = member_at(geometry, index, name);
        if (!slot)
            continue;
        if (!slot->tree.memory && !srt_tree_build_over_triangles(&geometry->host, slot->shape, &slot->tree))
            return false;
        if (count == 0)
            tier->origin = slot->shape->origin;
        items[count++] = tree_item(box_around(slot->shape->bounds, tier->origin), index);
    }
    if (!srt_tree_build_over_items(&geometry->host, items, count, &tier->tree))
        return false;
    for (uint32_t item = 0; item < count; item++)
        ((ShapeSlot *)pool_at(&geometry->slots, items[item].number))->tier = name;
    return true;
}

sortie_status sortie_geometry_prepare(sortie_geometry *geometry, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    if (!geometry->stale)
        return SORTIE_OK;
    TierName name = geometry->changes > geometry->slots.live_count / SHAPES_A_CHANGE ? TIER_SETTLED : TIER_RECENT;
    Tier tier = {0};
    TreeItem *items = ALLOCATE(&geometry->host, TreeItem, geometry->slots.live_count);
    bool built = items && build_tier(geometry, name, items, &tier);
    srt_release(&geometry->host, items);
    if (!built)
        return FAIL_MEMORY(error);
    srt_tree_release(&geometry->host, &geometry->tiers[TIER_RECENT].tree);
    srt_tree_release(&geometry->host, &geometry->tiers[name].tree);
    geometry->tiers[name] = tier;
    geometry->changes = name == TIER_SETTLED ? 0 : geometry->changes;
    geometry->stale = false;
    return SORTIE_OK;
}

sortie_status srt_geometry_check_prepared(const sortie_geometry *geometry, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    if (geometry->stale)
        return FAIL(error, SORTIE_ERROR_STATE, "shapes were added or removed: call sortie_geometry_prepare first");
    return SORTIE_OK;
}
