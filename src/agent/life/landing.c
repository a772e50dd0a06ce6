// A way may run through a boulder or over a gully, so the nearest ground is not always fit to stand on: it may be the
// boulder's top.
#include "agent/life/stages.h"

#include "agent/flight/stages.h"
#include "agent/travel/trip.h"
#include "path/filter.h"
#include "path/nearest.h"
#include "path/walk.h"

static const sortie_reach LANDING_REACHES[] = {{0.5F, 1, 1}, {2, 8, 8}, {12, 32, 32}, {32, 256, 256}};
static const double LANDING_RANGE = 12; // metres that it goes for ground which is known to lead on
static const double ROOMY = 6;          // metres of free ground in some direction, which no boulder has
static const double PROBE_RANGES[] = {3, 8};
static const Vec2 DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0.7, 0.7}, {-0.7, 0.7}, {-0.7, -0.7}, {0.7, -0.7}};

static Place find_ground(const sortie_map *map, Vec3 position) {
    Place place = {.position = position};
    if (srt_map_lacks_point(map, position))
        return place;
    for (size_t i = 0; i < COUNT_OF(LANDING_REACHES) && !place.face.tile; i++)
        place = srt_map_locate(map, (sortie_location){.position = position}, &LANDING_REACHES[i]);
    return place;
}

static bool is_roomy(const Terrain *terrain, Place place) {
    if (!place.face.tile || !costs_allow_step(terrain->costs, 0, face_polygon(place.face)->areas))
        return false;
    for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        Vec2 far = vec2_add(vec2_of(place.position), vec2_scale(DIRECTIONS[i], ROOMY));
        if (!srt_walk_ray(terrain->costs, place, far, NULL).blocked)
            return true;
    }
    return false;
}

static Place find_roomy_ground(const Terrain *terrain, Vec3 position, Place nearest) {
    if (is_roomy(terrain, nearest))
        return nearest;
    for (size_t range = 0; range < COUNT_OF(PROBE_RANGES); range++) {
        for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
            Vec3 offset = vec3_of(vec2_scale(DIRECTIONS[i], PROBE_RANGES[range]), 0);
            Place place = find_ground(terrain->map, vec3_add(position, offset));
            if (is_roomy(terrain, place))
                return place;
        }
    }
    return nearest;
}

// Ground that the agent ought to be able to reach: under its next milestone, or failing that its goal.
static Place find_anchor(const Terrain *terrain, const Agent *agent) {
    const Way *way = &agent->drift.way;
    Place anchor = {0};
    if (way_is_set(way) && !way_ends_at(way, way->place))
        anchor = srt_map_locate(terrain->map,
                                (sortie_location){.position = way->milestones.items[way->place.next].position}, NULL);
    if (!anchor.face.tile && agent->goal.is_set && agent->drift.arrives)
        anchor = srt_map_locate(terrain->map, (sortie_location){agent->goal.position, agent->goal.polygon}, NULL);
    return anchor;
}

Place srt_agent_find_landing(Crowd *crowd, const Agent *agent, Vec3 position) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    if (agent->airborne)
        return (Place){.position = srt_flight_snap(terrain->map->flight, position, AIR_REACH).position};
    Place nearest = find_ground(terrain->map, position);
    if (!nearest.face.tile || !agent->drift.astray)
        return nearest;
    Place anchor = find_anchor(terrain, agent);
    if (srt_trip_leads(crowd, terrain, nearest, anchor))
        return nearest;
    if (anchor.face.tile && filter_is_current(terrain->filter)) {
        Nearest joined = nearest_start(anchor, position);
        crowd->short_of_memory |= !srt_nearest_reachable(terrain->searches[0], terrain->filter, &joined);
        if (joined.distance < LANDING_RANGE)
            return joined.place;
    }
    return find_roomy_ground(terrain, position, nearest);
}
