// The volumes that bear on links in one part of a map: obstacles, and those that forbid or invite.
#ifndef SORTIE_BAKE_LINKS_ZONES_H
#define SORTIE_BAKE_LINKS_ZONES_H

#include "bake/links/leap.h"
#include "collision/volume.h"

typedef struct Zone {
    const Volume *volume;
    Stance stance;
    double low, high;
} Zone;

// A zeroed one is empty.
typedef struct Zones {
    ARRAY(Zone) barring, inviting;
} Zones;

// Takes the active ones that touch the box, in no fixed order. False when memory runs out.
bool srt_zones_gather(const sortie_map *map, sortie_bounds box, Zones *zones);

// Forgets the volumes that forbid links.
void srt_zones_keep_obstacles(Zones *zones);
void srt_zones_release(const sortie_host *host, Zones *zones);

// Whether any volume there invites links, found without gathering.
bool srt_zones_any_invite(const sortie_map *map, sortie_bounds box);

// Whether links are invited at the point. `demanded` becomes the height that they must bridge there, or zero.
bool srt_zones_invite(const Zones *zones, const Limits *limits, Vec3 point, double *demanded);

// Whether a body whose feet follow the points would touch an obstacle, or pass through a volume that forbids links.
bool srt_zones_bar(const Zones *zones, const Limits *limits, const Vec3 *points, uint32_t count);

#endif
