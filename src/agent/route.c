#include "agent/route.h"

#include <string.h>

enum { REJOIN_STEPS = 8 }; // how far along its route an agent that swerved may come back to it

static const Crossing *find_crossing(Face from, sortie_link link, Face to) {
    for (uint32_t i = 0; i < from.tile->exits.count; i++) {
        const Crossing *crossing = &from.tile->exits.items[i];
        if (crossing->link.id == link.id && crossing->from_polygon == from.index &&
            face_equal((Face){crossing->to_tile, crossing->to_polygon}, to))
            return crossing;
    }
    return NULL;
}

uint32_t srt_route_resolve(const sortie_map *map, const Route *route, uint32_t first, Step *steps, uint32_t capacity) {
    uint32_t count = MIN(capacity, route->steps.count - first);
    sortie_link link = {0};
    for (uint32_t i = 0; i < count; i++) {
        const RouteStep *step = route_step(route, first + i);
        steps[i] = (Step){.face = srt_map_face(map, step->polygon)};
        if (!steps[i].face.tile)
            return i;
        if (link.id) {
            steps[i - 1].crossing = find_crossing(steps[i - 1].face, link, steps[i].face);
            if (!steps[i - 1].crossing)
                return i;
        }
        link = step->link;
    }
    return count;
}

bool srt_route_splice(const sortie_host *host, Route *route, uint32_t first, uint32_t removed, const Step *steps,
                      uint32_t count) {
    uint32_t after = route->steps.count - first - removed;
    if (!ARRAY_RESIZE(host, route->steps, (size_t)after + count + first))
        return false;
    if (first > 0)
        memmove(route->steps.items + after + count, route->steps.items + after + removed, first * sizeof(RouteStep));
    for (uint32_t i = 0; i < count; i++) {
        sortie_link link = steps[i].crossing ? steps[i].crossing->link : (sortie_link){0};
        *route_step(route, first + i) = (RouteStep){face_id(steps[i].face), link};
    }
    return true;
}

// Drops the steps before `polygon`, if it comes soon and no link lies between.
static bool rejoin(Route *route, sortie_polygon polygon) {
    for (uint32_t i = 0; i < MIN(route->steps.count, (uint32_t)REJOIN_STEPS); i++) {
        if (route_step(route, i)->polygon.id == polygon.id) {
            route->steps.count -= i;
            return true;
        }
        if (route_step(route, i)->link.id)
            break;
    }
    return false;
}

bool srt_route_follow(const sortie_host *host, Route *route, const Step *trail, uint32_t count, uint32_t *added) {
    for (uint32_t i = 1; i < count; i++) {
        if (rejoin(route, face_id(trail[i].face))) {
            *added = 0;
            continue;
        }
        if (!srt_route_splice(host, route, 0, 0, &trail[i], 1))
            return false;
        ++*added;
    }
    return true;
}

static bool is_open(const Costs *costs, const Step pair[2]) {
    if (pair[0].crossing)
        return costs_allow_crossing(costs, pair[0].crossing);
    Gate gate;
    return srt_funnel_gate(pair[0].face, pair[1].face, &gate);
}

uint32_t srt_route_find_link(const Route *route) {
    uint32_t index = 0;
    while (index + 1 < route->steps.count && !route_step(route, index)->link.id)
        index++;
    return index;
}

bool srt_route_trim(const Terrain *terrain, Route *route) {
    if (route->steps.count == 0)
        return false;
    Step pair[2];
    uint32_t sound = srt_route_resolve(terrain->map, route, 0, pair, 1);
    while (sound > 0 && sound < route->steps.count && srt_route_resolve(terrain->map, route, sound - 1, pair, 2) == 2 &&
           is_open(terrain->costs, pair))
        sound++;
    if (sound == route->steps.count)
        return false;
    memmove(route->steps.items, route->steps.items + route->steps.count - sound, sound * sizeof(RouteStep));
    route->steps.count = sound;
    if (sound > 0) {
        Vec2 middle = srt_face_centre(pair[0].face);
        route->steps.items[0].link = (sortie_link){0};
        route->end = vec3_of(middle, srt_face_height(pair[0].face, middle));
    }
    return true;
}

Vec2 srt_step_exit(Step step, Face next, Vec2 from) {
    Gate gate;
    if (step.crossing)
        return vec2_of(step.crossing->from);
    if (!srt_funnel_gate(step.face, next, &gate))
        return from;
    return vec2_lerp(gate.left, gate.right, vec2_project(gate.left, gate.right, from));
}

double srt_route_cost(const Terrain *terrain, const Route *route, Vec2 from) {
    const Costs *costs = terrain->costs;
    double cost = 0;
    for (uint32_t i = 0; i < route->steps.count; i++) {
        Step pair[2];
        bool last = srt_route_resolve(terrain->map, route, i, pair, 2) < 2;
        uint32_t areas = face_polygon(pair[0].face)->areas;
        Vec2 exit = last ? vec2_of(route->end) : srt_step_exit(pair[0], pair[1].face, from);
        cost += vec2_distance(from, exit) * costs_per_metre(costs, areas);
        if (last)
            break;
        const Crossing *crossing = pair[0].crossing;
        cost += crossing ? costs_of_crossing(costs, crossing)
                         : costs_of_entry(costs, areas, face_polygon(pair[1].face)->areas);
        from = crossing ? vec2_of(crossing->to) : exit;
    }
    return cost;
}
