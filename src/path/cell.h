// A cell of the overlay: the cheapest ways between the stops of one part of the map.
//
// The smallest cells, patches, hold a few polygons of one tile; every other cell joins two children. A stop is an inner
// node of the smallest cell that holds both of its polygons, and a rim node of the cells below that hold one. A cell
// numbers its rim first. Its inner nodes are then eliminated from the last down: each way through one becomes an arc
// between two nodes with lower numbers. What remains among the rim is handed to the parent.
//
// Tables are triangles: a node's row covers the nodes numbered below it, once for each heading. Where there are no
// tolls both headings are alike, and share one table.
#ifndef SORTIE_PATH_CELL_H
#define SORTIE_PATH_CELL_H

#include "base/kernel.h"
#include "base/simd.h"
#include "base/table.h"
#include "path/stops.h"

enum {
    PATCH_POLYGONS = 32,
    MOST_INNER_NODES = UINT8_MAX + 1 - PATCH_POLYGONS, // so that `via` fits a byte
    NO_NODE = UINT16_MAX,
};

// One side of a stop. The keys of its two sides differ in the lowest bit alone.
typedef struct StopSide {
    uint64_t key;
    Vec2 position;
} StopSide;

typedef enum Heading {
    OUTWARD, // from a row's node to those below it
    INWARD,
    HEADING_COUNT,
} Heading;

typedef struct Cell Cell;

struct Cell {
    // What each arc stands for. Below PATCH_POLYGONS: that polygon of a patch, or an arc of that child. From there up:
    // a way through an inner node, counted from the last.
    uint8_t *via[HEADING_COUNT];
    // In a patch: which of its polygon's exits each node is, and after those, the polygons. Otherwise: each node's
    // number in the first child, and after those, in the second, NO_NODE where there is none; and last, the reverse:
    // the node here of each rim node of the first child, then of the second.
    uint16_t *below;
    Cell *children[2];
    const Tile *tile; // set in a patch only
    uint16_t node_count, rim_count;
    bool built; // false too where it would be too large, and above such a cell
    bool dirty;
    bool symmetric;
    Cell *parent;
    float *rows[HEADING_COUNT]; // the costs of the inner nodes' arcs

    // What a parent is built from; dropped inside a tile, which is only ever rebuilt whole.
    StopSide *rim;
    float *rim_costs[HEADING_COUNT];

    uint32_t table_bytes;
    uint32_t first_side; // of a top cell's rim, among those of all top cells
};

static inline Heading cell_headings(const Cell *cell) {
    return cell->symmetric ? INWARD : HEADING_COUNT;
}

// Where a node's row starts in a triangle.
static inline size_t triangle(size_t node) {
    return node * (node - 1) / 2;
}

// And an inner node's in `rows`.
static inline size_t cell_row(const Cell *cell, size_t node) {
    return triangle(node) - triangle(cell->rim_count);
}

static inline uint16_t *cell_nodes_above(const Cell *cell, uint32_t child) {
    return cell->below + 2 * (size_t)cell->node_count + (child ? cell->children[0]->rim_count : 0);
}

// These two are for an arc between different nodes.
static inline const uint8_t *cell_via(const Cell *cell, size_t from, size_t to) {
    return cell->via[from < to] + triangle(MAX(from, to)) + MIN(from, to);
}

static inline float cell_rim_cost(const Cell *cell, size_t from, size_t to) {
    return cell->rim_costs[from < to][triangle(MAX(from, to)) + MIN(from, to)];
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
    ARRAY(float) floats;
    float *costs[HEADING_COUNT], *vias[HEADING_COUNT]; // triangles in `floats`, with rows `stride` apart
    size_t stride;
} Workshop;

void srt_workshop_release(Workshop *shop);
uint64_t srt_workshop_memory(const Workshop *shop);

// Vectors that straddle cache lines are slow. The array needs LANES floats to spare.
static inline float *align_floats(float *floats) {
    return floats + (LANES - (uintptr_t)floats / sizeof *floats % LANES) % LANES;
}

// Keeps the arc if it is the cheapest so far between its nodes.
static inline void workshop_offer(const Workshop *shop, size_t from, size_t to, float cost, float via) {
    size_t place = MAX(from, to) * shop->stride + MIN(from, to);
    float *known = &shop->costs[from < to][place], *known_via = &shop->vias[from < to][place];
    *known_via = MAX(*known_via, via * (float)(cost < *known)); // offers come in rising order of `via`
    *known = MIN(cost, *known);
}

// Sets `partners` for the workshop's sides. With a `divide` above zero, a pair has one side before it and one not.
bool srt_workshop_pair(Workshop *shop, uint32_t divide);

typedef enum Built { BUILT, BUILT_TOO_LARGE, BUILT_NO_MEMORY } Built;

// Numbers the nodes of the workshop's sides and gives an empty cell room for them, by its `tile` and `symmetric`. The
// caller then fills `below` and the workshop's costs, which start infinite, and finishes the cell.
Built srt_cell_start(Workshop *shop, Cell *cell, uint32_t divide, uint32_t most_nodes);
void srt_cell_finish(Workshop *shop, Cell *cell);

// Builds an empty cell from its two children.
Built srt_cell_join(Workshop *shop, Cell *cell, uint32_t most_nodes);

void srt_cell_drop_rim(const sortie_host *host, Cell *cell);
void srt_cell_empty(const sortie_host *host, Cell *cell); // keeps its place in the tree
uint64_t srt_cell_memory(const Cell *cell);

KERNEL_DECLARE(void, srt_cell_eliminate, (const Cell *cell, const Workshop *shop));

// Carries costs from the inner nodes on to the nodes below them, along one of its `rows`. Nodes that cost `limit`
// or more may be passed over. `costs` has room for a multiple of LANES.
KERNEL_DECLARE(void, srt_cell_sweep, (const Cell *cell, const float *rows, float *costs, float limit));

#endif
