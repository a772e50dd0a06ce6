#include "command.h"

#include "tools/post_list.h"
#include "tools/vectors.h"

#include <stdlib.h>

enum { SHOWN_POSTS = 5 };

static const Option post_options[] = {
    {"threat", "X,Y,Z", OPTION_POSITION, offsetof(PostList, threat), "an enemy's eye, to judge each post against", 0,
     0},
    {0},
};

static const char *const cover_names[] = {NULL, "low", "high"};
static const char *const opening_names[] = {NULL, "top", "left", "right", "lean"};

static json_t *json_of_openings(const sortie_post *post) {
    json_t *names = json_array();
    for (sortie_opening opening = SORTIE_OPENING_TOP; opening <= SORTIE_OPENING_LEAN; opening++)
        if (post->openings >> opening & 1)
            json_array_append_new(names, json_string(opening_names[opening]));
    return names;
}

static json_t *json_of_post(const JudgedPost *judged) {
    const sortie_post *post = &judged->post;
    const sortie_verdict *verdict = &judged->verdict;
    json_t *object = json_pack("{ss so so ss? so}", "kind", sortie_post_kind_get_name(post->kind), "position",
                               json_of_position(post->location.position), "facing",
                               post->kind == SORTIE_POST_OPEN ? json_null() : json_of_position(post->facing), "cover",
                               cover_names[post->cover], "openings", json_of_openings(post));
    if (verdict->known)
        json_object_update_new(object, json_pack("{sb so ss?}", "protected", verdict->is_protected, "fire_from",
                                                 verdict->opening ? json_of_position(verdict->muzzle) : json_null(),
                                                 "fire_by", opening_names[verdict->opening]));
    return object;
}

static void report_json(const PostList *list) {
    json_t *posts = json_array();
    for (size_t index = 0; index < list->posts.count; index++)
        json_array_append_new(posts, json_of_post(&list->posts.items[index]));
    print_json(json_pack("{so so}", "generate_ms", json_of_number(1000 * list->seconds), "posts", posts));
}

static bool is_good(const JudgedPost *judged) {
    return judged->verdict.is_protected && judged->verdict.opening;
}

static void print_kind(const PostList *list, sortie_post_kind kind) {
    size_t count = 0, hidden = 0, firing = 0, both = 0;
    for (size_t index = 0; index < list->posts.count; index++) {
        const JudgedPost *judged = &list->posts.items[index];
        if (judged->post.kind != kind)
            continue;
        count++;
        hidden += judged->verdict.is_protected;
        firing += judged->verdict.opening != SORTIE_OPENING_NONE;
        both += is_good(judged);
    }
    printf("  %-6s %7zu", sortie_post_kind_get_name(kind), count);
    if (list->threat.given)
        printf(" %10zu %9zu %7zu", hidden, firing, both);
    putchar('\n');
}

static void print_nearest_good(const PostList *list) {
    double shown = -1;
    for (int row = 0; row < SHOWN_POSTS; row++) {
        const JudgedPost *nearest = NULL;
        double least = INFINITY;
        for (size_t index = 0; index < list->posts.count; index++) {
            const JudgedPost *judged = &list->posts.items[index];
            double distance = vector_length(vector_between(list->threat.value, judged->post.location.position));
            if (is_good(judged) && distance > shown && distance < least) {
                nearest = judged;
                least = distance;
            }
        }
        if (!nearest)
            return;
        if (row == 0)
            puts("The nearest that are protected and can fire:");
        sortie_vec3 at = nearest->post.location.position;
        printf("  %.2f,%.2f,%.2f: %s, %.1f m from the threat, fires by the %s\n", at.x, at.y, at.z,
               sortie_post_kind_get_name(nearest->post.kind), least, opening_names[nearest->verdict.opening]);
        shown = least;
    }
}

static void report(const PostList *list) {
    printf("%zu posts in %.1f ms.\n  %-6s %7s", list->posts.count, 1000 * list->seconds, "kind", "posts");
    puts(list->threat.given ? "  protected  can fire    both" : "");
    for (sortie_post_kind kind = 0; kind < SORTIE_POST_KIND_COUNT; kind++)
        print_kind(list, kind);
    print_nearest_good(list);
}

static bool run_posts(Invocation *invocation) {
    MapOptions options = map_options_default();
    PostList list = {0};
    MapSource source = {0};
    const OptionGroup groups[] = {{"Posts", post_options, &list}, map_option_group(&options), {0}};
    bool done = invocation_parse(invocation, groups) &&
                map_source_open(invocation->operands[0], &options, &source, &invocation->failure) &&
                post_list_fill(&source, &list, &invocation->failure);
    if (done)
        (invocation->json ? report_json : report)(&list);
    free(list.posts.items);
    map_source_close(&source);
    map_options_release(&options);
    return done;
}

const Command posts_command = {
    .name = "posts",
    .synopsis = "MAP",
    .summary = "List the places to stand, and which are cover from a threat.",
    .details = "--json lists every post. `sortie image --posts` draws them.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_posts,
};
