#include "base/bits.h"
#include "collision/store.h"
#include "collision/trace.h"

// Eight roundings of a float. No value below collects more, relative to the numbers that it was made from.
#define ROUNDING 0x1p-21F
#define LEAST_PADDING 1.0e-7F // covers the rounding of doubles anywhere in the world
#define LEAST_MOVE 1.0e-18F   // stands in for zero, so that no slab gives NaN
#define EDGE_ERRORS 6         // a cross product of two offsets errs by this many times an offset times its error

enum { STACK_SIZE = (LANES - 1) * TREE_MAX_DEPTH + 1 };

// What every tree shares about one trace.
typedef struct Motion {
    float along[3], inverse[3];
    float padding[3]; // half the box, and the rounding that grows with the move
    int backward[3];  // which of a slab's two planes is met first
} Motion;

// The motion from one tree's origin. The padding is folded into separate starts for the near and far planes.
typedef struct Slabs {
    Floats near_start[3], far_start[3], inverse[3];
    int backward[3];
} Slabs;

typedef struct Pending {
    uint32_t reference;
    float entry;
} Pending;

typedef struct Walk {
    const TreeNode *nodes;
    Pending *bottom, *top;
} Walk;

typedef struct ShearedRay {
    RayAxes axes;
    float start[3];
    float across_shear, up_shear;
    float error; // of a sheared coordinate
} ShearedRay;

SIMD_INLINE Motion make_motion(const Trace *trace) {
    Motion motion;
    vec3_to_floats(trace->along, motion.along);
    vec3_to_floats(trace->half_size, motion.padding);
    for (int axis = 0; axis < 3; axis++) {
        float length = fabsf(motion.along[axis]);
        motion.backward[axis] = signbit(motion.along[axis]) != 0;
        motion.inverse[axis] = copysignf(1 / (length + LEAST_MOVE), motion.along[axis]);
        motion.padding[axis] += (motion.padding[axis] + length) * ROUNDING + LEAST_PADDING;
    }
    return motion;
}

SIMD_INLINE Slabs make_slabs(const Motion *motion, const float start[3]) {
    Slabs slabs;
    for (int axis = 0; axis < 3; axis++) {
        float padding = copysignf(motion->padding[axis] + fabsf(start[axis]) * ROUNDING, motion->along[axis]);
        slabs.near_start[axis] = floats_splat(start[axis] + padding);
        slabs.far_start[axis] = floats_splat(start[axis] - padding);
        slabs.inverse[axis] = floats_splat(motion->inverse[axis]);
        slabs.backward[axis] = motion->backward[axis];
    }
    return slabs;
}

SIMD_INLINE Floats slab_entry(const Slabs *slabs, const TreeNode *node, int axis) {
    Floats plane = floats_load(node->planes[axis][slabs->backward[axis]]);
    return floats_multiply(floats_subtract(plane, slabs->near_start[axis]), slabs->inverse[axis]);
}

SIMD_INLINE Floats slab_exit(const Slabs *slabs, const TreeNode *node, int axis) {
    Floats plane = floats_load(node->planes[axis][1 - slabs->backward[axis]]);
    return floats_multiply(floats_subtract(plane, slabs->far_start[axis]), slabs->inverse[axis]);
}

// The lanes whose boxes are met before `limit`, and when.
SIMD_INLINE unsigned meet_boxes(const Slabs *slabs, const TreeNode *node, float limit, Floats *entry) {
    *entry = floats_max(floats_max(slab_entry(slabs, node, 0), slab_entry(slabs, node, 1)),
                        floats_max(slab_entry(slabs, node, 2), floats_splat(0)));
    Floats leave = floats_min(floats_min(slab_exit(slabs, node, 0), slab_exit(slabs, node, 1)),
                              floats_min(slab_exit(slabs, node, 2), floats_splat(limit)));
    return ints_mask(floats_less_or_equal(*entry, leave));
}

SIMD_INLINE Walk start_walk(const Tree *tree, Pending stack[STACK_SIZE]) {
    stack[0] = (Pending){tree->root, 0};
    return (Walk){tree->nodes, stack, stack + 1};
}

// Returns one of the children in `lanes`, and leaves the others on the stack.
SIMD_INLINE uint32_t take_any(Walk *walk, const TreeNode *node, unsigned lanes) {
    uint32_t taken = node->children[bits_lowest(lanes)];
    for (lanes &= lanes - 1; lanes; lanes &= lanes - 1)
        *walk->top++ = (Pending){node->children[bits_lowest(lanes)], 0};
    return taken;
}

