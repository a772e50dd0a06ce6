// A path includes snapping both ends and finding the corners. Only pairs that both sides join are timed: Detour
// searches all that it can reach before it gives up on the others, which would flatter us.
#include "bench.h"
#include "peer_embree.h"
#include "peer_recast.h"

#include <cmath>

namespace {

// Beside a step the stored ground may be a riser and a cell height too low, so the lower line starts above that.
constexpr double step_clearance_cells = 2, chest_share = 2.0 / 3;

struct Agreement {
    size_t detour_joins = 0, we_join = 0, through_walls = 0;
    std::vector<Pair> shared;
    double our_length = 0, detour_length = 0, our_cost = 0, detour_cost = 0;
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

// Seen from above, and against the true discs, so that neither side's mesh is the judge.
double cost_of(const BenchLevel &level, const Polyline &line) {
    double cost = 0;
    for (size_t index = 1; index < line.size(); index++) {
        sortie_vec3 from = line[index - 1];
        double x = line[index].x - from.x, z = line[index].z - from.z, length = std::hypot(x, z);
        if (length == 0)
            continue;
        cost += length;
        for (const Bog &bog : level.bogs) {
            double along = ((bog.centre.x - from.x) * x + (bog.centre.z - from.z) * z) / length;
            double aside = ((bog.centre.x - from.x) * z - (bog.centre.z - from.z) * x) / length;
            double half_chord = std::sqrt(std::max(0.0, bog.radius * bog.radius - aside * aside));
            double inside = std::min(length, along + half_chord) - std::max(0.0, along - half_chord);
            cost += std::max(0.0, inside) * (Bog::prices[bog.area] - 1);
        }
    }
    return cost;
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
        agreement.our_cost += cost_of(level, our_line);
        agreement.detour_cost += cost_of(level, detour_line);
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

// One in each square of a grid, covering about a fifth of the level.
void scatter_bogs(BenchLevel &level) {
    constexpr double square = 40, least_radius = 6, most_radius = 14;
    float least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (size_t vertex = 0; vertex < level.vertex_count(); vertex++)
        for (size_t axis = 0; axis < 2; axis++) {
            least[axis] = std::min(least[axis], level.vertices[3 * vertex + 2 * axis]);
            most[axis] = std::max(most[axis], level.vertices[3 * vertex + 2 * axis]);
        }
    Dice dice;
    for (int row = 0; least[1] + row * square < most[1]; row++)
        for (int column = 0; least[0] + column * square < most[0]; column++) {
            double radius = dice.between(least_radius, most_radius);
            double x = least[0] + column * square + dice.between(radius, square - radius);
            double z = least[1] + row * square + dice.between(radius, square - radius);
            auto area = static_cast<uint8_t>(dice.between(0, std::size(Bog::prices)));
            level.bogs.push_back({{x, 0, z}, static_cast<float>(radius), area});
        }
}

void run_with_costs(Bench &bench) {
    const BenchLevel *plain = bench.levels.find("rough");
    if (!plain) {
        std::printf("\nThis needs rough.obj.\n");
        return;
    }
    BenchLevel level = *plain;
    scatter_bogs(level);
    Navigator ours(level);
    DetourNavigator detour(level);
    Agreement agreement = compare(level, ours, detour);
    Duel times = duel(bench.rounds, time_pairs(ours, agreement.shared), time_pairs(detour, agreement.shared));
    auto shared = static_cast<double>(agreement.shared.size());
    Table table({"level", "bogs", "Sortie us", "Detour us", "speed-up", "Detour joins", "both join", "cost ratio"});
    table.row({level.name, format("%zu", level.bogs.size()), format("%.2f", times.first_seconds * 1e6 / shared),
               format("%.2f", times.second_seconds * 1e6 / shared), format("%.2f", times.speed_up),
               format("%zu", agreement.detour_joins), format("%.0f", shared),
               format("%.4f", agreement.our_cost / agreement.detour_cost)});
    bench.targets.at_least("path speed with area costs over Detour's, rough", times.speed_up, 15, "x");
}

const Section section(30, "paths", "path speed, reach and length, against Detour", run);
const Section costs_section(31, "costs", "paths with area costs, against Detour", run_with_costs);

} // namespace
