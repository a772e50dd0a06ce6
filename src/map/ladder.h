// What a map keeps of its ladders. The baker finds their links; see bake/ladders/ladder.h.
#ifndef SORTIE_MAP_LADDER_H
#define SORTIE_MAP_LADDER_H

#include "map/link.h"

typedef struct LadderPlacing {
    Vec3 bottom, top, front;
    float cost;
    uint64_t user;
} LadderPlacing;

// A place to get on or off.
typedef struct LadderSpot {
    Vec3 ground;
    uint32_t sample;
    uint8_t side; // a way to mount
} LadderSpot;

typedef struct Ladder {
    LadderPlacing placing;
    uint32_t steps_left; // until its links are up to date

    // Work in progress, which is not stored: a loaded ladder catches up in its next step.
    uint32_t scanned; // samples
    ARRAY(LadderSpot) spots;
} Ladder;

// The link may be null.
static inline bool link_is_of_ladder(const Link *link, uint64_t ladder) {
    return link && link->settings.origin == SORTIE_LINK_OF_LADDER && link->owner == ladder;
}

sortie_status srt_ladder_check(const LadderPlacing *placing, sortie_error *error);
void srt_ladders_write(const sortie_map *map, Writer *writer);

// Into a map without ladders.
sortie_status srt_ladders_read(sortie_map *map, Reader *reader, sortie_error *error);
void srt_ladders_release(sortie_map *map);

#endif
