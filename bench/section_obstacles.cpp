// One obstacle visits places all over a level, and takes a few short steps at each. Every side is ready for paths after
// each move: for Sortie that includes repairing the search tables. Recast rebuilds only the tile under the obstacle's
// centre, though a move often touches more.
#include "bench.h"
#include "peer_tile_cache.h"

#include <algorithm>

namespace {

constexpr size_t places = 12;
constexpr int steps_at_each = 4;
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

struct Result {
    Duel cache, rebuild;
};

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
    RecastTiles tiles(level);
    TileCache cache(level, tiles);
    Owned<dtNavMesh> mesh = recast_bake(level);
    // The cache adds no margin for the body, so its obstacle is given one.
    float widened = radius + level.settings.body.radius;
    return {duel(rounds, our_side,
                 seconds_for_all(moves, [&](sortie_vec3 base) { cache.move_obstacle(base, widened, height); })),
            duel(rounds, our_side, seconds_for_all(moves, [&](sortie_vec3 base) { tiles.rebuild(base, *mesh); }))};
}

void run(Bench &bench) {
    Table table({"level", "Sortie us", "tile cache us", "speed-up", "Recast tile us", "speed-up"});
    std::vector<double> over_cache, over_rebuild;
    for (const BenchLevel *level : bench.levels.set()) {
        Result result{};
        try {
            result = measure(*level, bench.rounds);
        } catch (const TooManyLayers &) {
            table.row({level->name, "", "too many layers", "", "", ""});
            continue;
        }
        over_cache.push_back(result.cache.speed_up);
        over_rebuild.push_back(result.rebuild.speed_up);
        table.row({level->name, format("%.0f", result.cache.first_seconds * microseconds_a_move),
                   format("%.0f", result.cache.second_seconds * microseconds_a_move),
                   format("%.1f", result.cache.speed_up),
                   format("%.0f", result.rebuild.second_seconds * microseconds_a_move),
                   format("%.1f", result.rebuild.speed_up)});
    }
    if (over_cache.empty())
        return;
    bench.targets.at_least("moving an obstacle, over DetourTileCache, geometric mean", geometric_mean(over_cache), 3,
                           "x");
    bench.targets.at_least("moving an obstacle, over a Recast tile, geometric mean", geometric_mean(over_rebuild), 10,
                           "x");
}

const Section section(65, "obstacles", "moving an obstacle, against DetourTileCache and a Recast tile", run);

} // namespace
