// Measures a fight between two sides of NPCs, and the squads in any fight.
#ifndef SORTIE_SANDBOX_FIGHT_BATTLE_H
#define SORTIE_SANDBOX_FIGHT_BATTLE_H

#include "sandbox/fight/report.h"

typedef struct BattleSide {
    const char *faction; // null if there is no such side
    uint32_t fighters, survivors;
    double confidence; // its members' mean, ten seconds after contact or when the fight ended if that was sooner
} BattleSide;

typedef struct BattleReport {
    BattleSide sides[2];    // the first two hostile factions of NPCs
    double contact_at;      // the first shot; negative until then
    FightShare separated;   // of the samples since, in which a straight line parts the two, flankers and rushers aside
    double combat_seconds;  // summed over the fighters
    uint32_t invalidations; // of cover that someone was in
    bool has_squads;
    FightShare covered_bounds; // a squad mate fired within a second and a half of the mover's setting out
    double widest_turn;        // of a frontline within 10 s, in degrees, while all its enemies kept still
    double still_seconds;      // for which that was watched
    uint32_t manoeuvres[SORTIE_MANOEUVRE_COUNT]; // samples of members
} BattleReport;

typedef struct BattleWatch BattleWatch;

// As for a FightWatch.
BattleWatch *battle_watch_create(const Sandbox *sandbox);
void battle_watch_note(BattleWatch *watch, const SandboxEvent *event);
void battle_watch_sample(BattleWatch *watch);
const BattleReport *battle_watch_get_report(const BattleWatch *watch);

#endif
