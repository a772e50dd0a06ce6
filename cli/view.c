#include "play.h"

#include "tools/recording_file.h"

#include <stdlib.h>

static const Option view_options[] = {
    {"output", "FILE.html", OPTION_TEXT, offsetof(PlayOptions, view), "the file to write", 0, 0},
    {0},
};

// Who is there to play against on a map that comes with no scenario.
static const StagedCast usual_cast = {.fight = {.reds = 5, .has_player = true}};

static bool view_map(Invocation *invocation, MapOptions *options, const char *output) {
    Failure *failure = &invocation->failure;
    MapSource source = {0};
    Page page = {.title = invocation->operands[0], .game = {.cast = &usual_cast, .seed = scenario_default().seed}};
    options->allow_empty = true;
    bool written = invocation_open_map(invocation, page.title, options, &source) &&
                   map_save_bytes(source.map, true, &page.saved_map, failure);
    page.map = source.map;
    written = written && page_write(&page, output, failure);
    free(page.saved_map.data);
    map_source_close(&source);
    return written;
}

// It is loaded here too, so that a damaged one is refused now, and not by the page.
static bool view_recording(const char *path, const char *output, Failure *failure) {
    Page page = {.title = path};
    sortie_recording *recording = NULL;
    sortie_error error;
    bool sound = file_read(path, &page.recording, failure) && recording_load(page.recording, path, &recording, failure);
    for (uint32_t terrain = sound ? recording_get_info(recording).terrain_count : 0; sound && terrain > 0; terrain--)
        sound = succeeded(sortie_recording_get_map(recording, (sortie_terrain){terrain}, SORTIE_MAX_COORDINATE,
                                                   &page.map, &error),
                          &error, failure) ||
                REFUSE_WITHIN(failure, "%s", path);
    bool written = sound && page_write(&page, output, failure);
    sortie_recording_destroy(recording);
    free(page.recording.data);
    return written;
}

static bool is_scenario(const char *path) {
    return file_has_extension(path, ".yaml") || file_has_extension(path, ".yml") || file_has_extension(path, ".json");
}

static bool view(Invocation *invocation, const PlayOptions *options, MapOptions *map_options) {
    Failure *failure = &invocation->failure;
    const char *path = invocation->operands[0];
    if (!options->view)
        return REFUSE(failure, "view needs -o FILE.html, the file to write");
    if (!page_check(options->view, path, failure))
        return false;
    bool is_recording = file_is_recording(path);
    if (!is_recording && is_scenario(path))
        return play_file(invocation, options);
    if (!(is_recording ? view_recording(path, options->view, failure)
                       : view_map(invocation, map_options, options->view)))
        return false;
    if (invocation->json)
        print_json(json_object());
    else
        printf("Debugger: %s\n", options->view);
    return true;
}

static bool run_view(Invocation *invocation) {
    PlayOptions options = {0};
    MapOptions map_options = map_options_default();
    const OptionGroup groups[] = {
        {"Page", view_options, &options}, play_option_group(&options), map_option_group(&map_options), {0}};
    bool done = invocation_parse(invocation, groups) && view(invocation, &options, &map_options);
    map_options_release(&map_options);
    return done;
}

const Command view_command = {
    .name = "view",
    .synopsis = "MAP|RECORDING|SCENARIO -o FILE.html",
    .summary = "Write the debugger, with all that it needs, as one page that opens offline.",
    .details = "A scenario (.yaml, .yml or .json) is run first, and the page holds its recording too.\nIts level is "
               "baked as its own `bake` key says.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_view,
};
