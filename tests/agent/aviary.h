// A very small game for tests of flyers. Every step checks, against the source triangles and by brute force, that
// nobody in the air touches the level or another.
#ifndef SORTIE_TESTS_AVIARY_H
#define SORTIE_TESTS_AVIARY_H

#include "support/sphere_sweep.h"
#include "support/stage.h"

#include <sortie/world.h>

enum { MOST_BIRDS = 64 };

typedef struct Bird {
    sortie_agent agent;
    Vec3 position, velocity;
    sortie_proposal proposal;
    double flown, walked, highest;
    uint32_t repaths[SORTIE_REASON_TOOK_OFF_OR_LANDED + 1], take_offs, landings;
} Bird;

typedef struct Aviary {
    sortie_world *world;
    const Stage *stage;
    SphereSweep sweep;              // the level as it was at the opening
    sortie_agent_settings settings; // for the next bird
    bool refuses_actions;
    double time;
    uint32_t count;
    Bird birds[MOST_BIRDS];
} Aviary;

// Bakes the stage, with air for the radius. `host` and `costs` may be null.
Aviary aviary_open(const sortie_host *host, Stage *stage, float radius, const sortie_filter_settings *costs);
void aviary_close(Aviary *aviary);

Bird *aviary_add(Aviary *aviary, Vec3 position);
void aviary_send(const Aviary *aviary, const Bird *bird, Vec3 goal);
void aviary_step(Aviary *aviary);
void aviary_run(Aviary *aviary, double seconds);

// Steps until all show the activity at once, and fails the test if that takes longer.
void aviary_await(Aviary *aviary, sortie_activity activity, double seconds);

#endif
