// Plays the events that change the level. They depend on nothing but the step, so a snapshot need not hold the maps.
#include "sandbox/state.h"

#include <sortie/stream.h>

#include <stdio.h>

static const char *const traced_as[] = {
    [EDIT_ADD] = "added",       [EDIT_REMOVE] = "removed", [EDIT_MOVE] = "moved",
    [EDIT_SWITCH] = "switched", [EDIT_POSE] = "posed",
};

static uint32_t steps_of(const ScenarioEdit *edit) {
    return (uint32_t)fmax(1, round(edit->move.seconds * SANDBOX_STEPS_PER_SECOND));
}

static double first_step_of(const ScenarioEvent *event) {
    return round(event->time * SANDBOX_STEPS_PER_SECOND);
}

bool sandbox_edits_after(const Sandbox *sandbox, uint32_t step) {
    for (uint32_t i = 0; i < sandbox->scenario->event_count; i++) {
        const ScenarioEvent *event = &sandbox->scenario->events[i];
        if (event->edit.kind != EDIT_NONE && first_step_of(event) + steps_of(&event->edit) > step)
            return true;
    }
    return false;
}

static void announce(const Sandbox *sandbox, const ScenarioEvent *event, const char *name) {
    double time = first_step_of(event) / SANDBOX_STEPS_PER_SECOND;
    if (sandbox->hooks.on_event && name)
        sandbox->hooks.on_event(
            sandbox->hooks.user,
            &(SandboxEvent){
                .time = time, .name = name, .event = traced_as[event->edit.kind], .number = NOBODY, .other = NOBODY});
}

static void warn_of_absence(const Sandbox *sandbox, const ScenarioEvent *event) {
    char message[200];
    snprintf(message, sizeof message, "at %g s there is no \"%.60s\" that can be %s", event->time, event->edit.name,
             traced_as[event->edit.kind]);
    if (sandbox->hooks.on_warning)
        sandbox->hooks.on_warning(sandbox->hooks.user, message);
}

static sortie_status add(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    const Markup *additions = &event->edit.additions;
    SANDBOX_TRY(markup_apply_to_geometry(additions, sortie_map_get_geometry(sandbox->grounds[0].map), error));
    for (uint32_t i = 0; i < sandbox->ground_count; i++)
        SANDBOX_TRY(markup_apply_to_map(additions, sandbox->grounds[i].map, error));
    for (const MarkupItem *item = additions->first; item; item = item->next)
        announce(sandbox, event, item->name);
    return markup_apply_to_world(additions, sandbox->world, error);
}

sortie_status sandbox_play_edit(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error) {
    const ScenarioEdit *edit = &event->edit;
    double done = sandbox->steps - first_step_of(event);
    if (done < 0 || done >= steps_of(edit))
        return SORTIE_OK;
    if (edit->kind == EDIT_ADD)
        return add(sandbox, event, error);
    sortie_map *maps[SANDBOX_MAX_BODY_SIZES];
    for (uint32_t i = 0; i < sandbox->ground_count; i++)
        maps[i] = sandbox->grounds[i].map;
    uint32_t found = 0;
    sortie_error cause;
    EditProgress progress = {(uint32_t)done, steps_of(edit)};
    if (edit_things(edit, progress, maps, sandbox->ground_count, &found, &cause) != SORTIE_OK)
        return SANDBOX_FAIL(error, cause.status, "at %g s, %.60s: %.160s", event->time, edit->name, cause.message);
    if (done == 0 && found > 0)
        announce(sandbox, event, edit->name);
    if (done == 0 && found == 0)
        warn_of_absence(sandbox, event);
    return SORTIE_OK;
}

// A game reports where its vehicles are each frame, so that those which stand still park.
static void report_vehicle(void *geometry, sortie_volume volume, const sortie_volume_settings *settings) {
    if (settings->moving && settings->pose_count == 0)
        sortie_volume_drive(geometry, volume, settings->pose, NULL);
}

sortie_status sandbox_report_vehicles(Sandbox *sandbox, sortie_error *error) {
    sortie_geometry *geometry = sortie_map_get_geometry(sandbox->grounds[0].map);
    return sortie_geometry_visit_volumes(geometry, report_vehicle, geometry, error);
}

static sortie_status replay_step(Sandbox *sandbox, sortie_error *error) {
    for (uint32_t i = 0; i < sandbox->scenario->event_count; i++)
        if (sandbox->scenario->events[i].edit.kind != EDIT_NONE)
            SANDBOX_TRY(sandbox_play_edit(sandbox, &sandbox->scenario->events[i], error));
    SANDBOX_TRY(sandbox_report_vehicles(sandbox, error));
    // Bubbles follow the bodies, and catch up once those are back.
    for (uint32_t i = 0; i < sandbox->ground_count && sandbox->scenario->bubbles.radius == 0; i++)
        SANDBOX_TRY(sortie_map_step(sandbox->grounds[i].map, NULL, 0, error));
    return SORTIE_OK;
}

sortie_status sandbox_replay_edits(Sandbox *sandbox, uint32_t step, sortie_error *error) {
    if (!sandbox_edits_after(sandbox, 0))
        return SORTIE_OK;
    for (uint32_t i = 0; step < sandbox->steps && i < sandbox->scenario->event_count; i++) {
        const ScenarioEvent *event = &sandbox->scenario->events[i];
        double first = first_step_of(event);
        if (event->edit.kind != EDIT_NONE && first < sandbox->steps && first + steps_of(&event->edit) > step)
            return SANDBOX_FAIL(error, SORTIE_ERROR_STATE, "the level has changed since: restore on a fresh map");
    }
    SandboxHooks hooks = sandbox->hooks;
    sandbox->hooks.on_event = NULL;
    sandbox->hooks.on_warning = NULL;
    sortie_status status = SORTIE_OK;
    for (; sandbox->steps < step && status == SORTIE_OK; sandbox->steps++)
        status = replay_step(sandbox, error);
    sandbox->hooks = hooks;
    return status;
}
