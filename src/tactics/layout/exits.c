// The ways out of a place.
#include "tactics/layout/analysis.h"

#include "tactics/layout/outlets.h"

enum { MOST_LINK_EXITS = 32 };
static const double LINK_SPACING =
    4; // metres: links that start this near to each other, for the same room, are one exit

typedef struct Leaving {
    const Terrain *terrain;
    const Layout *layout;
    Place from;
    uint32_t room;
    double range;
    PassageVisitor *visit;
    void *user;
    uint32_t link_count;
    Passage links[MOST_LINK_EXITS];
} Leaving;

static Passage exit_between(const Leaving *leaving, sortie_passage_kind kind, Vec3 position, Vec3 before,
                            Place behind) {
    return (Passage){.kind = kind,
                     .position = position,
                     .direction = vec2_normalise(vec2_of(vec3_subtract(behind.position, before))),
                     .width = 2 * leaving->terrain->map->settings.body.radius,
                     .rooms = {leaving->room, srt_layout_room_at(leaving->layout, behind)},
                     .stands = {position, behind.position}};
}

static void offer_link(Leaving *leaving, const Crossing *crossing) {
    Place start = {{crossing->from_tile, crossing->from_polygon}, crossing->from};
    Place end = {{crossing->to_tile, crossing->to_polygon}, crossing->to};
    Passage link = exit_between(leaving, SORTIE_PASSAGE_LINK, start.position, start.position, end);
    if (srt_layout_room_at(leaving->layout, start) != leaving->room || link.rooms[1] == leaving->room ||
        vec3_distance(start.position, leaving->from.position) > leaving->range ||
        !costs_allow_crossing(leaving->terrain->costs, crossing))
        return;
    for (uint32_t i = 0; i < leaving->link_count; i++)
        if (leaving->links[i].rooms[1] == link.rooms[1] &&
            is_within(leaving->links[i].position, link.position, LINK_SPACING))
            return;
    if (leaving->link_count < MOST_LINK_EXITS)
        leaving->links[leaving->link_count++] = link;
    leaving->visit(leaving->user, &link);
}

static void offer_links(void *user, Face face) {
    const CrossingList *crossings = &face.tile->exits;
    for (uint32_t i = 0; face_polygon(face)->has_links && i < crossings->count; i++)
        if (crossings->items[i].from_polygon == face.index)
            offer_link(user, &crossings->items[i]);
}

static bool reaches_beyond(const Leaving *leaving) {
    const Layout *layout = leaving->layout;
    for (const Parcel *parcel = layout->parcels.items; parcel && parcel < layout->parcels.items + layout->parcels.count;
         parcel++)
        if (parcel->room == leaving->room &&
            (parcel->at_bounds || vec3_distance(parcel->centre, leaving->from.position) > leaving->range))
            return true;
    return false;
}

static void offer_open_ground(Crowd *crowd, const Leaving *leaving) {
    Outlets outlets = srt_outlets_find(crowd, leaving->terrain, leaving->from, leaving->range);
    for (uint32_t i = 0; i < outlets.count; i++) {
        Place place = srt_terrain_locate_near(leaving->terrain, outlets.points[i]);
        Passage open = exit_between(leaving, SORTIE_PASSAGE_OPEN, place.position, leaving->from.position, place);
        if (open.rooms[1] == leaving->room ||
            (open.rooms[1] == NO_ROOM && leaving->layout->rooms.items[leaving->room].partial))
            leaving->visit(leaving->user, &open);
    }
}

void srt_layout_visit_exits(Tactics *tactics, const Terrain *terrain, const Layout *layout, Place from, double range,
                            PassageVisitor *visit, void *user) {
    Leaving leaving = {.terrain = terrain,
                       .layout = layout,
                       .from = from,
                       .room = srt_layout_room_at(layout, from),
                       .range = range,
                       .visit = visit,
                       .user = user};
    if (leaving.room == NO_ROOM)
        return;
    for (uint32_t i = 0; i < layout->passages.count; i++) {
        Passage passage = passage_out_of(layout->passages.items[i], leaving.room);
        if (passage.kind != SORTIE_PASSAGE_WINDOW && passage.rooms[0] == leaving.room &&
            vec3_distance(passage.position, from.position) <= range)
            visit(user, &passage);
    }
    srt_map_visit_box(terrain->map, bounds_around(from.position, range), offer_links, &leaving);
    if (reaches_beyond(&leaving))
        offer_open_ground(tactics->crowd, &leaving);
}
