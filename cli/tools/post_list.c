#include "tools/post_list.h"

#include "tools/progress.h"
#include "tools/survey.h"
#include "tools/vectors.h"

#include <sortie/world.h>

#include <string.h>

static void append_post(void *user, const sortie_post *post) {
    PostList *list = user;
    JudgedPost judged = {.post = *post};
    sortie_verdict_init(&judged.verdict);
    LIST_APPEND(list->posts, judged);
}

static bool fill_from(sortie_world *world, sortie_terrain terrain, PostList *list, Failure *failure) {
    sortie_error error;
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
    Survey survey;
    bool done = survey_open(source, "nothing gives cover or hides a threat", &survey, failure) &&
                fill_from(survey.world, survey.terrain, list, failure);
    sortie_world_destroy(survey.world);
    return done;
}

enum { SET_OPEN, SET_LOW, SET_HIGH, SET_PERCH, SET_CLIMB };
enum { SET_EXPOSED, SET_FIRES, SET_PROTECTED, SET_BOTH, SET_THREAT };

static const MarkerSet sets_by_kind[POST_MARKER_SETS] = {
    [SET_OPEN] = {"open post", {0.95, 0.95, 0.95}, .size = 0.6},
    [SET_LOW] = {"low cover", {0.15, 0.85, 0.35}, .size = 1},
    [SET_HIGH] = {"high cover", {0.15, 0.50, 1.00}, .size = 1},
    [SET_PERCH] = {"perch", {1.00, 0.55, 0.10}, .size = 1},
    [SET_CLIMB] = {"climb", {0.90, 0.30, 0.90}, .size = 1},
};

static const MarkerSet sets_by_worth[POST_MARKER_SETS] = {
    [SET_EXPOSED] = {"exposed, and cannot fire", {0.60, 0.45, 0.45}, .size = 0.6},
    [SET_FIRES] = {"exposed", {1.00, 0.55, 0.10}, .size = 0.6},
    [SET_PROTECTED] = {"protected", {0.15, 0.50, 1.00}, .size = 0.8},
    [SET_BOTH] = {"protected, and can fire", {0.15, 0.85, 0.35}, .size = 1},
    [SET_THREAT] = {"threat", {1.00, 0.10, 0.10}, .size = 2},
};

static int set_by_kind(const sortie_post *post) {
    if (post->kind == SORTIE_POST_COVER)
        return post->cover == SORTIE_COVER_HIGH ? SET_HIGH : SET_LOW;
    if (post->kind == SORTIE_POST_OPEN)
        return SET_OPEN;
    return post->kind == SORTIE_POST_PERCH ? SET_PERCH : SET_CLIMB;
}

void post_list_mark(const PostList *list, MarkerSet sets[POST_MARKER_SETS]) {
    static const double facing_length = 0.55;
    memcpy(sets, list->threat.given ? sets_by_worth : sets_by_kind, sizeof sets_by_kind);
    for (size_t index = 0; index < list->posts.count; index++) {
        const sortie_post *post = &list->posts.items[index].post;
        const sortie_verdict *verdict = &list->posts.items[index].verdict;
        sortie_vec3 at = post->location.position;
        Marker marker = {at, {at.x + facing_length * post->facing.x, at.y, at.z + facing_length * post->facing.z}};
        int set = set_by_kind(post);
        if (list->threat.given) {
            set = (verdict->is_protected ? SET_PROTECTED : SET_EXPOSED) + (verdict->opening != SORTIE_OPENING_NONE);
            marker.tip = set == SET_BOTH ? verdict->muzzle : at;
        }
        LIST_APPEND(sets[set].markers, marker);
    }
    if (list->threat.given)
        LIST_APPEND(sets[SET_THREAT].markers, ((Marker){list->threat.value, list->threat.value}));
}
