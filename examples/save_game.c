// Saves a world in mid-stride, and goes on from the snapshot in a new one to the very same end.
#include "example.h"

static uint64_t play_on(sortie_world *world, Bodies bodies) {
    for (int frame = 0; frame < 2 * FRAME_RATE; frame++)
        run_frame(world, &bodies);
    return sortie_world_get_hash(world);
}

int main(void) {
    sortie_map *map = bake(create_floor(40));
    sortie_world *world = create_world(map);
    Bodies bodies = {0};
    set_goal(world, add_body(world, &bodies, (sortie_vec3){-8, 0, 0}), (sortie_vec3){8, 0, 0});
    set_goal(world, add_body(world, &bodies, (sortie_vec3){8, 0, 0}), (sortie_vec3){-8, 0, 0});
    for (int frame = 0; frame < FRAME_RATE; frame++)
        run_frame(world, &bodies);

    uint64_t size;
    check(sortie_world_save(world, NULL, 0, &size, &error));
    void *snapshot = malloc(size);
    if (!snapshot)
        return EXIT_FAILURE;
    check(sortie_world_save(world, snapshot, size, &size, &error));
    uint64_t unbroken = play_on(world, bodies);
    sortie_world_destroy(world);

    // The game saves its own bodies, with their handles, beside the snapshot.
    world = create_world(map);
    check(sortie_world_restore(world, snapshot, size, &error));
    uint64_t resumed = play_on(world, bodies);
    printf("%llu bytes; the two runs %s\n", (unsigned long long)size, resumed == unbroken ? "agree" : "differ");

    free(snapshot);
    sortie_world_destroy(world);
    sortie_map_destroy(map);
    return resumed == unbroken ? EXIT_SUCCESS : EXIT_FAILURE;
}
