#include "world/watch/recorder.h"

#include "base/error.h"
#include "world/watch/figure.h"

enum {
    REEL_BYTES = 1 << 20,      // of an unbounded recording, which never copies more than this to grow
    MOST_REEL_BYTES = 1 << 30, // of a bounded one
    REELS_IN_MOST_BYTES = 8,   // since a reel's memory grows by doubling, and one is spare
    REELS_IN_KEPT_TIME = 2,
    LEAST_MOST_BYTES = 1 << 16,
    REVISIONS_FOR_EACH_SLOT = 16,
};
static const double TIME_SLACK = 1e-4; // seconds; so that three steps of a thirtieth make a tenth

void sortie_recorder_settings_init(sortie_recorder_settings *settings) {
    *settings = (sortie_recorder_settings){.size = sizeof *settings,
                                           .with_maps = true,
                                           .with_geometry = true,
                                           .with_layers = true,
                                           .figure_interval = 0.1F,
                                           .layer_interval = 1,
                                           .most_candidates = 24,
                                           .keep_seconds = INFINITY,
                                           .most_bytes = UINT64_MAX};
}

void sortie_incident_init(sortie_incident *incident) {
    *incident = (sortie_incident){.size = sizeof *incident, .name = "", .reason = ""};
}

static void destroy(const sortie_host *host, Recorder *recorder) {
    if (!recorder)
        return;
    for (uint32_t index = 0; index < recorder->notes.count; index++)
        srt_registry_release(host, &recorder->notes.items[index].tiles);
    for (uint32_t index = 0; index < recorder->reels.count; index++)
        ARRAY_RELEASE(host, recorder->reels.items[index].tape.bytes);
    ARRAY_RELEASE(host, recorder->notes);
    ARRAY_RELEASE(host, recorder->reels);
    ARRAY_RELEASE(host, recorder->maps.bytes);
    ARRAY_RELEASE(host, recorder->spare.bytes);
    ARRAY_RELEASE(host, recorder->sitters);
    srt_table_release(host, &recorder->revisions);
    srt_release(host, recorder);
}

static sortie_status check_settings(const sortie_recorder_settings *settings, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_recorder_settings, figure_interval, 0, 3600),
                                   FIELD_IN(sortie_recorder_settings, layer_interval, 0, 3600),
                                   FIELD_IN(sortie_recorder_settings, keep_seconds, 1, INFINITY),
                                   FIELD_IN(sortie_recorder_settings, most_bytes, LEAST_MOST_BYTES, INFINITY)};
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(fields), error);
}

sortie_status sortie_recorder_start(sortie_world *world, const sortie_recorder_settings *settings,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (settings)
        TRY(check_settings(settings, error));
    const sortie_host *host = &world->host;
    Recorder *recorder = ALLOCATE(host, Recorder, 1);
    if (!recorder)
        return FAIL_MEMORY(error);
    *recorder = (Recorder){.time = world->crowd.time, .maps.host = host, .spare.host = host};
    sortie_recorder_settings_init(&recorder->settings);
    if (settings)
        recorder->settings = *settings;
    if (!ARRAY_PUSH(host, recorder->reels, (Reel){recorder->spare, recorder->time}) ||
        !srt_recorder_copy_maps(world, recorder)) {
        destroy(host, recorder);
        return FAIL_MEMORY(error);
    }
    destroy(host, world->watchers.recorder);
    world->watchers.recorder = recorder;
    srt_watchers_attach(world);
    return SORTIE_OK;
}

void sortie_recorder_stop(sortie_world *world) {
    if (!world)
        return;
    destroy(&world->host, world->watchers.recorder);
    world->watchers.recorder = NULL;
    srt_watchers_attach(world);
}

static Reel *last_reel(const Recorder *recorder) {
    return &recorder->reels.items[recorder->reels.count - 1];
}

// After this nothing is left out for being as before.
static void forget_what_was_written(Recorder *recorder) {
    srt_table_clear(&recorder->revisions);
    srt_recorder_forget_maps(recorder);
    recorder->glimpses_due = recorder->whole_due = 0;
}

static bool is_bounded(const sortie_recorder_settings *settings) {
    return isfinite(settings->keep_seconds) || settings->most_bytes != UINT64_MAX;
}

