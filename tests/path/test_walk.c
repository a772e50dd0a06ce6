// Walks and walls, judged against the squares of a plan.
#include "support/check.h"
#include "support/grid.h"
#include "support/stage.h"

#include "path/walk.h"
#include "path/wall.h"

enum { SIDE = 14, MOST_STEPS = 256 };

typedef struct Yard {
    char plan[SIDE * (SIDE + 1) + 1];
    Grid grid;
    sortie_map *map;
    sortie_search *search;
    Random random;
} Yard;

static void yard_open(Yard *yard, const char *plan, int32_t corner) {
    yard->grid = (Grid){plan, corner, -corner - SIDE, 2};
    yard->map = grid_map(NULL, &yard->grid);
    assert_ok(sortie_search_create(yard->map, &yard->search, &error));
}

static void yard_open_random(Yard *yard, uint64_t seed) {
    *yard = (Yard){.random = random_make(seed)};
    for (int index = 0; index < SIDE * (SIDE + 1); index++)
        yard->plan[index] = (char)(index % (SIDE + 1) == SIDE ? '\n' : random_below(&yard->random, 6) ? '.' : '#');
    yard_open(yard, yard->plan, seed % 2 ? -5 : 100003);
}

static void yard_close(Yard *yard) {
    sortie_search_destroy(yard->search);
    sortie_map_destroy(yard->map);
}

static Place place_at(const Yard *yard, double x, double z) {
    return srt_map_locate(yard->map, grid_location(&yard->grid, x, z), &(sortie_reach){0});
}

static bool is_ground(const Yard *yard, double x, double z) {
    return grid_is_ground(&yard->grid, yard->grid.x + (int32_t)floor(x), yard->grid.z + (int32_t)floor(z));
}

// One bit for each of the four squares round a point that is ground; they are one square away from grid lines.
static unsigned ground_around(const Yard *yard, Vec2 point) {
    unsigned bits = 0;
    for (unsigned corner = 0; corner < 4; corner++)
        bits |= (unsigned)is_ground(yard, point.x + (corner & 1 ? 1e-9 : -1e-9), point.z + (corner & 2 ? 1e-9 : -1e-9))
                << corner;
    return bits;
}

static bool is_pinch(const Yard *yard, Vec2 point) {
    return ground_around(yard, point) == 6 || ground_around(yard, point) == 9;
}

// Walls are closed, so the line is judged between its crossings of the grid, and at each of them for a pinch.
static bool is_clear(const Yard *yard, Vec2 from, Vec2 to) {
    double length = vec2_distance(from, to);
    for (int line = 0; line <= 2 * SIDE + 1; line++) {
        int at = line / 2;
        double fraction = line % 2 ? (at - from.x) / (to.x - from.x) : (at - from.z) / (to.z - from.z);
        for (int shift = -1; shift <= 1 && fraction >= 0 && fraction <= 1; shift++) {
            Vec2 point = vec2_lerp(from, to, CLAMP(fraction + shift * 1e-4 / length, 0.0, 1.0));
            if (!ground_around(yard, point) || is_pinch(yard, point))
                return false;
        }
    }
    return true;
}

// On a lattice of half metres, so that lines keep meeting corners and running along edges.
static Vec2 lattice_point(Yard *yard) {
    for (;;) {
        Vec2 point = {random_below(&yard->random, 2 * SIDE + 1) / 2.0, 0};
        point.z = random_below(&yard->random, 2 * SIDE + 1) / 2.0;
        if (ground_around(yard, point) && !is_pinch(yard, point))
            return point;
    }
}

static void assert_trail_leads(const Trail *trail, Face from, Face to) {
    assert_in_range(trail->count, 1, trail->capacity);
    assert_true(face_equal(trail->steps[0].face, from) && face_equal(trail->steps[trail->count - 1].face, to));
    for (uint32_t step = 1; step < trail->count; step++) {
        Face face = trail->steps[step - 1].face;
        bool joined = false;
        for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++)
            joined |= face_equal(edge_across(face.tile, face_edges(face) + corner), trail->steps[step].face);
        assert_true(joined);
    }
}

static void a_ray_is_blocked_exactly_when_its_line_leaves_the_ground(void **state) {
    (void)state;
    Step steps[MOST_STEPS];
    Trail trail = {steps, MOST_STEPS, 0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        Yard yard;
        yard_open_random(&yard, seed);
        for (int round = 0; round < 1500; round++) {
            Vec2 from = lattice_point(&yard), to = lattice_point(&yard);
            Place start = place_at(&yard, from.x, from.z), goal = place_at(&yard, to.x, to.z);
            Walk walk = srt_walk_to(srt_filter_costs(NULL), start, goal, &trail);
            require(walk.blocked != is_clear(&yard, from, to), "%g, %g to %g, %g in\n%s", from.x, from.z, to.x, to.z,
                    yard.plan);
            assert_trail_leads(&trail, start.face, walk.blocked ? walk.end.face : goal.face);
            assert_near(walk.cost, vec3_distance(start.position, walk.end.position), 1e-6);
            assert_true(!walk.blocked || vec2_dot(walk.wall_normal, vec2_subtract(to, from)) <= 0);
        }
        yard_close(&yard);
    }
}

