#include "world/watch/playback.h"

#include "base/error.h"

typedef struct Loader {
    sortie_recording *recording;
    Reader part; // of the entry at hand
    Entry entry;
} Loader;

// These are false when memory runs out. What is not valid fails the part.
static bool list_entry(Loader *loader, Entries *entries) {
    return ARRAY_PUSH(&loader->recording->host, *entries, loader->entry);
}

static bool take_map(Loader *loader) {
    sortie_recording *recording = loader->recording;
    MapHistory history = {.first = srt_read_u32(&loader->part), .tiles = registry_make(sizeof(TileHistory))};
    history.copy = (Entry){0, loader->part.offset, loader->part.size};
    loader->part.failed |=
        history.first > recording->maps.count ||
        (history.first < recording->maps.count && recording->maps.items[history.first].first != history.first);
    return ARRAY_PUSH(&recording->host, recording->maps, history);
}

static bool take_frame(Loader *loader) {
    sortie_frame frame;
    sortie_request request;
    srt_read_frame(&loader->part, &frame);
    while (reader_has_more(&loader->part))
        srt_read_request(&loader->part, &request);
    loader->part.failed |= frame.time < loader->entry.time;
    loader->entry.time = frame.time;
    return list_entry(loader, &loader->recording->frames);
}

static bool take_glimpses(Loader *loader) {
    sortie_figure figure;
    while (reader_has_more(&loader->part))
        srt_read_glimpse(&loader->part, &figure);
    return list_entry(loader, &loader->recording->glimpses);
}

static bool take_subject(Loader *loader) {
    sortie_recording *recording = loader->recording;
    sortie_figure figure;
    srt_read_identity(&loader->part, &figure);
    while (reader_has_more(&loader->part)) {
        srt_read_text(&loader->part);
        Reader strokes = srt_read_part(&loader->part);
        loader->part.failed |= !srt_player_play(&recording->player, strokes, NULL);
    }
    History *history = srt_registry_enter(&recording->host, &recording->subjects, figure.actor);
    return history && list_entry(loader, &history->entries);
}

static bool take_incident(Loader *loader) {
    sortie_incident incident;
    srt_read_incident(&loader->part, &incident);
    return list_entry(loader, &loader->recording->incidents);
}

// The entry is listed from its hash on.
static bool take_change(Loader *loader, EntryTag tag) {
    sortie_recording *recording = loader->recording;
    uint32_t terrain = srt_read_u32(&loader->part);
    loader->entry.offset = loader->part.offset;
    srt_read_u64(&loader->part);
    loader->part.failed |= terrain >= recording->maps.count;
    if (loader->part.failed)
        return true;
    MapHistory *history = &recording->maps.items[terrain];
    if (tag == ENTRY_MAP_EDITS)
        return list_entry(loader, &history->edits);
    int32_t x = (int32_t)srt_read_u32(&loader->part), z = (int32_t)srt_read_u32(&loader->part);
    loader->part.failed |= !tile_key_is_valid(tile_key(x, z));
    TileHistory *tile = srt_registry_enter(&recording->host, &history->tiles, tile_key(x, z));
    return tile && list_entry(loader, &tile->entries);
}

static bool take_entry(Loader *loader, EntryTag tag) {
    switch (tag) {
    case ENTRY_MAP:
        return take_map(loader);
    case ENTRY_FRAME:
        return take_frame(loader);
    case ENTRY_GLIMPSES:
        return take_glimpses(loader);
    case ENTRY_SUBJECT:
        return take_subject(loader);
    case ENTRY_INCIDENT:
        return take_incident(loader);
    case ENTRY_TILE:
    case ENTRY_MAP_EDITS:
        return take_change(loader, tag);
    }
    return true;
}

static sortie_status take_entries(sortie_recording *recording, Reader *reader, sortie_error *error) {
    Loader loader = {.recording = recording};
    while (reader_has_more(reader)) {
        EntryTag tag = srt_read_u8(reader);
        loader.part = srt_read_part(reader);
        loader.entry.offset = loader.part.offset;
        loader.entry.end = loader.part.size;
        if (!take_entry(&loader, tag))
            return FAIL_MEMORY(error);
        reader->failed |= loader.part.failed;
    }
    return srt_reader_close(reader, "recording", error);
}

sortie_bool sortie_recording_recognise(const void *bytes, uint64_t size) {
    return bytes && size >= MAGIC_SIZE && memcmp(bytes, srt_recording_magic, MAGIC_SIZE) == 0;
}

sortie_status sortie_recording_load(const sortie_host *host, const void *bytes, uint64_t size,
                                    sortie_recording **recording, sortie_error *error) {
    sortie_host own;
    Reader reader;
    TRY(CHECK_POINTER(recording, error));
    TRY(srt_host_copy(host, &own, error));
    TRY(srt_reader_open(&reader, bytes, size, srt_recording_magic, RECORDING_VERSION, "recording", error));
    sortie_recording *made = ALLOCATE(&own, sortie_recording, 1);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (sortie_recording){.host = own,
                               .bytes = ALLOCATE(&own, unsigned char, (size_t)size),
                               .subjects = registry_make(sizeof(History)),
                               .player.host = &made->host};
    if (made->bytes)
        reader.bytes = memcpy(made->bytes, bytes, (size_t)size);
    sortie_status status = made->bytes ? take_entries(made, &reader, error) : FAIL_MEMORY(error);
    if (status == SORTIE_OK)
        *recording = made;
    else
        sortie_recording_destroy(made);
    return status;
}

static void release_map(const sortie_host *host, MapHistory *history) {
    for (uint32_t index = 0; index < history->tiles.count; index++) {
        TileHistory *tile = registry_at(&history->tiles, index);
        ARRAY_RELEASE(host, tile->entries);
        srt_tile_draft_release(host, &tile->original);
    }
    srt_registry_release(host, &history->tiles);
    ARRAY_RELEASE(host, history->edits);
    sortie_map_destroy(history->map);
}

void sortie_recording_destroy(sortie_recording *recording) {
    if (!recording)
        return;
    sortie_host host = recording->host;
    for (uint32_t index = 0; index < recording->maps.count; index++)
        release_map(&host, &recording->maps.items[index]);
    for (uint32_t index = 0; index < recording->subjects.count; index++)
        ARRAY_RELEASE(&host, ((History *)registry_at(&recording->subjects, index))->entries);
    srt_registry_release(&host, &recording->subjects);
    srt_player_release(&recording->player);
    ARRAY_RELEASE(&host, recording->maps);
    ARRAY_RELEASE(&host, recording->frames);
    ARRAY_RELEASE(&host, recording->glimpses);
    ARRAY_RELEASE(&host, recording->incidents);
    ARRAY_RELEASE(&host, recording->requests);
    srt_release(&host, recording->bytes);
    srt_release(&host, recording);
}
