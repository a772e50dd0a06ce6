#include "bake/links/leap.h"

#define LEAST_RADIUS 0.01
#define MAX_ANKLE_SHARE 0.25 // of the body's height

Limits srt_limits_of(const sortie_map *map) {
    const MapSettings *settings = &map->settings;
    double radius = MAX(settings->body.radius, LEAST_RADIUS), cell = settings->cell;
    double lean = 1 / MAX(srt_cos(radians(settings->body.slope)), 0.5) - 1;
    Limits limits = {.abilities = settings->abilities,
                     .body = {radius, MAX(settings->body.height, 2 * radius)},
                     .step = settings->body.climb,
                     .slack = settings->cell_height / 2,
                     .margin = settings->as_is ? 0 : radius + cell};
    limits.ankle = MIN(radius * lean + limits.slack, MAX_ANKLE_SHARE * limits.body.height);
    limits.nearest = limits.margin + radius + cell;
    limits.close = MAX(2 * (limits.margin + radius), limits.nearest + cell);
    limits.vault_span = limits.close + 2 * radius;
    limits.longest = MAX(limits.abilities.gap + 2 * limits.margin + cell, limits.vault_span);
    limits.rings = 1 + floor_to_int((limits.longest + radius) / map->tile_size);
    return limits;
}
