#include "play_record.h"

#include "tools/progress.h"
#include "tools/telemetry/database.h"

#include <stdlib.h>

static const float usual_layer_interval = 0.5F, page_layer_interval = 0.1F; // seconds

static double read_clock(void *user) {
    (void)user;
    return clock_seconds();
}

bool play_check_records(const PlayOptions *options, const char *input_path, Failure *failure) {
    if ((options->record && !output_check(options->record, input_path, failure)) ||
        (options->view && !page_check(options->view, input_path, failure)))
        return false;
    if (!options->telemetry)
        return true;
    Database database;
    database_open(&database, options->telemetry, true, failure);
    return database_close(&database);
}

static bool is_recorded(const PlayOptions *options) {
    return options->record || options->telemetry || options->profiled || options->view;
}

sortie_status play_start_recording(const PlayOptions *options, const Sandbox *sandbox, sortie_error *error) {
    if (!is_recorded(options))
        return SORTIE_OK;
    sortie_profile_settings profile;
    sortie_profile_settings_init(&profile);
    profile.clock = read_clock;
    profile.rays = options->profiled || options->view;
    sortie_recorder_settings settings;
    sortie_recorder_settings_init(&settings);
    settings.with_maps = settings.with_layers = options->record || options->view;
    settings.most_candidates = UINT32_MAX;
    settings.layer_interval = options->view ? page_layer_interval : usual_layer_interval;
    sortie_status status = sortie_profile_configure(sandbox_get_world(sandbox), &profile, error);
    return status == SORTIE_OK ? sortie_recorder_start(sandbox_get_world(sandbox), &settings, error) : status;
}

static bool add_telemetry(const char *path, FileBytes bytes, const char *name, Failure *failure) {
    sortie_recording *recording = NULL;
    if (!recording_load(bytes, name, &recording, failure))
        return false;
    Database database;
    if (database_open(&database, path, true, failure))
        database_add_run(&database, recording, name, &(TelemetryCounts){0});
    sortie_recording_destroy(recording);
    return database_close(&database);
}

static bool write_page(const char *path, const Sandbox *sandbox, Page page, FileBytes recording, Failure *failure) {
    uint64_t hash = sortie_world_get_hash(sandbox_get_world(sandbox));
    page.recording = recording;
    page.game.steps = sandbox_get_status(sandbox).steps;
    page.game.hash = &hash;
    return page_write(&page, path, failure);
}

bool play_save_recording(const PlayOptions *options, const Sandbox *sandbox, Page page, Failure *failure) {
    if (!is_recorded(options))
        return true;
    void *data = NULL;
    uint64_t size = 0;
    sortie_error error;
    bool saved =
        succeeded(sandbox_save_recording(sandbox, &data, &size, &error), &error, failure) &&
        (!options->record || file_write(options->record, data, size, failure)) &&
        (!options->telemetry || add_telemetry(options->telemetry, (FileBytes){data, size}, page.title, failure)) &&
        (!options->view || write_page(options->view, sandbox, page, (FileBytes){data, size}, failure));
    if (options->profiled)
        *options->profiled = (FileBytes){data, size};
    else
        free(data);
    return saved;
}
