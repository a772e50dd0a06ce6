// Dividing a run of boxes in two for a tree.
#ifndef SORTIE_COLLISION_SPLIT_H
#define SORTIE_COLLISION_SPLIT_H

#include "base/kernel.h"
#include "collision/tree.h"

typedef struct ItemRun {
    TreeItem *items;
    uint32_t count;
    TreeItem bounds; // its number means nothing
} ItemRun;

// Half the surface, to which the chance of meeting a ray is proportional.
static inline float item_area(const TreeItem *item) {
    float x = item->min[0] + item->negated_max[0], y = item->min[1] + item->negated_max[1];
    float z = item->min[2] + item->negated_max[2];
    return x * y + y * z + z * x;
}

KERNEL_DECLARE(ItemRun, srt_run_make, (TreeItem * items, uint32_t count));

// Reorders a run of two or more into halves that are not empty. A leaf holds 2 ^ leaf_bits items.
KERNEL_DECLARE(void, srt_run_split, (ItemRun run, int leaf_bits, ItemRun halves[2]));

#endif
