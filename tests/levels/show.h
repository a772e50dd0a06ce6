// Plays a scenario that a test writes, on a map that it keeps, and counts what happens.
#ifndef SORTIE_TESTS_LEVELS_SHOW_H
#define SORTIE_TESTS_LEVELS_SHOW_H

#include "config/scenario_file.h"
#include "sandbox/sandbox.h"

enum { SHOW_TEXT_SIZE = 8192, SHOW_MOST_EVENTS = 4096 };

typedef struct ShowEvent {
    double time;
    uint32_t number;
    char event[32], reason[32];
} ShowEvent;

typedef struct Show {
    char text[SHOW_TEXT_SIZE];
    ScenarioFile file;
    sortie_map *map;
    Sandbox *sandbox;
    uint32_t event_count;
    ShowEvent events[SHOW_MOST_EVENTS]; // but for searches
} Show;

// `script` is a scenario without its level.
Show *show_open(sortie_map *map, const char *script);
void show_close(Show *show);

// False, and nothing is done, once the scenario's seconds have passed.
bool show_step(Show *show);
void show_run_until(Show *show, double time);

// `reason` may be null for any. `first` may be null, and else gets the first of them.
uint32_t show_count(const Show *show, const char *event, const char *reason, ShowEvent *first);

// Plays on for some seconds, and requires that a run restored from this moment ends in the same state.
void show_check_restore(Show *show, double seconds);

#endif
