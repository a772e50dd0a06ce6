#include "base/array.h"
#include "base/error.h"
#include "collision/geometry.h"
#include "collision/oracle.h"
#include "support/test_host.h"

static const Vec3 zero = {0, 0, 0}, unit = {1, 1, 1};
static const float flat_vertices[] = {0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2};
static const uint32_t one_triangle[] = {0, 1, 2};

// Ends the geometry.
static Soup take_soup(sortie_geometry *geometry) {
    Soup soup = soup_of(geometry);
    sortie_geometry_destroy(geometry);
    return soup;
}

static void expect_volume(sortie_geometry *geometry, double least, double most) {
    Soup soup = take_soup(geometry);
    assert_between(soup_volume(&soup), least, most);
    free(soup.triangles);
}

static void solids_face_outward_however_they_are_mirrored(void **state) {
    (void)state;
    const Vec3 corners[] = {{0, 0, 0}, {3, 0, 0}, {0, 2, 0}, {0, 0, 1}};
    for (int mirror = 0; mirror < 8; mirror++) {
        sortie_placement placement = placed_at((Vec3){-1e5, 3000, 1e5});
        placement.axes[0] = (Vec3){mirror & 1 ? -2 : 2, 0, 0};
        placement.axes[1] = (Vec3){0.3, mirror & 2 ? -1 : 1, 0};
        placement.axes[2] = (Vec3){0.1, 0, mirror & 4 ? -1 : 1};
        sortie_geometry *box = new_geometry(NULL), *cylinder = new_geometry(NULL), *convex = new_geometry(NULL);
        assert_ok(sortie_geometry_add_box(box, (Vec3){1, 2, 3}, &placement, NULL, &error));
        assert_ok(sortie_geometry_add_cylinder(cylinder, 15, 1, &placement, NULL, &error));
        assert_ok(sortie_geometry_add_convex(convex, corners, 4, &placement, NULL, &error));
        expect_volume(box, 12 - 1e-5, 12 + 1e-5);
        expect_volume(cylinder, 2 * PI * 15 * 15, 2 * PI * 15.005 * 15.005);
        expect_volume(convex, 2 - 1e-5, 2 + 1e-5);
    }
}

static void mirrored_ground_still_faces_up(void **state) {
    (void)state;
    const float heights[] = {0, 1, 2, 3, 4, 5};
    const uint16_t materials[] = {7, 9};
    sortie_heightmap heightmap = heightmap_of(heights, 3, 2);
    heightmap.materials = materials;
    heightmap.spacing = 2;
    sortie_mesh mesh = mesh_of(flat_vertices, 3, one_triangle, 1);
    for (int sign = -1; sign <= 1; sign += 2) {
        sortie_placement placement = placed_at(zero);
        placement.axes[0].x = sign;
        sortie_geometry *geometry = new_geometry(NULL);
        assert_ok(sortie_geometry_add_heightmap(geometry, &heightmap, &placement, NULL, &error));
        assert_ok(sortie_geometry_add_mesh(geometry, &mesh, &placement, NULL, &error));
        Soup soup = take_soup(geometry);
        for (uint32_t index = 0; index < 4; index++) {
            Vec3 corner = soup.triangles[index].corners[1];
            assert_near(triangle_normal(&soup.triangles[index]).y, 4, 0);
            assert_near(corner.y, sign * corner.x / 2 + 3 * corner.z / 2, 0);
            assert_int_equal(soup.triangles[index].material, materials[index / 2]);
        }
        assert_near(triangle_normal(&soup.triangles[4]).y, 1, 0);
        free(soup.triangles);
    }
}

static void degenerate_triangles_and_unused_vertices_are_left_out(void **state) {
    (void)state;
    const uint32_t indices[] = {0, 0, 1, 0, 1, 3, 0, 1, 2, 2, 2, 2};
    const uint16_t materials[] = {1, 2, 3, 4};
    sortie_mesh mesh = mesh_of(flat_vertices, 4, indices, 4), empty = mesh_of(NULL, 0, NULL, 0);
    mesh.materials = materials;
    sortie_placement far = placed_at((Vec3){500, 0, 0});
    sortie_geometry *geometry = new_geometry(NULL);
    assert_ok(sortie_geometry_add_mesh(geometry, &empty, &far, NULL, &error));
    assert_ok(sortie_geometry_add_mesh(geometry, &mesh, NULL, NULL, &error));
    assert_ok(sortie_geometry_prepare(geometry, &error));
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    assert_ok(sortie_geometry_get_info(geometry, &info, &error));
    assert_true(info.shape_count == 2 && info.triangle_count == 1 && info.bounds.max.x == 1 && info.bounds.max.z == 1);
    Soup soup = take_soup(geometry);
    assert_int_equal(soup.triangles[0].material, 3);
    free(soup.triangles);
}

