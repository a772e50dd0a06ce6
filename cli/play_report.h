// What `run` and `demo` print once a scenario has been played.
#ifndef SORTIE_CLI_PLAY_REPORT_H
#define SORTIE_CLI_PLAY_REPORT_H

#include "command.h"

#include "sandbox/fight/battle.h"

typedef struct PlayReport {
    const Scenario *scenario;
    const char *level;
    const MapSource *source;
    Sandbox *sandbox;
    double library_seconds, slowest_step_seconds;
    SandboxSiege *sieges; // one for each player
    const FightReport *fight;
    const BattleReport *battle;
} PlayReport;

void play_report_print(const PlayReport *report);
json_t *play_report_to_json(const PlayReport *report);

#endif
