#include "play.h"

#include "play_record.h"
#include "play_report.h"
#include "tools/picture.h"
#include "tools/progress.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_SAMPLE = SANDBOX_STEPS_PER_SECOND / 10, MOST_WARNINGS = 20, TRACE_DIGITS = 14 };
static const double picture_margin = 0.1;     // a share of the longer side of the action
static const double least_picture_margin = 2; // metres

typedef struct Play {
    const PlayOptions *options;
    PlayReport report;
    OutputFile trace;
    FightWatch *watch;
    BattleWatch *battle;
    Tracks tracks;
    Outlines first_volumes; // if events may change them
    uint32_t warnings;
} Play;

static void trace_line(const Play *play, json_t *line) {
    json_dumpf(line, play->trace.stream, JSON_REAL_PRECISION(TRACE_DIGITS));
    fputc('\n', play->trace.stream);
    json_decref(line);
}

static json_t *json_of_end(const SandboxEvent *event, sortie_vec3 end) {
    return event->has_line ? json_of_position(end) : NULL;
}

static void trace_event(void *user, const SandboxEvent *event) {
    const Play *play = user;
    if (play->watch) {
        fight_watch_note(play->watch, event);
        battle_watch_note(play->battle, event);
    }
    if (play->trace.stream)
        trace_line(play, json_pack("{so ss ss ss* ss* so* so*}", "t", json_of_number(event->time), "name", event->name,
                                   "event", event->event, "reason", event->reason, "other", event->other_name, "from",
                                   json_of_end(event, event->from), "to", json_of_end(event, event->to)));
}

static const char *unless_empty(const char *text) {
    return text[0] ? text : NULL;
}

static json_t *json_of_squad(const sortie_squad_state *squad) {
    if (!squad->squad)
        return NULL;
    return json_pack("{sI ss ss so*}", "id", (json_int_t)squad->squad, "manoeuvre",
                     sortie_manoeuvre_get_name(squad->manoeuvre), "confidence",
                     sortie_confidence_get_name(squad->own_confidence), "direction",
                     squad->has_line ? json_of_position(squad->direction) : NULL);
}

static void trace_body(const Play *play, double time, const SandboxBody *body) {
    bool fights = body->is_fighter || (body->is_player && play->report.fight->fighters > 0);
    trace_line(play,
               json_pack("{so ss so ss* ss* ss* ss* so* ss* so* so*}", "t", json_of_number(time), "name", body->name,
                         "position", json_of_position(body->position), "detail",
                         body->detail == SORTIE_DETAIL_FULL ? NULL : sortie_detail_get_name(body->detail), "faction",
                         body->faction, "role", unless_empty(sandbox_role_of(body)), "skill",
                         unless_empty(body->fighter.skill), "health", fights ? json_of_number(body->health) : NULL,
                         "stance", body->stance == SORTIE_CROUCHING ? "crouching" : NULL, "airborne",
                         body->airborne ? json_true() : NULL, "squad", json_of_squad(&body->squad)));
}

static void warn(void *user, const char *message) {
    Play *play = user;
    if (play->warnings++ < MOST_WARNINGS)
        print_warning("%s", message);
}

static void sample_bodies(Play *play, SandboxStatus status) {
    for (uint32_t number = 0; number < status.body_count; number++) {
        SandboxBody body = sandbox_get_body(play->report.sandbox, number);
        if (body.alive && play->trace.stream)
            trace_body(play, status.time, &body);
        if (body.alive && play->options->picture)
            tracks_add_point(&play->tracks, body.name, body.is_player ? TRACK_PLAYER : TRACK_NPC, body.position);
    }
}

static sortie_status take_steps(Play *play, Progress *progress, sortie_error *error) {
    PlayReport *report = &play->report;
    play->watch = memory_require(fight_watch_create(report->sandbox));
    play->battle = memory_require(battle_watch_create(report->sandbox));
    report->fight = fight_watch_get_report(play->watch);
    report->battle = battle_watch_get_report(play->battle);
    for (;;) {
        SandboxStatus status = sandbox_get_status(report->sandbox);
        report->library_seconds += status.library_seconds;
        report->slowest_step_seconds = fmax(report->slowest_step_seconds, status.library_seconds);
        fight_watch_sample(play->watch);
        battle_watch_sample(play->battle);
        if (status.steps % STEPS_PER_SAMPLE == 0)
            sample_bodies(play, status);
        if (status.steps == status.total_steps)
            return SORTIE_OK;
        progress_update(progress, status.steps, status.total_steps);
        sortie_status stepped = sandbox_step(report->sandbox, error);
        if (stepped != SORTIE_OK)
            return stepped;
    }
}

