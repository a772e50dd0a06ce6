// Sight rays run from an eye to a chest, between random points of walkable ground within sight range of each other.
// Embree is timed with its default, fastest scene; answers are compared with its watertight one.
#include "bench.h"
#include "peer_embree.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr size_t ray_count = 50000, point_count = 20000;
constexpr double eye_height = 1.6, chest_height = 1.2, sight_range = 60;
constexpr double same_place = 0.01; // metres between two hits that agree
constexpr double graze = 0.001;     // a ray this near to a change of answer is too close to call in floats

struct Ray {
    sortie_vec3 from, to;
};

// Embree takes floats, and both sides must get the same ray.
sortie_vec3 rounded(sortie_vec3 point) {
    auto [x, y, z] = to_floats(point);
    return {x, y, z};
}

std::vector<Ray> draw_rays(const BenchLevel &level) {
    std::vector<sortie_location> points = draw_points(bake(level).get(), point_count);
    std::vector<Ray> rays;
    Dice dice;
    auto draw = [&] {
        return points[static_cast<size_t>(dice.between(0, static_cast<double>(points.size())))].position;
    };
    while (!points.empty() && rays.size() < ray_count) {
        Ray ray{rounded(raised(draw(), eye_height)), rounded(raised(draw(), chest_height))};
        if (std::hypot(ray.to.x - ray.from.x, ray.to.z - ray.from.z) <= sight_range)
            rays.push_back(ray);
    }
    return rays;
}

Owned<sortie_geometry> make_prepared(const BenchLevel &level) {
    Owned<sortie_geometry> geometry = make_geometry(level);
    call(sortie_geometry_prepare, geometry.get());
    return geometry;
}

bool is_blocked(const sortie_geometry *geometry, const Ray &ray) {
    sortie_bool blocked = false;
    call(sortie_geometry_test_ray, geometry, ray.from, ray.to, &blocked);
    return blocked;
}

std::optional<double> cast(const sortie_geometry *geometry, const Ray &ray) {
    sortie_hit hit = initial(sortie_hit_init);
    call(sortie_geometry_cast_ray, geometry, ray.from, ray.to, &hit);
    return hit.found ? std::optional(hit.fraction) : std::nullopt;
}

bool agrees(std::optional<double> ours, const EmbreeScene &judge, const Ray &ray) {
    std::optional<double> theirs = judge.cast(ray.from, ray.to);
    if (!ours || !theirs)
        return !ours && !theirs;
    return std::abs(*ours - *theirs) * length_of({ray.from, ray.to}) <= same_place;
}

// Whether Embree gives our answer for the ray moved by a graze along some axis.
bool agrees_nearby(std::optional<double> ours, const EmbreeScene &judge, const Ray &ray) {
    for (double step : {-graze, graze})
        for (sortie_vec3 shift : {sortie_vec3{step, 0, 0}, sortie_vec3{0, step, 0}, sortie_vec3{0, 0, step}}) {
            auto moved = [&](sortie_vec3 end) {
                return sortie_vec3{end.x + shift.x, end.y + shift.y, end.z + shift.z};
            };
            if (agrees(ours, judge, {moved(ray.from), moved(ray.to)}))
                return true;
        }
    return false;
}

struct Answers {
    size_t blocked = 0, grazing = 0, different = 0;
};

Answers compare(const BenchLevel &level, const sortie_geometry *geometry, const std::vector<Ray> &rays) {
    EmbreeScene judge(level, true);
    Answers answers;
    for (const Ray &ray : rays) {
        std::optional<double> ours = cast(geometry, ray);
        answers.blocked += ours.has_value();
        if (is_blocked(geometry, ray) != ours.has_value())
            answers.different++;
        else if (!agrees(ours, judge, ray))
            (agrees_nearby(ours, judge, ray) ? answers.grazing : answers.different)++;
    }
    return answers;
}

template <typename Query> std::function<double()> time_rays(const std::vector<Ray> &rays, Query query) {
    return timed([&rays, query] { return std::count_if(rays.begin(), rays.end(), query); });
}

struct Totals {
    std::vector<double> speeds;
    double different = 0;
};

void measure(const Bench &bench, const BenchLevel &level, const Table &table, Totals &totals) {
    std::vector<Ray> rays = draw_rays(level);
    Duel build = duel(bench.rounds, timed([&] { return make_prepared(level); }),
                      timed([&] { return EmbreeScene(level, false); }));
    Owned<sortie_geometry> ours = make_prepared(level);
    EmbreeScene embree(level, false);
    Duel sight = duel(bench.rounds, time_rays(rays, [&](const Ray &ray) { return is_blocked(ours.get(), ray); }),
                      time_rays(rays, [&](const Ray &ray) { return embree.is_blocked(ray.from, ray.to); }));
    Duel first = duel(bench.rounds, time_rays(rays, [&](const Ray &ray) { return cast(ours.get(), ray).has_value(); }),
                      time_rays(rays, [&](const Ray &ray) { return embree.cast(ray.from, ray.to).has_value(); }));
    Answers answers = compare(level, ours.get(), rays);
    double millions = static_cast<double>(rays.size()) / 1e6;
    table.row({level.name, format("%.1f", build.first_seconds * 1e3), format("%.1f", build.second_seconds * 1e3),
               format("%.2f", millions / sight.first_seconds), format("%.2f", millions / sight.second_seconds),
               format("%.2f", sight.speed_up), format("%.2f", first.speed_up), format("%zu", answers.blocked),
               format("%zu", answers.grazing), format("%zu", answers.different)});
    totals.speeds.push_back(sight.speed_up);
    totals.different += static_cast<double>(answers.different);
}

void run(Bench &bench) {
    Table table({"level", "build ms", "Embree's", "sight M/s", "Embree's", "ratio", "first-hit ratio", "blocked",
                 "grazing", "different"});
    Totals totals;
    for (const BenchLevel *level : bench.levels.set())
        measure(bench, *level, table, totals);
    if (totals.speeds.empty())
        return;
    bench.targets.at_least("sight ray speed over Embree's, worst level",
                           *std::min_element(totals.speeds.begin(), totals.speeds.end()), 0.7, "x");
    bench.targets.at_most("rays answered unlike Embree, grazes within 1 mm aside", totals.different, 0, "");
}

const Section section(80, "rays", "sight rays and first hits, against Embree", run);

} // namespace
