// Casts rays at the game's own triangles: a wall that stops a low ray, and not a high one.
#include "example.h"

int main(void) {
    const float vertices[] = {5, 0, -4, 5, 0, 4, 5, 2, 4, 5, 2, -4};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    sortie_mesh wall;
    sortie_mesh_init(&wall);
    wall.vertices = vertices;
    wall.vertex_count = 4;
    wall.indices = indices;
    wall.triangle_count = 2;

    sortie_geometry *level;
    check(sortie_geometry_create(NULL, &level, &error));
    check(sortie_geometry_add_mesh(level, &wall, NULL, NULL, &error));
    check(sortie_geometry_prepare(level, &error));

    sortie_hit low;
    sortie_hit_init(&low);
    sortie_bool high_is_blocked;
    check(sortie_geometry_cast_ray(level, (sortie_vec3){0, 1, 0}, (sortie_vec3){10, 1, 0}, &low, &error));
    check(sortie_geometry_test_ray(level, (sortie_vec3){0, 3, 0}, (sortie_vec3){10, 3, 0}, &high_is_blocked, &error));
    printf("the low ray stops after %.1f m, and the high one is %s\n", low.position.x,
           high_is_blocked ? "blocked" : "clear");

    sortie_geometry_destroy(level);
    return low.found && !high_is_blocked ? EXIT_SUCCESS : EXIT_FAILURE;
}
