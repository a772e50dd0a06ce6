#include "bake/voxel/relief.h"

typedef struct Painter {
    const Grid *grid;
    const Floors *floors;
    Relief *relief;
} Painter;

bool srt_layer_is_level(const Grid *grid, const Floors *floors, const Layers *layers, const Layer *layer,
                        int32_t *height) {
    const Run *first = layer_run(layers, layer, 0);
    int32_t level = floors_row(grid, floors, first->strip, FLOOR_SURFACE)[first->cells.first], differences = 0;
    for (uint32_t member = 0; member < layer->member_count && !differences; member++) {
        const Run *run = layer_run(layers, layer, member);
        const int32_t *surfaces = floors_row(grid, floors, run->strip, FLOOR_SURFACE);
        for (int32_t x = run->cells.first; x < run->cells.end; x++)
            differences |= surfaces[x] ^ level;
    }
    *height = level;
    return !differences;
}

static int32_t *height_at(const Painter *painter, int32_t x, int32_t z) {
    int32_t offset = painter->grid->border - RELIEF_RIM;
    return &painter->relief->heights[z - offset][x - offset];
}

static void paint_run(const Painter *painter, const Run *run) {
    const int32_t *surfaces = floors_row(painter->grid, painter->floors, run->strip, FLOOR_SURFACE);
    size_t length = (size_t)(run->cells.end - run->cells.first);
    memcpy(height_at(painter, run->cells.first, run->z), surfaces + run->cells.first, length * sizeof *surfaces);
    BitRow *known = &painter->relief->known[run->z];
    *known = row_or(*known, row_range(run->cells.first, run->cells.end));
}

static void paint_unknown(const Painter *painter, uint32_t strip, BitRow cells) {
    int32_t z = painter->floors->strips.items[strip].z;
    const int32_t *surfaces = floors_row(painter->grid, painter->floors, strip, FLOOR_SURFACE);
    cells = row_and_not(cells, painter->relief->known[z]);
    painter->relief->known[z] = row_or(painter->relief->known[z], cells);
    FOR_EACH_CELL (x, cells)
        *height_at(painter, x, z) = surfaces[x];
}

// The floors joined to the run give true heights one cell beyond it, which is what makes tiles and layers meet.
static void paint_around_run(const Painter *painter, const Run *run) {
    const Floors *floors = painter->floors;
    BitRow cells =
        row_and(row_range(run->cells.first - 1, run->cells.end + 1), floors->strips.items[run->strip].present);
    paint_unknown(painter, run->strip, cells);
    for (uint32_t index = floors->first_bridges[run->z]; index < floors->first_bridges[run->z + 2]; index++) {
        const Bridge *bridge = &floors->bridges.items[index];
        if (bridge->north == run->strip || bridge->south == run->strip)
            paint_unknown(painter, bridge->north + bridge->south - run->strip, row_and(cells, bridge->cells));
    }
}

static void copy_unknown(const Painter *painter, int32_t z, BitRow cells, int32_t from_x, int32_t from_z) {
    cells = row_and_not(cells, painter->relief->known[z]);
    painter->relief->known[z] = row_or(painter->relief->known[z], cells);
    FOR_EACH_CELL (x, cells)
        *height_at(painter, x, z) = *height_at(painter, x + from_x, z + from_z);
}

// Continues the known heights of these rows, level, by one cell in every direction.
static void spread(const Painter *painter, Stretch rows) {
    const BitRow *known = painter->relief->known;
    for (int32_t z = rows.first; z < rows.end; z++) {
        BitRow before = known[z];
        copy_unknown(painter, z, row_moved_east(before), -1, 0);
        copy_unknown(painter, z, row_moved_west(before), 1, 0);
    }
    BitRow north = {0};
    for (int32_t z = rows.first - 1; z <= rows.end; z++) {
        BitRow before = known[z];
        copy_unknown(painter, z, north, 0, -1);
        copy_unknown(painter, z, known[z + 1], 0, 1);
        north = before;
    }
}

static Sheet sheet_around(const Grid *grid, const Layer *layer, const TileDraft *draft) {
    return (Sheet){.first_block = draft->blocks.count,
                   .x = (int16_t)(layer->columns.first - 1 - grid->border),
                   .z = (int16_t)(layer->rows.first - 1 - grid->border),
                   .columns = (uint8_t)((layer->columns.end - layer->columns.first) / BLOCK_CELLS + 1),
                   .rows = (uint8_t)((layer->rows.end - layer->rows.first) / BLOCK_CELLS + 1)};
}

static void clear(Relief *relief, const Layer *layer, const Sheet *sheet) {
    size_t width = (size_t)sheet->columns * BLOCK_CELLS + 1;
    for (int32_t row = 0; row <= sheet->rows * BLOCK_CELLS; row++)
        memset(&relief->heights[sheet->z + RELIEF_RIM + row][sheet->x + RELIEF_RIM], UNKNOWN_HEIGHT,
               width * sizeof(int32_t));
    size_t rows = (size_t)layer->rows.end - layer->rows.first + 2 * RELIEF_RIM + 1;
    memset(relief->known + layer->rows.first - RELIEF_RIM, 0, rows * sizeof(BitRow));
}

bool srt_layer_add_sheet(const Grid *grid, const Floors *floors, const Layers *layers, const Layer *layer,
                         Relief *relief, TileDraft *draft) {
    Painter painter = {grid, floors, relief};
    Sheet sheet = sheet_around(grid, layer, draft);
    clear(relief, layer, &sheet);
    for (uint32_t member = 0; member < layer->member_count; member++)
        paint_run(&painter, layer_run(layers, layer, member));
    for (uint32_t member = 0; member < layer->member_count; member++)
        paint_around_run(&painter, layer_run(layers, layer, member));
    spread(&painter, (Stretch){layer->rows.first - 1, layer->rows.end + 1});
    if (grid->margin == 0) // then there may have been no floor around the runs
        spread(&painter, (Stretch){layer->rows.first - 2, layer->rows.end + 2});
    return ARRAY_PUSH(grid->host, draft->sheets, sheet) &&
           KERNEL_SELECT(grid->host, srt_relief_fit)(grid, relief, draft);
}