static bool is_full(const Recorder *recorder, const Reel *reel) {
    const sortie_recorder_settings *settings = &recorder->settings;
    uint64_t room =
        is_bounded(settings) ? MIN(settings->most_bytes / REELS_IN_MOST_BYTES, (uint64_t)MOST_REEL_BYTES) : REEL_BYTES;
    return reel->tape.bytes.count >= room ||
           recorder->time - reel->start >= settings->keep_seconds / REELS_IN_KEPT_TIME;
}

// Leaves room for the reel that is about to begin.
static void drop_old_reels(Recorder *recorder) {
    Reel *reels = recorder->reels.items;
    uint64_t most = recorder->settings.most_bytes, total = 2 * (most / REELS_IN_MOST_BYTES);
    for (uint32_t index = 0; index < recorder->reels.count; index++)
        total += reels[index].tape.bytes.capacity;
    while (recorder->reels.count > 1 &&
           (total > most || recorder->time - reels[1].start >= recorder->settings.keep_seconds)) {
        total -= reels->tape.bytes.capacity;
        ARRAY_RELEASE(recorder->spare.host, recorder->spare.bytes);
        recorder->spare = reels->tape;
        memmove(reels, reels + 1, --recorder->reels.count * sizeof *reels);
    }
}

static bool change_reel_if_full(Recorder *recorder) {
    if (!is_full(recorder, last_reel(recorder)))
        return true;
    drop_old_reels(recorder);
    Tape *spare = &recorder->spare;
    spare->bytes.count = 0;
    if (!ARRAY_RESERVE(spare->host, spare->bytes, last_reel(recorder)->tape.bytes.count) ||
        !ARRAY_PUSH(spare->host, recorder->reels, (Reel){*spare, recorder->time}))
        return false;
    *spare = (Tape){.host = spare->host};
    if (is_bounded(&recorder->settings))
        forget_what_was_written(recorder);
    return true;
}

static void add_frame(Tape *tape, const sortie_frame *frame, double time) {
    uint32_t entry = tape_open_entry(tape, ENTRY_FRAME);
    unsigned char *at = tape_extend(tape, FRAME_HEAD_SIZE + (size_t)frame->request_count * REQUEST_SIZE);
    if (at)
        at = put_frame(at, frame, time);
    for (uint32_t index = 0; at && index < frame->request_count; index++)
        at = put_request(at, &frame->requests[index]);
    tape_close_part(tape, entry);
}

static void hasten(Recorder *recorder, uint64_t actor) {
    if (actor && pool_slot_of(actor) < recorder->sitters.count)
        recorder->sitters.items[pool_slot_of(actor)].due = 0;
}

static void add_events(const Crowd *crowd, Recorder *recorder, Tape *tape) {
    for (uint32_t index = 0; index < crowd->events.count; index++) {
        const sortie_event *event = &crowd->events.items[index];
        srt_tape_add_incident(tape,
                              &(sortie_incident){.name = sortie_event_kind_get_name(event->kind),
                                                 .reason = event->reason ? sortie_reason_get_name(event->reason) : "",
                                                 .actor = {event->agent.id},
                                                 .other = event->other,
                                                 .from = event->position,
                                                 .to = event->position});
        if (recorder->settings.with_layers && event->kind != SORTIE_EVENT_ACTION_OFFERED) // as each shot is
            hasten(recorder, event->agent.id);
    }
}

static void add_glimpses(const sortie_world *world, Tape *tape) {
    const Pool *bodies = &world->crowd.agents;
    uint32_t entry = tape_open_entry(tape, ENTRY_GLIMPSES);
    unsigned char *at = tape_extend(tape, (size_t)bodies->live_count * GLIMPSE_SIZE);
    for (uint32_t slot = 0, count = at ? pool_slot_count(bodies) : 0; slot < count; slot++) {
        if (!pool_at(bodies, slot))
            continue;
        sortie_figure figure;
        world_glimpse(world, slot, &figure);
        at = put_glimpse(at, &figure);
    }
    tape_close_part(tape, entry);
}

static void add_subject(const sortie_world *world, Recorder *recorder, const Agent *body, Tape *tape) {
    sortie_figure figure = {.actor = body ? crowd_id(&world->crowd, body) : 0, .name = ""};
    if (body)
        srt_world_identify(world, body, &figure);
    uint32_t entry = tape_open_entry(tape, ENTRY_SUBJECT);
    tape_add_identity(tape, &figure);
    if (recorder->settings.with_layers)
        srt_world_describe(world, body,
                           &(sortie_sketch){.tape = tape,
                                            .revisions = &recorder->revisions,
                                            .most_candidates = recorder->settings.most_candidates});
    tape_close_part(tape, entry);
}

