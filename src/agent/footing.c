// Keeping track of where on the mesh a body is.
//
// The reported position is reached by walking from the last one, which keeps the agent on its own floor and its own
// side of a wall. Only when that fails, after a teleport, a fall or a rebuilt tile, is it snapped afresh.
#include "agent/stages.h"

#include "base/random.h"
#include "path/walk.h"

enum {
    TRAIL_CAPACITY = 32,
    MOST_STRAY_POLYGONS = 4, // added to a route before a search is better than walking back
    REFUGE_DIRECTIONS = 8,
    MOST_SURFACES = 4, // counted between an agent and a refuge
};
static const double TELEPORT_DISTANCE = 4; // metres in one step, beyond what its speed explains
static const double REFUGE_RANGES[] = {1, 2.5, 6};
static const double PAST_SURFACE = 0.005; // metres

// How far the feet may be from the mesh, which stops short of walls and smooths steps.
static sortie_reach footing_reach(const Terrain *terrain, const Agent *agent) {
    const MapSettings *map = &terrain->map->settings;
    float half_height = agent->settings.height / 2;
    return (sortie_reach){.sideways = MAX(map->body.radius + map->cell, agent->settings.radius),
                          .up = MAX(map->body.climb, half_height),
                          .down = map->body.climb + half_height};
}

static bool within(const sortie_reach *reach, Vec3 position, Vec3 ground) {
    return ground.y - position.y <= reach->up && position.y - ground.y <= reach->down &&
           vec2_distance_squared(vec2_of(position), vec2_of(ground)) <= (double)reach->sideways * reach->sideways;
}

static void stand_on(const Crowd *crowd, Agent *agent, Place place) {
    uint32_t areas = place.face.tile ? face_polygon(place.face)->areas : 0;
    if (areas & ~agent->areas & agent->settings.stumble_areas) {
        Random random = random_make(hash_combine(hash_combine(crowd->seed, crowd->step_count), crowd_id(crowd, agent)));
        if (random_unit(&random) < agent->settings.stumble_chance)
            agent_announce(agent, SORTIE_EVENT_STUMBLED);
    }
    agent->areas = areas;
    agent->ground = place_location(place);
    agent->turn_known = false;
}

static void leave_route(Agent *agent) {
    if (agent->route.steps.count > 0 || agent->ending != ENDING_GOAL)
        agent_want_search(agent, SORTIE_REASON_LEFT_CORRIDOR);
    srt_agent_withdraw_offer(agent);
    agent_drop_route(agent);
}

static void follow_trail(const Crowd *crowd, Agent *agent, const Trail *trail) {
    Route *route = &agent->route;
    if (route->steps.count == 0)
        return;
    uint32_t length = route->steps.count;
    if (trail->count > trail->capacity ||
        !srt_route_follow(crowd->host, route, trail->steps, trail->count, &agent->strayed)) {
        leave_route(agent);
        return;
    }
    if (route->steps.count != length - (trail->count - 1)) {
        agent->route_bent = true;
        agent_forget_bend(agent);
    }
    if (agent->strayed > MOST_STRAY_POLYGONS && !agent->settled && agent->turn_state != TURN_REFUSED)
        agent_want_search(agent, SORTIE_REASON_LEFT_CORRIDOR);
}

static bool walk_to_position(const Crowd *crowd, Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Place from = crowd_place(crowd, agent);
    Vec2 to = vec2_of(agent->position);
    double limit = TELEPORT_DISTANCE + agent->settings.speed * crowd->seconds;
    if (!from.face.tile || vec2_distance_squared(vec2_of(from.position), to) > limit * limit)
        return false;
    Step steps[TRAIL_CAPACITY];
    Trail trail = {steps, TRAIL_CAPACITY, 0};
    Place end = srt_walk_move(terrain->costs, from, to, &trail).end;
    sortie_reach reach = footing_reach(terrain, agent);
    if (!within(&reach, agent->position, end.position))
        return false;
    agent->ground.position = end.position;
    if (!face_equal(end.face, from.face)) {
        stand_on(crowd, agent, end);
        follow_trail(crowd, agent, &trail);
    }
    return true;
}

