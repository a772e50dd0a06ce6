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

static bool add_edge_stops(const sortie_host *host, const Costs *costs, Face face, uint32_t index, Stops *stops) {
    const Polygon *polygon = face_polygon(face);
    const Edge *edge = &face_edges(face)[index], *end = index + 1 == polygon->edge_count ? edge - index : edge + 1;
    if (edge->neighbour == NO_POLYGON)
        return true;
    uint32_t count = stop_count(face.tile, edge, end);
    if (!ARRAY_RESERVE(host, *stops, (size_t)stops->count + count))
        return false;
    float toll = toll_of_step(costs, polygon->areas, face_polygon(edge_across(face.tile, edge))->areas);
    for (uint32_t number = 0; number < count; number++)
        stops->items[stops->count++] =
            (Stop){stop_position(edge, end, number, count), toll, true, (uint8_t)index, (uint8_t)number, NULL};
    return true;
}

static bool add_link_stops(const sortie_host *host, const Costs *costs, Face face, bool entering, Stops *stops) {
    Crossings crossings = entering ? srt_face_entries(face) : srt_face_exits(face);
    for (uint32_t i = 0; i < crossings.count; i++) {
        const Crossing *crossing = &crossings.first[i];
        Stop stop = {.position = local_of(face.tile, entering ? crossing->to : crossing->from),
                     .toll = entering ? INFINITY : toll_of_crossing(costs, crossing),
                     .is_way_in = entering,
                     .crossing = crossing};
        if (costs_allow_crossing(costs, crossing) && !ARRAY_PUSH(host, *stops, stop))
            return false;
    }
    return true;
}

bool srt_face_stops(const sortie_host *host, const Costs *costs, Face face, Stops *stops) {
    for (uint32_t index = 0; index < face_polygon(face)->edge_count; index++)
        if (!add_edge_stops(host, costs, face, index, stops))
            return false;
    return !face_polygon(face)->has_links ||
           (add_link_stops(host, costs, face, false, stops) && add_link_stops(host, costs, face, true, stops));
}
