#include "bench.h"
#include "ours.h"
#include "tools/progress.h"
#include "tools/workers.h"

namespace {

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
    Table({"level", "one thread ms", "two threads ms", "speed-up"})
        .row({level->name, format("%.1f", times.second_seconds * 1e3), format("%.1f", times.first_seconds * 1e3),
              format("%.2f", times.speed_up)});
    bench.targets.at_least("bake speed on two threads over one, " + level->name, times.speed_up, 1.7, "x");
}

const Section section(20, "threads", "bake time on two threads, by the wall clock; needs two idle cores", run);

} // namespace
