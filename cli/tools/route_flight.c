// Flights, given in the form of walks so that the same code prints and draws both.
#include "tools/route.h"

#include "tools/progress.h"

#include <sortie/flight.h>

#include <stdlib.h>

static sortie_status fly_route(sortie_flight_search *search, sortie_flight_request request, Route *route,
                               sortie_error *error) {
    request.from = route->from;
    request.to = route->to;
    sortie_flight_path path;
    sortie_flight_path_init(&path);
    sortie_status status = sortie_flight_path_find(search, &request, &path, error);
    if (status != SORTIE_OK)
        return status;
    sortie_vec3 *points = memory_allocate(path.point_count, sizeof *points);
    status = sortie_flight_path_get_points(search, points, path.point_count, error);
    route->path = (sortie_path){.outcome = path.outcome, .point_count = path.point_count, .length = path.length};
    route->points = memory_allocate(path.point_count, sizeof *route->points);
    for (uint32_t index = 0; index < path.point_count; index++)
        route->points[index] = (sortie_path_point){.location.position = points[index]};
    free(points);
    return status;
}

bool routes_fly(const sortie_map *map, const RouteOptions *options, const sortie_filter_settings *costs, Routes *routes,
                Failure *failure) {
    sortie_flight_request request;
    sortie_flight_request_init(&request);
    request.nearest = options->nearest;
    request.turn_radius = options->turn_radius;
    request.preferred_height = options->fly_height;
    sortie_flight_search *search = NULL;
    sortie_error error;
    sortie_status status = sortie_flight_search_create(map, &search, &error);
    if (status == SORTIE_ERROR_STATE)
        return REFUSE(failure, "--fly needs a flight volume: give --flight RADIUS, here or to bake");
    sortie_filter_settings untabled = *costs;
    untabled.tables = false;
    sortie_filter *filter = NULL;
    status = status == SORTIE_OK ? sortie_filter_create(map, &untabled, &filter, &error) : status;
    request.filter = filter;
    Progress progress = progress_start("Finding flights");
    double start = clock_seconds();
    for (size_t index = 0; status == SORTIE_OK && index < routes->count; index++) {
        status = fly_route(search, request, &routes->items[index], &error);
        progress_update(&progress, (uint32_t)index + 1, (uint32_t)routes->count);
    }
    routes->search_seconds = clock_seconds() - start;
    progress_finish(&progress);
    sortie_flight_search_destroy(search);
    sortie_filter_destroy(filter);
    return succeeded(status, &error, failure);
}
