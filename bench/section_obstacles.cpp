// One obstacle visits places all over a level, and takes a few short steps at each. Every side is ready for paths after
// each move: for Sortie that includes repairing the search tables. Recast rebuilds only the tile under the obstacle's
// centre, though a move often touches more. The cache is timed on tiles of our size, and on small ones, which suit it
// better and hold more levels.
#include "bench.h"
#include "peer_tile_cache.h"

#include <algorithm>
#include <array>
#include <optional>

namespace {

constexpr size_t places = 12;
constexpr int steps_at_each = 4, small_tile_cells = 48;
constexpr double microseconds_a_move = 1e6 / (places * steps_at_each); // for each second of a round
constexpr float radius = 1, height = 2, step_metres = 0.25F, sunk_metres = 0.5F;

Polyline plan_moves(const sortie_map *map) {
    Polyline moves;
    for (const sortie_location &place : draw_points(map, places))
        for (int step = 0; step < steps_at_each; step++)
            moves.push_back({place.position.x + static_cast<double>(step) * step_metres, place.position.y - sunk_metres,
                             place.position.z});
    return moves;
}

sortie_volume add_obstacle(sortie_geometry *geometry) {
    sortie_volume_settings settings = initial(sortie_volume_settings_init);
    settings.form = SORTIE_VOLUME_CYLINDER;
    settings.radius = radius;
    settings.bottom = 0;
    settings.top = height;
    sortie_volume volume;
    call(sortie_volume_add, geometry, &settings, &volume);
    return volume;
}

template <typename Move> std::function<double()> seconds_for_all(const Polyline &moves, Move move) {
    return [&moves, move] {
        double start = thread_seconds();
        std::for_each(moves.begin(), moves.end(), move);
        return thread_seconds() - start;
    };
}

// Empty if the cache cannot hold the level.
std::optional<Duel> against_cache(const BenchLevel &level, RecastTiles &tiles, const Polyline &moves,
                                  const std::function<double()> &our_side, int rounds) {
    try {
        TileCache cache(level, tiles);
        // The cache adds no margin for the body, so its obstacle is given one.
        float widened = radius + level.settings.body.radius;
        return duel(rounds, our_side,
                    seconds_for_all(moves, [&](sortie_vec3 base) { cache.move_obstacle(base, widened, height); }));
    } catch (const TooManyLayers &) {
        return std::nullopt;
    }
}

enum Peer { cache, small_cache, rebuild, peer_count };
using Result = std::array<std::optional<Duel>, peer_count>;

Result measure(const BenchLevel &level, int rounds) {
    Navigator ours(level);
    sortie_geometry *geometry = sortie_map_get_geometry(ours.map.get());
    sortie_volume obstacle = add_obstacle(geometry);
    Polyline moves = plan_moves(ours.map.get());
    auto our_side = seconds_for_all(moves, [&](sortie_vec3 base) {
        call(sortie_volume_move, geometry, obstacle, sortie_pose{base, 0});
        call(sortie_map_update, ours.map.get(), nullptr);
        call(sortie_filter_update, ours.filter.get());
    });
    RecastTiles tiles(level), small_tiles(level, small_tile_cells);
    Owned<dtNavMesh> mesh = tiles.make_empty_mesh(1);
    return {against_cache(level, tiles, moves, our_side, rounds),
            against_cache(level, small_tiles, moves, our_side, rounds),
            duel(rounds, our_side, seconds_for_all(moves, [&](sortie_vec3 base) { tiles.rebuild(base, *mesh); }))};
}

void run(Bench &bench) {
    Table table({"level", "Sortie us", "tile cache us", "speed-up", "48-cell cache us", "speed-up", "Recast tile us",
                 "speed-up"});
    std::array<std::vector<double>, peer_count> speed_ups;
    for (const BenchLevel *level : bench.levels.set()) {
        Result result = measure(*level, bench.rounds);
        std::vector<std::string> row{
            level->name, format("%.0f", result[rebuild].value_or(Duel{}).first_seconds * microseconds_a_move)};
        for (size_t peer = 0; peer < peer_count; peer++) {
            const std::optional<Duel> &times = result[peer];
            row.push_back(times ? format("%.0f", times->second_seconds * microseconds_a_move) : "too many layers");
            row.push_back(times ? format("%.1f", times->speed_up) : "");
            if (times)
                speed_ups[peer].push_back(times->speed_up);
        }
        table.row(row);
    }
    if (!speed_ups[cache].empty())
        bench.targets.at_least("moving an obstacle, over DetourTileCache, geometric mean",
                               geometric_mean(speed_ups[cache]), 3, "x");
    bench.targets.at_least("moving an obstacle, over a Recast tile, geometric mean", geometric_mean(speed_ups[rebuild]),
                           10, "x");
}

const Section section(65, "obstacles", "moving an obstacle, against DetourTileCache and a Recast tile", run);

} // namespace
