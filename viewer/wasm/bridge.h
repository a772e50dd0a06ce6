// Between the page and the library. The page calls the exported functions, and all that they have to say comes back as
// layers of marks and facts, through the one canvas that the page provides. src/library.ts is the other side.
#ifndef SORTIE_VIEWER_BRIDGE_H
#define SORTIE_VIEWER_BRIDGE_H

#include "sandbox/sandbox.h"
#include "sandbox/support.h"

// Declares and exports a function, whose body follows. One that returns a status leaves its message in session.error.
#define EXPORT(type, name, ...)                                                                                        \
    __attribute__((export_name(#name))) type name(__VA_ARGS__);                                                        \
    type name(__VA_ARGS__)

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
FROM_PAGE(layer) sortie_bool page_open_layer(const char *name, uint64_t subject);
FROM_PAGE(mark)
void page_add_mark(sortie_mark_form form, uint32_t colour, float extent, const sortie_vec3 *points, uint32_t count,
                   const char *label);
FROM_PAGE(word) void page_add_word(const char *name, const char *text);
FROM_PAGE(number) void page_add_number(const char *name, double value);
FROM_PAGE(seconds) double page_read_clock(void *user);

extern const sortie_canvas page_canvas;

void page_add_actor(const char *name, sortie_actor actor);
void page_add_incident(const sortie_incident *incident);

typedef struct Blob {
    char *bytes;
    uint32_t size;
} Blob;

// In the order in which library.ts names them.
typedef enum BlobKind { BLOB_MAP, BLOB_RECORDING, BLOB_SCENARIO, BLOB_MARKUP, BLOB_CAST, BLOB_KIND_COUNT } BlobKind;

typedef struct Session {
    sortie_error error;
    Blob blobs[BLOB_KIND_COUNT];
    sortie_map *map; // where there is no recording, or it has no maps
    sortie_recording *recording;
    Sandbox *game; // while one is being played

    sortie_map *edited;      // a copy of the shown map, with the user's obstacles and ladders
    const sortie_map *shown; // one of all those
    uint32_t generation;     // grows when the shown map is replaced
} Session;

extern Session session;

// Drops the edits, and has the page draw its map anew.
void session_forget_map(void);
sortie_status session_open_recording(const void *bytes, uint64_t size);

#endif
