#include "agent/travel/way.h"

#include <string.h>

bool srt_way_append(const sortie_host *host, Way *way, Milestone milestone) {
    if (!ARRAY_PUSH(host, way->milestones, milestone))
        return false;
    if (way->milestones.count == 1)
        way->place = (WayPlace){milestone.position, 1};
    return true;
}

double srt_way_advance(const Way *way, WayPlace *place, double metres) {
    for (; !way_ends_at(way, *place); place->next++) {
        Vec3 ahead = way->milestones.items[place->next].position;
        double level = vec2_distance(vec2_of(place->position), vec2_of(ahead));
        double length = MAX(level, fabs(ahead.y - place->position.y));
        if (length > metres) {
            place->position = vec3_lerp(place->position, ahead, metres / length);
            return 0;
        }
        metres -= length;
        place->position = ahead;
    }
    return metres;
}

void srt_way_drop_past(Way *way) {
    uint32_t past = way->place.next - 1;
    way->milestones.count -= past;
    memmove(way->milestones.items, way->milestones.items + past, way->milestones.count * sizeof(Milestone));
    way->milestones.items[0].position = way->place.position;
    way->place.next = 1;
}

void srt_way_archive(Archive *archive, Way *way) {
    ARCHIVE_ARRAY(archive, way->milestones);
    if (!way_is_set(way))
        return;
    for (uint32_t i = 0; i < way->milestones.count; i++) {
        srt_archive_vec3(archive, &way->milestones.items[i].position);
        srt_archive_u64(archive, &way->milestones.items[i].road.id);
    }
    srt_archive_vec3(archive, &way->place.position);
    srt_archive_u32(archive, &way->place.next);
    archive_require(archive, way->place.next >= 1 && way->place.next <= way->milestones.count);
}
