#include "bake/voxel/grid.h"

#include "base/error.h"
#include "base/simd.h"

// A tunnel, step or ramp built to the body's exact measure passes, in spite of rounding in the level's file.
#define LENGTH_SLACK_UNITS 2
#define SLOPE_SLACK_DEGREES 0.05
#define RADIUS_SLACK_CELLS 0.001

static int32_t to_units(double metres) {
    return floor_to_int(metres * UNITS_PER_METRE + 0.5);
}

// From one cell to the next a walkable slope looks like a step, so it must pass for one.
static double highest_step(const MapSettings *settings, double slope) {
    double rise_in_a_cell = settings->cell * srt_sin(slope) / MAX(srt_cos(slope), 1e-6);
    return MAX(settings->body.climb, MIN(rise_in_a_cell, settings->body.height / 2));
}

sortie_status srt_grid_make(const sortie_host *host, const MapSettings *settings, Grid *grid, sortie_error *error) {
    double margin = ceil((double)settings->body.radius / settings->cell - RADIUS_SLACK_CELLS);
    if (margin > MAX_MARGIN_CELLS)
        return FAIL(error, SORTIE_ERROR_LIMIT, "radius %g is more than %d cells of %g m: use a larger cell",
                    settings->body.radius, MAX_MARGIN_CELLS, settings->cell);
    double slope = radians(settings->body.slope + SLOPE_SLACK_DEGREES);
    *grid = (Grid){.host = host, .cell = settings->cell, .margin = (int32_t)margin};
    grid->least_upright = MAX(srt_cos(slope), 1e-3);
    // One more cell shows whether the outermost is a ledge, and one gives the height beyond the tile.
    grid->border = (grid->margin + 2 + LANES / 2 - 1) / (LANES / 2) * (LANES / 2);
    grid->width = TILE_CELLS + 2 * grid->border;
    grid->headroom = MAX(to_units(settings->body.height) - LENGTH_SLACK_UNITS, 2);
    // Below the headroom, a step can lead to only one floor of the next column.
    grid->step = MIN(to_units(highest_step(settings, slope)) + LENGTH_SLACK_UNITS, grid->headroom - 1);
    grid->height_tolerance = to_units(settings->cell_height / 2.0);
    return SORTIE_OK;
}
