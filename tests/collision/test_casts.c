#include "base/array.h"
#include "collision/cast.h"
#include "collision/oracle.h"
#include "support/test_host.h"

static const Vec3 zero = {0, 0, 0}, unit = {1, 1, 1};
static const Vec3 centres[] = {{0, 0, 0}, {-100000.3, 2000.7, 100000.1}, {9.9e6, -9.9e6, 123.4}};

// Also checks that the quick test agrees.
static sortie_hit cast(const sortie_geometry *geometry, Vec3 from, Vec3 to) {
    sortie_hit hit;
    sortie_hit_init(&hit);
    sortie_bool blocked;
    assert_ok(sortie_geometry_cast_ray(geometry, from, to, &hit, &error));
    assert_ok(sortie_geometry_test_ray(geometry, from, to, &blocked, &error));
    assert_int_equal(blocked, hit.found);
    return hit;
}

static sortie_hit sweep(const sortie_geometry *geometry, Capsule capsule, Vec3 from, Vec3 to) {
    sortie_hit hit;
    sortie_hit_init(&hit);
    assert_ok(sortie_geometry_sweep_body(geometry, from, to, capsule.radius, capsule.height, &hit, &error));
    assert_int_equal(srt_capsule_is_blocked(geometry, capsule, from, to, SHAPES_VISIBLE), hit.found);
    return hit;
}

// Returns how many hit.
static int compare_rays(const sortie_geometry *geometry, Random *random, Vec3 centre, int count) {
    Soup soup = soup_of(geometry);
    int hits = 0;
    for (int ray = 0; ray < count; ray++) {
        Vec3 from = draw_near(random, centre, ray % 7 ? 9 : 5000), to = draw_near(random, centre, 9);
        to.x = ray % 3 ? to.x : from.x;
        to.z = ray % 4 ? to.z : from.z;
        sortie_hit hit = cast(geometry, from, to);
        double expected = soup_first_hit(&soup, from, to);
        assert_int_equal(hit.found, expected <= 1);
        if (!hit.found)
            continue;
        hits++;
        assert_near(vec3_distance(hit.position, vec3_lerp(from, to, expected)), 0, 1e-6);
        assert_near(vec3_length(hit.normal), 1, 1e-12);
        assert_true(vec3_dot(hit.normal, vec3_subtract(to, from)) < 0);
    }
    free(soup.triangles);
    return hits;
}

static void rays_match_brute_force_anywhere_on_both_instruction_sets(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2 * COUNT_OF(centres); seed++) {
        sortie_host host;
        sortie_host_init(&host);
        host.portable_only = seed % 2;
        sortie_geometry *geometry = new_clutter(&host, seed, centres[seed / 2]);
        Random random = random_make(seed + 100);
        assert_in_range(compare_rays(geometry, &random, centres[seed / 2], 1500), 50, 1400);
        sortie_geometry_destroy(geometry);
    }
}

// Four chunks of one bumpy sheet, each a shape with its own origin.
static sortie_geometry *new_chunked_sheet(Vec3 corner) {
    enum { SIDE = 5 };
    sortie_geometry *geometry = new_geometry(NULL);
    for (int chunk = 0; chunk < 4; chunk++) {
        int left = (chunk & 1) * (SIDE - 1), top = (chunk >> 1) * (SIDE - 1);
        float heights[SIDE * SIDE];
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                heights[row * SIDE + column] = (float)(hash_combine(left + column, top + row) % 100) / 1000;
        sortie_heightmap heightmap = heightmap_of(heights, SIDE, SIDE);
        sortie_placement placement = placed_at(vec3_add(corner, (Vec3){left, 0, top}));
        assert_ok(sortie_geometry_add_heightmap(geometry, &heightmap, &placement, NULL, &error));
    }
    assert_ok(sortie_geometry_prepare(geometry, &error));
    return geometry;
}

