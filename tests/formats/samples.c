#include "formats/samples.h"

#include "config/scenario_file.h"
#include "sandbox/sandbox.h"
#include "support/check.h"
#include "tools/cache_file.h"
#include "tools/map_markup.h"
#include "tools/routes/baseline.h"
#include "tools/shards/shards.h"
#include "tools/telemetry/database.h"
#include "tools/text.h"

#include <sortie/graph.h>

enum { MOST_BYTES = 1 << 20 };

// The call passes `&failure`, which the macro declares.
#define assert_done(call)                                                                                              \
    do {                                                                                                               \
        Failure failure;                                                                                               \
        require(call, "%s failed: %s", #call, failure.message);                                                        \
    } while (0)

// For the library's calls that save, given the arguments that come before the buffer.
#define SAVE_AS(path, save, ...)                                                                                       \
    do {                                                                                                               \
        uint64_t size = 0;                                                                                             \
        void *bytes = memory_allocate(MOST_BYTES, 1);                                                                  \
        assert_ok(save(__VA_ARGS__, bytes, MOST_BYTES, &size, &error));                                                \
        assert_done(file_write(path, bytes, size, &failure));                                                          \
        free(bytes);                                                                                                   \
    } while (0)

FileBytes sample_read(const char *path) {
    FileBytes bytes;
    assert_done(file_read(path, &bytes, &failure));
    return bytes;
}

sortie_map *sample_load_map(const sortie_host *host, const char *path) {
    FileBytes bytes = sample_read(path);
    sortie_map *map = NULL;
    assert_ok(sortie_map_load(host, bytes.data, bytes.size, &map, &error));
    free(bytes.data);
    return map;
}

sortie_status sample_create_world(const sortie_host *host, sortie_map *map, sortie_world **world, sortie_error *error) {
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    sortie_status status = sortie_world_create(host, NULL, world, error);
    if (status == SORTIE_OK)
        status = sortie_filter_settings_take_labels(&costs, map, error);
    return status == SORTIE_OK ? sortie_terrain_add(*world, map, &costs, &(sortie_terrain){0}, error) : status;
}

static void copy_sources(void) {
    static const char *const names[] = {"yard.obj",     "markup.yaml", "fight.yaml",   "hunt.yaml",
                                        "errands.yaml", "sizes.yaml",  "manifest.yaml"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char *path = text_format("%s/sources/%s", SORTIE_FORMATS, names[index]);
        FileBytes bytes = sample_read(path);
        assert_done(file_write(names[index], bytes.data, bytes.size, &failure));
        free(bytes.data);
        free(path);
    }
}

static MapOptions marked_up_options(void) {
    MapOptions options = map_options_default();
    options.threads = 1;
    options.cell = SAMPLE_CELL;
    options.auto_links = true;
    LIST_APPEND(options.markup, memory_copy_text("markup.yaml"));
    assert_ok(sortie_tile_cache_create(NULL, &options.cache, &error));
    return options;
}

static void release_options(MapOptions *options) {
    sortie_tile_cache_destroy(options->cache);
    map_options_release(options);
}

// South of the yard.
static void add_knoll(sortie_geometry *geometry) {
    sortie_heightmap knoll;
    sortie_heightmap_init(&knoll);
    knoll.columns = knoll.rows = 3;
    knoll.spacing = 2;
    knoll.heights = (const float[]){0, 0, 0, 0, 0.5F, 0, 0, 0, 0};
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = (sortie_vec3){4, 0, 16};
    assert_ok(sortie_geometry_add_heightmap(geometry, &knoll, &placement, NULL, &error));
}

static void write_routes(const sortie_map *map) {
    Baseline baseline = {.search.nearest = true};
    LIST_APPEND(baseline.search.costs, memory_copy_text("mud=2"));
    LIST_APPEND(baseline.surveys, (Survey){.map_name = memory_copy_text("yard.map"), .map_number = 1});
    survey_add_places(baseline.surveys.items, map);
    assert_done(survey_walk(baseline.surveys.items, map, &baseline.search, &failure));
    assert_done(baseline_write(&baseline, "yard.routes", &failure));
    baseline_release(&baseline);
}

static void write_map(void) {
    MapOptions options = marked_up_options();
    options.coarse_graph = true;
    options.flight = 0.4F;
    options.flight_cell = 0.5F;
    options.flight_headroom = 2;
    Level level;
    MapSource source = {0};
    assert_done(level_load(NULL, "yard.obj", NULL, &level, &failure));
    add_knoll(level.geometry);
    assert_done(map_source_bake_level("yard.obj", &level, &options, NULL, &source, &failure));
    assert_done(map_save_file(source.map, true, "yard.map", &failure));
    assert_done(cache_save_file(options.cache, "yard.cache", &failure));
    SAVE_AS("yard.tile", sortie_map_save_tile, source.map, 0, 0);
    SAVE_AS("yard.graph", sortie_graph_save, sortie_map_get_roads(source.map));
    write_routes(source.map);
    map_source_close(&source);
    level_release(&level);
    release_options(&options);
}

static void write_shard(void) {
    MapOptions options = marked_up_options();
    MapSource source;
    assert_done(shard_bake("yard.obj", &options, (Shard){1, 1}, "yard.shard", &source, &failure));
    map_source_close(&source);
    release_options(&options);
}

static void save_world(const char *name, const char *extension, const sortie_world *world,
                       sortie_status (*save)(const sortie_world *, void *, uint64_t, uint64_t *, sortie_error *)) {
    char *path = text_format("%s.%s", name, extension);
    SAVE_AS(path, save, world);
    free(path);
}

static void play_and_save(const char *name, const Scenario *scenario, sortie_map *map) {
    Sandbox *sandbox = NULL;
    assert_ok(sandbox_create(scenario, map, NULL, &sandbox, &error));
    sortie_recorder_settings settings;
    sortie_recorder_settings_init(&settings);
    settings.most_candidates = 2;
    assert_ok(sortie_recorder_start(sandbox_get_world(sandbox), &settings, &error));
    for (uint32_t step = 0; step < sandbox_get_status(sandbox).total_steps; step++)
        assert_ok(sandbox_step(sandbox, &error));
    save_world(name, "snapshot", sandbox_get_world(sandbox), sortie_world_save);
    save_world(name, "facts", sandbox_get_world(sandbox), sortie_world_save_facts);
    save_world(name, "recording", sandbox_get_world(sandbox), sortie_recorder_save);
    sandbox_destroy(sandbox);
}

void sample_play(const char *name) {
    char *path = text_format("%s.yaml", name);
    FileBytes text = sample_read(path);
    ScenarioFile file;
    require(scenario_file_parse(&file, path, text.data, text.size), "%s", file.document.message);
    MapOptions options = map_options_default();
    options.threads = 1;
    options.inline_markup = file.markup.node ? &file.markup : NULL;
    MapSource source;
    assert_done(map_source_open("yard.map", &options, &source, &failure));
    require(scenario_file_bind(&file, source.map), "%s", file.document.message);
    file.scenario.markup = &source.markup->all;
    play_and_save(name, &file.scenario, source.map);
    map_source_close(&source);
    config_free(&file.document);
    free(text.data);
    free(path);
}

static void write_telemetry(void) {
    sortie_recording *recording = NULL;
    assert_done(recording_read("fight.recording", &recording, &failure));
    remove("fight.db");
    Database database;
    Failure failure;
    if (database_open(&database, "fight.db", true, &failure))
        database_add_run(&database, recording, "fight.yaml", &(TelemetryCounts){0});
    require(database_close(&database), "%s", failure.message);
    sortie_recording_destroy(recording);
}

void samples_write(void) {
    copy_sources();
    write_map();
    write_shard();
    sample_play("fight");
    write_telemetry();
}
