// Flyers in scenarios.
#include "cli/runner.h"
#include "sandbox/outpost/outpost.h"
#include "support/sphere_sweep.h"

#include "base/maths.h"

#include <stdio.h>
#include <unistd.h>

enum { DRONES = 200 };
static const double RADIUS = 0.2, NORTH_WALL = -15.8; // of the barracks, which has windows and no door

static int enter_with_demos(void **state) {
    return enter_scratch_folder(state) || symlink(SORTIE_DEMOS, "demos");
}

static void check_sample(const SphereSweep *sweep, const Vec3 *bodies) {
    for (int drone = 1; drone <= DRONES; drone++) {
        Vec3 at = bodies[drone], spine = bodies[0];
        spine.y = CLAMP(at.y, spine.y + 0.4, spine.y + 1.4);
        assert_between(vec3_distance(at, spine), 0.4 + RADIUS, INFINITY);
        for (int other = 1; other < drone; other++)
            assert_between(vec3_distance(at, bodies[other]), 2 * RADIUS, INFINITY);
        if (getenv("SORTIE_SOAK") || drone % 8 == 0)
            assert_between(sphere_sweep_clearance(sweep, at, at, 2 * RADIUS), RADIUS - 1e-3, INFINITY);
    }
}

// Only the triangles that the drones come near, since the sweep tries them all.
static SphereSweep sweep_outpost(const sortie_geometry *geometry) {
    SphereSweep sweep = sphere_sweep_open(geometry);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < sweep.count; index++) {
        if (!bounds_overlap(sweep.bounds[index], (sortie_bounds){{-32, -9, -41}, {28, 30, 22}}))
            continue;
        sweep.triangles[kept] = sweep.triangles[index];
        sweep.bounds[kept++] = sweep.bounds[index];
    }
    sweep.count = kept;
    return sweep;
}

static void drones_come_in_by_the_windows_and_touch_nothing(void **state) {
    (void)state;
    bool whole = getenv("SORTIE_SOAK");
    const json_t *report = run_json(whole ? "run demos/drones.yaml --trace drones.jsonl"
                                          : "run demos/drones.yaml --trace drones.jsonl --seconds 5");
    if (whole)
        assert_near(number_at(json_array_get(json_object_get(report, "players"), 0), "reached"), DRONES, 0);
    sortie_geometry *geometry;
    assert_ok(sortie_geometry_create(NULL, &geometry, &error));
    assert_ok(outpost_build(geometry, &error));
    SphereSweep sweep = sweep_outpost(geometry);
    FILE *trace = fopen("drones.jsonl", "r");
    require(trace, "there is no trace");
    Vec3 bodies[1 + DRONES] = {{0}};
    int number = 0, entries = 0;
    for (json_t *line; (line = json_loadf(trace, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line)) {
        if (!json_object_get(line, "position"))
            continue;
        Vec3 at = position_of(json_object_get(line, "position"));
        entries += bodies[number].z < NORTH_WALL && at.z >= NORTH_WALL && at.y < 3 && at.x > -21 && at.x < -1;
        bodies[number] = at;
        number = (number + 1) % (1 + DRONES);
        if (number == 0)
            check_sample(&sweep, bodies);
    }
    assert_between(entries, DRONES / 8.0, INFINITY);
    fclose(trace);
    sphere_sweep_close(&sweep);
    sortie_geometry_destroy(geometry);
}

static void scenarios_give_each_flyer_its_air(void **state) {
    (void)state;
    write_yard("yard.obj");
    write_text("birds.yaml", "level: yard.obj\n"
                             "seconds: 14\n"
                             "npcs:\n"
                             "  - {name: wasp, movement: flies, radius: 0.1, at: [-5, 1, -5], goal: [5, 6, -5]}\n"
                             "  - {name: crow, movement: walks_and_flies, at: [-5, 0, 0], goal: [17, 0, 0]}\n"
                             "  - {name: cow, at: [5, 0, 8], goal: [5, 0, -8]}\n");
    const json_t *npcs = json_object_get(run_json("run birds.yaml --trace birds.jsonl"), "npcs");
    const Vec3 goals[] = {{5, 6, -5}, {17, 0, 0}, {5, 0, -8}};
    for (size_t index = 0; index < 3; index++) {
        const json_t *npc = json_array_get(npcs, index);
        assert_string_equal(text_at(npc, "activity"), "arrived");
        assert_between(vec3_distance(position_of(json_object_get(npc, "position")), goals[index]), 0, 0.3);
    }
    char *trace = read_whole("birds.jsonl", NULL);
    assert_true(strstr(trace, "taking_off") && strstr(trace, "landing") && strstr(trace, "airborne"));
    free(trace);
    assert_string_equal(run_sortie("run birds.yaml --seconds 0").errors, "");
    write_text("bad.yaml", "level: yard.obj\nnpcs: [{movement: flys, at: [0, 0, 0]}]\n");
    run_refused("run bad.yaml", "flies");
}

static void a_flyer_takes_its_air_along_in_a_bubble(void **state) {
    (void)state;
    write_text(
        "strip.obj",
        "v 0 0 -6\nv 0 0 6\nv 150 0 6\nv 150 0 -6\nv 90 0 -6\nv 90 0 6\nv 90 9 6\nv 90 9 -6\nf 1 2 3 4\nf 5 6 7 8\n");
    write_text("far.yaml", "level: strip.obj\nseconds: 25\nbubbles: {radius: 20}\n"
                           "npcs: {movement: flies, speed: 8, at: [3, 2, 0], goal: [147, 2, 0]}\n");
    const json_t *npc = json_array_get(json_object_get(run_json("run far.yaml"), "npcs"), 0);
    assert_between(number_at(npc, "arrived_at"), 18, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drones_come_in_by_the_windows_and_touch_nothing),
        cmocka_unit_test(scenarios_give_each_flyer_its_air),
        cmocka_unit_test(a_flyer_takes_its_air_along_in_a_bubble),
    };
    return cmocka_run_group_tests(tests, enter_with_demos, leave_scratch_folder);
}
