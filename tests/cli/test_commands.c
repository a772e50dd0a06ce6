// bake, path, why and image, as a user runs them.
#include "cli/runner.h"

#include "tools/map_source.h"

#include <png.h>

static int bake_yard(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    return status ? status : run_sortie("bake yard.obj -o yard.map --threads 1").status;
}

static json_t *path_at(const json_t *result, size_t index) {
    return json_array_get(json_object_get(result, "paths"), index);
}

static void help_and_version_are_given(void **state) {
    (void)state;
    assert_string_equal(run_ok("--version"), "sortie " SORTIE_VERSION "\n");
    assert_non_null(strstr(run_ok("--help"), "image"));
    assert_non_null(strstr(run_ok("bake --help"), "(default 0.4)"));
    assert_non_null(strstr(run_ok("help path"), "--follow-ground"));
}

static void bad_usage_names_the_flag(void **state) {
    (void)state;
    run_refused("", "Usage");
    run_refused("cook", "\"cook\"");
    run_refused("bake yard.obj", "-o MAP");
    run_refused("bake yard.obj -o --json", "-o needs a value");
    run_refused("bake yard.obj other.obj -o out", "other.obj");
    run_refused("bake yard.obj -o out --rad 1", "unknown flag --rad");
    run_refused("bake yard.obj -o out --radius nan", "--radius");
    run_refused("bake yard.obj -o out --threads 1.5", "--threads");
    run_refused("bake yard.obj -o out --up x", "--up");
    run_refused("bake yard.obj -o out --skip shed", "floor, wall, island");
    run_refused("bake yard.obj -o yard.obj", "replace the input");
    run_refused("bake yard.obj -o nowhere/out", "nowhere/out");
    run_refused("path yard.map --from 0,0,0", "--to");
    run_refused("path yard.map --from 0,0 --to 1,0,1", "--from");
    run_refused("image yard.map -o out --region 1,1,1,5", "--region");
    run_refused("image yard.map -o out --pixels-per-metre 5000", "--pixels-per-metre");
    assert_false(file_exists("out"));
}

static void a_bake_reports_its_ground_and_repeats_on_any_threads(void **state) {
    (void)state;
    json_t *result = run_json("bake yard.obj --output=again.map --threads 3");
    assert_between(number_at(result, "area_m2"), 350, 19.2 * 19.2 + 5.2 * 5.2);
    assert_true(number_at(result, "polygons") >= 3 && number_at(result, "bake_ms") > 0);
    assert_near(number_at(result, "links"), 0, 0);
    assert_true(files_are_equal("yard.map", "again.map"));
    run_refused("bake yard.obj -o again.map --keep-reachable-from -99,0,0", "--keep-reachable-from");
    assert_true(files_are_equal("yard.map", "again.map"));
    result = run_json("bake yard.obj -o flat.map --as-is --skip wall");
    assert_near(number_at(result, "area_m2"), 20 * 20 + 6 * 6, 1e-3);
}

static void pruning_says_what_went(void **state) {
    (void)state;
    json_t *result = run_json("bake yard.obj -o pruned.map --keep-reachable-from -5,0,-5");
    assert_between(number_at(result, "removed_area_m2"), 4.6 * 4.6, 5.3 * 5.3);
    assert_string_equal(text_at(run_json("why pruned.map 17,0,0"), "reason"), "pruned");
    result = run_json("bake yard.obj -o pruned.map --keep-reachable-from -5,0,-5 --keep-reachable-from 17,0,0");
    assert_near(number_at(result, "removed_polygons"), 0, 0);
}