static void no_bit_of_a_vertex_is_lost_anywhere(void **state) {
    (void)state;
    Random random = random_make(1);
    for (int round = 0; round < 500; round++) {
        Vec3 centre = draw_near(&random, zero, pow(10, round % 7));
        float vertices[3][4] = {0}; // with a gap after each
        for (int corner = 0; corner < 3; corner++) {
            Vec3 point = draw_near(&random, centre, pow(10, 1 + round % 5));
            memcpy(vertices[corner], (float[]){(float)point.x, (float)point.y, (float)point.z, NAN}, sizeof *vertices);
        }
        sortie_mesh mesh = mesh_of((const float *)vertices, 3, one_triangle, 1);
        mesh.vertex_stride = sizeof *vertices;
        sortie_geometry *geometry = new_geometry(NULL);
        assert_ok(sortie_geometry_add_mesh(geometry, &mesh, NULL, NULL, &error));
        Soup soup = take_soup(geometry);
        for (int corner = 0; corner < 3; corner++) {
            Vec3 given = {vertices[corner][0], vertices[corner][1], vertices[corner][2]};
            assert_near(vec3_distance(soup.triangles[0].corners[corner], given), 0, 0);
        }
        free(soup.triangles);
    }
}

static Soup hull_of(const Vec3 *points, uint32_t count) {
    sortie_geometry *geometry = new_geometry(NULL);
    assert_ok(sortie_geometry_add_convex(geometry, points, count, NULL, NULL, &error));
    Soup soup = take_soup(geometry);
    Vec3 opening = zero;
    for (const sortie_triangle *face = soup.triangles; face < soup.triangles + soup.count; face++) {
        Vec3 normal = vec3_normalise(triangle_normal(face));
        opening = vec3_add(opening, triangle_normal(face));
        for (uint32_t point = 0; point < count; point++)
            assert_between(vec3_dot(vec3_subtract(points[point], face->corners[0]), normal), -INFINITY, 1e-3);
    }
    assert_near(vec3_length(opening), 0, 1e-6);
    return soup;
}

static void a_hull_is_closed_and_holds_every_point(void **state) {
    (void)state;
    Random random = random_make(2);
    for (uint32_t count = 4; count < 200; count += 3) {
        Vec3 points[200];
        for (uint32_t point = 0; point < count; point++) {
            Vec3 offset = draw_near(&random, zero, 3);
            points[point] = vec3_add(count % 2 ? vec3_normalise(offset) : offset, (Vec3){1e5, 0, -1e5});
        }
        Soup soup = hull_of(points, count);
        assert_true(count % 2 == 0 || soup.count == 2 * count - 4);
        free(soup.triangles);
    }
}

static void a_turned_lattice_with_repeats_has_the_hull_of_its_eight_corners(void **state) {
    (void)state;
    Random random = random_make(3);
    for (int round = 0; round < 100; round++) {
        Vec3 x = round ? vec3_normalise(draw_near(&random, zero, 1)) : (Vec3){1, 0, 0};
        Vec3 y = vec3_normalise(vec3_cross(x, round % 2 ? draw_near(&random, zero, 1) : (Vec3){0, 1, 0}));
        Vec3 points[128];
        for (int point = 0; point < 128; point++) {
            int place = (point * 37 + round) % 64;
            points[point] = vec3_add(vec3_add(vec3_scale(x, place & 3), vec3_scale(y, place >> 2 & 3)),
                                     vec3_scale(vec3_cross(x, y), place >> 4));
        }
        Soup soup = hull_of(points, COUNT_OF(points));
        assert_int_equal(soup.count, 12);
        assert_near(soup_volume(&soup), 27, 1e-4);
        free(soup.triangles);
    }
}

#define assert_refused(call, words) assert_fails(call, SORTIE_ERROR_ARGUMENT, words)

