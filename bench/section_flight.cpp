#include "bench.h"
#include "peer_octree.h"

#include <sortie/flight.h>

namespace {

constexpr size_t query_stride = 20; // 500 of each map's 10,000
constexpr uint32_t world_metres = 512;
constexpr double world_bottom = -16, world_height = 128, mebibyte = 1024 * 1024;

// A triangle in the middle of each blocked voxel, which blocks just that cell for a flyer of no radius.
BenchLevel level_of(const VoxelMap &voxels) {
    BenchLevel level("voxels");
    for (Voxel voxel : voxels.blocked)
        for (sortie_vec3 offset : {sortie_vec3{0, 0, 0}, {0.25, 0, 0}, {0, 0.25, 0}}) {
            sortie_vec3 centre = centre_of(voxel);
            level.indices.push_back(level.vertex_count());
            for (float value : to_floats({centre.x + offset.x, centre.y + offset.y, centre.z}))
                level.vertices.push_back(value);
        }
    return level;
}

struct Pilot {
    Pilot(const BenchLevel &level, float radius, float cell, sortie_bounds bounds) : map(bake(level)) {
        sortie_flight_settings settings = initial(sortie_flight_settings_init);
        settings.radius = radius;
        settings.cell = cell;
        settings.bounded = true;
        settings.bounds = bounds;
        bake_seconds = timed([&] { return call(sortie_flight_bake, map.get(), &settings), 0; })();
        call(sortie_flight_get_info, map.get(), &info);
        sortie_flight_search *made = nullptr;
        call(sortie_flight_search_create, map.get(), &made);
        search.reset(made);
    }

    bool find_path(const VoxelQuery &query, Polyline &line) {
        sortie_flight_path path = initial(sortie_flight_path_init);
        request.from = centre_of(query.from);
        request.to = centre_of(query.to);
        call(sortie_flight_path_find, search.get(), &request, &path);
        line.resize(path.point_count);
        call(sortie_flight_path_get_points, search.get(), line.data(), path.point_count);
        return path.outcome == SORTIE_COMPLETE;
    }

    double mebibytes() const {
        return static_cast<double>(info.memory_bytes) / mebibyte;
    }

    Owned<sortie_map> map;
    Owned<sortie_flight_search> search{nullptr, sortie_flight_search_destroy};
    sortie_flight_request request = initial(sortie_flight_request_init);
    sortie_flight_info info = initial(sortie_flight_info_init);
    double bake_seconds = 0;
};

using Finder = std::function<bool(const VoxelQuery &, Polyline &)>;

struct Score {
    double solved = 0, length = 0, grid_length = 0;
};

Score run_queries(const VoxelMap &voxels, const Finder &find) {
    Score score;
    Polyline line;
    for (const VoxelQuery &query : voxels.queries)
        if (find(query, line))
            score = {score.solved + 1, score.length + length_of(line), score.grid_length + query.grid_length};
    return score;
}

void compare(Bench &bench, const Table &table, const std::string &name, const VoxelMap &voxels) {
    Voxel size = voxels.size;
    Pilot pilot(level_of(voxels), 0, 1, {{0, 0, 0}, {1.0 * size[0], 1.0 * size[1], 1.0 * size[2]}});
    OctreeNavigator octree(voxels);
    Finder ours = [&](auto &query, auto &line) { return pilot.find_path(query, line); };
    Score score =
        run_queries(voxels, [&](auto &query, auto &line) { return ours(query, line) && voxels.is_clear(line); });
    double count = static_cast<double>(voxels.queries.size());
    auto report = [&](const std::string &side, size_t nodes, double mebibytes, Score result, double seconds) {
        table.row({name + ", " + side, format("%zu", nodes), format("%.1f", mebibytes), format("%.0f", result.solved),
                   format("%.3f", result.length / result.grid_length), format("%.1f", seconds * 1e6 / count)});
    };
    for (float weight : {1.0F, pilot.request.haste}) {
        Finder theirs = [&](auto &query, auto &line) { return octree.find_path(query, weight, line); };
        Score their_score;
        Duel times = duel(bench.rounds, timed([&] { return run_queries(voxels, ours); }),
                          timed([&] { return their_score = run_queries(voxels, theirs); }));
        if (weight == 1) {
            report("Sortie", pilot.info.box_count, pilot.mebibytes(), score, times.first_seconds);
            bench.targets.at_least("flight paths against octree A*, " + name, times.speed_up, 10, "x");
        }
        report(format("octree, weight %g", static_cast<double>(weight)), octree.count_leaves(),
               static_cast<double>(octree.count_bytes()) / mebibyte, their_score, times.second_seconds);
    }
    bench.targets.at_least("flight paths complete and clear, " + name, 100 * score.solved / count, 100, "%");
    bench.targets.at_most("flight length over the grid's, " + name, score.length / score.grid_length, 1, "x");
}

void measure_world(Bench &bench) {
    Pilot pilot(generate_terrain(world_metres), 0.5, 0.5,
                {{0, world_bottom, 0}, {world_metres, world_bottom + world_height, world_metres}});
    Table({"world", "boxes   ", "MiB  ", "bake ms"}, 34)
        .row({"512 x 128 x 512 m, cells of 0.5 m", format("%u", pilot.info.box_count),
              format("%.1f", pilot.mebibytes()), format("%.0f", pilot.bake_seconds * 1e3)});
    bench.targets.at_most("flight volume of a 512 m world", static_cast<double>(pilot.info.memory_bytes) / 1e6, 64,
                          " MB");
}

void run(Bench &bench) {
    measure_world(bench);
    if (!bench.levels.is_whole_set())
        return;
    Table table({"map and search", "nodes  ", "MiB  ", "solved", "length over the grid's", "us a path"}, 28);
    for (const std::string name : {"A1", "Complex"})
        compare(bench, table, name, VoxelMap(bench.levels.path_of("voxels/" + name + ".3dmap"), query_stride));
}

const Section section(80, "flight", "the flight volume's memory, and its paths against A* over an octree", run);

} // namespace
