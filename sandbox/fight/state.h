// What the sandbox keeps of a body in a fight, and the functions that play one. Sortie decides; these only resolve.
#ifndef SORTIE_SANDBOX_FIGHT_STATE_H
#define SORTIE_SANDBOX_FIGHT_STATE_H

#include "sandbox/sandbox.h"

typedef struct Grenade {
    sortie_vec3 position;
    uint32_t lands_at, bursts_at; // steps; zero once it is over
} Grenade;

typedef struct Combatant {
    uint32_t faction;
    bool is_fighter; // in the library's sense
    float health;
    sortie_stance stance;
    sortie_vec3 aim;
    uint32_t busy_until;  // the step in which its action ends, or a player may shoot again; else zero
    uint32_t quiet_until; // its shots make one noise a second
    uint64_t random;
    Grenade grenade; // its last, which outlives it

    // A player's.
    ScenarioConduct conduct;
    uint32_t replans_at, quarry;
} Combatant;

// enlist.c
sortie_status sandbox_open_fight(Sandbox *sandbox, sortie_error *error);
sortie_status sandbox_enlist(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_set_relation(Sandbox *sandbox, const ScenarioRelation *relation, sortie_error *error);
bool sandbox_is_hostile(const Sandbox *sandbox, uint32_t number, uint32_t other);
sortie_actor sandbox_actor_of(const Sandbox *sandbox, uint32_t number);
const ScenarioArms *sandbox_arms_of(const Sandbox *sandbox, uint32_t number);

// Tells a fighter where its nearest enemies are.
sortie_status sandbox_alert(Sandbox *sandbox, uint32_t number, sortie_error *error);

// Before the library's step: tells of postures, and keeps the chasers on the scent.
sortie_status sandbox_report_fight(Sandbox *sandbox, sortie_error *error);

// arms.c
sortie_status sandbox_act(Sandbox *sandbox, uint32_t number, const sortie_proposal *proposal, sortie_error *error);
sortie_status sandbox_shoot(Sandbox *sandbox, uint32_t number, uint32_t target, const sortie_action *shot,
                            sortie_error *error);
sortie_status sandbox_wound(Sandbox *sandbox, uint32_t number, uint32_t attacker, double damage, sortie_error *error);

// After all have moved: grenades land and burst, and the dead are taken away.
sortie_status sandbox_settle_fight(Sandbox *sandbox, sortie_error *error);

// Shares of a body's height, for one who stands.
#define EYE_HEIGHT 0.9
#define CHEST_HEIGHT 0.75
sortie_vec3 sandbox_part_of(const Sandbox *sandbox, uint32_t number, double share);
bool sandbox_is_on_body(const Sandbox *sandbox, uint32_t number, sortie_vec3 point);
bool sandbox_is_clear(const Sandbox *sandbox, sortie_vec3 from, sortie_vec3 to);

// tactic.c
sortie_status sandbox_conduct_player(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_startle_player(Sandbox *sandbox, uint32_t number, sortie_vec3 danger, sortie_error *error);

// escort.c
sortie_status sandbox_add_companion(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_set_companion(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);
bool sandbox_is_player_blocked(Sandbox *sandbox, uint32_t player, sortie_vec3 toward); // once a step
void sandbox_tally_escorts(Sandbox *sandbox);

// hunters/play.c
sortie_status sandbox_open_hunt(Sandbox *sandbox, sortie_error *error);
sortie_status sandbox_direct_hunt(Sandbox *sandbox, sortie_error *error);
sortie_status sandbox_drop_cargo(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);
sortie_status sandbox_grab(Sandbox *sandbox, uint32_t number, sortie_error *error);

// cues.c
sortie_status sandbox_play_cue(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);

#endif
