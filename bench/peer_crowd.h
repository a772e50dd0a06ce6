// DetourCrowd, with its demo's usual flags and medium avoidance quality.
#ifndef SORTIE_BENCH_PEER_CROWD_H
#define SORTIE_BENCH_PEER_CROWD_H

#include "our_crowd.h"
#include "peer_recast.h"

#include <DetourCrowd.h>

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
        crowd->update(crowd_step_seconds, nullptr);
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

#endif
