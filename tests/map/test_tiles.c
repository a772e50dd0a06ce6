// Stitching, and tiles that come and go.
#include "slabs.h"

#include "support/check.h"
#include "support/test_host.h"

enum { SIDE_TILES = 4, TILES = SIDE_TILES * SIDE_TILES };

static const Slab whole = {0, 0, GRID_TILE, GRID_TILE, 0, 0};

// How much of the tile's border is stitched, or how much is wall.
static double border_length(const Tile *tile, Side side, bool stitched) {
    double length = 0;
    for (uint32_t index = 0; index < tile->polygon_count; index++) {
        const Edge *edges = face_edges((Face){tile, index});
        for (uint32_t corner = 0, count = tile->polygons[index].edge_count; corner < count; corner++)
            if (edges[corner].side == side && (edges[corner].neighbour != NO_POLYGON) == stitched)
                length += vec2_distance(edge_start(tile, &edges[corner]),
                                        edge_start(tile, &edges[corner_after(corner, count)]));
    }
    return length;
}

static sortie_map *side_by_side(const Slab *west, size_t west_count, const Slab *east, size_t east_count) {
    sortie_map *map = slabs_map(NULL);
    slabs_commit(map, -1, -3, west, west_count);
    slabs_commit(map, 0, -3, east, east_count);
    return map;
}

static double stitched_between(const Slab *west, size_t west_count, const Slab *east, size_t east_count) {
    sortie_map *map = side_by_side(west, west_count, east, east_count);
    double length = border_length(srt_map_tile_at(map, -1, -3), SIDE_EAST, true);
    sortie_map_destroy(map);
    return length;
}

static void partial_overlaps_split_edges_until_the_neighbour_goes(void **state) {
    (void)state;
    const Slab doors[] = {{0, 1, 2, 2.5f, 0, 0}, {0, 5, 2, 8, 0, 0}};
    sortie_map *map = side_by_side(&whole, 1, doors, COUNT_OF(doors));
    const Tile *tile = srt_map_tile_at(map, -1, -3);
    assert_int_equal(tile->polygons[0].edge_count, 7);
    assert_near(border_length(tile, SIDE_EAST, true), 4.5, 0);
    slabs_commit(map, 0, -3, NULL, 0);
    assert_ptr_equal(srt_map_tile_at(map, -1, -3), tile);
    assert_int_equal(tile->polygons[0].edge_count, 4);
    sortie_map_destroy(map);
}

static void floors_meet_only_where_they_are_within_a_step(void **state) {
    (void)state;
    assert_near(stitched_between(&whole, 1, &(Slab){0, 0, 8, 8, 0.5f, 0.5f}, 1), 8, 0);
    assert_near(stitched_between(&whole, 1, &(Slab){0, 0, 8, 8, -0.7f, -0.7f}, 1), 0, 0);
    // The ramp is within the climb and its slack, 0.6 m, for 2.4 m about its middle.
    assert_near(stitched_between(&whole, 1, &(Slab){0, 0, 8, 8, -2, 2}, 1), 2.4, 0.03);
}

static void the_nearer_of_two_close_floors_wins(void **state) {
    (void)state;
    const Slab floors[] = {{0, 0, 8, 8, 0.4f, 0.4f}, {0, 0, 8, 3, -0.1f, -0.1f}};
    sortie_map *map = side_by_side(&whole, 1, floors, COUNT_OF(floors));
    const Tile *tile = srt_map_tile_at(map, -1, -3);
    assert_near(border_length(tile, SIDE_EAST, true), 8, 0);
    for (const Edge *edge = tile->edges; edge < tile->edges + tile->edge_count; edge++)
        if (edge->side == SIDE_EAST)
            assert_int_equal(edge->neighbour, edge->z == 3);
    sortie_map_destroy(map);
}

static void rounding_leaves_no_splinter_and_no_pinhole(void **state) {
    (void)state;
    const Slab west[] = {{0, 0, 8, 4, 0, 0}, {0, 4, 8, 8, 0, 0}};
    const Slab east[] = {{0, 0, 8, 4.00001f, 0, 0}, {0, 4.00001f, 8, 8, 0, 0}};
    assert_near(stitched_between(west, 2, east, 2), 8, 0);
    assert_near(stitched_between(west + 1, 1, east, 1), 0, 0);
}

