// `sortie posts`, and posts in pictures. The yard's wall runs along X = 0.
#include "cli/runner.h"

static int write_level(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    return status;
}

static size_t count_posts(const char *arguments, const char *kind, double west, double east) {
    json_t *posts = json_object_get(run_json(arguments), "posts");
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(posts); index++) {
        json_t *post = json_array_get(posts, index);
        double x = position_of(json_object_get(post, "position")).x;
        count += strcmp(text_at(post, "kind"), kind) == 0 && x >= west && x <= east;
    }
    return count;
}

static void a_threat_sorts_the_posts(void **state) {
    (void)state;
    json_t *posts = json_object_get(run_json("posts yard.obj --threat -8,1.6,4"), "posts");
    size_t useful = 0;
    for (size_t index = 0; index < json_array_size(posts); index++) {
        json_t *post = json_array_get(posts, index), *muzzle = json_object_get(post, "fire_from");
        bool is_protected = json_is_true(json_object_get(post, "protected"));
        sortie_vec3 at = position_of(json_object_get(post, "position"));
        assert_true(at.x > 0 || (!is_protected && json_is_array(muzzle)));
        assert_true(at.x < 0.3 || at.x > 5 || at.z > 4 || at.z < -9 || is_protected);
        if (is_protected && json_is_array(muzzle))
            useful += position_of(muzzle).z > 5;
    }
    assert_between(useful, 1, 3);
    assert_non_null(strstr(run_ok("posts yard.obj --threat -8,1.6,4"), "fires by the"));
    run_refused("posts yard.obj --threat 1,2", "--threat");
}

static void markup_adds_and_forbids_posts(void **state) {
    (void)state;
    write_text("posts.yaml", "posts: {kind: perch, at: [6, 0, 0], facing: [1, 0, 0]}\n"
                             "no_posts: {kinds: cover, box: {center: [-3, 1, 0], size: [6, 4, 30]}}\n"
                             "obstacles: {box: {center: [17, 1, 0], size: [1, 2, 3]}}\n");
    run_ok("bake yard.obj --markup posts.yaml -o yard.map");
    assert_true(count_posts("posts yard.obj", "cover", -1, 0) >= 8 &&
                count_posts("posts yard.obj", "cover", 14, 20) == 0);
    assert_int_equal(count_posts("posts yard.map", "cover", -1, -0.1), 0);
    assert_true(count_posts("posts yard.map", "open", -6, -1) > 0 &&
                count_posts("posts yard.map", "cover", 14, 20) >= 4);
    assert_int_equal(count_posts("posts yard.map", "perch", 5.99, 6.01), 1);
    write_text("bad.yaml", "posts: {at: [6, 0, 0]}");
    run_refused("posts yard.obj --markup bad.yaml", "needs \"facing\"");
}

static void pictures_show_them(void **state) {
    (void)state;
    run_ok("image yard.obj --pixels-per-metre 8 -o plain.png");
    run_ok("image yard.obj --pixels-per-metre 8 --posts -o posts.png");
    assert_false(files_are_equal("plain.png", "posts.png"));
    run_ok("image yard.obj --threat -8,1.6,4 -o threat.svg");
    char *text = read_whole("threat.svg", NULL);
    assert_true(strstr(text, "\"protected, and can fire\"") && strstr(text, "\"threat\""));
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_threat_sorts_the_posts),
        cmocka_unit_test(markup_adds_and_forbids_posts),
        cmocka_unit_test(pictures_show_them),
    };
    return cmocka_run_group_tests(tests, write_level, leave_scratch_folder);
}
