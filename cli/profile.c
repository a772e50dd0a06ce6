#include "play.h"

#include "tools/recording_file.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_TOP = 5, TRACE_DIGITS = 13 };

typedef struct ProfileArguments {
    const char *output;
    uint32_t top;
    PlayOptions play;
} ProfileArguments;

static const Option profile_options[] = {
    {"output", "FILE.json", OPTION_TEXT, offsetof(ProfileArguments, output),
     "write every frame and request, for Perfetto", 0, 0},
    {"top", "N", OPTION_COUNT, offsetof(ProfileArguments, top), "how many of the slowest frames and requests to list",
     1, 1000},
    {0},
};

typedef struct Moment {
    double seconds;
    sortie_frame frame; // without its requests
    sortie_request request;
} Moment;

typedef LIST(Moment) Ranking; // the slowest first

typedef struct Profile {
    sortie_recording *recording;
    sortie_totals totals;
    bool timed, rays_timed;
    Ranking frames, requests;
} Profile;

static void rank(Ranking *ranking, size_t most, Moment moment) {
    if (ranking->count < most)
        LIST_APPEND(*ranking, moment);
    else if (moment.seconds <= ranking->items[most - 1].seconds)
        return;
    size_t place = ranking->count - 1;
    for (; place > 0 && ranking->items[place - 1].seconds < moment.seconds; place--)
        ranking->items[place] = ranking->items[place - 1];
    ranking->items[place] = moment;
}

static void sum_up(Profile *profile, size_t top) {
    sortie_totals_init(&profile->totals);
    for (uint32_t number = 0, count = recording_get_info(profile->recording).frame_count; number < count; number++) {
        sortie_frame frame;
        sortie_totals_add(&profile->totals, recording_get_frame(profile->recording, number, &frame), NULL);
        profile->timed |= frame.timed;
        profile->rays_timed |= frame.rays_timed;
        if (frame.timed)
            rank(&profile->frames, top, (Moment){.seconds = frame.seconds, .frame = frame});
        for (uint32_t index = 0; frame.timed && index < frame.request_count; index++)
            rank(&profile->requests, top, (Moment){frame.requests[index].seconds, frame, frame.requests[index]});
    }
}

static json_t *json_of_request(const Profile *profile, const sortie_request *request) {
    char *who = recording_name_actor(profile->recording, request->actor);
    json_t *object =
        json_pack("{ss ss* sI so so ss ss* sI so}", "kind", sortie_request_kind_get_name(request->kind), "who", who,
                  "terrain", (json_int_t)request->terrain.id, "from", json_of_position(request->from), "to",
                  json_of_position(request->to), "outcome", sortie_outcome_get_name(request->outcome), "reason",
                  request->reason ? sortie_reason_get_name(request->reason) : NULL, "nodes", (json_int_t)request->nodes,
                  "ms", json_of_number(1000.0 * request->seconds));
    free(who);
    return object;
}

