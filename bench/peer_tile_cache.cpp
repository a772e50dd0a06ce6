#include "peer_tile_cache.h"

#include <DetourNavMeshBuilder.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>

namespace {

constexpr int most_obstacles = 8;

// Layers are stored as they are, which is the fastest that the cache can be.
struct Copier : dtTileCacheCompressor {
    int maxCompressedSize(int size) override {
        return size;
    }

    dtStatus compress(const unsigned char *source, int size, unsigned char *target, int room, int *written) override {
        return decompress(source, size, target, room, written);
    }

    dtStatus decompress(const unsigned char *source, int size, unsigned char *target, int room, int *written) override {
        *written = std::min(size, room);
        std::copy_n(source, *written, target);
        return DT_SUCCESS;
    }
};

struct Flagger : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *tile, unsigned char *, unsigned short *flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

Copier copier;
Flagger flagger;
dtTileCacheAlloc allocator;

struct StoredLayer {
    unsigned char *bytes = nullptr;
    int size = 0;
};

StoredLayer store_layer(const rcHeightfieldLayer &layer, int column, int row, int number) {
    auto byte = [](int value) { return static_cast<unsigned char>(value); };
    dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                  DT_TILECACHE_VERSION,
                                  column,
                                  row,
                                  number,
                                  {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
                                  {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
                                  static_cast<unsigned short>(layer.hmin),
                                  static_cast<unsigned short>(layer.hmax),
                                  byte(layer.width),
                                  byte(layer.height),
                                  byte(layer.minx),
                                  byte(layer.maxx),
                                  byte(layer.miny),
                                  byte(layer.maxy)};
    StoredLayer stored;
    expect(dtStatusSucceed(dtBuildTileCacheLayer(&copier, &header, layer.heights, layer.areas, layer.cons,
                                                 &stored.bytes, &stored.size)),
           "storing a layer");
    return stored;
}

std::vector<StoredLayer> store_layers(RecastTiles &tiles) {
    std::vector<StoredLayer> stored;
    rcContext context(false);
    for (int tile = 0; tile < tiles.columns * tiles.rows; tile++) {
        int column = tile % tiles.columns, row = tile / tiles.columns;
        Owned<rcCompactHeightfield> ground = tiles.find_ground(column, row);
        Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        if (ground &&
            !rcBuildHeightfieldLayers(&context, *ground, tiles.config.borderSize, tiles.config.walkableHeight, *layers))
            throw TooManyLayers();
        for (int number = 0; number < layers->nlayers; number++)
            stored.push_back(store_layer(layers->layers[number], column, row, number));
    }
    return stored;
}

} // namespace

TileCache::TileCache(const BenchLevel &level, RecastTiles &tiles) : cache(dtAllocTileCache(), dtFreeTileCache) {
    std::vector<StoredLayer> layers = store_layers(tiles);
    const rcConfig &config = tiles.config;
    const sortie_body &body = level.settings.body;
    int count = static_cast<int>(layers.size());
    dtTileCacheParams parameters{{config.bmin[0], config.bmin[1], config.bmin[2]},
                                 config.cs,
                                 config.ch,
                                 config.tileSize,
                                 config.tileSize,
                                 body.height,
                                 body.radius,
                                 body.climb,
                                 config.maxSimplificationError,
                                 count,
                                 most_obstacles};
    expect(dtStatusSucceed(cache->init(&parameters, &allocator, &copier, &flagger)), "dtTileCache::init");
    mesh = tiles.make_empty_mesh(1 + count / (tiles.columns * tiles.rows));
    for (const StoredLayer &layer : layers) {
        dtCompressedTileRef tile = 0;
        expect(dtStatusSucceed(cache->addTile(layer.bytes, layer.size, DT_COMPRESSEDTILE_FREE_DATA, &tile)) &&
                   dtStatusSucceed(cache->buildNavMeshTile(tile, mesh.get())),
               "building a layer");
    }
}

void TileCache::move_obstacle(sortie_vec3 base, float radius, float height) {
    expect(dtStatusSucceed(cache->removeObstacle(obstacle)) &&
               dtStatusSucceed(cache->addObstacle(to_floats(base).data(), radius, height, &obstacle)),
           "moving an obstacle");
    for (bool done = false; !done;)
        expect(dtStatusSucceed(cache->update(0, mesh.get(), &done)), "dtTileCache::update");
}
