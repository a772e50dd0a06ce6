// Posts are generated for the whole level with the ray tree already built, as a game has it for sight anyway.
// The cover manager is timed as what registering adds to a step, with a threat that never stops running.
#include "bench.h"
#include "peer_recast.h"

#include <sortie/world.h>

#include <algorithm>
#include <cmath>

namespace {

constexpr int steps = 150;
constexpr double step_seconds = 1.0 / 30, threat_speed = 4, threat_orbit = 12, eye_height = 1.6;

Owned<sortie_world> make_world(sortie_map *map, sortie_terrain *terrain) {
    sortie_world *world = nullptr;
    call(sortie_world_create, nullptr, nullptr, &world);
    Owned<sortie_world> owned(world, sortie_world_destroy);
    call(sortie_terrain_add, world, map, nullptr, terrain);
    return owned;
}

double time_generating(sortie_map *map, size_t &posts, uint64_t &rays) {
    sortie_terrain terrain;
    Owned<sortie_world> world = make_world(map, &terrain);
    double start = thread_seconds();
    call(sortie_posts_generate, world.get(), terrain, nullptr, nullptr);
    double seconds = thread_seconds() - start;
    posts = 0;
    rays = sortie_casts_get_count(world.get());
    auto count = [](void *user, const sortie_post *) { ++*static_cast<size_t *>(user); };
    call(sortie_posts_visit, world.get(), terrain, nullptr, +count, &posts);
    return seconds;
}

void take_cover(sortie_world *world, sortie_agent agent) {
    sortie_cover cover = initial(sortie_cover_init);
    call(sortie_cover_find, world, agent, &cover);
    call(sortie_cover_claim, world, agent, cover.post.id, 0.0, nullptr);
}

// Seconds a step, from a cold start. Each agent that is registered asks for cover once a second.
double time_steps(sortie_map *map, const std::vector<sortie_location> &points, size_t count, bool registered) {
    Owned<sortie_world> world = make_world(map, nullptr);
    std::vector<sortie_agent> agents(count);
    for (size_t index = 0; index < count; index++)
        call(sortie_agent_add, world.get(), nullptr, points[index * points.size() / count].position, &agents[index]);
    sortie_vec3 centre = raised(points[points.size() / 2].position, eye_height);
    sortie_cover_request request = initial(sortie_cover_request_init);
    request.has_target = true;
    request.threat_count = 1;
    request.threats = &request.target;
    double start = thread_seconds();
    for (size_t step = 0; step < steps; step++) {
        double angle = static_cast<double>(step) * step_seconds * threat_speed / threat_orbit;
        request.target = {centre.x + threat_orbit * std::cos(angle), centre.y,
                          centre.z + threat_orbit * std::sin(angle)};
        for (size_t index = 0; registered && index < count; index++) {
            call(sortie_cover_register, world.get(), agents[index], &request);
            if ((index + step) % 30 == 0)
                take_cover(world.get(), agents[index]);
        }
        call(sortie_world_step, world.get(), step_seconds);
    }
    return (thread_seconds() - start) / steps;
}

double cover_milliseconds(sortie_map *map, const std::vector<sortie_location> &points, size_t count) {
    return 1e3 * (time_steps(map, points, count, true) - time_steps(map, points, count, false));
}

void run(Bench &bench) {
    Table table({"level", "posts", "rays cast", "Sortie ms", "Recast's bake ms", "share", "cover ms a step, 64 agents",
                 "500 agents"});
    std::vector<double> shares;
    for (const BenchLevel *level : bench.levels.set()) {
        Owned<sortie_map> map = bake(*level);
        size_t posts = 0;
        uint64_t rays = 0;
        Duel times = duel(
            bench.rounds, [&] { return time_generating(map.get(), posts, rays); },
            timed([&] { return recast_bake(*level); }));
        shares.push_back(1 / times.speed_up);
        std::vector<sortie_location> points = draw_points(map.get(), 2000);
        table.row({level->name, format("%zu", posts), format("%llu", static_cast<unsigned long long>(rays)),
                   format("%.1f", times.first_seconds * 1e3), format("%.1f", times.second_seconds * 1e3),
                   format("%.3f", shares.back()), format("%.2f", cover_milliseconds(map.get(), points, 64)),
                   format("%.2f", cover_milliseconds(map.get(), points, 500))});
    }
    if (!shares.empty())
        bench.targets.at_most("time to generate posts over Recast's bake, worst level",
                              *std::max_element(shares.begin(), shares.end()), 0.25, "x");
}

const Section section(82, "posts", "generating posts, against Recast's bake; and the cover manager's step", run);

} // namespace
