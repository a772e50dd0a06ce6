// Bounding-volume trees with eight children to a node, over a shape's triangles or over whole shapes.
#ifndef SORTIE_COLLISION_TREE_H
#define SORTIE_COLLISION_TREE_H

#include "base/host.h"
#include "base/simd.h"
#include "collision/box.h"
#include "collision/shape.h"

// A reference is the number of a node, or this flag and the number of a leaf.
#define TREE_LEAF UINT32_C(0x80000000)

enum { TREE_MAX_DEPTH = 32, CACHE_LINE = 64 };

// An unused lane has an empty box.
typedef struct TreeNode {
    float planes[3][2][LANES]; // for each axis, the least and the greatest
    uint32_t children[LANES];
} TreeNode;

typedef struct TrianglePack {
    float corners[3][3][LANES]; // by corner, then axis
    uint32_t triangles[LANES];  // unused lanes, which come last, hold PACK_UNUSED
} TrianglePack;

#define PACK_UNUSED UINT32_C(0xffffffff)

// A zeroed tree is empty.
typedef struct Tree {
    void *memory;
    uint64_t memory_bytes;
    TreeNode *nodes;
    TrianglePack *packs; // the leaves of a tree over triangles; in a tree over boxes a leaf's number is its item's
    uint32_t root;
    float reach; // no coordinate is larger
} Tree;

// Fills eight lanes, so that one minimum joins two boxes. Make it with tree_item().
typedef struct TreeItem {
    float min[3];
    uint32_t number;
    float negated_max[3], unused;
} TreeItem;

static inline TreeItem tree_item(Box box, uint32_t number) {
    return (TreeItem){{box.min[0], box.min[1], box.min[2]}, number, {-box.max[0], -box.max[1], -box.max[2]}, 0};
}

// These fill an empty tree, and are false when memory runs out. The items are reordered.
bool srt_tree_build_over_items(const sortie_host *host, TreeItem *items, uint32_t count, Tree *tree);
bool srt_tree_build_over_triangles(const sortie_host *host, const Shape *shape, Tree *tree);

void srt_tree_release(const sortie_host *host, Tree *tree);

#endif
