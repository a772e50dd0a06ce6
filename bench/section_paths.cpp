// A path includes snapping both ends and finding the corners. Only pairs that both sides join are timed: Detour
// searches all that it can reach before it gives up on the others, which would flatter us.
#include "bench.h"
#include "peer_embree.h"
#include "peer_recast.h"

namespace {

// Beside a step the stored ground may be a riser and a cell height too low, so the lower line starts above that.
constexpr double step_clearance_cells = 2, chest_share = 2.0 / 3;

struct Agreement {
    size_t detour_joins = 0, we_join = 0, through_walls = 0;
    std::vector<Pair> shared;
    double our_length = 0, detour_length = 0;
    std::string first_wall;
};

// The first stretch that meets a source triangle, above step height or at the chest.
std::string find_wall(const BenchLevel &level, const EmbreeScene &judge, const Polyline &line) {
    const sortie_body &body = level.settings.body;
    for (double lift : {body.climb + step_clearance_cells * level.settings.cell_height, body.height * chest_share})
        for (size_t index = 1; index < line.size(); index++)
            if (judge.is_blocked(raised(line[index - 1], lift), raised(line[index], lift)))
                return describe(line[index - 1]) + " and " + describe(line[index]);
    return "";
}

void look_for_walls(const BenchLevel &level, Navigator &ours, Agreement &agreement) {
    EmbreeScene judge(level, true);
    Polyline line;
    ours.request.follow_ground = true;
    for (size_t index = 0; index < level.pairs.size(); index++) {
        ours.find_path(level.pairs[index], line);
        std::string wall = find_wall(level, judge, line);
        if (!wall.empty() && agreement.through_walls++ == 0)
            agreement.first_wall =
                format("%s: pair %zu meets a wall between %s\n", level.name.c_str(), index + 1, wall.c_str());
    }
    ours.request.follow_ground = false;
}

Agreement compare(const BenchLevel &level, Navigator &ours, DetourNavigator &detour) {
    Agreement agreement;
    Polyline our_line, detour_line;
    for (const Pair &pair : level.pairs) {
        bool we_join = ours.find_path(pair, our_line), detour_joins = detour.find_path(pair, detour_line);
        agreement.we_join += we_join;
        agreement.detour_joins += detour_joins;
        if (!we_join || !detour_joins)
            continue;
        agreement.shared.push_back(pair);
        agreement.our_length += length_of(our_line);
        agreement.detour_length += length_of(detour_line);
    }
    look_for_walls(level, ours, agreement);
    return agreement;
}

template <typename Side> std::function<double()> time_pairs(Side &side, const std::vector<Pair> &pairs) {
    return timed([&] {
        Polyline line;
        for (const Pair &pair : pairs)
            side.find_path(pair, line);
        return line;
    });
}

struct Totals {
    std::vector<double> other_speed_ups;
    double shared = 0, detour_joins = 0, through_walls = 0, our_length = 0, detour_length = 0;
    std::string walls;
};

void measure(Bench &bench, const BenchLevel &level, const Table &table, Totals &totals) {
    Navigator ours(level);
    DetourNavigator detour(level);
    Agreement agreement = compare(level, ours, detour);
    Duel times = duel(bench.rounds, time_pairs(ours, agreement.shared), time_pairs(detour, agreement.shared));
    auto shared = static_cast<double>(agreement.shared.size());
    table.row({level.name, format("%.1f", ours.table_seconds * 1e3), format("%.2f", times.first_seconds * 1e6 / shared),
               format("%.2f", times.second_seconds * 1e6 / shared), format("%.2f", times.speed_up),
               format("%zu", agreement.detour_joins), format("%.0f", shared), format("%zu", agreement.we_join),
               format("%zu", agreement.through_walls), format("%.4f", agreement.our_length / agreement.detour_length)});
    if (level.map_wide)
        bench.targets.at_least("map-wide path speed over Detour's, " + level.name, times.speed_up, 10, "x");
    else
        totals.other_speed_ups.push_back(times.speed_up);
    totals.shared += shared;
    totals.detour_joins += static_cast<double>(agreement.detour_joins);
    totals.through_walls += static_cast<double>(agreement.through_walls);
    totals.our_length += agreement.our_length;
    totals.detour_length += agreement.detour_length;
    totals.walls += agreement.first_wall;
}

void run(Bench &bench) {
    Table table({"level", "tables ms", "Sortie us", "Detour us", "speed-up", "Detour joins", "both join", "we join",
                 "through walls", "length ratio"});
    Totals totals;
    for (const BenchLevel *level : bench.levels.set())
        measure(bench, *level, table, totals);
    if (!totals.walls.empty())
        std::printf("\n%s", totals.walls.c_str());
    if (!totals.other_speed_ups.empty())
        bench.targets.at_least("path speed over Detour's on the other levels, geometric mean",
                               geometric_mean(totals.other_speed_ups), 2, "x");
    if (totals.detour_joins == 0)
        return;
    bench.targets.at_least("pairs joined, of those that Detour joins", 100 * totals.shared / totals.detour_joins, 99,
                           "%");
    bench.targets.at_most("paths through a wall", totals.through_walls, 0, "");
    bench.targets.at_most("mean path length over Detour's", totals.our_length / totals.detour_length, 1, "x");
}

const Section section(30, "paths", "path speed, reach and length, against Detour", run);

} // namespace
