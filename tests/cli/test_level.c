// Reading levels in every format, whole and damaged.
#include "cli/runner.h"

#include "tools/level.h"
#include "tools/vectors.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <png.h>
#include <sys/stat.h>

#define SQUARE "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n"

typedef struct Contents {
    int triangles;
    double upward_area; // less the area that faces down
    uint32_t materials; // one bit for each number in use
    sortie_bounds bounds;
} Contents;

static void add_triangle(void *user, const sortie_triangle *triangle) {
    Contents *contents = user;
    contents->triangles++;
    contents->upward_area += triangle_area_vector(triangle).y;
    contents->materials |= 1U << triangle->material;
}

static Contents contents_of(const char *path, const LevelOptions *options) {
    Level level;
    Failure failure;
    require(level_load(NULL, path, options, &level, &failure), "%s", failure.message);
    Contents contents = {.bounds = geometry_bounds(level.geometry)};
    assert_ok(sortie_geometry_visit_triangles(level.geometry, add_triangle, &contents, &error));
    level_release(&level);
    return contents;
}

static void assert_refused(const char *path, const LevelOptions *options, const char *words) {
    Level level;
    Failure failure;
    require(!level_load(NULL, path, options, &level, &failure), "%s was accepted", path);
    require(strstr(failure.message, path) && strstr(failure.message, words), "\"%s\" lacks \"%s\"", failure.message,
            words);
}

static void assert_text_refused(const char *path, const char *text, const char *words) {
    write_text(path, text);
    assert_refused(path, NULL, words);
}

static LevelOptions skipping(char **name) {
    LevelOptions options = level_default_options();
    options.skip = (TextList){name, 1};
    return options;
}

// Binary FBX is left out because Assimp 5.2 cannot read what it writes in that format.
static const struct {
    const char *exporter, *path;
} formats[] = {{"gltf2", "yard.gltf"}, {"glb2", "yard.glb"}, {"fbxa", "text.fbx"}, {"ply", "text.ply"},
               {"plyb", "YARD.PLY"},   {"stl", "text.stl"},  {"stlb", "yard.stl"}};
enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