static void no_ray_slips_through_an_edge_a_corner_or_a_seam(void **state) {
    (void)state;
    Random random = random_make(1);
    for (int far = 0; far < 2; far++) {
        Vec3 corner = {-1e5 * far, 0, 1e5 * far};
        sortie_geometry *geometry = new_chunked_sheet(corner);
        Soup soup = soup_of(geometry);
        for (int ray = 0; ray < 20000; ray++) {
            const Vec3 *corners = soup.triangles[random_below(&random, soup.count)].corners;
            Vec3 aim = vec3_lerp(corners[ray % 3], corners[(ray + 1) % 3], ray % 2 ? random_unit(&random) : 0);
            if (fabs(aim.x - corner.x - 4) > 3.9 || fabs(aim.z - corner.z - 4) > 3.9)
                continue;
            Vec3 offset = vec3_scale(draw_near(&random, (Vec3){0, 2, 0}, ray % 5 ? 1 : 0), ray % 7 ? 1 : 300);
            assert_true(cast(geometry, vec3_add(aim, offset), vec3_subtract(aim, offset)).found);
        }
        free(soup.triangles);
        sortie_geometry_destroy(geometry);
    }
}

static void a_ray_counts_its_ends_and_names_the_earliest_of_equal_shapes(void **state) {
    (void)state;
    sortie_geometry *geometry = new_geometry(NULL);
    sortie_placement placement = placed_at(zero);
    sortie_shape shapes[40];
    for (uint32_t index = 0; index < COUNT_OF(shapes); index++) {
        placement.user = placement.material = (uint16_t)index;
        placement.navigation_only = index == 0;
        assert_ok(sortie_geometry_add_box(geometry, (Vec3){2 + index, 2, 2}, &placement, &shapes[index], &error));
    }
    assert_ok(sortie_geometry_prepare(geometry, &error));
    Vec3 above = {0.25, 3, 0.5}, on_top = {0.25, 1, 0.5};
    sortie_hit hit = cast(geometry, above, on_top);
    assert_true(hit.found && hit.fraction == 1 && hit.shape.id == shapes[1].id && hit.user == 1 && hit.material == 1);
    assert_true(cast(geometry, on_top, above).found);
    assert_false(cast(geometry, above, (Vec3){0.25, 1 + 1e-9, 0.5}).found);
    assert_false(cast(geometry, above, above).found);
    assert_false(cast(geometry, (Vec3){-30, 1, 1.5}, (Vec3){30, 1, 1.1}).found);
    Contact contact;
    assert_true(srt_ray_cast(geometry, above, zero, SHAPES_ALL, &contact) && contact.shape->id == shapes[0].id);
    sortie_geometry_destroy(geometry);
}

static void casts_follow_shapes_that_come_and_go(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    sortie_geometry *geometry = new_geometry(&test.host);
    Random random = random_make(2);
    sortie_shape shapes[200] = {0};
    for (uint32_t step = 0; step < COUNT_OF(shapes) + 60; step++) {
        sortie_shape *shape = &shapes[step < COUNT_OF(shapes) ? step : random_below(&random, 8)];
        if (shape->id)
            assert_ok(sortie_geometry_remove(geometry, *shape, &error));
        *shape = step % 5 ? add_box_at(geometry, draw_near(&random, zero, 6), (Vec3){2, 1, 2}) : (sortie_shape){0};
        if (step < COUNT_OF(shapes))
            continue;
        assert_ok(sortie_geometry_prepare(geometry, &error));
        long allocations = test.allocations;
        assert_true(compare_rays(geometry, &random, zero, 40) > 0);
        assert_int_equal(test.allocations, allocations);
    }
    sortie_geometry_destroy(geometry);
    assert_int_equal(test.live, 0);
}

