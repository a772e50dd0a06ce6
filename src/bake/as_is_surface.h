// A hand-made navmesh, mended: all faces are upward triangles, and neighbours share whole edges and their vertices.
#ifndef SORTIE_BAKE_AS_IS_SURFACE_H
#define SORTIE_BAKE_AS_IS_SURFACE_H

#include "map/map.h"

typedef struct SurfaceTriangle {
    uint32_t corners[3];
    uint32_t areas;
} SurfaceTriangle;

typedef struct Surface {
    ARRAY(Vec3) vertices;
    ARRAY(SurfaceTriangle) triangles;
    double tolerance; // points nearer than this, seen from above, are one
    double step;      // edges that differ in height by no more than this are joined
} Surface;

// Fills a zeroed surface from the map's geometry, or from its faces that touch a box. False when memory runs out;
// release it either way.
bool srt_surface_gather(const sortie_map *map, const sortie_bounds *within, Surface *surface);

// Splits each triangle at the vertices that lie on its unshared edges. False when memory runs out.
bool srt_surface_mend_junctions(const sortie_host *host, Surface *surface);

void srt_surface_release(const sortie_host *host, Surface *surface);

// Whether the corners run counter-clockwise seen from above, round more ground than rounding could turn over.
bool srt_surface_has_ground(const Surface *surface, SurfaceTriangle triangle);

#endif
