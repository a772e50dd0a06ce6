#include "agent/archive.h"

#include <float.h>

#define DEFINE_FIELD(name, type, suffix)                                                                               \
    void srt_archive_##name(Archive *archive, type value[]) {                                                          \
        if (archive->reader)                                                                                           \
            *value = srt_read_##suffix(archive->reader);                                                               \
        else                                                                                                           \
            srt_write_##suffix(archive->writer, *value);                                                               \
    }

DEFINE_FIELD(u32, uint32_t, u32)
DEFINE_FIELD(u64, uint64_t, u64)
DEFINE_FIELD(float, float, f32)
DEFINE_FIELD(double, double, f64)

void srt_archive_u8(Archive *archive, uint8_t *value, uint8_t most) {
    if (!archive->reader) {
        srt_write_u8(archive->writer, *value);
        return;
    }
    uint8_t read = srt_read_u8(archive->reader);
    archive_require(archive, read <= most);
    *value = MIN(read, most);
}

void srt_archive_bool(Archive *archive, bool *value) {
    uint8_t byte = *value;
    srt_archive_u8(archive, &byte, 1);
    if (archive->reader)
        *value = byte;
}

void srt_archive_count(Archive *archive, uint32_t *count) {
    if (archive->reader)
        *count = srt_read_count(archive->reader, 1);
    else
        srt_write_u32(archive->writer, *count);
}

static void archive_coordinate(Archive *archive, double *value) {
    srt_archive_double(archive, value);
    archive_require(archive, fabs(*value) <= 2 * SORTIE_MAX_COORDINATE);
}

void srt_archive_vec2(Archive *archive, Vec2 *value) {
    archive_coordinate(archive, &value->x);
    archive_coordinate(archive, &value->z);
}

void srt_archive_vec3(Archive *archive, Vec3 *value) {
    archive_coordinate(archive, &value->x);
    archive_coordinate(archive, &value->y);
    archive_coordinate(archive, &value->z);
}

void srt_archive_name(Archive *archive, char *name, size_t size) {
    uint8_t length = archive->reader ? 0 : (uint8_t)strlen(name);
    srt_archive_u8(archive, &length, (uint8_t)(size - 1));
    if (!archive->reader) {
        srt_write_bytes(archive->writer, name, length);
        return;
    }
    memset(name, 0, size);
    srt_read_bytes(archive->reader, name, length);
}

// Seven bits to a byte, lowest first; the eighth says that more follow.
static void write_whole(Writer *writer, uint64_t value) {
    for (; value > 0x7F; value >>= 7)
        srt_write_u8(writer, (uint8_t)(value | 0x80));
    srt_write_u8(writer, (uint8_t)value);
}

static uint64_t read_whole(Reader *reader, uint64_t most) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = srt_read_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte <= 0x7F && value <= most)
            return value;
        if (byte <= 0x7F)
            break;
    }
    reader->failed = true;
    return 0;
}

// Signed numbers alternate: 0, -1, 1, -2.
static uint64_t fold_sign(int32_t value) {
    return value < 0 ? 2 * (uint64_t) - (int64_t)value - 1 : 2 * (uint64_t)value;
}

static int32_t unfold_sign(uint64_t folded) {
    return folded % 2 ? -(int32_t)(folded / 2) - 1 : (int32_t)(folded / 2);
}

static void write_field(Archive *archive, void *value, FieldKind kind) {
    switch (kind) {
    case FIELD_BOOL:
        write_whole(archive->writer, *(bool *)value);
        break;
    case FIELD_U8:
        write_whole(archive->writer, *(uint8_t *)value);
        break;
    case FIELD_U32:
        write_whole(archive->writer, *(uint32_t *)value);
        break;
    case FIELD_U64:
        write_whole(archive->writer, *(uint64_t *)value);
        break;
    case FIELD_I32:
        write_whole(archive->writer, fold_sign(*(int32_t *)value));
        break;
    case FIELD_FLOAT:
        srt_write_f64(archive->writer, *(float *)value);
        break;
    case FIELD_DOUBLE:
        srt_write_f64(archive->writer, *(double *)value);
        break;
    case FIELD_VEC2:
        srt_archive_vec2(archive, value);
        break;
    case FIELD_VEC3:
        srt_archive_vec3(archive, value);
        break;
    }
}

static float read_float(Reader *reader) {
    double value = srt_read_f64(reader);
    reader->failed |= fabs(value) > FLT_MAX;
    return reader->failed ? 0 : (float)value;
}

static void read_field(Archive *archive, void *value, FieldKind kind) {
    switch (kind) {
    case FIELD_BOOL:
        *(bool *)value = read_whole(archive->reader, 1);
        break;
    case FIELD_U8:
        *(uint8_t *)value = (uint8_t)read_whole(archive->reader, UINT8_MAX);
        break;
    case FIELD_U32:
        *(uint32_t *)value = (uint32_t)read_whole(archive->reader, UINT32_MAX);
        break;
    case FIELD_U64:
        *(uint64_t *)value = read_whole(archive->reader, UINT64_MAX);
        break;
    case FIELD_I32:
        *(int32_t *)value = unfold_sign(read_whole(archive->reader, UINT32_MAX));
        break;
    case FIELD_FLOAT:
        *(float *)value = read_float(archive->reader);
        break;
    case FIELD_DOUBLE:
        *(double *)value = srt_read_f64(archive->reader);
        break;
    case FIELD_VEC2:
        srt_archive_vec2(archive, value);
        break;
    case FIELD_VEC3:
        srt_archive_vec3(archive, value);
        break;
    }
}

void srt_archive_fields(Archive *archive, void *item, Fields fields) {
    uint8_t count = (uint8_t)fields.count;
    srt_archive_u8(archive, &count, count);
    for (uint32_t i = 0; i < count; i++)
        (archive->reader ? read_field : write_field)(archive, (char *)item + fields.items[i].offset,
                                                     fields.items[i].kind);
    if (archive->reader)
        archive_require(archive, srt_fields_check("", item, fields, NULL) == SORTIE_OK);
}

void srt_archive_registry(Archive *archive, Registry *registry) {
    uint32_t count = registry->count;
    srt_archive_count(archive, &count);
    for (uint32_t i = 0; i < count && !archive_failed(archive); i++) {
        uint64_t id = archive->reader ? 0 : *(const uint64_t *)registry_at(registry, i);
        srt_archive_u64(archive, &id);
        archive_require(archive, registry_get(registry, id) == NULL);
        if (archive->reader && !archive_failed(archive) && !srt_registry_add(archive->host, registry, id))
            archive->short_of_memory = true;
    }
}

void srt_archive_pool(Archive *archive, Pool *pool) {
    if (archive->writer)
        srt_pool_write_slots(pool, archive->writer);
    else if (!srt_pool_read_slots(archive->host, pool, archive->reader))
        archive->short_of_memory = true;
}

void srt_archive_claims(Archive *archive, Claims *claims) {
    if (archive->writer)
        srt_claims_write(claims, archive->writer);
    else if (!srt_claims_read(archive->host, claims, archive->reader))
        archive->short_of_memory = true;
}
