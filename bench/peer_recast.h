// The peer for baking and paths: Recast and Detour, tiled, with watershed regions and a detail mesh.
#ifndef SORTIE_BENCH_PEER_RECAST_H
#define SORTIE_BENCH_PEER_RECAST_H

#include "ours.h"

#include <DetourNavMeshQuery.h>

// From plain triangles to a mesh that answers queries, with the level's settings.
Owned<dtNavMesh> recast_bake(const BenchLevel &level);

struct DetourNavigator {
    explicit DetourNavigator(const BenchLevel &level);

    // Snaps both ends, searches and finds the corners. False unless the path is complete.
    bool find_path(const Pair &pair, Polyline &line);

    size_t count_polygons() const;
    size_t count_bytes() const;

    Owned<dtNavMesh> mesh;
    Owned<dtNavMeshQuery> query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    std::vector<float> corners;
};

#endif
