// Generated links and structures, on small scenes.
#include "bake/climbs.h"
#include "bake/volumes.h"
#include "support/arcs.h"
#include "support/check.h"
#include "support/test_host.h"

#include <sortie/links.h>
#include <sortie/stream.h>

static const Vec3 yard = {-6, 0, 0};

static void bake_with_links(Stage *stage) {
    stage->settings.auto_links = true;
    stage_bake(stage);
    assert_arcs_clear(stage->map);
}

// A floor with a block on it, which reaches from X = -2 to 2.
static sortie_shape add_block(Stage *stage, double height) {
    stage_add_floor(stage, -8, -8, 8, 8, 0);
    return stage_add_box(stage, (Vec3){-2, -1, -2}, (Vec3){2, height, 2});
}

static void add_banks(Stage *stage, double gap) {
    stage_add_box(stage, (Vec3){-8, -1, -10}, (Vec3){0, 0, 10});
    stage_add_box(stage, (Vec3){gap, -1, -10}, (Vec3){9, 0, 10});
}

static void heights_follow_the_abilities(void **state) {
    (void)state;
    const double heights[] = {1.45, 1.65, 3.95, 4.15};
    for (size_t index = 0; index < COUNT_OF(heights); index++)
        FOR_EACH_POSE (stage) {
            Vec3 top = {0, heights[index], 0};
            add_block(&stage, top.y);
            bake_with_links(&stage);
            assert_int_equal(stage_pass(&stage, yard, top).complete, top.y < 1.5);
            assert_int_equal(stage_pass(&stage, top, yard).complete, top.y < 4);
            if (top.y < 4)
                assert_near(stage_require_link(&stage, top, yard, SORTIE_LINK_DROP).rise, -top.y, 0.06);
            if (top.y > 1.5)
                continue;
            sortie_arc climb = stage_require_link(&stage, yard, top, SORTIE_LINK_CLIMB);
            assert_between(climb.height, top.y, top.y + 0.3);
            assert_between(climb.length, climb.span + climb.rise, climb.span + climb.rise + 0.6);
            assert_near(climb.points[climb.loop_end].y - climb.points[climb.loop_start].y, climb.height, 1e-6);
        }
}

static void gaps_are_measured_from_rim_to_rim(void **state) {
    (void)state;
    const double gaps[] = {0.5, 2.95, 3.15};
    for (size_t index = 0; index < COUNT_OF(gaps); index++)
        FOR_EACH_POSE (stage) {
            add_banks(&stage, gaps[index]);
            bake_with_links(&stage);
            if (gaps[index] > 3) {
                assert_int_equal(count_links(stage.map), 0);
                continue;
            }
            stage_require_link(&stage, yard, (Vec3){7, 0, 0}, SORTIE_LINK_JUMP);
            stage_require_link(&stage, (Vec3){7, 0, 8}, (Vec3){-6, 0, 8}, SORTIE_LINK_JUMP);
            assert_between(count_links(stage.map), 1, 2 * 20 / 3.0);
            assert_true(pose != 0 || count_links(stage.map) <= 4); // one from each rim of each tile, with several lanes
        }
}

static void fences_are_vaulted_where_that_saves_a_walk(void **state) {
    (void)state;
    const struct {
        double height, half_length;
        bool vaulted;
    } fences[] = {{1.1, 14, true}, {2, 14, false}, {1.1, 2, false}};
    for (size_t index = 0; index < COUNT_OF(fences); index++)
        FOR_EACH_POSE (stage) {
            stage_add_floor(&stage, -8, -16, 8, 16, 0);
            stage_add_box(&stage, (Vec3){0, -1, -fences[index].half_length},
                          (Vec3){0.2, fences[index].height, fences[index].half_length});
            bake_with_links(&stage);
            if (fences[index].vaulted)
                assert_between(stage_require_link(&stage, yard, (Vec3){6, 0, 0}, SORTIE_LINK_VAULT).height, 1.1, 1.3);
            else
                assert_int_equal(count_links(stage.map), 0);
        }
}

// It has no ground of its own, so only the geometry can tell that it is there.
static void a_beam_across_a_gap_stops_the_jump(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_banks(&stage, 2.5);
        stage_add_box(&stage, (Vec3){1.2, 1.7, -12}, (Vec3){1.3, 4, 12});
        bake_with_links(&stage);
        assert_int_equal(count_links(stage.map), 0);
    }
}

