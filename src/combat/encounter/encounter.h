// The director of encounters. It deals with one band at a time: the fighters of one faction in one encounter.
#ifndef SORTIE_COMBAT_ENCOUNTER_ENCOUNTER_H
#define SORTIE_COMBAT_ENCOUNTER_ENCOUNTER_H

#include "combat/fighter/fighter.h"
#include "tactics/layout/outlets.h"

enum { MOST_GENERATED_LOOPS = 4 };

typedef struct Loop {
    uint64_t encounter;
    uint32_t most, count;
    Vec3 points[SORTIE_LOOP_MAX_POINTS];
    double walked_at; // its heat is the time since
} Loop;

typedef struct Band {
    uint64_t id;
    uint64_t encounter;
    uint32_t faction;

    // The enemy that it is directed against, by the latest news that any member has. See contact.c.
    uint64_t target;
    Vec3 position;
    double known_at, engaged_at;
    bool has_seen;

    bool wants_casting, warned;
    double cast_at;
    uint32_t vacancies; // dead engagers who are not to be replaced
    double replace_at;  // until then
    Outlets ambushes;
    bool has_ambushes;
    Vec3 ambushes_from;

    // See pressure.c.
    Vec3 camp;
    double grenade_timer, flank_timer, advance_timer; // when each began
    double sniped_until, blast_at;
    uint32_t flank_tries;
    Vec2 vector; // the combat vector: from the target to the middle of those who fight it

    bool has_loops;
    uint32_t loop_count; // a beat names these by their numbers from 1
    Loop loops[MOST_GENERATED_LOOPS];
} Band;

// A member's part in the casting that is being drawn up.
typedef struct Part {
    Fighter *fighter;
    Vec3 position;
    sortie_role role;
    uint64_t hard_point;
    Vec3 point; // of an ambush
    bool is_cast, surplus;
} Part;

typedef struct Encounters {
    sortie_encounter_settings own; // the world's own encounter
    Pool added;                    // of sortie_encounter_settings
    Pool hard_points;              // of sortie_hard_point_settings
    Pool loops;
    Registry bands;

    // These last one band's turn.
    ARRAY(Part) parts;
    ARRAY(uint64_t) keys;
} Encounters;

// A band with those of its members who have bodies, for one turn.
typedef struct Muster {
    Combat *combat;
    Band *band;
    const sortie_encounter_settings *rules;
    Fighter **members;
    uint32_t count;
    double now;
} Muster;

// Null for a stale handle.
static inline sortie_encounter_settings *encounters_rules(const Encounters *encounters, uint64_t encounter) {
    return encounter ? pool_get(&encounters->added, encounter) : (sortie_encounter_settings *)&encounters->own;
}

static inline bool hard_point_serves(const sortie_hard_point_settings *point, const Band *band) {
    return point && point->enabled && point->encounter.id == band->encounter &&
           (point->faction == SORTIE_ANY_FACTION || point->faction == band->faction);
}

// band.c
Encounters srt_encounters_make(void);
void srt_encounters_release(const sortie_host *host, Encounters *encounters);
void srt_encounter_remove(Combat *combat, uint64_t encounter);

// The fighter's band. The first is null if it has yet to be mustered, and the second when memory runs out.
Band *srt_band_find(const Combat *combat, const Fighter *fighter);
Band *srt_band_enter(Combat *combat, const Fighter *fighter);
void srt_band_direct(const Muster *muster);

// Has the fighter's band, or with none every band, cast again at its next turn.
void srt_encounters_recast(Combat *combat, const Fighter *fighter);
void srt_encounters_note_loss(Combat *combat, const Fighter *fighter);
void srt_encounters_note_attack(Combat *combat, const Fighter *victim, const Sighting *attacker);

// contact.c: shares news of the target, and gives up on enemies who have slipped away.
void srt_band_keep_contact(const Muster *muster);

// casting.c
void srt_band_cast(const Muster *muster);

// hard_points.c. These work on `encounters.parts`.
void srt_casting_man_hard_points(const Muster *muster, bool to_the_most);
void srt_casting_hand_over(const Muster *muster);

// pressure.c: advances, grenades and flankers.
void srt_band_press(const Muster *muster);

// flank.c. Pending while its query is; complete if one has set out.
sortie_outcome srt_band_send_flanker(const Muster *muster);

// tokens.c
void srt_band_deal_tokens(const Muster *muster);
void srt_token_give_up(Combat *combat, Fighter *fighter);

// loops.c: puts searchers on loops.
void srt_band_search(const Muster *muster);

// The loop that a fighter walks, or null.
Loop *srt_loops_find(const Combat *combat, const Fighter *fighter);

// On to the loop's next point, or to a hotter loop that leads on from here.
void srt_loops_pass_point(Self *self);

// loop_plan.c: generates loops around a position, for that many.
void srt_band_plan_loops(const Muster *muster, const Terrain *terrain, Vec3 around, uint32_t searchers);

// snapshot.c
sortie_status srt_encounter_check(const sortie_encounter_settings *settings, sortie_error *error);
sortie_status srt_check_served(uint32_t faction, const sortie_region *region, sortie_error *error); // of any markup
sortie_status srt_hard_point_check(const Encounters *encounters, const sortie_hard_point_settings *point,
                                   sortie_error *error);
void srt_encounters_archive_facts(Archive *archive, Encounters *encounters);
void srt_encounters_archive_caches(Archive *archive, Encounters *encounters);

#endif
