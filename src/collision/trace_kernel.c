#include "base/bits.h"
#include "base/lanes.h"
#include "collision/store.h"
#include "collision/trace.h"

// Eight roundings of a float. No value below collects more, relative to the numbers that it was made from.
#define ROUNDING 0x1p-21F
#define LEAST_PADDING 1.0e-7F // covers the rounding of doubles anywhere in the world
#define LEAST_MOVE 1.0e-18F   // stands in for zero, so that no slab gives NaN
#define EDGE_ERRORS 6         // a cross product of two offsets errs by this many times an offset times its error

enum { STACK_SIZE = (LANES - 1) * TREE_MAX_DEPTH + LANES, CACHED_BYTES = 8 << 20 };

// A trace in floats, from one tree's origin.
typedef struct Motion {
    float start[3], along[3], inverse[3], half_size[3];
} Motion;

// The box's size and all rounding are folded into separate starts for the near and far planes.
typedef struct Slabs {
    Floats near_start[3], far_start[3], inverse[3];
    int backward[3]; // which of the two planes is met first
} Slabs;

typedef struct Stack {
    uint32_t references[STACK_SIZE];
    float entries[STACK_SIZE]; // set only when the nearest goes first
} Stack;

typedef struct Walk {
    const TreeNode *nodes;
    const TrianglePack *distant_packs; // set if the tree is too large to stay in the cache
    Stack *stack;
    size_t count;
} Walk;

typedef struct ShearedRay {
    RayAxes axes;
    float start[3];
    float across_shear, up_shear;
    float length; // the move along the depth axis
    float error;  // of a sheared coordinate
} ShearedRay;

// Eight triangles as a ray sees them.
typedef struct Crossing {
    Floats weights[3]; // of the corners; all of one sign where the ray's line passes through
    Floats depths[3];
    Floats inside; // the weight nearest to the wrong sign; negative if the line misses
    Floats doubt;  // how wrong a weight may be
} Crossing;

// Filled in place: copying numbers that were just stored one by one stalls the processor.
SIMD_INLINE void set_motion(Motion *motion, const Trace *trace, Vec3 origin) {
    vec3_to_floats(vec3_subtract(trace->from, origin), motion->start);
    vec3_to_floats(trace->along, motion->along);
    vec3_to_floats(trace->half_size, motion->half_size);
    for (int axis = 0; axis < 3; axis++)
        motion->inverse[axis] = 1 / (motion->along[axis] + copysignf(LEAST_MOVE, motion->along[axis]));
}

