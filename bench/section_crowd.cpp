// A whole step, as a game pays for it: reporting the bodies, stepping, and reading where they go. DetourCrowd moves its
// own bodies over the ground in its update, and ours take the location on the ground that is proposed.
//
// Both sides walk between the same points at the same speed. Detour plans far goals a little at a time, so each side
// first runs until its agents are under way.
#include "bench.h"
#include "peer_crowd.h"

namespace {

constexpr int steps_for_each_turn = 30, warm_up_steps = 150;

template <typename Side> std::function<double()> time_steps(Side &side) {
    return timed([&] {
        for (int step = 0; step < steps_for_each_turn; step++)
            side.step();
        return 0;
    });
}

struct Contest {
    Contest(Navigator &navigator, DetourNavigator &detour, size_t count)
        : trips(draw_trips(navigator, count)), ours(navigator.map.get()), peer(detour, trips) {
        sortie_goal goal = initial(sortie_goal_init);
        for (const Trip &trip : trips) {
            goal.location.position = trip.to;
            call(sortie_agent_set_goal, ours.world.get(), ours.add(trip.from), &goal);
        }
        for (int step = 0; step < warm_up_steps; step++) {
            ours.step();
            peer.step();
        }
    }

    void play_round() {
        our_times.push_back(time_steps(ours)() / steps_for_each_turn);
        peer_times.push_back(time_steps(peer)() / steps_for_each_turn);
    }

    std::vector<Trip> trips;
    OurCrowd ours;
    PeerCrowd peer;
    std::vector<double> our_times, peer_times;
};

void run(Bench &bench) {
    const BenchLevel *level = find_crowd_level(bench.levels);
    if (!level)
        return;
    Navigator navigator(*level);
    DetourNavigator detour(*level);
    Contest few(navigator, detour, 1000), many(navigator, detour, 10000);
    for (int round = 0; round < 2 * bench.rounds + 1; round++) {
        few.play_round();
        many.play_round();
    }
    Table table({"agents", "Sortie ms", "DetourCrowd ms", "speed-up", "our agents' m/s", "its agents' m/s"});
    for (const Contest *contest : {&few, &many}) {
        double speed_up = median_ratio(contest->peer_times, contest->our_times);
        table.row({format("%zu", contest->trips.size()), format("%.3f", median(contest->our_times) * 1e3),
                   format("%.3f", median(contest->peer_times) * 1e3), format("%.2f", speed_up),
                   format("%.2f", contest->ours.mean_speed()), format("%.2f", contest->peer.mean_speed())});
        bench.targets.at_least(format("step speed over DetourCrowd's, %zu agents, ", contest->trips.size()) +
                                   level->name,
                               speed_up, 6, "x");
    }
    bench.targets.at_most("a step of 10,000 agents over one of 1,000", median_ratio(many.our_times, few.our_times), 12,
                          "x");
}

const Section section(45, "crowd", "a whole step of many walking agents, against DetourCrowd", run);

} // namespace
