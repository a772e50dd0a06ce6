#include "path/overlay.h"

enum { MOST_BRANCH_NODES = 512 };

typedef struct Repair {
    const sortie_host *host;
    Overlay *overlay;
    TileWorkshop shop;
    ARRAY(TileCells *) present;
} Repair;

static bool add_slots(const sortie_map *map, Overlay *overlay) {
    if (!ARRAY_RESERVE(&map->host, overlay->tiles, map->tiles.count))
        return false;
    while (overlay->tiles.count < map->tiles.count) {
        TileCells *cells = ALLOCATE_ZEROED(&map->host, TileCells, 1);
        if (!cells)
            return false;
        overlay->tiles.items[overlay->tiles.count++] = cells;
    }
    return true;
}

static bool rebuild_tile(Repair *repair, const Costs *costs, const Tile *tile, TileCells *cells) {
    for (Cell *cell = cells->root.parent; cell; cell = cell->parent)
        cell->dirty = true;
    if (tile ? !cells->present || cells->x != tile->x || cells->z != tile->z : cells->present) {
        repair->overlay->tree_current = false;
        cells->root.parent = NULL;
        cells->present = tile != NULL;
        cells->x = tile ? tile->x : 0;
        cells->z = tile ? tile->z : 0;
    }
    return srt_tile_cells_build(&repair->shop, costs, tile, cells);
}

// The roundest number in the middle third of a range, so that cuts mostly stay put as tiles come and go. Tiles below it
// fall in the first half.
static int64_t choose_cut(int64_t least, int64_t most) {
    int64_t margin = (most - least + 1) / 3, first = least + MAX(margin, 1), last = most + 1 - MAX(margin, 1);
    for (int64_t unit = INT64_C(1) << 32;; unit /= 2) {
        int64_t cut = last - (last % unit + unit) % unit;
        if (cut >= first)
            return cut;
    }
}

// Reorders the tiles into two halves across their longer side, and returns the size of the first.
static uint32_t halve_tiles(TileCells **tiles, uint32_t count) {
    int64_t least_x = INT32_MAX, most_x = INT32_MIN, least_z = INT32_MAX, most_z = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        least_x = MIN(least_x, tiles[i]->x);
        most_x = MAX(most_x, tiles[i]->x);
        least_z = MIN(least_z, tiles[i]->z);
        most_z = MAX(most_z, tiles[i]->z);
    }
    bool across_x = most_x - least_x >= most_z - least_z;
    int64_t cut = across_x ? choose_cut(least_x, most_x) : choose_cut(least_z, most_z);
    uint32_t half = 0;
    for (uint32_t i = 0; i < count; i++) {
        TileCells *tile = tiles[i];
        if ((across_x ? tile->x : tile->z) < cut) {
            tiles[i] = tiles[half];
            tiles[half++] = tile;
        }
    }
    return half;
}

// A branch that already has the right two children is kept, tables and all. Null when memory runs out.
static Cell *grow_tree(Repair *repair, TileCells **tiles, uint32_t count) {
    if (count == 1)
        return &tiles[0]->root;
    uint32_t half = halve_tiles(tiles, count);
    Cell *first = grow_tree(repair, tiles, half),
         *second = first ? grow_tree(repair, tiles + half, count - half) : NULL;
    if (!second)
        return NULL;
    if (first->parent && first->parent == second->parent && first->parent->children[0] == first)
        return first->parent;
    Cell *branch = ALLOCATE(repair->host, Cell, 1);
    if (!branch || !ARRAY_PUSH(repair->host, repair->overlay->branches, branch)) {
        srt_release(repair->host, branch);
        return NULL;
    }
    *branch = (Cell){.children = {first, second}, .dirty = true};
    first->parent = second->parent = branch;
    return branch;
}

static bool hangs_from(const Cell *cell, const Cell *root) {
    while (cell && cell != root)
        cell = cell->parent && (cell->parent->children[0] == cell || cell->parent->children[1] == cell) ? cell->parent
                                                                                                        : NULL;
    return cell != NULL;
}

// Parents are made after their children, so no branch is looked at once it has been released.
static void drop_unused_branches(const sortie_host *host, Overlay *overlay) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < overlay->branches.count; i++) {
        Cell *branch = overlay->branches.items[i];
        if (hangs_from(branch, overlay->root)) {
            overlay->branches.items[kept++] = branch;
        } else {
            srt_cell_empty(host, branch);
            srt_release(host, branch);
        }
    }
    overlay->branches.count = kept;
}

