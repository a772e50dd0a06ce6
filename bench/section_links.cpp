// Generating links on a map that is baked already, beside Recast's whole bake. The ray tree is no part of either.
#include "bench.h"
#include "ours.h"
#include "peer_recast.h"

#include <sortie/links.h>

#include <algorithm>

namespace {

// Each round starts from a map without links.
double time_links(sortie_map *map) {
    call(sortie_map_generate_links, map, sortie_bool{false}, nullptr);
    double start = thread_seconds();
    call(sortie_map_generate_links, map, sortie_bool{true}, nullptr);
    return thread_seconds() - start;
}

void run(Bench &bench) {
    Table table({"level", " links", "Sortie ms", "Recast bake ms", "share %"});
    std::vector<double> shares;
    for (const BenchLevel *level : bench.levels.set()) {
        Owned<sortie_map> map = bake(*level);
        call(sortie_geometry_prepare, sortie_map_get_geometry(map.get()));
        Duel times = duel(
            bench.rounds, [&] { return time_links(map.get()); }, timed([&] { return recast_bake(*level); }));
        auto info = initial(sortie_map_info_init);
        call(sortie_map_get_info, map.get(), &info);
        shares.push_back(100 / times.speed_up);
        table.row({level->name, format("%u", info.link_count), format("%.1f", times.first_seconds * 1e3),
                   format("%.1f", times.second_seconds * 1e3), format("%.1f", shares.back())});
    }
    if (!shares.empty())
        bench.targets.at_most("generating links, as a share of Recast's bake, worst level",
                              *std::max_element(shares.begin(), shares.end()), 25, "%");
}

const Section section(15, "links", "generating links, against Recast's bake", run);

} // namespace