static json_t *json_of_counts(const sortie_frame *frame) {
    json_t *counts = json_object();
    for (sortie_request_kind kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
        json_object_set_new(counts, sortie_request_kind_get_name(kind), json_integer(frame->kind_counts[kind]));
    return counts;
}

static void write_event(FILE *stream, json_t *event) {
    fputs(",\n", stream);
    json_dumpf(event, stream, JSON_COMPACT | JSON_REAL_PRECISION(TRACE_DIGITS));
    json_decref(event);
}

static void write_slice(FILE *stream, const char *name, int track, double start, double seconds, json_t *details) {
    write_event(stream, json_pack("{ss ss si si so so so}", "name", name, "ph", "X", "pid", 1, "tid", track, "ts",
                                  json_of_number(1e6 * start), "dur", json_of_number(1e6 * seconds), "args", details));
}

// Slices on one track may not overlap, so each kind has its own, and one that would overlap waits for the last.
static void write_frame(FILE *stream, const Profile *profile, const sortie_frame *frame, double *free_from) {
    double began = fmax(frame->time, free_from[0]);
    write_slice(stream, "step", 1, began, frame->seconds, json_of_counts(frame));
    write_event(stream, json_pack("{ss ss si so so}", "name", "requests", "ph", "C", "pid", 1, "ts",
                                  json_of_number(1e6 * began), "args", json_of_counts(frame)));
    free_from[0] = began + frame->seconds;
    for (uint32_t index = 0; index < frame->request_count; index++) {
        const sortie_request *request = &frame->requests[index];
        double start = fmax(began + request->start, free_from[1 + request->kind]);
        write_slice(stream, sortie_request_kind_get_name(request->kind), 2 + request->kind, start, request->seconds,
                    json_of_request(profile, request));
        free_from[1 + request->kind] = start + request->seconds + 1e-9;
    }
}

// The Trace Event format, with each step at its time in the game.
static bool write_trace(const Profile *profile, const char *path, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    fputs("{\"traceEvents\":[\n{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":1,\"args\":{\"name\":\"Sortie\"}}",
          output.stream);
    for (int track = 0; track <= SORTIE_REQUEST_KIND_COUNT; track++)
        write_event(output.stream,
                    json_pack("{ss ss si si s{ss}}", "name", "thread_name", "ph", "M", "pid", 1, "tid", track + 1,
                              "args", "name", track ? sortie_request_kind_get_name(track - 1) : "step"));
    double free_from[1 + SORTIE_REQUEST_KIND_COUNT] = {0};
    for (uint32_t number = 0; number < profile->totals.frame_count; number++)
        write_frame(output.stream, profile, recording_get_frame(profile->recording, number, &(sortie_frame){0}),
                    free_from);
    fputs("\n]}\n", output.stream);
    return output_commit(&output, failure);
}

static bool is_timed(const Profile *profile, sortie_request_kind kind) {
    return kind == SORTIE_REQUEST_RAY ? profile->rays_timed : profile->timed;
}

static json_t *json_of_tally(const sortie_tally *tally, bool timed) {
    double scale = timed ? 1000 : NAN;
    return json_pack("{so so so so sI}", "mean_ms", json_of_number(scale * tally->mean_seconds), "worst_ms",
                     json_of_number(scale * tally->worst_seconds), "worst_at",
                     json_of_number(timed ? tally->worst_time : NAN), "mean_requests",
                     json_of_number(tally->mean_requests), "most_requests", (json_int_t)tally->most_requests);
}

static void print_as_json(const Profile *profile) {
    json_t *totals = json_pack("{so}", "step", json_of_tally(&profile->totals.step, profile->timed));
    json_t *frames = json_array(), *requests = json_array();
    for (sortie_request_kind kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
        json_object_set_new(totals, sortie_request_kind_get_name(kind),
                            json_of_tally(&profile->totals.kinds[kind], is_timed(profile, kind)));
    for (const Moment *moment = profile->frames.items; moment && moment < profile->frames.items + profile->frames.count;
         moment++)
        json_array_append_new(frames, json_pack("{so so so}", "t", json_of_number(moment->frame.time), "ms",
                                                json_of_number(1000 * moment->seconds), "requests",
                                                json_of_counts(&moment->frame)));
    for (const Moment *moment = profile->requests.items;
         moment && moment < profile->requests.items + profile->requests.count; moment++) {
        json_t *request = json_of_request(profile, &moment->request);
        json_object_set_new(request, "t", json_of_number(moment->frame.time));
        json_array_append_new(requests, request);
    }
    print_json(json_pack("{sI so so so}", "frames", (json_int_t)profile->totals.frame_count, "totals", totals,
                         "slowest_frames", frames, "slowest_requests", requests));
}

static void print_tally(const char *name, const sortie_tally *tally, bool timed) {
    printf("  %-6s %13.2f %6u", name, tally->mean_requests, tally->most_requests);
    if (!timed)
        puts("   not timed");
    else if (tally->worst_seconds > 0)
        printf(" %11.4f %9.3f %7.2f\n", 1000 * tally->mean_seconds, 1000 * tally->worst_seconds, tally->worst_time);
    else
        putchar('\n');
}

static void print_request(const Profile *profile, const Moment *moment) {
    const sortie_request *request = &moment->request;
    char *who = recording_name_actor(profile->recording, request->actor);
    printf("  %7.3f ms at %6.2f s: %s%s%s from %.1f,%.1f,%.1f to %.1f,%.1f,%.1f", 1000 * moment->seconds,
           moment->frame.time, sortie_request_kind_get_name(request->kind), who ? " for " : "", who ? who : "",
           request->from.x, request->from.y, request->from.z, request->to.x, request->to.y, request->to.z);
    if (request->terrain.id)
        printf(" on terrain %llu, %u nodes", (unsigned long long)request->terrain.id, request->nodes);
    printf(", %s\n", sortie_outcome_get_name(request->outcome));
    free(who);
}

static void print_profile(const Profile *profile) {
    printf("In each of %u frames:\n         mean requests   most     mean ms  worst ms    at s\n",
           profile->totals.frame_count);
    print_tally("step", &profile->totals.step, profile->timed);
    for (sortie_request_kind kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
        print_tally(sortie_request_kind_get_name(kind), &profile->totals.kinds[kind], is_timed(profile, kind));
    for (size_t index = 0; index < profile->frames.count; index++) {
        const sortie_frame *frame = &profile->frames.items[index].frame;
        printf("%s  %7.3f ms at %6.2f s", index ? "" : "Slowest frames:\n", 1000 * frame->seconds, frame->time);
        for (sortie_request_kind kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
            if (frame->kind_counts[kind] > 0)
                printf("; %s: %u in %.3f ms", sortie_request_kind_get_name(kind), frame->kind_counts[kind],
                       1000 * frame->kind_seconds[kind]);
        putchar('\n');
    }
    for (size_t index = 0; index < profile->requests.count; index++) {
        fputs(index ? "" : "Slowest requests:\n", stdout);
        print_request(profile, &profile->requests.items[index]);
    }
}

static bool obtain_recording(Invocation *invocation, PlayOptions options, sortie_recording **recording) {
    const char *path = invocation->operands[0];
    if (file_is_recording(path))
        return recording_read(path, recording, &invocation->failure);
    FileBytes bytes = {0};
    options.profiled = &bytes;
    bool obtained = play_file(invocation, &options) && recording_load(bytes, path, recording, &invocation->failure);
    free(bytes.data);
    return obtained;
}

static bool run_profile(Invocation *invocation) {
    ProfileArguments arguments = {.top = USUAL_TOP};
    const OptionGroup groups[] = {{"Profile", profile_options, &arguments},
                                  play_option_group(&arguments.play),
                                  play_thread_group(&arguments.play),
                                  {0}};
    Failure *failure = &invocation->failure;
    Profile profile = {0};
    if (!invocation_parse(invocation, groups) ||
        (arguments.output && !output_check(arguments.output, invocation->operands[0], failure)) ||
        !obtain_recording(invocation, arguments.play, &profile.recording))
        return false;
    sum_up(&profile, arguments.top);
    bool done = !arguments.output || write_trace(&profile, arguments.output, failure);
    if (done)
        (invocation->json ? print_as_json : print_profile)(&profile);
    if (done && arguments.output && !invocation->json)
        printf("Trace for Perfetto: %s\n", arguments.output);
    sortie_recording_destroy(profile.recording);
    free(profile.frames.items);
    free(profile.requests.items);
    return done;
}

const Command profile_command = {
    .name = "profile",
    .synopsis = "SCENARIO|RECORDING [-o FILE.json]",
    .summary = "Say where the time of each step goes: on paths, bakes, rays and queries.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_profile,
};
