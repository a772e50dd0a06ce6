#include "base/stream.h"

#include "base/error.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

enum { FRAME_SIZE = MAGIC_SIZE + sizeof(uint32_t) + sizeof(uint64_t) };

static uint64_t decode(const unsigned char *bytes, unsigned width) {
    uint64_t value = 0;
    for (unsigned index = 0; index < width; index++)
        value |= (uint64_t)bytes[index] << (8 * index);
    return value;
}

// The hash takes eight bytes at a time, so it does not depend on how they were split among calls.
static inline void write_integer(Writer *writer, uint64_t value, unsigned width) {
    if (writer->size + width <= writer->capacity)
        for (unsigned index = 0; index < width; index++)
            writer->bytes[writer->size + index] = (unsigned char)(value >> (8 * index));
    unsigned filled = (unsigned)(writer->size % 8);
    writer->pending |= value << (8 * filled);
    if (filled + width >= 8) {
        writer->hash = hash_combine(writer->hash, writer->pending);
        writer->pending = filled ? value >> (8 * (8 - filled)) : 0;
    }
    writer->size += width;
}

void srt_write_bytes(Writer *writer, const void *bytes, size_t count) {
    const unsigned char *source = bytes;
    size_t index = 0;
    for (; index + 8 <= count; index += 8)
        write_integer(writer, decode(source + index, 8), 8);
    for (; index < count; index++)
        write_integer(writer, source[index], 1);
}

void srt_write_u8(Writer *writer, uint8_t value) {
    write_integer(writer, value, sizeof value);
}

void srt_write_u16(Writer *writer, uint16_t value) {
    write_integer(writer, value, sizeof value);
}

void srt_write_u32(Writer *writer, uint32_t value) {
    write_integer(writer, value, sizeof value);
}

void srt_write_u64(Writer *writer, uint64_t value) {
    write_integer(writer, value, sizeof value);
}

void srt_write_f32(Writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    srt_write_u32(writer, bits);
}

void srt_write_f64(Writer *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    srt_write_u64(writer, bits);
}

void srt_write_vec3(Writer *writer, sortie_vec3 value) {
    srt_write_f64(writer, value.x);
    srt_write_f64(writer, value.y);
    srt_write_f64(writer, value.z);
}

uint64_t srt_writer_hash(const Writer *writer) {
    return hash_combine(hash_combine(writer->hash, writer->pending), writer->size);
}

void srt_writer_open(Writer *writer, const char magic[MAGIC_SIZE], uint32_t version) {
    srt_write_bytes(writer, magic, MAGIC_SIZE);
    srt_write_u32(writer, version);
}

sortie_status srt_writer_close(Writer *writer, uint64_t *size, sortie_error *error) {
    srt_write_u64(writer, srt_writer_hash(writer));
    *size = writer->size;
    if (writer->bytes && writer->size > writer->capacity)
        return FAIL(error, SORTIE_ERROR_BUFFER_TOO_SMALL, "capacity is %llu bytes, but %llu are needed",
                    (unsigned long long)writer->capacity, (unsigned long long)writer->size);
    return SORTIE_OK;
}

sortie_status srt_reader_open(Reader *reader, const void *bytes, uint64_t size, const char magic[MAGIC_SIZE],
                              uint32_t newest_version, const char *kind, sortie_error *error) {
    TRY(CHECK_POINTER(bytes, error));
    if (size < MAGIC_SIZE || memcmp(bytes, magic, MAGIC_SIZE) != 0)
        return FAIL(error, SORTIE_ERROR_FORMAT, "not a Sortie %s", kind);
    if (size < FRAME_SIZE)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the %s is cut short", kind);
    *reader = (Reader){.bytes = bytes, .size = size - sizeof(uint64_t), .offset = MAGIC_SIZE};
    reader->version = srt_read_u32(reader);
    if (reader->version == 0 || reader->version > newest_version)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the %s has format version %u, but this release reads up to %u", kind,
                    (unsigned)reader->version, (unsigned)newest_version);
    Writer check = writer_make(NULL, 0);
    srt_write_bytes(&check, bytes, (size_t)reader->size);
    if (srt_writer_hash(&check) != decode(reader->bytes + reader->size, sizeof(uint64_t)))
        return FAIL(error, SORTIE_ERROR_FORMAT, "the %s is damaged or cut short: its checksum does not match", kind);
    return SORTIE_OK;
}

sortie_status srt_reader_close(const Reader *reader, const char *kind, sortie_error *error) {
    if (reader->failed || reader->offset != reader->size)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the %s holds invalid data near byte %llu", kind,
                    (unsigned long long)reader->offset);
    return SORTIE_OK;
}

static const unsigned char *take(Reader *reader, uint64_t count) {
    if (reader->failed || count > reader->size - reader->offset) {
        reader->failed = true;
        return NULL;
    }
    reader->offset += count;
    return reader->bytes + reader->offset - count;
}

static inline uint64_t read_integer(Reader *reader, unsigned width) {
    const unsigned char *source = take(reader, width);
    return source ? decode(source, width) : 0;
}

void srt_read_bytes(Reader *reader, void *bytes, size_t count) {
    if (count == 0)
        return;
    const unsigned char *source = take(reader, count);
    if (source)
        memcpy(bytes, source, count);
    else
        memset(bytes, 0, count);
}

uint8_t srt_read_u8(Reader *reader) {
    return (uint8_t)read_integer(reader, sizeof(uint8_t));
}

uint16_t srt_read_u16(Reader *reader) {
    return (uint16_t)read_integer(reader, sizeof(uint16_t));
}

uint32_t srt_read_u32(Reader *reader) {
    return (uint32_t)read_integer(reader, sizeof(uint32_t));
}

uint64_t srt_read_u64(Reader *reader) {
    return read_integer(reader, sizeof(uint64_t));
}

static double require_finite(Reader *reader, double value) {
    if (isfinite(value))
        return value;
    reader->failed = true;
    return 0;
}

float srt_read_f32(Reader *reader) {
    uint32_t bits = srt_read_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return (float)require_finite(reader, value);
}

double srt_read_f64(Reader *reader) {
    uint64_t bits = srt_read_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return require_finite(reader, value);
}

sortie_vec3 srt_read_vec3(Reader *reader) {
    sortie_vec3 value;
    value.x = srt_read_f64(reader);
    value.y = srt_read_f64(reader);
    value.z = srt_read_f64(reader);
    return value;
}

uint32_t srt_read_count(Reader *reader, size_t item_size) {
    uint32_t count = srt_read_u32(reader);
    if ((uint64_t)count * item_size <= reader->size - reader->offset)
        return count;
    reader->failed = true;
    return 0;
}