static void convert(const char *from, const char *exporter, const char *to) {
    const struct aiScene *scene = aiImportFile(from, aiProcess_Triangulate);
    assert_int_equal(aiExportScene(scene, exporter, to, 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);
}

static void every_format_gives_the_same_yard(void **state) {
    (void)state;
    write_yard("yard.obj");
    for (int index = 0; index < FORMAT_COUNT; index++) {
        convert("yard.obj", formats[index].exporter, formats[index].path);
        Contents contents = contents_of(formats[index].path, NULL);
        assert_int_equal(contents.triangles, 6);
        assert_near(contents.upward_area, 20 * 20 + 6 * 6, 1e-3);
        assert_near(contents.bounds.max.x, 20, 1e-3);
    }
}

// A cut may be harmless, as in a closing comment; what may not happen is that part of the level goes missing.
static void a_file_cut_short_is_refused_or_whole(void **state) {
    (void)state;
    write_yard("yard.obj");
    for (int index = 0; index < FORMAT_COUNT; index++) {
        const char *path = formats[index].path;
        convert("yard.obj", formats[index].exporter, path);
        size_t size = 0;
        char *bytes = read_whole(path, &size), arguments[64];
        snprintf(arguments, sizeof arguments, "bake %s -o cut.map", path);
        size_t cuts = getenv("SORTIE_SOAK") ? 100 : 2;
        for (size_t cut = 1; cut <= cuts; cut++) {
            write_bytes(path, bytes, size * cut / (cuts + 1));
            Run run = run_sortie(arguments);
            if (run.status == 0)
                assert_int_equal(contents_of(path, NULL).triangles, 6);
            else
                require(run.status == 2 && strstr(run.errors, path), "%s: %d: %s", path, run.status, run.errors);
        }
        free(bytes);
    }
}

static void an_fbx_in_centimetres_comes_out_in_metres(void **state) {
    (void)state;
    write_text("large.obj", "v 0 0 0\nv 0 0 2000\nv 2000 0 0\nf 1 2 3\n");
    convert("large.obj", "fbxa", "large.fbx");
    assert_near(contents_of("large.fbx", NULL).bounds.max.x, 20, 1e-3);
    LevelOptions options = level_default_options();
    options.scale = 0.1;
    assert_near(contents_of("large.fbx", &options).bounds.max.x, 200, 1e-3);
}

// Mesh 0 is a triangle of half a square metre that faces up, with a texture that is missing.
static void write_gltf(const char *path, const char *roots, const char *nodes, bool two_sided) {
    write_bytes("corners.bin", (float[]){0, 0, 0, 0, 0, 1, 1, 0, 0}, 9 * sizeof(float));
    json_t *gltf = json_pack(
        "{s{ss} si s[{so}] so s[{s[{s{si} si}]}] s[{sb s{si}}] s[{si}] s[{ss}] s[{si si si ss}] s[{si si}] s[{ss si}]}",
        "asset", "version", "2.0", "scene", 0, "scenes", "nodes", json_loads(roots, 0, NULL), "nodes",
        json_loads(nodes, 0, NULL), "meshes", "primitives", "attributes", "POSITION", 0, "material", 0, "materials",
        "doubleSided", two_sided, "emissiveTexture", "index", 0, "textures", "source", 0, "images", "uri",
        "missing.png", "accessors", "bufferView", 0, "componentType", 5126, "count", 3, "type", "VEC3", "bufferViews",
        "buffer", 0, "byteLength", 36, "buffers", "uri", "corners.bin", "byteLength", 36);
    assert_int_equal(json_dump_file(gltf, path, 0), 0);
    json_decref(gltf);
}

static void a_two_sided_floor_that_faces_down_is_turned_up(void **state) {
    (void)state;
    const char *nodes = "[{\"mesh\": 0, \"scale\": [2, -1, 2]}, {\"mesh\": 0, \"scale\": [4, -1, -4]},"
                        "{\"mesh\": 0, \"scale\": [-1, 1, 1]}]";
    write_gltf("sides.gltf", "[0, 1, 2]", nodes, false);
    assert_near(contents_of("sides.gltf", NULL).upward_area, -2 - 8 + 0.5, 1e-6);
    write_gltf("sides.gltf", "[0, 1, 2]", nodes, true);
    assert_near(contents_of("sides.gltf", NULL).upward_area, 2 + 8 + 0.5, 1e-6);
}

static void nodes_are_nested_instanced_mirrored_and_skipped(void **state) {
    (void)state;
    write_gltf("nodes.gltf", "[0, 1, 3]",
               "[{\"mesh\": 0}, {\"name\": \"wing\", \"translation\": [-10, 5, 0], \"children\": [2]},"
               "{\"mesh\": 0, \"scale\": [-4, 1, 2]}, {\"mesh\": 0, \"scale\": [0, 0, 0]}]",
               false);
    Contents contents = contents_of("nodes.gltf", NULL);
    assert_near(contents.upward_area, 0.5 + 4, 1e-6);
    assert_near(contents.bounds.min.x, -14, 1e-3);
    assert_near(contents.bounds.max.y, 5, 1e-3);
    LevelOptions options = skipping(&(char *){"wing"});
    assert_int_equal(contents_of("nodes.gltf", &options).triangles, 1);
    options = skipping(&(char *){"Wing"});
    assert_refused("nodes.gltf", &options, "wing");
    write_bytes("corners.bin", (float[]){0, 0, 0, 0, NAN, 1, 1, 0, 0}, 9 * sizeof(float));
    assert_refused("nodes.gltf", NULL, "vertex 1 is not finite");
    remove("corners.bin");
    assert_refused("nodes.gltf", NULL, "corners.bin");
}

static void an_object_is_skipped_with_its_groups(void **state) {
    (void)state;
    write_text("groups.obj", SQUARE "o old shed\ng roof\nf 1 2 3\ng floor inside\nf 1 2 3\no yard\nf 1 3 4\n");
    LevelOptions options = skipping(&(char *){"old shed"});
    assert_int_equal(contents_of("groups.obj", &options).triangles, 1);
    options = skipping(&(char *){"inside"});
    assert_int_equal(contents_of("groups.obj", &options).triangles, 2);
}

static void materials_keep_their_names_without_a_library(void **state) {
    (void)state;
    write_text("mud.obj", "mtllib missing.mtl\n" SQUARE "usemtl deep mud\nf 1 2 3\nusemtl road\nf 1 3 4\n"
                          "usemtl deep mud\nf 1 2 4\n");
    Level level;
    Failure failure;
    require(level_load(NULL, "mud.obj", NULL, &level, &failure), "%s", failure.message);
    assert_int_equal(level.materials.count, 3);
    assert_string_equal(level.materials.items[1], "deep mud");
    assert_string_equal(level.materials.items[2], "road");
    level_release(&level);
    assert_int_equal(contents_of("mud.obj", NULL).materials, 6);
}

static void scale_up_and_winding_apply(void **state) {
    (void)state;
    write_text("side.obj", "v 0 0 100\nv 0 200 100\nv 200 0 100\nf 1 2 3\n");
    LevelOptions options = level_default_options();
    options.scale = 0.01;
    options.up = LEVEL_UP_Z;
    assert_near(contents_of("side.obj", &options).upward_area, -2, 1e-6);
    options.flip_winding = true;
    Contents contents = contents_of("side.obj", &options);
    assert_near(contents.upward_area, 2, 1e-6);
    assert_near(contents.bounds.min.y, 1, 1e-3);
    assert_near(contents.bounds.min.z, -2, 1e-3);
}

static void an_obj_is_read_as_people_save_it(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "\xef\xbb\xbfv 0 0 0\r\nv 0 0 2\r\nv 2 0 2\r\nv 2 0 0\r\nf 1 2 3 4",
        "v 0 0 0\rv 0 0 2\rv 2 0 2\rv 2 0 0\rf -4 -3 -2 -1\r",
        "# caf\xe9 C:\\levels\\\n  v\t0 0 0 # first\n\n\tv .0 +0 2.\nv 2,0 0 0.2E1 1 0 0\nv 2 0 0\nf 1/9/9 2//9 \\\n3 "
        "4\n",
        "f 1 2 3 4\n" SQUARE "l 1 2\np 1\nf 1 1 2\nf 1 1 1\n",
    };
    for (size_t index = 0; index < sizeof spellings / sizeof *spellings; index++) {
        write_text("square.obj", spellings[index]);
        assert_near(contents_of("square.obj", NULL).upward_area, 4, 1e-6);
    }
}

