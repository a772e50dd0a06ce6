// Judges a chase by where the bodies are, not by what the pack says of itself.
#include "sandbox/state.h"

enum { DEGREES = 360 };
static const double radians_per_degree = 3.14159265358979323846 / 180;

// The distance from the player's middle to the outside of the first ring, for a chaser of this radius.
static double ring_reach(const Actor *player, double radius) {
    sortie_pack_settings pack;
    sortie_pack_settings_init(&pack);
    return player->radius + pack.ring_gap + radius + pack.spacing;
}

// How far a pack can extend from its player when it has to stand in single file.
static double pack_reach(const Sandbox *sandbox, uint32_t player) {
    sortie_pack_settings pack;
    sortie_pack_settings_init(&pack);
    double reach = ring_reach(&sandbox->actors[player], 0);
    for (uint32_t number = 0; number < sandbox->body_count; number++)
        if (sandbox->bodies[number].alive && sandbox->bodies[number].hunted == player)
            reach += 2 * sandbox->actors[number].radius + pack.spacing;
    return reach;
}

// A chaser is at the ring when it is as near on foot as the first ring, or holds a place behind others who are.
sortie_status sandbox_is_at_ring(Sandbox *sandbox, uint32_t number, bool *at_ring, sortie_error *error) {
    const Body *body = &sandbox->bodies[number], *player = &sandbox->bodies[body->hunted];
    const Actor *actor = &sandbox->actors[number];
    double reach = body->activity == SORTIE_AGENT_ARRIVED ? pack_reach(sandbox, body->hunted)
                                                          : ring_reach(&sandbox->actors[body->hunted], actor->radius);
    *at_ring = false;
    if (!player->alive || distance_between(body->location.position, player->location.position) > reach)
        return SORTIE_OK;
    *at_ring = body->airborne && body->activity == SORTIE_AGENT_ARRIVED;
    if (body->airborne)
        return *at_ring ? SORTIE_OK : sandbox_has_clear_flight(sandbox, number, body->hunted, at_ring, error);
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = body->location;
    request.to = player->location;
    request.filter = actor->filter;
    sortie_path path;
    sortie_path_init(&path);
    SANDBOX_TRY(sortie_path_find(actor->ground->search, &request, &path, error));
    *at_ring = path.outcome == SORTIE_COMPLETE && path.length <= reach;
    return SORTIE_OK;
}

static double widest_opening(const bool closed[DEGREES]) {
    int widest = 0, run = 0;
    for (int degree = 0; degree < 2 * DEGREES; degree++) {
        run = closed[degree % DEGREES] ? 0 : run + 1;
        widest = run > widest ? run : widest;
    }
    return widest > 0 ? fmin(widest + 1, DEGREES) : 0;
}

static sortie_status close_walled_bearings(Sandbox *sandbox, uint32_t player, bool closed[DEGREES],
                                           sortie_error *error) {
    const Actor *actor = &sandbox->actors[player];
    sortie_location centre = sandbox->bodies[player].location;
    for (int degree = 0; degree < DEGREES; degree++) {
        sortie_vec3 outward = {cos(degree * radians_per_degree), 0, sin(degree * radians_per_degree)};
        sortie_vec3 end = advanced(centre.position, outward, ring_reach(actor, actor->radius));
        sortie_walk walk;
        sortie_walk_init(&walk);
        SANDBOX_TRY(sortie_walk_ray(actor->ground->search, actor->ground->filter, centre, end, &walk, error));
        closed[degree] |= walk.outcome == SORTIE_BLOCKED;
    }
    return SORTIE_OK;
}

static double distance_to_nearest_body(const Sandbox *sandbox, uint32_t number) {
    double least = INFINITY;
    for (uint32_t other = 0; other < sandbox->body_count; other++)
        if (other != number && sandbox->bodies[other].alive)
            least = fmin(least, distance_between(sandbox->bodies[number].location.position,
                                                 sandbox->bodies[other].location.position));
    return least;
}

sortie_status sandbox_measure_siege(Sandbox *sandbox, uint32_t player, SandboxSiege *siege, sortie_error *error) {
    *siege = (SandboxSiege){.least_spacing = INFINITY};
    bool closed[DEGREES] = {false};
    for (uint32_t number = 0; number < sandbox->body_count; number++) {
        const Body *body = &sandbox->bodies[number];
        if (!body->alive || body->hunted != player)
            continue;
        siege->chasers++;
        siege->reached += body->arrived_at != NEVER;
        siege->last_arrival = fmax(siege->last_arrival, body->arrived_at);
        bool at_ring = false;
        SANDBOX_TRY(sandbox_is_at_ring(sandbox, number, &at_ring, error));
        if (!at_ring)
            continue;
        siege->around++;
        siege->least_spacing = fmin(siege->least_spacing, distance_to_nearest_body(sandbox, number));
        sortie_vec3 offset = offset_between(sandbox->bodies[player].location.position, body->location.position);
        siege->farthest = fmax(siege->farthest, level_length(offset));
        closed[(int)round(atan2(offset.z, offset.x) / radians_per_degree + DEGREES) % DEGREES] = true;
    }
    siege->widest_gap = widest_opening(closed);
    SANDBOX_TRY(close_walled_bearings(sandbox, player, closed, error));
    siege->widest_escape = widest_opening(closed);
    return SORTIE_OK;
}
