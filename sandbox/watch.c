// What the sandbox adds to drawings and recordings, as any game would.
#include "sandbox/state.h"

#include <stdlib.h>

static const char *name_body(void *user, sortie_actor actor, uint64_t number) {
    (void)actor;
    return ((const Sandbox *)user)->actors[number].name;
}

sortie_status sandbox_introduce(Sandbox *sandbox, sortie_error *error) {
    sortie_describer describer;
    sortie_describer_init(&describer);
    describer.user = sandbox;
    describer.name = name_body;
    return sortie_world_set_describer(sandbox->world, &describer, error);
}

sortie_actor sandbox_get_actor(const Sandbox *sandbox, uint32_t number) {
    const Body *body = &sandbox->bodies[number];
    return (sortie_actor){number < sandbox->scenario->player_count ? body->player.id : body->agent.id};
}

// An event for which there is no memory is only missing from the recording.
void sandbox_record_event(const Sandbox *sandbox, uint32_t number, const SandboxEvent *event) {
    sortie_incident incident;
    sortie_incident_init(&incident);
    incident.name = event->event;
    incident.reason = event->reason ? event->reason : "";
    incident.actor = sandbox_get_actor(sandbox, number);
    incident.from = incident.to = sandbox->bodies[number].location.position;
    sortie_recorder_add_incident(sandbox->world, &incident, NULL);
}

sortie_status sandbox_save_recording(const Sandbox *sandbox, void **bytes, uint64_t *size, sortie_error *error) {
    SANDBOX_TRY(sortie_recorder_save(sandbox->world, NULL, 0, size, error));
    *bytes = malloc((size_t)*size);
    return *bytes ? sortie_recorder_save(sandbox->world, *bytes, *size, size, error) : SANDBOX_NO_MEMORY(error);
}
