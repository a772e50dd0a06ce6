// Reading the recording.
#include "viewer/wasm/bridge.h"

static const uint32_t request_colours[] = {0x5B9BFFFF, 0xFF9F40FF, 0x52D878B0, 0xB983FFFF};
static const uint32_t failed_colour = 0xFF5252FF, blocked_colour = 0xFF525260;

static void pass_incident(void *user, const sortie_incident *incident) {
    (void)user;
    page_add_incident(incident);
}

EXPORT(sortie_status, list_incidents, void) {
    page_open_layer("incidents", 0);
    return session.recording ? sortie_recording_visit_incidents(session.recording, pass_incident, NULL, &session.error)
                             : SORTIE_OK;
}

static void add_tally(const char *name, const sortie_tally *tally, bool timed) {
    page_add_mark(SORTIE_MARK_DOTS, 0, 0, NULL, 0, name);
    page_add_number("mean", tally->mean_requests);
    page_add_number("most", tally->most_requests);
    if (!timed)
        return;
    page_add_number("mean ms", 1000 * tally->mean_seconds);
    page_add_number("worst ms", 1000 * tally->worst_seconds);
    page_add_number("worst at", tally->worst_time);
}

// A mark with no points for each frame, and then for each total.
EXPORT(sortie_status, list_frames, void) {
    sortie_recording_info info;
    sortie_recording_info_init(&info);
    sortie_recording_get_info(session.recording, &info, NULL);
    sortie_totals totals;
    sortie_totals_init(&totals);
    sortie_frame frame;
    sortie_frame_init(&frame);
    page_open_layer("frames", 0);
    for (uint32_t number = 0; number < info.frame_count; number++) {
        SANDBOX_TRY(sortie_recording_get_frame(session.recording, number, &frame, &session.error));
        sortie_totals_add(&totals, &frame, NULL);
        page_add_mark(SORTIE_MARK_DOTS, 0, 0, NULL, 0, "");
        page_add_number("time", frame.time);
        page_add_number("step", 1000 * frame.seconds);
        for (sortie_request_kind kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
            page_add_number(sortie_request_kind_get_name(kind), 1000 * frame.kind_seconds[kind]);
    }
    page_open_layer("totals", 0);
    add_tally("step", &totals.step, frame.timed);
    for (sortie_request_kind kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
        add_tally(sortie_request_kind_get_name(kind), &totals.kinds[kind],
                  kind == SORTIE_REQUEST_RAY ? frame.rays_timed : frame.timed);
    return SORTIE_OK;
}

static void add_request(const sortie_request *request) {
    sortie_vec3 from = request->from, to = request->to, north = {to.x, to.y, from.z}, south = {from.x, to.y, to.z};
    uint32_t colour = request_colours[request->kind];
    if (request->outcome != SORTIE_COMPLETE && request->outcome != SORTIE_PENDING)
        colour = request->kind == SORTIE_REQUEST_RAY ? blocked_colour : failed_colour;
    if (request->kind == SORTIE_REQUEST_BAKE)
        page_add_mark(SORTIE_MARK_LINES, colour, 0, (sortie_vec3[]){from, north, north, to, to, south, south, from}, 8,
                      "");
    else
        page_add_mark(SORTIE_MARK_LINES, colour, 0, (sortie_vec3[]){from, to}, 2, "");
    page_add_word("request", sortie_request_kind_get_name(request->kind));
    page_add_actor("who", request->actor);
    page_add_word("outcome", sortie_outcome_get_name(request->outcome));
    if (request->reason)
        page_add_word("reason", sortie_reason_get_name(request->reason));
    if (request->terrain.id) {
        page_add_number("terrain", (double)request->terrain.id);
        page_add_number("nodes", request->nodes);
    }
    page_add_number("ms", 1000.0 * request->seconds);
}

EXPORT(sortie_status, draw_requests, uint32_t number) {
    sortie_frame frame;
    sortie_frame_init(&frame);
    SANDBOX_TRY(sortie_recording_get_frame(session.recording, number, &frame, &session.error));
    page_open_layer("requests", 0);
    for (uint32_t index = 0; index < frame.request_count; index++)
        add_request(&frame.requests[index]);
    return SORTIE_OK;
}

// The game as it is now, or else the recording at that time.
EXPORT(sortie_status, draw_world, double time) {
    if (session.game)
        return sortie_world_draw(sandbox_get_world(session.game), &page_canvas, &session.error);
    return session.recording ? sortie_recording_draw(session.recording, time, &page_canvas, &session.error) : SORTIE_OK;
}
