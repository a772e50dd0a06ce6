#include "tools/post_list.h"

#include "tools/progress.h"

#include <sortie/world.h>

static void append_post(void *user, const sortie_post *post) {
    PostList *list = user;
    JudgedPost judged = {.post = *post};
    sortie_verdict_init(&judged.verdict);
    LIST_APPEND(list->posts, judged);
}

static bool fill_from(sortie_world *world, sortie_map *map, PostList *list, Failure *failure) {
    sortie_error error;
    sortie_terrain terrain;
    if (!succeeded(sortie_terrain_add(world, map, NULL, &terrain, &error), &error, failure))
        return false;
    double start = clock_seconds();
    bool done = succeeded(sortie_posts_generate(world, terrain, NULL, NULL, &error), &error, failure);
    list->seconds = clock_seconds() - start;
    done = done && succeeded(sortie_posts_visit(world, terrain, NULL, append_post, list, &error), &error, failure);
    for (size_t index = 0; done && list->threat.given && index < list->posts.count; index++) {
        JudgedPost *judged = &list->posts.items[index];
        done =
            succeeded(sortie_post_judge(world, terrain, judged->post.id, list->threat.value, &judged->verdict, &error),
                      &error, failure);
    }
    return done;
}

bool post_list_fill(const MapSource *source, PostList *list, Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(source->map, &info, NULL);
    if (!info.has_shapes)
        print_warning("the map has no geometry, so nothing gives cover or hides a threat; ask its level instead");
    sortie_error error;
    sortie_world *world;
    if (!succeeded(sortie_world_create(workers_get_host(source->workers), NULL, &world, &error), &error, failure))
        return false;
    bool done = fill_from(world, source->map, list, failure);
    sortie_world_destroy(world);
    return done;
}
