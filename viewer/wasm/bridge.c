#include "viewer/wasm/bridge.h"

#include <stdio.h>
#include <stdlib.h>

Session session;

FROM_PAGE(figure)
void page_add_figure(uint64_t actor, const char *name, const char *activity, const sortie_vec3 *position_and_facing,
                     float radius, float height, uint32_t faction, bool is_player, bool crouching, bool has_body);

static sortie_bool pass_layer(void *user, const char *name, uint64_t subject) {
    (void)user;
    return page_open_layer(name, subject);
}

static void pass_mark(void *user, const sortie_mark *mark) {
    (void)user;
    page_add_mark(mark->form, mark->colour, mark->extent, mark->points, mark->point_count, mark->label);
}

static void pass_word(void *user, const char *name, const char *text) {
    (void)user;
    page_add_word(name, text);
}

static void pass_number(void *user, const char *name, double value) {
    (void)user;
    page_add_number(name, value);
}

static void pass_figure(void *user, const sortie_figure *figure) {
    (void)user;
    page_add_figure(figure->actor, figure->name, sortie_activity_get_name(figure->activity),
                    (sortie_vec3[]){figure->position, figure->facing}, figure->radius, figure->height, figure->faction,
                    figure->is_player, figure->crouching, figure->detail == SORTIE_DETAIL_FULL);
}

const sortie_canvas page_canvas = {sizeof page_canvas, NULL,        pass_layer, pass_mark,
                                   pass_word,          pass_number, pass_figure};

void page_add_actor(const char *name, sortie_actor actor) {
    char text[sizeof "@18446744073709551615"];
    snprintf(text, sizeof text, "@%llu", (unsigned long long)actor.id);
    if (actor.id)
        page_add_word(name, text);
}

void page_add_incident(const sortie_incident *incident) {
    page_add_mark(SORTIE_MARK_LINES, UINT32_MAX, 0, (sortie_vec3[]){incident->from, incident->to}, 2, incident->name);
    page_add_number("time", incident->time);
    page_add_word("reason", incident->reason);
    page_add_actor("who", incident->actor);
    page_add_actor("other", incident->other);
}

EXPORT(const char *, get_error, void) {
    return session.error.message;
}

// Room for the page to fill. Null if there is no memory.
EXPORT(char *, make_blob, BlobKind kind, uint32_t size) {
    session.blobs[kind] = (Blob){malloc(size), size};
    return session.blobs[kind].bytes;
}

void session_forget_map(void) {
    sortie_map_destroy(session.edited);
    session.shown = session.edited = NULL;
    session.generation++;
}

sortie_status session_open_recording(const void *bytes, uint64_t size) {
    sortie_recording *recording = NULL;
    SANDBOX_TRY(sortie_recording_load(NULL, bytes, size, &recording, &session.error));
    session_forget_map();
    sortie_recording_destroy(session.recording);
    session.recording = recording;
    return SORTIE_OK;
}

// The map's bytes are kept, for each game starts from them.
EXPORT(sortie_status, open_blobs, void) {
    Blob *map = &session.blobs[BLOB_MAP], *recording = &session.blobs[BLOB_RECORDING];
    if (!recording->bytes)
        return sortie_map_load(NULL, map->bytes, map->size, &session.map, &session.error);
    sortie_status status = session_open_recording(recording->bytes, recording->size);
    free(recording->bytes);
    *recording = (Blob){0};
    return status;
}