static void links_follow_edits_as_a_fresh_bake_would(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_banks(&stage, 2.5);
        bake_with_links(&stage);
        uint64_t before = hash_links(stage.map);
        sortie_shape screen = stage_add_box(&stage, (Vec3){1.2, -1, -12}, (Vec3){1.3, 4, 4});
        stage_update(&stage);
        assert_arcs_clear(stage.map);
        assert_between(stage_pass(&stage, yard, (Vec3){7, 0, 0}).length, 15, 25);
        sortie_map *fresh;
        assert_ok(sortie_map_bake(stage.geometry, &stage.settings, &fresh, &error));
        assert_int_equal(hash_links(stage.map), hash_links(fresh));
        sortie_map_destroy(fresh);

        assert_ok(sortie_geometry_remove(stage.geometry, screen, &error));
        stage_update(&stage);
        sortie_map *loaded = reloaded(stage.map, true);
        assert_int_equal(hash_links(loaded), before);
        sortie_map_destroy(loaded);

        sortie_link link = stage_pass(&stage, yard, (Vec3){7, 0, 0}).links[0];
        assert_ok(sortie_map_generate_links(stage.map, true, NULL, &error));
        assert_int_equal(stage_pass(&stage, yard, (Vec3){7, 0, 0}).links[0].id, link.id);
    }
}

static void bubbles_bring_and_take_links(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        add_banks(&stage, 2.5);
        bake_with_links(&stage);
        uint64_t whole = hash_links(stage.map);
        sortie_map_destroy(stage.map);
        assert_ok(sortie_map_create(stage.geometry, &stage.settings, &stage.map, &error));
        sortie_bubble_settings bubbles;
        sortie_bubble_settings_init(&bubbles);
        assert_ok(sortie_map_set_bubbles(stage.map, &bubbles, &error));
        for (int visit = 0; visit < 3; visit++) {
            Vec3 centre = stage_point(&stage, visit == 1 ? 500 : 0, 0, 0);
            for (int step = 0; step < 120; step++)
                assert_ok(sortie_map_step(stage.map, &centre, 1, &error));
            assert_int_equal(hash_links(stage.map), visit == 1 ? 0 : whole);
        }
    }
}

static void note_island(void *user, const sortie_island *island) {
    sortie_island *islands = user;
    while (islands->polygon_count > 0)
        islands++;
    *islands = *island;
}

static void islands_are_reported_and_pruned_by_their_links(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        Vec3 mound = {0, 1.2, 0}, tower = {0, 3.5, 6.5}, pit = {11, -3, 0};
        add_block(&stage, mound.y);
        stage_add_box(&stage, (Vec3){-1.5, -1, 5}, (Vec3){1.5, tower.y, 8});
        stage_add_floor(&stage, 8, -4, 14, 4, pit.y);
        bake_with_links(&stage);
        sortie_island islands[8] = {0};
        assert_ok(sortie_map_visit_islands(stage.map, NULL, note_island, islands, &error));
        assert_true(islands[0].is_main && islands[3].polygon_count == 0);
        assert_true(islands[1].is_trap && islands[1].reached && !islands[1].returns);
        assert_true(!islands[2].is_trap && !islands[2].reached && islands[2].returns);

        Vec3 start = stage_point(&stage, yard.x, 0, 0);
        assert_ok(sortie_map_prune(stage.map, &start, 1, NULL, &error));
        assert_true(stage_pass(&stage, yard, mound).complete && stage_pass(&stage, yard, pit).complete);
        assert_null(stage_ground(&stage, stage_point(&stage, tower.x, tower.y, tower.z), 0.3).face.tile);
    }
}

static void volumes_forbid_and_invite(void **state) {
    (void)state;
    FOR_EACH_POSE (stage) {
        Vec3 far_bank = {7, 0, 0};
        add_banks(&stage, 2);
        stage_bake(&stage);
        sortie_volume_settings zone = box_volume(&stage, (Vec3){1, 0, 7}, 6, 3);
        zone.effect = SORTIE_EFFECT_INVITE_LINKS;
        sortie_volume volume = stage_add_volume(&stage, zone);
        stage_update(&stage);
        assert_between(stage_pass(&stage, yard, far_bank).length, 16, 23);
        assert_ok(sortie_volume_remove(stage.geometry, volume, &error));
        stage_update(&stage);
        assert_int_equal(count_links(stage.map), 0);

        assert_ok(sortie_map_generate_links(stage.map, true, NULL, &error));
        zone = box_volume(&stage, (Vec3){1, 0, 0}, 0.5, 30);
        zone.effect = SORTIE_EFFECT_FORBID_LINKS;
        volume = stage_add_volume(&stage, zone);
        stage_update(&stage);
        assert_int_equal(count_links(stage.map), 0);
        assert_ok(sortie_volume_set_enabled(stage.geometry, volume, false, &error));
        stage_update(&stage);
        stage_require_link(&stage, yard, far_bank, SORTIE_LINK_JUMP);
    }
}

