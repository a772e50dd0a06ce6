// A map of what one body's enemies see now, and will see in the next seconds. It is filled in only where it is asked.
#ifndef SORTIE_TACTICS_LAYOUT_EXPOSURE_H
#define SORTIE_TACTICS_LAYOUT_EXPOSURE_H

#include <sortie/layout.h>

#include "agent/crowd.h"

typedef struct Tactics Tactics;

enum { EXPOSURE_MOMENTS = 5, MOST_ONLOOKERS = 12 };

typedef struct Onlooker {
    uint64_t id;
    sortie_senses senses;
    double least_cosine; // of the angle from its gaze, with the margin
    uint32_t moment_count;
    Vec3 eyes[EXPOSURE_MOMENTS];
    Vec2 gazes[EXPOSURE_MOMENTS]; // zero where it may look any way
} Onlooker;

// It lasts until the next one is made, or the step ends.
typedef struct ExposureMap {
    Tactics *tactics;
    const Agent *agent;
    sortie_exposure_settings settings;
    bool owed; // some answer is a guess, until the game has made its casts
    uint32_t count;
    Onlooker onlookers[MOST_ONLOOKERS]; // the nearest
} ExposureMap;

sortie_status srt_exposure_check_settings(const sortie_exposure_settings *settings, sortie_error *error);

// It uses the first search of the enemies' terrains. `settings.agent` must exist.
void srt_exposure_begin(Tactics *tactics, const sortie_exposure_settings *settings, ExposureMap *map);

// See sortie_exposure_measure.
float srt_exposure_at(ExposureMap *map, Vec3 feet);

// Whether what was asked should be asked again, since the game has just answered.
bool srt_exposure_flush(ExposureMap *map);

#endif
