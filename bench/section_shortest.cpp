#include "bench.h"
#include "ours.h"

#include <algorithm>
#include <cmath>

namespace {

// In percent of the published length. A pair that is not joined is infinitely wrong.
struct Excess {
    double mean = 0, worst = 0;
};

Excess measure(const BenchLevel &level, Navigator &ours, const Table &table) {
    Excess excess;
    Polyline line;
    size_t joined = 0;
    auto count = static_cast<double>(level.pairs.size());
    double start = thread_seconds();
    for (const Pair &pair : level.pairs) {
        bool found = ours.find_path(pair, line);
        double length = found ? length_of(line) : INFINITY;
        double percent = length == pair.reference ? 0 : 100 * (length / pair.reference - 1);
        joined += found;
        excess.mean += percent / count;
        excess.worst = std::max(excess.worst, std::abs(percent));
    }
    table.row({ours.request.exact ? "exact" : "default", format("%zu", joined),
               format("%.2f", (thread_seconds() - start) * 1e6 / count), format("%.4f", excess.mean),
               format("%.4f", excess.worst)});
    return excess;
}

void run(Bench &bench) {
    const BenchLevel *level = bench.levels.find("iron_harvest");
    if (!level) {
        std::printf("\nSkipped: it needs the level iron_harvest.\n");
        return;
    }
    Table table({"search", "joined", "us a path", "mean excess %", "worst error %"});
    Navigator ours(*level);
    bench.targets.at_most("mean excess over the published lengths", measure(*level, ours, table).mean, 1, "%");
    ours.request.exact = true;
    bench.targets.at_most("worst error of an exact path", measure(*level, ours, table).worst, 0.1, "%");
}

const Section section(40, "shortest", "path lengths on iron_harvest, against the published shortest", run);

} // namespace
