// Companions. The director (direct.c) says whether each sneaks or fights, and whom. One who does not fight lays a
// grid around herself a few times a second (grid.c), prices its points (safety.c), and goes to the cheapest.
#ifndef SORTIE_COMBAT_COMPANION_COMPANION_H
#define SORTIE_COMBAT_COMPANION_COMPANION_H

#include <sortie/companion.h>
#include <sortie/sketch.h>

#include "combat/fighter/fighter.h"
#include "tactics/layout/exposure.h"

enum { GRID_REACH = 8, GRID_SIDE = 2 * GRID_REACH + 1, MOST_GRID_POINTS = 400 };

// For drawing only.
typedef struct Rating {
    float offset[3]; // from the middle of the grid
    float cost;
} Rating;

typedef struct Companion {
    uint64_t id;
    sortie_companion_settings settings;
    uint64_t captor;
    bool is_lost;
    double freed_at;

    bool is_unnoticed; // no enemy is sure of her or the player
    bool is_sneaking;  // that, with enemies about
    bool fights;       // from a post
    bool rescues;      // she goes for an enemy who is upon the player
    bool ducks;
    Vec3 destination, waypoint;
    double planned_at;
    double in_the_way; // seconds
    bool squeezes;

    Vec3 grid_middle;
    uint32_t rating_count;
    Rating ratings[MOST_GRID_POINTS];
} Companion;

typedef struct GridPoint {
    Place place;
    float walk;  // metres on foot from her
    float toll;  // for a metre that is walked here
    float stay;  // for being here
    float route; // of the cheapest way here; infinite if there is none
    uint16_t parent;
    uint16_t next; // in the same square, on another floor
    bool is_done;
} GridPoint;

typedef struct Companions {
    Registry all;

    // These last one plan.
    ARRAY(GridPoint) points;
    Heap open;
} Companions;

// What a companion has to reckon with, for one plan.
typedef struct Prospect {
    Self *self;
    Companion *companion;
    const Agent *player;
    Vec2 aim, heading; // the player's; the second is zero while it stands
    bool is_tight;
    ExposureMap exposure;
} Prospect;

// Null for any other body.
static inline Companion *companions_get(const Companions *companions, uint64_t id) {
    return companions->all.count ? registry_get(&companions->all, id) : NULL;
}

static inline const Agent *companion_player(const Crowd *crowd, const Companion *companion) {
    return crowd_agent(crowd, companion->settings.player.id);
}

// companion.c
void srt_companions_release(const sortie_host *host, Companions *companions);
sortie_status srt_companion_check_settings(const sortie_companion_settings *settings, sortie_error *error);

// The settings are checked. False when memory runs out.
bool srt_companions_add(Combat *combat, Agent *agent, const sortie_companion_settings *settings);

// For any body that stops fighting, or is about to be removed.
void srt_companions_forget(Combat *combat, uint64_t id);
void srt_companions_archive_facts(Archive *archive, Combat *combat);
void srt_companions_archive_caches(Archive *archive, Combat *combat);

// direct.c
void srt_companions_direct(Combat *combat);

// captive.c. The one that a fighter carries, or null.
Companion *srt_companions_find_captive(const Companions *companions, uint64_t captor);
void srt_companion_free(Combat *combat, Companion *companion);

// safety.c
void srt_prospect_make(Self *self, Companion *companion, Prospect *prospect);
bool srt_prospect_is_in_aim(const Prospect *prospect, Vec3 point);

// Of a metre walked at a point, and of staying at one that is that far from the player on foot.
double srt_prospect_toll(Prospect *prospect, Vec3 point);
double srt_prospect_unease(const Prospect *prospect, Vec3 point, double distance);

// Whether that step would run into the player.
bool srt_prospect_bars(const Prospect *prospect, Vec3 from, Vec3 to);

// grid.c: sets the destination and the waypoint. Pending while the game owes casts; unreachable if she is beyond her
// leash, or either of the two is off the mesh.
sortie_outcome srt_companion_plan(Prospect *prospect);

void srt_companions_sketch(const Companions *companions, uint64_t id, sortie_sketch *sketch);

#endif
