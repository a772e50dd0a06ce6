// An NPC walks across a world that is never in memory: the game makes each tile's ground when Sortie asks for it.
#include "example.h"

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

    sortie_vec3 start = {0, 0, 0};
    check(sortie_map_fill_bubbles(map, &start, 1, &error));

    sortie_world *world = create_world(map);
    Bodies bodies = {0};
    set_goal(world, add_body(world, &bodies, start), (sortie_vec3){300, 0, 100});
    const sortie_proposal *walker = &bodies.proposals[0];
    for (int frame = 0; frame < 120 * FRAME_RATE && walker->activity != SORTIE_AGENT_ARRIVED; frame++)
        run_frame(world, &bodies);

    sortie_map_info info;
    sortie_map_info_init(&info);
    check(sortie_map_get_info(map, &info, &error));
    printf("%s at %.0f, %.0f; %u tiles were built, and %u are left\n", sortie_activity_get_name(walker->activity),
           walker->location.position.x, walker->location.position.z, requests, (unsigned)info.tile_count);

    sortie_world_destroy(world);
    sortie_map_destroy(map);
    sortie_geometry_destroy(level);
    return walker->activity == SORTIE_AGENT_ARRIVED && info.tile_count < requests / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
