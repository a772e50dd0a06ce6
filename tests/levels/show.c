#include "show.h"

#include "support/check.h"

#include <stdio.h>

static void note_event(void *user, const SandboxEvent *event) {
    Show *show = user;
    if (strcmp(event->event, "repath") == 0 || strcmp(event->event, "arrived") == 0 ||
        show->event_count == SHOW_MOST_EVENTS)
        return;
    ShowEvent *kept = &show->events[show->event_count++];
    *kept = (ShowEvent){.time = event->time, .number = event->number};
    snprintf(kept->event, sizeof kept->event, "%s", event->event);
    snprintf(kept->reason, sizeof kept->reason, "%s", event->reason ? event->reason : "");
}

Show *show_open(sortie_map *map, const char *script) {
    Show *show = calloc(1, sizeof *show);
    require(show, "out of memory");
    snprintf(show->text, sizeof show->text, "level: unused\n%s", script);
    require(scenario_file_parse(&show->file, "show.yaml", show->text, strlen(show->text)) &&
                scenario_file_bind(&show->file, map),
            "%s", show->file.document.message);
    show->map = map;
    assert_ok(sandbox_create(&show->file.scenario, map, &(SandboxHooks){.on_event = note_event, .user = show},
                             &show->sandbox, &error));
    return show;
}

void show_close(Show *show) {
    sandbox_destroy(show->sandbox);
    config_free(&show->file.document);
    free(show);
}

bool show_step(Show *show) {
    SandboxStatus status = sandbox_get_status(show->sandbox);
    if (status.steps >= status.total_steps)
        return false;
    assert_ok(sandbox_step(show->sandbox, &error));
    return true;
}

void show_run_until(Show *show, double time) {
    while (sandbox_get_status(show->sandbox).time < time && show_step(show)) {
    }
}

uint32_t show_count(const Show *show, const char *event, const char *reason, ShowEvent *first) {
    uint32_t count = 0;
    for (const ShowEvent *kept = show->events; kept < show->events + show->event_count; kept++)
        if (strcmp(kept->event, event) == 0 && (!reason || strcmp(kept->reason, reason) == 0) && count++ == 0 && first)
            *first = *kept;
    return count;
}

void show_check_restore(Show *show, double seconds) {
    void *bytes;
    uint64_t size;
    Sandbox *twin;
    assert_ok(sandbox_save(show->sandbox, &bytes, &size, &error));
    assert_ok(sandbox_create(&show->file.scenario, show->map, NULL, &twin, &error));
    assert_ok(sandbox_restore(twin, bytes, size, &error));
    free(bytes);
    for (int step = 0; step < seconds * SANDBOX_STEPS_PER_SECOND; step++) {
        assert_ok(sandbox_step(show->sandbox, &error));
        assert_ok(sandbox_step(twin, &error));
    }
    assert_int_equal(sortie_world_get_hash(sandbox_get_world(show->sandbox)),
                     sortie_world_get_hash(sandbox_get_world(twin)));
    sandbox_destroy(twin);
}
