// What the sandbox adds to drawings and recordings, as any game would.
#include "sandbox/state.h"

#include <stdlib.h>

static const char *name_body(void *user, sortie_actor actor, uint64_t number) {
    (void)actor;
    return ((const Sandbox *)user)->actors[number].name;
}

static void describe_body(void *user, sortie_actor actor, uint64_t number, sortie_sketch *sketch) {
    const Sandbox *sandbox = user;
    if (!actor.id)
        return;
    const Combatant *combatant = &sandbox->bodies[number].combatant;
    const char *faction = sandbox_arms_of(sandbox, (uint32_t)number)->faction;
    bool fights = combatant->is_fighter || !sandbox->actors[number].npc;
    if (!fights || !sortie_sketch_open_layer(sketch, "body", 0))
        return;
    if (faction[0])
        sortie_sketch_add_word(sketch, "faction", faction);
    sortie_sketch_add_number(sketch, "health", combatant->health);
}

sortie_status sandbox_introduce(Sandbox *sandbox, sortie_error *error) {
    sortie_describer describer;
    sortie_describer_init(&describer);
    describer.user = sandbox;
    describer.name = name_body;
    describer.describe = describe_body;
    return sortie_world_set_describer(sandbox->world, &describer, error);
}

sortie_incident sandbox_describe_event(const Sandbox *sandbox, const SandboxEvent *event) {
    sortie_incident incident;
    sortie_incident_init(&incident);
    incident.time = event->time;
    incident.name = event->event;
    incident.reason = event->reason ? event->reason : "";
    incident.actor = sandbox_actor_of(sandbox, event->number);
    if (event->other != NOBODY)
        incident.other = sandbox_actor_of(sandbox, event->other);
    incident.from = event->has_line ? event->from : sandbox->bodies[event->number].location.position;
    incident.to = event->has_line ? event->to : incident.from;
    return incident;
}

// An event for which there is no memory is only missing from the recording.
void sandbox_record_event(const Sandbox *sandbox, const SandboxEvent *event) {
    sortie_incident incident = sandbox_describe_event(sandbox, event);
    sortie_recorder_add_incident(sandbox->world, &incident, NULL);
}

sortie_status sandbox_save_recording(const Sandbox *sandbox, void **bytes, uint64_t *size, sortie_error *error) {
    SANDBOX_TRY(sortie_recorder_save(sandbox->world, NULL, 0, size, error));
    *bytes = malloc((size_t)*size);
    return *bytes ? sortie_recorder_save(sandbox->world, *bytes, *size, size, error) : SANDBOX_NO_MEMORY(error);
}
