// One pass over the boxes keeps each with a chance in proportion to its part of the cube round the sphere. A draw that
// misses the sphere is made again.
#include "path/flight/pick.h"

enum { MOST_DRAWS = 64 };

typedef struct Lottery {
    const Flight *flight;
    const AirPick *pick;
    Random *random;
    sortie_bounds cube;
    double total; // cubic metres so far
    Air winner;
} Lottery;

static sortie_bounds part_in_cube(const Lottery *lottery, Air air) {
    return (sortie_bounds){air_closest(air, lottery->cube.min), air_closest(air, lottery->cube.max)};
}

static void enter_chunk(void *user, const Chunk *chunk) {
    Lottery *lottery = user;
    const AirPick *pick = lottery->pick;
    for (uint32_t box = 0; box < chunk->boxes.count; box++) {
        Air air = {chunk, box};
        if (air_box(air)->areas & pick->forbidden_areas ||
            (pick->component != ANY_COMPONENT && air_component(lottery->flight, air) != pick->component) ||
            vec3_distance(air_closest(air, pick->centre), pick->centre) > pick->radius)
            continue;
        sortie_bounds part = part_in_cube(lottery, air);
        Vec3 size = vec3_subtract(part.max, part.min);
        double volume = size.x * size.y * size.z;
        lottery->total += volume;
        if (random_unit(lottery->random) * lottery->total <= volume)
            lottery->winner = air;
    }
}

AirPlace srt_flight_pick(const Flight *flight, const AirPick *pick, Random *random) {
    Vec3 reach = {pick->radius, pick->radius, pick->radius};
    Lottery lottery = {flight, pick, random,
                       .cube = {vec3_subtract(pick->centre, reach), vec3_add(pick->centre, reach)}};
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        lottery.total = 0;
        srt_flight_visit_chunks(flight, srt_flight_range(flight, lottery.cube, 0), enter_chunk, &lottery);
        if (!lottery.winner.chunk)
            return (AirPlace){.position = pick->centre};
        sortie_bounds part = part_in_cube(&lottery, lottery.winner);
        Vec3 point = {.x = random_between(random, part.min.x, part.max.x)};
        point.y = random_between(random, part.min.y, part.max.y);
        point.z = random_between(random, part.min.z, part.max.z);
        if (vec3_distance(point, pick->centre) <= pick->radius)
            return (AirPlace){lottery.winner, point};
    }
    return (AirPlace){lottery.winner, air_closest(lottery.winner, pick->centre)};
}
