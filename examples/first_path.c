// Bakes a floor with a block in the middle, and finds the way round the block.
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

int main(void) {
    sortie_geometry *level;
    check(sortie_geometry_create(NULL, &level, &error));
    check(sortie_geometry_add_box(level, (sortie_vec3){20, 0.2, 20}, NULL, NULL, &error));
    check(sortie_geometry_add_box(level, (sortie_vec3){4, 6, 4}, NULL, NULL, &error));

    sortie_map *map;
    sortie_search *search;
    check(sortie_map_bake(level, NULL, &map, &error));
    check(sortie_search_create(map, &search, &error));

    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position = (sortie_vec3){-8, 0.1, 0};
    request.to.position = (sortie_vec3){8, 0.1, 0};
    sortie_path path;
    sortie_path_init(&path);
    check(sortie_path_find(search, &request, &path, &error));

    sortie_path_point points[16];
    check(sortie_path_get_points(search, points, 16, &error));
    printf("%s, %.2f m\n", sortie_outcome_get_name(path.outcome), path.length);
    for (uint32_t index = 0; index < path.point_count; index++)
        printf("  %.2f, %.2f\n", points[index].location.position.x, points[index].location.position.z);

    sortie_search_destroy(search);
    sortie_map_destroy(map);
    sortie_geometry_destroy(level);
    return path.outcome == SORTIE_COMPLETE && path.point_count > 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
