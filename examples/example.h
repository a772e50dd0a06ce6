// What the examples share: the least that a game does to move its bodies.
#ifndef SORTIE_EXAMPLES_EXAMPLE_H
#define SORTIE_EXAMPLES_EXAMPLE_H

#include <sortie/sortie.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAME_RATE = 30, MOST_BODIES = 32 };

static sortie_error error;

static inline void check(sortie_status status) {
    if (status != SORTIE_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static inline void add_box(sortie_geometry *level, sortie_vec3 centre, sortie_vec3 size) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = centre;
    check(sortie_geometry_add_box(level, size, &placement, NULL, &error));
}

// A square floor at a height of zero.
static inline sortie_geometry *create_floor(double width) {
    sortie_geometry *level;
    check(sortie_geometry_create(NULL, &level, &error));
    add_box(level, (sortie_vec3){0, -0.5, 0}, (sortie_vec3){width, 1, width});
    return level;
}

// The map keeps the level alive from here on.
static inline sortie_map *bake(sortie_geometry *level) {
    sortie_map *map;
    check(sortie_map_bake(level, NULL, &map, &error));
    sortie_geometry_destroy(level);
    return map;
}

static inline sortie_world *create_world(sortie_map *map) {
    sortie_world *world;
    check(sortie_world_create(NULL, NULL, &world, &error));
    check(sortie_terrain_add(world, map, NULL, NULL, &error));
    return world;
}

typedef struct Bodies {
    uint32_t count;
    sortie_report reports[MOST_BODIES];
    sortie_proposal proposals[MOST_BODIES];
} Bodies;

static inline sortie_agent add_body(sortie_world *world, Bodies *bodies, sortie_vec3 position) {
    sortie_report *report = &bodies->reports[bodies->count];
    sortie_proposal *proposal = &bodies->proposals[bodies->count++];
    sortie_report_init(report);
    sortie_proposal_init(proposal);
    report->position = position;
    check(sortie_agent_add(world, NULL, position, &report->agent, &error));
    return proposal->agent = report->agent;
}

static inline void set_goal(sortie_world *world, sortie_agent agent, sortie_vec3 position) {
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = position;
    check(sortie_agent_set_goal(world, agent, &goal, &error));
}

// With no physics, each body simply goes where it is asked to.
static inline void run_frame(sortie_world *world, Bodies *bodies) {
    check(sortie_agents_report(world, bodies->reports, bodies->count, sizeof *bodies->reports, &error));
    check(sortie_world_step(world, 1.0 / FRAME_RATE, &error));
    check(sortie_agents_get_proposals(world, bodies->proposals, bodies->count, sizeof *bodies->proposals, &error));
    for (uint32_t index = 0; index < bodies->count; index++) {
        bodies->reports[index].position = bodies->proposals[index].location.position;
        bodies->reports[index].velocity = bodies->proposals[index].velocity;
    }
}

#endif
