// What recording adds to a step. Equal worlds run side by side and take turns step by step, so that they do the same
// work and meet the same noise. One never records, one did and has stopped, and one keeps the last minute.
#include "bench.h"
#include "our_crowd.h"

extern "C" {
#include "sandbox/sandbox.h"
#include "sandbox/staging.h"
}

#include <array>

namespace {

constexpr int steps = 90 * SANDBOX_STEPS_PER_SECOND, steps_for_each_turn = 30;
enum Side { never, stopped, recording, side_count };

void set_up(sortie_world *world, int side) {
    sortie_recorder_settings settings = initial(sortie_recorder_settings_init);
    settings.keep_seconds = 60;
    settings.with_geometry = false;
    if (side != never)
        call(sortie_recorder_start, world, &settings);
    if (side == stopped)
        sortie_recorder_stop(world);
}

void measure(Bench &bench, const Table &table, const std::string &scene, const sortie_world *recorded,
             const std::function<void(int)> &step) {
    std::array<double, side_count> seconds{};
    for (int turn = 0; turn < steps / steps_for_each_turn * side_count; turn++) {
        int side = (turn + turn / side_count) % side_count;
        double start = thread_seconds();
        for (int taken = 0; taken < steps_for_each_turn; taken++)
            step(side);
        seconds.at(side) += thread_seconds() - start;
    }
    uint64_t size = 0;
    call(sortie_recorder_save, recorded, nullptr, 0U, &size);
    double on = 100 * (seconds[recording] / seconds[never] - 1), off = 100 * (seconds[stopped] / seconds[never] - 1);
    table.row({scene, format("%.1f", 1e6 * seconds[never] / steps), format("%+.1f", on), format("%+.1f", off),
               format("%.1f", static_cast<double>(size) / 1e6)});
    bench.targets.at_most("recording's share of a step, " + scene, on, 10, "%");
}

void measure_crowd(Bench &bench, const Table &table, const BenchLevel &level) {
    Navigator navigator(level);
    std::vector<Trip> trips = draw_trips(navigator, 1000);
    std::vector<OurCrowd> crowds;
    for (int side = 0; side < side_count; side++) {
        OurCrowd &crowd = crowds.emplace_back(navigator.map.get());
        sortie_goal goal = initial(sortie_goal_init);
        for (const Trip &trip : trips) {
            goal.location.position = trip.to;
            call(sortie_agent_set_goal, crowd.world.get(), crowd.add(trip.from), &goal);
        }
        set_up(crowd.world.get(), side);
    }
    measure(bench, table, "1,000 walkers, " + level.name, crowds[recording].world.get(),
            [&](int side) { crowds[side].step(); });
}

void measure_game(Bench &bench, const Table &table, const BenchLevel &level, const std::string &scene,
                  StagedCast cast) {
    Owned<sortie_map> map = bake(level);
    Staged *staged = nullptr;
    call(staging_plan, map.get(), &cast, 1U, &staged);
    std::unique_ptr<Staged, void (*)(void *)> owner(staged, std::free);
    std::vector<Owned<Sandbox>> games;
    for (int side = 0; side < side_count; side++) {
        Sandbox *sandbox = nullptr;
        call(sandbox_create, &staged->scenario, map.get(), nullptr, &sandbox);
        games.emplace_back(sandbox, sandbox_destroy);
        set_up(sandbox_get_world(sandbox), side);
    }
    measure(bench, table, scene + ", " + level.name, sandbox_get_world(games[recording].get()),
            [&](int side) { call(sandbox_step, games[side].get()); });
}

void run(Bench &bench) {
    Table table({"scene", "step us", "recording %", "stopped %", "MB kept, with the map"}, 26);
    const BenchLevel *rough = find_crowd_level(bench.levels), *dungeon = bench.levels.find("dungeon");
    if (rough)
        measure_crowd(bench, table, *rough);
    StagedCast chase{}, fight{};
    chase.chasers = 20;
    fight.fight.reds = 10;
    fight.fight.has_player = true;
    if (dungeon)
        measure_game(bench, table, *dungeon, "20 chasers", chase);
    if (rough)
        measure_game(bench, table, *rough, "10 fighters", fight);
}

const Section section(95, "recording", "what keeping the last minute adds to a step", run);

} // namespace
