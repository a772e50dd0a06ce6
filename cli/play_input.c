#include "play_record.h"

#include "tools/map_markup.h"

#include <stdlib.h>

static const Option play_option_table[] = {
    {"seed", "N", OPTION_TEXT, offsetof(PlayOptions, seed), "in place of the scenario's seed", 0, 0},
    {"seconds", "S", OPTION_TEXT, offsetof(PlayOptions, seconds), "in place of the scenario's length", 0, 0},
    {"trace", "FILE.jsonl", OPTION_TEXT, offsetof(PlayOptions, trace), "write positions and events", 0, 0},
    {"picture", "FILE.png", OPTION_TEXT, offsetof(PlayOptions, picture), "draw the tracks on the map", 0, 0},
    {"record", "FILE", OPTION_TEXT, offsetof(PlayOptions, record), "write a recording, for `view` and `profile`", 0, 0},
    {"view", "FILE.html", OPTION_TEXT, offsetof(PlayOptions, view), "write the debugger, with this run in it", 0, 0},
    {"telemetry", "FILE.db", OPTION_TEXT, offsetof(PlayOptions, telemetry),
     "add path requests and footprints to a database", 0, 0},
    {0},
};

OptionGroup play_option_group(PlayOptions *options) {
    return (OptionGroup){"Playing", play_option_table, options};
}

static bool replace_setting(const Option *option, const char *value, Scenario *scenario, Failure *failure) {
    return !value || option_set(option, scenario, value, failure) || REFUSE_WITHIN(failure, "--%s", option->name);
}

bool play_apply_options(const PlayOptions *options, const char *input_path, Scenario *scenario, Failure *failure) {
    static const Option seed = {.name = "seed", .kind = OPTION_SEED, .offset = offsetof(Scenario, seed)};
    static const Option seconds = {
        .name = "seconds", .kind = OPTION_DOUBLE, .offset = offsetof(Scenario, seconds), .most = SCENARIO_MAX_SECONDS};
    return replace_setting(&seed, options->seed, scenario, failure) &&
           replace_setting(&seconds, options->seconds, scenario, failure) &&
           (!options->trace || output_check(options->trace, input_path, failure)) &&
           (!options->picture || output_check(options->picture, input_path, failure)) &&
           play_check_records(options, input_path, failure);
}

bool play_bind_scenario(ScenarioFile *file, const MapSource *source, const PlayOptions *options, Failure *failure) {
    if (!scenario_file_bind(file, source->map))
        return REFUSE(failure, "%s", file->document.message);
    file->scenario.markup = &source->markup->all;
    return play_apply_options(options, file->document.name, &file->scenario, failure);
}
