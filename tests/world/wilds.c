#include "wilds.h"

#include "base/error.h"
#include "base/random.h"

enum { SPACING = 2, MOST_SAMPLES = 100, BOULDER_SPACING = 12, BOULDER_SIZE = 3 };

// Heights are whole 64ths, so that neighbouring patches agree to the bit.
Vec3 wilds_point(double x, double z) {
    return (Vec3){x, round(64 * (3 * sin(x / 23) * cos(z / 31) + sin((x + z) / 11))) / 64, z};
}

static sortie_status add_hills(sortie_geometry *geometry, sortie_bounds box, sortie_error *error) {
    float heights[MOST_SAMPLES * MOST_SAMPLES];
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = (Vec3){floor(box.min.x / SPACING) * SPACING, 0, floor(box.min.z / SPACING) * SPACING};
    sortie_heightmap hills;
    sortie_heightmap_init(&hills);
    hills.spacing = SPACING;
    hills.columns = (uint32_t)((box.max.x - placement.position.x) / SPACING) + 2;
    hills.rows = (uint32_t)((box.max.z - placement.position.z) / SPACING) + 2;
    hills.heights = heights;
    if (hills.columns > MOST_SAMPLES || hills.rows > MOST_SAMPLES)
        return FAIL(error, SORTIE_ERROR_LIMIT, "the box is too wide");
    for (uint32_t row = 0; row < hills.rows; row++)
        for (uint32_t column = 0; column < hills.columns; column++)
            heights[row * hills.columns + column] =
                (float)wilds_point(placement.position.x + column * SPACING, placement.position.z + row * SPACING).y;
    return sortie_geometry_add_heightmap(geometry, &hills, &placement, NULL, error);
}

// Each square has one, clear of the square's edges.
static sortie_status add_boulder(sortie_geometry *geometry, int32_t column, int32_t row, sortie_error *error) {
    Random random = random_make(hash_combine((uint64_t)column, (uint64_t)row));
    double x = column * BOULDER_SPACING + BOULDER_SIZE + floor(random_unit(&random) * 2 * BOULDER_SIZE);
    double z = row * BOULDER_SPACING + BOULDER_SIZE + floor(random_unit(&random) * 2 * BOULDER_SIZE);
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = wilds_point(x, z);
    return sortie_geometry_add_box(geometry, (Vec3){BOULDER_SIZE, 2 * BOULDER_SIZE, BOULDER_SIZE}, &placement, NULL,
                                   error);
}

sortie_status wilds_add(sortie_geometry *geometry, sortie_bounds box, sortie_error *error) {
    for (int32_t row = floor_to_int(box.min.z / BOULDER_SPACING); row * BOULDER_SPACING <= box.max.z; row++)
        for (int32_t column = floor_to_int(box.min.x / BOULDER_SPACING); column * BOULDER_SPACING <= box.max.x;
             column++)
            TRY(add_boulder(geometry, column, row, error));
    return add_hills(geometry, box, error);
}

sortie_status wilds_supply(void *user, sortie_tile_request *request, sortie_error *error) {
    Wilds *wilds = user;
    wilds->requests++;
    request->later = wilds->delays > 0;
    wilds->delays -= request->later;
    return request->later ? SORTIE_OK : wilds_add(request->geometry, request->bounds, error);
}

sortie_status wilds_open(const sortie_host *host, Wilds *wilds, float radius, sortie_map **map, sortie_error *error) {
    sortie_geometry *geometry;
    *map = NULL;
    TRY(sortie_geometry_create(host, &geometry, error));
    sortie_status status = sortie_map_create(geometry, NULL, map, error);
    sortie_geometry_destroy(geometry);
    sortie_bubble_settings bubbles;
    sortie_bubble_settings_init(&bubbles);
    bubbles.radius = radius;
    bubbles.supply = wilds_supply;
    bubbles.user = wilds;
    return status == SORTIE_OK ? sortie_map_set_bubbles(*map, &bubbles, error) : status;
}
