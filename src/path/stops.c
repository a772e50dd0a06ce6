#include "path/stops.h"

static uint32_t polygon_of(const Crossing *crossing, bool entering) {
    return entering ? crossing->to_polygon : crossing->from_polygon;
}

static Crossings find_run(const Crossing *sorted, uint32_t count, Face face, bool entering) {
    if (!face_polygon(face)->has_links || count == 0)
        return (Crossings){0};
    uint32_t first = 0;
    for (uint32_t beyond = count; first < beyond;) {
        uint32_t middle = first + (beyond - first) / 2;
        if (polygon_of(&sorted[middle], entering) < face.index)
            first = middle + 1;
        else
            beyond = middle;
    }
    uint32_t end = first;
    while (end < count && polygon_of(&sorted[end], entering) == face.index)
        end++;
    return (Crossings){sorted + first, end - first};
}

Crossings srt_face_exits(Face face) {
    return find_run(face.tile->exits.items, face.tile->exits.count, face, false);
}

Crossings srt_face_entries(Face face) {
    return find_run(face.tile->entries.items, face.tile->entries.count, face, true);
}
