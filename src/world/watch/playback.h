// A loaded recording: its bytes, checked once, and lists of where each kind of entry lies in them.
#ifndef SORTIE_WORLD_WATCH_PLAYBACK_H
#define SORTIE_WORLD_WATCH_PLAYBACK_H

#include "base/registry.h"
#include "base/sketch.h"
#include "map/map.h"
#include "world/watch/entries.h"

typedef struct Entry {
    double time; // of its frame
    uint64_t offset, end;
} Entry;

typedef ARRAY(Entry) Entries; // oldest first

// All that was recorded of one subject.
typedef struct History {
    uint64_t id;
    Entries entries;
} History;

typedef struct TileHistory {
    uint64_t key;
    Entries entries;
    TileDraft original; // once the map is loaded
    uint64_t original_hash;
} TileHistory;

typedef struct MapHistory {
    uint32_t first; // the terrain whose map it shares, which may be its own
    Entry copy;
    Registry tiles;
    Entries edits;

    sortie_map *map; // null until it is asked for
    uint32_t edits_made;
} MapHistory;

struct sortie_recording {
    sortie_host host;
    unsigned char *bytes;
    Entries frames, glimpses, incidents;
    Registry subjects;
    ARRAY(MapHistory) maps; // by terrain

    Player player;
    ARRAY(sortie_request) requests;
};

static inline Reader recording_open(const sortie_recording *recording, Entry entry) {
    return (Reader){.bytes = recording->bytes, .size = entry.end, .offset = entry.offset};
}

static inline bool reader_has_more(const Reader *reader) {
    return reader->offset < reader->size && !reader->failed;
}

// How many are no later than `time`.
uint32_t srt_entries_count_until(const Entries *entries, double time);

#endif
