#include "path/overlay.h"

enum {
    MOST_BRANCH_NODES = 512,
    CROWD_OF_FLOORS = 3, // fewer than this on a border make no difference to where the map is cut
    CROWDING_GAIN = 4,   // how many times less crowded a cut must be to win over the round one
    CUT_CHOICES = 16,
};

typedef struct Repair {
    const sortie_host *host;
    Overlay *overlay;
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

// Floors are counted, not edges, so that obstacles do not move the cuts.
static uint32_t measure_crowding(const Tile *tile, Side side) {
    uint64_t floors = 0;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++)
        for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++)
            if (face_edges(face)[i].side == side && face_edges(face)[i].neighbour != NO_POLYGON)
                floors |= UINT64_C(1) << face_polygon(face)->sheet % 64;
    uint32_t count = 0;
    for (; floors; floors &= floors - 1)
        count++;
    return count / CROWD_OF_FLOORS;
}

static void place_tile(Overlay *overlay, const Tile *tile, TileCells *cells) {
    if (tile ? !cells->present || cells->x != tile->x || cells->z != tile->z : cells->present) {
        overlay->tree_current = false;
        cells->root.parent = NULL;
    }
    cells->present = tile != NULL;
    if (!tile)
        return;
    cells->x = tile->x;
    cells->z = tile->z;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t crowding = measure_crowding(tile, axis ? SIDE_SOUTH : SIDE_EAST);
        overlay->tree_current &= crowding == cells->crowding[axis];
        cells->crowding[axis] = crowding;
    }
}

static bool rebuild_tile(Overlay *overlay, const Costs *costs, const Tile *tile, TileCells *cells) {
    bool changed, built = srt_tile_cells_build(&overlay->shop, costs, tile, cells, &changed);
    for (Cell *cell = cells->root.parent; changed && cell; cell = cell->parent)
        cell->dirty = true;
    place_tile(overlay, tile, cells);
    return built;
}

// Tiles whose coordinate on the axis is below `line` fall in the first half.
typedef struct Cut {
    int axis;
    int64_t line;
    uint32_t crowding;
} Cut;

static int64_t tile_coordinate(const TileCells *tile, int axis) {
    return axis ? tile->z : tile->x;
}

// The number in a range with the most zeros at its end.
static int64_t roundest(int64_t first, int64_t last) {
    int64_t unit = INT64_C(1) << 32;
    while ((last & -unit) < first)
        unit /= 2;
    return last & -unit;
}

// A round line near the middle, so that cuts mostly stay put as tiles come and go; but rather one close by that far
// fewer floors cross, for those would crowd the rim of every cell below.
static Cut choose_cut(TileCells *const *tiles, uint32_t count, int axis, int64_t least, int64_t most) {
    int64_t margin = MAX((most - least + 1) / 3, 1), leeway = MAX((most - least + 1) / 4, 1);
    int64_t round = roundest(least + margin, most + 1 - margin);
    int64_t first = MAX(least + leeway, round - CUT_CHOICES / 2),
            last = MIN(most + 1 - leeway, first + CUT_CHOICES - 1);
    uint32_t crowding[CUT_CHOICES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        int64_t line = tile_coordinate(tiles[i], axis) + 1;
        if (line >= first && line <= last)
            crowding[line - first] += tiles[i]->crowding[axis];
    }
    Cut best = {axis, round, crowding[round - first]};
    for (int64_t line = first; line <= last; line++)
        if (crowding[line - first] < best.crowding && CROWDING_GAIN * crowding[line - first] < crowding[round - first])
            best = (Cut){axis, line, crowding[line - first]};
    return best;
}

// Reorders the tiles into two halves, across their longer side unless the other is far less crowded, and returns the
// size of the first.
static uint32_t halve_tiles(TileCells **tiles, uint32_t count) {
    int64_t least[2] = {INT32_MAX, INT32_MAX}, most[2] = {INT32_MIN, INT32_MIN};
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++) {
            least[axis] = MIN(least[axis], tile_coordinate(tiles[i], axis));
            most[axis] = MAX(most[axis], tile_coordinate(tiles[i], axis));
        }
    int longer = most[1] - least[1] > most[0] - least[0], shorter = !longer;
    Cut cut = choose_cut(tiles, count, longer, least[longer], most[longer]);
    if (cut.crowding > 0 && 2 * (most[shorter] - least[shorter]) >= most[longer] - least[longer]) {
        Cut other = choose_cut(tiles, count, shorter, least[shorter], most[shorter]);
        cut = CROWDING_GAIN * other.crowding < cut.crowding ? other : cut;
    }
    uint32_t half = 0;
    for (uint32_t i = 0; i < count; i++) {
        TileCells *tile = tiles[i];
        if (tile_coordinate(tile, cut.axis) < cut.line) {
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
    cell->dirty = srt_cell_join(&repair->overlay->shop.cells, cell, MOST_BRANCH_NODES) == BUILT_NO_MEMORY;
    return !cell->dirty;
}

static bool list_top_sides(Repair *repair, Cell *cell) {
    if (!cell->built)
        return list_top_sides(repair, cell->children[0]) && list_top_sides(repair, cell->children[1]);
    cell->first_side = repair->overlay->top_sides.count;
    for (uint32_t node = 0; node < cell->rim_count; node++)
        if (!ARRAY_PUSH(repair->host, repair->overlay->shop.cells.sides, cell->rim[node]) ||
            !ARRAY_PUSH(repair->host, repair->overlay->top_sides, (TopSide){cell, NO_PARTNER}))
            return false;
    return true;
}

static bool join_tops(Repair *repair) {
    Overlay *overlay = repair->overlay;
    Workshop *shop = &repair->overlay->shop.cells;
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
        if (!rebuild_tile(overlay, costs, map->tiles.items[slots[i]], overlay->tiles.items[slots[i]]))
            return false;
    if ((!overlay->tree_current && !arrange_tree(repair)) || (overlay->root && !refresh(repair, overlay->root)))
        return false;
    overlay->usable = overlay->root && all_tiles_built(overlay);
    return !overlay->usable || join_tops(repair);
}

bool srt_overlay_update(const sortie_map *map, const Costs *costs, Overlay *overlay, const uint32_t *slots,
                        uint32_t slot_count) {
    Repair repair = {.host = &map->host, .overlay = overlay};
    bool first_build = overlay->tiles.count == 0;
    overlay->shop.cells.host = &map->host;
    bool repaired = repair_overlay(&repair, map, costs, slots, slot_count);
    if (first_build) // many maps never change
        srt_tile_workshop_release(&overlay->shop);
    ARRAY_RELEASE(repair.host, repair.present);
    return repaired;
}

void srt_overlay_release(const sortie_host *host, Overlay *overlay) {
    srt_tile_workshop_release(&overlay->shop);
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
    uint64_t bytes = ARRAY_BYTES(overlay->tiles) + ARRAY_BYTES(overlay->branches) + ARRAY_BYTES(overlay->top_sides) +
                     srt_tile_workshop_memory(&overlay->shop);
    for (uint32_t slot = 0; slot < overlay->tiles.count; slot++)
        bytes += srt_tile_cells_memory(overlay->tiles.items[slot]);
    for (uint32_t i = 0; i < overlay->branches.count; i++)
        bytes += srt_cell_memory(overlay->branches.items[i]);
    return bytes;
}
