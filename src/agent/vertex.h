// Whether a vertex of the mesh stands on a wall, or is only a meeting of polygons on open ground.
#ifndef SORTIE_AGENT_VERTEX_H
#define SORTIE_AGENT_VERTEX_H

#include "path/costs.h"

// `point` is one of the face's corners; false if it is not.
bool srt_vertex_is_on_wall(const Costs *costs, Face face, Vec2 point);

#endif
