// Baked tiles, saved and loaded one at a time.
#include "volumes.h"

#include <sortie/path.h>
#include <sortie/stream.h>

#include "support/check.h"

enum { MOST_TILES = 8 };

typedef struct Disk {
    const sortie_map *map;
    uint32_t count, edited_requests;
    struct {
        int32_t x, z;
        unsigned char bytes[4096];
        uint64_t size;
    } tiles[MOST_TILES];
} Disk;

static void save_tile(void *user, int32_t x, int32_t z) {
    Disk *disk = user;
    assert_in_range(disk->count, 0, MOST_TILES - 1);
    disk->tiles[disk->count].x = x;
    disk->tiles[disk->count].z = z;
    assert_ok(sortie_map_save_tile(disk->map, x, z, disk->tiles[disk->count].bytes, sizeof disk->tiles->bytes,
                                   &disk->tiles[disk->count].size, &error));
    disk->count++;
}

static const Vec3 WEST = {10, 0, 10}, EAST = {140, 0, 10}, CRATE = {14, 0, 14};

// Two islands five tiles apart, the first with an obstacle on it.
static Stage stage_islands(Disk *disk) {
    Stage stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(&stage, 5, 5, 20, 20, 0);
    stage_add_floor(&stage, 135, 5, 150, 20, 0);
    stage_add_volume(&stage, box_volume(&stage, CRATE, 2, 2));
    stage_bake(&stage);
    *disk = (Disk){.map = stage.map};
    assert_ok(sortie_map_visit_tiles(stage.map, save_tile, disk, &error));
    assert_int_equal(disk->count, 2);
    return stage;
}

static uint64_t link_taken(const sortie_map *map) {
    sortie_search *search;
    sortie_path_request request;
    sortie_path path;
    sortie_path_point points[8];
    sortie_path_request_init(&request);
    sortie_path_init(&path);
    request.from.position = WEST;
    request.to.position = EAST;
    assert_ok(sortie_search_create(map, &search, &error));
    assert_ok(sortie_path_find(search, &request, &path, &error));
    assert_ok(sortie_path_get_points(search, points, 8, &error));
    sortie_search_destroy(search);
    uint64_t link = 0;
    for (uint32_t point = 0; point < path.point_count; point++)
        link |= points[point].link.id;
    assert_int_equal(path.outcome == SORTIE_COMPLETE, link != 0);
    return link;
}

static void a_link_keeps_its_handle_as_its_tiles_come_and_go(void **state) {
    (void)state;
    Disk disk;
    Stage stage = stage_islands(&disk);
    uint64_t whole = mesh_hash(stage.map);
    sortie_link_settings rope;
    sortie_link link;
    sortie_link_settings_init(&rope);
    rope.from = WEST;
    rope.to = EAST;
    assert_ok(sortie_link_add(stage.map, &rope, &link, &error));
    bool held[2] = {true, true};
    Random random = random_make(1);
    for (int turn = 0; turn < 60; turn++) {
        int island = random_unit(&random) < 0.5;
        double choice = random_unit(&random);
        if (choice < 0.35) {
            assert_ok(sortie_map_unload_tile(stage.map, disk.tiles[island].x, disk.tiles[island].z, &error));
            held[island] = false;
        } else if (choice < 0.8) {
            assert_ok(sortie_map_load_tile(stage.map, disk.tiles[island].bytes, disk.tiles[island].size, &error));
            held[island] = true;
        } else {
            Vec3 at = island ? EAST : WEST;
            sortie_shape post = stage_add_box(&stage, vec3_add(at, (Vec3){3, 0, -3}), vec3_add(at, (Vec3){4, 2, -2}));
            assert_int_equal(stage_update(&stage).tiles_rebuilt, held[island]);
            assert_ok(sortie_geometry_remove(stage.geometry, post, &error));
        }
        stage_update(&stage);
        assert_int_equal(sortie_map_holds(stage.map, WEST), held[0]);
        assert_int_equal(link_taken(stage.map), held[0] && held[1] ? link.id : 0);
        assert_int_equal(mesh_hash(stage.map) == whole, held[0] && held[1]);
    }
    stage_close(&stage);
}

