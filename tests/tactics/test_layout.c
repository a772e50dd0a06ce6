// Layouts, vantage and exposure. Every level here is analysed with the one default tuning.
#include "support/check.h"
#include "support/physics.h"
#include "support/soup.h"
#include "support/stage.h"
#include "support/troupe.h"

static const sortie_terrain terrain = {1};

// A wall 0.3 thick along X or Z, with one opening.
static void add_wall(Stage *stage, bool along_x, double line, double start, double end, Vec3 opening, double sill) {
    double middle = opening.x, half = opening.z / 2, top = opening.y;
    const double spans[][4] = {{start, middle - half, -1, 3},
                               {middle + half, end, -1, 3},
                               {middle - half, middle + half, top, 3},
                               {middle - half, middle + half, -1, sill}};
    for (int i = 0; i < 3 + (sill > 0); i++) {
        const double *span = spans[i];
        stage_add_box(stage, along_x ? (Vec3){span[0], span[2], line - 0.15} : (Vec3){line - 0.15, span[2], span[0]},
                      along_x ? (Vec3){span[1], span[3], line + 0.15} : (Vec3){line + 0.15, span[3], span[1]});
    }
}

// A big room from X = 0 to 8, with a long table and the front door, and a small one from 8 to 12.
static const Vec3 FRONT_DOOR = {3, 0, 7}, INNER_DOOR = {8, 0, 5}, WINDOWS[] = {{5, 0, 0}, {0, 0, 4}, {12, 0, 2}};
static const Vec3 BIG_ROOM = {2, 0, 5}, SMALL_ROOM = {10, 0, 2}, GARDEN = {3, 0, 11};

static void build_house(Stage *stage) {
    stage_add_floor(stage, -8, -8, 20, 15, 0);
    add_wall(stage, true, 7, 0, 12, (Vec3){3, 2.2, 1.5}, 0);
    add_wall(stage, false, 8, 0, 7, (Vec3){5, 2.2, 1.5}, 0);
    add_wall(stage, true, 0, 0, 12, (Vec3){5, 2.2, 2}, 1);
    add_wall(stage, false, 0, 0, 7, (Vec3){4, 2.2, 1}, 1);
    add_wall(stage, false, 12, 0, 7, (Vec3){2, 2.2, 1.4}, 1);
    stage_add_box(stage, (Vec3){0, 3, 0}, (Vec3){12, 3.2, 7});
    stage_add_box(stage, (Vec3){4.2, -1, 1.8}, (Vec3){5, 0.8, 5.2});
}

static Troupe *open_troupe(Stage *stage) {
    stage_bake(stage);
    return troupe_open(NULL, stage->map, NULL);
}

static Vec3 at(const Stage *stage, Vec3 point) {
    return stage_point(stage, point.x, point.y, point.z);
}

static sortie_layout survey(const Troupe *troupe) {
    sortie_layout layout;
    sortie_layout_init(&layout);
    assert_ok(sortie_layout_survey(troupe->world, terrain, NULL, NULL, &layout, &error));
    return layout;
}

static uint32_t room_at(const Troupe *troupe, Vec3 position) {
    uint32_t number;
    assert_ok(sortie_layout_find_room(troupe->world, position, &number, &error));
    return number;
}

static bool is_roofed(const Troupe *troupe, Vec3 position) {
    sortie_room room;
    sortie_room_init(&room);
    assert_ok(sortie_layout_get_room(troupe->world, room_at(troupe, position), &room, &error));
    return room.roofed;
}

// `found` gets the last.
static uint32_t count_near(const Troupe *troupe, sortie_layout layout, sortie_passage_kind kind, Vec3 point,
                           double range, sortie_passage *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout.passage_count; i++) {
        sortie_passage passage;
        sortie_passage_init(&passage);
        assert_ok(sortie_layout_get_passage(troupe->world, i, &passage, &error));
        if (passage.kind == kind && vec2_distance(vec2_of(passage.position), vec2_of(point)) <= range) {
            *found = passage;
            count++;
        }
    }
    return count;
}

