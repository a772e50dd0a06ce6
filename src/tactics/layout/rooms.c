// Flooding the parcels into rooms.
#include "tactics/layout/analysis.h"

#include "base/sets.h"
#include "collision/enclosure.h"
#include "tactics/sample.h"

static const double LEAST_RISE = 0.2;      // metres from a gap's level to a room's peak; less is only a rough outline
static const double POCKET_AREA = 200;     // square metres: more is meant for play, even if it is enclosed
static const double FURNITURE_DEPTH = 0.6; // metres beyond the edge of the mesh, within which a real wall would stand

// The edge of a table is a wall to the mesh, but under a roof the gap beside it parts no rooms.
static bool is_beside_furniture(Analysis *analysis, const Border *border) {
    const Layout *layout = analysis->layout;
    Passage gap;
    analysis->short_of_memory |= !srt_analysis_measure_gap(analysis, border, &gap);
    Vec3 eye = raised(gap.position, analysis->body.height * STANDING_EYE);
    Vec3 knee = raised(gap.position, analysis->body.height * KNEE);
    bool low = false;
    for (int side = -1; side <= 1; side += 2) {
        double reach = side * (gap.width / 2 + FURNITURE_DEPTH);
        low |= analysis_is_blocked(analysis, knee, shifted(knee, vec2_left(gap.direction), reach)) &&
               !analysis_is_blocked(analysis, eye, shifted(eye, vec2_left(gap.direction), reach));
    }
    return low && analysis_is_blocked(analysis, eye, raised(gap.position, layout->settings.roof_height));
}

// A lone rock or pillar that is narrower than the gap beside it holds nobody up.
static bool is_beside_trifle(const Layout *layout, const Border *border) {
    Vec2 summit = vec2_lerp(border->from, border->to, border->along);
    for (int side = 0; side < 2; side++) {
        const Parcel *parcel = &layout->parcels.items[border->parcels[side]];
        for (uint32_t i = 0; i < parcel->wall_count; i++) {
            const Rim *wall = &layout->walls.items[parcel->walls[i]];
            if (wall->girth < 2 * PI * border->level &&
                vec2_distance(summit, nearest_between(wall->from, wall->to, summit)) <
                    border->level + layout->settings.spacing / 2)
                return true;
        }
    }
    return false;
}

static bool is_in_known_gap(const Analysis *analysis, const Border *border) {
    const Layout *layout = analysis->layout;
    Vec3 summit = border_summit(layout, border).position;
    for (uint32_t i = layout->saddles.count; i-- > 0;)
        if (is_within(summit, layout->saddles.items[i].position,
                      layout->saddles.items[i].level + layout->settings.spacing))
            return true;
    return false;
}

static bool should_join(Analysis *analysis, const Border *border, double lesser_peak) {
    Layout *layout = analysis->layout;
    const Parcel *one = &layout->parcels.items[border->parcels[0]], *other = &layout->parcels.items[border->parcels[1]];
    if (one->volume != other->volume || srt_analysis_is_parted(analysis, one->centre, other->centre))
        return false;
    if (one->volume || border->level >= layout->settings.narrowing * lesser_peak ||
        lesser_peak - border->level < LEAST_RISE)
        return true;
    if (srt_analysis_markup_at(analysis, one->centre, SORTIE_EFFECT_NO_PASSAGE, SORTIE_EFFECT_NO_PASSAGE))
        return true;
    if (is_in_known_gap(analysis, border))
        return false;
    if (is_beside_trifle(layout, border) || is_beside_furniture(analysis, border))
        return true;
    analysis->short_of_memory |=
        !ARRAY_PUSH(analysis->host, layout->saddles, (Saddle){border_summit(layout, border).position, border->level});
    return false;
}

static void flood(Analysis *analysis) {
    Layout *layout = analysis->layout;
    Parcel *parcels = layout->parcels.items;
    uint32_t *pools = layout->pools.items;
    sets_start(pools, layout->pools.count);
    for (uint32_t i = 0; i < layout->keys.count; i++) {
        const Border *border = &layout->borders.items[sort_key_index(layout->keys.items[i])];
        uint32_t one = sets_find(pools, border->parcels[0]), other = sets_find(pools, border->parcels[1]);
        float lesser = fminf(parcels[one].peak, parcels[other].peak),
              greater = fmaxf(parcels[one].peak, parcels[other].peak);
        if (one == other || !should_join(analysis, border, lesser))
            continue;
        sets_join(pools, one, other);
        parcels[MIN(one, other)].peak = fmaxf(greater, border->level);
    }
}

