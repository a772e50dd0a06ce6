// Fights on a field of 160 by 120 metres, which is dotted with low walls that run north and south. A house of two
// rooms stands in its south-east: X from 44 to 56, Z from 40 to 48, with a door and two windows to the west.
#ifndef SORTIE_TESTS_FIGHTS_ARENA_H
#define SORTIE_TESTS_FIGHTS_ARENA_H

#include "config/scenario_file.h"
#include "sandbox/fight/battle.h"
#include "support/check.h"

#include <stdio.h>

// Pass these to cmocka_run_group_tests.
int arena_build(void **state);
int arena_demolish(void **state);

// Starts a scenario that lacks only its `level`, in place of the last.
void arena_play(const char *text);

// The message with which such a scenario is refused.
const char *arena_refusal(const char *text);

Sandbox *arena_sandbox(void);
sortie_world *arena_world(void);
sortie_geometry *arena_geometry(void);
double arena_time(void);

// Steps a tenth of a second, and is false once `time` has come: while (arena_until(20)) check();
bool arena_until(double time);
void arena_run_to(double time);

SandboxBody arena_body(const char *name);
sortie_agent arena_agent(const char *name);

// Calls for each living fighter.
#define FOR_EACH_FIGHTER(body)                                                                                         \
    for (SandboxBody body, *body##_more = arena_next_fighter(NULL, &(body)); body##_more;                              \
         body##_more = arena_next_fighter((body).name, &(body)))
SandboxBody *arena_next_fighter(const char *after, SandboxBody *body);

uint32_t arena_count_role(sortie_role role);

// Events so far. A null name or reason matches any.
uint32_t arena_count(const char *name, const char *event, const char *reason);
const SandboxEvent *arena_first(const char *name, const char *event, const char *reason); // or null
const SandboxEvent *arena_events(uint32_t *count);

const FightReport *arena_report(void);
const BattleReport *arena_battle(void);

// By the boxes that the field was built from, and no ray caster.
bool arena_is_clear(sortie_vec3 from, sortie_vec3 to);

double arena_distance(sortie_vec3 from, sortie_vec3 to);

#endif
