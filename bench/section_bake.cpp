// Both sides go from plain triangles to a mesh that answers queries. The ray tree is no part of that.
#include "bench.h"
#include "peer_recast.h"

#include <algorithm>

namespace {

void run(Bench &bench) {
    Table table({"level", "triangles", "Sortie ms", "Recast ms", "speed-up"});
    std::vector<double> speed_ups;
    for (const BenchLevel *level : bench.levels.set()) {
        Duel times =
            duel(bench.rounds, timed([&] { return bake(*level); }), timed([&] { return recast_bake(*level); }));
        speed_ups.push_back(times.speed_up);
        table.row({level->name, format("%u", level->triangle_count()), format("%.1f", times.first_seconds * 1e3),
                   format("%.1f", times.second_seconds * 1e3), format("%.2f", times.speed_up)});
    }
    if (speed_ups.empty())
        return;
    bench.targets.at_least("bake speed over Recast's, geometric mean", geometric_mean(speed_ups), 4, "x");
    bench.targets.at_least("bake speed over Recast's, worst level",
                           *std::min_element(speed_ups.begin(), speed_ups.end()), 2.5, "x");
}

const Section section(10, "bake", "bake time on one thread, against Recast", run);

} // namespace