static bool perform(Play *play, Failure *failure) {
    PlayReport *report = &play->report;
    SandboxHooks hooks = {workers_get_host(report->source->workers), clock_seconds, trace_event, warn, play};
    sortie_error error;
    sortie_status status = sandbox_create(report->scenario, report->source->map, &hooks, &report->sandbox, &error);
    if (status == SORTIE_OK)
        status = play_start_recording(play->options, report->sandbox, &error);
    Progress progress = progress_start("Playing");
    if (status == SORTIE_OK)
        status = take_steps(play, &progress, &error);
    progress_finish(&progress);
    for (uint32_t player = 0; player < report->scenario->player_count && status == SORTIE_OK; player++)
        status = sandbox_measure_siege(report->sandbox, player, &report->sieges[player], &error);
    if (play->warnings > MOST_WARNINGS)
        print_warning("and %u more like these", play->warnings - MOST_WARNINGS);
    return succeeded(status, &error, failure);
}

static sortie_bounds frame_action(const Tracks *tracks) {
    sortie_bounds action = tracks_get_region(tracks, 0);
    double side = fmax(action.max.x - action.min.x, action.max.z - action.min.z);
    return tracks_get_region(tracks, fmax(least_picture_margin, picture_margin * side));
}

static bool draw(const Play *play, Failure *failure) {
    PictureSettings settings = picture_default_settings();
    settings.title = play->report.level;
    settings.tracks = &play->tracks;
    settings.former = &play->first_volumes;
    if (play->tracks.count > 0)
        settings.region = frame_action(&play->tracks);
    return picture_write(play->report.source->map, &settings, play->options->picture, NULL, failure);
}

static void print_results(const Play *play, bool as_json) {
    if (as_json) {
        print_json(play_report_to_json(&play->report));
        return;
    }
    play_report_print(&play->report);
    if (play->options->trace)
        printf("Trace: %s\n", play->options->trace);
    if (play->options->record)
        printf("Recording: %s\n", play->options->record);
    if (play->options->telemetry)
        printf("Telemetry: %s\n", play->options->telemetry);
    if (play->options->picture)
        printf("Picture: %s\n", play->options->picture);
    if (play->options->view)
        printf("Debugger: %s\n", play->options->view);
}

static bool edits_level(const Scenario *scenario) {
    bool edits = false;
    for (uint32_t index = 0; index < scenario->event_count; index++)
        edits |= scenario->events[index].edit.kind != EDIT_NONE;
    return edits;
}

bool play_scenario(Invocation *invocation, const Scenario *scenario, PageGame origin, const char *level,
                   const MapSource *source, const PlayOptions *options) {
    Failure *failure = &invocation->failure;
    Play play = {.options = options, .report = {.scenario = scenario, .level = level, .source = source}};
    play.report.sieges = memory_allocate(scenario->player_count, sizeof *play.report.sieges);
    if (options->picture && edits_level(scenario))
        outlines_add_volumes(&play.first_volumes, source->map);
    Page page = {
        .title = invocation->operands[0] ? invocation->operands[0] : level, .map = source->map, .game = origin};
    page.game.seed = scenario->seed;
    bool played = (!options->view || map_save_bytes(source->map, true, &page.saved_map, failure)) &&
                  (!options->trace || output_open(&play.trace, options->trace, failure)) && perform(&play, failure) &&
                  (!options->picture || draw(&play, failure)) &&
                  play_save_recording(options, play.report.sandbox, page, failure) &&
                  (!options->trace || output_commit(&play.trace, failure));
    if (played && !options->profiled)
        print_results(&play, invocation->json);
    free(page.saved_map.data);
    output_abandon(&play.trace);
    tracks_release(&play.tracks);
    outlines_release(&play.first_volumes);
    sandbox_destroy(play.report.sandbox);
    free(play.watch);
    free(play.battle);
    free(play.report.sieges);
    return played;
}