static void add_to_room(const Analysis *analysis, Room *room, const Parcel *parcel) {
    float width = 2 * (fminf(parcel->wall_distance, OPEN_LEVEL) + analysis->body.radius);
    if (width > room->width) {
        room->width = width;
        room->centre = parcel->centre;
    }
    room->area += parcel->area;
    room->partial |= parcel->at_bounds;
    if (parcel->volume) {
        room->volume = parcel->volume->handle;
        room->roofed = parcel->volume->settings.effect == SORTIE_EFFECT_ROOM;
    }
    uint32_t slot = srt_sample_slot(room->ranks, room->sample_count, ROOF_SAMPLES, parcel->centre);
    if (slot < ROOF_SAMPLES) {
        room->sample_count = MAX(room->sample_count, slot + 1);
        room->samples[slot] = parcel->centre;
        room->ranks[slot] = srt_sample_rank(parcel->centre);
    }
}

// Such as the floor inside a crate.
static bool is_sealed(const Analysis *analysis, const Room *room) {
    const sortie_geometry *geometry = analysis->terrain->map->geometry;
    return geometry && room->area < POCKET_AREA &&
           srt_point_is_enclosed(geometry, raised(room->centre, analysis->body.height / 2));
}

// Ground that has no way to another room is one only if it is large enough, and not sealed.
static void drop_islands(const Analysis *analysis) {
    Layout *layout = analysis->layout;
    Room *rooms = layout->rooms.items;
    uint32_t *numbers = layout->pools.items, kept = 0;
    for (uint32_t i = 0; i < layout->rooms.count; i++)
        numbers[i] =
            (rooms[i].area >= layout->settings.least_area && !is_sealed(analysis, &rooms[i])) || rooms[i].volume.id
                ? 0
                : NO_ROOM;
    for (uint32_t i = 0; i < layout->borders.count; i++) {
        const uint32_t *sides = layout->borders.items[i].parcels;
        uint32_t one = layout->parcels.items[sides[0]].room, other = layout->parcels.items[sides[1]].room;
        if (one != other)
            numbers[one] = numbers[other] = 0;
    }
    for (uint32_t i = 0; i < layout->rooms.count; i++)
        if (numbers[i] != NO_ROOM) {
            rooms[kept] = rooms[i];
            numbers[i] = kept++;
        }
    layout->rooms.count = kept;
    for (uint32_t i = 0; i < layout->parcels.count; i++)
        layout->parcels.items[i].room = numbers[layout->parcels.items[i].room];
}

static bool is_roofed(Analysis *analysis, const Room *room) {
    if (room->volume.id)
        return room->roofed;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < room->sample_count; i++)
        covered += analysis_is_blocked(analysis, raised(room->samples[i], analysis->body.height * STANDING_EYE),
                                       raised(room->samples[i], analysis->layout->settings.roof_height));
    return 3 * covered >= 2 * room->sample_count;
}

bool srt_analysis_find_rooms(Analysis *analysis) {
    Layout *layout = analysis->layout;
    if (!ARRAY_RESIZE(analysis->host, layout->keys, layout->borders.count) ||
        !ARRAY_RESIZE(analysis->host, layout->pools, layout->parcels.count))
        return false;
    for (uint32_t i = 0; i < layout->borders.count; i++)
        layout->keys.items[i] = sort_key(-layout->borders.items[i].level, i);
    srt_sort_keys(layout->keys.items, layout->keys.count);
    flood(analysis);
    uint32_t count = sets_number(layout->pools.items, layout->pools.count);
    if (!ARRAY_RESIZE(analysis->host, layout->rooms, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        layout->rooms.items[i] = (Room){0};
    for (uint32_t i = 0; i < layout->parcels.count; i++) {
        layout->parcels.items[i].room = layout->pools.items[i];
        add_to_room(analysis, &layout->rooms.items[layout->pools.items[i]], &layout->parcels.items[i]);
    }
    drop_islands(analysis);
    for (uint32_t i = 0; i < layout->rooms.count; i++)
        layout->rooms.items[i].roofed = is_roofed(analysis, &layout->rooms.items[i]);
    return !analysis->short_of_memory;
}
