// An NPC on a stage, and one query that a test builds up and asks. Coordinates are the stage's own.
#ifndef SORTIE_TESTS_ASKER_H
#define SORTIE_TESTS_ASKER_H

#include "support/check.h"
#include "support/stage.h"

#include <sortie/sortie.h>

enum { WATER = 2 }; // an area that costs 4 a metre

typedef struct Asker {
    Stage *stage;
    sortie_world *world;
    sortie_query query;
    sortie_source source;
    sortie_test tests[SORTIE_QUERY_MAX_TESTS];
    sortie_query_request request; // it explains
    Vec3 points[8];
    sortie_choice choice;
} Asker;

// Bakes the stage unless it has a map. `host` and `settings` may be null. The struct must not move afterwards.
void asker_open(Asker *asker, const sortie_host *host, Stage *stage, const sortie_agent_settings *settings, Vec3 at);
void asker_close(Asker *asker);

Vec3 asker_point(const Asker *asker, Vec3 at);
sortie_agent asker_add_ally(Asker *asker, Vec3 at);
void asker_set_target(Asker *asker, Vec3 at);

// The source becomes these points.
void asker_offer(Asker *asker, const Vec3 *points, uint32_t count);

sortie_test *asker_add_test(Asker *asker, sortie_measure measure);

// Scores 0 at `worst`, and 1 at `best`.
sortie_test *asker_add_score(Asker *asker, sortie_measure measure, float worst, float best);

// Defines the query and runs it once.
sortie_outcome asker_ask(Asker *asker);
sortie_candidate asker_candidate(const Asker *asker, uint32_t number);

// How far the choice is from a point.
double asker_miss(const Asker *asker, Vec3 at);

void stage_add_water(Stage *stage, double west, double east);

#endif
