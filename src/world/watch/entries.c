#include "world/watch/entries.h"

const char srt_recording_magic[MAGIC_SIZE] = {'S', 'O', 'R', 'T', 'I', 'E', 'R', 'C'};

void srt_read_frame(Reader *reader, sortie_frame *frame) {
    frame->time = srt_read_f64(reader);
    uint8_t flags = srt_read_u8(reader);
    frame->timed = flags & 1;
    frame->rays_timed = flags >> 1 & 1;
    frame->seconds = srt_read_f32(reader);
    for (int kind = 0; kind < SORTIE_REQUEST_KIND_COUNT; kind++) {
        frame->kind_counts[kind] = srt_read_u32(reader);
        frame->kind_seconds[kind] = srt_read_f32(reader);
    }
}

void srt_read_request(Reader *reader, sortie_request *request) {
    request->kind = srt_read_u8(reader);
    request->outcome = srt_read_u8(reader);
    request->reason = srt_read_u8(reader);
    request->actor.id = srt_read_u64(reader);
    request->terrain.id = srt_read_u32(reader);
    request->from = srt_read_spot(reader);
    request->to = srt_read_spot(reader);
    request->nodes = srt_read_u32(reader);
    request->start = srt_read_f32(reader);
    request->seconds = srt_read_f32(reader);
    reader->failed |= request->kind >= SORTIE_REQUEST_KIND_COUNT || request->outcome > SORTIE_BLOCKED;
}

void srt_read_glimpse(Reader *reader, sortie_figure *figure) {
    figure->actor = srt_read_u64(reader);
    figure->position = srt_read_spot(reader);
    double x = (int8_t)srt_read_u8(reader), z = (int8_t)srt_read_u8(reader);
    figure->facing = vec3_normalise((Vec3){x, 0, z});
    figure->activity = srt_read_u8(reader);
    uint8_t flags = srt_read_u8(reader);
    figure->detail = flags >> 1;
    figure->crouching = flags & 1;
}

void srt_read_identity(Reader *reader, sortie_figure *figure) {
    figure->actor = srt_read_u64(reader);
    figure->user = srt_read_u64(reader);
    figure->radius = srt_read_f32(reader);
    figure->height = srt_read_f32(reader);
    figure->is_player = srt_read_u8(reader) != 0;
    figure->faction = srt_read_u8(reader);
    figure->name = srt_read_text(reader);
}

void srt_tape_add_incident(Tape *tape, const sortie_incident *incident) {
    uint32_t entry = tape_open_entry(tape, ENTRY_INCIDENT);
    unsigned char *at = tape_extend(tape, 2 * (sizeof(uint64_t) + SPOT_SIZE));
    if (at)
        put_spot(put_spot(put_u64(put_u64(at, incident->actor.id), incident->other.id), incident->from), incident->to);
    tape_add_text(tape, incident->name);
    tape_add_text(tape, incident->reason);
    tape_close_part(tape, entry);
}

void srt_read_incident(Reader *reader, sortie_incident *incident) {
    incident->actor.id = srt_read_u64(reader);
    incident->other.id = srt_read_u64(reader);
    incident->from = srt_read_spot(reader);
    incident->to = srt_read_spot(reader);
    incident->name = srt_read_text(reader);
    incident->reason = srt_read_text(reader);
}