static sortie_structure_settings building_of(const Stage *stage) {
    sortie_structure_settings building;
    sortie_structure_settings_init(&building);
    building.pose = stage_pose(stage, 0, 0, 0, 0);
    building.width = building.depth = 12;
    building.height = 7;
    return building;
}

static void a_structure_has_links_all_round_for_each_size(void **state) {
    (void)state;
    const sortie_body bodies[] = {{0.4F, 1.8F, 0.5F, 45}, {2, 8, 1, 45}};
    for (size_t index = 0; index < COUNT_OF(bodies); index++)
        FOR_EACH_POSE (stage) {
            stage_add_floor(&stage, -16, -16, 16, 16, 0);
            stage.settings.body = bodies[index];
            stage_bake(&stage);
            uint64_t bare = mesh_hash(stage.map);
            sortie_structure_settings building = building_of(&stage);
            sortie_structure structure;
            assert_ok(sortie_structure_add(stage.geometry, &building, &structure, &error));
            stage_update(&stage);
            assert_arcs_clear(stage.map);
            const Vec3 roof = {0, 7, 0}, sides[] = {{12, 0, 0}, {-12, 0, 0}, {0, 0, 12}, {0, 0, -12}};
            for (size_t side = 0; side < COUNT_OF(sides); side++) {
                assert_between(stage_pass(&stage, sides[side], roof).length, 13, 21);
                assert_between(stage_pass(&stage, roof, sides[side]).length, 13, 21);
            }
            assert_ok(sortie_structure_remove(stage.geometry, structure, &error));
            stage_update(&stage);
            assert_true(count_links(stage.map) == 0 && mesh_hash(stage.map) == bare);
            assert_fails(sortie_structure_remove(stage.geometry, structure, &error), SORTIE_ERROR_STALE_HANDLE,
                         "structure");
        }
}

static void threads_change_nothing(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (uint32_t run = 0; run < 2; run++) {
        TestHost host;
        test_host_init(&host, 3 * run);
        Stage stage = stage_open(&host.host, stage_poses[0]);
        add_block(&stage, 1.3);
        bake_with_links(&stage);
        hashes[run] = stage_hash(&stage);
        stage_close(&stage);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

// The map is loaded with the failing host, so that the bake's many allocations are left out.
static sortie_status link_everything(const sortie_host *host, void *context) {
    const sortie_map *original = context;
    static char bytes[1 << 16];
    uint64_t size;
    assert_ok(sortie_map_save(original, NULL, bytes, sizeof bytes, &size, &error));
    sortie_ladder_settings ladder;
    sortie_ladder_settings_init(&ladder);
    ladder.bottom = (Vec3){9.5, 0, 12};
    ladder.top = (Vec3){10, 1.5, 12};
    sortie_map *map = NULL;
    sortie_status status = sortie_map_load(host, bytes, size, &map, NULL);
    status = status == SORTIE_OK ? sortie_map_generate_links(map, true, NULL, NULL) : status;
    status = status == SORTIE_OK ? sortie_ladder_add(map, &ladder, &(sortie_ladder){0}, NULL) : status;
    status = status == SORTIE_OK ? sortie_map_update(map, NULL, NULL) : status;
    status =
        status == SORTIE_OK ? sortie_map_visit_islands(map, NULL, note_island, (sortie_island[8]){0}, NULL) : status;
    sortie_map_destroy(map);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, (Pose){.offset = {12, 0, 12}});
    add_block(&stage, 1.3);
    stage_bake(&stage);
    test_host_fail_each_allocation(link_everything, stage.map);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_follow_the_abilities),
        cmocka_unit_test(gaps_are_measured_from_rim_to_rim),
        cmocka_unit_test(fences_are_vaulted_where_that_saves_a_walk),
        cmocka_unit_test(a_beam_across_a_gap_stops_the_jump),
        cmocka_unit_test(links_follow_edits_as_a_fresh_bake_would),
        cmocka_unit_test(bubbles_bring_and_take_links),
        cmocka_unit_test(islands_are_reported_and_pruned_by_their_links),
        cmocka_unit_test(volumes_forbid_and_invite),
        cmocka_unit_test(a_structure_has_links_all_round_for_each_size),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
