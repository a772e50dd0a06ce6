#include "agent/monitor.h"

#include "base/error.h"
#include "base/maths.h"

const char *sortie_request_kind_get_name(sortie_request_kind kind) {
    static const char *const names[] = {"path", "bake", "ray", "query"};
    return NAME_AT(names, kind);
}

void sortie_request_init(sortie_request *request) {
    *request = (sortie_request){.size = sizeof *request};
}

void sortie_frame_init(sortie_frame *frame) {
    *frame = (sortie_frame){.size = sizeof *frame, .request_stride = sizeof(sortie_request)};
}

void sortie_totals_init(sortie_totals *totals) {
    *totals = (sortie_totals){.size = sizeof *totals};
}

void sortie_profile_settings_init(sortie_profile_settings *settings) {
    *settings = (sortie_profile_settings){.size = sizeof *settings, .rays = true};
}

static void add_to_tally(sortie_tally *tally, double weight, double time, double seconds, uint32_t requests) {
    tally->mean_seconds += (seconds - tally->mean_seconds) * weight;
    tally->mean_requests += (requests - tally->mean_requests) * weight;
    tally->most_requests = MAX(tally->most_requests, requests);
    if (seconds > tally->worst_seconds) {
        tally->worst_seconds = seconds;
        tally->worst_time = time;
    }
}

sortie_status sortie_totals_add(sortie_totals *totals, const sortie_frame *frame, sortie_error *error) {
    TRY(CHECK_STRUCT(totals, error));
    TRY(CHECK_STRUCT(frame, error));
    double weight = 1.0 / ++totals->frame_count;
    uint32_t requests = 0;
    for (int kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++) {
        add_to_tally(&totals->kinds[kind], weight, frame->time, frame->kind_seconds[kind], frame->kind_counts[kind]);
        requests += frame->kind_counts[kind];
    }
    add_to_tally(&totals->step, weight, frame->time, frame->seconds, requests);
    return SORTIE_OK;
}

void srt_monitor_add(Monitor *monitor, sortie_request request) {
    request.size = sizeof request;
    monitor->frame.kind_counts[request.kind]++;
    monitor->frame.kind_seconds[request.kind] += request.seconds;
    monitor->short_of_memory |= !ARRAY_PUSH(monitor->host, monitor->requests, request);
}

// Between steps, `start` counts from the last one until the next puts that right.
void srt_monitor_finish(Monitor *monitor, double began, sortie_request request) {
    request.start = (float)(began - monitor->step_began);
    request.seconds = (float)(monitor_now(monitor) - began);
    srt_monitor_add(monitor, request);
}
