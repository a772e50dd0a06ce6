// Recording a scenario as it plays, for whichever of the options need that.
#ifndef SORTIE_CLI_PLAY_RECORD_H
#define SORTIE_CLI_PLAY_RECORD_H

#include "play.h"

#include "sandbox/sandbox.h"

// Refuses files that cannot be written, before any long work.
bool play_check_records(const PlayOptions *options, const char *input_path, Failure *failure);

sortie_status play_start_recording(const PlayOptions *options, const Sandbox *sandbox, sortie_error *error);

// The page lacks only what the run has made. Its title also names the run in the telemetry.
bool play_save_recording(const PlayOptions *options, const Sandbox *sandbox, Page page, Failure *failure);

#endif
