// What a scenario's events do to a fight.
#include "sandbox/state.h"

static void patch_bytes(unsigned char *settings, const unsigned char *values, const unsigned char *given, size_t size) {
    for (size_t i = 0; i < size; i++)
        settings[i] = given[i] ? values[i] : settings[i];
}

#define PATCH(settings, cue, member)                                                                                   \
    patch_bytes((unsigned char *)&(settings), (const unsigned char *)&(cue).values.member,                             \
                (const unsigned char *)&(cue).given.member, sizeof(settings))

static sortie_status set_zone(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    return sortie_fighter_set_zone(sandbox->world, sandbox->bodies[event->subject].agent, &event->cue.zone, error);
}

static sortie_status set_encounter(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    sortie_encounter_settings settings;
    sortie_encounter_settings_init(&settings);
    SANDBOX_TRY(sortie_encounter_get_settings(sandbox->world, (sortie_encounter){0}, &settings, error));
    PATCH(settings, event->cue, encounter);
    return sortie_encounter_configure(sandbox->world, (sortie_encounter){0}, &settings, error);
}

static sortie_status set_hard_point(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    const char *name = event->cue.values.hard_point.name;
    sortie_hard_point point;
    SANDBOX_TRY(sortie_hard_point_find(sandbox->world, name, &point, error));
    if (!point.id)
        return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "the event at %g s: no hard point is named \"%s\"",
                            event->time, name);
    sortie_hard_point_settings settings;
    sortie_hard_point_settings_init(&settings);
    SANDBOX_TRY(sortie_hard_point_get(sandbox->world, point, &settings, error));
    PATCH(settings, event->cue, hard_point);
    return sortie_hard_point_set(sandbox->world, point, &settings, error);
}

static sortie_status set_player(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    Body *body = &sandbox->bodies[event->subject];
    PATCH(body->combatant.conduct, event->cue, conduct);
    body->speed = event->cue.speed > 0 ? event->cue.speed : body->speed;
    return event->cue.has_goal ? sandbox_send_player(sandbox, event->subject, event->position, error) : SORTIE_OK;
}

static sortie_status set_relation(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    return sandbox_set_relation(sandbox, &event->cue.relation, error);
}

static sortie_status make_noise(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    sortie_noise noise;
    sortie_noise_init(&noise);
    noise.position = event->position;
    noise.range = event->cue.range;
    return sortie_noise_emit(sandbox->world, &noise, error);
}

static sortie_status kill(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    SANDBOX_TRY(sandbox_wound(sandbox, event->subject, NOBODY, INFINITY, error));
    return sandbox_remove_body(sandbox, event->subject, error);
}

static sortie_status alert(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    return sandbox_alert(sandbox, event->subject, error);
}

static const struct {
    bool has_subject;
    sortie_status (*play)(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);
} cues[CUE_KIND_COUNT] = {
    [CUE_SET_ZONE] = {true, set_zone},
    [CUE_SET_ENCOUNTER] = {false, set_encounter},
    [CUE_SET_HARD_POINT] = {false, set_hard_point},
    [CUE_SET_PLAYER] = {true, set_player},
    [CUE_SET_RELATION] = {false, set_relation},
    [CUE_NOISE] = {false, make_noise},
    [CUE_KILL] = {true, kill},
    [CUE_ALERT] = {true, alert},
    [CUE_SET_COMPANION] = {true, sandbox_set_companion},
    [CUE_DROP_CARGO] = {true, sandbox_drop_cargo},
};

// In a fight anyone may be dead by the time of its cue, so that is no cause for a warning.
sortie_status sandbox_play_cue(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    CueKind kind = event->cue.kind;
    uint32_t subjects = kind == CUE_SET_PLAYER ? sandbox->scenario->player_count : sandbox->body_count;
    if (kind >= CUE_KIND_COUNT || (cues[kind].has_subject && event->subject >= subjects))
        return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "the event at %g s has no such action or subject",
                            event->time);
    return cues[kind].has_subject && !sandbox->bodies[event->subject].alive ? SORTIE_OK
                                                                            : cues[kind].play(sandbox, event, error);
}
