#include "path/spread.h"

bool srt_spread_add(Spread *spread, Face face) {
    uint32_t *mark = marks_of_face(spread->host, spread->marks, face);
    if (!mark || *mark)
        return mark != NULL;
    *mark = 1;
    return ARRAY_PUSH(spread->host, spread->queue, face);
}

static bool spread_from(Spread *spread, Face face) {
    const Polygon *polygon = face_polygon(face);
    for (uint32_t edge = 0; edge < polygon->edge_count; edge++) {
        Face next = costs_face_across(spread->costs, face, &face_edges(face)[edge]);
        if (next.tile && !srt_spread_add(spread, next))
            return false;
    }
    for (uint32_t index = 0; polygon->has_links && index < face.tile->exits.count; index++) {
        const Crossing *crossing = &face.tile->exits.items[index];
        if (crossing->from_polygon == face.index && costs_allow_crossing(spread->costs, crossing) &&
            !srt_spread_add(spread, (Face){crossing->to_tile, crossing->to_polygon}))
            return false;
    }
    return true;
}

bool srt_spread_reaches(Spread *spread, Face face, bool *reached) {
    for (;;) {
        const uint32_t *mark = marks_of_face(spread->host, spread->marks, face);
        if (!mark)
            return false;
        *reached = *mark;
        if (*reached || spread->next == spread->queue.count)
            return true;
        if (!spread_from(spread, spread->queue.items[spread->next++]))
            return false;
    }
}
