// Random heaps of boxes, judged against the boxes themselves; and what must hold for every bake.
#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"

#include <sortie/paint.h>

enum { MAX_BOXES = 120, SAMPLES = 1500, PAINTED_SEED = 14 };
#define HALF_SIDE 12.0

typedef struct Clutter {
    Stage stage;
    sortie_bounds boxes[MAX_BOXES]; // the first is the floor
    uint32_t count;
} Clutter;

// Kerbs, pillars, walls and storeys, from a fraction of a cell to several metres wide.
static sortie_bounds random_box(Random *random) {
    double scale = random_below(random, 4) ? 1.2 : 8;
    Vec3 size = {random_between(random, 0.03, scale), random_between(random, 0.05, 1.5),
                 random_between(random, 0.03, scale)};
    Vec3 least = {random_between(random, -HALF_SIDE, HALF_SIDE - size.x),
                  random_below(random, 2) ? 0 : random_between(random, 0, 5),
                  random_between(random, -HALF_SIDE, HALF_SIDE - size.z)};
    return (sortie_bounds){least, vec3_add(least, size)};
}

static void build_clutter(Clutter *clutter, const sortie_host *host, uint64_t seed) {
    Random random = random_make(seed);
    clutter->stage = stage_open(host, stage_poses[seed % POSE_COUNT]);
    clutter->stage.settings.body.radius = 0.2F * (float)(seed / POSE_COUNT % 4);
    clutter->count = 20 + random_below(&random, MAX_BOXES - 20);
    for (uint32_t index = 0; index < clutter->count; index++) {
        sortie_bounds floor = {{-HALF_SIDE, -1, -HALF_SIDE}, {HALF_SIDE, 0, HALF_SIDE}};
        clutter->boxes[index] = index ? random_box(&random) : floor;
        clutter->stage.material = (uint16_t)random_below(&random, 8);
        stage_add_box(&clutter->stage, clutter->boxes[index].min, clutter->boxes[index].max);
    }
    // Half of the heaps are painted, which must lose no ground either.
    sortie_paint_rule rules[3];
    for (size_t index = 0; index < COUNT_OF(rules); index++) {
        sortie_paint_rule_init(&rules[index]);
        rules[index].material = index;
        rules[index].areas = 1U << index;
        rules[index].margin = 0.35F * index;
    }
    uint32_t count = random_below(&random, 2) || seed == PAINTED_SEED ? COUNT_OF(rules) : 0;
    assert_ok(sortie_geometry_set_paint_rules(clutter->stage.geometry, rules, count, sizeof *rules, &error));
}

// Negative inside.
static double distance_from_above(sortie_bounds box, Vec3 point) {
    double x = fmax(box.min.x - point.x, point.x - box.max.x), z = fmax(box.min.z - point.z, point.z - box.max.z);
    return x > 0 && z > 0 ? hypot(x, z) : fmax(x, z);
}

// To the nearest box that reaches between two heights over the point.
static double clearance(const Clutter *clutter, Vec3 point, double from, double to) {
    double nearest = INFINITY;
    for (uint32_t index = 0; index < clutter->count; index++)
        if (clutter->boxes[index].max.y > point.y + from && clutter->boxes[index].min.y < point.y + to)
            nearest = fmin(nearest, distance_from_above(clutter->boxes[index], point));
    return nearest;
}

static uint32_t count_polygons_at(const Stage *stage, Vec3 local) {
    Vec3 point = stage_point(stage, local.x, local.y, local.z);
    const Tile *tile = srt_map_tile_at(stage->map, floor_to_int(point.x / stage->map->tile_size),
                                       floor_to_int(point.z / stage->map->tile_size));
    uint32_t count = 0;
    for (Face face = {tile, 0}; tile && face.index < tile->polygon_count; face.index++)
        count += vec2_distance(srt_face_closest(face, vec2_of(point)), vec2_of(point)) == 0 &&
                 fabs(srt_face_height(face, vec2_of(point)) - point.y) < 0.1;
    return count;
}

// Returns whether the point is on the mesh.
static bool check_point(const Clutter *clutter, sortie_bounds box, Vec3 point) {
    const sortie_body *body = &clutter->stage.settings.body;
    double cell = clutter->stage.settings.cell, ample = body->radius + 4.5 * cell;
    uint32_t polygons = count_polygons_at(&clutter->stage, point);
    if (polygons > 1) // a point on an edge is in both of its polygons, but one beside it only if they overlap
        polygons = count_polygons_at(&clutter->stage, vec3_add(point, (Vec3){1e-4, 0, 3.7e-4}));
    assert_in_range(polygons, 0, 1);
    if (distance_from_above(box, point) < -ample && clearance(clutter, point, 0.001, body->height + 0.01) > ample)
        require(polygons == 1, "ground lost at %g, %g, %g", point.x, point.y, point.z);
    // Within the radius the ground itself may rise by a step in each cell.
    double above_steps = 0.1 + body->climb * (1 + body->radius / cell);
    if (polygons == 1 && above_steps < body->height - 0.1)
        assert_between(clearance(clutter, point, above_steps, body->height - 0.11), body->radius - 1.5 * cell,
                       INFINITY);
    return polygons;
}

