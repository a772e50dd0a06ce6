#include "bake/voxel/outline.h"

#include <string.h>

typedef struct Tracer {
    const Grid *grid;
    const Floors *floors;
    Outline *outline;
} Tracer;

static void mark_cells(const Layers *layers, const Layer *layer, Outline *outline) {
    size_t rows = (size_t)(layer->rows.end - layer->rows.first) + 2;
    memset(outline->cells + layer->rows.first - 1, 0, rows * sizeof(BitRow));
    memset(outline->eastward + layer->rows.first - 1, 0, rows * sizeof(BitRow));
    memset(outline->southward + layer->rows.first - 1, 0, rows * sizeof(BitRow));
    for (uint32_t member = 0; member < layer->member_count; member++) {
        const Run *run = layer_run(layers, layer, member);
        outline->cells[run->z] = row_or(outline->cells[run->z], row_range(run->cells.first, run->cells.end));
    }
}

static uint32_t *areas_at(const Tracer *tracer, LatticePoint cell) {
    return &tracer->outline->areas[cell.z - tracer->grid->border][cell.x - tracer->grid->border];
}

static void mark_areas(const Tracer *tracer, const Layers *layers, const Run *run) {
    const Floors *floors = tracer->floors;
    Outline *outline = tracer->outline;
    const int32_t *areas = floors_areas(tracer->grid, floors, run->strip);
    memcpy(areas_at(tracer, (LatticePoint){run->cells.first, run->z}), areas + run->cells.first,
           (size_t)(run->cells.end - run->cells.first) * sizeof *areas);
    BitRow changes =
        row_and(floors->strips.items[run->strip].area_changes, row_range(run->cells.first, run->cells.end));
    outline->southward[run->z] = row_or(outline->southward[run->z], changes);
    for (ContactWalk walk = contacts_of(run); contact_next(layers, &walk);) {
        const Run *other = &layers->runs.items[walk.other];
        Stretch cells = walk.contact->cells;
        if (other->z < run->z && floors_areas(tracer->grid, floors, other->strip)[cells.first] != areas[cells.first])
            outline->eastward[run->z] = row_or(outline->eastward[run->z], row_range(cells.first, cells.end));
    }
}

// Chains end where more than two borders meet, and where the outline reaches or leaves the tile's edge.
static void mark_borders(const Grid *grid, const Layer *layer, Outline *outline) {
    BitRow tile_edges = {0};
    row_set(&tile_edges, grid->border);
    row_set(&tile_edges, grid->border + TILE_CELLS);
    BitRow north = {0};
    for (int32_t z = layer->rows.first; z <= layer->rows.end; z++) {
        BitRow east = row_or(outline->eastward[z], row_xor(outline->cells[z - 1], outline->cells[z])),
               west = row_moved_east(east);
        BitRow south = row_or(outline->southward[z], row_xor(outline->cells[z], row_moved_east(outline->cells[z])));
        BitRow forks = row_or(row_and(row_and(east, west), row_or(north, south)),
                              row_and(row_and(north, south), row_or(east, west)));
        BitRow ends = row_and(row_xor(north, south), tile_edges);
        if (row_has(&tile_edges, z))
            ends = row_or(ends, row_xor(east, west));
        outline->eastward[z] = east;
        outline->southward[z] = north = south;
        outline->corners[z] = row_or(forks, ends);
    }
}

static bool add_point(const Tracer *tracer, LatticePoint at) {
    return ARRAY_PUSH(tracer->grid->host, tracer->outline->points, (OutlinePoint){.at = at});
}

static Side side_between(const Grid *grid, LatticePoint a, LatticePoint b) {
    int32_t near = grid->border, far = grid->border + TILE_CELLS;
    if (a.x == b.x)
        return a.x == near ? SIDE_WEST : a.x == far ? SIDE_EAST : SIDE_INSIDE;
    return a.z == near ? SIDE_NORTH : a.z == far ? SIDE_SOUTH : SIDE_INSIDE;
}

// Whether the cell to the left of a unit step is ground, and with what areas.
static bool look_left(const Tracer *tracer, LatticePoint from, LatticePoint step, uint32_t *areas) {
    LatticePoint cell = {from.x - (step.x + step.z < 0), from.z - (step.z - step.x < 0)};
    bool ground = row_has(&tracer->outline->cells[cell.z], cell.x);
    *areas = ground && tracer->floors->areas.count > 0 ? *areas_at(tracer, cell) : 0;
    return ground;
}

