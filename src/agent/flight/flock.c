// The step of all who are in the air. As on the ground, each is steered as if alone and then bent round its neighbours.
#include "agent/flight/stages.h"

enum { FLYERS_FOR_EACH_TASK = 32 };
static const double LEAST_WARNING = 0.25; // seconds before they would meet at which the fastest notice each other

bool srt_flock_reserve(Crowd *crowd) {
    Flock *flock = &crowd->flock;
    uint32_t slots = pool_slot_count(&crowd->agents);
    return !flock->in_use ||
           (ARRAY_RESIZE(crowd->host, flock->bodies, slots) && ARRAY_RESIZE(crowd->host, flock->outlines, slots) &&
            srt_grid_reserve(crowd->host, &flock->grid, slots));
}

void srt_flock_release(const sortie_host *host, Flock *flock) {
    flock->search.host = host;
    srt_flight_search_release(&flock->search);
    ARRAY_RELEASE(host, flock->bodies);
    ARRAY_RELEASE(host, flock->outlines);
    srt_grid_release(host, &flock->grid);
}

sortie_flight_search *srt_flock_search(Crowd *crowd, const Terrain *terrain) {
    crowd->flock.search.map = terrain->map;
    crowd->flock.search.host = crowd->host;
    return &crowd->flock.search;
}

static AirBody shape_of(const Agent *agent) {
    AirBody body = {.centre = agent->position,
                    .velocity = vec3_of(agent->velocity, agent->climb),
                    .radius = agent->settings.radius};
    if (!agent->airborne) {
        body.centre.y += agent->settings.height / 2;
        body.half_length = MAX(agent->settings.height / 2 - body.radius, 0.0);
    }
    body.course = vec3_normalise(body.velocity);
    body.claimant = (Claimant){.heading = body.course, .urgency = UTMOST_URGENCY};
    return body;
}

static uint32_t task_end(const Crowd *crowd, uint32_t index) {
    return MIN((index + 1) * FLYERS_FOR_EACH_TASK, pool_slot_count(&crowd->agents));
}

static void steer_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    Crowd *crowd = context;
    for (uint32_t slot = index * FLYERS_FOR_EACH_TASK; slot < task_end(crowd, index); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        AirBody *body = &crowd->flock.bodies.items[slot];
        Body *outline = &crowd->flock.outlines.items[slot];
        *outline = (Body){.role = ROLE_ABSENT};
        if (!agent || !agent_has_body(agent))
            continue;
        *outline = (Body){.position = vec2_of(agent->position), .radius = agent->settings.radius, .role = ROLE_FIXED};
        *body = shape_of(agent);
        if (flyer_walks_too(agent))
            srt_flyer_offer_transfer(crowd, agent);
        if (agent->airborne)
            srt_flyer_steer(crowd, agent, body);
    }
}

static void avoid_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    Crowd *crowd = context;
    for (uint32_t slot = index * FLYERS_FOR_EACH_TASK; slot < task_end(crowd, index); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && agent_has_body(agent) && agent->airborne)
            srt_flyer_avoid(crowd, agent);
    }
}

// Two who do not notice each other cannot meet within the step.
static double find_range(const Crowd *crowd) {
    double fastest = 0;
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents); slot++) {
        const Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && agent->airborne)
            fastest = MAX(fastest, flyer_speed(agent));
    }
    return MAX((double)crowd->settings.neighbour_range, 2 * fastest * MAX(crowd->seconds, LEAST_WARNING));
}

void srt_flock_move(Crowd *crowd) {
    Flock *flock = &crowd->flock;
    if (!flock->in_use)
        return;
    uint32_t slots = pool_slot_count(&crowd->agents);
    uint32_t tasks = (slots + FLYERS_FOR_EACH_TASK - 1) / FLYERS_FOR_EACH_TASK;
    flock->range = find_range(crowd);
    srt_jobs_run(crowd->host, steer_task, crowd, tasks);
    srt_grid_build(&flock->grid, flock->outlines.items, slots, flock->range);
    srt_jobs_run(crowd->host, avoid_task, crowd, tasks);
}
