#include "world/map_snapshot.h"

#include "bake/flight/update.h"
#include "bake/update.h"
#include "base/error.h"
#include "collision/history.h"
#include "map/link.h"
#include "map/road_snapshot.h"

#include <sortie/bake.h>

// Null if an earlier terrain has the same map, or if the map has no geometry and so never changes its tiles.
static sortie_map *edited_map_at(const sortie_world *world, uint32_t terrain) {
    sortie_map *map = world->terrains.items[terrain].map;
    return map->geometry && srt_world_first_has_map(world, terrain) ? map : NULL;
}

// Null if an earlier terrain has the same.
static sortie_geometry *geometry_at(const sortie_world *world, uint32_t terrain) {
    sortie_geometry *geometry = world->terrains.items[terrain].map->geometry;
    for (uint32_t earlier = 0; earlier < terrain; earlier++)
        if (world->terrains.items[earlier].map->geometry == geometry)
            return NULL;
    return geometry;
}

void srt_maps_seal(sortie_map *map) {
    if (map->geometry)
        srt_geometry_seal(map->geometry);
    srt_ledger_open(map);
}

// Which of a terrain's parts are stored with it.
static uint8_t parts_of(const sortie_world *world, uint32_t terrain) {
    return (uint8_t)(srt_world_first_has_map(world, terrain) + 2 * (geometry_at(world, terrain) != NULL));
}

void srt_maps_write_facts(const sortie_world *world, Writer *writer) {
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        srt_write_u8(writer, parts_of(world, terrain));
        if (geometry_at(world, terrain))
            srt_geometry_write_edits(geometry_at(world, terrain), writer);
        if (srt_world_first_has_map(world, terrain)) {
            srt_links_write(world->terrains.items[terrain].map, writer);
            srt_map_write_roads(world->terrains.items[terrain].map, writer);
        }
    }
}

sortie_status srt_maps_read_facts(const sortie_world *world, Reader *reader, sortie_error *error) {
    for (uint32_t terrain = 0; terrain < world->terrains.count && !reader->failed; terrain++) {
        sortie_map *map = world->terrains.items[terrain].map;
        if (srt_read_u8(reader) != parts_of(world, terrain))
            return FAIL(error, SORTIE_ERROR_STATE,
                        "terrain %u does not share its map and geometry as in the world that was saved", terrain + 1);
        srt_map_stop_rebuilds(map);
        if (geometry_at(world, terrain))
            TRY(srt_geometry_read_edits(map->geometry, reader, error));
        if (srt_world_first_has_map(world, terrain)) {
            TRY(srt_links_restore(map, reader, error));
            TRY(srt_map_restore_roads(map, reader, error));
        }
    }
    return SORTIE_OK;
}

// Equal for maps that can take each other's tiles. Those of a whole map are only the ones that have changed.
static uint64_t identity_of(const sortie_map *map, bool partial) {
    uint64_t level = hash_combine(srt_map_settings_hash(&map->settings), srt_geometry_level_hash(map->geometry));
    level = map->flight ? hash_combine(level, srt_flight_grid_hash(&map->flight->grid)) : level;
    return hash_combine(level, partial ? 0 : map->ledger.base | UINT64_C(2));
}

// A map without its shapes never rebuilds, so it has nothing of that kind to catch up with.
static uint32_t count_unseen(const sortie_map *map, ChangeKind kind, const uint64_t seen[CHANGE_KIND_COUNT]) {
    return kind == CHANGE_CUT || map->has_shapes
               ? changes_count_since(srt_geometry_log(map->geometry, kind), seen[kind])
               : 0;
}

// A step that reports a fault leaves the flight volume behind the tiles.
static uint32_t count_lag(const sortie_map *map, ChangeKind kind) {
    uint32_t of_tiles = count_unseen(map, kind, map->seen);
    return map->flight ? MAX(of_tiles, count_unseen(map, kind, map->flight->seen)) : of_tiles;
}

// As far back as any of the geometry's maps lags.
static void write_logs(const sortie_world *world, sortie_geometry *geometry, Writer *writer) {
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        uint32_t most = 0;
        for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++)
            if (world->terrains.items[terrain].map->geometry == geometry)
                most = MAX(most, count_lag(world->terrains.items[terrain].map, kind));
        const ChangeLog *log = srt_geometry_log(geometry, kind);
        srt_changes_write(log, log->revision - most, writer);
    }
}

