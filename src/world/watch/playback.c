#include "world/watch/playback.h"

#include "base/error.h"
#include "base/pool.h"

static const double TIME_SLACK = 1e-6;
static const double LEAP_SPEED = 50; // metres a second: a body that went faster was put there

uint32_t srt_entries_count_until(const Entries *entries, double time) {
    uint32_t low = 0;
    for (uint32_t high = entries->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (entries->items[middle].time <= time + TIME_SLACK)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void sortie_recording_info_init(sortie_recording_info *info) {
    *info = (sortie_recording_info){.size = sizeof *info};
}

sortie_status sortie_recording_get_info(const sortie_recording *recording, sortie_recording_info *info,
                                        sortie_error *error) {
    TRY(CHECK_POINTER(recording, error));
    TRY(CHECK_STRUCT(info, error));
    const Entries *frames = &recording->frames;
    info->frame_count = frames->count;
    info->terrain_count = recording->maps.count;
    info->start = frames->count ? frames->items[0].time : 0;
    info->end = frames->count ? frames->items[frames->count - 1].time : 0;
    return SORTIE_OK;
}

// Takes the description that was current, or else the first. Null for a subject that has none.
static const History *identify(const sortie_recording *recording, double time, sortie_figure *figure, uint32_t *place) {
    const History *history = registry_get(&recording->subjects, figure->actor);
    figure->name = "";
    if (!history)
        return NULL;
    *place = MAX(srt_entries_count_until(&history->entries, time), 1U) - 1;
    Reader reader = recording_open(recording, history->entries.items[*place]);
    srt_read_identity(&reader, figure);
    return history;
}

const char *sortie_recording_get_name(const sortie_recording *recording, sortie_actor actor) {
    sortie_figure figure = {.actor = actor.id, .name = ""};
    uint32_t place;
    if (recording)
        identify(recording, INFINITY, &figure, &place);
    return figure.name;
}

static Reader open_layers(const sortie_recording *recording, Entry entry) {
    Reader reader = recording_open(recording, entry);
    srt_read_identity(&reader, &(sortie_figure){0});
    return reader;
}

static bool is_as_before(const Reader *strokes) {
    return reader_has_more(strokes) && strokes->bytes[strokes->offset] == STROKE_AS_BEFORE;
}

// The strokes that a layer last had before a description.
static Reader find_earlier(const sortie_recording *recording, const History *history, uint32_t place,
                           const char *name) {
    while (place-- > 0) {
        for (Reader layers = open_layers(recording, history->entries.items[place]); reader_has_more(&layers);) {
            bool is_it = strcmp(srt_read_text(&layers), name) == 0;
            Reader strokes = srt_read_part(&layers);
            if (is_it && !is_as_before(&strokes))
                return strokes;
        }
    }
    return (Reader){0};
}

static void draw_subject(sortie_recording *recording, double time, sortie_figure *figure, const sortie_canvas *canvas) {
    uint32_t place = 0;
    const History *history = identify(recording, time, figure, &place);
    if (figure->actor && canvas->figure)
        canvas->figure(canvas->user, figure);
    if (!history)
        return;
    for (Reader layers = open_layers(recording, history->entries.items[place]); reader_has_more(&layers);) {
        const char *name = srt_read_text(&layers);
        Reader strokes = srt_read_part(&layers);
        if (!canvas->layer || canvas->layer(canvas->user, name, figure->actor))
            srt_player_play(&recording->player,
                            is_as_before(&strokes) ? find_earlier(recording, history, place, name) : strokes, canvas);
    }
}

// Both lists are by slot, so one pass over the later finds each body.
static void move_toward(Reader *later, double elapsed, double interval, sortie_figure *figure) {
    for (Reader ahead = *later; reader_has_more(&ahead); *later = ahead) {
        sortie_figure next;
        srt_read_glimpse(&ahead, &next);
        if (pool_slot_of(next.actor) < pool_slot_of(figure->actor))
            continue;
        if (next.actor == figure->actor && vec3_distance(figure->position, next.position) < LEAP_SPEED * interval) {
            figure->position = vec3_lerp(figure->position, next.position, MAX(elapsed, 0.0) / interval);
            figure->facing = vec3_normalise(vec3_lerp(figure->facing, next.facing, MAX(elapsed, 0.0) / interval));
        }
        return;
    }
}

sortie_status sortie_recording_draw(sortie_recording *recording, double time, const sortie_canvas *canvas,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(recording, error));
    TRY(CHECK_STRUCT(canvas, error));
    TRY(srt_check_range("time", time, -DBL_MAX, DBL_MAX, error));
    const Entries *glimpses = &recording->glimpses;
    recording->player.short_of_memory = false;
    draw_subject(recording, time, &(sortie_figure){0}, canvas);
    if (glimpses->count > 0) {
        uint32_t place = MAX(srt_entries_count_until(glimpses, time), 1U) - 1;
        Entry before = glimpses->items[place], after = glimpses->items[MIN(place + 1, glimpses->count - 1)];
        Reader later = recording_open(recording, after);
        for (Reader earlier = recording_open(recording, before); reader_has_more(&earlier);) {
            sortie_figure figure = {.size = sizeof figure};
            srt_read_glimpse(&earlier, &figure);
            move_toward(&later, time - before.time, after.time - before.time, &figure);
            draw_subject(recording, time, &figure, canvas);
        }
    }
    return recording->player.short_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}

sortie_status sortie_recording_get_frame(sortie_recording *recording, uint32_t number, sortie_frame *frame,
                                         sortie_error *error) {
    TRY(CHECK_POINTER(recording, error));
    TRY(CHECK_STRUCT(frame, error));
    if (number >= recording->frames.count)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "there is no frame %u; the recording has %u", number,
                    recording->frames.count);
    Reader reader = recording_open(recording, recording->frames.items[number]);
    if (!ARRAY_RESIZE(&recording->host, recording->requests,
                      (reader.size - reader.offset - FRAME_HEAD_SIZE) / REQUEST_SIZE))
        return FAIL_MEMORY(error);
    srt_read_frame(&reader, frame);
    for (uint32_t index = 0; index < recording->requests.count; index++) {
        sortie_request_init(&recording->requests.items[index]);
        srt_read_request(&reader, &recording->requests.items[index]);
    }
    frame->requests = recording->requests.items;
    frame->request_count = recording->requests.count;
    return SORTIE_OK;
}

sortie_status sortie_recording_visit_incidents(const sortie_recording *recording,
                                               void (*visit)(void *user, const sortie_incident *incident), void *user,
                                               sortie_error *error) {
    TRY(CHECK_POINTER(recording, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t index = 0; index < recording->incidents.count; index++) {
        Reader reader = recording_open(recording, recording->incidents.items[index]);
        sortie_incident incident = {.size = sizeof incident, .time = recording->incidents.items[index].time};
        srt_read_incident(&reader, &incident);
        visit(user, &incident);
    }
    return SORTIE_OK;
}

sortie_status sortie_recording_visit_figures(const sortie_recording *recording,
                                             void (*visit)(void *user, double time, const sortie_figure *figure),
                                             void *user, sortie_error *error) {
    TRY(CHECK_POINTER(recording, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t index = 0; index < recording->glimpses.count; index++) {
        Entry entry = recording->glimpses.items[index];
        for (Reader reader = recording_open(recording, entry); reader_has_more(&reader);) {
            sortie_figure figure = {.size = sizeof figure};
            uint32_t place;
            srt_read_glimpse(&reader, &figure);
            identify(recording, entry.time, &figure, &place);
            visit(user, entry.time, &figure);
        }
    }
    return SORTIE_OK;
}
