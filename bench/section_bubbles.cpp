// 16 NPCs run across a level that was never baked, each to where another began. The first steps, in which every bubble
// is empty, count too. A pause after each step stands for the rest of a short frame, in which the second thread bakes.
// Rounds are equal bit for bit, so each step's time is its least, which leaves out what other programs took.
#include "bench.h"
#include "peer_recast.h"
#include "tools/progress.h"
#include "tools/workers.h"

#include <sortie/stream.h>
#include <sortie/world.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>

namespace {

constexpr uint32_t npcs = 16, steps = 900, threads = 2;
constexpr float speed = 6;
constexpr double step_seconds = 1.0 / 30;
constexpr std::chrono::milliseconds rest_of_frame(3);

Polyline choose_starts(const BenchLevel &level) {
    std::vector<sortie_location> points = draw_points(bake(level).get(), static_cast<size_t>(npcs) * 4);
    Polyline starts;
    for (size_t npc = 0; npc < npcs; npc++)
        starts.push_back(points.at(npc * points.size() / npcs).position);
    return starts;
}

struct Runners {
    Runners(sortie_world *world, const Polyline &starts) {
        sortie_agent_settings settings = initial(sortie_agent_settings_init);
        settings.speed = speed;
        for (size_t npc = 0; npc < npcs; npc++) {
            sortie_goal goal = initial(sortie_goal_init);
            goal.location.position = starts[(npc + npcs / 2) % npcs];
            reports[npc] = initial(sortie_report_init);
            proposals[npc] = initial(sortie_proposal_init);
            reports[npc].position = starts[npc];
            call(sortie_agent_add, world, &settings, starts[npc], &reports[npc].agent);
            call(sortie_agent_set_goal, world, reports[npc].agent, &goal);
            proposals[npc].agent = reports[npc].agent;
        }
    }

    void step(sortie_world *world) {
        call(sortie_agents_report, world, reports.data(), npcs, uint32_t{sizeof reports[0]});
        call(sortie_world_step, world, step_seconds);
        call(sortie_agents_get_proposals, world, proposals.data(), npcs, uint32_t{sizeof proposals[0]});
        for (size_t npc = 0; npc < npcs; npc++) {
            metres += length_of({reports[npc].position, proposals[npc].location.position});
            reports[npc].position = proposals[npc].location.position;
            reports[npc].velocity = proposals[npc].velocity;
        }
    }

    std::array<sortie_report, npcs> reports{};
    std::array<sortie_proposal, npcs> proposals{};
    double metres = 0;
};

// Lowers each of `seconds` to the time that its step takes, and returns how far an NPC runs on average.
double play(const BenchLevel &level, const sortie_host *host, const Polyline &starts, std::vector<double> &seconds) {
    sortie_map *map = nullptr;
    call(sortie_map_create, make_geometry(level, host).get(), &level.settings, &map);
    Owned<sortie_map> map_owner(map, sortie_map_destroy);
    sortie_bubble_settings bubbles = initial(sortie_bubble_settings_init);
    call(sortie_map_set_bubbles, map, &bubbles);
    sortie_world *world = nullptr;
    call(sortie_world_create, host, nullptr, &world);
    Owned<sortie_world> world_owner(world, sortie_world_destroy);
    call(sortie_terrain_add, world, map, nullptr, nullptr);
    Runners runners(world, starts);
    for (double &least : seconds) {
        double start = clock_seconds();
        runners.step(world);
        least = std::min(least, clock_seconds() - start);
        std::this_thread::sleep_for(rest_of_frame);
    }
    return runners.metres / npcs;
}

double time_recast_tile(const BenchLevel &level, const Polyline &starts, int rounds) {
    RecastTiles tiles(level);
    Owned<dtNavMesh> mesh = tiles.make_empty_mesh(1);
    double least = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double start = thread_seconds();
        for (sortie_vec3 point : starts)
            tiles.rebuild(point, *mesh);
        least = std::min(least, (thread_seconds() - start) / npcs);
    }
    return least;
}

void run(Bench &bench) {
    Workers *workers = nullptr;
    Failure failure;
    require(workers_start(threads, &workers, &failure), failure);
    Owned<Workers> workers_owner(workers, workers_stop);
    const BenchLevel *rough = bench.levels.find("rough");
    BenchLevel level = rough ? *rough : generate_terrain(400);
    Polyline starts = choose_starts(level);
    std::vector<double> seconds(steps, INFINITY);
    double metres = 0;
    for (int round = 0; round < bench.rounds; round++)
        metres = play(level, workers_get_host(workers), starts, seconds);
    double worst = *std::max_element(seconds.begin(), seconds.end());
    double tile = time_recast_tile(level, starts, bench.rounds);
    Table table({"level", "run by each m", "mean step us", "worst step us", "Recast tile us"});
    table.row({level.name, format("%.0f", metres),
               format("%.0f", std::accumulate(seconds.begin(), seconds.end(), 0.0) / steps * 1e6),
               format("%.0f", worst * 1e6), format("%.0f", tile * 1e6)});
    bench.targets.at_most("worst step of 16 NPCs in bubbles, over a Recast tile bake", worst / tile, 1, "x");
}

const Section section(67, "bubbles", "the worst step of 16 NPCs in bubbles, against one Recast tile", run);

} // namespace
