// Scenarios, markup and manifests, told apart by their keys. No file that they name is opened: the level is the yard.
#include "formats/samples.h"
#include "fuzz/exercise.h"
#include "fuzz/parser.h"
#include "sandbox/sandbox.h"
#include "support/check.h"
#include "tools/manifest.h"
#include "tools/map_markup.h"
#include "tools/scenario_source.h"
#include "tools/text.h"

enum { MOST_STEPS = 12 };

static const char name[] = "tried.yaml";

static bool bake_yard(MapOptions *options, MapSource *source, Failure *failure) {
    text_list_release(&options->markup);
    options->cell = fmaxf(options->cell, SAMPLE_CELL);
    options->flight_cell = fmaxf(options->flight_cell, 2 * SAMPLE_CELL);
    Level level;
    require(level_load(rationed_host(), "yard.obj", NULL, &level, failure), "%s", failure->message);
    bool baked = map_source_bake_level("yard.obj", &level, options, NULL, source, failure);
    level_release(&level);
    return baked;
}

static bool play(ScenarioFile *file, const MapSource *source, Failure *failure) {
    if (!scenario_file_bind(file, source->map))
        return REFUSE(failure, "%s", file->document.message);
    file->scenario.markup = &source->markup->all;
    Sandbox *sandbox = NULL;
    sortie_error error;
    sortie_status status =
        sandbox_create(&file->scenario, source->map, &(SandboxHooks){.host = rationed_host()}, &sandbox, &error);
    for (int step = 0; step < MOST_STEPS && status == SORTIE_OK; step++)
        status = sandbox_step(sandbox, &error);
    sandbox_destroy(sandbox);
    return succeeded(status, &error, failure);
}

static bool try_scenario(FileBytes text, Failure *failure) {
    ScenarioFile file;
    MapOptions options = map_options_default();
    MapSource source = {0};
    bool read = scenario_source_read(name, text, &file, &options, failure);
    options.for_bubbles = read && !scenario_bakes_ahead(&file.scenario);
    bool played = read && bake_yard(&options, &source, failure) && play(&file, &source, failure);
    map_source_close(&source);
    map_options_release(&options);
    config_free(&file.document);
    return played;
}

static bool try_markup(ConfigDocument *document, Failure *failure) {
    MapOptions options = map_options_default();
    options.inline_markup = &(MarkupSource){document, document->root};
    MapSource source = {0};
    bool baked = bake_yard(&options, &source, failure);
    if (baked)
        exercise_map(source.map);
    map_source_close(&source);
    map_options_release(&options);
    return baked;
}

static bool try_manifest(FileBytes text, Failure *failure) {
    require(file_write(name, text.data, text.size, failure), "%s", failure->message);
    Manifest manifest;
    LevelOptions options = level_default_options();
    bool loaded = manifest_read(name, &manifest, failure);
    for (uint32_t index = 0; loaded && index < manifest.file_count; index++) {
        Level part;
        manifest.files[index].path = "yard.obj";
        loaded = manifest_load_file(NULL, &manifest, index, &options, &part, failure);
        level_release(&part);
    }
    manifest_release(&manifest);
    return loaded;
}

static bool try_text(FileBytes text, Failure *failure) {
    ConfigDocument document;
    bool accepted = config_parse(&document, name, text.data, text.size) || REFUSE(failure, "%s", document.message);
    if (accepted && config_find(document.root, "level"))
        accepted = try_scenario(text, failure);
    else if (accepted)
        accepted = config_find(document.root, "files") ? try_manifest(text, failure) : try_markup(&document, failure);
    config_free(&document);
    return accepted;
}

static bool attempt(FileBytes bytes, Failure *failure) {
    FileBytes text = {memory_allocate(bytes.size + 1, 1), bytes.size};
    memcpy(text.data, bytes.data, bytes.size);
    bool accepted = text_decode(&text, failure) && try_text(text, failure);
    free(text.data);
    return accepted;
}

static const char *const seeds[] = {"fight.yaml",    "hunt.yaml", "errands.yaml", "sizes.yaml", "markup.yaml",
                                    "manifest.yaml", NULL};

const Parser scenario_parser = {.name = "scenarios", .seeds = seeds, .is_text = true, .attempt = attempt};