static void bad_meshes_and_heightmaps_are_refused_by_name(void **state) {
    (void)state;
    sortie_geometry *geometry = new_geometry(NULL);
    const float faults[] = {NAN, INFINITY, 2e7F, -1e30F};
    for (size_t fault = 0; fault < COUNT_OF(faults); fault++) {
        const float numbers[] = {0, 0, 0, 0, 0, faults[fault], 1, 0, 0};
        sortie_mesh mesh = mesh_of(numbers, 3, one_triangle, 1);
        sortie_heightmap heightmap = heightmap_of(numbers, 3, 3);
        assert_refused(sortie_geometry_add_mesh(geometry, &mesh, NULL, NULL, &error), "vertex 1 ");
        assert_refused(sortie_geometry_add_heightmap(geometry, &heightmap, NULL, NULL, &error), "column 2, row 1");
    }
    sortie_mesh short_mesh = mesh_of(flat_vertices, 2, one_triangle, 1), unset = {0};
    sortie_mesh no_indices = mesh_of(flat_vertices, 3, NULL, 1), huge = mesh_of(flat_vertices, 3, one_triangle, ~0U);
    assert_refused(sortie_geometry_add_mesh(geometry, &short_mesh, NULL, NULL, &error), "triangle 0 uses vertex 2");
    assert_refused(sortie_geometry_add_mesh(geometry, &unset, NULL, NULL, &error), "init function");
    assert_refused(sortie_geometry_add_mesh(geometry, &no_indices, NULL, NULL, &error), "indices");
    assert_fails(sortie_geometry_add_mesh(geometry, &huge, NULL, NULL, &error), SORTIE_ERROR_LIMIT, "triangle_count");
    sortie_heightmap line = heightmap_of(flat_vertices, 4, 1), vast = heightmap_of(flat_vertices, 65536, 65536);
    assert_refused(sortie_geometry_add_heightmap(geometry, &line, NULL, NULL, &error), "rows");
    assert_fails(sortie_geometry_add_heightmap(geometry, &vast, NULL, NULL, &error), SORTIE_ERROR_LIMIT, "columns");
    expect_volume(geometry, 0, 0);
}

static void bad_solids_and_handles_are_refused_by_name(void **state) {
    (void)state;
    sortie_geometry *geometry = new_geometry(NULL);
    sortie_placement lost = placed_at((Vec3){NAN, 0, 0}), flattened = placed_at(zero), wild = placed_at(zero);
    flattened.axes[1] = zero;
    wild.axes[2].y = INFINITY;
    assert_refused(sortie_geometry_add_box(geometry, unit, &lost, NULL, &error), "placement.position");
    assert_refused(sortie_geometry_add_box(geometry, unit, &flattened, NULL, &error), "placement.axes");
    assert_refused(sortie_geometry_add_box(geometry, unit, &wild, NULL, &error), "placement.axes[2]");
    assert_refused(sortie_geometry_add_box(geometry, (Vec3){1, -1, 1}, NULL, NULL, &error), "size.y");
    assert_refused(sortie_geometry_add_cylinder(geometry, NAN, 1, NULL, NULL, &error), "radius");
    const Vec3 flat[][4] = {{unit, unit, unit, unit},
                            {zero, unit, {2, 2, 2}, {5, 5, 5}},
                            {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.3, 0.3, 0.4}}};
    for (size_t set = 0; set < COUNT_OF(flat); set++)
        assert_refused(sortie_geometry_add_convex(geometry, flat[set], 4, NULL, NULL, &error), "one plane");
    const Vec3 broken[] = {zero, unit, {0, NAN, 0}, unit};
    assert_refused(sortie_geometry_add_convex(geometry, broken, 4, NULL, NULL, &error), "points[2]");
    sortie_shape old = add_box_at(geometry, zero, (Vec3){2, 2, 2});
    assert_ok(sortie_geometry_remove(geometry, old, &error));
    add_box_at(geometry, zero, unit);
    assert_fails(sortie_geometry_remove(geometry, old, &error), SORTIE_ERROR_STALE_HANDLE, "shape");
    srt_geometry_retain(geometry);
    sortie_geometry_destroy(geometry);
    expect_volume(geometry, 1 - 1e-9, 1 + 1e-9);
    srt_geometry_release(geometry);
}

typedef struct Saved {
    unsigned char bytes[8192];
    uint64_t size;
    sortie_shape shapes[KIND_COUNT + 1]; // the first was removed
} Saved;

