// A growing run of little-endian bytes, for what is written during a step. Unlike a Writer it hashes nothing, and
// checks its room once for many fields:
//
//     unsigned char *at = tape_extend(tape, 4 + SPOT_SIZE);
//     if (at)
//         put_spot(put_u32(at, count), position);
#ifndef SORTIE_BASE_TAPE_H
#define SORTIE_BASE_TAPE_H

#include "base/array.h"
#include "base/maths.h"
#include "base/stream.h"

#include <float.h>
#include <string.h>

// A spot is a position as three whole numbers of these parts of a metre, which reach every valid coordinate.
enum { SPOT_PARTS = 200, SPOT_SIZE = 12 };

typedef struct Tape {
    const sortie_host *host;
    ARRAY(unsigned char) bytes;
    bool failed; // memory ran out, so something is missing
} Tape;

// Null when memory runs out.
static inline unsigned char *tape_extend(Tape *tape, size_t count) {
    size_t start = tape->bytes.count;
    if (ARRAY_RESIZE(tape->host, tape->bytes, start + count))
        return tape->bytes.items + start;
    tape->failed = true;
    return NULL;
}

static inline Reader tape_reader(const Tape *tape) {
    return (Reader){.bytes = tape->bytes.items, .size = tape->bytes.count};
}

static inline unsigned char *put_u8(unsigned char *at, uint32_t value) {
    *at = (unsigned char)value;
    return at + 1;
}

static inline unsigned char *put_u32(unsigned char *at, uint32_t value) {
    const unsigned char bytes[] = {value & 0xFF, value >> 8 & 0xFF, value >> 16 & 0xFF, value >> 24};
    memcpy(at, bytes, sizeof bytes);
    return at + sizeof bytes;
}

static inline unsigned char *put_u64(unsigned char *at, uint64_t value) {
    return put_u32(put_u32(at, (uint32_t)value), (uint32_t)(value >> 32));
}

// NaN becomes the least value, here and in a spot, so that what is written can always be read.
static inline double limited(double value, double most) {
    return value > -most ? MIN(value, most) : -most;
}

static inline unsigned char *put_f32(unsigned char *at, double value) {
    float narrow = (float)limited(value, FLT_MAX);
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return put_u32(at, bits);
}

static inline unsigned char *put_f64(unsigned char *at, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return put_u64(at, bits);
}

// The bias makes truncation round to the nearest, and drops out of the low 32 bits.
static inline unsigned char *put_coordinate(unsigned char *at, double value) {
    return put_u32(at, (uint32_t)(int64_t)(limited(value, SORTIE_MAX_COORDINATE) * SPOT_PARTS + (0x1p32 + 0.5)));
}

static inline unsigned char *put_spot(unsigned char *at, Vec3 position) {
    return put_coordinate(put_coordinate(put_coordinate(at, position.x), position.y), position.z);
}

// Text is stored with its closing zero.
static inline void tape_add_text(Tape *tape, const char *text) {
    size_t size = strlen(text) + 1;
    unsigned char *at = tape_extend(tape, size);
    if (at)
        memcpy(at, text, size);
}

// A part starts with its length. Opening gives what closing needs.
static inline uint32_t tape_open_part(Tape *tape) {
    tape_extend(tape, sizeof(uint32_t));
    return tape->bytes.count;
}

static inline void tape_close_part(Tape *tape, uint32_t start) {
    if (!tape->failed)
        put_u32(tape->bytes.items + start - sizeof(uint32_t), tape->bytes.count - start);
}

Vec3 srt_read_spot(Reader *reader);

// These two point into the reader's bytes, and are empty if it fails.
const char *srt_read_text(Reader *reader);
Reader srt_read_part(Reader *reader);

#endif
