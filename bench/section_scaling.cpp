#include "bench.h"
#include "ours.h"

#include <algorithm>
#include <cstdlib>

namespace {

constexpr uint32_t small_metres = 256, large_metres = 810; // ten times the area

// Each block starts with its size, padded to keep the alignment that the library asks for.
struct alignas(16) BlockHeader {
    uint64_t bytes;
};

struct Meter {
    uint64_t live = 0, peak = 0;
};

void *allocate_metered(void *user, uint64_t bytes) {
    auto *header = static_cast<BlockHeader *>(std::malloc(sizeof(BlockHeader) + bytes));
    if (!header)
        return nullptr;
    auto &meter = *static_cast<Meter *>(user);
    header->bytes = bytes;
    meter.live += bytes;
    meter.peak = std::max(meter.peak, meter.live);
    return header + 1;
}

void release_metered(void *user, void *memory) {
    BlockHeader *header = static_cast<BlockHeader *>(memory) - 1;
    static_cast<Meter *>(user)->live -= header->bytes;
    std::free(header);
}

// The most that the geometry, the bake and the map hold at one time.
double peak_mebibytes(const BenchLevel &level) {
    Meter meter;
    sortie_host host = initial(sortie_host_init);
    host.user = &meter;
    host.allocate = allocate_metered;
    host.release = release_metered;
    bake(level, &host);
    return static_cast<double>(meter.peak) / (1024 * 1024);
}

void run(Bench &bench) {
    BenchLevel small = generate_terrain(small_metres), large = generate_terrain(large_metres);
    Duel times = duel(bench.rounds, timed([&] { return bake(small); }), timed([&] { return bake(large); }));
    Table table({"level", "triangles", "bake ms", "peak MiB"});
    auto report = [&](const BenchLevel &level, double seconds) {
        double peak = peak_mebibytes(level);
        table.row(
            {level.name, format("%u", level.triangle_count()), format("%.1f", seconds * 1e3), format("%.1f", peak)});
        return peak;
    };
    double small_peak = report(small, times.first_seconds), large_peak = report(large, times.second_seconds);
    bench.targets.at_most("bake time for ten times the area", times.speed_up, 12, "x");
    bench.targets.at_most("peak memory for ten times the area", large_peak / small_peak, 12, "x");
}

const Section section(60, "scaling", "bake time and peak memory on a terrain with ten times the area", run);

} // namespace
