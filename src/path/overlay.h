// The overlay: a customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) over the stops, whose order
// comes from halving the map's tiles again and again. See cell.h for what each half holds.
//
// The tree depends only on which tiles there are, and each cell only on its children, so repaired tables equal fresh
// ones bit for bit. The work for a cell is cubic in its nodes, so large ones are not built; the highest built cells are
// the tops, and a search among their rims joins them.
#ifndef SORTIE_PATH_OVERLAY_H
#define SORTIE_PATH_OVERLAY_H

#include "map/map.h"
#include "path/tile_cells.h"

// A rim node of a top cell.
typedef struct TopSide {
    const Cell *cell;
    uint32_t partner; // the same stop in another top, or NO_PARTNER
} TopSide;

typedef struct Overlay {
    ARRAY(TileCells *) tiles; // by slot
    ARRAY(Cell *) branches;   // the cells above the tiles
    Cell *root;
    ARRAY(TopSide) top_sides;
    TileWorkshop shop; // kept between repairs
    bool tree_current;
    bool usable; // false while some tile is too crowded
} Overlay;

// Redoes the tiles in the given slots, which may now be empty. After a failure, call it again with the same or more.
bool srt_overlay_update(const sortie_map *map, const Costs *costs, Overlay *overlay, const uint32_t *slots,
                        uint32_t slot_count);
void srt_overlay_release(const sortie_host *host, Overlay *overlay);
uint64_t srt_overlay_memory(const Overlay *overlay);

#endif