static void a_move_stays_on_the_ground_and_ends_where_no_step_is_nearer(void **state) {
    (void)state;
    Step steps[MOST_STEPS];
    Trail trail = {steps, MOST_STEPS, 0};
    Yard yard;
    yard_open_random(&yard, 2);
    for (int round = 0; round < 3000; round++) {
        Vec2 from = lattice_point(&yard), to = lattice_point(&yard);
        Place start = place_at(&yard, from.x, from.z);
        Vec2 goal = vec2_of(grid_location(&yard.grid, to.x, to.z + round % 2 * random_unit(&yard.random)).position);
        Walk walk = srt_walk_move(srt_filter_costs(NULL), start, goal, &trail);
        assert_trail_leads(&trail, start.face, walk.end.face);
        assert_true(face_equal(srt_map_locate(yard.map, place_location(walk.end), NULL).face, walk.end.face));
        double left = vec2_distance(vec2_of(walk.end.position), goal);
        assert_between(left, 0, walk.blocked ? vec2_distance(vec2_of(start.position), goal) : 1e-4);
        for (int turn = 0; turn < 8; turn++) {
            Vec2 nudge =
                vec2_add(vec2_of(walk.end.position), (Vec2){0.01 * cos(turn * PI / 4), 0.01 * sin(turn * PI / 4)});
            Walk nudged = srt_walk_ray(srt_filter_costs(NULL), walk.end, nudge, NULL);
            assert_true(vec2_distance(vec2_of(nudged.end.position), goal) > left - 1e-4);
        }
    }
    yard_close(&yard);
}

static void the_nearest_wall_is_the_nearest_square_without_ground(void **state) {
    (void)state;
    Yard yard;
    yard_open_random(&yard, 3);
    for (int round = 0; round < 300; round++) {
        Vec2 point = {random_between(&yard.random, 0, SIDE), 0};
        point.z = random_between(&yard.random, 0, SIDE);
        double nearest = INFINITY;
        for (int z = -1; z <= SIDE; z++)
            for (int x = -1; x <= SIDE; x++)
                if (!is_ground(&yard, x, z))
                    nearest =
                        fmin(nearest, vec2_distance(point, (Vec2){CLAMP(point.x, x, x + 1), CLAMP(point.z, z, z + 1)}));
        if (nearest == 0)
            continue;
        sortie_walk walk;
        sortie_walk_init(&walk);
        assert_ok(
            sortie_walk_find_wall(yard.search, NULL, grid_location(&yard.grid, point.x, point.z), 1, &walk, &error));
        assert_int_equal(walk.outcome, nearest <= 1 ? SORTIE_BLOCKED : SORTIE_COMPLETE);
        assert_near(walk.distance, nearest <= 1 ? nearest : 0, 1e-9);
    }
    yard_close(&yard);
}

static void walls_come_nearest_first_and_only_from_joined_ground(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, "...#.", 6);
    Wall walls[16];
    uint32_t count;
    assert_true(srt_walls_gather(yard.search, srt_filter_costs(NULL), place_at(&yard, 2.7, 0.4), 9, walls, 16, &count));
    assert_int_equal(count, 8);
    assert_true(srt_walls_gather(yard.search, srt_filter_costs(NULL), place_at(&yard, 2.7, 0.4), 9, walls, 3, &count));
    const double distances[] = {0.3, 0.4, 0.6};
    assert_int_equal(count, COUNT_OF(distances));
    for (size_t index = 0; index < COUNT_OF(distances); index++)
        assert_near(walls[index].distance, distances[index], 1e-9);
    yard_close(&yard);
}

static void areas_cost_forbid_and_can_be_skimmed(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, ".aa.b.\n......\n.aa...", 6);
    Costs costs;
    sortie_filter_settings_init(&costs);
    costs.area_costs[0] = 3;
    costs.entry_costs[0] = 10;
    costs.forbidden_areas = 2;
    Trail counted = {0};
    Walk walk = srt_walk_to(&costs, place_at(&yard, 0.5, 0.5), place_at(&yard, 5.5, 0.5), &counted);
    assert_true(walk.blocked && walk.wall_normal.x == -1 && counted.count == 4);
    assert_near(walk.cost, 0.5 + 10 + 6 + 1, 1e-9);
    for (int z = 1; z <= 2; z++)
        assert_near(srt_walk_to(&costs, place_at(&yard, 0.5, z), place_at(&yard, 5.5, z), NULL).cost, 5, 1e-9);
    assert_false(srt_walk_to(&costs, place_at(&yard, 4.5, 0.5), place_at(&yard, 5.5, 0.5), NULL).blocked);
    yard_close(&yard);
}

