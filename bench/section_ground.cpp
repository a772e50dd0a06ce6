// The map's ground height against the source triangles, at points spread evenly over the map. A point is near a step
// if the true surface rises or falls more steeply than the body's slope anywhere within two cells of it.
#include "bench.h"
#include "peer_embree.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr size_t point_count = 10000;
constexpr double tolerance = 0.15;
constexpr double probe_above = 1, probe_length = 5; // the probe starts in the body's headroom
constexpr int directions = 16, probes_a_cell = 2, near_cells = 2;

double true_height(const EmbreeScene &judge, sortie_vec3 near) {
    sortie_vec3 top = raised(near, probe_above);
    return top.y - probe_length * judge.cast(top, raised(top, -probe_length)).value_or(1);
}

// The height of the tallest step within two cells of a point, or zero.
double find_riser(const BenchLevel &level, const EmbreeScene &judge, sortie_vec3 point) {
    double stride = level.settings.cell / probes_a_cell, centre = true_height(judge, point), tallest = 0;
    double steepest_rise = stride * std::tan(level.settings.body.slope * M_PI / 180);
    for (int direction = 0; direction < directions; direction++) {
        double angle = 2 * M_PI * direction / directions, previous = centre, riser = 0;
        for (int probe = 1; probe <= near_cells * probes_a_cell; probe++) {
            double reach = probe * stride;
            double height =
                true_height(judge, {point.x + reach * std::cos(angle), point.y, point.z + reach * std::sin(angle)});
            double rise = std::abs(height - previous);
            riser = rise > steepest_rise ? riser + rise : 0;
            tallest = std::max(tallest, riser);
            previous = height;
        }
    }
    return tallest;
}

struct Tally {
    double points = 0, good = 0, worst_excess = 0;
    sortie_vec3 worst{};

    void add(sortie_vec3 position, double excess) {
        points++;
        good += excess <= 0;
        if (excess > worst_excess) {
            worst_excess = excess;
            worst = position;
        }
    }
    double percent() const {
        return points > 0 ? 100 * good / points : 100;
    }
    std::string describe_worst() const {
        return worst_excess > 0 ? format("%.2f at ", worst_excess) + describe(worst) : "";
    }
};

struct Accuracy {
    Tally open, near_steps;
};

Accuracy measure(const BenchLevel &level) {
    Owned<sortie_map> map = bake(level);
    EmbreeScene judge(level, true);
    Accuracy accuracy;
    for (sortie_location location : draw_points(map.get(), point_count)) {
        sortie_ground ground = initial(sortie_ground_init);
        call(sortie_map_get_ground, map.get(), location, &ground);
        sortie_vec3 stored = location.position;
        stored.y = ground.found ? ground.height : stored.y;
        double truth = true_height(judge, stored), error = ground.found ? std::abs(stored.y - truth) : INFINITY;
        double riser = find_riser(level, judge, stored);
        if (riser > 0)
            accuracy.near_steps.add(stored, error - riser - level.settings.cell_height);
        else
            accuracy.open.add(stored, error - tolerance);
    }
    return accuracy;
}

void run(Bench &bench) {
    Table table(
        {"level", "in the open", "within 0.15 m %", "near steps", "within riser %", "   furthest beyond the limit, m"});
    double worst_open = 100, worst_near_steps = 100;
    for (const BenchLevel *level : bench.levels.set()) {
        auto [open, near_steps] = measure(*level);
        table.row({level->name, format("%.0f", open.points), format("%.2f", open.percent()),
                   format("%.0f", near_steps.points), format("%.2f", near_steps.percent()),
                   (open.worst_excess > near_steps.worst_excess ? open : near_steps).describe_worst()});
        worst_open = std::min(worst_open, open.percent());
        worst_near_steps = std::min(worst_near_steps, near_steps.percent());
    }
    if (bench.levels.set().empty())
        return;
    bench.targets.at_least("ground within 0.15 m away from steps, worst level", worst_open, 99, "%");
    bench.targets.at_least("ground within the riser and a cell height near steps, worst level", worst_near_steps, 99,
                           "%");
}

const Section section(70, "ground", "ground height, against the source triangles", run);

} // namespace