// Each body has its own beat, by its slot, so that every step describes about as many.
static double next_beat(const Recorder *recorder, uint32_t slot) {
    double interval = recorder->settings.layer_interval, offset = (double)(slot * GOLDEN_GAMMA >> 11) * 0x1p-53;
    return interval > 0 ? (floor((recorder->time + TIME_SLACK) / interval - offset) + 1 + offset) * interval : 0;
}

static void add_subjects(const sortie_world *world, Recorder *recorder, Tape *tape) {
    const Pool *bodies = &world->crowd.agents;
    while (recorder->sitters.count < pool_slot_count(bodies) && !tape->failed)
        tape->failed |= !ARRAY_PUSH(&world->host, recorder->sitters, (Sitter){0});
    if (recorder->revisions.count > REVISIONS_FOR_EACH_SLOT * (recorder->sitters.count + 1))
        srt_table_clear(&recorder->revisions); // most are of bodies that have gone
    double now = recorder->time + TIME_SLACK;
    for (uint32_t slot = 0, count = tape->failed ? 0 : pool_slot_count(bodies); slot < count; slot++) {
        Sitter *sitter = &recorder->sitters.items[slot];
        if ((sitter->due > now && sitter->id == pool_id_at(bodies, slot)) || !pool_at(bodies, slot))
            continue;
        *sitter = (Sitter){pool_id_at(bodies, slot), next_beat(recorder, slot)};
        add_subject(world, recorder, pool_at(bodies, slot), tape);
    }
}

static bool falls_due(const Recorder *recorder, double *due, double interval) {
    if (*due > recorder->time + TIME_SLACK)
        return false;
    *due = recorder->time + interval;
    return true;
}

bool srt_recorder_take_step(sortie_world *world, Recorder *recorder) {
    recorder->time += world->crowd.seconds;
    if (!srt_recorder_copy_maps(world, recorder) || !change_reel_if_full(recorder))
        return false;
    Tape *tape = &last_reel(recorder)->tape;
    uint32_t start = tape->bytes.count;
    add_frame(tape, &world->watchers.last_frame, recorder->time);
    add_events(&world->crowd, recorder, tape);
    if (falls_due(recorder, &recorder->glimpses_due, recorder->settings.figure_interval))
        add_glimpses(world, tape);
    add_subjects(world, recorder, tape);
    if (falls_due(recorder, &recorder->whole_due, recorder->settings.layer_interval / 2)) {
        add_subject(world, recorder, NULL, tape);
        srt_recorder_note_maps(world, recorder, tape);
    }
    if (!tape->failed)
        return true;
    tape->bytes.count = start;
    tape->failed = false;
    recorder->sitters.count = 0;
    forget_what_was_written(recorder);
    return false;
}

sortie_status sortie_recorder_add_incident(sortie_world *world, const sortie_incident *incident, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_STRUCT(incident, error));
    TRY(CHECK_POINTER(incident->name, error));
    TRY(CHECK_POINTER(incident->reason, error));
    TRY(srt_check_position("incident.from", incident->from, error));
    TRY(srt_check_position("incident.to", incident->to, error));
    if (!world->watchers.recorder)
        return SORTIE_OK;
    Tape *tape = &last_reel(world->watchers.recorder)->tape;
    uint32_t start = tape->bytes.count;
    srt_tape_add_incident(tape, incident);
    if (!tape->failed)
        return SORTIE_OK;
    tape->bytes.count = start;
    tape->failed = false;
    return FAIL_MEMORY(error);
}

sortie_status sortie_recorder_save(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                                   sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_POINTER(size, error));
    const Recorder *recorder = world->watchers.recorder;
    if (!recorder)
        return FAIL(error, SORTIE_ERROR_STATE, "the world is not being recorded");
    Writer writer = writer_make(bytes, capacity);
    srt_writer_open(&writer, srt_recording_magic, RECORDING_VERSION);
    srt_write_bytes(&writer, recorder->maps.bytes.items, recorder->maps.bytes.count);
    for (const Reel *reel = recorder->reels.items; reel <= last_reel(recorder); reel++)
        srt_write_bytes(&writer, reel->tape.bytes.items, reel->tape.bytes.count);
    return srt_writer_close(&writer, size, error);
}
