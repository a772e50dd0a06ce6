// The tiles and links behind sortie_map, for the layers below.
#ifndef SORTIE_MAP_MAP_H
#define SORTIE_MAP_MAP_H

#include "base/pool.h"
#include "base/table.h"
#include "collision/changes.h"
#include "map/ledger.h"
#include "map/uncut.h"

// On a hand-made navmesh, points further apart in height than this, in metres, lie on different floors.
#define AS_IS_SAME_HEIGHT 0.01

// What the map was baked with.
typedef struct MapSettings {
    sortie_body body;
    float cell, cell_height;
    bool as_is;
    bool auto_links;
    sortie_abilities abilities;
    bool imported; // as it is, and from the geometry's navmesh shapes alone
} MapSettings;

// The highest step between two faces of a finished navmesh. Detour lets tiles that meet differ by two climbs.
static inline double as_is_step(const MapSettings *settings) {
    double climb = settings->body.climb;
    return (settings->imported ? MAX(climb, MIN(2 * climb, settings->body.height / 2.0)) : climb) + AS_IS_SAME_HEIGHT;
}

typedef struct Flight Flight;
typedef struct Updater Updater;

// Hears of each tile that is built or cut, once it is committed. A zeroed one is off.
typedef struct TileTimer {
    double (*clock)(void *user); // may be null
    void *user;
    void (*report)(void *listener, int32_t x, int32_t z, double seconds);
    void *listener;
} TileTimer;

struct sortie_map {
    sortie_host host;
    long shares; // its creator's, and those of its searches and filters
    MapSettings settings;
    double tile_size;
    sortie_geometry *geometry; // shared, or null
    ARRAY(Tile *) tiles;       // by slot; null where free. A tile stays at one address until it is replaced
    Table slots;               // from a tile's coordinates to its slot
    Table ids;                 // from a tile's id to its slot
    ARRAY(uint64_t) order;     // every tile's key, ascending
    Pool links;
    Pool anchors;       // see link.h
    Table first_anchor; // from a tile's key to the slot of the first anchor there
    Pool ladders;
    bool links_wait;   // commits generate none, for a bake or a pruning is under way
    uint64_t revision; // grows with every change that a search could notice

    struct sortie_graph *roads, *coarse_graph; // owned, or null
    Flight *flight;                            // or null; see flight/flight.h

    Coverage coverage;
    Ledger ledger;
    Uncuts uncuts;
    uint64_t seen[CHANGE_KIND_COUNT]; // how much of the geometry's logs the tiles reflect
    bool has_shapes;                  // the geometry holds all that the tiles were baked from
    Updater *updater;                 // the baker's memory between updates, or null
    void (*destroy_updater)(Updater *updater);
    TileTimer timer;
};

// A share keeps the map alive after the game has destroyed it.
void srt_map_retain(const sortie_map *map);
void srt_map_release(const sortie_map *map);

// Orders tiles row by row.
static inline uint64_t tile_key(int32_t x, int32_t z) {
    return (uint64_t)((uint32_t)z ^ UINT32_C(1) << 31) << 32 | ((uint32_t)x ^ UINT32_C(1) << 31);
}

static inline int32_t tile_key_x(uint64_t key) {
    return (int32_t)((uint32_t)key ^ UINT32_C(1) << 31);
}

static inline int32_t tile_key_z(uint64_t key) {
    return tile_key_x(key >> 32);
}

enum { FARTHEST_TILE = 1 << 30 };

static inline bool tile_key_is_valid(uint64_t key) {
    return fabs((double)tile_key_x(key)) <= FARTHEST_TILE && fabs((double)tile_key_z(key)) <= FARTHEST_TILE;
}

// The column or row of tiles that a coordinate lies in.
static inline int32_t map_tile_of(const sortie_map *map, double coordinate) {
    return floor_to_int(CLAMP(coordinate / map->tile_size, -FARTHEST_TILE, FARTHEST_TILE));
}

// A tile's column of space, widened by `margin`.
static inline sortie_bounds map_tile_bounds(const sortie_map *map, int32_t x, int32_t z, double margin) {
    double size = map->tile_size;
    return (sortie_bounds){{x * size - margin, -SORTIE_MAX_COORDINATE, z * size - margin},
                           {(x + 1.0) * size + margin, SORTIE_MAX_COORDINATE, (z + 1.0) * size + margin}};
}

// The tiles in an order that does not depend on the map's history, for `rank` below map->order.count.
static inline const Tile *map_tile_in_order(const sortie_map *map, uint32_t rank) {
    return map->tiles.items[table_get(&map->slots, map->order.items[rank])];
}

sortie_status srt_abilities_check(const sortie_abilities *abilities, sortie_error *error);
sortie_status srt_map_check_settings(const MapSettings *settings, sortie_error *error);
uint64_t srt_map_settings_hash(const MapSettings *settings);

// The `navmesh` of the shapes that the map is baked from, which is zero unless it is imported.
uint32_t srt_map_navmesh(const sortie_map *map);

// An empty map. It takes a share of `geometry`, which may be null.
sortie_status srt_map_create(const sortie_host *host, const MapSettings *settings, sortie_geometry *geometry,
                             sortie_map **map, sortie_error *error);

// Takes all changes to the geometry so far as seen.
void srt_map_catch_up(sortie_map *map);

// Adds or replaces the tiles at the drafts' coordinates, stitches them and attaches links, all or nothing. A draft
// without polygons removes its tile, and one that equals its tile changes nothing. Twins are worked out here. The
// drafts stay the caller's, and are trusted to keep the rules in tile.h.
sortie_status srt_map_commit(sortie_map *map, const TileDraft *drafts, uint32_t count, sortie_error *error);

// Copies a tile's own content into an empty draft, without what stitching added. False when memory runs out.
bool srt_tile_to_draft(const sortie_host *host, const Tile *tile, TileDraft *draft);

// Checks every rule in tile.h, and names the first that is broken.
sortie_status srt_map_validate(const sortie_map *map, sortie_error *error);

// Null where there is none.
const Tile *srt_map_tile_at(const sortie_map *map, int32_t x, int32_t z);

// Null for a stale or null id.
Face srt_map_face(const sortie_map *map, sortie_polygon polygon);

// The location's own polygon if that is current and holds it, else a snap within `reach` (null for the default).
// The face is null when there is no ground.
Place srt_map_locate(const sortie_map *map, sortie_location location, const sortie_reach *reach);

// The same for a goal, which has no ground while its own tile is missing, however near another's may be.
Place srt_map_locate_goal(const sortie_map *map, sortie_location location, const sortie_reach *reach);

// Null is the default, and passes.
sortie_status srt_reach_check(const sortie_reach *reach, sortie_error *error);

typedef void FaceVisitor(void *user, Face face);

// Visits every polygon whose ground may touch the box, and a few that only come near, in a fixed order.
void srt_map_visit_box(const sortie_map *map, sortie_bounds box, FaceVisitor *visit, void *user);

#endif