static void write_tiles(const sortie_world *world, bool brief, Writer *writer) {
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        const sortie_map *map = edited_map_at(world, terrain);
        if (!map)
            continue;
        if (geometry_at(world, terrain))
            write_logs(world, map->geometry, writer);
        for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
            srt_write_u32(writer, count_unseen(map, kind, map->seen));
        srt_ledger_write_tiles(map, brief, writer);
        srt_batch_write(map, brief, writer);
        if (map->flight)
            srt_flight_write_lag(map->flight, writer);
    }
}

static sortie_status read_tiles(const sortie_world *world, Reader *reader, sortie_error *error) {
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        sortie_map *map = edited_map_at(world, terrain);
        if (!map)
            continue;
        for (ChangeKind kind = 0; geometry_at(world, terrain) && kind < CHANGE_KIND_COUNT; kind++)
            srt_changes_read(srt_geometry_log(map->geometry, kind), reader);
        for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
            uint64_t revision = srt_geometry_log(map->geometry, kind)->revision, unseen = srt_read_u32(reader);
            map->seen[kind] = revision - MIN(unseen, revision);
        }
        TRY(srt_ledger_read_tiles(map, reader, error));
        TRY(srt_batch_read(map, reader, error));
        TRY(sortie_geometry_prepare(map->geometry, error));
        TRY(srt_flight_update(map->flight, UINT32_MAX, error));
        if (map->flight && !srt_flight_read_lag(map->flight, reader))
            return FAIL_MEMORY(error);
    }
    return SORTIE_OK;
}

// The size comes first, so that a world on other maps can pass over the tiles.
void srt_maps_write_caches(const sortie_world *world, bool brief, Writer *writer) {
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        const sortie_map *map = edited_map_at(world, terrain);
        if (map) {
            srt_write_u8(writer, map->coverage.partial);
            srt_write_u64(writer, identity_of(map, map->coverage.partial));
        }
    }
    Writer measure = writer_make(NULL, 0);
    if (!brief)
        write_tiles(world, brief, &measure);
    srt_write_u64(writer, measure.size);
    write_tiles(world, brief, writer);
}

sortie_status srt_maps_read_caches(const sortie_world *world, Reader *reader, bool *same_maps, sortie_error *error) {
    *same_maps = true;
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        const sortie_map *map = edited_map_at(world, terrain);
        if (map) {
            bool partial = srt_read_u8(reader) != 0;
            *same_maps &= srt_read_u64(reader) == identity_of(map, partial);
        }
    }
    uint64_t size = srt_read_u64(reader);
    reader->failed |= size > reader->size - reader->offset;
    if (reader->failed)
        return srt_reader_close(reader, "snapshot", error);
    if (*same_maps)
        return read_tiles(world, reader, error);
    reader->offset += size;
    return srt_maps_follow_facts(world, error);
}

sortie_status srt_maps_follow_facts(const sortie_world *world, sortie_error *error) {
    for (uint32_t terrain = 0; terrain < world->terrains.count; terrain++) {
        sortie_map *map = edited_map_at(world, terrain);
        if (!map)
            continue;
        // A tile that cannot be built is for the steps to report, as it was in the game that was saved.
        if (srt_map_update_with_links(map, NULL) == SORTIE_ERROR_MEMORY)
            return FAIL_MEMORY(error);
        TRY(sortie_geometry_prepare(map->geometry, error));
    }
    return SORTIE_OK;
}

static uint64_t write_backup(const sortie_world *world, const MapBackup *backup) {
    Writer writer = writer_make(backup->bytes, backup->size);
    srt_maps_write_facts(world, &writer);
    srt_maps_write_caches(world, false, &writer);
    return writer.size;
}

bool srt_maps_back_up(sortie_world *world, MapBackup *backup) {
    for (uint32_t index = 0; index < world->terrains.count; index++) {
        Terrain *terrain = &world->terrains.items[index];
        terrain->change = srt_terrain_find_change(terrain);
        terrain->revision = terrain->map->revision;
    }
    *backup = (MapBackup){0};
    backup->size = write_backup(world, backup);
    backup->bytes = srt_allocate(&world->host, (size_t)backup->size, 1);
    if (backup->bytes)
        write_backup(world, backup);
    return backup->bytes != NULL;
}

// If memory runs out here too, the terrains are left to notice that their maps have changed.
void srt_maps_roll_back(sortie_world *world, const MapBackup *backup) {
    Reader reader = {.bytes = backup->bytes, .size = backup->size};
    bool same_maps;
    if (srt_maps_read_facts(world, &reader, NULL) != SORTIE_OK ||
        srt_maps_read_caches(world, &reader, &same_maps, NULL) != SORTIE_OK)
        return;
    for (uint32_t index = 0; index < world->terrains.count; index++)
        world->terrains.items[index].revision = world->terrains.items[index].map->revision;
}
