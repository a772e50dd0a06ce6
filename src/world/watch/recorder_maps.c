// A recording holds each map as it was at the start, and after that only the tiles and the edits that differ.
#include "world/watch/recorder.h"

#include "collision/history.h"
#include "map/draft.h"
#include "map/link.h"
#include "map/road_snapshot.h"

#define UNKNOWN_HASH UINT64_MAX

static void write_edits(const void *subject, Writer *writer) {
    const sortie_map *map = subject;
    srt_links_write(map, writer);
    srt_map_write_roads(map, writer);
    if (map->geometry)
        srt_geometry_write_edits(map->geometry, writer);
}

typedef struct TileSubject {
    const sortie_map *map;
    const TileNote *note;
} TileSubject;

static void write_tile(const void *subject, Writer *writer) {
    const TileSubject *own = subject;
    int32_t x = tile_key_x(own->note->key), z = tile_key_z(own->note->key);
    const Tile *tile = srt_map_tile_at(own->map, x, z);
    if (tile)
        srt_tile_write(tile, writer);
    else
        srt_draft_write(own->map, &(TileDraft){.x = x, .z = z}, writer);
}

typedef void Write(const void *subject, Writer *writer);

static uint64_t hash_edits(const sortie_map *map) {
    Writer writer = writer_make(NULL, 0);
    write_edits(map, &writer);
    return srt_writer_hash(&writer);
}

// Writes into the room that the tape has left, and again if that was too little.
static void add_entry(Tape *tape, EntryTag tag, uint32_t terrain, uint64_t hash, Write *write, const void *subject) {
    uint32_t entry = tape_open_entry(tape, tag);
    unsigned char *at = tape_extend(tape, sizeof terrain + sizeof hash);
    if (!at)
        return;
    Writer writer = writer_make(put_u64(put_u32(at, terrain), hash), tape->bytes.capacity - tape->bytes.count);
    write(subject, &writer);
    at = tape_extend(tape, (size_t)writer.size);
    if (at && writer.size > writer.capacity) {
        writer = writer_make(at, writer.size);
        write(subject, &writer);
    }
    tape_close_part(tape, entry);
}

// Vehicles under way change no revision, so with one of those the stamp is never the same. Roads have no revision
// either, and their edits are kept with the next other change.
static uint64_t stamp_of(const sortie_map *map, uint64_t step) {
    uint64_t stamp = map->revision;
    if (!map->geometry)
        return stamp;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        stamp = hash_combine(stamp, srt_geometry_log(map->geometry, kind)->revision);
    const Pool *volumes = &srt_geometry_volumes(map->geometry)->pool;
    for (uint32_t slot = 0; slot < pool_slot_count(volumes); slot++) {
        const Volume *volume = pool_at(volumes, slot);
        if (volume && volume->settings.moving)
            return hash_combine(stamp, step);
    }
    return stamp;
}

static bool enter_tiles(const sortie_host *host, const sortie_map *map, MapNotes *notes, bool as_copied) {
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        TileNote *note = srt_registry_enter(host, &notes->tiles, map->order.items[rank]);
        if (!note)
            return false;
        if (as_copied)
            note->copied = note->written = map_tile_in_order(map, rank)->hash;
    }
    return true;
}

static uint32_t first_with_map(const sortie_world *world, const sortie_map *map) {
    uint32_t first = 0;
    while (world->terrains.items[first].map != map)
        first++;
    return first;
}

static void copy_map(const sortie_world *world, Recorder *recorder, uint32_t terrain, MapNotes *notes) {
    const sortie_map *map = world->terrains.items[terrain].map;
    Tape *tape = &recorder->maps;
    uint32_t entry = tape_open_entry(tape, ENTRY_MAP), first = first_with_map(world, map);
    sortie_map_save_settings settings = {.size = sizeof settings, .with_geometry = recorder->settings.with_geometry};
    uint64_t size = 0;
    if (first == terrain)
        sortie_map_save(map, &settings, NULL, 0, &size, NULL);
    unsigned char *at = tape_extend(tape, sizeof first + (size_t)size);
    if (at)
        at = put_u32(at, first);
    if (at && first == terrain) {
        sortie_map_save(map, &settings, at, size, &size, NULL);
        notes->stamp = stamp_of(map, world->crowd.step_count);
        notes->copied = notes->written = hash_edits(map);
        tape->failed |= !enter_tiles(&world->host, map, notes, true);
    }
    tape_close_part(tape, entry);
}

bool srt_recorder_copy_maps(const sortie_world *world, Recorder *recorder) {
    while (recorder->settings.with_maps && recorder->notes.count < world->terrains.count) {
        MapNotes notes = {.tiles = registry_make(sizeof(TileNote))};
        uint32_t start = recorder->maps.bytes.count;
        copy_map(world, recorder, recorder->notes.count, &notes);
        if (recorder->maps.failed || !ARRAY_PUSH(&world->host, recorder->notes, notes)) {
            srt_registry_release(&world->host, &notes.tiles);
            recorder->maps.bytes.count = start;
            recorder->maps.failed = false;
            return false;
        }
    }
    return true;
}

// Notes of tiles that came and went are dropped, so that an endless world takes no more room as it goes by.
static void note_tiles(const sortie_map *map, uint32_t terrain, MapNotes *notes, Tape *tape) {
    tape->failed |= !enter_tiles(tape->host, map, notes, false);
    for (uint32_t index = notes->tiles.count; index-- > 0;) {
        TileNote *note = registry_at(&notes->tiles, index);
        const Tile *tile = srt_map_tile_at(map, tile_key_x(note->key), tile_key_z(note->key));
        uint64_t hash = tile ? tile->hash : 0;
        if (hash != note->written)
            add_entry(tape, ENTRY_TILE, terrain, hash, write_tile, &(TileSubject){map, note});
        note->written = hash;
        if (!tile && !note->copied && !tape->failed)
            srt_registry_remove(&notes->tiles, note->key);
    }
}

void srt_recorder_note_maps(const sortie_world *world, Recorder *recorder, Tape *tape) {
    for (uint32_t terrain = 0; terrain < recorder->notes.count; terrain++) {
        const sortie_map *map = world->terrains.items[terrain].map;
        MapNotes *notes = &recorder->notes.items[terrain];
        uint64_t stamp = stamp_of(map, world->crowd.step_count);
        if (stamp == notes->stamp || !srt_world_first_has_map(world, terrain))
            continue;
        notes->stamp = stamp;
        note_tiles(map, terrain, notes, tape);
        uint64_t edits = hash_edits(map);
        if (edits != notes->written)
            add_entry(tape, ENTRY_MAP_EDITS, terrain, edits, write_edits, map);
        notes->written = edits;
    }
}

void srt_recorder_forget_maps(Recorder *recorder) {
    for (MapNotes *notes = recorder->notes.items; notes && notes < recorder->notes.items + recorder->notes.count;
         notes++) {
        bool differs = notes->written != notes->copied;
        notes->written = differs ? UNKNOWN_HASH : notes->written;
        for (uint32_t index = 0; index < notes->tiles.count; index++) {
            TileNote *note = registry_at(&notes->tiles, index);
            differs |= note->written != note->copied;
            note->written = note->written != note->copied ? UNKNOWN_HASH : note->written;
        }
        notes->stamp = differs ? UNKNOWN_HASH : notes->stamp;
    }
}
