#include "fuzz/exercise.h"
#include "fuzz/parser.h"
#include "tools/recording_file.h"
#include "world/watch/entries.h"

enum { ENTRIES_START = 12, ENTRY_HEADER_SIZE = 5, MOST_TERRAINS = 2 };

// The copies of maps have checksums of their own.
static void repair(FileBytes bytes) {
    for (size_t offset = ENTRIES_START, size; offset + ENTRY_HEADER_SIZE <= bytes.size; offset += size) {
        bool is_map = bytes.data[offset] == ENTRY_MAP;
        size = number_in(bytes, offset + 1, sizeof(uint32_t));
        offset += ENTRY_HEADER_SIZE;
        if (is_map && size > sizeof(uint32_t) && size <= bytes.size - offset)
            repair_frame((FileBytes){bytes.data + offset + sizeof(uint32_t), size - sizeof(uint32_t)});
    }
    repair_frame(bytes);
}

static void read_incident(void *recording, const sortie_incident *incident) {
    read_text(incident->name);
    read_text(incident->reason);
    read_text(sortie_recording_get_name(recording, incident->actor));
}

static void read_figure(void *user, double time, const sortie_figure *figure) {
    (void)time;
    reading_canvas().figure(user, figure);
}

static void read_frames(sortie_recording *recording, uint32_t count) {
    sortie_totals totals;
    sortie_totals_init(&totals);
    for (uint32_t number = 0; number < count; number++) {
        sortie_frame frame;
        sortie_frame_init(&frame);
        if (sortie_recording_get_frame(recording, number, &frame, NULL) != SORTIE_OK)
            continue;
        sortie_totals_add(&totals, &frame, NULL);
        for (uint32_t index = 0; index < frame.request_count; index++) {
            read_text(sortie_request_kind_get_name(frame.requests[index].kind));
            read_text(sortie_outcome_get_name(frame.requests[index].outcome));
            read_text(sortie_reason_get_name(frame.requests[index].reason));
        }
    }
}

static void show_moment(sortie_recording *recording, double time, bool with_queries) {
    sortie_canvas canvas = reading_canvas();
    sortie_recording_draw(recording, time, &canvas, NULL);
    for (uint32_t terrain = 1; terrain <= MOST_TERRAINS; terrain++) {
        const sortie_map *map = NULL;
        if (sortie_recording_get_map(recording, (sortie_terrain){terrain}, time, &map, NULL) == SORTIE_OK &&
            with_queries)
            exercise_queries(map);
    }
}

static bool attempt(FileBytes bytes, Failure *failure) {
    sortie_recording *recording = NULL;
    sortie_error error;
    if (!succeeded(sortie_recording_load(rationed_host(), bytes.data, bytes.size, &recording, &error), &error, failure))
        return false;
    sortie_recording_info info = recording_get_info(recording);
    read_frames(recording, info.frame_count);
    sortie_recording_visit_incidents(recording, read_incident, recording, NULL);
    sortie_recording_visit_figures(recording, read_figure, NULL, NULL);
    show_moment(recording, info.end, true);
    show_moment(recording, info.start, false);
    show_moment(recording, (info.start + info.end) / 2, false);
    sortie_recording_destroy(recording);
    return true;
}

static const char *const seeds[] = {"fight.recording", "errands.recording", NULL};

const Parser recording_parser = {.name = "recordings", .seeds = seeds, .repair = repair, .attempt = attempt};
