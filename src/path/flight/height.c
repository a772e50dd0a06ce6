// Flying at a height above the ground. The path is cut into short legs, whose ends rise or sink toward that height as
// far as both their legs stay clear; points that then add little are dropped again.
#include "path/flight/search.h"

enum { PASSES = 4, TRIES = 3 };
static const double SPACING = 8;      // cells between points, at least
static const double STEEPEST = 1;     // rise for each metre of path from an end
static const double LOOSENESS = 0.15; // of the height, by which a leg may miss the points that it replaces

static bool cut_up(sortie_flight_search *search, double spacing) {
    const AirPlace *places = search->line.items;
    for (uint32_t index = 0; index + 1 < search->line.count; index++) {
        AirPlace at = places[index];
        Vec3 end = places[index + 1].position;
        int32_t pieces = 1 + floor_to_int(vec3_distance(at.position, end) / spacing);
        for (int32_t piece = 1; piece <= pieces; piece++) {
            if (!ARRAY_PUSH(search->host, search->spare, at))
                return false;
            at = srt_air_ray(search->costs, at, vec3_lerp(places[index].position, end, (double)piece / pieces)).end;
        }
    }
    if (!ARRAY_PUSH(search->host, search->spare, places[search->line.count - 1]))
        return false;
    line_take_spare(search);
    return true;
}

// Where there is no ground below, the present height will do.
static double wanted_height(const sortie_flight_search *search, AirPlace place) {
    const Flight *flight = search->map->flight;
    double bottom = srt_flight_bounds(flight).min.y, cell = flight->grid.cell;
    Vec3 below = {place.position.x, bottom - cell, place.position.z};
    double lowest = srt_air_ray(srt_filter_costs(NULL), place, below).end.position.y;
    if (lowest < bottom + cell / 2)
        return place.position.y;
    return lowest + MAX(search->request.preferred_height - flight->grid.radius - cell / 2, 0.0);
}

// It keeps within a climb of both ends, so that it leaves and meets them on a slope.
static double limit_by_end(double height, Vec3 point, Vec3 end) {
    double rise = STEEPEST * vec2_distance(vec2_of(point), vec2_of(end));
    return CLAMP(height, MIN(end.y - rise, point.y), MAX(end.y + rise, point.y));
}

static void move_point(const sortie_flight_search *search, AirPlace *place) {
    Vec3 to = place->position;
    to.y = limit_by_end(wanted_height(search, *place), place->position, search->line.items[0].position);
    to.y = limit_by_end(to.y, place->position, search->line.items[search->line.count - 1].position);
    for (int attempt = 0; attempt < TRIES && fabs(to.y - place->position.y) > place->air.chunk->cell / 2; attempt++) {
        AirPlace moved = srt_air_ray(&search->shaping, *place, to).end;
        if (air_is_clear(&search->shaping, place[-1], moved.position) &&
            air_is_clear(&search->shaping, moved, place[1].position)) {
            *place = moved;
            return;
        }
        to = vec3_lerp(place->position, moved.position, 0.5);
    }
}

static bool can_replace(const sortie_flight_search *search, const AirPlace *first, const AirPlace *last) {
    Vec3 along = vec3_normalise(vec3_subtract(last->position, first->position));
    for (const AirPlace *place = first + 1; place < last; place++) {
        Vec3 miss = vec3_cross(vec3_subtract(place->position, first->position), along);
        if (vec3_length(miss) > LOOSENESS * search->request.preferred_height)
            return false;
    }
    return air_is_clear(&search->shaping, *first, last->position);
}

static void thin_out(sortie_flight_search *search) {
    AirPlace *places = search->line.items;
    uint32_t kept = 1;
    for (uint32_t first = 0, last = 1; last < search->line.count; first = last++) {
        while (last + 1 < search->line.count && can_replace(search, places + first, places + last + 1))
            last++;
        places[kept++] = places[last];
    }
    search->line.count = kept;
}

bool srt_line_keep_height(sortie_flight_search *search) {
    double height = search->request.preferred_height;
    if (height == 0)
        return true;
    if (!cut_up(search, MAX(SPACING * search->map->flight->grid.cell, height / 2)))
        return false;
    for (int pass = 0; pass < PASSES; pass++)
        for (uint32_t index = 1; index + 1 < search->line.count; index++)
            move_point(search, &search->line.items[index]);
    thin_out(search);
    return true;
}
