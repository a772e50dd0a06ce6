#include "play.h"

#include "tools/text.h"

#include <stdlib.h>

static const Option thread_option_table[] = {
    {"threads", "N", OPTION_COUNT, offsetof(PlayOptions, threads),
     "threads for baking and stepping; the result is the same with any number", 1, WORKERS_MAX_THREADS},
    {0},
};

OptionGroup play_thread_group(PlayOptions *options) {
    return (OptionGroup){"Threads", thread_option_table, options};
}

static bool open_level(Invocation *invocation, const ScenarioFile *file, const MapOptions *options, MapSource *source) {
    return invocation_open_map(invocation, file->level, options, source) ||
           REFUSE_WITHIN(&invocation->failure, "%s: level", file->document.name);
}

bool play_file(Invocation *invocation, const PlayOptions *options) {
    FileBytes text = {0};
    Failure *failure = &invocation->failure;
    if (!text_read_yaml(invocation->operands[0], &text, failure))
        return false;
    const char *path = invocation->operands[0];
    ScenarioFile file;
    MapOptions map_options = map_options_default();
    MapSource source = {0};
    bool ready = scenario_source_read(path, text, &file, &map_options, failure) &&
                 play_apply_options(options, path, &file.scenario, failure);
    map_options.for_bubbles = ready && !scenario_bakes_ahead(&file.scenario);
    if (options->threads > 0)
        map_options.threads = options->threads;
    bool played = ready && open_level(invocation, &file, &map_options, &source) &&
                  play_bind_scenario(&file, &source, options, failure) &&
                  play_scenario(invocation, &file.scenario, (PageGame){.scenario = file.document.root}, file.level,
                                &source, options);
    map_source_close(&source);
    map_options_release(&map_options);
    config_free(&file.document);
    free(text.data);
    return played;
}

static bool run(Invocation *invocation) {
    PlayOptions options = {0};
    const OptionGroup groups[] = {play_option_group(&options), play_thread_group(&options), {0}};
    return invocation_parse(invocation, groups) && play_file(invocation, &options);
}

const Command run_command = {
    .name = "run",
    .synopsis = "SCENARIO",
    .summary = "Play a scenario and report how its NPCs fared.",
    .details = "A scenario is a YAML file; see docs/scenarios.md and the examples in demos/.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
