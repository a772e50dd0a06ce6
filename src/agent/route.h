// The corridor that an agent follows. It holds ids, not pointers, so that it outlasts changes to the map, and is kept
// last step first, so that the end which the agent changes is the cheap one.
#ifndef SORTIE_AGENT_ROUTE_H
#define SORTIE_AGENT_ROUTE_H

#include "agent/terrain.h"
#include "path/funnel.h"

typedef struct RouteStep {
    sortie_polygon polygon;
    sortie_link link; // set if this link leads on to the next step
} RouteStep;

typedef struct Route {
    ARRAY(RouteStep) steps; // empty when there is no path
    Vec3 end;               // in the last polygon
} Route;

// Counted from the agent's own polygon.
static inline RouteStep *route_step(const Route *route, uint32_t index) {
    return &route->steps.items[route->steps.count - 1 - index];
}

// Turns up to `capacity` steps from `first` on into pointers. It stops before a step that the map no longer leads to.
uint32_t srt_route_resolve(const sortie_map *map, const Route *route, uint32_t first, Step *steps, uint32_t capacity);

// Puts `steps` in the place of `removed` steps from `first` on. False, with nothing changed, when memory runs out.
bool srt_route_splice(const sortie_host *host, Route *route, uint32_t first, uint32_t removed, const Step *steps,
                      uint32_t count);

// Follows the polygons that the agent has walked through, the first of which is the route's first. Those that are not
// on the route are added to it, and counted in `added`. False when memory runs out.
bool srt_route_follow(const sortie_host *host, Route *route, const Step *trail, uint32_t count, uint32_t *added);

// Cuts off what can no longer be walked, and says whether anything went.
bool srt_route_trim(const Terrain *terrain, Route *route);

// Where a traveller leaves a step for the next, taking the nearest part of the opening.
Vec2 srt_step_exit(Step step, Face next, Vec2 from);

// About what it costs from `from` to the end: good for comparing two routes.
double srt_route_cost(const Terrain *terrain, const Route *route, Vec2 from);

// The first step that is left by a link, or else the last. The route must not be empty. An entrance on a polygon's edge
// can be reached from next door, so that one who stands at it need not be in this step yet.
uint32_t srt_route_find_link(const Route *route);

static inline sortie_link route_next_link(const Route *route) {
    return route->steps.count > 0 ? route_step(route, srt_route_find_link(route))->link : (sortie_link){0};
}

#endif