// One who is still where its ground was has had that taken away, and is shown the way down once.
static void lose_ground(const Crowd *crowd, Agent *agent, bool in_place) {
    stand_on(crowd, agent, (Place){.position = agent->position});
    if (agent->action.kind == SORTIE_ACTION_GET_DOWN)
        return;
    leave_route(agent);
    if (in_place && agent->activity != SORTIE_AGENT_OFF_MESH)
        srt_agent_offer_way_down(crowd, agent);
}

// Keeps the route if the agent has come down on it.
static void snap_to_position(const Crowd *crowd, Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    sortie_reach reach = footing_reach(terrain, agent);
    Place place = srt_map_locate(terrain->map, (sortie_location){.position = agent->position}, &reach);
    if (!place.face.tile || !within(&reach, agent->position, place.position)) {
        lose_ground(crowd, agent, within(&reach, agent->position, agent->ground.position));
        return;
    }
    stand_on(crowd, agent, place);
    Route *route = &agent->route;
    for (uint32_t left = route->steps.count; left > 0; left--) {
        if (route->steps.items[left - 1].polygon.id == agent->ground.polygon.id) {
            route->steps.count = left;
            agent->strayed = 0;
            agent_forget_bend(agent);
            return;
        }
    }
    leave_route(agent);
}

static bool went_as_proposed(const Agent *agent) {
    return agent->next.polygon.id != 0 && agent->next.polygon.id == agent->ground.polygon.id &&
           agent->position.x == agent->next.position.x && agent->position.z == agent->next.position.z &&
           agent->position.y == agent->next.position.y;
}

void srt_agent_locate(const Crowd *crowd, Agent *agent) {
    if (!agent->moved || agent->airborne || agent->action_state == ACTION_ACCEPTED)
        return;
    agent->moved = false;
    if (went_as_proposed(agent))
        agent->ground.position = agent->position;
    else if (!walk_to_position(crowd, agent))
        snap_to_position(crowd, agent);
}

// An agent inside an obstacle meets its surface on every way out, so surfaces are counted and not merely looked for.
static uint32_t surfaces_between(const sortie_geometry *geometry, Vec3 from, Vec3 to) {
    uint32_t count = 0;
    sortie_hit hit;
    sortie_hit_init(&hit);
    while (geometry && count < MOST_SURFACES && sortie_geometry_cast_ray(geometry, from, to, &hit, NULL) == SORTIE_OK &&
           hit.found) {
        from = vec3_add(hit.position, vec3_scale(vec3_normalise(vec3_subtract(to, from)), PAST_SURFACE));
        count++;
    }
    return count;
}

typedef struct Refuge {
    Place place;
    uint32_t surfaces;
    double distance;
} Refuge;

static void try_refuge(const Terrain *terrain, const Agent *agent, Vec3 probe, double range, Refuge *best) {
    sortie_reach reach = footing_reach(terrain, agent);
    reach.sideways = (float)range;
    Place place = srt_map_locate(terrain->map, (sortie_location){.position = probe}, &reach);
    if (!place.face.tile)
        return;
    Vec3 waist = {0, agent->settings.height / 2, 0};
    Refuge refuge = {
        place,
        surfaces_between(terrain->map->geometry, vec3_add(agent->position, waist), vec3_add(place.position, waist)),
        vec3_distance(agent->position, place.position)};
    if (refuge.surfaces < best->surfaces || (refuge.surfaces == best->surfaces && refuge.distance < best->distance))
        *best = refuge;
}

Place srt_agent_find_refuge(const Crowd *crowd, const Agent *agent) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Refuge best = {.surfaces = UINT32_MAX};
    try_refuge(terrain, agent, agent->position, REFUGE_RANGES[COUNT_OF(REFUGE_RANGES) - 1], &best);
    for (size_t i = 0; i < COUNT_OF(REFUGE_RANGES) && best.place.face.tile && best.surfaces > 0; i++) {
        for (int direction = 0; direction < REFUGE_DIRECTIONS; direction++) {
            double angle = 2 * PI * direction / REFUGE_DIRECTIONS, range = REFUGE_RANGES[i];
            Vec3 offset = {range * srt_cos(angle), 0, range * srt_sin(angle)};
            try_refuge(terrain, agent, vec3_add(agent->position, offset), range / 2, &best);
        }
    }
    return best.place;
}
