// Input past a limit of docs/limits.md: the command names the cause, within a second and 200 MB.
#include "cli/runner.h"
#include "formats/samples.h"
#include "fuzz/parser.h"

#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

#ifdef SORTIE_SANITIZED
enum { SANITIZER_ALLOWANCE = 5 };
#else
enum { SANITIZER_ALLOWANCE = 1 };
#endif

enum { MOST_SECONDS = SANITIZER_ALLOWANCE, MOST_MEGABYTES = 200 * SANITIZER_ALLOWANCE, SECONDS_UNTIL_KILLED = 30 };

static struct rusage usage_of_commands(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &usage), 0);
    return usage;
}

static double seconds_in(struct rusage usage) {
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// The memory is the most that any command has taken so far.
static void refused_cheaply(const char *arguments, const char *words) {
    double before = seconds_in(usage_of_commands());
    run_refused(arguments, words);
    struct rusage usage = usage_of_commands();
    double seconds = seconds_in(usage) - before;
    require(seconds < MOST_SECONDS && usage.ru_maxrss / 1024 < MOST_MEGABYTES, "sortie %s took %.2f s and %ld MB",
            arguments, seconds, usage.ru_maxrss / 1024);
}

static void write_repeated(const char *path, const char *start, const char *repeated, int count, const char *end) {
    FILE *file = fopen(path, "w");
    require(file, "%s cannot be written", path);
    fputs(start, file);
    while (count-- > 0)
        fputs(repeated, file);
    fputs(end, file);
    fclose(file);
}

static void huge_levels(void **state) {
    (void)state;
    write_text("wide.obj", "v 0 0 0\nv 0 0 1e6\nv 1e6 0 0\nf 1 2 3\n");
    refused_cheaply("bake wide.obj -o out.map", "1000000 by 1000000 m, too large");
    refused_cheaply("bake wide.obj -o out.map --as-is", "more than 1048576 tiles");
    write_text("thin.obj", "v 0 0 0\nv 1e6 0 1000001\nv 1e6 0 1e6\nf 1 2 3\n");
    refused_cheaply("bake thin.obj -o out.map", "more than 1048576 tiles");
    write_text("tall.obj", "v 0 0 0\nv 0 1e6 0\nv 1e6 0 0\nf 1 2 3\n");
    refused_cheaply("bake tall.obj -o out.map", "the limit is 16000 m");
    write_text("far.obj", "v 0 0 0\nv 0 0 1e9\nv 1e9 0 0\nf 1 2 3\n");
    refused_cheaply("bake far.obj -o out.map", "within 1e+07 m of the origin");
    write_text("slab.yaml", "shapes: {box: {center: [0, 0, 0], size: [1e6, 1, 1e6]}}");
    refused_cheaply("islands yard.map --markup slab.yaml", "more than 1048576 tiles");
}

static void fine_grids(void **state) {
    (void)state;
    write_text("field.obj", "v 0 0 0\nv 0 0 9000\nv 9000 0 0\nf 1 2 3\n");
    refused_cheaply("bake yard.obj -o out.map --cell 0.0001", "--cell: must be a number from 0.001");
    refused_cheaply("bake yard.obj -o out.map --cell 0.001", "use a larger cell");
    refused_cheaply("bake field.obj -o out.map --cell 0.01", "too large to bake with --cell 0.01");
    refused_cheaply("bake field.obj -o out.map --flight 0.4", "raise --flight-cell");
    refused_cheaply("islands yard.map --flight 0.4 --flight-cell 0.02 --flight-headroom 4000", "the most is 16384");
    refused_cheaply("image yard.map -o out.png --pixels-per-metre 10000", "lower --pixels-per-metre");
}

static void put_big_endian(unsigned char *bytes, uint32_t number) {
    for (int byte = 0; byte < 4; byte++)
        bytes[byte] = (unsigned char)(number >> (24 - 8 * byte));
}

// It ends where its pixels would start, so only a refusal from the header can name its size.
static void write_png_header(const char *path, uint32_t side) {
    unsigned char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDRwideHIGH\x10\0\0\0\0CRC.\0\0\0\0IDAT";
    enum { CHUNK = 12, WIDTH = 16, HEIGHT = 20, CHECKSUM = 29 };
    put_big_endian(png + WIDTH, side);
    put_big_endian(png + HEIGHT, side);
    put_big_endian(png + CHECKSUM, (uint32_t)crc32(0, png + CHUNK, CHECKSUM - CHUNK));
    write_bytes(path, png, sizeof png - 1);
}

static void huge_heightmaps(void **state) {
    (void)state;
    write_png_header("hills.png", 100000);
    refused_cheaply("bake hills.png -o out.map", "not 100000 by 100000");
    write_png_header("hills.png", 16385);
    refused_cheaply("bake hills.png -o out.map --heightmap-spacing 0.1", "134217728 in all");
    write_png_header("hills.png", 8193);
    refused_cheaply("bake hills.png -o out.map --heightmap-spacing 100", "check --heightmap-spacing");
}

static void huge_yaml(void **state) {
    (void)state;
    write_repeated("deep.yaml", "npcs: ", "[", 10000, "");
    refused_cheaply("run deep.yaml", "nested more than 32 deep");
    refused_cheaply("bake deep.yaml -o out.map", "nested more than 32 deep");
    write_repeated("deep.yaml", "links:\n", "- ", 10000, "end");
    refused_cheaply("islands yard.map --markup deep.yaml", "nested more than 32 deep");
    write_repeated("laughs.yaml", "- &a [ha]\n", "- &b [*a, *a, *a, *a]\n- &a [*b, *b, *b, *b]\n", 20, "");
    refused_cheaply("run laughs.yaml", "more than 1048576 values");
    write_repeated("horde.yaml", "level: yard.obj\nnpcs: [&a {at: gate}", ", *a", 200000, "]");
    refused_cheaply("run horde.yaml", "more than 128 MB");
    write_text("long.yaml", "level: yard.obj\n");
    assert_int_equal(truncate("long.yaml", 1 << 30), 0);
    refused_cheaply("run long.yaml", "larger than 64 MB");
}

// As a YAML library writes them, for each list that it meets twice.
static void thousands_of_anchors_are_read(void **state) {
    (void)state;
    FILE *file = fopen("anchors.yaml", "w");
    require(file, "it cannot be written");
    fputs("level: yard.map\nseconds: 0\nnpcs: []\nplayer:\n  route:\n", file);
    for (int anchor = 0; anchor < 5000; anchor++)
        fprintf(file, "  - &id%d [2, 0, 4]\n  - *id%d\n", anchor, anchor / 2);
    fclose(file);
    run_ok("run anchors.yaml");
}

static void write_with_huge_count(const char *seed, size_t offset, const Parser *parser, const char *path) {
    const uint32_t count = 0x7fffffff;
    FileBytes bytes = sample_read(seed);
    memcpy(bytes.data + offset, &count, sizeof count);
    if (parser->repair)
        parser->repair(bytes);
    write_bytes(path, bytes.data, bytes.size);
    free(bytes.data);
}

static void counts_that_promise_gigabytes(void **state) {
    (void)state;
    enum { MAP_LINKS = 62, CACHE_TILES = 12, FIRST_ENTRY = 13, SHARD_FLAGS = 32, SET_TILES = 8, TILE_POLYGONS = 24 };
    write_with_huge_count("yard.map", MAP_LINKS, &map_parser, "huge.map");
    refused_cheaply("islands huge.map", "invalid data near byte 66");
    write_with_huge_count("yard.cache", CACHE_TILES, &map_parser, "huge.cache");
    refused_cheaply("bake yard.obj -o out.map --cache huge.cache", "invalid data near byte 16");
    write_with_huge_count("fight.recording", FIRST_ENTRY, &recording_parser, "huge.recording");
    refused_cheaply("profile huge.recording", "invalid data near byte 17");
    write_with_huge_count("yard.shard", SHARD_FLAGS, &map_parser, "huge.shard");
    refused_cheaply("merge huge.shard -o out.map", "damaged or cut short");
    write_with_huge_count("narrow.set", SET_TILES, &detour_parser, "huge.set");
    refused_cheaply("islands huge.set", "cut short");
    write_with_huge_count("humped.tile", TILE_POLYGONS, &detour_parser, "huge.tile");
    refused_cheaply("islands huge.tile", "its header does not match its size");
    write_text("huge.ply", "ply\nformat binary_little_endian 1.0\nelement vertex 2000000000\nproperty float x\n"
                           "end_header\nfour");
    refused_cheaply("bake huge.ply -o out.map", "item 2 of 2000000000");
    const char glb[] = "glTF\2\0\0\0\xff\xff\xff\x7f\0\0\0\x70JSON{}  ";
    write_bytes("huge.glb", glb, sizeof glb - 1);
    refused_cheaply("bake huge.glb -o out.map", "a chunk of 1879048192 bytes has only 4");
}

// Each ends exactly on the border at X = 0, and so gives the one polygon across it two corners.
static void write_row_of_volumes(int count) {
    FILE *file = fopen("row.yaml", "w");
    require(file, "it cannot be written");
    fputs("areas: {name: mud}\nvolumes:\n", file);
    for (int index = 0; index < count; index++)
        fprintf(file, "- {areas: mud, box: {center: [0.026, 0, %g], size: [0.05, 1, 0.05]}}\n",
                25.0 * (index + 1) / count);
    fclose(file);
}

static void crowded_borders(void **state) {
    (void)state;
    write_text("flat.obj", "v -30 0 -5\nv -30 0 30\nv 30 0 30\nv 30 0 -5\nf 1 2 3 4\n");
    write_row_of_volumes(120);
    run_ok("bake flat.obj -o out.map --markup row.yaml");
    write_row_of_volumes(130);
    refused_cheaply("bake flat.obj -o out.map --markup row.yaml", "too many volumes or faces end on the border");
}

static int set_up(void **state) {
    struct rlimit seconds = {SECONDS_UNTIL_KILLED, SECONDS_UNTIL_KILLED};
    return setrlimit(RLIMIT_CPU, &seconds) == 0 ? enter_folder_of_seeds(state) : -1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huge_levels),
        cmocka_unit_test(fine_grids),
        cmocka_unit_test(huge_heightmaps),
        cmocka_unit_test(huge_yaml),
        cmocka_unit_test(thousands_of_anchors_are_read),
        cmocka_unit_test(counts_that_promise_gigabytes),
        cmocka_unit_test(crowded_borders),
    };
    return cmocka_run_group_tests(tests, set_up, leave_folder_of_seeds);
}
