// One query on both sides: of 500 places round an NPC, the nearest on foot from which the target is in sight.
//
// The peer is written as a careful programmer would: it snaps the NPC once, is given only places that can be reached,
// and casts rays from the nearest place outward until one is clear. Both sides snap every place.
#include "bench.h"
#include "peer_embree.h"
#include "peer_recast.h"

#include <sortie/query.h>
#include <sortie/world.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace {

constexpr size_t candidate_count = 500, scene_count = 8, most_corners = 256;
constexpr double points_per_square_metre = 0.4, farthest_walk = 60, eye_height = 1.62, same_length = 0.05;

struct Scene {
    sortie_vec3 npc, target;
    std::vector<sortie_vec3> places;
};

// The places are the nearest in a straight line of those that both sides can walk to.
std::vector<Scene> draw_scenes(Navigator &ours, DetourNavigator &detour) {
    sortie_map_info info = initial(sortie_map_info_init);
    call(sortie_map_get_info, ours.map.get(), &info);
    size_t count = std::max(static_cast<size_t>(info.area * points_per_square_metre), 4 * candidate_count);
    std::vector<sortie_location> points = draw_points(ours.map.get(), count);
    std::vector<Scene> scenes;
    Dice dice;
    Polyline line;
    for (size_t attempt = 0; attempt < 4 * scene_count && scenes.size() < scene_count; attempt++) {
        Scene scene{points[static_cast<size_t>(dice.between(0, static_cast<double>(points.size())))].position, {}, {}};
        auto away = [&](const sortie_location &point) {
            return std::hypot(point.position.x - scene.npc.x, point.position.y - scene.npc.y,
                              point.position.z - scene.npc.z);
        };
        std::vector<sortie_location> near;
        std::copy_if(points.begin(), points.end(), std::back_inserter(near),
                     [&](auto &point) { return away(point) < farthest_walk; });
        std::sort(near.begin(), near.end(), [&](auto &a, auto &b) { return away(a) < away(b); });
        for (size_t index = 0;
             index < std::min(near.size(), 4 * candidate_count) && scene.places.size() < candidate_count; index++) {
            Pair pair{scene.npc, near[index].position, NAN};
            if (ours.find_path(pair, line) && length_of(line) < farthest_walk && detour.find_path(pair, line))
                scene.places.push_back(pair.to);
        }
        if (scene.places.size() < candidate_count)
            continue;
        scene.target = scene.places.back();
        scenes.push_back(scene);
    }
    return scenes;
}

class Asker {
  public:
    Asker(sortie_map *map, const std::vector<Scene> &scenes) {
        sortie_world *made = nullptr;
        call(sortie_world_create, nullptr, nullptr, &made);
        world.reset(made);
        call(sortie_terrain_add, made, map, nullptr, nullptr);
        sortie_source source = initial(sortie_source_init);
        source.kind = SORTIE_SOURCE_POINTS;
        sortie_test tests[2];
        sortie_test_init(&tests[0], SORTIE_MEASURE_PATH_LENGTH);
        tests[0].curve_count = 2;
        tests[0].curve[0] = {0, 1};
        tests[0].curve[1] = {2 * farthest_walk, 0};
        sortie_test_init(&tests[1], SORTIE_MEASURE_SIGHT);
        tests[1].least = 1;
        sortie_query query = initial(sortie_query_init);
        std::strcpy(query.name, "bench");
        query.stay_bonus = 0;
        query.sources = &source;
        query.source_count = 1;
        query.tests = tests;
        query.test_count = 2;
        call(sortie_query_define, made, &query);
        for (const Scene &scene : scenes)
            call(sortie_agent_add, made, nullptr, scene.npc, &agents.emplace_back());
    }