static void save_each_kind(Saved *saved, Soup *soup) {
    sortie_geometry *geometry = new_geometry(NULL);
    Random random = random_make(4);
    for (uint32_t kind = 0; kind <= KIND_COUNT; kind++)
        assert_ok(add_random_shape(geometry, &random, kind, (Vec3){1e5, 0, 0}, &saved->shapes[kind], &error));
    assert_ok(sortie_geometry_remove(geometry, saved->shapes[0], &error));
    Writer writer = writer_make(saved->bytes, sizeof saved->bytes);
    srt_geometry_write(geometry, &writer);
    assert_in_range(writer.size, 1, sizeof saved->bytes);
    saved->size = writer.size;
    *soup = take_soup(geometry);
}

static sortie_status load_and_add(const sortie_host *host, void *context) {
    const Saved *saved = context;
    sortie_geometry *geometry;
    TRY(srt_geometry_read(host, &(Reader){.bytes = saved->bytes, .size = saved->size}, &geometry, NULL));
    Random random = random_make(5);
    sortie_status status = SORTIE_OK;
    for (uint32_t kind = 0; kind < KIND_COUNT && status == SORTIE_OK; kind++)
        status = add_random_shape(geometry, &random, kind, zero, NULL, NULL);
    if (status == SORTIE_OK)
        status = sortie_geometry_prepare(geometry, NULL);
    assert_ok(sortie_geometry_prepare(geometry, &error));
    sortie_geometry_destroy(geometry);
    return status;
}

static void saved_geometry_keeps_its_triangles_and_handles(void **state) {
    (void)state;
    Saved saved;
    Soup before;
    save_each_kind(&saved, &before);
    sortie_geometry *geometry;
    assert_ok(srt_geometry_read(NULL, &(Reader){.bytes = saved.bytes, .size = saved.size}, &geometry, &error));
    Soup after = soup_of(geometry);
    assert_int_equal(after.count, before.count);
    for (uint32_t index = 0; index < after.count; index++) {
        assert_memory_equal(after.triangles[index].corners, before.triangles[index].corners, 3 * sizeof(Vec3));
        assert_int_equal(after.triangles[index].material, before.triangles[index].material);
    }
    for (uint32_t kind = 0; kind <= KIND_COUNT; kind++)
        assert_int_equal(sortie_geometry_remove(geometry, saved.shapes[kind], NULL) == SORTIE_OK, kind > 0);
    expect_volume(geometry, 0, 0);
    free(before.triangles);
    free(after.triangles);
    test_host_fail_each_allocation(load_and_add, &saved);
}

static void cut_or_damaged_bytes_are_refused_or_harmless(void **state) {
    (void)state;
    Saved saved;
    Soup soup;
    save_each_kind(&saved, &soup);
    free(soup.triangles);
    for (uint64_t place = 0; place < saved.size; place += place < 100 ? 1 : 7) {
        sortie_geometry *geometry = NULL;
        Reader cut = {.bytes = saved.bytes, .size = place}, whole = {.bytes = saved.bytes, .size = saved.size};
        assert_fails(srt_geometry_read(NULL, &cut, &geometry, &error), SORTIE_ERROR_FORMAT, "geometry");
        saved.bytes[place] ^= 0x5b;
        if (srt_geometry_read(NULL, &whole, &geometry, NULL) == SORTIE_OK)
            assert_ok(sortie_geometry_prepare(geometry, &error));
        sortie_geometry_destroy(geometry);
        saved.bytes[place] ^= 0x5b;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_face_outward_however_they_are_mirrored),
        cmocka_unit_test(mirrored_ground_still_faces_up),
        cmocka_unit_test(degenerate_triangles_and_unused_vertices_are_left_out),
        cmocka_unit_test(no_bit_of_a_vertex_is_lost_anywhere),
        cmocka_unit_test(a_hull_is_closed_and_holds_every_point),
        cmocka_unit_test(a_turned_lattice_with_repeats_has_the_hull_of_its_eight_corners),
        cmocka_unit_test(bad_meshes_and_heightmaps_are_refused_by_name),
        cmocka_unit_test(bad_solids_and_handles_are_refused_by_name),
        cmocka_unit_test(saved_geometry_keeps_its_triangles_and_handles),
        cmocka_unit_test(cut_or_damaged_bytes_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
