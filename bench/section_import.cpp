// Detour is the oracle for its own meshes: ours must join the same pairs, and stand at the same heights.
#include "bench.h"
#include "peer_recast.h"

#include <sortie/detour.h>

#include <algorithm>
#include <cmath>

namespace {

constexpr double same_height = 0.02; // metres

Owned<sortie_map> import_tiles(const dtNavMesh &mesh, sortie_body body) {
    sortie_geometry *geometry = nullptr;
    call(sortie_geometry_create, nullptr, &geometry);
    Owned<sortie_geometry> share(geometry, sortie_geometry_destroy);
    sortie_map *map = nullptr;
    call(sortie_detour_create_map, geometry, body, &map);
    Owned<sortie_map> owned(map, sortie_map_destroy);
    for (int index = 0; index < mesh.getMaxTiles(); index++)
        if (const dtMeshTile *tile = mesh.getTile(index); tile->header)
            call(sortie_detour_add_tile, map, tile->data, tile->dataSize, nullptr);
    call(sortie_map_update, map, nullptr);
    return owned;
}

// The middle of every polygon, at the height that Detour gives.
std::vector<sortie_vec3> list_middles(const DetourNavigator &detour) {
    const dtNavMesh &mesh = *detour.mesh;
    std::vector<sortie_vec3> middles;
    for (int index = 0; index < mesh.getMaxTiles(); index++) {
        const dtMeshTile *tile = mesh.getTile(index);
        for (int number = 0; tile->header && number < tile->header->polyCount; number++) {
            const dtPoly &polygon = tile->polys[number];
            float middle[3] = {};
            for (int corner = 0; corner < polygon.vertCount; corner++)
                rcVmad(middle, middle, &tile->verts[size_t{3} * polygon.verts[corner]],
                       1.0F / static_cast<float>(polygon.vertCount));
            if (dtStatusSucceed(detour.query->getPolyHeight(mesh.getPolyRefBase(tile) | number, middle, &middle[1])))
                middles.push_back({middle[0], middle[1], middle[2]});
        }
    }
    return middles;
}

double percent_at_other_heights(const sortie_map *map, const std::vector<sortie_vec3> &middles) {
    auto count = std::count_if(middles.begin(), middles.end(), [&](sortie_vec3 middle) {
        sortie_ground ground;
        sortie_ground_init(&ground);
        sortie_map_get_ground(map, {middle, {}}, &ground, nullptr);
        return !ground.found || std::abs(ground.height - middle.y) > same_height;
    });
    return 100.0 * static_cast<double>(count) / static_cast<double>(middles.size());
}

struct Agreement {
    size_t pairs = 0, differences = 0;
    double our_length = 0, their_length = 0;
};

Agreement compare_paths(const BenchLevel &level, const std::vector<sortie_vec3> &middles, DetourNavigator &detour,
                        Navigator &ours) {
    Agreement agreement;
    Dice dice;
    auto draw = [&] { return middles[static_cast<size_t>(dice.between(0, static_cast<double>(middles.size() - 1)))]; };
    for (; agreement.pairs < std::min(level.pairs.size(), middles.size()); agreement.pairs++) {
        Pair pair = {draw(), draw(), NAN};
        Polyline our_line, their_line;
        bool we_join = ours.find_path(pair, our_line), they_join = detour.find_path(pair, their_line);
        agreement.differences += we_join != they_join;
        agreement.our_length += we_join && they_join ? length_of(our_line) : 0;
        agreement.their_length += we_join && they_join ? length_of(their_line) : 0;
    }
    return agreement;
}

void run(Bench &bench) {
    Table table({"level", "import ms", "pairs", "answered otherwise", "length / Detour's", "other heights %"});
    double differences = 0, other_heights = 0;
    for (const BenchLevel *level : bench.levels.set()) {
        DetourNavigator detour(*level);
        double start = thread_seconds();
        Owned<sortie_map> map = import_tiles(*detour.mesh, level->settings.body);
        double seconds = thread_seconds() - start;
        std::vector<sortie_vec3> middles = list_middles(detour);
        double percent = percent_at_other_heights(map.get(), middles);
        Navigator ours(*level, std::move(map));
        Agreement agreement = compare_paths(*level, middles, detour, ours);
        table.row({level->name, format("%.1f", 1000 * seconds), format("%zu", agreement.pairs),
                   format("%zu", agreement.differences), format("%.3f", agreement.our_length / agreement.their_length),
                   format("%.2f", percent)});
        differences += static_cast<double>(agreement.differences);
        other_heights = std::max(other_heights, percent);
    }
    bench.targets.at_most("pairs that an imported mesh answers otherwise than Detour", differences, 0, "");
    bench.targets.at_most("imported polygons at other heights than Detour's", other_heights, 1, "%");
}

const Section section(45, "import", "Detour's own meshes as maps, against Detour", run);

} // namespace