static bool arrange_tree(Repair *repair) {
    Overlay *overlay = repair->overlay;
    for (uint32_t slot = 0; slot < overlay->tiles.count; slot++)
        if (overlay->tiles.items[slot]->present &&
            !ARRAY_PUSH(repair->host, repair->present, overlay->tiles.items[slot]))
            return false;
    overlay->root = repair->present.count ? grow_tree(repair, repair->present.items, repair->present.count) : NULL;
    if (overlay->root)
        overlay->root->parent = NULL;
    else if (repair->present.count)
        return false;
    drop_unused_branches(repair->host, overlay);
    overlay->tree_current = true;
    return true;
}

static bool refresh(Repair *repair, Cell *cell) {
    if (!cell->dirty)
        return true;
    if (!refresh(repair, cell->children[0]) || !refresh(repair, cell->children[1]))
        return false;
    srt_cell_empty(repair->host, cell);
    cell->dirty = srt_cell_join(&repair->shop.cells, cell, MOST_BRANCH_NODES) == BUILT_NO_MEMORY;
    return !cell->dirty;
}

static bool list_top_sides(Repair *repair, Cell *cell) {
    if (!cell->built)
        return list_top_sides(repair, cell->children[0]) && list_top_sides(repair, cell->children[1]);
    cell->first_side = repair->overlay->top_sides.count;
    for (uint32_t node = 0; node < cell->rim_count; node++)
        if (!ARRAY_PUSH(repair->host, repair->shop.cells.sides, cell->rim[node]) ||
            !ARRAY_PUSH(repair->host, repair->overlay->top_sides, (TopSide){cell, NO_PARTNER}))
            return false;
    return true;
}

static bool join_tops(Repair *repair) {
    Overlay *overlay = repair->overlay;
    Workshop *shop = &repair->shop.cells;
    overlay->top_sides.count = shop->sides.count = 0;
    if (!list_top_sides(repair, overlay->root) || !srt_workshop_pair(shop, 0))
        return false;
    for (uint32_t side = 0; side < shop->sides.count; side++)
        overlay->top_sides.items[side].partner = shop->partners.items[side];
    return true;
}

static bool all_tiles_built(const Overlay *overlay) {
    for (uint32_t slot = 0; !overlay->root->built && slot < overlay->tiles.count; slot++)
        if (overlay->tiles.items[slot]->present && !overlay->tiles.items[slot]->root.built)
            return false;
    return true;
}

static bool repair_overlay(Repair *repair, const sortie_map *map, const Costs *costs, const uint32_t *slots,
                           uint32_t slot_count) {
    Overlay *overlay = repair->overlay;
    overlay->usable = false;
    if (!add_slots(map, overlay))
        return false;
    for (uint32_t i = 0; i < slot_count; i++)
        if (!rebuild_tile(repair, costs, map->tiles.items[slots[i]], overlay->tiles.items[slots[i]]))
            return false;
    if ((!overlay->tree_current && !arrange_tree(repair)) || (overlay->root && !refresh(repair, overlay->root)))
        return false;
    overlay->usable = overlay->root && all_tiles_built(overlay);
    return !overlay->usable || join_tops(repair);
}

bool srt_overlay_update(const sortie_map *map, const Costs *costs, Overlay *overlay, const uint32_t *slots,
                        uint32_t slot_count) {
    Repair repair = {.host = &map->host, .overlay = overlay, .shop.cells.host = &map->host};
    bool repaired = repair_overlay(&repair, map, costs, slots, slot_count);
    srt_tile_workshop_release(&repair.shop);
    ARRAY_RELEASE(repair.host, repair.present);
    return repaired;
}

void srt_overlay_release(const sortie_host *host, Overlay *overlay) {
    overlay->root = NULL;
    drop_unused_branches(host, overlay);
    for (uint32_t slot = 0; slot < overlay->tiles.count; slot++) {
        srt_tile_cells_release(host, overlay->tiles.items[slot]);
        srt_release(host, overlay->tiles.items[slot]);
    }
    ARRAY_RELEASE(host, overlay->tiles);
    ARRAY_RELEASE(host, overlay->branches);
    ARRAY_RELEASE(host, overlay->top_sides);
}

uint64_t srt_overlay_memory(const Overlay *overlay) {
    uint64_t bytes = ARRAY_BYTES(overlay->tiles) + ARRAY_BYTES(overlay->branches) + ARRAY_BYTES(overlay->top_sides);
    for (uint32_t slot = 0; slot < overlay->tiles.count; slot++)
        bytes += srt_tile_cells_memory(overlay->tiles.items[slot]);
    for (uint32_t i = 0; i < overlay->branches.count; i++)
        bytes += srt_cell_memory(overlay->branches.items[i]);
    return bytes;
}
