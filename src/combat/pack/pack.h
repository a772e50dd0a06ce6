// Packs: the chasers of each player, and the places that they make for.
//
// A few times a second, and whenever the player has moved on, places are laid out on the ground around the player
// (rings.c) and dealt to the chasers (deal.c). Nothing lasts from one layout to the next but each chaser's own place.
// With roles (roles.c), flankers and ambushers are left out of that until they strike.
#ifndef SORTIE_COMBAT_PACK_PACK_H
#define SORTIE_COMBAT_PACK_PACK_H

#include <sortie/pack.h>
#include <sortie/sketch.h>

#include "agent/archive.h"
#include "combat/pack/trail.h"
#include "tactics/layout/outlets.h"

typedef struct Tactics Tactics;

enum { MOST_SIDES = 8 };

typedef struct Duty {
    sortie_pack_role role;
    sortie_pack_role wish; // the role that it is to plan for when its turn comes, or none
    double cast_at, planned_at;
    Flanking way;
} Duty;

// Of an ambusher.
static inline Vec3 duty_spot(const Duty *duty) {
    return duty->way.points[duty->way.count - 1];
}

// A player whose pack has roles.
typedef struct Quarry {
    uint64_t id;
    uint64_t leader; // the nearest chaser at the last deal
    double dealt_at;
    Crumbs trail;
    bool has_outlets;
    Outlets outlets;
} Quarry;

typedef struct Chaser {
    uint64_t agent, player;
    bool placed;
    double laid_at; // the time of the last layout
    Vec3 focus;     // where the player was heading then
    Vec3 place;
    Duty duty;
} Chaser;

static inline bool chaser_is_away(const Chaser *chaser) {
    return chaser->duty.role > SORTIE_PACK_ATTACKER;
}

typedef struct Spot {
    Place place;
    Vec2 outward; // the direction in which it was found
    uint16_t ring;
    uint8_t side; // in a passage, the player parts the ground into sides
    bool taken;   // by chasers on another terrain, or cut off from these
} Spot;

// A chaser of the group that is being dealt to.
typedef struct Member {
    Chaser *chaser;
    Agent *agent;
    Place at;
    double detour; // how much longer its path is than a straight line
    uint32_t spot;
    uint8_t side;
} Member;

// A point of the lattice of places in the air.
typedef struct AirPoint {
    AirPlace place;
    int32_t cell[3];
} AirPoint;

typedef struct Swarm {
    ARRAY(AirPoint) points;
    Table found; // their cells
    Heap open;
} Swarm;

typedef struct Packs {
    sortie_pack_settings settings;
    ARRAY(Chaser) chasers; // by player, then by agent
    Registry quarries;
    ARRAY(Vec3) ambush_spots;

    // These last one layout.
    ARRAY(Member) members;
    ARRAY(Spot) spots;
    ARRAY(Vec3) taken;
    ARRAY(uint64_t) chosen; // sort keys of spots
    Swarm swarm;
} Packs;

typedef struct Hunt {
    Packs *packs;
    Crowd *crowd;
    const Agent *player;
    Vec3 focus;
} Hunt;

// Chasers of one player that can reach the same ground, and how their places lie.
typedef struct Group {
    const Costs *costs;
    Member *members;
    uint32_t count;
    Place centre;
    bool stranded; // the centre is only as near as they can get
    double touch;  // the distance from the centre at which a chaser touches the player
    double radius; // of the first ring
    double pitch;  // between places
    double height; // places further apart than this, up or down, are on different floors
    uint32_t side_count;
} Group;

Packs srt_packs_make(void);
void srt_packs_release(const sortie_host *host, Packs *packs);
sortie_status srt_packs_check_settings(const sortie_pack_settings *settings, sortie_error *error);

// False when memory runs out.
bool srt_packs_join(Packs *packs, Crowd *crowd, Agent *agent, uint64_t player);

// Ends the chase of one agent, or of all who chase one player. They lose their goals.
void srt_packs_leave(Packs *packs, Crowd *crowd, uint64_t body);

// Null if it chases nobody.
const Chaser *srt_packs_find(const Packs *packs, uint64_t agent);

// The settings are checked.
void srt_packs_configure(Packs *packs, const sortie_pack_settings *settings);

// The two halves of a step: roles, and then places.
void srt_packs_direct(Packs *packs, Tactics *tactics);
void srt_packs_step(Packs *packs, Crowd *crowd);

void srt_packs_archive_facts(Archive *archive, Packs *packs, Crowd *crowd);
void srt_packs_archive_caches(Archive *archive, Packs *packs);

void srt_packs_sketch(const Packs *packs, const Agent *body, uint64_t id, sortie_sketch *sketch);

typedef struct AmbushQuery {
    const Packs *packs;
    Crowd *crowd;
    Quarry *quarry;
    Vec3 player;
    Vec2 flight; // the way that the player is likely to go
    const Chaser *chasers;
    uint32_t count;
    const Chaser *ambusher;
} AmbushQuery;

// ambush.c. False if no spot will do.
bool srt_ambush_find(const AmbushQuery *query, Vec3 *spot);

// rings.c: fills `spots`, nearest ring first, with enough on each side for the whole group if there is room. False when
// memory runs out.
bool srt_rings_lay_out(const sortie_host *host, Packs *packs, Group *group);

// swarm.c: sends those of the chasers that can fly to places in the air. `members` must have room for them all. False
// when memory runs out.
bool srt_swarm_lay_out(const Hunt *hunt, Chaser *chasers, uint32_t count);
void srt_swarm_release(const sortie_host *host, Swarm *swarm);

// deal.c: gives each member a spot. False when memory runs out.
bool srt_spots_deal(const sortie_host *host, Packs *packs, const Group *group, Vec3 focus);

#endif
