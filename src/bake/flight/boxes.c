// Searches are fastest through few, plump boxes. So the largest aligned cubes are taken first, as an octree would take
// them, and each then grows on all sides in turn for as long as it can.
#include "bake/flight/cells.h"

#include "base/bits.h"

// A box that is growing, and the cells along X that are set in all of its rows.
typedef struct Growth {
    AirBox box;
    uint32_t common;
} Growth;

static uint32_t box_run(const AirBox *box) {
    return cells_run(box->min[0], box->max[0]);
}

void srt_cells_flip(Cells cells, const AirBox *box) {
    uint32_t run = box_run(box);
    for (int32_t y = box->min[1]; y < box->max[1]; y++)
        for (int32_t z = box->min[2]; z < box->max[2]; z++)
            *cells_row(cells, y, z) ^= run;
}

static uint32_t common_cells(Cells cells, const AirBox *box) {
    uint32_t common = UINT32_MAX;
    for (int32_t y = box->min[1]; y < box->max[1] && common; y++)
        for (int32_t z = box->min[2]; z < box->max[2]; z++)
            common &= *cells_row(cells, y, z);
    return common;
}

static bool grow_face(Cells cells, int face, Growth *growth) {
    int axis = face / 2;
    AirBox slice = growth->box;
    slice.min[axis] = (int16_t)(face & 1 ? slice.max[axis] : slice.min[axis] - 1);
    slice.max[axis] = (int16_t)(slice.min[axis] + 1);
    if (slice.min[axis] < 0 || slice.max[axis] > (axis == 1 ? cells.layers : CHUNK_CELLS))
        return false;
    uint32_t common = axis == 0 ? growth->common : growth->common & common_cells(cells, &slice);
    if (box_run(&slice) & ~common)
        return false;
    growth->common = common;
    if (face & 1)
        growth->box.max[axis]++;
    else
        growth->box.min[axis]--;
    return true;
}

static AirBox grow(Cells cells, Growth growth) {
    for (uint32_t open = (1 << BOX_FACES) - 1; open;)
        for (uint32_t left = open; left; left &= left - 1)
            if (!grow_face(cells, bits_lowest(left), &growth))
                open &= ~(UINT32_C(1) << bits_lowest(left));
    return growth.box;
}

// Takes the cubes of one row of them. Only Y and Z of `cube` are set.
static bool take_cubes(const sortie_host *host, Cells cells, AirBox cube, AirBoxes *boxes) {
    int32_t size = cube.max[1] - cube.min[1];
    uint32_t common = common_cells(cells, &cube);
    for (int32_t x = 0; x < CHUNK_CELLS && common >> x; x += size) {
        if (cells_run(x, x + size) & ~common)
            continue;
        cube.min[0] = (int16_t)x;
        cube.max[0] = (int16_t)(x + size);
        AirBox box = grow(cells, (Growth){cube, common});
        if (!ARRAY_PUSH(host, *boxes, box))
            return false;
        srt_cells_flip(cells, &box);
        common &= ~box_run(&box);
    }
    return true;
}

bool srt_cells_to_boxes(const sortie_host *host, Cells cells, uint32_t areas, AirBoxes *boxes) {
    for (int32_t size = CHUNK_CELLS; size > 0; size /= 2)
        for (int32_t y = 0; y + size <= cells.layers; y += size)
            for (int32_t z = 0; z < CHUNK_CELLS; z += size) {
                if (!*cells_row(cells, y, z))
                    continue;
                AirBox cube = {{0, (int16_t)y, (int16_t)z}, {0, (int16_t)(y + size), (int16_t)(z + size)}, areas};
                if (!take_cubes(host, cells, cube, boxes))
                    return false;
            }
    return true;
}
