// Measures a fight as a designer would watch it: by where the bodies are and what the level's geometry hides.
#ifndef SORTIE_SANDBOX_FIGHT_REPORT_H
#define SORTIE_SANDBOX_FIGHT_REPORT_H

#include "sandbox/sandbox.h"

enum { FIGHT_PERIODS = 12, FIGHT_STEPS_PER_SAMPLE = 3 };

// How often something held, of the times that it could have.
typedef struct FightShare {
    uint32_t count, cases;
} FightShare;

typedef struct FightReport {
    uint32_t fighters, deaths, grenades, warnings;
    double period;                                    // seconds
    uint32_t period_count;                            // so far
    uint32_t roles[FIGHT_PERIODS][SORTIE_ROLE_COUNT]; // at the end of each period

    uint32_t most_shooters; // of one side at one target, within any second
    uint32_t shots;
    FightShare clear_shots;   // of NPCs' aimed shots
    uint32_t through_friends; // shots that pass through a body which is no enemy
    FightShare answered; // two seconds in which a player stood exposed within an alert NPC's range, and was shot at
    FightShare reacted;  // NPCs whom a player flanked in cover, and who had moved two seconds later
    FightShare in_cover; // of the samples in combat
    FightShare bunched;  // samples within 1.5 m of another NPC
    uint32_t post_changes;
    uint32_t fidgets; // changes within 10 s of the last, against a still player, but for advancing, flanking, fleeing
                      // or a blow
    double longest_idle; // seconds without a behaviour or anywhere to go
    double search_seconds, search_metres;
    uint32_t reversals;
    uint32_t hasty_reversals; // within a minute of the same searcher's last
    FightShare at_the_rim;    // of searchers' samples: in the outer tenth of the map, on any side
} FightReport;

typedef struct FightWatch FightWatch;

// Null if memory runs out. Release it with free().
FightWatch *fight_watch_create(const Sandbox *sandbox);

// Call these for every event, and after every step.
void fight_watch_note(FightWatch *watch, const SandboxEvent *event);
void fight_watch_sample(FightWatch *watch);

const FightReport *fight_watch_get_report(const FightWatch *watch);

#endif