static sortie_status supply_from_disk(void *user, sortie_tile_request *request, sortie_error *error) {
    (void)error;
    Disk *disk = user;
    disk->edited_requests += request->edited;
    for (uint32_t index = 0; index < disk->count && !request->edited; index++) {
        if (disk->tiles[index].x == request->x && disk->tiles[index].z == request->z) {
            request->baked = disk->tiles[index].bytes;
            request->baked_size = disk->tiles[index].size;
        }
    }
    return SORTIE_OK;
}

static void stay_at(sortie_map *map, Vec3 centre) {
    for (int step = 0; step < 10; step++)
        assert_ok(sortie_map_step(map, &centre, 1, &error));
}

static void bubbles_stream_baked_tiles(void **state) {
    (void)state;
    Disk disk;
    Stage stage = stage_islands(&disk);
    uint64_t west = srt_map_tile_at(stage.map, 0, 0)->hash, east = srt_map_tile_at(stage.map, 5, 0)->hash;
    for (uint32_t index = 0; index < disk.count; index++)
        assert_ok(sortie_map_unload_tile(stage.map, disk.tiles[index].x, disk.tiles[index].z, &error));
    sortie_map *shell = reloaded(stage.map, false);
    sortie_bubble_settings bubbles = {sizeof bubbles, .radius = 5};
    assert_fails(sortie_map_set_bubbles(shell, &bubbles, &error), SORTIE_ERROR_STATE, "geometry");
    bubbles.supply = supply_from_disk;
    bubbles.user = &disk;
    assert_ok(sortie_map_set_bubbles(shell, &bubbles, &error));
    stay_at(shell, WEST);
    assert_int_equal(mesh_hash(shell), hash_combine(0, west));
    stay_at(shell, EAST);
    assert_int_equal(mesh_hash(shell), hash_combine(0, east));
    sortie_map_destroy(shell);

    // A tile that was edited while it was missing does not come back as it was baked.
    assert_ok(sortie_map_set_bubbles(stage.map, &bubbles, &error));
    stay_at(stage.map, WEST);
    stage_add_box(&stage, vec3_add(EAST, (Vec3){-1, 0, -1}), vec3_add(EAST, (Vec3){1, 2, 1}));
    stay_at(stage.map, WEST);
    assert_int_equal(disk.edited_requests, 0);
    stay_at(stage.map, EAST);
    assert_int_equal(disk.edited_requests, 1);
    assert_null(stage_ground(&stage, EAST, 0.1).face.tile);
    assert_non_null(stage_ground(&stage, vec3_add(EAST, (Vec3){3, 0, 0}), 0.1).face.tile);
    stage_close(&stage);
}

static void bad_tiles_are_refused(void **state) {
    (void)state;
    Disk disk;
    Stage stage = stage_islands(&disk);
    uint64_t size, whole = mesh_hash(stage.map);
    for (uint64_t cut = 0; cut < disk.tiles->size; cut++)
        assert_fails(sortie_map_load_tile(stage.map, disk.tiles->bytes, cut, &error), SORTIE_ERROR_FORMAT, "tile");
    assert_int_equal(mesh_hash(stage.map), whole);
    assert_ok(sortie_map_unload_tile(stage.map, 0, 0, &error));
    assert_fails(sortie_map_save_tile(stage.map, 0, 0, NULL, 0, &size, &error), SORTIE_ERROR_STATE,
                 "(0, 0) is missing");
    stage.settings.body.radius = 1;
    stage_bake(&stage);
    assert_fails(sortie_map_load_tile(stage.map, disk.tiles->bytes, disk.tiles->size, &error), SORTIE_ERROR_FORMAT,
                 "another body");
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_keeps_its_handle_as_its_tiles_come_and_go),
        cmocka_unit_test(bubbles_stream_baked_tiles),
        cmocka_unit_test(bad_tiles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
