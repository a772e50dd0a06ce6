// A short-lived world around one map, for the commands that look at its geometry.
#ifndef SORTIE_TOOLS_SURVEY_H
#define SORTIE_TOOLS_SURVEY_H

#include "tools/map_source.h"

#include <sortie/world.h>

typedef struct Survey {
    sortie_world *world;
    sortie_terrain terrain;
} Survey;

// If the map has no geometry, a warning says so, and then `loss`. Destroy the world even if this fails.
bool survey_open(const MapSource *source, const char *loss, Survey *survey, Failure *failure);

#endif
