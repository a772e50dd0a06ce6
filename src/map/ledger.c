#include "map/ledger.h"

#include "base/error.h"
#include "map/draft.h"

#include <string.h>

static void release_record(const sortie_host *host, TileRecord *record) {
    srt_tile_draft_release(host, &record->tile);
    srt_tile_draft_release(host, &record->uncut);
}

static void release_records(const sortie_host *host, TileRecords *records) {
    for (uint32_t index = 0; index < records->count; index++)
        release_record(host, &records->items[index]);
    ARRAY_RELEASE(host, *records);
}

static uint64_t hash_tile(const sortie_map *map, int32_t x, int32_t z) {
    const Tile *tile = srt_map_tile_at(map, x, z);
    return tile ? tile->hash : 0;
}

static uint64_t hash_uncut(const sortie_map *map, int32_t x, int32_t z) {
    const Uncut *uncut = srt_uncut_find(&map->uncuts, x, z);
    Writer writer = writer_make(NULL, 0);
    if (uncut)
        srt_draft_write(map, &uncut->draft, &writer);
    return uncut ? srt_writer_hash(&writer) : 0;
}

void srt_ledger_open(sortie_map *map) {
    if (map->ledger.base || map->coverage.partial)
        return;
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        map->ledger.base = hash_combine(map->ledger.base, map_tile_in_order(map, rank)->hash);
    map->ledger.base |= 1;
}

void srt_ledger_close(sortie_map *map) {
    map->ledger.base = 0;
    ARRAY_RELEASE(&map->host, map->ledger.keys);
    release_records(&map->host, &map->ledger.originals);
}

static bool copy_draft(const sortie_map *map, const TileDraft *source, TileDraft *copy) {
    Tile view;
    srt_draft_view(map, source, &view);
    return srt_tile_to_draft(&map->host, &view, copy);
}

static bool take_record(const sortie_map *map, int32_t x, int32_t z, TileRecord *record) {
    const Tile *tile = srt_map_tile_at(map, x, z);
    const Uncut *uncut = srt_uncut_find(&map->uncuts, x, z);
    *record = (TileRecord){{.x = x, .z = z}, {0}, uncut != NULL, hash_tile(map, x, z), hash_uncut(map, x, z)};
    return (!tile || srt_tile_to_draft(&map->host, tile, &record->tile)) &&
           (!uncut || copy_draft(map, &uncut->draft, &record->uncut));
}

bool srt_ledger_note(sortie_map *map, int32_t x, int32_t z) {
    Ledger *ledger = &map->ledger;
    if (!ledger->base || srt_keys_find(&ledger->keys, tile_key(x, z)) != NOT_LISTED)
        return true;
    TileRecord record;
    if (!take_record(map, x, z, &record) || !ARRAY_RESERVE(&map->host, ledger->keys, (size_t)ledger->keys.count + 1) ||
        !ARRAY_RESERVE(&map->host, ledger->originals, (size_t)ledger->keys.count + 1)) {
        release_record(&map->host, &record);
        return false;
    }
    srt_keys_insert(&ledger->keys, tile_key(x, z));
    uint32_t place = srt_keys_find(&ledger->keys, tile_key(x, z));
    TileRecord *original = &ledger->originals.items[place];
    memmove(original + 1, original, (ledger->originals.count++ - place) * sizeof *original);
    *original = record;
    return true;
}

void srt_ledger_review(sortie_map *map, int32_t x, int32_t z) {
    Ledger *ledger = &map->ledger;
    uint32_t place = srt_keys_find(&ledger->keys, tile_key(x, z));
    TileRecord *original = place == NOT_LISTED ? NULL : &ledger->originals.items[place];
    if (!original || original->tile_hash != hash_tile(map, x, z) || original->uncut_hash != hash_uncut(map, x, z))
        return;
    release_record(&map->host, original);
    memmove(original, original + 1, (--ledger->originals.count - place) * sizeof *original);
    srt_keys_remove(&ledger->keys, tile_key(x, z));
}

static void write_record(const sortie_map *map, int32_t x, int32_t z, Writer *writer) {
    const Tile *tile = srt_map_tile_at(map, x, z);
    const Uncut *uncut = srt_uncut_find(&map->uncuts, x, z);
    if (tile)
        srt_tile_write(tile, writer);
    else
        srt_draft_write(map, &(TileDraft){.x = x, .z = z}, writer);
    srt_write_u8(writer, uncut != NULL);
    if (uncut)
        srt_draft_write(map, &uncut->draft, writer);
}

void srt_ledger_write_tiles(const sortie_map *map, bool brief, Writer *writer) {
    const TileKeys *keys = map->coverage.partial ? &map->coverage.held : &map->ledger.keys;
    srt_coverage_write(&map->coverage, writer);
    srt_write_u32(writer, keys->count);
    for (const uint64_t *key = keys->items; key && key < keys->items + keys->count; key++) {
        if (brief)
            srt_write_u64(writer, hash_combine(*key, hash_tile(map, tile_key_x(*key), tile_key_z(*key))));
        else
            write_record(map, tile_key_x(*key), tile_key_z(*key), writer);
    }
}