static void triangles_of_wildly_different_or_equal_sizes_make_a_sound_tree(void **state) {
    (void)state;
    enum { COUNT = 900 };
    static float vertices[9 * COUNT];
    static uint32_t indices[3 * COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        float size = index < 600 ? powf(0.85F, (float)index) * 1e6F : 3;
        memcpy(vertices + 9 * index, (float[]){size, -size, -size, size, size, -size, size, 0, size}, 9 * sizeof size);
        for (uint32_t corner = 3 * index; corner < 3 * index + 3; corner++)
            indices[corner] = corner;
    }
    sortie_geometry *geometry = new_geometry(NULL);
    sortie_mesh mesh = mesh_of(vertices, 3 * COUNT, indices, COUNT);
    assert_ok(sortie_geometry_add_mesh(geometry, &mesh, NULL, NULL, &error));
    assert_ok(sortie_geometry_prepare(geometry, &error));
    Random random = random_make(3);
    assert_true(compare_rays(geometry, &random, zero, 300) > 30);
    sortie_geometry_destroy(geometry);
}

static double clearance(const Soup *soup, Capsule capsule, Vec3 at) {
    at.y += capsule.radius;
    return soup_distance(soup, at, capsule.height - 2 * capsule.radius, capsule.radius + 0.1) - capsule.radius;
}

static void sweeps_stop_where_brute_force_finds_the_first_touch(void **state) {
    (void)state;
    int hits = 0;
    for (uint64_t seed = 0; seed < COUNT_OF(centres); seed++) {
        sortie_geometry *geometry = new_clutter(NULL, seed, centres[seed]);
        Soup soup = soup_of(geometry);
        Random random = random_make(seed + 200);
        for (int round = 0; round < 120; round++) {
            double radius = random_between(&random, 0.1, 0.8);
            Capsule capsule = {radius, 2 * radius + (round % 3 ? random_unit(&random) : 0)};
            Vec3 from = draw_near(&random, centres[seed], 8), to = draw_near(&random, centres[seed], 5);
            sortie_hit hit = sweep(geometry, capsule, from, to);
            if (hit.found && hit.fraction == 0)
                continue;
            Vec3 stop = hit.found ? vec3_lerp(from, to, hit.fraction) : to;
            for (int sample = 0; sample <= 12; sample++)
                assert_between(clearance(&soup, capsule, vec3_lerp(from, stop, sample / 12.0)), -1.01e-3, 1);
            if (!hit.found)
                continue;
            hits++;
            assert_between(clearance(&soup, capsule, stop), -1.01e-3, 1e-5);
            assert_near(soup_distance(&soup, hit.position, 0, 1), 0, 1e-6);
            Vec3 on_axis = vec3_add(hit.position, vec3_scale(hit.normal, radius));
            assert_near(vec2_distance(vec2_of(on_axis), vec2_of(stop)), 0, 1e-5);
        }
        free(soup.triangles);
        sortie_geometry_destroy(geometry);
    }
    assert_true(hits > 60);
}

static void a_body_slides_over_seams_and_is_stopped_by_walls_and_insides(void **state) {
    (void)state;
    const Capsule body = {0.4, 1.8};
    sortie_geometry *geometry = new_geometry(NULL);
    for (int slab = 0; slab < 10; slab++)
        add_box_at(geometry, (Vec3){slab + 0.5, -0.1, 0}, (Vec3){1, 0.2, 4});
    add_box_at(geometry, (Vec3){15, 0, 0}, (Vec3){10, 10, 10});
    assert_ok(sortie_geometry_prepare(geometry, &error));
    assert_false(sweep(geometry, body, zero, (Vec3){9.6, 0, 1}).found);
    assert_false(sweep(geometry, body, (Vec3){9.6, 2, -1}, (Vec3){9.6, 0, 1}).found);
    sortie_hit hit = sweep(geometry, body, zero, (Vec3){20, 0, 0});
    assert_near(hit.fraction, 9.6 / 20, 1e-7);
    assert_near(hit.normal.x, -1, 1e-9);
    assert_near(sweep(geometry, body, (Vec3){3, 1, 0}, (Vec3){3, -3, 0}).fraction, 0.25, 1e-7);
    hit = sweep(geometry, body, (Vec3){18, 0, 0}, (Vec3){17, 0, 0});
    assert_true(hit.found && hit.fraction == 0 && hit.normal.x > 0.99);
    assert_true(capsule_overlaps(geometry, body, (Vec3){3.3, -0.9, 0.2}, SHAPES_ALL));
    assert_true(capsule_overlaps(geometry, body, (Vec3){3, -0.002, 0}, SHAPES_ALL));
    assert_false(capsule_overlaps(geometry, body, (Vec3){3, -0.0005, 0}, SHAPES_ALL));
    sortie_geometry_destroy(geometry);
}

