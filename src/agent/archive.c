#include "agent/archive.h"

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

void srt_archive_polygon(Archive *archive, const sortie_map *map, sortie_polygon *polygon) {
    Face face = archive->reader ? (Face){0} : srt_map_face(map, *polygon);
    uint32_t x = face.tile ? (uint32_t)face.tile->x : 0, z = face.tile ? (uint32_t)face.tile->z : 0;
    uint32_t index = face.tile ? face.index : NO_POLYGON;
    srt_archive_u32(archive, &x);
    srt_archive_u32(archive, &z);
    srt_archive_u32(archive, &index);
    if (!archive->reader)
        return;
    const Tile *tile = srt_map_tile_at(map, (int32_t)x, (int32_t)z);
    *polygon = face_id((Face){tile && index < tile->polygon_count ? tile : NULL, index});
}