// Makes a chain of the points from `first` on.
static bool add_chain(const Tracer *tracer, uint32_t first, uint32_t seam) {
    Outline *outline = tracer->outline;
    LatticePoint a = outline->points.items[first].at, b = outline->points.items[first + 1].at;
    LatticePoint step = {(b.x > a.x) - (b.x < a.x), (b.z > a.z) - (b.z < a.z)};
    Chain chain = {
        .first = first, .last = outline->points.count - 1, .seam = seam, .side = side_between(tracer->grid, a, b)};
    chain.ground_left = look_left(tracer, a, step, &chain.areas_left);
    chain.ground_right = look_left(tracer, (LatticePoint){a.x + step.x, a.z + step.z}, (LatticePoint){-step.x, -step.z},
                                   &chain.areas_right);
    return ARRAY_PUSH(tracer->grid->host, outline->chains, chain);
}

static bool add_seam(const Tracer *tracer, const Layers *layers, const Contact *contact) {
    Outline *outline = tracer->outline;
    Stretch cells = contact->cells;
    int32_t z = layers->runs.items[contact->south].z;
    outline->eastward[z] = row_and_not(outline->eastward[z], row_range(cells.first, cells.end));
    row_set(&outline->corners[z], cells.first);
    row_set(&outline->corners[z], cells.end);
    return add_point(tracer, (LatticePoint){cells.first, z}) && add_point(tracer, (LatticePoint){cells.end, z}) &&
           add_chain(tracer, outline->points.count - 2, (uint32_t)(contact - layers->contacts.items));
}

static bool add_seams(const Tracer *tracer, const Layers *layers, const Layer *layer) {
    for (uint32_t member = 0; member < layer->member_count; member++) {
        const Run *run = layer_run(layers, layer, member);
        for (ContactWalk walk = contacts_of(run); contact_next(layers, &walk);)
            if (layers->runs.items[walk.other].layer != run->layer && !add_seam(tracer, layers, walk.contact))
                return false;
    }
    return true;
}

static inline bool take_border(BitRow *row, int32_t x) {
    bool there = row_has(row, x);
    row_clear(row, x);
    return there;
}

// These two use up borders in a line from the corner, and stop at the end of a chain. False if there is none.
static inline bool follow_row(Outline *outline, LatticePoint *at) {
    BitRow *borders = &outline->eastward[at->z];
    int32_t start = at->x, step = row_has(borders, at->x) ? 1 : -1;
    while (take_border(borders, at->x - (step < 0))) {
        at->x += step;
        if (row_has(&outline->corners[at->z], at->x))
            break;
    }
    return at->x != start;
}

static inline bool follow_column(Outline *outline, LatticePoint *at) {
    int32_t start = at->z, step = row_has(&outline->southward[at->z], at->x) ? 1 : -1;
    while (take_border(&outline->southward[at->z - (step < 0)], at->x)) {
        at->z += step;
        if (row_has(&outline->corners[at->z], at->x))
            break;
    }
    return at->z != start;
}

// Traces every chain that is left at a corner.
static bool trace_from(const Tracer *tracer, LatticePoint start) {
    Outline *outline = tracer->outline;
    for (LatticePoint at = start; follow_row(outline, &at) || follow_column(outline, &at); at = start) {
        uint32_t first = outline->points.count;
        if (!add_point(tracer, start) || !add_point(tracer, at))
            return false;
        for (bool along_row = at.z != start.z; !row_has(&outline->corners[at.z], at.x); along_row = !along_row) {
            (void)(along_row ? follow_row(outline, &at) : follow_column(outline, &at));
            if (!add_point(tracer, at))
                return false;
        }
        if (!add_chain(tracer, first, NO_INDEX))
            return false;
    }
    return true;
}

static bool trace_chains(const Tracer *tracer, Stretch rows) {
    Outline *outline = tracer->outline;
    for (int32_t z = rows.first; z <= rows.end; z++)
        FOR_EACH_CELL (x, outline->corners[z])
            if (!trace_from(tracer, (LatticePoint){x, z}))
                return false;
    // What is left are loops that touch nothing.
    for (int32_t z = rows.first; z <= rows.end; z++)
        FOR_EACH_CELL (x, outline->eastward[z]) {
            row_set(&outline->corners[z], x);
            if (!trace_from(tracer, (LatticePoint){x, z}))
                return false;
        }
    return true;
}

bool srt_outline_trace(const Grid *grid, const Floors *floors, const Layers *layers, const Layer *layer,
                       Outline *outline) {
    Tracer tracer = {grid, floors, outline};
    outline->points.count = outline->chains.count = 0;
    mark_cells(layers, layer, outline);
    for (uint32_t member = 0; floors->areas.count > 0 && member < layer->member_count; member++)
        mark_areas(&tracer, layers, layer_run(layers, layer, member));
    mark_borders(grid, layer, outline);
    return add_seams(&tracer, layers, layer) && trace_chains(&tracer, layer->rows);
}
