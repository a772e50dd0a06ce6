#include "base/tape.h"

static double read_coordinate(Reader *reader) {
    double value = (double)(int32_t)srt_read_u32(reader) / SPOT_PARTS;
    reader->failed |= fabs(value) > SORTIE_MAX_COORDINATE;
    return value;
}

Vec3 srt_read_spot(Reader *reader) {
    Vec3 position;
    position.x = read_coordinate(reader);
    position.y = read_coordinate(reader);
    position.z = read_coordinate(reader);
    return position;
}

const char *srt_read_text(Reader *reader) {
    size_t left = reader->failed ? 0 : (size_t)(reader->size - reader->offset);
    const unsigned char *end = left ? memchr(reader->bytes + reader->offset, 0, left) : NULL;
    if (!end) {
        reader->failed = true;
        return "";
    }
    const char *text = (const char *)reader->bytes + reader->offset;
    reader->offset = (uint64_t)(end + 1 - reader->bytes);
    return text;
}

Reader srt_read_part(Reader *reader) {
    uint32_t size = srt_read_count(reader, 1);
    Reader part = *reader;
    part.size = reader->offset += size;
    return part;
}