static void an_empty_bake_names_its_cure(void **state) {
    (void)state;
    write_text("side.obj", "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nf 1 2 3 4\n");
    run_refused("bake side.obj -o out", "--up z");
    write_text("under.obj", "v 0 0 0\nv 20 0 0\nv 20 0 20\nv 0 0 20\nf 1 2 3 4\n");
    run_refused("bake under.obj -o out", "try --flip-winding");
    write_text("vast.obj", "v 0 0 0\nv 0 0 50000\nv 50000 0 50000\nv 50000 0 0\nf 1 2 3 4\n");
    run_refused("bake vast.obj -o out", "--scale 0.01");
    run_refused("bake yard.obj -o out --up z", "try --up y");
    run_refused("bake yard.obj -o out --scale 0.01", "--scale");
    assert_false(file_exists("out"));
    assert_non_null(strstr(run_sortie("bake vast.obj -o coarse.map --cell 50").errors, "--scale 0.01"));
}

static void a_nearly_empty_bake_warns(void **state) {
    (void)state;
    write_text("side.obj", "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nf 1 2 3 4\nv 0 0 3\nv 20 0 3\nf 1 5 6 2\n");
    Run run = run_sortie("bake side.obj -o side.map");
    assert_int_equal(run.status, 0);
    assert_non_null(strstr(run.errors, "--up z"));
    assert_string_equal(run_sortie("bake side.obj -o side.map --up z").errors, "");
}

// Three sealed rooms with level floors and pitched ceilings, whose faces look inward unless `flipped`.
static void write_crypt(const char *path, bool z_up, bool flipped) {
    static const double corners[][3] = {{0, 0, 0},  {0, 0, 10},  {10, 0, 10}, {10, 0, 0}, {0, 4, 0},
                                        {0, 4, 10}, {10, 4, 10}, {10, 4, 0},  {5, 6, 5}};
    static const int faces[][3] = {{0, 1, 2}, {0, 2, 3}, {0, 4, 5}, {0, 5, 1}, {1, 5, 6}, {1, 6, 2}, {2, 6, 7},
                                   {2, 7, 3}, {3, 7, 4}, {3, 4, 0}, {4, 8, 5}, {5, 8, 6}, {6, 8, 7}, {7, 8, 4}};
    FILE *file = fopen(path, "w");
    require(file, "%s cannot be written", path);
    for (int room = 0; room < 3; room++) {
        for (int i = 0; i < 9; i++) {
            double x = corners[i][0] + 15 * room, y = corners[i][1], z = corners[i][2] + 15 * room;
            fprintf(file, "v %g %g %g\n", x, z_up ? -z : y, z_up ? y : z);
        }
        for (int i = 0; i < 14; i++)
            fprintf(file, "f %d %d %d\n", faces[i][0] - 9, faces[i][1 + flipped] - 9, faces[i][2 - flipped] - 9);
    }
    fclose(file);
}

static void a_closed_level_that_is_turned_or_inside_out_warns(void **state) {
    (void)state;
    write_crypt("crypt.obj", false, false);
    assert_string_equal(run_sortie("bake crypt.obj -o crypt.map").errors, "");
    write_crypt("crypt.obj", true, false);
    assert_non_null(strstr(run_sortie("bake crypt.obj -o crypt.map").errors, "try --up z"));
    assert_string_equal(run_sortie("bake crypt.obj -o crypt.map --up z").errors, "");
    write_crypt("crypt.obj", false, true);
    assert_non_null(strstr(run_sortie("bake crypt.obj -o crypt.map").errors, "try --flip-winding"));
    assert_string_equal(run_sortie("bake crypt.obj -o crypt.map --flip-winding").errors, "");
}

static void paths_come_in_order_with_each_status(void **state) {
    (void)state;
    write_text("pairs.csv", "-5,0,0,5,0,0\n-5,0,0,17,0,0\n-5,0,0,99,0,0\n-5,0,-4,-5,0,4\n");
    json_t *result = run_json("path yard.map --pairs pairs.csv");
    assert_true(number_at(result, "prepare_ms") >= 0 && number_at(result, "path_us") > 0);
    assert_string_equal(text_at(path_at(result, 0), "status"), "complete");
    assert_between(number_at(path_at(result, 0), "length"), 2 * hypot(5, 5.4), 16);
    assert_string_equal(text_at(path_at(result, 1), "status"), "unreachable");
    assert_string_equal(text_at(path_at(result, 2), "status"), "off_mesh");
    json_t *points = json_object_get(path_at(result, 3), "points");
    assert_int_equal(json_array_size(points), 2);
    assert_near(position_of(json_array_get(points, 1)).z, 4, 1e-3);
    double length = number_at(path_at(result, 0), "length");
    result = run_json("path yard.map --pairs pairs.csv --bidirectional");
    assert_near(number_at(path_at(result, 0), "length"), length, 0.2);
    assert_string_equal(text_at(path_at(result, 1), "status"), "unreachable");
    result = run_json("path yard.obj --pairs pairs.csv --nearest --exact --follow-ground");
    assert_string_equal(text_at(path_at(result, 1), "status"), "partial");
    assert_non_null(strstr(run_ok("path yard.map --from -5,0,0 --to 99,0,0"), "The goal has no ground"));
}

