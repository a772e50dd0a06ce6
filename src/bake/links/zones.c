#include "bake/links/zones.h"

#include "collision/geometry.h"

#define GRAZE 0.9        // the share of its radius that a body keeps from obstacles
#define LEAST_STRIDE 0.1 // metres between the points of an arc that are tried

typedef struct Gathering {
    const sortie_host *host;
    Zones *zones;
    bool out_of_memory;
} Gathering;

static bool invites(const Volume *volume) {
    uint8_t effect = volume->settings.effect;
    return volume_is_active(volume) && (effect == SORTIE_EFFECT_INVITE_LINKS || effect == SORTIE_EFFECT_DEMAND_LINKS);
}

static bool bars(const Volume *volume) {
    uint8_t effect = volume->settings.effect;
    return volume_is_active(volume) && (effect == SORTIE_EFFECT_BLOCK || effect == SORTIE_EFFECT_FORBID_LINKS);
}

static Zone zone_of(const Volume *volume) {
    Stance stance = srt_volume_stance(volume, volume->settings.current_pose);
    return (Zone){volume, stance, stance.position.y + volume->settings.bottom,
                  stance.position.y + volume->settings.top};
}

static void gather(void *user, const Volume *volume) {
    Gathering *gathering = user;
    if (invites(volume))
        gathering->out_of_memory |= !ARRAY_PUSH(gathering->host, gathering->zones->inviting, zone_of(volume));
    if (bars(volume))
        gathering->out_of_memory |= !ARRAY_PUSH(gathering->host, gathering->zones->barring, zone_of(volume));
}

bool srt_zones_gather(const sortie_map *map, sortie_bounds box, Zones *zones) {
    Gathering gathering = {&map->host, zones, false};
    zones->barring.count = zones->inviting.count = 0;
    srt_volumes_visit_box(srt_geometry_volumes(map->geometry), box, gather, &gathering);
    return !gathering.out_of_memory;
}

void srt_zones_keep_obstacles(Zones *zones) {
    for (uint32_t index = zones->barring.count; index-- > 0;)
        if (zones->barring.items[index].volume->settings.effect != SORTIE_EFFECT_BLOCK)
            zones->barring.items[index] = zones->barring.items[--zones->barring.count];
}

void srt_zones_release(const sortie_host *host, Zones *zones) {
    ARRAY_RELEASE(host, zones->barring);
    ARRAY_RELEASE(host, zones->inviting);
}

static void note_invitation(void *user, const Volume *volume) {
    *(bool *)user |= invites(volume);
}

bool srt_zones_any_invite(const sortie_map *map, sortie_bounds box) {
    bool any = false;
    srt_volumes_visit_box(srt_geometry_volumes(map->geometry), box, note_invitation, &any);
    return any;
}

static bool comes_within(const Zone *zone, Vec2 point, double distance) {
    Stance back = {.cosine = zone->stance.cosine, .sine = -zone->stance.sine};
    Vec2 local = stance_turn(&back, vec2_subtract(point, vec2_of(zone->stance.position)));
    for (uint32_t part = 0; part < zone->volume->part_count; part++) {
        Ring ring = volume_part(zone->volume, part);
        bool inside = ring.count > 2;
        for (uint32_t corner = 0; corner < ring.count; corner++) {
            Vec2 from = ring.points[corner], to = ring.points[ring_after(ring, corner)];
            if (vec2_distance(local, vec2_lerp(from, to, vec2_project(from, to, local))) <
                distance + zone->volume->rounding)
                return true;
            inside &= vec2_side(from, to, local) >= 0;
        }
        if (inside)
            return true;
    }
    return false;
}

bool srt_zones_invite(const Zones *zones, const Limits *limits, Vec3 point, double *demanded) {
    bool invited = false;
    *demanded = 0;
    for (uint32_t index = 0; index < zones->inviting.count; index++) {
        const Zone *zone = &zones->inviting.items[index];
        if (point.y < zone->low - limits->step || point.y > zone->high + limits->step ||
            !comes_within(zone, vec2_of(point), 0))
            continue;
        invited = true;
        if (zone->volume->settings.effect == SORTIE_EFFECT_DEMAND_LINKS)
            *demanded = MAX(*demanded, point.y - zone->low + MAX(limits->abilities.ledge, limits->step));
    }
    return invited;
}

static bool bars_stretch(const Zone *zone, const Limits *limits, Vec3 from, Vec3 to) {
    double stride = MAX(limits->body.radius / 2, LEAST_STRIDE);
    bool solid = zone->volume->settings.effect == SORTIE_EFFECT_BLOCK;
    uint32_t steps = 1 + (uint32_t)(vec3_distance(from, to) / stride);
    for (uint32_t step = 0; step <= steps; step++) {
        Vec3 feet = vec3_lerp(from, to, (double)step / steps);
        if (feet.y <= zone->high && feet.y + limits->body.height >= zone->low &&
            comes_within(zone, vec2_of(feet), solid ? GRAZE * limits->body.radius : stride / 2))
            return true;
    }
    return false;
}

bool srt_zones_bar(const Zones *zones, const Limits *limits, const Vec3 *points, uint32_t count) {
    double radius = limits->body.radius;
    for (uint32_t point = 1; zones->barring.count > 0 && point < count; point++) {
        sortie_bounds box = bounds_add((sortie_bounds){points[point - 1], points[point - 1]}, points[point]);
        box.min = vec3_subtract(box.min, (Vec3){radius, 0, radius});
        box.max = vec3_add(box.max, (Vec3){radius, limits->body.height, radius});
        for (const Zone *zone = zones->barring.items; zone && zone < zones->barring.items + zones->barring.count;
             zone++)
            if (bounds_overlap(zone->volume->bounds, box) &&
                bars_stretch(zone, limits, points[point - 1], points[point]))
                return true;
    }
    return false;
}