// The tiles that a map is to have in place of its own.
typedef struct Restoration {
    sortie_map *map;
    Coverage coverage;
    TileRecords records;
    TileKeys stored; // those of the records that were read, which come first
    TileKeys present;
    ARRAY(TileDraft) drafts; // borrowed from the records
} Restoration;

static sortie_status read_record(Restoration *restoration, Reader *reader, sortie_error *error) {
    const sortie_map *map = restoration->map;
    TileKeys *stored = &restoration->stored;
    if (!ARRAY_PUSH(&map->host, restoration->records, (TileRecord){0}))
        return FAIL_MEMORY(error);
    TileRecord *record = &restoration->records.items[stored->count];
    TRY(srt_draft_read_checked(map, reader, &record->tile, error));
    record->has_uncut = srt_read_u8(reader) != 0;
    if (record->has_uncut)
        TRY(srt_draft_read_checked(map, reader, &record->uncut, error));
    uint64_t key = tile_key(record->tile.x, record->tile.z);
    if ((stored->count > 0 && key <= stored->items[stored->count - 1]) ||
        (record->has_uncut && key != tile_key(record->uncut.x, record->uncut.z)))
        return FAIL(error, SORTIE_ERROR_FORMAT, "the snapshot's tiles are out of order");
    return ARRAY_PUSH(&map->host, *stored, key) ? SORTIE_OK : FAIL_MEMORY(error);
}

// Where the snapshot has no record, a partial map has no tile and a whole one has its original.
static bool add_reversals(Restoration *restoration) {
    sortie_map *map = restoration->map;
    bool partial = restoration->coverage.partial;
    if (partial && !srt_map_list_ground(map, &restoration->present))
        return false;
    const TileKeys *keys = partial ? &restoration->present : &map->ledger.keys;
    for (uint32_t place = 0; place < keys->count; place++) {
        uint64_t key = keys->items[place];
        if (srt_keys_find(&restoration->stored, key) != NOT_LISTED)
            continue;
        if (!ARRAY_PUSH(&map->host, restoration->records,
                        (TileRecord){.tile = {.x = tile_key_x(key), .z = tile_key_z(key)}}))
            return false;
        if (partial)
            continue;
        const TileRecord *original = &map->ledger.originals.items[place];
        TileRecord *record = &restoration->records.items[restoration->records.count - 1];
        record->has_uncut = original->has_uncut;
        if (!copy_draft(map, &original->tile, &record->tile) || !copy_draft(map, &original->uncut, &record->uncut))
            return false;
    }
    return true;
}

static sortie_status install_records(Restoration *restoration, sortie_error *error) {
    sortie_map *map = restoration->map;
    TileRecords *records = &restoration->records;
    if (!ARRAY_RESERVE(&map->host, map->uncuts.tiles, (size_t)map->uncuts.tiles.count + records->count))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < records->count; index++) {
        const TileDraft *tile = &records->items[index].tile;
        if (!srt_ledger_note(map, tile->x, tile->z) || !ARRAY_PUSH(&map->host, restoration->drafts, *tile))
            return FAIL_MEMORY(error);
    }
    if (records->count > 0)
        TRY(srt_map_commit(map, restoration->drafts.items, records->count, error));
    for (uint32_t index = 0; index < records->count; index++) {
        TileRecord *record = &records->items[index];
        srt_uncut_remove(&map->host, &map->uncuts, record->tile.x, record->tile.z);
        if (record->has_uncut) {
            srt_uncut_insert(&map->uncuts, record->tile.x, record->tile.z)->draft = record->uncut;
            record->uncut = (TileDraft){0};
        }
        srt_ledger_review(map, record->tile.x, record->tile.z);
    }
    return SORTIE_OK;
}

static sortie_status restore(Restoration *restoration, Reader *reader, sortie_error *error) {
    sortie_map *map = restoration->map;
    if (!srt_coverage_read(&map->host, reader, &restoration->coverage))
        return FAIL_MEMORY(error);
    for (uint32_t count = srt_read_count(reader, 1); count > 0; count--)
        TRY(read_record(restoration, reader, error));
    if (reader->failed || (!restoration->coverage.partial && !map->ledger.base))
        return FAIL(error, SORTIE_ERROR_FORMAT, "the snapshot's tiles are not valid");
    if (!add_reversals(restoration))
        return FAIL_MEMORY(error);
    TRY(install_records(restoration, error));
    Coverage old = map->coverage;
    map->coverage = restoration->coverage;
    restoration->coverage = old;
    return SORTIE_OK;
}

sortie_status srt_ledger_read_tiles(sortie_map *map, Reader *reader, sortie_error *error) {
    Restoration restoration = {.map = map};
    sortie_status status = restore(&restoration, reader, error);
    release_records(&map->host, &restoration.records);
    ARRAY_RELEASE(&map->host, restoration.coverage.held);
    ARRAY_RELEASE(&map->host, restoration.stored);
    ARRAY_RELEASE(&map->host, restoration.present);
    ARRAY_RELEASE(&map->host, restoration.drafts);
    return status;
}
