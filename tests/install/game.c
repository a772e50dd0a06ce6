// Uses a map that the command baked from yard.obj and yard.yaml. It is both C and C++, and ends with status 0 if the
// way across the yard leads round the wall.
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
    static char bytes[1 << 20];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);
    sortie_map *map;
    sortie_search *search;
    check(sortie_map_load(NULL, bytes, size, &map, &error));
    check(sortie_search_create(map, &search, &error));

    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position.x = -8;
    request.to.position.x = 8;
    sortie_path path;
    sortie_path_init(&path);
    check(sortie_path_find(search, &request, &path, &error));
    printf("Sortie %s: %.1f m\n", sortie_library_get_version(), path.length);

    sortie_search_destroy(search);
    sortie_map_destroy(map);
    return path.outcome == SORTIE_COMPLETE && path.length > 19 && path.length < 21 ? EXIT_SUCCESS : EXIT_FAILURE;
}
