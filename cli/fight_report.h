// The part of a run's summary that is about its fight.
#ifndef SORTIE_CLI_FIGHT_REPORT_H
#define SORTIE_CLI_FIGHT_REPORT_H

#include "command.h"

#include "sandbox/fight/battle.h"

// With no fighters, these print nothing and give null.
void fight_report_print(const FightReport *report);
json_t *fight_report_to_json(const FightReport *report);

// Likewise, with neither squads nor two sides of NPCs.
void battle_report_print(const BattleReport *report);
json_t *battle_report_to_json(const BattleReport *report);

#endif