static void a_saved_map_is_checked_and_keeps_its_own_body(void **state) {
    (void)state;
    assert_non_null(strstr(run_sortie("why yard.map 5,0,5 --radius 1").errors, "baked with --radius 0.4"));
    size_t size = 0;
    char *bytes = read_whole("yard.map", &size);
    write_bytes("cut.map", bytes, size / 2);
    free(bytes);
    run_refused("why cut.map 5,0,5", "cut.map");
    run_ok("bake yard.obj -o bare.map --no-geometry");
    run_ok("image bare.map -o bare.png --pixels-per-metre 2");
    run_refused("why bare.map 5,0,5", "--no-geometry");
}

static void why_takes_negative_positions(void **state) {
    (void)state;
    assert_non_null(strstr(run_ok("why yard.map -3,0,-2"), ": walkable"));
    assert_string_equal(text_at(run_json("why yard.map -9.9,0,-2"), "reason"), "near_edge");
    assert_string_equal(text_at(run_json("why --threads 1 yard.obj -30,0,0"), "reason"), "no_geometry");
    write_text("slope.obj", "v 0 0 0\nv 0 0 9\nv 9 18 9\nv 9 18 0\nf 1 2 3 4\n");
    assert_near(number_at(run_json("why slope.obj 4,8,4"), "measure"), atan(2) * 180 / M_PI, 0.1);
}

typedef struct Pixel {
    uint8_t red, green, blue;
} Pixel;

#define FRAME " -o view.png --region -20,-20,30,20 --pixels-per-metre 10"

// The colour at a place in the picture that FRAME asks for.
static Pixel colour_at(double x, double z) {
    enum { WIDTH = 500, HEIGHT = 400 };
    static Pixel pixels[HEIGHT][WIDTH];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "view.png"));
    require(image.width == WIDTH && image.height == HEIGHT, "the picture is %u by %u", image.width, image.height);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return pixels[(int)((z + 20) * 10)][(int)((x + 20) * 10)];
}

static bool is_low_ground(Pixel pixel) {
    return pixel.red > 120 && pixel.blue > pixel.red + 10 && pixel.blue < pixel.red + 40; // a pale, cool grey
}

static bool is_high_ground(Pixel pixel) {
    return pixel.blue > 180 && pixel.red > pixel.blue; // nearly white
}

static bool is_warm(Pixel pixel) {
    return pixel.red > pixel.blue + 40;
}

static void a_picture_shows_ground_paths_and_tracks_in_place(void **state) {
    (void)state;
    write_text("trace.jsonl",
               "{\"name\": \"wolf\", \"position\": [3, 0, 8]}\n{\"name\": \"wolf\", \"event\": \"shot\"}\n\n"
               "{\"name\": \"wolf\", \"position\": [8, 0, 8]}\n");
    run_ok("image yard.map --tracks trace.jsonl --from -5,0,-8 --to -5,0,2" FRAME);
    assert_true(is_low_ground(colour_at(17, 1)));
    assert_true(colour_at(12, 0).blue < 50);
    assert_true(is_warm(colour_at(5, 8)));
    assert_true(is_warm(colour_at(-5, -3)));
    run_ok("image yard.map --outline" FRAME);
    assert_false(is_low_ground(colour_at(17, 1)));
    write_text("trace.jsonl",
               "{\"name\": \"wolf\", \"position\": [3, 0, 8]}\n{\"name\": \"wolf\", \"position\": [3]}\n");
    run_refused("image yard.map --tracks trace.jsonl" FRAME, "trace.jsonl: line 2");
}

