#include "bench.h"
#include "peer_recast.h"

#include <unordered_map>

namespace {

constexpr double least_island_area = 2.56; // Recast drops regions under 64 cells, so such islands do not count

size_t count_polygons_on_large_islands(const sortie_map *map) {
    std::vector<Polygon> polygons = list_polygons(map);
    std::unordered_map<uint64_t, const Polygon *> unseen;
    for (const Polygon &polygon : polygons)
        unseen[polygon.handle.id] = &polygon;
    size_t count = 0;
    for (const Polygon &seed : polygons) {
        std::vector<const Polygon *> island;
        auto take = [&](sortie_polygon handle) {
            if (auto found = unseen.extract(handle.id))
                island.push_back(found.mapped());
        };
        take(seed.handle);
        double area = 0;
        for (size_t index = 0; index < island.size(); index++) {
            area += island[index]->area;
            for (sortie_polygon neighbour : island[index]->neighbours)
                take(neighbour);
        }
        count += area >= least_island_area ? island.size() : 0;
    }
    return count;
}

double ratio(size_t ours, size_t theirs) {
    return static_cast<double>(ours) / static_cast<double>(theirs);
}

void run(Bench &bench) {
    Table table({"level", "area m2", "polygons", "Recast's", "ratio", "map KiB", "tables KiB", "Detour KiB", "ratio"});
    size_t our_polygons = 0, their_polygons = 0, our_bytes = 0, their_bytes = 0;
    for (const BenchLevel *level : bench.levels.set()) {
        Navigator ours(*level);
        DetourNavigator detour(*level);
        sortie_map_info info = initial(sortie_map_info_init);
        call(sortie_map_get_info, ours.map.get(), &info);
        size_t polygons = count_polygons_on_large_islands(ours.map.get());
        size_t map_bytes = info.memory_bytes, table_bytes = sortie_filter_get_memory(ours.filter.get());
        table.row({level->name, format("%.0f", info.area), format("%zu", polygons),
                   format("%zu", detour.count_polygons()), format("%.2f", ratio(polygons, detour.count_polygons())),
                   format("%zu", map_bytes / 1024), format("%zu", table_bytes / 1024),
                   format("%zu", detour.count_bytes() / 1024),
                   format("%.2f", ratio(map_bytes + table_bytes, detour.count_bytes()))});
        our_polygons += polygons;
        their_polygons += detour.count_polygons();
        our_bytes += map_bytes + table_bytes;
        their_bytes += detour.count_bytes();
    }
    if (their_polygons == 0)
        return;
    bench.targets.at_most("polygons over Recast's, summed", ratio(our_polygons, their_polygons), 1.25, "x");
    bench.targets.at_most("map and table memory over Detour's, summed", ratio(our_bytes, their_bytes), 5, "x");
}

const Section section(50, "size", "polygons and memory, against Recast and Detour", run);

} // namespace
