// One call that passes ten minutes for 1,000 porters, beside ordinary steps of the same porters at full detail.
//
// Each porter carries between two random points of its own, so no two share a plan. The call includes giving all of
// them their bodies back. It is timed without roads, and with roads laid along the paths between a few towns.
#include "bench.h"
#include "our_crowd.h"

#include <sortie/detail.h>
#include <sortie/graph.h>
#include <sortie/routine.h>

#include <map>

namespace {

constexpr size_t porter_count = 1000, town_count = 12;
constexpr int warm_up_steps = 150, timed_steps = 100;
constexpr double leap_seconds = 600;
constexpr float handling_seconds = 5;

void lay_roads(Navigator &navigator, const std::vector<Trip> &trips) {
    sortie_graph *graph = nullptr;
    call(sortie_graph_create, nullptr, &graph);
    call(sortie_map_attach_roads, navigator.map.get(), graph);
    std::map<std::array<float, 3>, sortie_waypoint> waypoints;
    for (size_t town = 0; town < town_count; town++) {
        Polyline line;
        navigator.find_path({trips[town].to, trips[(town + 1) % town_count].to, 0}, line);
        sortie_road_settings road = initial(sortie_road_settings_init);
        for (sortie_vec3 point : line) {
            sortie_waypoint_settings settings = initial(sortie_waypoint_settings_init);
            settings.position = point;
            sortie_waypoint &waypoint = waypoints[to_floats(point)];
            if (!waypoint.id)
                call(sortie_waypoint_add, graph, &settings, &waypoint);
            road.from = road.to;
            road.to = waypoint;
            if (road.from.id && road.from.id != road.to.id)
                call(sortie_road_add, graph, &road, nullptr);
        }
    }
}

void add_porter(OurCrowd &crowd, const Trip &trip) {
    std::array<sortie_routine_task, 2> tasks{};
    for (size_t index = 0; index < tasks.size(); index++) {
        sortie_routine_task_init(&tasks[index]);
        tasks[index].kind = index == 0 ? SORTIE_TASK_DELIVER : SORTIE_TASK_FETCH;
        tasks[index].position = index == 0 ? trip.to : trip.from;
        tasks[index].seconds = handling_seconds;
        tasks[index].by_roads = true;
    }
    sortie_routine routine = initial(sortie_routine_init);
    routine.tasks = tasks.data();
    routine.task_count = tasks.size();
    call(sortie_agent_set_routine, crowd.world.get(), crowd.add(trip.from), &routine);
}

double mean_tasks_done(const OurCrowd &crowd) {
    double sum = 0;
    for (const sortie_report &report : crowd.reports) {
        sortie_routine_state state = initial(sortie_routine_state_init);
        call(sortie_routine_get_state, crowd.world.get(), report.agent, &state);
        sum += static_cast<double>(state.tasks_done);
    }
    return sum / static_cast<double>(crowd.reports.size());
}

void measure(Bench &bench, sortie_map *map, const std::vector<Trip> &trips, const char *name, const Table &table) {
    std::vector<double> steps, leaps, ratios;
    double tasks = 0;
    for (int round = 0; round < bench.rounds; round++) {
        OurCrowd crowd(map);
        for (const Trip &trip : trips)
            add_porter(crowd, trip);
        for (int step = 0; step < warm_up_steps; step++)
            crowd.step();
        double start = thread_seconds();
        for (int step = 0; step < timed_steps; step++)
            crowd.step();
        double middle = thread_seconds();
        call(sortie_world_fast_forward, crowd.world.get(), leap_seconds);
        crowd.follow_proposals();
        leaps.push_back(thread_seconds() - middle);
        steps.push_back((middle - start) / timed_steps);
        ratios.push_back(leaps.back() / steps.back());
        tasks = mean_tasks_done(crowd);
    }
    table.row({name, format("%.3f", median(steps) * 1e3), format("%.1f", median(leaps) * 1e3),
               format("%.1f", median(ratios)), format("%.1f", tasks)});
    bench.targets.at_most(format("ten minutes of 1,000 porters over one step, %s", name), median(ratios), 100, "x");
}

void run(Bench &bench) {
    const BenchLevel *level = find_crowd_level(bench.levels);
    if (!level)
        return;
    Navigator navigator(*level);
    std::vector<Trip> trips = draw_trips(navigator, porter_count);
    Table table({"porters go", "step ms", "fast-forward ms", "in steps", "tasks done by each"});
    measure(bench, navigator.map.get(), trips, "across country", table);
    lay_roads(navigator, trips);
    measure(bench, navigator.map.get(), trips, "by roads", table);
}

const Section section(46, "fast-forward", "ten minutes of 1,000 porters in one call, against ordinary steps", run);

} // namespace
