// Flights from the command, and on real levels.
#include "cli/runner.h"
#include "collision/box.h"
#include "support/sphere_sweep.h"
#include "support/stage.h"
#include "tools/level.h"

#include <sortie/flight.h>

#include <stdio.h>

enum { MOST_POINTS = 4096 };
static const double RADIUS = 0.4;

static const json_t *first_path(const char *arguments) {
    return json_array_get(json_object_get(run_json(arguments), "paths"), 0);
}

static void a_baked_volume_is_flown_from_its_file(void **state) {
    (void)state;
    write_yard("yard.obj");
    assert_near(number_at(json_object_get(run_json("bake yard.obj -o yard.map --flight 0.5"), "flight"), "radius"), 0.5,
                0);
    const json_t *path = first_path("path yard.map --fly --from -4,0,-5 --to 17,0,0");
    assert_string_equal(text_at(path, "status"), "complete");
    assert_between(number_at(path, "length"), 22, 23.5);
    assert_between(position_of(json_array_get(json_object_get(path, "points"), 1)).y, 3.2, 4);
    path = first_path("path yard.obj --flight 0.5 --fly --turn-radius 2 --fly-height 6 --from -9,0,-5 --to 9,0,-5");
    assert_between(number_at(path, "length"), 20, 26);
    assert_string_equal(text_at(first_path("path yard.map --fly --from 0,90,0 --to 1,1,1"), "status"), "off_mesh");
    run_refused("path yard.obj --fly --from 0,0,0 --to 1,1,1", "--flight RADIUS");
    run_refused("path yard.map --fly --exact --from 0,0,0 --to 1,1,1", "--exact");
    run_refused("bake yard.obj -o yard.map --flight -1", "--flight");
}

static Stage turned_level(const char *name, double turn) {
    char path[1024];
    Failure failure;
    Level level;
    snprintf(path, sizeof path, "%s/%s", getenv("SORTIE_LEVELS"), name);
    require(level_load(NULL, path, NULL, &level, &failure), "%s cannot be read", path);
    SphereSweep soup = sphere_sweep_open(level.geometry);
    float *vertices = calloc(soup.count, 9 * sizeof *vertices);
    require(vertices, "out of memory");
    for (size_t corner = 0; corner < 3 * (size_t)soup.count; corner++)
        vec3_to_floats(soup.triangles[corner / 3].corners[corner % 3], vertices + 3 * corner);
    Stage stage = stage_open(NULL, (Pose){.turn = turn});
    stage_add_triangles(&stage, vertices, soup.count);
    free(vertices);
    sphere_sweep_close(&soup);
    level_release(&level);
    stage_bake(&stage);
    assert_ok(sortie_flight_bake(stage.map, NULL, &error));
    return stage;
}

// Flies between the middles of triangles, so that paths start among things and not in the open sky.
static void sweep_level(const char *name, double turn, uint32_t wanted) {
    static Vec3 points[MOST_POINTS];
    Stage stage = turned_level(name, turn);
    SphereSweep sweep = sphere_sweep_open(stage.geometry);
    sortie_flight_search *search;
    assert_ok(sortie_flight_search_create(stage.map, &search, &error));
    Random random = random_make(7);
    uint32_t bent = 0;
    for (uint32_t trial = 0; bent < wanted && trial < 20 * wanted; trial++) {
        sortie_flight_request request;
        sortie_flight_request_init(&request);
        sortie_bounds from = sweep.bounds[random_below(&random, sweep.count)];
        sortie_bounds to = sweep.bounds[random_below(&random, sweep.count)];
        request.from = vec3_lerp(from.min, from.max, 0.5);
        request.to = vec3_lerp(to.min, to.max, 0.5);
        request.turn_radius = (float)(1 + trial % 4);
        request.preferred_height = trial % 3 ? 0 : 2;
        sortie_flight_path path;
        sortie_flight_path_init(&path);
        assert_ok(sortie_flight_path_find(search, &request, &path, &error));
        assert_ok(sortie_flight_path_get_points(search, points, MOST_POINTS, &error));
        sphere_sweep_require_clear(&sweep, points, path.point_count, RADIUS);
        bent += path.outcome == SORTIE_COMPLETE && path.point_count > 2;
    }
    assert_int_equal(bent, wanted);
    sortie_flight_search_destroy(search);
    sphere_sweep_close(&sweep);
    stage_close(&stage);
}

static void no_smoothed_path_touches_a_real_level(void **state) {
    (void)state;
    if (!getenv("SORTIE_LEVELS"))
        skip();
    const char *const names[] = {"dungeon.obj", "courtyard.glb", "ctf_inyard.obj"};
    bool soak = getenv("SORTIE_SOAK") != NULL;
    for (size_t level = 0; level < (soak ? COUNT_OF(names) : 1); level++) {
        sweep_level(names[level], 17, soak ? 300 : 30);
        if (soak)
            sweep_level(names[level], 0, 300);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_volume_is_flown_from_its_file),
        cmocka_unit_test(no_smoothed_path_touches_a_real_level),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
