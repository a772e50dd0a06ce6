// Exact paths and floods on real levels.
#include "support/check.h"
#include "tools/level.h"
#include "tools/pairs.h"

#include <sortie/bake.h>
#include <sortie/path.h>

#include <stdio.h>

typedef struct Course {
    sortie_map *map;
    sortie_search *search;
    sortie_filter *filter;
    Pairs pairs;
} Course;

static Course course_open(const char *name, bool as_is) {
    const char *folder = getenv("SORTIE_LEVELS");
    if (!folder)
        skip();
    char path[1024];
    Course course = {0};
    Failure failure;
    Level level;
    snprintf(path, sizeof path, "%s/%s.obj", folder, name);
    require(level_load(NULL, path, NULL, &level, &failure), "%s cannot be read", path);
    snprintf(path, sizeof path, "%s/%s.pairs.csv", folder, name);
    require(pairs_read(path, &course.pairs, &failure), "%s cannot be read", path);
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.as_is = as_is;
    assert_ok(sortie_map_bake(level.geometry, &settings, &course.map, &error));
    level_release(&level);
    assert_ok(sortie_search_create(course.map, &course.search, &error));
    assert_ok(sortie_filter_create(course.map, NULL, &course.filter, &error));
    return course;
}

static void course_close(Course *course) {
    free(course->pairs.items);
    sortie_filter_destroy(course->filter);
    sortie_search_destroy(course->search);
    sortie_map_destroy(course->map);
}

static sortie_path path_for(const Course *course, const Pair *pair, bool exact) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position = pair->from;
    request.to.position = pair->to;
    request.filter = course->filter;
    request.exact = exact;
    sortie_path path;
    sortie_path_init(&path);
    assert_ok(sortie_path_find(course->search, &request, &path, &error));
    return path;
}

static sortie_flood_answer flood_for(const Course *course, const Pair *pair) {
    sortie_flood_request request;
    sortie_flood_request_init(&request);
    request.from.position = pair->from;
    request.targets = &(sortie_location){.position = pair->to};
    request.target_count = 1;
    sortie_flood_answer answer;
    assert_ok(sortie_flood_run(course->search, &request, &answer, &error));
    return answer;
}

static void lengths_match_the_published_ones(void **state) {
    (void)state;
    Course course = course_open("iron_harvest", true);
    for (size_t index = 0; index < course.pairs.count; index++) {
        const Pair *pair = &course.pairs.items[index];
        double length = path_for(&course, pair, true).length;
        require(fabs(length / pair->reference - 1) <= 0.001, "pair %zu is %g long, not %g", index, length,
                pair->reference);
        if (index % 20 == 0)
            assert_between(flood_for(&course, pair).length / pair->reference, 0.999, 1.03);
    }
    course_close(&course);
}

static void compare_with_ordinary_paths(const char *name, size_t stride) {
    Course course = course_open(name, false);
    for (size_t index = 0; index < course.pairs.count; index += stride) {
        sortie_path ordinary = path_for(&course, &course.pairs.items[index], false);
        sortie_path exact = path_for(&course, &course.pairs.items[index], true);
        require(exact.outcome == ordinary.outcome && exact.length <= ordinary.length * 1.001,
                "%s, pair %zu: %s and %g long, against %s and %g", name, index, sortie_outcome_get_name(exact.outcome),
                exact.length, sortie_outcome_get_name(ordinary.outcome), ordinary.length);
    }
    course_close(&course);
}

static void no_ordinary_path_is_shorter(void **state) {
    (void)state;
    const char *const names[] = {"nav_test", "dungeon", "undulating", "tower",    "ctf_inyard",
                                 "oa_dm4",   "oasago2", "oa_shouse",  "big_city", "rough"};
    bool soak = getenv("SORTIE_SOAK") != NULL;
    for (size_t level = 0; level < (soak ? sizeof names / sizeof *names : 2); level++)
        compare_with_ordinary_paths(names[level], soak ? 1 : 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_match_the_published_ones),
        cmocka_unit_test(no_ordinary_path_is_shorter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