static void a_far_obj_keeps_its_millimetres(void **state) {
    (void)state;
    write_text("far.obj", "v 5000000.001 0 0\nv 5000000.001 0 1\nv 5000000.102 0 0\nf 1 2 3\n");
    assert_near(contents_of("far.obj", NULL).upward_area, 0.101 / 2, 1e-6);
}

static void faults_in_text_name_their_place(void **state) {
    (void)state;
    assert_text_refused("bad.obj", SQUARE "v 1 nan 1\nf 1 2 3\n", "line 5: \"nan\"");
    assert_text_refused("bad.obj", "v 1 2\n" SQUARE "f 1 2 3\n", "line 1");
    assert_text_refused("bad.obj", SQUARE "\nf 1 2", "line 6");
    assert_text_refused("bad.obj", SQUARE "f 1 2 5\n", "line 5");
    assert_text_refused("bad.obj", SQUARE "f 0 1 2\n", "line 5");
    assert_text_refused("bad.obj", SQUARE "v 1e30 0 0\nf 1 2 5\n", "line 5");
    assert_text_refused("bad.obj", SQUARE, "no faces");
    assert_text_refused("bad.obj", SQUARE "f 1 1 2\n", "no triangles");
    assert_text_refused("bad.ply", "ply\nformat ascii 1.0\nelement vertex 3\n", "end_header");
    assert_text_refused(
        "bad.ply", "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n1\n", "item 2");
    assert_text_refused("bad.ply",
                        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
                        "0 0 0\n0 0 1\n1 0 0\n3 0 1 7",
                        "vertex 7");
}

static void files_that_are_no_level_are_refused(void **state) {
    (void)state;
    assert_refused("missing.obj", NULL, "No such file");
    assert_text_refused("empty.glb", "", "empty");
    assert_text_refused("notes.txt", "hello", "unknown kind");
    assert_text_refused("notes.png", "hello", "not a PNG");
    assert_int_equal(mkdir("folder.obj", 0700), 0);
    assert_refused("folder.obj", NULL, "directory");
}

static void write_png(const char *path, uint32_t format, const void *samples) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = format};
    assert_true(png_image_write_to_file(&image, path, 0, samples, 0, NULL));
}

static void a_heightmap_is_metres_apart_and_centimetres_high(void **state) {
    (void)state;
    const uint16_t samples[] = {100, 200, 300, 100, 200, 65535};
    write_png("hill.png", PNG_FORMAT_LINEAR_Y, samples);
    Contents contents = contents_of("hill.png", NULL);
    assert_near(contents.upward_area, 2, 1e-6);
    assert_near(contents.bounds.max.x, 2, 1e-3);
    assert_near(contents.bounds.min.y, 1, 1e-3);
    assert_near(contents.bounds.max.y, 655.35, 1e-3);
    LevelOptions options = level_default_options();
    options.heightmap_spacing = 4;
    options.heightmap_unit = 0.1;
    contents = contents_of("hill.png", &options);
    assert_near(contents.bounds.max.z, 4, 1e-3);
    assert_near(contents.bounds.min.y, 10, 1e-3);

    size_t size = 0;
    char *bytes = read_whole("hill.png", &size);
    for (size_t cut = 1; cut < size; cut++) {
        write_bytes("cut.png", bytes, cut);
        assert_refused("cut.png", NULL, "PNG");
    }
    free(bytes);
    write_png("shallow.png", PNG_FORMAT_GRAY, samples);
    assert_refused("shallow.png", NULL, "8-bit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_yard),
        cmocka_unit_test(a_file_cut_short_is_refused_or_whole),
        cmocka_unit_test(an_fbx_in_centimetres_comes_out_in_metres),
        cmocka_unit_test(a_two_sided_floor_that_faces_down_is_turned_up),
        cmocka_unit_test(nodes_are_nested_instanced_mirrored_and_skipped),
        cmocka_unit_test(an_object_is_skipped_with_its_groups),
        cmocka_unit_test(materials_keep_their_names_without_a_library),
        cmocka_unit_test(scale_up_and_winding_apply),
        cmocka_unit_test(an_obj_is_read_as_people_save_it),
        cmocka_unit_test(a_far_obj_keeps_its_millimetres),
        cmocka_unit_test(faults_in_text_name_their_place),
        cmocka_unit_test(files_that_are_no_level_are_refused),
        cmocka_unit_test(a_heightmap_is_metres_apart_and_centimetres_high),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
