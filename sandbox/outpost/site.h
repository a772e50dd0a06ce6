// What the parts of the demo level share while it is built. North is -Z and east is +X.
#ifndef SORTIE_SANDBOX_OUTPOST_SITE_H
#define SORTIE_SANDBOX_OUTPOST_SITE_H

#include "sandbox/outpost/outpost.h"

#define BRIDGE_X (-54.0)
#define BRIDGE_HALF_LENGTH 9.0

// Once a shape has failed, the rest are skipped.
typedef struct Site {
    sortie_geometry *geometry;
    sortie_error *error;
    sortie_status status;
} Site;

sortie_placement outpost_place(OutpostMaterial material, sortie_vec3 position);

void outpost_add_land(Site *site);
void outpost_add_buildings(Site *site);

#endif