SIMD_INLINE uint32_t take_nearest(Walk *walk, const TreeNode *node, unsigned lanes, Floats entry) {
    float entries[LANES];
    floats_store(entries, entry);
    Pending *first = walk->top;
    for (; lanes; lanes &= lanes - 1) {
        Pending child = {node->children[bits_lowest(lanes)], entries[bits_lowest(lanes)]}, *place = walk->top++;
        for (; place > first && place[-1].entry < child.entry; place--)
            *place = place[-1];
        *place = child;
    }
    return (--walk->top)->reference;
}

// Goes down from `reference` to a leaf. False if the way ends before one.
SIMD_INLINE bool descend(Walk *walk, const Slabs *slabs, float limit, bool nearest_first, uint32_t *reference) {
    while (!(*reference & TREE_LEAF)) {
        const TreeNode *node = &walk->nodes[*reference];
        Floats entry;
        unsigned lanes = meet_boxes(slabs, node, limit, &entry);
        if (!lanes)
            return false;
        *reference =
            nearest_first && lanes & (lanes - 1) ? take_nearest(walk, node, lanes, entry) : take_any(walk, node, lanes);
    }
    return true;
}

SIMD_INLINE bool next_leaf(Walk *walk, const Slabs *slabs, float limit, bool nearest_first, uint32_t *leaf) {
    while (walk->top > walk->bottom && limit >= 0) {
        Pending next = *--walk->top;
        if ((!nearest_first || next.entry <= limit) && descend(walk, slabs, limit, nearest_first, &next.reference)) {
            *leaf = next.reference & ~TREE_LEAF;
            return true;
        }
    }
    return false;
}

SIMD_INLINE ShearedRay shear_ray(const Trace *trace, const Motion *motion, const float start[3], float reach) {
    RayAxes axes = ray_axes(trace->along);
    float furthest = MAX(MAX(fabsf(start[0]), fabsf(start[1])), fabsf(start[2]));
    return (ShearedRay){axes,
                        {start[axes.across], start[axes.up], start[axes.depth]},
                        motion->along[axes.across] * motion->inverse[axes.depth],
                        motion->along[axes.up] * motion->inverse[axes.depth],
                        2 * ROUNDING * (furthest + reach) + LEAST_PADDING};
}

SIMD_INLINE Floats offset_from(const float coordinates[LANES], float start) {
    return floats_subtract(floats_load(coordinates), floats_splat(start));
}

// The triangles that the ray's line may pass through: those whose edges do not clearly pass it on both sides.
SIMD_INLINE unsigned pierce_triangles(const ShearedRay *ray, const TrianglePack *pack) {
    Floats x[3], y[3], sides[3], largest = floats_splat(ray->error);
    for (int corner = 0; corner < 3; corner++) {
        Floats depth = offset_from(pack->corners[corner][ray->axes.depth], ray->start[2]);
        x[corner] = floats_subtract(offset_from(pack->corners[corner][ray->axes.across], ray->start[0]),
                                    floats_multiply(depth, floats_splat(ray->across_shear)));
        y[corner] = floats_subtract(offset_from(pack->corners[corner][ray->axes.up], ray->start[1]),
                                    floats_multiply(depth, floats_splat(ray->up_shear)));
        largest = floats_max(largest, floats_max(floats_absolute(x[corner]), floats_absolute(y[corner])));
    }
    for (int corner = 0; corner < 3; corner++)
        sides[corner] = floats_subtract(floats_multiply(x[corner], y[(corner + 1) % 3]),
                                        floats_multiply(y[corner], x[(corner + 1) % 3]));
    Floats left = floats_max(floats_max(sides[0], sides[1]), sides[2]);
    Floats right = floats_subtract(floats_splat(0), floats_min(floats_min(sides[0], sides[1]), sides[2]));
    Floats doubt = floats_multiply(largest, floats_splat(EDGE_ERRORS * ray->error));
    return ints_mask(floats_less_or_equal(floats_min(left, right), doubt));
}

