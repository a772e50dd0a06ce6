#include "bench.h"
#include "ours.h"
#include "tools/progress.h"

extern "C" {
#include "sandbox/sandbox.h"
#include "sandbox/staging.h"
}

#include <algorithm>
#include <cstdlib>

namespace {

constexpr uint32_t chasers = 20;
constexpr uint64_t seeds = 5;
constexpr double widest_gap = 90; // degrees

struct Chase {
    SandboxSiege siege;
    double step_seconds;
};

Chase play_chase(sortie_map *map, uint64_t seed) {
    Staged *staged = nullptr;
    call(staging_plan_chase, map, chasers, seed, &staged);
    std::unique_ptr<Staged, void (*)(void *)> staged_owner(staged, std::free);
    SandboxHooks hooks{};
    hooks.clock = clock_seconds;
    Sandbox *sandbox = nullptr;
    call(sandbox_create, &staged->scenario, map, &hooks, &sandbox);
    Owned<Sandbox> sandbox_owner(sandbox, sandbox_destroy);
    Chase chase{};
    uint32_t steps = sandbox_get_status(sandbox).total_steps;
    for (uint32_t step = 0; step < steps; step++) {
        call(sandbox_step, sandbox);
        chase.step_seconds += sandbox_get_status(sandbox).library_seconds / steps;
    }
    call(sandbox_measure_siege, sandbox, 0U, &chase.siege);
    return chase;
}

void run(Bench &bench) {
    Table table({"level", "seed", "reached", "last after s", "around at end", "widest gap", "with walls", "farthest m",
                 "least spacing m", "step us"});
    for (const char *name : {"dungeon", "ctf_inyard", "rough"}) {
        const BenchLevel *level = bench.levels.find(name);
        if (!level)
            continue;
        Owned<sortie_map> map = bake(*level);
        uint32_t fewest = chasers;
        double widest = 0;
        for (uint64_t seed = 1; seed <= seeds; seed++) {
            auto [siege, step_seconds] = play_chase(map.get(), seed);
            table.row({name, format("%d", static_cast<int>(seed)), format("%u", siege.reached),
                       format("%.1f", siege.last_arrival), format("%u", siege.around), format("%.0f", siege.widest_gap),
                       format("%.0f", siege.widest_escape), format("%.1f", siege.farthest),
                       format("%.2f", siege.least_spacing), format("%.0f", step_seconds * 1e6)});
            fewest = std::min(fewest, siege.around);
            widest = std::max(widest, siege.widest_gap);
        }
        bench.targets.at_least(format("chasers around the player on %s, worst seed", name), fewest, chasers, "");
        bench.targets.at_most(format("widest gap in the ring on %s, worst seed", name), widest, widest_gap, " degrees");
    }
}

const Section section(90, "pack", "20 chasers reach and surround a moving player", run);

} // namespace
