// A spatial index of boxes, seen from above, that come and go. A zeroed one is empty.
//
// It is a stack of hashed grids, each twice as coarse as the one before. A box is filed once, by its least corner, in
// the finest grid whose cells are no smaller than it, so a road of any length costs one entry.
#ifndef SORTIE_MAP_BOX_INDEX_H
#define SORTIE_MAP_BOX_INDEX_H

#include "base/array.h"
#include "base/maths.h"
#include "base/table.h"

typedef struct BoxEntry {
    uint64_t cell; // zero if the item is not filed
    uint32_t next;
} BoxEntry;

typedef struct BoxIndex {
    ARRAY(BoxEntry) entries; // by item
    Table first;             // from a cell to an item in it
    uint32_t levels;         // one bit for each grid that has been used
} BoxIndex;

// Makes room for the items below `count`, wherever they lie. False when memory runs out.
bool srt_boxes_reserve(const sortie_host *host, BoxIndex *index, uint32_t count);
void srt_boxes_release(const sortie_host *host, BoxIndex *index);
uint64_t srt_boxes_memory(const BoxIndex *index);

// Files an item, or moves it, by the box that has these opposite corners.
void srt_boxes_place(BoxIndex *index, uint32_t item, Vec2 a, Vec2 b);
void srt_boxes_remove(BoxIndex *index, uint32_t item);

// Visits each item whose box touches the square, and some others. The order follows the index's history.
void srt_boxes_visit(const BoxIndex *index, Vec2 centre, double radius, void (*visit)(void *user, uint32_t item),
                     void *user);

#endif