SIMD_INLINE unsigned meet_triangle_bounds(const Slabs *slabs, const TrianglePack *pack, float limit) {
    TreeNode boxes;
    for (int axis = 0; axis < 3; axis++) {
        Floats a = floats_load(pack->corners[0][axis]), b = floats_load(pack->corners[1][axis]);
        Floats c = floats_load(pack->corners[2][axis]);
        floats_store(boxes.planes[axis][0], floats_min(floats_min(a, b), c));
        floats_store(boxes.planes[axis][1], floats_max(floats_max(a, b), c));
    }
    Floats entry;
    return meet_boxes(slabs, &boxes, limit, &entry);
}

static void offer_lanes(const Shape *shape, const TrianglePack *pack, unsigned lanes, Trace *trace) {
    for (; lanes && trace->limit >= 0; lanes &= lanes - 1) {
        int lane = bits_lowest(lanes);
        if (pack->triangles[lane] == PACK_UNUSED)
            return;
        ShapeTriangle triangle;
        triangle.shape = shape;
        triangle.number = pack->triangles[lane];
        for (int corner = 0; corner < 3; corner++) {
            const float(*axes)[LANES] = pack->corners[corner];
            triangle.corners[corner] = vec3_add(shape->origin, (Vec3){axes[0][lane], axes[1][lane], axes[2][lane]});
        }
        trace->offer(trace, &triangle);
    }
}

SIMD_INLINE void walk_triangles(const ShapeSlot *slot, const Motion *motion, Trace *trace, bool is_ray,
                                bool nearest_first) {
    float start[3];
    vec3_to_floats(vec3_subtract(trace->from, slot->shape->origin), start);
    Slabs slabs = make_slabs(motion, start);
    ShearedRay ray = shear_ray(trace, motion, start, slot->tree.reach);
    Pending stack[STACK_SIZE];
    Walk walk = start_walk(&slot->tree, stack);
    float limit = (float)trace->limit;
    for (uint32_t leaf; next_leaf(&walk, &slabs, limit, nearest_first, &leaf);) {
        const TrianglePack *pack = &slot->tree.packs[leaf];
        unsigned lanes = is_ray ? pierce_triangles(&ray, pack) : meet_triangle_bounds(&slabs, pack, limit);
        if (lanes) {
            offer_lanes(slot->shape, pack, lanes, trace);
            limit = (float)trace->limit;
        }
    }
}

// The constants give each kind of ray a loop of its own.
static void trace_slot(const ShapeSlot *slot, const Motion *motion, Trace *trace) {
    if (!trace->is_ray)
        walk_triangles(slot, motion, trace, false, trace->nearest_first);
    else if (trace->nearest_first)
        walk_triangles(slot, motion, trace, true, true);
    else
        walk_triangles(slot, motion, trace, true, false);
}

SIMD_INLINE void enter_slot(const sortie_geometry *geometry, TierName name, uint32_t index, const Motion *motion,
                            Trace *trace) {
    const ShapeSlot *slot = pool_at(&geometry->slots, index);
    if (!slot || slot->tier != name || (slot->shape->navigation_only && trace->shapes != SHAPES_ALL))
        return;
    if (!trace->enter || trace->enter(trace, slot->shape))
        trace_slot(slot, motion, trace);
}

static void walk_shapes(const sortie_geometry *geometry, TierName name, const Motion *motion, Trace *trace) {
    const Tier *tier = &geometry->tiers[name];
    float start[3];
    vec3_to_floats(vec3_subtract(trace->from, tier->origin), start);
    Slabs slabs = make_slabs(motion, start);
    Pending stack[STACK_SIZE];
    Walk walk = start_walk(&tier->tree, stack);
    for (uint32_t leaf; next_leaf(&walk, &slabs, (float)trace->limit, trace->nearest_first, &leaf);)
        enter_slot(geometry, name, leaf, motion, trace);
}

void KERNEL(srt_trace_geometry)(const sortie_geometry *geometry, Trace *trace) {
    Motion motion = make_motion(trace);
    for (TierName name = TIER_SETTLED; name < TIER_COUNT; name++) {
        const Tree *tree = &geometry->tiers[name].tree;
        if (tree->root & TREE_LEAF)
            enter_slot(geometry, name, tree->root & ~TREE_LEAF, &motion, trace);
        else if (tree->memory)
            walk_shapes(geometry, name, &motion, trace);
    }
}

void KERNEL(srt_trace_shape)(const sortie_geometry *geometry, uint32_t slot, Trace *trace) {
    Motion motion = make_motion(trace);
    trace_slot(pool_at(&geometry->slots, slot), &motion, trace);
}
