// Little-endian byte streams, and the frame around every stored format: an 8-byte magic, a version, the content, and a
// checksum of all that.
#ifndef SORTIE_BASE_STREAM_H
#define SORTIE_BASE_STREAM_H

#include <sortie/base.h>

#include <stdbool.h>
#include <stddef.h>

enum { MAGIC_SIZE = 8 };

// Counts and hashes all that it is given, and stores what fits. With no buffer it only measures and hashes.
typedef struct Writer {
    unsigned char *bytes;
    uint64_t capacity, size;
    uint64_t hash, pending;
} Writer;

static inline Writer writer_make(void *bytes, uint64_t capacity) {
    return (Writer){.bytes = bytes, .capacity = bytes ? capacity : 0};
}

void srt_write_bytes(Writer *writer, const void *bytes, size_t count);
void srt_write_u8(Writer *writer, uint8_t value);
void srt_write_u16(Writer *writer, uint16_t value);
void srt_write_u32(Writer *writer, uint32_t value);
void srt_write_u64(Writer *writer, uint64_t value);
void srt_write_f32(Writer *writer, float value);
void srt_write_f64(Writer *writer, double value);
void srt_write_vec3(Writer *writer, sortie_vec3 value);
uint64_t srt_writer_hash(const Writer *writer);

void srt_writer_open(Writer *writer, const char magic[MAGIC_SIZE], uint32_t version);

// Appends the checksum and reports the size. Fails if there is a buffer and it is too small.
sortie_status srt_writer_close(Writer *writer, uint64_t *size, sortie_error *error);

// Reading past the end, or a number that is not finite, gives zero and sets `failed`, so callers check once.
typedef struct Reader {
    const unsigned char *bytes;
    uint64_t size, offset;
    uint32_t version;
    bool failed;
} Reader;

// Checks the frame. `kind` names the format in messages.
sortie_status srt_reader_open(Reader *reader, const void *bytes, uint64_t size, const char magic[MAGIC_SIZE],
                              uint32_t newest_version, const char *kind, sortie_error *error);

// Fails if anything failed or bytes are left over.
sortie_status srt_reader_close(const Reader *reader, const char *kind, sortie_error *error);

void srt_read_bytes(Reader *reader, void *bytes, size_t count);
uint8_t srt_read_u8(Reader *reader);
uint16_t srt_read_u16(Reader *reader);
uint32_t srt_read_u32(Reader *reader);
uint64_t srt_read_u64(Reader *reader);
float srt_read_f32(Reader *reader);
double srt_read_f64(Reader *reader);
sortie_vec3 srt_read_vec3(Reader *reader);

// A count of items that each take at least `item_size` bytes, so that a damaged one cannot ask for absurd memory.
uint32_t srt_read_count(Reader *reader, size_t item_size);

#endif