static void the_mesh_covers_open_ground_once_and_keeps_off_obstacles(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (getenv("SORTIE_SOAK") ? 3000 : 24); seed++) {
        Clutter clutter;
        build_clutter(&clutter, NULL, seed);
        stage_bake(&clutter.stage);
        Random random = random_make(seed);
        uint32_t covered = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            sortie_bounds box = clutter.boxes[sample % 2 ? 0 : random_below(&random, clutter.count)];
            Vec3 point = {random_between(&random, box.min.x, box.max.x), box.max.y,
                          random_between(&random, box.min.z, box.max.z)};
            covered += check_point(&clutter, box, point);
        }
        assert_in_range(covered, SAMPLES / 20, SAMPLES);
        stage_close(&clutter.stage);
    }
}

static double hills(double x, double z) {
    return 3 * sin(x / 4) * cos(z / 7) + 0.3 * sin(2 * x + z) - 1;
}

static uint64_t hash_of_bake(uint32_t threads, bool portable_only) {
    TestHost test;
    test_host_init(&test, threads);
    test.host.portable_only = portable_only;
    Clutter clutter;
    build_clutter(&clutter, &test.host, PAINTED_SEED);
    stage_add_terrain(&clutter.stage, 140, 2, hills);
    stage_bake(&clutter.stage);
    uint64_t hash = stage_hash(&clutter.stage);
    stage_close(&clutter.stage);
    assert_int_equal(test.live, 0);
    return hash;
}

static void threads_and_instruction_sets_give_the_same_bytes(void **state) {
    (void)state;
    uint64_t expected = hash_of_bake(0, false);
    assert_int_equal(hash_of_bake(1, true), expected);
    assert_int_equal(hash_of_bake(3, false), expected);
}

static sortie_status bake_and_explain(const sortie_host *host, void *context) {
    (void)context;
    sortie_geometry *geometry = NULL;
    sortie_map *map = NULL;
    sortie_spot spot;
    sortie_spot_init(&spot);
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = (Vec3){9, 0, 9};
    placement.axes[0].y = 0.2;
    sortie_status status = sortie_geometry_create(host, &geometry, NULL);
    status = status ? status : sortie_geometry_add_box(geometry, (Vec3){4, 1, 4}, &placement, NULL, NULL);
    status = status ? status : sortie_map_bake(geometry, NULL, &map, NULL);
    status = status ? status : sortie_map_explain(map, (Vec3){9, 0.5, 10.9}, &spot, NULL);
    sortie_map_destroy(map);
    sortie_geometry_destroy(geometry);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    test_host_fail_each_allocation(bake_and_explain, NULL);
}

static void absurd_input_is_refused_by_name(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_bake(&stage);
    stage.settings.body.radius = 13;
    assert_fails(sortie_map_bake(stage.geometry, &stage.settings, &stage.map, &error), SORTIE_ERROR_LIMIT, "radius");
    stage.settings.body.radius = NAN;
    assert_fails(sortie_map_bake(stage.geometry, &stage.settings, &stage.map, &error), SORTIE_ERROR_ARGUMENT, "radius");
    stage_add_floor(&stage, -5e5, -5e5, 5e5, 5e5, 0);
    assert_fails(sortie_map_bake(stage.geometry, NULL, &stage.map, &error), SORTIE_ERROR_LIMIT, "scale");
    stage_close(&stage);
}

static void the_widest_body_keeps_its_radius(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[1]);
    stage_add_floor(&stage, -30, -30, 30, 30, 0);
    stage_add_box(&stage, (Vec3){-0.1, 0, -0.1}, (Vec3){0.1, 3, 0.1});
    stage.settings.body.radius = 12;
    stage_bake(&stage);
    for (int turn = 0; turn < 36; turn++) {
        Vec3 outward = {cos(turn * PI / 18), 0, sin(turn * PI / 18)};
        assert_null(stage_ground(&stage, vec3_scale(outward, 11.8), 0.1).face.tile);
        assert_non_null(stage_ground(&stage, vec3_scale(outward, 12.9), 0.1).face.tile);
    }
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_covers_open_ground_once_and_keeps_off_obstacles),
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_bytes),
        cmocka_unit_test(every_failed_allocation_is_survived),
        cmocka_unit_test(absurd_input_is_refused_by_name),
        cmocka_unit_test(the_widest_body_keeps_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
