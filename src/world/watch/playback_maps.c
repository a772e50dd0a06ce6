// Brings a recording's copy of a map to any moment, by putting recorded tiles and edits in place of its own.
#include "world/watch/playback.h"

#include "base/error.h"
#include "collision/history.h"
#include "map/draft.h"
#include "map/link.h"
#include "map/road_snapshot.h"

static uint64_t hash_of_tile(const sortie_map *map, uint64_t key) {
    const Tile *tile = srt_map_tile_at(map, tile_key_x(key), tile_key_z(key));
    return tile ? tile->hash : 0;
}

// The tiles that bubbles lacked simply have no ground here.
static sortie_status load_copy(const sortie_recording *recording, MapHistory *history, sortie_error *error) {
    TRY(sortie_map_load(&recording->host, recording->bytes + history->copy.offset,
                        history->copy.end - history->copy.offset, &history->map, error));
    sortie_map *map = history->map;
    history->edits_made = 0;
    map->coverage.partial = false;
    map->coverage.held.count = 0;
    if (map->geometry)
        srt_geometry_seal(map->geometry);
    for (uint32_t index = 0; index < history->tiles.count; index++) {
        TileHistory *tile = registry_at(&history->tiles, index);
        const Tile *own = srt_map_tile_at(map, tile_key_x(tile->key), tile_key_z(tile->key));
        srt_tile_draft_release(&map->host, &tile->original);
        tile->original = (TileDraft){.x = tile_key_x(tile->key), .z = tile_key_z(tile->key)};
        tile->original_hash = hash_of_tile(map, tile->key);
        if (own && !srt_tile_to_draft(&map->host, own, &tile->original))
            return FAIL_MEMORY(error);
    }
    return SORTIE_OK;
}

// Edits of shapes do not fit a copy that was made without them, or after the first edit. The volumes apply even so.
static sortie_status make_edits(const sortie_recording *recording, sortie_map *map, Entry entry, sortie_error *error) {
    Reader reader = recording_open(recording, entry);
    srt_read_u64(&reader);
    TRY(srt_links_restore(map, &reader, error));
    TRY(srt_map_restore_roads(map, &reader, error));
    sortie_status status = map->geometry ? srt_geometry_read_edits(map->geometry, &reader, error) : SORTIE_OK;
    if (status != SORTIE_OK && status != SORTIE_ERROR_STATE)
        return status;
    map->revision++;
    return reader.failed ? srt_reader_close(&reader, "recording", error) : SORTIE_OK;
}

static sortie_status set_tile(const sortie_recording *recording, sortie_map *map, const TileHistory *tile, double time,
                              TileDraft *scratch, sortie_error *error) {
    uint32_t count = srt_entries_count_until(&tile->entries, time);
    Reader reader = count > 0 ? recording_open(recording, tile->entries.items[count - 1]) : (Reader){0};
    if ((count > 0 ? srt_read_u64(&reader) : tile->original_hash) == hash_of_tile(map, tile->key))
        return SORTIE_OK;
    if (count > 0) {
        TRY(srt_draft_read_checked(map, &reader, scratch, error));
        TRY(srt_reader_close(&reader, "recording", error));
    }
    srt_uncut_remove(&map->host, &map->uncuts, tile->original.x, tile->original.z);
    return srt_map_commit(map, count > 0 ? scratch : &tile->original, 1, error);
}

// Going back to before the first edit takes a new copy.
static sortie_status seek(const sortie_recording *recording, MapHistory *history, double time, sortie_error *error) {
    uint32_t edits = srt_entries_count_until(&history->edits, time);
    uint64_t revision = history->map ? history->map->revision : 0;
    if (!history->map || (edits == 0 && history->edits_made > 0)) {
        sortie_map_destroy(history->map);
        history->map = NULL;
        TRY(load_copy(recording, history, error));
        history->map->revision += revision + 1;
    }
    sortie_map *map = history->map;
    if (edits != history->edits_made)
        TRY(make_edits(recording, map, history->edits.items[edits - 1], error));
    history->edits_made = edits;
    TileDraft scratch = {0};
    sortie_status status = SORTIE_OK;
    for (uint32_t index = 0; index < history->tiles.count && status == SORTIE_OK; index++)
        status = set_tile(recording, map, registry_at(&history->tiles, index), time, &scratch, error);
    srt_tile_draft_release(&map->host, &scratch);
    if (status == SORTIE_OK && map->geometry)
        srt_map_catch_up(map);
    return status;
}

sortie_status sortie_recording_get_map(sortie_recording *recording, sortie_terrain terrain, double time,
                                       const sortie_map **map, sortie_error *error) {
    TRY(CHECK_POINTER(recording, error));
    TRY(CHECK_POINTER(map, error));
    TRY(srt_check_range("time", time, -DBL_MAX, DBL_MAX, error));
    if (terrain.id == 0 || terrain.id > recording->maps.count)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "the recording holds no map of that terrain");
    MapHistory *history = &recording->maps.items[recording->maps.items[terrain.id - 1].first];
    sortie_status status = seek(recording, history, time, error);
    if (status == SORTIE_OK) {
        *map = history->map;
    } else {
        sortie_map_destroy(history->map);
        history->map = NULL;
    }
    return status;
}
