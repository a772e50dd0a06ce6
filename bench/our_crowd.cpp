#include "our_crowd.h"

#include <cmath>

std::vector<Trip> draw_trips(Navigator &ours, size_t count) {
    std::vector<sortie_location> points = draw_points(ours.map.get(), 4 * count);
    std::vector<Trip> trips;
    Dice dice;
    auto draw = [&] { return static_cast<size_t>(dice.between(0, static_cast<double>(points.size()))); };
    for (size_t tries = 0; trips.size() < count && tries < 100 * count; tries++) {
        size_t start = draw();
        sortie_location from = points[start], to = points[draw()];
        sortie_outcome outcome = SORTIE_UNREACHABLE;
        call(sortie_path_exists, ours.search.get(), ours.filter.get(), from, to, &outcome);
        if (outcome == SORTIE_COMPLETE) {
            trips.push_back({from.position, to.position});
            points[start] = points.back();
            points.pop_back();
        }
    }
    return trips;
}

const BenchLevel *find_crowd_level(Levels &levels) {
    const BenchLevel *level = levels.find("rough");
    return level || levels.set().empty() ? level : levels.set().front();
}

OurCrowd::OurCrowd(sortie_map *map) {
    sortie_world *made = nullptr;
    call(sortie_world_create, nullptr, nullptr, &made);
    world.reset(made);
    call(sortie_terrain_add, made, map, nullptr, nullptr);
}

sortie_agent OurCrowd::add(sortie_vec3 position) {
    sortie_report &report = reports.emplace_back(initial(sortie_report_init));
    report.position = position;
    call(sortie_agent_add, world.get(), nullptr, position, &report.agent);
    proposals.emplace_back(initial(sortie_proposal_init)).agent = report.agent;
    return report.agent;
}

void OurCrowd::step() {
    call(sortie_agents_report, world.get(), reports.data(), static_cast<uint32_t>(reports.size()),
         sizeof(sortie_report));
    call(sortie_world_step, world.get(), crowd_step_seconds);
    follow_proposals();
}

void OurCrowd::follow_proposals() {
    auto count = static_cast<uint32_t>(proposals.size());
    call(sortie_agents_get_proposals, world.get(), proposals.data(), count, sizeof(sortie_proposal));
    for (size_t index = 0; index < count; index++) {
        reports[index].position = proposals[index].location.position;
        reports[index].velocity = proposals[index].velocity;
    }
}

double OurCrowd::mean_speed() const {
    double sum = 0;
    for (const sortie_proposal &proposal : proposals)
        sum += std::hypot(proposal.velocity.x, proposal.velocity.z);
    return sum / static_cast<double>(proposals.size());
}
