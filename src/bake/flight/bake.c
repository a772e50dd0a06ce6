#include <sortie/flight.h>

#include "bake/flight/update.h"
#include "base/error.h"

enum { MOST_CHUNKS = 1 << 20 };

void sortie_flight_settings_init(sortie_flight_settings *settings) {
    *settings = (sortie_flight_settings){.size = sizeof *settings, .radius = 0.4F, .cell = 0.25F, .headroom = 30};
}

static sortie_status find_bounds(const sortie_map *map, const sortie_flight_settings *settings, sortie_bounds *bounds,
                                 sortie_error *error) {
    *bounds = settings->bounds;
    if (settings->bounded) {
        TRY(srt_check_position("settings.bounds.min", bounds->min, error));
        return srt_check_position("settings.bounds.max", bounds->max, error);
    }
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    TRY(srt_check_range("settings.headroom", settings->headroom, 0, SORTIE_MAX_COORDINATE, error));
    TRY(sortie_geometry_get_info(map->geometry, &info, error));
    if (info.shape_count == 0)
        return FAIL(error, SORTIE_ERROR_STATE,
                    "the map has no shapes yet, so settings.bounds must say where the air is");
    *bounds = info.bounds;
    bounds->max.y += settings->headroom;
    return SORTIE_OK;
}

static sortie_status make_grid(const sortie_map *map, const sortie_flight_settings *settings, FlightGrid *grid,
                               sortie_error *error) {
    sortie_bounds bounds;
    *grid = (FlightGrid){.radius = settings->radius, .cell = settings->cell, .max = {1, 1, 1}};
    TRY(srt_flight_check_grid(grid, error));
    TRY(find_bounds(map, settings, &bounds, error));
    const double low[3] = {bounds.min.x, bounds.min.y, bounds.min.z},
                 high[3] = {bounds.max.x, bounds.max.y, bounds.max.z};
    for (int axis = 0; axis < 3; axis++) {
        if (low[axis] > high[axis])
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "settings.bounds is inside out");
        grid->min[axis] = floor_to_int(low[axis] / grid->cell);
        grid->max[axis] = MAX(-floor_to_int(-high[axis] / grid->cell), grid->min[axis] + 1);
    }
    return srt_flight_check_grid(grid, error);
}

static sortie_status bake_all(Flight *flight, sortie_error *error) {
    double count = chunk_range_size(srt_flight_range(flight, srt_flight_bounds(flight), 0));
    if (count > MOST_CHUNKS && !flight->map->coverage.partial)
        return FAIL(error, SORTIE_ERROR_LIMIT,
                    "the flight volume would have %.0f chunks, and the most is %d; use larger cells or smaller bounds",
                    count, MOST_CHUNKS);
    return srt_flight_update(flight, UINT32_MAX, error);
}

sortie_status sortie_flight_bake(sortie_map *map, const sortie_flight_settings *settings, sortie_error *error) {
    sortie_flight_settings defaults;
    sortie_flight_settings_init(&defaults);
    settings = settings ? settings : &defaults;
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(settings, error));
    if (!map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE,
                    "the map was saved without its shapes, which a flight volume is made from");
    FlightGrid grid;
    TRY(make_grid(map, settings, &grid, error));
    Flight *flight = srt_flight_create(map, &grid);
    sortie_status status = flight ? bake_all(flight, error) : FAIL_MEMORY(error);
    srt_flight_destroy(status == SORTIE_OK ? map->flight : flight);
    if (status == SORTIE_OK)
        map->flight = flight;
    return status;
}
