// Where a body comes down when it has nothing to stand on.
#include "base/error.h"
#include "collision/cast.h"
#include "map/map.h"

#define LONGEST_FALL 1000 // metres

sortie_status sortie_map_find_landing(const sortie_map *map, sortie_vec3 position, sortie_location *landing,
                                      sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(landing, error));
    TRY(srt_check_position("position", position, error));
    *landing = (sortie_location){.position = position};
    if (!map->has_shapes)
        return SORTIE_OK;
    TRY(srt_geometry_check_prepared(map->geometry, error));
    const MapSettings *settings = &map->settings;
    Vec3 knee = {0, settings->body.climb + settings->cell_height, 0};
    sortie_reach reach = {2 * (settings->body.radius + settings->cell), (float)knee.y, LONGEST_FALL};
    Place place = srt_map_locate(map, *landing, &reach);
    if (place.face.tile && position.y - place.position.y > knee.y &&
        !srt_ray_is_blocked(map->geometry, vec3_add(position, knee), vec3_add(place.position, knee), SHAPES_ALL))
        *landing = place_location(place);
    return SORTIE_OK;
}
