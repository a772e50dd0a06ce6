// Whether a point lies within a closed shell of triangles.
#ifndef SORTIE_COLLISION_ENCLOSURE_H
#define SORTIE_COLLISION_ENCLOSURE_H

#include <sortie/collision.h>

#include "base/maths.h"

// Whether visible triangles shut the point in, with their backs to it, from above and on all sides.
bool srt_point_is_enclosed(const sortie_geometry *geometry, Vec3 point);

#endif
