// The peer for obstacles: DetourTileCache, on the cells and tiles of a Recast bake.
#ifndef SORTIE_BENCH_PEER_TILE_CACHE_H
#define SORTIE_BENCH_PEER_TILE_CACHE_H

#include "peer_recast.h"

#include <DetourTileCache.h>

// The cache cannot hold the level.
struct TooManyLayers : std::exception {};

class TileCache {
  public:
    TileCache(const BenchLevel &level, RecastTiles &tiles);

    // Moves its one obstacle, an upright cylinder, and rebuilds all that this touches.
    void move_obstacle(sortie_vec3 base, float radius, float height);

  private:
    Owned<dtTileCache> cache;
    Owned<dtNavMesh> mesh{nullptr, dtFreeNavMesh};
    dtObstacleRef obstacle = 0;
};

#endif