SIMD_INLINE Slabs make_slabs(const Motion *motion) {
    Slabs slabs;
    for (int axis = 0; axis < 3; axis++) {
        float start = motion->start[axis], along = motion->along[axis], half_size = motion->half_size[axis];
        float padding =
            copysignf(half_size + (half_size + fabsf(start) + fabsf(along)) * ROUNDING + LEAST_PADDING, along);
        slabs.near_start[axis] = floats_splat(start + padding);
        slabs.far_start[axis] = floats_splat(start - padding);
        slabs.inverse[axis] = floats_splat(motion->inverse[axis]);
        slabs.backward[axis] = signbit(along) != 0;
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

SIMD_INLINE Walk start_walk(const Tree *tree, Stack *stack) {
    stack->references[0] = tree->root;
    stack->entries[0] = 0;
    return (Walk){tree->nodes, tree->memory_bytes > CACHED_BYTES ? tree->packs : NULL, stack, 1};
}

SIMD_INLINE void fetch_ahead(const Walk *walk, uint32_t reference) {
    bool is_leaf = reference & TREE_LEAF;
    const char *part =
        is_leaf ? (const char *)&walk->distant_packs[reference & ~TREE_LEAF] : (const char *)&walk->nodes[reference];
    for (size_t offset = 0; offset < (is_leaf ? sizeof(TrianglePack) : sizeof(TreeNode)); offset += CACHE_LINE)
        PREFETCH(part + offset);
}

// Returns the first of the children in `lanes`, and leaves the others on the stack, to be taken in order.
SIMD_INLINE uint32_t take_first(Walk *walk, const TreeNode *node, unsigned lanes) {
    for (unsigned left = walk->distant_packs ? lanes : 0; left; left &= left - 1)
        fetch_ahead(walk, node->children[bits_lowest(left)]);
    walk->count += lanes_pack_reversed(walk->stack->references + walk->count, node->children, lanes) - 1;
    return node->children[bits_lowest(lanes)];
}

SIMD_INLINE uint32_t take_nearest(Walk *walk, const TreeNode *node, unsigned lanes, Floats entry) {
    if (!(lanes & (lanes - 1)))
        return node->children[bits_lowest(lanes)];
    float entries[LANES];
    floats_store(entries, entry);
    Stack *stack = walk->stack;
    for (size_t first = walk->count; lanes; lanes &= lanes - 1) {
        int lane = bits_lowest(lanes);
        size_t place = walk->count++;
        for (; place > first && stack->entries[place - 1] < entries[lane]; place--) {
            stack->references[place] = stack->references[place - 1];
            stack->entries[place] = stack->entries[place - 1];
        }
        stack->references[place] = node->children[lane];
        stack->entries[place] = entries[lane];
    }
    return stack->references[--walk->count];
}

// Goes down from `reference` to a leaf. False if the way ends before one.
SIMD_INLINE bool descend(Walk *walk, const Slabs *slabs, float limit, bool nearest_first, uint32_t *reference) {
    while (!(*reference & TREE_LEAF)) {
        const TreeNode *node = &walk->nodes[*reference];
        Floats entry;
        unsigned lanes = meet_boxes(slabs, node, limit, &entry);
        if (!lanes)
            return false;
        *reference = nearest_first ? take_nearest(walk, node, lanes, entry) : take_first(walk, node, lanes);
    }
    return true;
}

SIMD_INLINE bool next_leaf(Walk *walk, const Slabs *slabs, float limit, bool nearest_first, uint32_t *leaf) {
    while (walk->count > 0 && limit >= 0) {
        uint32_t reference = walk->stack->references[--walk->count];
        if ((!nearest_first || walk->stack->entries[walk->count] <= limit) &&
            descend(walk, slabs, limit, nearest_first, &reference)) {
            *leaf = reference & ~TREE_LEAF;
            return true;
        }
    }
    return false;
}

SIMD_INLINE ShearedRay shear_ray(const Trace *trace, const Motion *motion, float reach) {
    const float *start = motion->start;
    RayAxes axes = ray_axes(trace->along);
    float furthest = MAX(MAX(fabsf(start[0]), fabsf(start[1])), fabsf(start[2]));
    return (ShearedRay){axes,
                        {start[axes.across], start[axes.up], start[axes.depth]},
                        motion->along[axes.across] * motion->inverse[axes.depth],
                        motion->along[axes.up] * motion->inverse[axes.depth],
                        motion->along[axes.depth],
                        2 * ROUNDING * (furthest + reach) + LEAST_PADDING};
}

SIMD_INLINE Floats offset_from(const float coordinates[LANES], float start) {
    return floats_subtract(floats_load(coordinates), floats_splat(start));
}

SIMD_INLINE Floats least_of(const Floats values[3]) {
    return floats_min(floats_min(values[0], values[1]), values[2]);
}

SIMD_INLINE Floats greatest_of(const Floats values[3]) {
    return floats_max(floats_max(values[0], values[1]), values[2]);
}

SIMD_INLINE Floats scaled(Floats value, float factor) {
    return floats_multiply(value, floats_splat(factor));
}

SIMD_INLINE Crossing cross_pack(const ShearedRay *ray, const TrianglePack *pack) {
    Crossing crossing;
    Floats x[3], y[3], sizes[3];
    for (int corner = 0; corner < 3; corner++) {
        const float(*axes)[LANES] = pack->corners[corner];
        Floats depth = crossing.depths[corner] = offset_from(axes[ray->axes.depth], ray->start[2]);
        x[corner] =
            floats_subtract(offset_from(axes[ray->axes.across], ray->start[0]), scaled(depth, ray->across_shear));
        y[corner] = floats_subtract(offset_from(axes[ray->axes.up], ray->start[1]), scaled(depth, ray->up_shear));
        sizes[corner] = floats_max(floats_absolute(x[corner]), floats_absolute(y[corner]));
    }
    for (int corner = 0; corner < 3; corner++) {
        int next = (corner + 1) % 3, last = (corner + 2) % 3;
        crossing.weights[corner] =
            floats_subtract(floats_multiply(x[next], y[last]), floats_multiply(y[next], x[last]));
    }
    crossing.doubt = scaled(floats_max(greatest_of(sizes), floats_splat(ray->error)), EDGE_ERRORS * ray->error);
    crossing.inside = floats_max(least_of(crossing.weights), scaled(greatest_of(crossing.weights), -1));
    return crossing;
}

// How far within the ray's length each triangle is met, times the sum of its weights, and how wrong that may be.
SIMD_INLINE Floats measure_depth(const ShearedRay *ray, const Crossing *crossing, float limit, Floats *doubt) {
    Floats sum = floats_splat(0), depth = floats_splat(0);
    for (int corner = 0; corner < 3; corner++) {
        sum = floats_add(sum, crossing->weights[corner]);
        depth = floats_add(depth, floats_multiply(crossing->weights[corner], crossing->depths[corner]));
    }
    Floats spread = floats_subtract(greatest_of(crossing->depths), least_of(crossing->depths));
    Floats weight_doubt = floats_multiply(scaled(crossing->doubt, 3), floats_add(spread, floats_splat(4 * ray->error)));
    *doubt = floats_add(weight_doubt, scaled(floats_absolute(sum), 2 * ray->error + fabsf(ray->length) * ROUNDING));
    Floats middle = scaled(sum, limit * ray->length / 2);
    return floats_subtract(floats_absolute(middle), floats_absolute(floats_subtract(depth, middle)));
}

// The triangles that the ray may pass through, and in `certain` those that it does whatever the rounding.
SIMD_INLINE unsigned pierce_triangles(const ShearedRay *ray, const TrianglePack *pack, float limit, unsigned *certain) {
    Crossing crossing = cross_pack(ray, pack);
    unsigned lanes = ints_mask(floats_less_or_equal(scaled(crossing.doubt, -1), crossing.inside));
    if (!lanes)
        return 0;
    Floats doubt, within = measure_depth(ray, &crossing, limit, &doubt);
    *certain = ints_mask(ints_and(floats_less(crossing.doubt, crossing.inside), floats_less(doubt, within)));
    return lanes & ints_mask(floats_less_or_equal(scaled(doubt, -1), within));
}

SIMD_INLINE unsigned meet_triangle_bounds(const Slabs *slabs, const TrianglePack *pack, float limit) {
    TreeNode boxes;
    for (int axis = 0; axis < 3; axis++) {
        const Floats corners[3] = {floats_load(pack->corners[0][axis]), floats_load(pack->corners[1][axis]),
                                   floats_load(pack->corners[2][axis])};
        floats_store(boxes.planes[axis][0], least_of(corners));
        floats_store(boxes.planes[axis][1], greatest_of(corners));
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

SIMD_INLINE void walk_triangles(const ShapeSlot *slot, Trace *trace, bool is_ray, bool nearest_first) {
    Motion motion;
    set_motion(&motion, trace, slot->shape->origin);
    Slabs slabs = make_slabs(&motion);
    ShearedRay ray = shear_ray(trace, &motion, slot->tree.reach);
    Stack stack;
    Walk walk = start_walk(&slot->tree, &stack);
    float limit = (float)trace->limit;
    for (uint32_t leaf; next_leaf(&walk, &slabs, limit, nearest_first, &leaf);) {
        const TrianglePack *pack = &slot->tree.packs[leaf];
        unsigned certain = 0;
        unsigned lanes =
            is_ray ? pierce_triangles(&ray, pack, limit, &certain) : meet_triangle_bounds(&slabs, pack, limit);
        if (lanes) {
            offer_lanes(slot->shape, pack, lanes, trace);
            limit = (float)trace->limit;
        }
    }
}

// The constants give rays and boxes a loop each.
static void trace_slot(const ShapeSlot *slot, Trace *trace) {
    if (!trace->is_ray)
        walk_triangles(slot, trace, false, trace->nearest_first);
    else
        walk_triangles(slot, trace, true, trace->nearest_first);
}

// Null if the shape has gone or moved to another tier, or is not among those chosen.
SIMD_INLINE const ShapeSlot *find_slot(const sortie_geometry *geometry, TierName name, uint32_t index,
                                       ShapeChoice shapes) {
    const ShapeSlot *slot = pool_at(&geometry->slots, index);
    return slot && slot->tier == name &&
                   (!slot->shape->navigation_only || (shapes == SHAPES_ALL && !slot->shape->navmesh))
               ? slot
               : NULL;
}

SIMD_INLINE void enter_slot(const sortie_geometry *geometry, TierName name, uint32_t index, Trace *trace) {
    const ShapeSlot *slot = find_slot(geometry, name, index, trace->shapes);
    if (slot && (!trace->enter || trace->enter(trace, slot->shape)))
        trace_slot(slot, trace);
}

static void walk_shapes(const sortie_geometry *geometry, TierName name, Trace *trace) {
    const Tier *tier = &geometry->tiers[name];
    Motion motion;
    set_motion(&motion, trace, tier->origin);
    Slabs slabs = make_slabs(&motion);
    Stack stack;
    Walk walk = start_walk(&tier->tree, &stack);
    for (uint32_t leaf; next_leaf(&walk, &slabs, (float)trace->limit, trace->nearest_first, &leaf);)
        enter_slot(geometry, name, leaf, trace);
}

void KERNEL(srt_trace_geometry)(const sortie_geometry *geometry, Trace *trace) {
    for (TierName name = TIER_SETTLED; name < TIER_COUNT; name++) {
        const Tree *tree = &geometry->tiers[name].tree;
        if (tree->root & TREE_LEAF)
            enter_slot(geometry, name, tree->root & ~TREE_LEAF, trace);
        else if (tree->memory)
            walk_shapes(geometry, name, trace);
    }
}

void KERNEL(srt_trace_shape)(const sortie_geometry *geometry, uint32_t slot, Trace *trace) {
    trace_slot(pool_at(&geometry->slots, slot), trace);
}

// Each function makes its own trace from the two ends, so that it stays in registers.
SIMD_INLINE Trace line_between(const Vec3 *from, const Vec3 *to) {
    return (Trace){.from = *from, .along = vec3_subtract(*to, *from)};
}

static Glimpse glimpse_slot(const ShapeSlot *slot, const Vec3 *from, const Vec3 *to) {
    if (!slot)
        return GLIMPSE_CLEAR;
    Trace line = line_between(from, to);
    Motion motion;
    set_motion(&motion, &line, slot->shape->origin);
    Slabs slabs = make_slabs(&motion);
    ShearedRay ray = shear_ray(&line, &motion, slot->tree.reach);
    Stack stack;
    Walk walk = start_walk(&slot->tree, &stack);
    unsigned doubtful = 0, certain = 0;
    for (uint32_t leaf; next_leaf(&walk, &slabs, 1, false, &leaf);) {
        doubtful |= pierce_triangles(&ray, &slot->tree.packs[leaf], 1, &certain);
        if (certain)
            return GLIMPSE_BLOCKED;
    }
    return doubtful ? GLIMPSE_DOUBTFUL : GLIMPSE_CLEAR;
}

static Glimpse glimpse_shapes(const sortie_geometry *geometry, TierName name, const Vec3 *from, const Vec3 *to,
                              ShapeChoice shapes) {
    const Tier *tier = &geometry->tiers[name];
    Trace line = line_between(from, to);
    Motion motion;
    set_motion(&motion, &line, tier->origin);
    Slabs slabs = make_slabs(&motion);
    Stack stack;
    Walk walk = start_walk(&tier->tree, &stack);
    Glimpse found = GLIMPSE_CLEAR;
    for (uint32_t leaf; found < GLIMPSE_BLOCKED && next_leaf(&walk, &slabs, 1, false, &leaf);)
        found |= glimpse_slot(find_slot(geometry, name, leaf, shapes), from, to);
    return found;
}

Glimpse KERNEL(srt_trace_glimpse)(const sortie_geometry *geometry, const Vec3 *from, const Vec3 *to,
                                  ShapeChoice shapes) {
    Glimpse found = GLIMPSE_CLEAR;
    for (TierName name = TIER_SETTLED; name < TIER_COUNT && found < GLIMPSE_BLOCKED; name++) {
        const Tree *tree = &geometry->tiers[name].tree;
        if (tree->root & TREE_LEAF)
            found |= glimpse_slot(find_slot(geometry, name, tree->root & ~TREE_LEAF, shapes), from, to);
        else if (tree->memory)
            found |= glimpse_shapes(geometry, name, from, to, shapes);
    }
    return found;
}
