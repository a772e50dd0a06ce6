// Two rows of agents change sides through one gap in a wall.
#include "example.h"

enum { ROW = 8 };

int main(void) {
    sortie_geometry *level = create_floor(30);
    add_box(level, (sortie_vec3){0, 1.5, -8}, (sortie_vec3){0.5, 3, 14.4});
    add_box(level, (sortie_vec3){0, 1.5, 8}, (sortie_vec3){0.5, 3, 14.4});
    sortie_map *map = bake(level);
    sortie_world *world = create_world(map);

    Bodies bodies = {0};
    for (int place = 0; place < ROW; place++)
        for (int side = -1; side <= 1; side += 2) {
            sortie_agent agent = add_body(world, &bodies, (sortie_vec3){side * 8, 0, 2 * place - ROW});
            set_goal(world, agent, (sortie_vec3){side * -10, 0, 2 * place - ROW});
        }

    uint32_t arrivals = 0;
    sortie_event event;
    sortie_event_init(&event);
    int frame = 0;
    for (; frame < 60 * FRAME_RATE && arrivals < bodies.count; frame++) {
        run_frame(world, &bodies);
        while (sortie_world_poll_event(world, &event))
            arrivals += event.kind == SORTIE_EVENT_ARRIVED;
    }
    printf("%u of %u arrived within %d s\n", arrivals, bodies.count, frame / FRAME_RATE + 1);

    sortie_world_destroy(world);
    sortie_map_destroy(map);
    return arrivals == bodies.count ? EXIT_SUCCESS : EXIT_FAILURE;
}