static void check_passage(const Troupe *troupe, sortie_layout layout, sortie_passage_kind kind, Vec3 point,
                          double range, double width) {
    sortie_passage passage = {0};
    require(count_near(troupe, layout, kind, point, range, &passage) == 1, "no one %s lies at %g, %g",
            sortie_passage_kind_get_name(kind), point.x, point.z);
    assert_between(passage.width, 0.95 * width - 0.6, 1.05 * width + 0.3); // the mesh loses a cell or so at each side
    assert_int_not_equal(passage.rooms[0], passage.rooms[1]);
    for (int side = 0; side < 2; side++)
        assert_int_equal(room_at(troupe, passage.stands[side]), passage.rooms[side]);
}

static uint32_t count_exits(const Troupe *troupe, Vec3 position, float range, sortie_passage_kind kind) {
    sortie_passage exits[32];
    sortie_passage_init(exits);
    uint32_t total, count = 0;
    assert_ok(sortie_layout_get_exits(troupe->world, position, range, exits, sizeof *exits, 32, &total, &error));
    for (uint32_t i = 0; i < total; i++) {
        assert_int_equal(exits[i].rooms[0], room_at(troupe, position));
        count += exits[i].kind == kind;
    }
    return count;
}

static void check_house(const Stage *stage, const Troupe *troupe, sortie_layout layout) {
    static const double widths[] = {2, 1, 1.4};
    assert_int_equal(layout.room_count, 4); // with the garden and the roof
    assert_int_equal(layout.passage_count, 5);
    assert_true(is_roofed(troupe, at(stage, BIG_ROOM)) && is_roofed(troupe, at(stage, SMALL_ROOM)));
    assert_false(is_roofed(troupe, at(stage, GARDEN)));
    assert_int_equal(room_at(troupe, at(stage, BIG_ROOM)), room_at(troupe, stage_point(stage, 6.5, 0, 2)));
    check_passage(troupe, layout, SORTIE_PASSAGE_DOORWAY, at(stage, FRONT_DOOR), 0.5, 1.5);
    check_passage(troupe, layout, SORTIE_PASSAGE_DOORWAY, at(stage, INNER_DOOR), 0.5, 1.5);
    for (int i = 0; i < 3; i++)
        check_passage(troupe, layout, SORTIE_PASSAGE_WINDOW, at(stage, WINDOWS[i]), 0.5, widths[i]);
}

static void finds_rooms_doors_and_windows_indoors(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        build_house(&stage);
        Troupe *troupe = open_troupe(&stage);
        check_house(&stage, troupe, survey(troupe));
        assert_int_equal(count_exits(troupe, at(&stage, BIG_ROOM), 20, SORTIE_PASSAGE_DOORWAY), 2);
        assert_int_equal(count_exits(troupe, at(&stage, SMALL_ROOM), 20, SORTIE_PASSAGE_DOORWAY), 1);
        assert_int_equal(count_exits(troupe, at(&stage, SMALL_ROOM), 20, SORTIE_PASSAGE_OPEN), 0);
        troupe_close(troupe);
    }
}

static void the_games_physics_gives_the_same(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[2]);
    build_house(&stage);
    stage_bake(&stage);
    for (Timing timing = AT_ONCE; timing < TIMING_COUNT; timing++) {
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Physics physics;
        physics_install(&physics, troupe->world, stage.geometry, timing);
        sortie_layout layout = survey(troupe);
        assert_int_equal(layout.outcome, timing == DEFERRED ? SORTIE_PENDING : SORTIE_COMPLETE);
        for (int step = 0; step < 15 && layout.outcome == SORTIE_PENDING; step++) {
            troupe_step(troupe);
            physics_answer(&physics);
            layout = survey(troupe);
        }
        check_house(&stage, troupe, layout);
        troupe_close(troupe);
    }
    stage_close(&stage);
}

// Two glades on rolling ground, in a ring of crags, with a pass between them at the origin.
static double glades(double x, double z) {
    double west = hypot(x + 14, z) / (11 + sin(z)), east = hypot(x - 14, z) / (11 + cos(0.8 * z + x / 3));
    double pass = fabs(x) < 14 ? fabs(z) / (2 + x * x / 20) : 9;
    double beyond = fmin(fmin(west, east), pass) - 1;
    return 0.5 * sin(x / 4) * cos(z / 5) + (beyond > 0 ? fmin(40 * beyond, 12) : 0);
}

