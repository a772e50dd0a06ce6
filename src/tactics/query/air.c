// Candidates in the air, and ways for agents that can fly.
#include "tactics/tactics.h"

#include "agent/flight/stages.h"

// So that the grid's points do not fall on the faces of cells.
static const double GRID_SHIFT = 0.50137;

typedef struct AirGrid {
    Run *run;
    const sortie_source *source;
    Vec3 centre;
    double radius;
} AirGrid;

static void offer_box(const AirGrid *grid, Air air) {
    sortie_bounds box = air_bounds(air), near = bounds_around(grid->centre, grid->radius);
    double spacing = grid->source->spacing;
    int32_t first[3], end[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        first[axis] = -floor_to_int(GRID_SHIFT - MAX(vec3_axis(box.min, axis), vec3_axis(near.min, axis)) / spacing);
        end[axis] = -floor_to_int(GRID_SHIFT - MIN(vec3_axis(box.max, axis), vec3_axis(near.max, axis)) / spacing);
    }
    for (int32_t y = first[1]; y < end[1]; y++)
        for (int32_t z = first[2]; z < end[2] && grid->run->status == SORTIE_OK; z++)
            for (int32_t x = first[0]; x < end[0]; x++) {
                Vec3 point = vec3_scale((Vec3){x + GRID_SHIFT, y + GRID_SHIFT, z + GRID_SHIFT}, spacing);
                double distance = vec3_distance(point, grid->centre);
                if (distance >= grid->source->inner_radius && distance <= grid->radius)
                    srt_run_add_in_air(grid->run, (AirPlace){air, air_closest(air, point)});
            }
}

static void offer_chunk(void *user, const Chunk *chunk) {
    const AirGrid *grid = user;
    for (Air air = {chunk, 0}; air.box < chunk->boxes.count; air.box++)
        if (costs_allow_step(grid->run->terrain->costs, 0, air_box(air)->areas) &&
            bounds_overlap(air_bounds(air), bounds_around(grid->centre, grid->radius)))
            offer_box(grid, air);
}

void srt_run_gather_air(Run *run, const sortie_source *source, Vec3 centre, double radius) {
    const Flight *flight = run->terrain->map->flight;
    if (flight)
        srt_flight_visit_chunks(flight, srt_flight_range(flight, (sortie_bounds){centre, centre}, radius), offer_chunk,
                                &(AirGrid){run, source, centre, radius});
}

Air srt_run_air_near(const Run *run, Vec3 position) {
    return run->agent->settings.movement == SORTIE_WALKS
               ? (Air){0}
               : srt_flight_snap(run->terrain->map->flight, position, AIR_REACH).air;
}

bool srt_run_can_fly_to(const Run *run, Air own, const Candidate *candidate) {
    if (!own.chunk)
        return false;
    const Flight *flight = run->terrain->map->flight;
    Air air = candidate->air.chunk ? candidate->air : srt_run_air_near(run, candidate->place.position);
    return air.chunk && air_component(flight, air) == air_component(flight, own);
}

// Leaves the way in the flock's search. Most are straight, and cost one ray.
static sortie_flight_search *find_flight(Run *run, Vec3 from, const Candidate *candidate) {
    Crowd *crowd = run->tactics->crowd;
    sortie_flight_request request;
    sortie_flight_request_init(&request);
    request.from = from;
    request.to = candidate->place.position;
    request.filter = run->terrain->filter;
    sortie_flight_search *search = srt_flock_search(crowd, run->terrain);
    return srt_flight_find(search, &request) || srt_run_fail_memory(run) ? search : NULL;
}

sortie_flood_answer srt_run_measure_flight(Run *run, Vec3 from, const Candidate *candidate) {
    const sortie_flight_search *search = find_flight(run, from, candidate);
    if (!search || search->path.outcome != SORTIE_COMPLETE || search->path.cost > run->query->settings.cost_limit)
        return (sortie_flood_answer){SORTIE_UNREACHABLE, INFINITY, INFINITY};
    return (sortie_flood_answer){SORTIE_COMPLETE, (float)search->path.length, (float)search->path.cost};
}

void srt_run_sample_flight(Run *run, const Candidate *candidate, double spacing, uint32_t most, PathVisitor *visit,
                           void *user) {
    const sortie_flight_search *search = find_flight(run, run->agent->position, candidate);
    for (uint32_t leg = 1; search && leg < search->line.count; leg++) {
        Vec3 from = search->line.items[leg - 1].position, to = search->line.items[leg].position;
        double length = vec3_distance(from, to);
        int32_t count = 1 + floor_to_int(length / MAX(spacing, search->path.length / most));
        for (int32_t index = 0; index < count; index++)
            visit(user, vec3_lerp(from, to, (index + 0.5) / count), length / count);
    }
}
