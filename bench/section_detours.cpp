// How much longer ordinary paths are than exact ones, where a player would notice: over short ways that are not
// straight.
#include "bench.h"
#include "ours.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr size_t point_count = 4000, pair_count = 500, most_draws = 2000000, most_searches = 5000;

struct Band {
    const char *name;
    double least, most; // metres, of the shortest path
};

constexpr Band bands[] = {{"to 20 m", 0, 20}, {"20 to 60 m", 20, 60}};

std::vector<Pair> draw_pairs(Navigator &ours, const std::vector<sortie_location> &points, const Band &band) {
    std::vector<Pair> pairs;
    Polyline line;
    Dice dice;
    auto draw = [&] { return points[static_cast<size_t>(dice.between(0, static_cast<double>(points.size())))]; };
    size_t searches = 0;
    for (size_t draws = 0; draws < most_draws && searches < most_searches && pairs.size() < pair_count; draws++) {
        Pair pair = {draw().position, draw().position, 0};
        if (std::hypot(pair.to.x - pair.from.x, pair.to.z - pair.from.z) > band.most)
            continue;
        searches++;
        ours.request.exact = false;
        if (!ours.find_path(pair, line) || line.size() == 2 || length_of(line) <= band.least ||
            length_of(line) > 2 * band.most)
            continue;
        ours.request.exact = true;
        pair.reference = ours.find_path(pair, line) ? length_of(line) : 0;
        if (pair.reference > band.least && pair.reference <= band.most)
            pairs.push_back(pair);
    }
    ours.request.exact = false;
    return pairs;
}

void measure(const BenchLevel &level, const Table &table) {
    Navigator ours(level);
    std::vector<sortie_location> points = draw_points(ours.map.get(), point_count);
    for (const Band &band : bands) {
        std::vector<Pair> pairs = draw_pairs(ours, points, band);
        if (pairs.empty())
            continue;
        std::vector<double> excesses;
        Polyline line;
        auto count = static_cast<double>(pairs.size());
        double mean = 0, start = thread_seconds();
        for (const Pair &pair : pairs) {
            excesses.push_back(ours.find_path(pair, line) ? 100 * (length_of(line) / pair.reference - 1) : INFINITY);
            mean += excesses.back() / count;
        }
        double seconds = thread_seconds() - start;
        std::sort(excesses.begin(), excesses.end());
        table.row({level.name, band.name, format("%zu", pairs.size()), format("%.2f", seconds * 1e6 / count),
                   format("%.2f", mean), format("%.1f", excesses[excesses.size() * 99 / 100]),
                   format("%.1f", excesses.back())});
    }
}

void run(Bench &bench) {
    Table table({"level", "length of path", "pairs", "us a path", "mean excess %", "99th percentile", "worst"});
    for (uint32_t walls : {20, 100})
        measure(generate_plain(walls), table);
    for (const BenchLevel *level : bench.levels.set())
        measure(*level, table);
}

const Section section(41, "detours", "short paths round obstacles, against exact ones", run);

} // namespace