static void too_many_neighbours_are_refused_and_change_nothing(void **state) {
    (void)state;
    sortie_map *map = side_by_side(&whole, 1, &whole, 1);
    uint64_t before = map_fingerprint(map);
    TileDraft comb = {.z = -3};
    for (int tooth = 0; tooth < 200; tooth++)
        slab_add(map, &comb, (Slab){0, (float)tooth / 25, 1, ((float)tooth + 0.5f) / 25, 0, 0});
    assert_fails(srt_map_commit(map, &comb, 1, &error), SORTIE_ERROR_LIMIT, "corners");
    assert_fails(srt_map_commit(map, (TileDraft[]){comb, comb}, 2, &error), SORTIE_ERROR_ARGUMENT, "twice");
    assert_int_equal(map_fingerprint(map), before);
    assert_ok(srt_map_validate(map, &error));
    srt_tile_draft_release(&map->host, &comb);
    sortie_map_destroy(map);
}

static void only_tiles_that_change_get_a_new_revision_or_id(void **state) {
    (void)state;
    sortie_map *map = slabs_map(NULL);
    for (int x = 0; x < 4; x++)
        slabs_commit(map, x, 0, &whole, 1);
    slabs_commit(map, 0, 1, &(Slab){2, 2, 4, 4, 0, 0}, 1);
    const Tile *next = srt_map_tile_at(map, 1, 0);
    sortie_polygon replaced = {srt_map_tile_at(map, 0, 0)->id}, kept = {next->id};
    uint64_t revision = map->revision;
    slabs_commit(map, 0, 0, &whole, 1);
    assert_int_equal(map->revision, revision);
    assert_non_null(srt_map_face(map, replaced).tile);
    slabs_commit(map, 0, 0, &(Slab){1, 0, 8, 8, 0, 0}, 1);
    assert_null(srt_map_face(map, replaced).tile);
    assert_ptr_equal(srt_map_face(map, kept).tile, next);
    assert_null(srt_map_face(map, (sortie_polygon){kept.id + 1}).tile);
    assert_true(next->revision > revision && srt_map_tile_at(map, 0, 0)->revision > revision);
    assert_true(srt_map_tile_at(map, 2, 0)->revision <= revision && srt_map_tile_at(map, 0, 1)->revision <= revision);
    sortie_map_destroy(map);
}

// Two storeys, each cut into four at a random point, with some parts missing.
static TileDraft random_draft(const sortie_map *map, int index, uint64_t seed) {
    Random random = random_make(seed * TILES + (uint64_t)index);
    TileDraft draft = {.x = index % SIDE_TILES - 2, .z = index / SIDE_TILES - 2};
    for (int storey = 0; storey < 2; storey++) {
        float xs[] = {0, (float)random_between(&random, 1, 7), 8}, zs[] = {0, (float)random_between(&random, 1, 7), 8};
        for (int part = 0; part < 4; part++) {
            float height = (float)(3 * storey + random_between(&random, 0, 0.8));
            if (random_below(&random, 3))
                slab_add(map, &draft,
                         (Slab){xs[part % 2], zs[part / 2], xs[part % 2 + 1], zs[part / 2 + 1], height, 3.0f * storey});
        }
    }
    return draft;
}

static void add_random_links(sortie_map *map) {
    Random random = random_make(5);
    for (int index = 0; index < 20; index++) {
        sortie_link_settings settings;
        sortie_link_settings_init(&settings);
        settings.from = (Vec3){random_between(&random, -16, 16), 0, random_between(&random, -16, 16)};
        settings.to = (Vec3){random_between(&random, -16, 16), 3, random_between(&random, -16, 16)};
        settings.from_half_edge.x = settings.to_half_edge.z = index % 3 ? 0 : 0.5;
        settings.two_way = index % 2;
        sortie_link link;
        assert_ok(sortie_link_add(map, &settings, &link, &error));
    }
}

// Seed 0 is no tile.
static sortie_status commit_seeds(sortie_map *map, const uint64_t *seeds, int first, int count, TestHost *failing,
                                  long fail_after) {
    TileDraft drafts[TILES];
    for (int index = 0; index < count; index++) {
        drafts[index] = random_draft(map, first + index, seeds[first + index]);
        drafts[index].polygons.count *= seeds[first + index] != 0;
    }
    if (failing)
        failing->fail_at = failing->allocations + fail_after;
    sortie_status status = srt_map_commit(map, drafts, (uint32_t)count, NULL);
    if (failing)
        failing->fail_at = -1;
    for (int index = 0; index < count; index++)
        srt_tile_draft_release(&map->host, &drafts[index]);
    assert_ok(srt_map_validate(map, &error));
    return status;
}

static uint64_t saved_hash(const sortie_map *map) {
    static unsigned char bytes[1 << 16];
    uint64_t size;
    assert_ok(sortie_map_save(map, NULL, bytes, sizeof bytes, &size, &error));
    Writer writer = writer_make(NULL, 0);
    srt_write_bytes(&writer, bytes, size);
    return srt_writer_hash(&writer);
}