static void finds_the_pass_on_organic_ground(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose += 2) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        stage_add_terrain(&stage, 56, 0.5, glades);
        Troupe *troupe = open_troupe(&stage);
        sortie_layout layout = survey(troupe);
        Vec3 west = stage_point(&stage, -14, 0, 0);
        check_passage(troupe, layout, SORTIE_PASSAGE_PINCH, stage_point(&stage, 0, 0, 0), 2, 4);
        assert_int_equal(room_at(troupe, west), room_at(troupe, stage_point(&stage, -20, 0, 5)));
        assert_false(is_roofed(troupe, west));
        assert_int_equal(count_exits(troupe, west, 20, SORTIE_PASSAGE_PINCH), 1);
        troupe_close(troupe);
        stage_close(&stage);
    }
}

// Two yards of 40 m with a gate of 10 m between them, at the origin, and a parked truck.
static void build_depot(Stage *stage) {
    stage_add_floor(stage, -40, -20, 40, 20, 0);
    stage_add_box(stage, (Vec3){-0.5, -1, -21}, (Vec3){0.5, 6, -5});
    stage_add_box(stage, (Vec3){-0.5, -1, 5}, (Vec3){0.5, 6, 21});
    stage_add_box(stage, (Vec3){30, -1, 15}, (Vec3){41, 3, 21});
}

static void finds_the_gate_in_a_space_for_vehicles(void **state) {
    (void)state;
    for (int pose = 0; pose < POSE_COUNT; pose += 2) {
        Stage stage = stage_open(NULL, stage_poses[pose]);
        build_depot(&stage);
        Troupe *troupe = open_troupe(&stage);
        sortie_layout layout = survey(troupe);
        Vec3 west = stage_point(&stage, -20, 0, 0);
        assert_int_equal(layout.passage_count, 1);
        check_passage(troupe, layout, SORTIE_PASSAGE_PINCH, stage_point(&stage, 0, 0, 0), 1, 10);
        assert_int_equal(count_exits(troupe, west, 40, SORTIE_PASSAGE_PINCH), 1);
        assert_int_equal(count_exits(troupe, west, 10, SORTIE_PASSAGE_PINCH), 0);
        assert_in_range(count_exits(troupe, west, 10, SORTIE_PASSAGE_OPEN), 5, 8);
        troupe_close(troupe);
        stage_close(&stage);
    }
}

static sortie_volume add_markup(Stage *stage, uint8_t effect, Vec3 centre, double width, double depth) {
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.effect = effect;
    settings.pose.position = centre;
    settings.width = width;
    settings.depth = depth;
    sortie_volume volume;
    assert_ok(sortie_volume_add(stage->geometry, &settings, &volume, &error));
    return volume;
}

static void markup_overrules_the_analysis(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    build_house(&stage);
    Troupe *troupe = open_troupe(&stage);
    sortie_passage passage = {0};

    sortie_volume ruin = add_markup(&stage, SORTIE_EFFECT_YARD, (Vec3){6, 0, 3.5}, 12, 7);
    sortie_layout layout = survey(troupe);
    assert_int_equal(room_at(troupe, BIG_ROOM), room_at(troupe, SMALL_ROOM));
    assert_false(is_roofed(troupe, BIG_ROOM));
    assert_int_equal(layout.passage_count, 1);
    assert_ok(sortie_volume_remove(stage.geometry, ruin, &error));

    add_markup(&stage, SORTIE_EFFECT_NO_PASSAGE, WINDOWS[0], 3, 2);
    sortie_volume curtain = add_markup(&stage, SORTIE_EFFECT_DOORWAY, (Vec3){10, 0, 3.5}, 1, 7);
    sortie_volume hatch = add_markup(&stage, SORTIE_EFFECT_WINDOW, (Vec3){12, 0, 5.5}, 1, 1);
    layout = survey(troupe);
    assert_int_equal(count_near(troupe, layout, SORTIE_PASSAGE_WINDOW, WINDOWS[0], 2, &passage), 0);
    assert_int_not_equal(room_at(troupe, (Vec3){9, 0, 2}), room_at(troupe, (Vec3){11.2, 0, 2}));
    assert_int_equal(count_near(troupe, layout, SORTIE_PASSAGE_DOORWAY, (Vec3){10, 0, 3.5}, 0.1, &passage), 1);
    assert_int_equal(passage.volume.id, curtain.id);
    assert_int_equal(count_near(troupe, layout, SORTIE_PASSAGE_WINDOW, (Vec3){12, 0, 5.5}, 0.1, &passage), 1);
    assert_int_equal(passage.volume.id, hatch.id);
    assert_int_equal(passage.rooms[1], room_at(troupe, GARDEN));

    assert_ok(sortie_volume_remove(stage.geometry, curtain, &error));
    add_markup(&stage, SORTIE_EFFECT_NO_PASSAGE, INNER_DOOR, 3, 3);
    survey(troupe);
    assert_int_equal(room_at(troupe, BIG_ROOM), room_at(troupe, SMALL_ROOM));
    troupe_close(troupe);
    stage_close(&stage);
}