typedef struct Visits {
    uint32_t count, most, last_slot;
} Visits;

static bool count_visit(void *user, const ShapeTriangle *triangle) {
    Visits *visits = user;
    assert_true((uint32_t)triangle->shape->id >= visits->last_slot);
    visits->last_slot = (uint32_t)triangle->shape->id;
    return ++visits->count < visits->most;
}

static void a_box_visits_its_triangles_once_and_shape_by_shape(void **state) {
    (void)state;
    sortie_geometry *geometry = new_clutter(NULL, 4, centres[1]);
    Random random = random_make(5);
    for (int box = 0; box < 600; box++)
        add_box_at(geometry, draw_near(&random, centres[1], 9), unit);
    assert_ok(sortie_geometry_prepare(geometry, &error));
    Soup soup = soup_of(geometry);
    for (int size = 0; size < 20; size++) {
        Vec3 centre = soup.triangles[size].corners[0], half = vec3_scale(unit, size);
        sortie_bounds box = {vec3_subtract(centre, half), vec3_add(centre, half)};
        uint32_t expected = 0;
        for (uint32_t index = 0; index < soup.count; index++) {
            const Vec3 *at = soup.triangles[index].corners;
            expected += bounds_overlap(box, bounds_add(bounds_add((sortie_bounds){at[0], at[0]}, at[1]), at[2]));
        }
        Visits all = {.most = UINT32_MAX}, few = {.most = 5};
        srt_geometry_visit_box(geometry, box, SHAPES_ALL, count_visit, &all);
        srt_geometry_visit_box(geometry, box, SHAPES_ALL, count_visit, &few);
        assert_int_equal(all.count, expected);
        assert_int_equal(few.count, MIN(expected, 5));
    }
    free(soup.triangles);
    sortie_geometry_destroy(geometry);
}

static void bad_casts_are_refused_by_name(void **state) {
    (void)state;
    sortie_geometry *geometry = new_geometry(NULL);
    sortie_hit hit = cast(geometry, zero, unit);
    assert_false(hit.found);
    assert_fails(sortie_geometry_cast_ray(geometry, (Vec3){NAN, 0, 0}, unit, &hit, &error), SORTIE_ERROR_ARGUMENT,
                 "from");
    assert_fails(sortie_geometry_cast_ray(geometry, zero, unit, NULL, &error), SORTIE_ERROR_ARGUMENT, "hit");
    assert_fails(sortie_geometry_sweep_body(geometry, zero, unit, 0, 1, &hit, &error), SORTIE_ERROR_ARGUMENT, "radius");
    assert_fails(sortie_geometry_sweep_body(geometry, zero, unit, 1, 1, &hit, &error), SORTIE_ERROR_ARGUMENT, "height");
    add_box_at(geometry, zero, unit);
    assert_fails(sortie_geometry_cast_ray(geometry, zero, unit, &hit, &error), SORTIE_ERROR_STATE, "prepare");
    sortie_geometry_destroy(geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_match_brute_force_anywhere_on_both_instruction_sets),
        cmocka_unit_test(no_ray_slips_through_an_edge_a_corner_or_a_seam),
        cmocka_unit_test(a_ray_counts_its_ends_and_names_the_earliest_of_equal_shapes),
        cmocka_unit_test(casts_follow_shapes_that_come_and_go),
        cmocka_unit_test(triangles_of_wildly_different_or_equal_sizes_make_a_sound_tree),
        cmocka_unit_test(sweeps_stop_where_brute_force_finds_the_first_touch),
        cmocka_unit_test(a_body_slides_over_seams_and_is_stopped_by_walls_and_insides),
        cmocka_unit_test(a_box_visits_its_triangles_once_and_shape_by_shape),
        cmocka_unit_test(bad_casts_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