static void an_edited_map_equals_a_fresh_one(void **state) {
    (void)state;
    sortie_map *edited = slabs_map(NULL);
    add_random_links(edited);
    uint64_t seeds[TILES] = {0};
    Random random = random_make(1);
    for (int round = 0; round < 150; round++) {
        int first = (int)random_below(&random, TILES), count = first + 3 < TILES && round % 2 ? 3 : 1;
        for (int index = first; index < first + count; index++)
            seeds[index] = random_below(&random, 5);
        assert_int_equal(commit_seeds(edited, seeds, first, count, NULL, 0), SORTIE_OK);
        sortie_map *fresh = slabs_map(NULL);
        assert_int_equal(commit_seeds(fresh, seeds, 0, TILES, NULL, 0), SORTIE_OK);
        add_random_links(fresh);
        assert_int_equal(map_fingerprint(edited), map_fingerprint(fresh));
        assert_int_equal(saved_hash(edited), saved_hash(fresh));
        sortie_map_destroy(fresh);
    }
    sortie_map_destroy(edited);
}

static void a_tile_gives_back_its_draft(void **state) {
    (void)state;
    sortie_map *map = slabs_map(NULL), *copy = slabs_map(NULL);
    commit_seeds(map, (const uint64_t[TILES]){1, 2, 3, 4, 5, 6, 7, 8}, 0, TILES, NULL, 0);
    for (uint32_t rank = map->order.count; rank-- > 0;) {
        TileDraft draft = {0};
        assert_true(srt_tile_to_draft(&map->host, map_tile_in_order(map, rank), &draft));
        assert_ok(srt_map_commit(copy, &draft, 1, &error));
        srt_tile_draft_release(&map->host, &draft);
    }
    assert_int_equal(map_fingerprint(copy), map_fingerprint(map));
    sortie_map_destroy(map);
    sortie_map_destroy(copy);
}

static void a_commit_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    TestHost test;
    test_host_init(&test, 0);
    const uint64_t before[TILES] = {1, 1, 0, 0, 1, 1, 1, 0, 1, 1},
                   after[TILES] = {1, 2, 2, 2, 0, 2, 0, 2, 1, 1, 2, 2, 2};
    sortie_status status = SORTIE_ERROR_MEMORY;
    for (long refused = 0; status == SORTIE_ERROR_MEMORY; refused++) {
        sortie_map *map = slabs_map(&test.host);
        add_random_links(map);
        commit_seeds(map, before, 0, TILES, NULL, 0);
        uint64_t fingerprint = map_fingerprint(map), revision = map->revision;
        status = commit_seeds(map, after, 0, TILES, &test, refused);
        assert_int_equal(map_fingerprint(map) == fingerprint, status != SORTIE_OK);
        assert_int_equal(map->revision == revision, status != SORTIE_OK);
        sortie_map_destroy(map);
        assert_int_equal(test.live, 0);
    }
    assert_int_equal(status, SORTIE_OK);
}

static void count_polygon(void *user, const sortie_polygon_view *polygon) {
    int *counts = user;
    counts[0] += polygon->areas == 2;
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++)
        counts[1] += polygon->neighbours[corner].id != 0;
}

static void info_and_visits_describe_the_map(void **state) {
    (void)state;
    sortie_map *map = grid_map(NULL, &(Grid){"..b\n.#b", -1, 7, 5});
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_get_info(map, &info, &error));
    assert_true(info.tile_count == 4 && info.polygon_count == 5 && info.area == 5);
    assert_true(info.bounds.min.x == -1 && info.bounds.max.y == 5 && info.bounds.max.z == 9);
    int counts[2] = {0};
    assert_ok(sortie_map_visit_polygons(map, count_polygon, counts, &error));
    assert_true(counts[0] == 2 && counts[1] == 8);
    assert_fails(sortie_map_get_info(map, &(sortie_map_info){0}, &error), SORTIE_ERROR_ARGUMENT, "info");
    sortie_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(partial_overlaps_split_edges_until_the_neighbour_goes),
        cmocka_unit_test(floors_meet_only_where_they_are_within_a_step),
        cmocka_unit_test(the_nearer_of_two_close_floors_wins),
        cmocka_unit_test(rounding_leaves_no_splinter_and_no_pinhole),
        cmocka_unit_test(too_many_neighbours_are_refused_and_change_nothing),
        cmocka_unit_test(only_tiles_that_change_get_a_new_revision_or_id),
        cmocka_unit_test(an_edited_map_equals_a_fresh_one),
        cmocka_unit_test(a_tile_gives_back_its_draft),
        cmocka_unit_test(a_commit_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(info_and_visits_describe_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
