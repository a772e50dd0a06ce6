// Checks that a GLB holds the chunks that it promises, for Assimp makes room for each before it looks.
#include "tools/loading.h"

#include <string.h>

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, CHUNKS_READ = 2, NUMBER_BYTES = 4 };

static uint32_t number_at(const FileBytes *bytes, size_t offset) {
    uint32_t number = 0;
    for (size_t byte = NUMBER_BYTES; byte > 0; byte--)
        number = number << 8 | (uint8_t)bytes->data[offset + byte - 1];
    return number;
}

bool prepare_glb(const FileBytes *bytes, Failure *failure) {
    if (bytes->size < HEADER_BYTES || memcmp(bytes->data, "glTF\2", NUMBER_BYTES + 1) != 0)
        return true;
    size_t offset = HEADER_BYTES;
    for (int chunk = 0; chunk < CHUNKS_READ && bytes->size - offset >= CHUNK_HEADER_BYTES; chunk++) {
        uint32_t size = number_at(bytes, offset);
        offset += CHUNK_HEADER_BYTES;
        if (size > bytes->size - offset)
            return REFUSE(failure, "the file is damaged or cut short: a chunk of %u bytes has only %zu", size,
                          bytes->size - offset);
        offset += size;
    }
    return true;
}