    // The length of the walk to the place that it chooses.
    double ask(const Scene &scene, size_t number) {
        sortie_query_request request = initial(sortie_query_request_init);
        request.query = "bench";
        request.agent = agents[number];
        request.target_given = true;
        request.target_position = scene.target;
        request.points = scene.places.data();
        request.point_count = static_cast<uint32_t>(scene.places.size());
        sortie_choice choice = initial(sortie_choice_init);
        call(sortie_query_run, world.get(), &request, &choice);
        return (1 - choice.score) * 2 * farthest_walk;
    }

  private:
    Owned<sortie_world> world{nullptr, sortie_world_destroy};
    std::vector<sortie_agent> agents;
};

double ask_peers(DetourNavigator &detour, const EmbreeScene &embree, const Scene &scene) {
    const float extents[] = {1, 2, 1};
    float start[3], end[3], corners[3 * most_corners];
    dtPolyRef first = 0, last = 0;
    detour.query->findNearestPoly(to_floats(scene.npc).data(), extents, &detour.filter, &first, start);
    std::vector<std::pair<double, size_t>> ranking;
    ranking.reserve(scene.places.size());
    for (size_t index = 0; index < scene.places.size(); index++) {
        int polygons = 0, count = 0;
        detour.query->findNearestPoly(to_floats(scene.places[index]).data(), extents, &detour.filter, &last, end);
        detour.query->findPath(first, last, start, end, &detour.filter, detour.corridor.data(), &polygons,
                               static_cast<int>(detour.corridor.size()));
        detour.query->findStraightPath(start, end, detour.corridor.data(), polygons, corners, nullptr, nullptr, &count,
                                       most_corners);
        double length = 0;
        for (const float *at = corners + 3; at < corners + 3 * static_cast<size_t>(count); at += 3)
            length += std::sqrt((at[0] - at[-3]) * (at[0] - at[-3]) + (at[1] - at[-2]) * (at[1] - at[-2]) +
                                (at[2] - at[-1]) * (at[2] - at[-1]));
        ranking.emplace_back(length, index);
    }
    std::sort(ranking.begin(), ranking.end());
    for (auto [length, index] : ranking)
        if (!embree.is_blocked(raised(scene.places[index], eye_height), raised(scene.target, eye_height)))
            return length;
    return INFINITY;
}

void run(Bench &bench) {
    Table table({"level", "queries", "Sortie us", "Detour and Embree us", "share", "choices as near or nearer"});
    std::vector<double> shares;
    for (const BenchLevel *level : bench.levels.set()) {
        Navigator ours(*level);
        DetourNavigator detour(*level);
        EmbreeScene embree(*level, false);
        std::vector<Scene> scenes = draw_scenes(ours, detour);
        if (scenes.empty())
            continue;
        Asker asker(ours.map.get(), scenes);
        std::vector<double> own(scenes.size()), theirs(scenes.size());
        auto each = [&](std::vector<double> &lengths, auto ask) {
            return timed([&lengths, &scenes, ask] {
                for (size_t number = 0; number < scenes.size(); number++)
                    lengths[number] = ask(scenes[number], number);
                return 0;
            });
        };
        Duel times =
            duel(bench.rounds, each(own, [&](const Scene &scene, size_t number) { return asker.ask(scene, number); }),
                 each(theirs, [&](const Scene &scene, size_t) { return ask_peers(detour, embree, scene); }));
        size_t as_near = 0;
        for (size_t number = 0; number < scenes.size(); number++)
            as_near += own[number] <= theirs[number] * (1 + same_length) + same_length;
        shares.push_back(1 / times.speed_up);
        double scale = 1e6 / static_cast<double>(scenes.size());
        table.row({level->name, format("%zu", scenes.size()), format("%.0f", times.first_seconds * scale),
                   format("%.0f", times.second_seconds * scale), format("%.3f", shares.back()),
                   format("%zu", as_near)});
    }
    if (!shares.empty())
        bench.targets.at_most("time of a 500-place query over Detour's and Embree's, worst level",
                              *std::max_element(shares.begin(), shares.end()), 1.0 / 3, "x");
}

const Section section(84, "queries", "a position query of 500 places, against Detour's paths and Embree's rays", run);

} // namespace
