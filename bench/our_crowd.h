// Sortie's agents, stepped as a game without physics would: each body takes the location that is proposed.
#ifndef SORTIE_BENCH_OUR_CROWD_H
#define SORTIE_BENCH_OUR_CROWD_H

#include "ours.h"

#include <sortie/world.h>

constexpr float crowd_step_seconds = 1.0F / 30;

struct Trip {
    sortie_vec3 from, to;
};

// Between random points that a path joins. No two start at one point.
std::vector<Trip> draw_trips(Navigator &ours, size_t count);

// The level on which crowds are timed, or null if there is none.
const BenchLevel *find_crowd_level(Levels &levels);

struct OurCrowd {
    explicit OurCrowd(sortie_map *map);
    sortie_agent add(sortie_vec3 position);
    void step();
    void follow_proposals();
    double mean_speed() const;

    Owned<sortie_world> world{nullptr, sortie_world_destroy};
    std::vector<sortie_report> reports;
    std::vector<sortie_proposal> proposals;
};

#endif
