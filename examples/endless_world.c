// An NPC walks across a world that is never in memory: the game makes each tile's ground when Sortie asks for it.
#include <sortie/sortie.h>

#include <stdio.h>
#include <stdlib.h>

static sortie_error error;

static void check(sortie_status status) {
    if (status != SORTIE_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// A plain with a tower in the middle of every tile. The floor must cover the whole of the bounds, which overlap.
static sortie_status supply(void *user, sortie_tile_request *request, sortie_error *cause) {
    ++*(unsigned *)user;
    sortie_vec3 least = request->bounds.min, most = request->bounds.max;
    sortie_placement middle;
    sortie_placement_init(&middle);
    middle.position = (sortie_vec3){(least.x + most.x) / 2, -0.5, (least.z + most.z) / 2};
    sortie_vec3 floor = {most.x - least.x, 1, most.z - least.z};
    sortie_status status = sortie_geometry_add_box(request->geometry, floor, &middle, NULL, cause);
    return status == SORTIE_OK ? sortie_geometry_add_cylinder(request->geometry, 4, 20, &middle, NULL, cause) : status;
}

static sortie_activity walk(sortie_world *world, sortie_report *body, int most_steps) {
    sortie_proposal proposal;
    sortie_proposal_init(&proposal);
    proposal.agent = body->agent;
    for (int step = 0; step < most_steps && proposal.activity != SORTIE_AGENT_ARRIVED; step++) {
        check(sortie_agents_report(world, body, 1, sizeof *body, &error));
        check(sortie_world_step(world, 1.0 / 30, &error));
        check(sortie_agents_get_proposals(world, &proposal, 1, sizeof proposal, &error));
        body->position = proposal.location.position;
        body->velocity = proposal.velocity;
    }
    return proposal.activity;
}

int main(void) {
    sortie_geometry *level;
    sortie_map *map;
    unsigned requests = 0;
    sortie_bubble_settings bubbles;
    sortie_bubble_settings_init(&bubbles);
    bubbles.supply = supply;
    bubbles.user = &requests;
    check(sortie_geometry_create(NULL, &level, &error));
    check(sortie_map_create(level, NULL, &map, &error));
    check(sortie_map_set_bubbles(map, &bubbles, &error));

    sortie_report body;
    sortie_report_init(&body);
    check(sortie_map_fill_bubbles(map, &body.position, 1, &error));

    sortie_world *world;
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = (sortie_vec3){300, 0, 100};
    check(sortie_world_create(NULL, NULL, &world, &error));
    check(sortie_terrain_add(world, map, NULL, NULL, &error));
    check(sortie_agent_add(world, NULL, body.position, &body.agent, &error));
    check(sortie_agent_set_goal(world, body.agent, &goal, &error));
    sortie_activity activity = walk(world, &body, 30 * 120);

    sortie_map_info info;
    sortie_map_info_init(&info);
    check(sortie_map_get_info(map, &info, &error));
    printf("%s at %.0f, %.0f; %u tiles were built, and %u are left\n", sortie_activity_get_name(activity),
           body.position.x, body.position.z, requests, (unsigned)info.tile_count);

    sortie_world_destroy(world);
    sortie_map_destroy(map);
    sortie_geometry_destroy(level);
    return activity == SORTIE_AGENT_ARRIVED && info.tile_count < requests / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
