// The bodies that take sides: their factions and postures, and who is near whom.
#ifndef SORTIE_TACTICS_ROSTER_H
#define SORTIE_TACTICS_ROSTER_H

#include <sortie/perception.h>

#include "agent/archive.h"
#include "agent/crowd.h"

// Heights above the feet, as shares of a body's height: 1.62, 1.35, 1.08, 0.81 and 0.45 metres for one of 1.8.
#define STANDING_EYE 0.9
#define STANDING_CHEST 0.75
#define CROUCHING_EYE 0.6
#define CROUCHING_CHEST 0.45
#define KNEE 0.25

typedef struct Presence {
    uint64_t id;
    uint32_t faction;
    sortie_stance stance;
    float visibility;
    bool is_overlooked; // by enemies, as a companion is while the player sneaks
    Vec3 aim;           // of length 1, or zero

    // The truth, as of srt_roster_survey. Allies know it of each other; of enemies, only perception may read it.
    Vec3 position;
    float height, radius;
} Presence;

typedef struct Roster {
    Registry presences;
    uint8_t relations[SORTIE_FACTION_COUNT][SORTIE_FACTION_COUNT];
    char names[SORTIE_FACTION_COUNT][SORTIE_NAME_SIZE];
    ARRAY(uint64_t) cells; // each presence's cell and index, ascending
} Roster;

static inline Vec3 raised(Vec3 feet, double height) {
    return (Vec3){feet.x, feet.y + height, feet.z};
}

static inline Vec3 eye_of(Vec3 feet, double height, sortie_stance stance) {
    return raised(feet, height * (stance == SORTIE_CROUCHING ? CROUCHING_EYE : STANDING_EYE));
}

static inline Vec3 chest_of(Vec3 feet, double height, sortie_stance stance) {
    return raised(feet, height * (stance == SORTIE_CROUCHING ? CROUCHING_CHEST : STANDING_CHEST));
}

// Null for a body that takes no part.
static inline Presence *roster_get(const Roster *roster, uint64_t id) {
    return registry_get(&roster->presences, id);
}

static inline sortie_relation roster_relation(const Roster *roster, const Presence *own, const Presence *other) {
    return roster->relations[own->faction][other->faction];
}

Roster srt_roster_make(void);
void srt_roster_release(const sortie_host *host, Roster *roster);

// Makes sure that `count` more can enter.
bool srt_roster_reserve(const sortie_host *host, Roster *roster, uint32_t count);

// The body's presence, which is made if need be. Null when memory runs out.
Presence *srt_roster_enter(Roster *roster, const Crowd *crowd, const Agent *body);
void srt_roster_leave(Roster *roster, uint64_t id);

// Takes in where the bodies are now. Call it before a walk, if any may have moved, entered or left.
void srt_roster_survey(Roster *roster, const Crowd *crowd);

// Goes through those within a radius of a point, in a fixed order:
//
//     for (RosterWalk walk = srt_roster_walk(roster, centre, radius); srt_roster_next(&walk);)
//         use(walk.presence);
typedef struct RosterWalk {
    const Roster *roster;
    Presence *presence;
    Vec3 centre;
    double radius;
    uint64_t west, east, south; // in cells
    uint32_t next;
} RosterWalk;

RosterWalk srt_roster_walk(const Roster *roster, Vec3 centre, double radius);
bool srt_roster_next(RosterWalk *walk);

// One who is no enemy of `own`, and whose body comes within `margin` of the line. Null if there is none.
const Presence *srt_roster_find_friend_in_line(const Roster *roster, const Presence *own, Vec3 from, Vec3 to,
                                               double margin);

void srt_roster_archive(Archive *archive, Roster *roster, const Crowd *crowd);

#endif