// The share of the ground within 12 m on foot that is seen, by rays through the source triangles.
static double true_vantage(const Stage *stage, const Troupe *troupe, Vec3 feet, Vec3 target) {
    SoupGrid *soup = soup_grid_open(stage->geometry);
    double seen = 0, all = 0;
    for (int row = -10; row <= 10; row++)
        for (int column = -10; column <= 10; column++) {
            Place place = stage_ground(stage, vec3_add(target, (Vec3){column * 1.2, 0, row * 1.2}), 1.5);
            if (!place.face.tile || troupe_path_length(troupe, target, place.position) > 12)
                continue;
            all++;
            seen += !soup_grid_blocks_ray(soup, vec3_add(feet, (Vec3){0, 1.62, 0}),
                                          vec3_add(place.position, (Vec3){0, 0.95, 0}));
        }
    soup_grid_close(soup);
    return seen / all;
}

// The first of the places is where the NPC stands.
static void check_vantage(Stage *stage, Vec3 target, const Vec3 places[3], uint32_t best) {
    Troupe *troupe = open_troupe(stage);
    sortie_source source;
    sortie_source_init(&source);
    source.kind = SORTIE_SOURCE_POINTS;
    sortie_test test;
    sortie_test_init(&test, SORTIE_MEASURE_VANTAGE);
    test.curve_count = 2;
    test.curve[0] = (sortie_curve_point){0, 0};
    test.curve[1] = (sortie_curve_point){1, 1};
    sortie_query query;
    sortie_query_init(&query);
    strcpy(query.name, "vantage");
    query.sources = &source;
    query.tests = &test;
    query.source_count = query.test_count = 1;
    query.stay_bonus = 0;
    assert_ok(sortie_query_define(troupe->world, &query, &error));
    sortie_query_request request;
    sortie_query_request_init(&request);
    request.query = query.name;
    request.agent = troupe_add(troupe, places[0])->agent;
    request.target_given = request.explain = true;
    request.target_position = target;
    request.points = places;
    request.point_count = 3;
    troupe_step(troupe);
    sortie_choice choice;
    sortie_choice_init(&choice);
    assert_ok(sortie_query_run(troupe->world, &request, &choice, &error));
    assert_between(vec2_distance(vec2_of(choice.location.position), vec2_of(places[best])), 0, 0.5);
    for (uint32_t i = 0; i < choice.candidate_count; i++) {
        sortie_candidate candidate;
        sortie_candidate_init(&candidate);
        assert_ok(sortie_query_get_candidate(troupe->world, i, &candidate, &error));
        assert_near(candidate.values[0], true_vantage(stage, troupe, candidate.position, target), 0.2);
    }
    troupe_close(troupe);
    stage_close(stage);
}

static void vantage_holds_in_every_kind_of_level(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    build_house(&stage);
    check_vantage(&stage, SMALL_ROOM, (const Vec3[]){{-5, 0, -5}, {17, 0, 12}, {7, 0, 5}}, 2);
    stage = stage_open(NULL, stage_poses[0]);
    stage_add_terrain(&stage, 56, 0.5, glades);
    check_vantage(&stage, (Vec3){14, 0, 0}, (const Vec3[]){{-10, 0, 8}, {-1, 0, 0}, {-20, 0, -7}}, 1);
    stage = stage_open(NULL, stage_poses[0]);
    build_depot(&stage);
    check_vantage(&stage, (Vec3){14, 0, 0}, (const Vec3[]){{-3, 0, 15}, {-8, 0, 10}, {-4, 0, 0}}, 2);
}

static float exposure_at(const Troupe *troupe, const sortie_exposure_settings *settings, Vec3 position) {
    float exposure;
    sortie_outcome outcome;
    assert_ok(sortie_exposure_measure(troupe->world, settings, &position, &exposure, 1, &outcome, &error));
    assert_int_equal(outcome, SORTIE_COMPLETE);
    return exposure;
}

