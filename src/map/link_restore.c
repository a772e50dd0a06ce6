// Putting a snapshot's links and ladders in place of a map's own.
#include "base/error.h"
#include "map/link.h"

static uint64_t hash_links(const sortie_map *map) {
    Writer writer = writer_make(NULL, 0);
    srt_links_write(map, &writer);
    return srt_writer_hash(&writer);
}

static void exchange_links(sortie_map *a, sortie_map *b) {
    Pool links = a->links, anchors = a->anchors, ladders = a->ladders;
    Table first_anchor = a->first_anchor;
    a->links = b->links;
    a->anchors = b->anchors;
    a->first_anchor = b->first_anchor;
    a->ladders = b->ladders;
    b->ladders = ladders;
    b->links = links;
    b->anchors = anchors;
    b->first_anchor = first_anchor;
}

typedef struct Crossings {
    CrossingList exits, entries;
} Crossings;

// `aside` has one for each slot of the map's tiles.
static void exchange_crossings(sortie_map *map, Crossings *aside) {
    for (uint32_t slot = 0; slot < map->tiles.count; slot++) {
        Tile *tile = map->tiles.items[slot];
        if (!tile)
            continue;
        Crossings own = {tile->exits, tile->entries};
        tile->exits = aside[slot].exits;
        tile->entries = aside[slot].entries;
        aside[slot] = own;
    }
}

static void forget_crossings(const sortie_map *map, Tile *tile, Crossings *old) {
    for (uint32_t index = 0; old->exits.count + old->entries.count > 0 && index < tile->polygon_count; index++) {
        tile->polygons[index].has_links = false;
        tile->revision = map->revision;
    }
    ARRAY_RELEASE(&map->host, old->exits);
    ARRAY_RELEASE(&map->host, old->entries);
}

// If memory runs out, the tiles keep the crossings that they had.
static bool attach_afresh(sortie_map *map) {
    Crossings *aside = ALLOCATE_ZEROED(&map->host, Crossings, (size_t)map->tiles.count + 1);
    if (!aside)
        return false;
    exchange_crossings(map, aside);
    Attachment attachment = {0};
    bool planned = true;
    for (uint32_t slot = 0; planned && slot < pool_slot_count(&map->links); slot++)
        planned = !pool_at(&map->links, slot) || srt_attachment_choose(map, &attachment, slot);
    planned = planned && srt_attachment_plan(map, &attachment);
    if (planned) {
        map->revision++;
        for (uint32_t slot = 0; slot < map->tiles.count; slot++)
            forget_crossings(map, map->tiles.items[slot], &aside[slot]);
        srt_attachment_apply(map, &attachment);
    } else {
        exchange_crossings(map, aside);
    }
    srt_attachment_release(&map->host, &attachment);
    srt_release(&map->host, aside);
    return planned;
}

sortie_status srt_links_restore(sortie_map *map, Reader *reader, sortie_error *error) {
    sortie_map *stored;
    TRY(srt_map_create(&map->host, &map->settings, NULL, &stored, error));
    sortie_status status = srt_links_read(stored, reader, error);
    if (status == SORTIE_OK && !reader->failed && hash_links(stored) != hash_links(map)) {
        exchange_links(map, stored);
        if (!attach_afresh(map)) {
            exchange_links(map, stored);
            status = FAIL_MEMORY(error);
        }
    }
    sortie_map_destroy(stored);
    return status == SORTIE_ERROR_ARGUMENT ? FAIL(error, SORTIE_ERROR_FORMAT, "a stored link is not valid") : status;
}
