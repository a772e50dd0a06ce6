// A whole step, as a game pays for it: reporting the bodies, stepping, and reading where they go. DetourCrowd moves its
// own bodies over the ground in its update, and ours take the location on the ground that is proposed.
//
// Both sides walk between the same points at the same speed. Detour plans far goals a little at a time, so each side
// first runs until its agents are under way. DetourCrowd has its demo's usual flags and medium avoidance quality.
#include "bench.h"
#include "peer_recast.h"

#include <DetourCrowd.h>
#include <sortie/world.h>

namespace {

constexpr float step_seconds = 1.0F / 30;
constexpr int steps_for_each_turn = 30, warm_up_steps = 150;

struct Trip {
    sortie_vec3 from, to;
};

// Far apart, so that hardly anyone arrives while the clock runs.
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

class OurCrowd {
  public:
    OurCrowd(sortie_map *map, const std::vector<Trip> &trips)
        : reports(trips.size(), initial(sortie_report_init)), proposals(trips.size(), initial(sortie_proposal_init)) {
        sortie_world *made = nullptr;
        call(sortie_world_create, nullptr, nullptr, &made);
        world.reset(made);
        call(sortie_terrain_add, made, map, nullptr, nullptr);
        sortie_goal goal = initial(sortie_goal_init);
        for (size_t index = 0; index < trips.size(); index++) {
            call(sortie_agent_add, made, nullptr, trips[index].from, &reports[index].agent);
            proposals[index].agent = reports[index].agent;
            reports[index].position = trips[index].from;
            goal.location.position = trips[index].to;
            call(sortie_agent_set_goal, made, reports[index].agent, &goal);
        }
    }

    void step() {
        auto count = static_cast<uint32_t>(reports.size());
        call(sortie_agents_report, world.get(), reports.data(), count, sizeof(sortie_report));
        call(sortie_world_step, world.get(), step_seconds);
        call(sortie_agents_get_proposals, world.get(), proposals.data(), count, sizeof(sortie_proposal));
        for (size_t index = 0; index < count; index++) {
            reports[index].position = proposals[index].location.position;
            reports[index].velocity = proposals[index].velocity;
        }
    }

    double mean_speed() const {
        double sum = 0;
        for (const sortie_proposal &proposal : proposals)
            sum += std::hypot(proposal.velocity.x, proposal.velocity.z);
        return sum / static_cast<double>(proposals.size());
    }

  private:
    Owned<sortie_world> world{nullptr, sortie_world_destroy};
    std::vector<sortie_report> reports;
    std::vector<sortie_proposal> proposals;
};

class PeerCrowd {
  public:
    PeerCrowd(DetourNavigator &detour, const std::vector<Trip> &trips) {
        const sortie_agent_settings body = initial(sortie_agent_settings_init);
        if (!crowd->init(static_cast<int>(trips.size()), body.radius, detour.mesh.get()))
            throw std::runtime_error("DetourCrowd cannot start");
        dtObstacleAvoidanceParams quality = *crowd->getObstacleAvoidanceParams(0);
        quality.velBias = 0.5F;
        quality.adaptiveDivs = 5;
        quality.adaptiveRings = quality.adaptiveDepth = 2;
        crowd->setObstacleAvoidanceParams(0, &quality);
        dtCrowdAgentParams settings{};
        settings.radius = body.radius;
        settings.height = body.height;
        settings.maxAcceleration = body.acceleration;
        settings.maxSpeed = body.speed;
        settings.collisionQueryRange = 12 * body.radius;
        settings.pathOptimizationRange = 30 * body.radius;
        settings.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        for (const Trip &trip : trips)
            send(detour, crowd->addAgent(to_floats(trip.from).data(), &settings), trip.to);
    }

    void step() {
        crowd->update(step_seconds, nullptr);
    }

    double mean_speed() const {
        double sum = 0;
        for (int index = 0; index < crowd->getAgentCount(); index++)
            sum += std::hypot(crowd->getAgent(index)->vel[0], crowd->getAgent(index)->vel[2]);
        return sum / crowd->getAgentCount();
    }

  private:
    // Its own queue would take minutes to serve them all, so each agent is handed the first stretch of a full path.
    void send(DetourNavigator &detour, int index, sortie_vec3 goal) {
        constexpr int corridor_room = 255;
        dtCrowdAgent *agent = crowd->getEditableAgent(index);
        dtPolyRef last = 0;
        std::array<float, 3> end{};
        int count = 0;
        detour.query->findNearestPoly(to_floats(goal).data(), crowd->getQueryExtents(), &detour.filter, &last,
                                      end.data());
        detour.query->findPath(agent->corridor.getFirstPoly(), last, agent->npos, end.data(), &detour.filter,
                               detour.corridor.data(), &count, corridor_room);
        if (count == 0)
            return;
        last = detour.corridor[count - 1];
        detour.query->closestPointOnPoly(last, to_floats(goal).data(), end.data(), nullptr);
        crowd->requestMoveTarget(index, last, end.data());
        agent->corridor.setCorridor(end.data(), detour.corridor.data(), count);
        agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    Owned<dtCrowd> crowd{dtAllocCrowd(), dtFreeCrowd};
};

template <typename Side> std::function<double()> time_steps(Side &side) {
    return timed([&] {
        for (int step = 0; step < steps_for_each_turn; step++)
            side.step();
        return 0;
    });
}

// Returns our time for one step.
double measure(Bench &bench, const BenchLevel &level, size_t count, const Table &table) {
    Navigator navigator(level);
    DetourNavigator detour(level);
    std::vector<Trip> trips = draw_trips(navigator, count);
    OurCrowd ours(navigator.map.get(), trips);
    PeerCrowd peer(detour, trips);
    for (int step = 0; step < warm_up_steps; step++) {
        ours.step();
        peer.step();
    }
    std::vector<double> our_times, peer_times, ratios;
    for (int round = 0; round < 2 * bench.rounds + 1; round++) {
        our_times.push_back(time_steps(ours)() / steps_for_each_turn);
        peer_times.push_back(time_steps(peer)() / steps_for_each_turn);
        ratios.push_back(peer_times.back() / our_times.back());
    }
    table.row({format("%zu", trips.size()), format("%.3f", median(our_times) * 1e3),
               format("%.3f", median(peer_times) * 1e3), format("%.2f", median(ratios)),
               format("%.2f", ours.mean_speed()), format("%.2f", peer.mean_speed())});
    bench.targets.at_least(format("step speed over DetourCrowd's, %zu agents, ", count) + level.name, median(ratios), 6,
                           "x");
    return median(our_times);
}

void run(Bench &bench) {
    const BenchLevel *level = bench.levels.find("rough");
    if (!level && bench.levels.set().empty())
        return;
    if (!level)
        level = bench.levels.set().front();
    Table table({"agents", "Sortie ms", "DetourCrowd ms", "speed-up", "our agents' m/s", "its agents' m/s"});
    double few = measure(bench, *level, 1000, table), many = measure(bench, *level, 10000, table);
    bench.targets.at_most("a step of 10,000 agents over one of 1,000", many / few, 12, "x");
}

const Section section(45, "crowd", "a whole step of many walking agents, against DetourCrowd", run);

} // namespace
