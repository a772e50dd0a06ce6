// A way: a line through the world that needs no tiles, and a place along it.
#ifndef SORTIE_AGENT_TRAVEL_WAY_H
#define SORTIE_AGENT_TRAVEL_WAY_H

#include <sortie/graph.h>

#include "agent/archive.h"

typedef struct Milestone {
    Vec3 position;
    sortie_road road; // that leads on, if one does
} Milestone;

typedef struct WayPlace {
    Vec3 position;
    uint32_t next; // the milestone ahead; their count at the end
} WayPlace;

typedef struct Way {
    ARRAY(Milestone) milestones;
    WayPlace place;
} Way;

static inline void way_clear(Way *way) {
    way->milestones.count = 0;
    way->place = (WayPlace){0};
}

static inline bool way_is_set(const Way *way) {
    return way->milestones.count > 0;
}

static inline bool way_ends_at(const Way *way, WayPlace place) {
    return place.next == way->milestones.count;
}

// The milestone last passed.
static inline const Milestone *way_behind(const Way *way, WayPlace place) {
    return &way->milestones.items[place.next - 1];
}

// Adds to the far end, and is false when memory runs out. A way's place starts at its first milestone.
bool srt_way_append(const sortie_host *host, Way *way, Milestone milestone);

// Moves a place on, and returns the metres that were left over at the end. As with speeds, metres are seen from above,
// unless the way climbs more than it advances.
double srt_way_advance(const Way *way, WayPlace *place, double metres);

// Makes the way, which must be set, begin at its place.
void srt_way_drop_past(Way *way);

void srt_way_archive(Archive *archive, Way *way);

#endif
