#include "agent/sketch.h"

enum { WINDOW = 256 }; // steps whose string is pulled at a time
static const double GOAL_RADIUS = 0.15;

// Takes the line from `*at` to the next link or as far as the window reaches, and returns the steps that it passed.
static uint32_t sketch_stretch(const sortie_map *map, const Route *route, uint32_t first, Vec2 *at,
                               sortie_sketch *sketch) {
    Step steps[WINDOW];
    Corner corners[WINDOW];
    uint32_t count = srt_route_resolve(map, route, first, steps, WINDOW);
    if (count == 0)
        return 0;
    bool is_last = first + count == route->steps.count;
    Vec2 end = is_last ? vec2_of(route->end) : srt_face_closest(steps[count - 1].face, *at);
    uint32_t corner_count = srt_funnel_pull(steps, count, *at, end, corners, WINDOW);
    for (const Corner *corner = corners; corner < corners + corner_count; corner++)
        srt_sketch_point(sketch, vec3_of(corner->point, srt_face_height(steps[corner->step].face, corner->point)));
    const Corner *last = &corners[corner_count - 1];
    *at = last->point;
    if (last->kind != CORNER_LINK)
        return is_last ? 0 : count - 1;
    Vec3 landing = steps[last->step].crossing->to;
    srt_sketch_point(sketch, landing);
    *at = vec2_of(landing);
    return last->step + 1;
}

static void sketch_way(const Way *way, uint32_t colour, sortie_sketch *sketch) {
    if (!way_is_set(way))
        return;
    srt_sketch_begin(sketch, SORTIE_MARK_TRAIL, colour, 0, NULL);
    srt_sketch_point(sketch, way->place.position);
    for (uint32_t index = way->place.next; index < way->milestones.count; index++)
        srt_sketch_point(sketch, way->milestones.items[index].position);
}

static void sketch_path(const Crowd *crowd, const Agent *agent, sortie_sketch *sketch) {
    bool arrives = agent->outcome == SORTIE_COMPLETE;
    sortie_sketch_add_word(sketch, "outcome", sortie_outcome_get_name(agent->outcome));
    sortie_sketch_add_word(sketch, "reason", sortie_reason_get_name(agent->repath_reason));
    sortie_sketch_add_number(sketch, "repaths", agent->repaths);
    if (agent->route.steps.count > 0 && agent->ground.polygon.id == route_step(&agent->route, 0)->polygon.id) {
        srt_sketch_begin(sketch, SORTIE_MARK_TRAIL, arrives ? COLOUR_WHITE : COLOUR_ORANGE, 0, NULL);
        srt_sketch_point(sketch, agent->ground.position);
        Vec2 at = vec2_of(agent->ground.position);
        for (uint32_t first = 0, passed = 1; passed > 0 && first < agent->route.steps.count; first += passed)
            passed = sketch_stretch(crowd_terrain(crowd, agent)->map, &agent->route, first, &at, sketch);
    }
    sketch_way(&agent->drift.way, COLOUR_GREY, sketch);
    sketch_way(&agent->flyer.way, COLOUR_CYAN, sketch);
    if (agent->goal.is_set)
        srt_sketch_dot(sketch, agent->goal.position, GOAL_RADIUS, arrives ? COLOUR_WHITE : COLOUR_RED, NULL);
}

// A recording keeps a path as it was planned, and again when its end has moved by about a metre.
static uint64_t revision_of_path(const Agent *agent) {
    Vec3 goal = agent->goal.position;
    uint64_t end = (uint64_t)(uint32_t)floor_to_int(goal.x) << 32 | (uint32_t)floor_to_int(goal.z);
    uint64_t state = (uint64_t)agent->repaths << 8 | (uint64_t)agent->detail << 4 | (uint64_t)agent->settled << 3 |
                     (uint64_t)agent->goal.is_set << 2 | (uint64_t)way_is_set(&agent->drift.way) << 1;
    return hash_combine(end, state) | 1;
}

static void sketch_routine(const Routine *routine, sortie_sketch *sketch) {
    if (routine->task < routine->tasks.count)
        sortie_sketch_add_word(sketch, "task", sortie_task_kind_get_name(routine->tasks.items[routine->task].kind));
    sortie_sketch_add_number(sketch, "done", (double)routine->done);
    sortie_sketch_add_number(sketch, "failed", (double)routine->failed);
    sortie_sketch_add_number(sketch, "laps", (double)routine->laps);
}

void srt_agent_sketch(const Crowd *crowd, const Agent *agent, sortie_sketch *sketch) {
    if ((agent->goal.is_set || agent->repaths > 0) && sortie_sketch_open_layer(sketch, "path", revision_of_path(agent)))
        sketch_path(crowd, agent, sketch);
    if (crowd->lives.in_use && agent->routine.tasks.count > 0 && sortie_sketch_open_layer(sketch, "routine", 0))
        sketch_routine(&agent->routine, sketch);
}
