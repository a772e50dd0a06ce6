// Passing on the library's events.
#include "sandbox/state.h"

uint32_t sandbox_find_body(const Sandbox *sandbox, sortie_actor actor) {
    for (uint32_t number = 0; number < sandbox->body_count && actor.id; number++)
        if (sandbox->bodies[number].alive && sandbox_actor_of(sandbox, number).id == actor.id)
            return number;
    return NOBODY;
}

static const char *reason_of(const SandboxBody *body, const sortie_event *event) {
    switch (event->kind) {
    case SORTIE_EVENT_TASK_STARTED:
        return sortie_task_kind_get_name(body->routine.task_kind);
    case SORTIE_EVENT_ALERT_CHANGED:
        return sortie_alert_get_name(body->fighter.alert);
    case SORTIE_EVENT_ROLE_CHANGED:
        return sandbox_role_of(body)[0] ? sandbox_role_of(body) : sortie_role_get_name(SORTIE_ROLE_NONE);
    case SORTIE_EVENT_SKILL_CHANGED:
        return body->fighter.skill;
    case SORTIE_EVENT_CONFIDENCE_CHANGED:
        return sortie_confidence_get_name(body->squad.own_confidence);
    case SORTIE_EVENT_MANOEUVRE_CHANGED:
        return sortie_manoeuvre_get_name(body->squad.manoeuvre);
    default:
        return event->reason == SORTIE_REASON_NONE ? NULL : sortie_reason_get_name(event->reason);
    }
}

// A fighter's actions are told of as they are resolved.
static bool is_worth_telling(const SandboxBody *body, const sortie_event *event) {
    return event->kind != SORTIE_EVENT_ACTION_OFFERED || !body->is_fighter || body->activity == SORTIE_AGENT_ACTING;
}

void sandbox_take_library_events(Sandbox *sandbox) {
    sortie_event event;
    sortie_event_init(&event);
    while (sortie_world_poll_event(sandbox->world, &event)) {
        uint32_t number = (uint32_t)event.user;
        sandbox->bodies[number].repaths += event.kind == SORTIE_EVENT_REPATH;
        if (event.kind == SORTIE_EVENT_NO_ROLE_LEFT)
            sandbox_warn(sandbox, number, "has no role left at", event.position,
                         "so more engage than the encounter asks for; add hard points, or raise engagers or ambushers");
        if (!sandbox->hooks.on_event)
            continue;
        SandboxBody body = sandbox_get_body(sandbox, number);
        if (is_worth_telling(&body, &event))
            sandbox_relay(sandbox, (SandboxEvent){.event = sortie_event_kind_get_name(event.kind),
                                                  .reason = reason_of(&body, &event),
                                                  .number = number,
                                                  .other = sandbox_find_body(sandbox, event.other)});
    }
}
