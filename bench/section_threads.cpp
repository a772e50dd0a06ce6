#include "bench.h"
#include "ours.h"
#include "tools/progress.h"
#include "tools/workers.h"

#include <future>

namespace {

// Two bakes that share nothing show the most that this machine's second core can give.
double measure_ceiling(int rounds, const BenchLevel &level) {
    auto alone = [&] { return bake(level); };
    auto side_by_side = [&] {
        auto other = std::async(std::launch::async, alone);
        return std::pair{alone(), other.get()};
    };
    return 2 * duel(rounds, timed(side_by_side, clock_seconds), timed(alone, clock_seconds)).speed_up;
}

void run(Bench &bench) {
    const BenchLevel *level = bench.levels.find("rough");
    if (!level && bench.levels.set().empty())
        return;
    if (!level)
        level = bench.levels.set().front();
    Workers *started = nullptr;
    Failure failure;
    require(workers_start(2, &started, &failure), failure);
    Owned<Workers> workers(started, workers_stop);
    Duel times = duel(bench.rounds, timed([&] { return bake(*level, workers_get_host(started)); }, clock_seconds),
                      timed([&] { return bake(*level); }, clock_seconds));
    Table({"level", "one thread ms", "two threads ms", "speed-up", "of two separate bakes"})
        .row({level->name, format("%.1f", times.second_seconds * 1e3), format("%.1f", times.first_seconds * 1e3),
              format("%.2f", times.speed_up), format("%.2f", measure_ceiling(bench.rounds, *level))});
    bench.targets.at_least("bake speed on two threads over one, " + level->name, times.speed_up, 1.7, "x");
}

const Section section(20, "threads", "bake time on two threads, by the wall clock; needs two idle cores", run);

} // namespace
