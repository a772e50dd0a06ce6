// Judging the arcs of links against the source triangles.
#ifndef SORTIE_TESTS_ARCS_H
#define SORTIE_TESTS_ARCS_H

#include "support/soup.h"

#include <sortie/map.h>

// Whether the body fits all along the points. Next to the two ends, where it stands on the ground, its ankles are
// spared.
bool arc_is_clear(SoupGrid *grid, sortie_body body, const Vec3 *points, uint32_t count);

// Sweeps every way across a link that a path may take, and returns how many there are.
uint32_t assert_arcs_clear(const sortie_map *map);

#endif
