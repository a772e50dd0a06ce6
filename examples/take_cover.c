// Cover without the rest of combat: the game names a threat, and sends its NPC to the post that Sortie finds.
#include "example.h"

int main(void) {
    sortie_geometry *level = create_floor(40);
    add_box(level, (sortie_vec3){0, 0.6, 0}, (sortie_vec3){0.6, 1.2, 4});
    sortie_map *map = bake(level);
    sortie_world *world = create_world(map);
    Bodies bodies = {0};
    sortie_agent agent = add_body(world, &bodies, (sortie_vec3){4, 0, 9});

    sortie_vec3 eye = {-15, 1.6, 0};
    sortie_cover_request request;
    sortie_cover_request_init(&request);
    request.threats = &eye;
    request.threat_count = 1;
    request.has_target = true;
    request.target = eye;
    check(sortie_cover_register(world, agent, &request, &error));

    sortie_cover cover;
    sortie_cover_init(&cover);
    sortie_bool granted = false;
    for (int frame = 0; frame < 10 * FRAME_RATE; frame++) {
        run_frame(world, &bodies);
        if (granted)
            continue;
        check(sortie_cover_find(world, agent, &cover, &error));
        if (cover.outcome == SORTIE_COMPLETE)
            check(sortie_cover_claim(world, agent, cover.post.id, 0, &granted, &error));
        if (granted)
            set_goal(world, agent, cover.post.location.position);
    }

    sortie_vec3 chest = bodies.reports[0].position;
    chest.y += 0.9;
    sortie_bool is_hidden;
    check(sortie_geometry_test_ray(sortie_map_get_geometry(map), eye, chest, &is_hidden, &error));
    printf("%s at %.1f, %.1f\n", is_hidden ? "hidden" : "seen", chest.x, chest.z);

    sortie_world_destroy(world);
    sortie_map_destroy(map);
    return is_hidden ? EXIT_SUCCESS : EXIT_FAILURE;
}
