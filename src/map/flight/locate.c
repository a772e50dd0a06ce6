// Finding the air at or near a point.
#include "map/flight/flight.h"

#include "collision/cast.h"

// Metres by which a point is raised before its side of the walls is judged, so that one on a floor is above it.
static const double LIFT = 0.05;

typedef struct NearestQuery {
    const Flight *flight;
    Vec3 position;
    uint32_t component;
    const sortie_geometry *walls; // if set, only points in sight count
    double squared;               // the distance to beat
    AirPlace best;
} NearestQuery;

Air srt_flight_locate(const Flight *flight, Vec3 position) {
    const FlightGrid *grid = &flight->grid;
    const double scaled[3] = {position.x / grid->cell, position.y / grid->cell, position.z / grid->cell};
    int32_t cell[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!(scaled[axis] >= grid->min[axis] && scaled[axis] < grid->max[axis]))
            return (Air){0};
        cell[axis] = floor_to_int(scaled[axis]);
    }
    const Chunk *chunk = chunk_at(&flight->chunks, chunk_of_cell(cell[0]), chunk_of_cell(cell[2]));
    for (uint32_t box = 0; chunk && box < chunk->boxes.count; box++)
        if (air_holds_cell((Air){chunk, box}, cell))
            return (Air){chunk, box};
    return (Air){0};
}

static Vec3 lifted(Vec3 position) {
    return (Vec3){position.x, position.y + LIFT, position.z};
}

static void search_chunk(void *user, const Chunk *chunk) {
    NearestQuery *query = user;
    double half = CHUNK_CELLS * chunk->cell / 2;
    double x = MAX(fabs(chunk->origin[0] * chunk->cell + half - query->position.x) - half, 0.0);
    double z = MAX(fabs(chunk->origin[2] * chunk->cell + half - query->position.z) - half, 0.0);
    for (uint32_t box = 0; box < chunk->boxes.count && x * x + z * z < query->squared; box++) {
        Air air = {chunk, box};
        Vec3 point = air_closest(air, query->position), offset = vec3_subtract(point, query->position);
        double squared = vec3_dot(offset, offset);
        if (squared >= query->squared ||
            (query->component != ANY_COMPONENT && air_component(query->flight, air) != query->component) ||
            (query->walls && srt_ray_is_blocked(query->walls, lifted(query->position), point, SHAPES_ALL)))
            continue;
        query->squared = squared;
        query->best = (AirPlace){air, point};
    }
}

// Looks ever further, so that a wide reach costs nothing when air is near.
static AirPlace search_outward(NearestQuery query, double reach) {
    const Flight *flight = query.flight;
    sortie_bounds bounds = bounds_add(srt_flight_bounds(flight), query.position);
    reach = MIN(reach, vec3_distance(bounds.min, bounds.max));
    query.best.position = query.position;
    double range = flight->grid.radius + 2.0 * flight->grid.cell;
    for (bool last = false; !last && !query.best.air.chunk;) {
        last = range >= reach;
        range = MIN(range, reach);
        query.squared = range * range;
        ChunkRange near = srt_flight_range(flight, (sortie_bounds){query.position, query.position}, range);
        srt_flight_visit_chunks(flight, near, search_chunk, &query);
        range *= 4;
    }
    return query.best;
}

AirPlace srt_flight_nearest(const Flight *flight, Vec3 position, double reach, uint32_t component) {
    Air air = srt_flight_locate(flight, position);
    if (air.chunk && (component == ANY_COMPONENT || air_component(flight, air) == component))
        return (AirPlace){air, position};
    return search_outward((NearestQuery){.flight = flight, .position = position, .component = component}, reach);
}

AirPlace srt_flight_snap(const Flight *flight, Vec3 position, double reach) {
    const sortie_map *map = flight->map;
    AirPlace place = {srt_flight_locate(flight, position), position};
    NearestQuery query = {.flight = flight, .position = position, .component = ANY_COMPONENT, .walls = map->geometry};
    if (!place.air.chunk && map->has_shapes)
        place = search_outward(query, reach);
    query.walls = NULL;
    return place.air.chunk ? place : search_outward(query, reach);
}
