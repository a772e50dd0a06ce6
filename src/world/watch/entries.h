// The entries that a recording is a run of: each a tag, then a part. docs/file-formats.md gives their fields.
//
// Writing is inline, as it happens in every step. Reading is in entries.c, in the same order.
#ifndef SORTIE_WORLD_WATCH_ENTRIES_H
#define SORTIE_WORLD_WATCH_ENTRIES_H

#include <sortie/recording.h>

#include "base/tape.h"

enum { RECORDING_VERSION = 1 };
extern const char srt_recording_magic[MAGIC_SIZE];

// Those after a frame belong to it. A reader passes over tags that it does not know.
typedef enum EntryTag {
    ENTRY_MAP = 1,   // before any frame, one for each terrain: the terrain whose map it shares, or a saved map
    ENTRY_FRAME,     // times and counts, then requests
    ENTRY_GLIMPSES,  // of all bodies, by slot
    ENTRY_SUBJECT,   // who it is, then its layers
    ENTRY_INCIDENT,  // an event
    ENTRY_TILE,      // a terrain, the tile's hash, and the tile as it is now
    ENTRY_MAP_EDITS, // a terrain, then its links, its roads and the edits of its geometry
} EntryTag;

enum {
    FRAME_HEAD_SIZE = 8 + 1 + 4 + SORTIE_REQUEST_KIND_COUNT * (4 + 4),
    REQUEST_SIZE = 3 + 8 + 4 + 2 * SPOT_SIZE + 3 * 4,
    GLIMPSE_SIZE = 8 + SPOT_SIZE + 4,
    IDENTITY_SIZE = 8 + 8 + 4 + 4 + 2,
    FACING_PARTS = 127,
};

// Finish it with tape_close_part.
static inline uint32_t tape_open_entry(Tape *tape, EntryTag tag) {
    unsigned char *at = tape_extend(tape, 1 + sizeof(uint32_t));
    if (at)
        put_u8(at, tag);
    return tape->bytes.count;
}

static inline unsigned char *put_frame(unsigned char *at, const sortie_frame *frame, double time) {
    at = put_f32(put_u8(put_f64(at, time), frame->timed + 2U * frame->rays_timed), frame->seconds);
    for (int kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++)
        at = put_f32(put_u32(at, frame->kind_counts[kind]), frame->kind_seconds[kind]);
    return at;
}

static inline unsigned char *put_request(unsigned char *at, const sortie_request *request) {
    at = put_u8(put_u8(put_u8(at, (uint32_t)request->kind), (uint32_t)request->outcome), (uint32_t)request->reason);
    at = put_spot(put_spot(put_u32(put_u64(at, request->actor.id), (uint32_t)request->terrain.id), request->from),
                  request->to);
    return put_f32(put_f32(put_u32(at, request->nodes), request->start), request->seconds);
}

static inline unsigned char *put_glimpse(unsigned char *at, const sortie_figure *figure) {
    at = put_spot(put_u64(at, figure->actor), figure->position);
    at = put_u8(put_u8(at, (uint32_t)(int32_t)(figure->facing.x * FACING_PARTS)),
                (uint32_t)(int32_t)(figure->facing.z * FACING_PARTS));
    return put_u8(put_u8(at, (uint32_t)figure->activity), (uint32_t)figure->detail << 1 | figure->crouching);
}

static inline void tape_add_identity(Tape *tape, const sortie_figure *figure) {
    unsigned char *at = tape_extend(tape, IDENTITY_SIZE);
    if (at) {
        at = put_f32(put_f32(put_u64(put_u64(at, figure->actor), figure->user), figure->radius), figure->height);
        put_u8(put_u8(at, figure->is_player), figure->faction);
    }
    tape_add_text(tape, figure->name);
}

void srt_tape_add_incident(Tape *tape, const sortie_incident *incident);

// These leave alone the fields that they do not hold.
void srt_read_frame(Reader *reader, sortie_frame *frame);
void srt_read_request(Reader *reader, sortie_request *request);
void srt_read_glimpse(Reader *reader, sortie_figure *figure);
void srt_read_identity(Reader *reader, sortie_figure *figure);
void srt_read_incident(Reader *reader, sortie_incident *incident);

#endif
