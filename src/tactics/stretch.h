// A path in outline, for tactics that weigh many of them.
#ifndef SORTIE_TACTICS_STRETCH_H
#define SORTIE_TACTICS_STRETCH_H

#include "agent/crowd.h"

typedef struct Stretch {
    bool arrives; // else it goes as near as it can, or nowhere
    bool takes_link;
    double length;
    Vec2 leaving, arriving; // its directions at the two ends
} Stretch;

// The path is left in the terrain's first search. Either place may lack a face. A lack of memory is noted in the crowd.
Stretch srt_stretch_find(Crowd *crowd, const Terrain *terrain, Place from, Place to);

// The point that far along the search's last path, and never part of the way along a link. `otherwise` if it has none.
Vec3 srt_path_point_at(const sortie_search *search, double distance, Vec3 otherwise);

// How near that path passes to a position.
double srt_path_distance_to(const sortie_search *search, Vec3 position);

// The ground at a position, or the nearest within several metres. The face is null if there is none.
Place srt_terrain_locate_near(const Terrain *terrain, Vec3 position);

#endif
