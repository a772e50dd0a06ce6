// The public calls for exposure and byways.
#include "world/world.h"

#include "agent/settings.h"
#include "base/error.h"
#include "tactics/byway.h"
#include "tactics/layout/exposure.h"

_Static_assert(SORTIE_BYWAY_MAX_VIAS == MOST_VIAS, "the public limit is the search's");

void sortie_byway_request_init(sortie_byway_request *request) {
    *request = (sortie_byway_request){.size = sizeof *request, .terrain = {1}, .most_detour = 40};
}

void sortie_byway_init(sortie_byway *byway) {
    *byway = (sortie_byway){.size = sizeof *byway};
}

static sortie_status begin_map(sortie_world *world, const sortie_exposure_settings *settings, ExposureMap *map,
                               sortie_error *error) {
    Agent *agent;
    TRY(srt_exposure_check_settings(settings, error));
    TRY(srt_world_find_agent(world, settings->agent, &agent, error));
    srt_exposure_begin(&world->tactics, settings, map);
    return SORTIE_OK;
}

sortie_status sortie_exposure_measure(sortie_world *world, const sortie_exposure_settings *settings,
                                      const sortie_vec3 *positions, float *exposures, uint32_t count,
                                      sortie_outcome *outcome, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_POINTER(positions, error));
    TRY(CHECK_POINTER(exposures, error));
    for (uint32_t i = 0; i < count; i++)
        TRY(srt_check_position("positions", positions[i], error));
    ExposureMap map;
    TRY(srt_world_prepare_casts(world, error));
    TRY(begin_map(world, settings, &map, error));
    do
        for (uint32_t i = 0; i < count; i++)
            exposures[i] = srt_exposure_at(&map, positions[i]);
    while (srt_exposure_flush(&map));
    if (outcome)
        *outcome = map.owed ? SORTIE_PENDING : SORTIE_COMPLETE;
    return srt_world_check_memory(world, error);
}

typedef struct Tolls {
    const sortie_byway_request *request;
    ExposureMap map;
} Tolls;

static double sum_tolls(void *user, Vec3 position) {
    Tolls *tolls = user;
    const sortie_byway_request *request = tolls->request;
    double own = request->toll ? request->toll(request->user, position) : 0;
    return (own > 0 ? MIN(own, MOST_PRICE) : 0) + tolls->map.settings.price * srt_exposure_at(&tolls->map, position);
}

sortie_status sortie_byway_find(sortie_world *world, const sortie_byway_request *request, sortie_byway *byway,
                                sortie_error *error) {
    static const Field fields[] = {FIELD_POSITION(sortie_byway_request, from), FIELD_POSITION(sortie_byway_request, to),
                                   FIELD_IN(sortie_byway_request, most_detour, 0, MOST_LENGTH)};
    TRY(CHECK_STRUCT(request, error));
    TRY(CHECK_STRUCT(byway, error));
    TRY(srt_fields_check("request", request, FIELDS(fields), error));
    TRY(sortie_terrain_get(world, request->terrain, NULL, NULL, error));
    TRY(srt_world_prepare_casts(world, error));
    Tolls tolls = {.request = request};
    if (request->exposure)
        TRY(begin_map(world, request->exposure, &tolls.map, error));
    const Terrain *terrain = &world->terrains.items[request->terrain.id - 1];
    BywayQuery query = {.terrain = terrain,
                        .from = srt_map_locate(terrain->map, (sortie_location){.position = request->from}, NULL),
                        .to = srt_map_locate(terrain->map, (sortie_location){.position = request->to}, NULL),
                        .most_detour = request->most_detour,
                        .toll = sum_tolls,
                        .user = &tolls};
    Byway way;
    do
        world->crowd.short_of_memory |= !srt_byway_find(&query, &way);
    while (srt_exposure_flush(&tolls.map));
    TRY(srt_world_check_memory(world, error));
    *byway = (sortie_byway){
        .size = sizeof *byway, .via_count = way.via_count, .length = way.length, .cost = way.cost, .toll = way.toll};
    memcpy(byway->vias, way.vias, sizeof way.vias);
    if (way.found)
        byway->outcome = tolls.map.owed ? SORTIE_PENDING : SORTIE_COMPLETE;
    else
        byway->outcome = query.from.face.tile && query.to.face.tile ? SORTIE_UNREACHABLE : SORTIE_OFF_MESH;
    return SORTIE_OK;
}
