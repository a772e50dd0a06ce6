// A cell of the overlay: the cheapest ways between the stops of one part of the map.
//
// The smallest cells, patches, hold a few polygons of one tile; every other cell joins two children. A stop is an inner
// node of the smallest cell that holds both of its polygons, and a rim node of the cells below that hold one. A cell
// numbers its rim first. Its inner nodes are then eliminated from the last down: each way through one becomes an arc
// between two nodes with lower numbers. What remains among the rim is handed to the parent.
#ifndef SORTIE_PATH_CELL_H
#define SORTIE_PATH_CELL_H

#include "base/kernel.h"
#include "base/table.h"
#include "path/stops.h"

enum {
    PATCH_POLYGONS = 16,
    MOST_INNER_NODES = UINT8_MAX + 1 - PATCH_POLYGONS, // so that `via` fits a byte
    NO_NODE = UINT16_MAX,
};

// One side of a stop. The keys of its two sides differ in the lowest bit alone.
typedef struct StopSide {
    uint64_t key;
    Vec2 position;
} StopSide;

typedef struct Cell Cell;

struct Cell {
    // For each pair of nodes, what their arc stands for. Below PATCH_POLYGONS: that polygon of a patch, or an arc of
    // that child. From there up: a way through an inner node, counted from the last.
    uint8_t *via;
    // In a patch: which of its polygon's exits each node is, and after those, the polygons. Otherwise: each node's
    // number in the first child, and after those, in the second. NO_NODE where there is none.
    uint16_t *below;
    Cell *children[2];
    const Tile *tile; // set in a patch only
    uint16_t node_count, rim_count;
    bool built; // false too where it would be too large, and above such a cell
    bool dirty;

    // For each inner node, a row of costs to the nodes numbered below it, and one of costs from them.
    float *outward, *inward;
    Cell *parent;

    // What a parent is built from; dropped inside a tile, which is only ever rebuilt whole.
    StopSide *rim;
    float *rim_costs; // a row for each rim node

    uint32_t table_bytes;
    uint32_t first_side; // of a top cell's rim, among those of all top cells
};

// Where an inner node's row starts in `outward` and `inward`.
static inline size_t cell_row(const Cell *cell, size_t node) {
    return (node + cell->rim_count - 1) * (node - cell->rim_count) / 2;
}

static inline uint32_t cell_via_node(const Cell *cell, uint32_t via) {
    return cell->node_count - 1U - (via - PATCH_POLYGONS);
}

#define NO_PARTNER UINT32_MAX

// Scratch for building cells.
typedef struct Workshop {
    const sortie_host *host;
    ARRAY(StopSide) sides;           // those that the cell under construction holds
    ARRAY(uint32_t) partners, nodes; // of each side
    ARRAY(TableEntry) entries;
    ARRAY(float) costs, vias; // square, with rows `stride` apart
    uint32_t stride;
} Workshop;

void srt_workshop_release(Workshop *shop);

// Sets `partners` for the workshop's sides. With a `divide` above zero, a pair has one side before it and one not.
bool srt_workshop_pair(Workshop *shop, uint32_t divide);

typedef enum Built { BUILT, BUILT_TOO_LARGE, BUILT_NO_MEMORY } Built;

// Numbers the nodes of the workshop's sides and gives an empty cell room for them. The caller then fills `below` and
// the workshop's costs, which start infinite, and finishes the cell.
Built srt_cell_start(Workshop *shop, Cell *cell, uint32_t divide, uint32_t most_nodes);
void srt_cell_finish(Workshop *shop, Cell *cell);

// Builds an empty cell from its two children.
Built srt_cell_join(Workshop *shop, Cell *cell, uint32_t most_nodes);

void srt_cell_drop_rim(const sortie_host *host, Cell *cell);
void srt_cell_empty(const sortie_host *host, Cell *cell); // keeps its place in the tree
uint64_t srt_cell_memory(const Cell *cell);

KERNEL_DECLARE(void, srt_cell_eliminate, (Cell * cell, float *costs, float *vias, size_t stride));

// Carries costs from the inner nodes on to the nodes below them, along `outward` or `inward`. Nodes that cost `limit`
// or more are passed over. `costs` has room for a multiple of LANES.
KERNEL_DECLARE(void, srt_cell_sweep, (const Cell *cell, const float *rows, float *costs, float limit));

#endif