static void public_walks_slide_stop_and_check_their_arguments(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, "......\n......", 5);
    sortie_location from = grid_location(&yard.grid, 0.5, 1);
    Vec3 to = grid_location(&yard.grid, 4.5, 3).position;
    sortie_walk walk;
    sortie_walk_init(&walk);
    assert_ok(sortie_walk_ray(yard.search, NULL, from, to, &walk, &error));
    assert_true(walk.outcome == SORTIE_BLOCKED && walk.wall_normal.z == -1);
    assert_near(walk.distance, sqrt(5), 1e-9);
    assert_ok(sortie_walk_move(yard.search, NULL, from, to, &walk, &error));
    assert_near(vec3_distance(walk.end.position, grid_location(&yard.grid, 4.5, 2).position), 0, 1e-9);
    assert_ok(sortie_walk_move(yard.search, NULL, grid_location(&yard.grid, 50, 0), to, &walk, &error));
    assert_int_equal(walk.outcome, SORTIE_OFF_MESH);
    assert_fails(sortie_walk_ray(yard.search, NULL, from, (Vec3){NAN, 0, 0}, &walk, &error), SORTIE_ERROR_ARGUMENT,
                 "to");
    assert_fails(sortie_walk_find_wall(yard.search, NULL, from, -1, &walk, &error), SORTIE_ERROR_ARGUMENT, "radius");
    yard_close(&yard);
}

static void another_floor_is_not_reached_by_walking_under_it(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    stage_add_floor(&stage, -8, -8, 8, 8, 0);
    stage_add_floor(&stage, 0, 0, 6, 6, 3);
    stage_bake(&stage);
    Place from = stage_ground(&stage, (Vec3){-4, 0, -4}, 0.2);
    assert_true(srt_walk_to(srt_filter_costs(NULL), from, stage_ground(&stage, (Vec3){3, 3, 3}, 0.2), NULL).blocked);
    assert_false(srt_walk_to(srt_filter_costs(NULL), from, stage_ground(&stage, (Vec3){3, 0, 3}, 0.2), NULL).blocked);
    stage_close(&stage);
}

static Place nearest_ground(const Stage *stage, Vec3 point) {
    sortie_location location = {.position = stage_point(stage, point.x, point.y, point.z)};
    return srt_map_locate(stage->map, location, &(sortie_reach){0.01f, 0.1f, 0.1f});
}

static void a_line_between_two_flights_of_stairs_finds_either(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, (Pose){{3, 0, 3}, 0});
    stage.settings.as_is = true;
    stage_add_floor(&stage, 0, 0, 4, 2, 0);
    for (int flight = 0; flight < 2; flight++) {
        double west = 2 * flight, height = flight ? 2 : -2;
        stage_add_quad(&stage, (Vec3){west, 0, 2}, (Vec3){west, height, 7}, (Vec3){west + 2, height, 7},
                       (Vec3){west + 2, 0, 2});
    }
    stage_bake(&stage);
    const Vec3 starts[] = {{2, 0, 1}, {2, 0, 2}};
    for (size_t start = 0; start < COUNT_OF(starts); start++)
        for (int height = -2; height <= 2; height += 4) {
            Place from = nearest_ground(&stage, starts[start]), to = nearest_ground(&stage, (Vec3){2, height, 7});
            require(from.face.tile && to.face.tile, "an end has no ground");
            assert_false(srt_walk_to(srt_filter_costs(NULL), from, to, NULL).blocked);
            assert_false(srt_walk_to(srt_filter_costs(NULL), to, from, NULL).blocked);
        }
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_is_blocked_exactly_when_its_line_leaves_the_ground),
        cmocka_unit_test(a_move_stays_on_the_ground_and_ends_where_no_step_is_nearer),
        cmocka_unit_test(the_nearest_wall_is_the_nearest_square_without_ground),
        cmocka_unit_test(walls_come_nearest_first_and_only_from_joined_ground),
        cmocka_unit_test(areas_cost_forbid_and_can_be_skimmed),
        cmocka_unit_test(public_walks_slide_stop_and_check_their_arguments),
        cmocka_unit_test(another_floor_is_not_reached_by_walking_under_it),
        cmocka_unit_test(a_line_between_two_flights_of_stairs_finds_either),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
