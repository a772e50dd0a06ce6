// Trees are built from the top: a node splits its largest child until it has eight.
#include "collision/tree.h"

#include "base/array.h"
#include "collision/split.h"

// Below this depth runs are simply halved, which keeps any input within TREE_MAX_DEPTH.
enum { MAX_HEURISTIC_DEPTH = 20 };
enum { PACK_BITS = 3 };

typedef struct LeafSpan {
    const TreeItem *items;
    uint32_t count;
} LeafSpan;

typedef struct TreeBuilder {
    const sortie_host *host;
    int leaf_bits;
    ARRAY(TreeNode) nodes;
    ARRAY(LeafSpan) leaves;
} TreeBuilder;

static bool fits_in_leaf(const TreeBuilder *builder, const ItemRun *run) {
    return run->count <= UINT32_C(1) << builder->leaf_bits;
}

static ItemRun make_run(const TreeBuilder *builder, TreeItem *items, uint32_t count) {
    return KERNEL_SELECT(builder->host, srt_run_make)(items, count);
}

// A run that would fill one node is left whole, unless all of its parent would fit in one. Splitting it only makes more
// nodes that are nearly empty, and large levels then wait for memory.
static bool is_worth_splitting(const TreeBuilder *builder, const ItemRun *run, uint32_t total) {
    uint32_t leaf = UINT32_C(1) << builder->leaf_bits, node = LANES * leaf;
    return run->count > leaf && (total <= node || run->count <= 2 * leaf || run->count > node - 2 * leaf);
}

// Negative if none is worth splitting.
static int pick_largest(const TreeBuilder *builder, const ItemRun *runs, int count, uint32_t total, bool by_area) {
    int largest = -1;
    float largest_size = -1;
    for (int index = 0; index < count; index++) {
        float size = by_area ? item_area(&runs[index].bounds) : (float)runs[index].count;
        if (is_worth_splitting(builder, &runs[index], total) && size > largest_size) {
            largest = index;
            largest_size = size;
        }
    }
    return largest;
}

// Splits `runs[0]` into up to eight, and returns their number.
static int split_children(const TreeBuilder *builder, ItemRun runs[LANES], bool use_heuristic) {
    uint32_t total = runs[0].count;
    int count = 1;
    for (; count < LANES; count++) {
        int largest = pick_largest(builder, runs, count, total, use_heuristic);
        if (largest < 0)
            break;
        ItemRun run = runs[largest], halves[2];
        if (use_heuristic) {
            KERNEL_SELECT(builder->host, srt_run_split)(run, builder->leaf_bits, halves);
        } else {
            halves[0] = make_run(builder, run.items, run.count / 2);
            halves[1] = make_run(builder, run.items + run.count / 2, run.count - run.count / 2);
        }
        runs[largest] = halves[0];
        runs[count] = halves[1];
    }
    return count;
}

static float coarseness(const ItemRun *run) {
    return item_area(&run->bounds) / (float)run->count;
}

// A ray that wants any hit tries the first lane first, and large triangles are the likeliest to stop it.
static void put_coarsest_first(ItemRun *runs, int count) {
    for (int next = 1; next < count; next++) {
        ItemRun run = runs[next];
        int place = next;
        for (; place > 0 && coarseness(&runs[place - 1]) < coarseness(&run); place--)
            runs[place] = runs[place - 1];
        runs[place] = run;
    }
}

static TreeNode make_node(const ItemRun *runs, int count) {
    TreeNode node = {0};
    for (int axis = 0; axis < 3; axis++)
        for (int lane = 0; lane < LANES; lane++) {
            node.planes[axis][0][lane] = lane < count ? runs[lane].bounds.min[axis] : INFINITY;
            node.planes[axis][1][lane] = lane < count ? -runs[lane].bounds.negated_max[axis] : -INFINITY;
        }
    return node;
}

static bool add_leaf(TreeBuilder *builder, const ItemRun *run, uint32_t *reference) {
    if (builder->leaf_bits == 0) {
        *reference = TREE_LEAF | run->items->number;
        return true;
    }
    *reference = TREE_LEAF | builder->leaves.count;
    return ARRAY_PUSH(builder->host, builder->leaves, (LeafSpan){run->items, run->count});
}

