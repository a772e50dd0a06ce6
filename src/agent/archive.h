// Saving and restoring by one description: each call writes its field, or reads it and checks its range.
#ifndef SORTIE_AGENT_ARCHIVE_H
#define SORTIE_AGENT_ARCHIVE_H

#include "base/claim.h"
#include "base/fields.h"
#include "base/registry.h"
#include "map/map.h"

#include <string.h>

typedef struct Archive {
    Writer *writer; // one of these two is set
    Reader *reader;
    const sortie_host *host;
    bool short_of_memory;
} Archive;

static inline void archive_require(Archive *archive, bool condition) {
    if (archive->reader && !condition)
        archive->reader->failed = true;
}

static inline bool archive_failed(const Archive *archive) {
    return archive->short_of_memory || (archive->reader && archive->reader->failed);
}

void srt_archive_bool(Archive *archive, bool *value);
void srt_archive_u8(Archive *archive, uint8_t *value, uint8_t most);
void srt_archive_u32(Archive *archive, uint32_t *value);
void srt_archive_u64(Archive *archive, uint64_t *value);
void srt_archive_float(Archive *archive, float *value);
void srt_archive_double(Archive *archive, double *value);

// Positions, directions and velocities: none passes twice the greatest coordinate.
void srt_archive_vec2(Archive *archive, Vec2 *value);
void srt_archive_vec3(Archive *archive, Vec3 *value);

// Text that ends with a zero, in an array of at most 256 bytes.
void srt_archive_name(Archive *archive, char *name, size_t size);

// Stores the fields with their count, and in a form that does not depend on their widths. Fields that an older snapshot
// lacks keep their values, so give the item its defaults before reading. A released table of facts may only grow at its
// end; its ranges may only widen, its enums keep their numbers, and its whole numbers keep their signedness.
void srt_archive_fields(Archive *archive, void *item, Fields fields);

// Stores the ids; on reading, into an empty registry, makes items that are zero but for them.
void srt_archive_registry(Archive *archive, Registry *registry);

// These two read into what is empty. A pool's items come back zeroed, for the caller to fill in.
void srt_archive_pool(Archive *archive, Pool *pool);
void srt_archive_claims(Archive *archive, Claims *claims);

// Stores an array's count; on reading, makes that many zeroed items. Each must take at least a byte.
#define ARCHIVE_ARRAY(archive, array)                                                                                  \
    do {                                                                                                               \
        uint32_t length = (array).count;                                                                               \
        srt_archive_count((archive), &length);                                                                         \
        if ((archive)->reader && !ARRAY_RESIZE((archive)->host, (array), length))                                      \
            (archive)->short_of_memory = true;                                                                         \
        else if ((archive)->reader && length > 0)                                                                      \
            memset((array).items, 0, length * sizeof *(array).items);                                                  \
    } while (0)

void srt_archive_count(Archive *archive, uint32_t *count);

#endif
