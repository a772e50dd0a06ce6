// Plays a scenario and reports on it, for `run` and `demo`.
#ifndef SORTIE_CLI_PLAY_H
#define SORTIE_CLI_PLAY_H

#include "command.h"
#include "page.h"

#include "tools/scenario_source.h"

typedef struct PlayOptions {
    const char *seed, *seconds; // as typed; null keeps the scenario's
    const char *trace, *picture, *record, *telemetry, *view;
    uint32_t threads; // zero keeps the scenario's

    FileBytes *profiled; // if set, it takes a recording with every request, and nothing is printed
} PlayOptions;

OptionGroup play_option_group(PlayOptions *options);
OptionGroup play_thread_group(PlayOptions *options);

// Puts the seed and seconds into the scenario, and refuses outputs that cannot be written, before any long work.
bool play_apply_options(const PlayOptions *options, const char *input_path, Scenario *scenario, Failure *failure);

// Gives the scenario's names their meaning in the open map, and applies the options again.
bool play_bind_scenario(ScenarioFile *file, const MapSource *source, const PlayOptions *options, Failure *failure);

// `origin` says what the scenario was made from, and `level` names the map in the summary.
bool play_scenario(Invocation *invocation, const Scenario *scenario, PageGame origin, const char *level,
                   const MapSource *source, const PlayOptions *options);

// All of that, for the scenario that the first operand names.
bool play_file(Invocation *invocation, const PlayOptions *options);

#endif