static void the_highest_floor_in_range_is_the_one_seen(void **state) {
    (void)state;
    write_text("floors.obj", "v 0 8 0\nv 0 8 9\nv 9 8 0\nf 1 2 3\nv 0 0 0\nv 0 0 15\nv 15 0 15\nv 15 0 0\nf 4 5 6 7\n");
    run_ok("image floors.obj" FRAME);
    assert_true(is_high_ground(colour_at(2, 3)));
    run_ok("image floors.obj --heights -1,4" FRAME);
    assert_true(is_low_ground(colour_at(2, 3)));
}

static void a_lid_over_the_whole_level_is_cut_away(void **state) {
    (void)state;
    FILE *file = fopen("lid.obj", "w");
    require(file, "lid.obj cannot be written");
    fputs("v 0 9 0\nv 0 9 24\nv 24 9 24\nv 24 9 0\nf 1 2 3 4\n", file);
    for (int x = 1; x < 20; x += 4)
        fprintf(file, "v %d 0 2\nv %d 0 20\nv %d 0 20\nv %d 0 2\nf -4 -3 -2 -1\n", x, x, x + 2, x + 2);
    fclose(file);
    assert_between(number_at(run_json("image lid.obj" FRAME), "ceiling"), 0, 8);
    assert_true(colour_at(4, 10).blue < 50);
}

static void links_of_a_saved_map_are_listed_and_drawn(void **state) {
    (void)state;
    MapOptions options = map_options_default();
    MapSource source;
    Failure failure;
    require(map_source_open("yard.map", &options, &source, &failure), "%s", failure.message);
    sortie_link_settings jump;
    sortie_link_settings_init(&jump);
    jump.from = (sortie_vec3){9, 0, 0};
    jump.to = (sortie_vec3){15, 0, 0};
    assert_ok(sortie_link_add(source.map, &jump, &(sortie_link){0}, &error));
    assert_true(map_save_file(source.map, true, "linked.map", &failure));
    map_source_close(&source);
    json_t *links = json_object_get(path_at(run_json("path linked.map --from 5,0,0 --to 18,0,0"), 0), "links");
    assert_string_equal(text_at(json_array_get(links, 0), "kind"), "jump");
    json_t *arc = json_object_get(json_array_get(links, 0), "arc");
    assert_near(position_of(json_array_get(arc, json_array_size(arc) - 1)).x, 15, 1e-3);
    assert_near(position_of(json_array_get(arc, json_array_size(arc) / 2)).y, 1.2, 0.05);
    run_ok("image linked.map" FRAME);
    assert_true(is_warm(colour_at(12, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_are_given),
        cmocka_unit_test(bad_usage_names_the_flag),
        cmocka_unit_test(a_bake_reports_its_ground_and_repeats_on_any_threads),
        cmocka_unit_test(pruning_says_what_went),
        cmocka_unit_test(an_empty_bake_names_its_cure),
        cmocka_unit_test(a_nearly_empty_bake_warns),
        cmocka_unit_test(a_closed_level_that_is_turned_or_inside_out_warns),
        cmocka_unit_test(paths_come_in_order_with_each_status),
        cmocka_unit_test(a_saved_map_is_checked_and_keeps_its_own_body),
        cmocka_unit_test(why_takes_negative_positions),
        cmocka_unit_test(a_picture_shows_ground_paths_and_tracks_in_place),
        cmocka_unit_test(the_highest_floor_in_range_is_the_one_seen),
        cmocka_unit_test(a_lid_over_the_whole_level_is_cut_away),
        cmocka_unit_test(links_of_a_saved_map_are_listed_and_drawn),
    };
    return cmocka_run_group_tests(tests, bake_yard, leave_scratch_folder);
}