static bool add_subtree(TreeBuilder *builder, const ItemRun *run, int depth, uint32_t *reference) {
    if (fits_in_leaf(builder, run))
        return add_leaf(builder, run, reference);
    ItemRun runs[LANES];
    runs[0] = *run;
    int count = split_children(builder, runs, depth < MAX_HEURISTIC_DEPTH);
    put_coarsest_first(runs, count);
    *reference = builder->nodes.count;
    if (!ARRAY_PUSH(builder->host, builder->nodes, make_node(runs, count)))
        return false;
    for (int lane = 0; lane < count; lane++) {
        uint32_t child;
        if (!add_subtree(builder, &runs[lane], depth + 1, &child))
            return false;
        builder->nodes.items[*reference].children[lane] = child;
    }
    return true;
}

// Unused lanes repeat the first triangle, so that they hold ordinary numbers.
static void fill_pack(const Shape *shape, LeafSpan leaf, TrianglePack *pack) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t triangle = leaf.items[lane < leaf.count ? lane : 0].number, vertices[3];
        shape_triangle(shape, triangle, vertices);
        pack->triangles[lane] = lane < leaf.count ? triangle : PACK_UNUSED;
        for (int corner = 0; corner < 3; corner++)
            for (size_t axis = 0; axis < 3; axis++)
                pack->corners[corner][axis][lane] = shape->vertices[3 * (size_t)vertices[corner] + axis];
    }
}

// Moves the result into one aligned block.
static bool store(const TreeBuilder *builder, const Shape *shape, Tree *tree) {
    uint64_t pack_bytes = (uint64_t)builder->leaves.count * sizeof(TrianglePack);
    uint64_t node_bytes = (uint64_t)builder->nodes.count * sizeof(TreeNode);
    uint64_t bytes = pack_bytes + node_bytes + CACHE_LINE;
    unsigned char *memory = (size_t)bytes == bytes ? srt_allocate(builder->host, 1, (size_t)bytes) : NULL;
    if (!memory)
        return false;
    unsigned char *aligned = memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    tree->memory = memory;
    tree->memory_bytes = bytes;
    tree->packs = (TrianglePack *)aligned;
    tree->nodes = (TreeNode *)(aligned + pack_bytes);
    if (builder->nodes.count > 0)
        memcpy(tree->nodes, builder->nodes.items, (size_t)node_bytes);
    for (uint32_t leaf = 0; shape && leaf < builder->leaves.count; leaf++)
        fill_pack(shape, builder->leaves.items[leaf], &tree->packs[leaf]);
    return true;
}

// With a shape, the items are its triangles.
static bool build(const sortie_host *host, TreeItem *items, uint32_t count, const Shape *shape, Tree *tree) {
    if (count == 0)
        return true;
    TreeBuilder builder = {.host = host, .leaf_bits = shape ? PACK_BITS : 0};
    ItemRun all = make_run(&builder, items, count);
    for (int axis = 0; axis < 3; axis++)
        tree->reach = MAX(tree->reach, -MIN(all.bounds.min[axis], all.bounds.negated_max[axis]));
    bool built = add_subtree(&builder, &all, 0, &tree->root) && store(&builder, shape, tree);
    ARRAY_RELEASE(host, builder.nodes);
    ARRAY_RELEASE(host, builder.leaves);
    return built;
}

bool srt_tree_build_over_items(const sortie_host *host, TreeItem *items, uint32_t count, Tree *tree) {
    return build(host, items, count, NULL, tree);
}

bool srt_tree_build_over_triangles(const sortie_host *host, const Shape *shape, Tree *tree) {
    TreeItem *items = ALLOCATE(host, TreeItem, shape->triangle_count);
    if (!items)
        return false;
    for (uint32_t triangle = 0; triangle < shape->triangle_count; triangle++) {
        uint32_t vertices[3];
        shape_triangle(shape, triangle, vertices);
        Box box = box_empty();
        for (int corner = 0; corner < 3; corner++)
            box = box_add(box, shape->vertices + 3 * (size_t)vertices[corner]);
        items[triangle] = tree_item(box, triangle);
    }
    bool built = build(host, items, shape->triangle_count, shape, tree);
    srt_release(host, items);
    return built;
}

void srt_tree_release(const sortie_host *host, Tree *tree) {
    srt_release(host, tree->memory);
    *tree = (Tree){0};
}
