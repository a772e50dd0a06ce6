// The peer for baking and paths: Recast and Detour, tiled, with watershed regions and a detail mesh.
#ifndef SORTIE_BENCH_PEER_RECAST_H
#define SORTIE_BENCH_PEER_RECAST_H

#include "ours.h"

#include <DetourNavMeshQuery.h>
#include <Recast.h>

constexpr int recast_tile_cells = 128;

// From plain triangles to a mesh that answers queries, with the level's settings.
Owned<dtNavMesh> recast_bake(const BenchLevel &level);

// The same bake, a tile at a time, with the triangles already sorted into tiles.
struct RecastTiles {
    explicit RecastTiles(const BenchLevel &level, int tile_cells = recast_tile_cells);
    ~RecastTiles();

    Owned<dtNavMesh> make_empty_mesh(int layers) const;

    // What is left of the tile's ground after erosion; null if it has no triangles.
    Owned<rcCompactHeightfield> find_ground(int column, int row);

    // Bakes the tile under the point again, in place of what the mesh has there.
    void rebuild(sortie_vec3 point, dtNavMesh &mesh);

    rcConfig config;
    int columns, rows;

    struct State;
    std::unique_ptr<State> state;
};

void expect(bool success, const char *step);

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