// A guard walks east along the south of the house.
static void exposure_looks_ahead_and_byways_avoid_it(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    build_house(&stage);
    stage_bake(&stage);
    for (Timing timing = OWN_CASTER; timing <= AT_ONCE; timing++) {
        Troupe *troupe = troupe_open(NULL, stage.map, NULL);
        Physics physics;
        physics_install(&physics, troupe->world, stage.geometry, timing);
        sortie_senses senses;
        sortie_senses_init(&senses);
        sortie_exposure_settings settings;
        sortie_exposure_settings_init(&settings);
        settings.agent = troupe_add(troupe, (Vec3){-4, 0, 3})->agent;
        Actor *guard = troupe_add_walker(troupe, (Vec3){4, 0, 9}, (Vec3){14, 0, 9});
        assert_ok(sortie_agent_set_senses(troupe->world, guard->agent, &senses, &error));
        assert_ok(
            sortie_actor_set_faction(troupe->world, (sortie_actor){settings.agent.id}, SORTIE_FACTION_PLAYERS, &error));
        troupe_run(troupe, 1);
        assert_true(exposure_at(troupe, &settings, (Vec3){17, 0, 10}) == 0); // nothing is known of the guard
        settings.all_knowing = true;
        assert_true(exposure_at(troupe, &settings, (Vec3){17, 0, 10}) == 1);
        assert_between(exposure_at(troupe, &settings, (Vec3){14, 0, 0}), 0.5, 0.9);
        assert_true(exposure_at(troupe, &settings, (Vec3){6, 0, -3}) == 0);

        sortie_byway_request request;
        sortie_byway_request_init(&request);
        request.from = (Vec3){-3, 0, 8};
        sortie_byway plain, wary;
        sortie_byway_init(&plain);
        sortie_byway_init(&wary);
        request.to = (Vec3){13.5, 0, 3};
        assert_ok(sortie_byway_find(troupe->world, &request, &plain, &error));
        request.exposure = &settings;
        assert_ok(sortie_byway_find(troupe->world, &request, &wary, &error));
        assert_int_equal(wary.outcome, SORTIE_COMPLETE);
        assert_int_equal(plain.via_count, 0);
        assert_true(wary.via_count > 0 && wary.length > plain.length);
        for (uint32_t i = 0; i < wary.via_count; i++)
            assert_true(wary.vias[i].z < 7 || wary.vias[i].x < 0);
        troupe_close(troupe);
    }
    stage_close(&stage);
}

static void bad_calls_are_refused(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[0]);
    build_house(&stage);
    Troupe *troupe = open_troupe(&stage);
    uint32_t number;
    assert_fails(sortie_layout_find_room(troupe->world, GARDEN, &number, &error), SORTIE_ERROR_STATE, "no layout");
    sortie_layout layout = survey(troupe);
    sortie_layout_settings settings;
    sortie_layout_settings_init(&settings);
    settings.spacing = 0;
    assert_fails(sortie_layout_survey(troupe->world, terrain, NULL, &settings, &layout, &error), SORTIE_ERROR_ARGUMENT,
                 "spacing");
    assert_fails(sortie_layout_get_exits(troupe->world, BIG_ROOM, 20, NULL, 0, 0, &number, &error),
                 SORTIE_ERROR_BUFFER_TOO_SMALL, "2 exits");
    add_markup(&stage, SORTIE_EFFECT_BLOCK, FRONT_DOOR, 2, 2);
    troupe_run(troupe, 0.5);
    assert_fails(sortie_layout_find_room(troupe->world, GARDEN, &number, &error), SORTIE_ERROR_STATE, "has changed");
    survey(troupe);
    assert_int_equal(count_exits(troupe, BIG_ROOM, 20, SORTIE_PASSAGE_DOORWAY), 1);
    troupe_close(troupe);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_rooms_doors_and_windows_indoors),
        cmocka_unit_test(the_games_physics_gives_the_same),
        cmocka_unit_test(finds_the_pass_on_organic_ground),
        cmocka_unit_test(finds_the_gate_in_a_space_for_vehicles),
        cmocka_unit_test(markup_overrules_the_analysis),
        cmocka_unit_test(vantage_holds_in_every_kind_of_level),
        cmocka_unit_test(exposure_looks_ahead_and_byways_avoid_it),
        cmocka_unit_test(bad_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
