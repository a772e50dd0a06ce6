#include "map/uncut.h"

#include "base/error.h"
#include "map/draft.h"

#include <string.h>

static uint64_t key_at(const Uncuts *uncuts, uint32_t place) {
    return tile_key(uncuts->tiles.items[place].draft.x, uncuts->tiles.items[place].draft.z);
}

// How many entries come before the key.
static uint32_t place_of(const Uncuts *uncuts, uint64_t key) {
    uint32_t low = 0, high = uncuts->tiles.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_at(uncuts, middle) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Uncut *srt_uncut_find(const Uncuts *uncuts, int32_t x, int32_t z) {
    uint32_t place = place_of(uncuts, tile_key(x, z));
    return place < uncuts->tiles.count && key_at(uncuts, place) == tile_key(x, z) ? &uncuts->tiles.items[place] : NULL;
}

Uncut *srt_uncut_insert(Uncuts *uncuts, int32_t x, int32_t z) {
    uint32_t place = place_of(uncuts, tile_key(x, z));
    Uncut *uncut = &uncuts->tiles.items[place];
    if (place < uncuts->tiles.count && key_at(uncuts, place) == tile_key(x, z))
        return uncut;
    memmove(uncut + 1, uncut, (uncuts->tiles.count++ - place) * sizeof *uncut);
    *uncut = (Uncut){.draft = {.x = x, .z = z}};
    return uncut;
}

void srt_pieces_release(const sortie_host *host, Pieces *pieces) {
    srt_tile_draft_release(host, &pieces->mesh);
    ARRAY_RELEASE(host, pieces->covers);
}

static void release_uncut(const sortie_host *host, Uncut *uncut) {
    srt_tile_draft_release(host, &uncut->draft);
    srt_pieces_release(host, &uncut->pieces);
}

void srt_uncut_remove(const sortie_host *host, Uncuts *uncuts, int32_t x, int32_t z) {
    Uncut *uncut = srt_uncut_find(uncuts, x, z);
    if (!uncut)
        return;
    release_uncut(host, uncut);
    uncuts->tiles.count--;
    memmove(uncut, uncut + 1, (size_t)(uncuts->tiles.items + uncuts->tiles.count - uncut) * sizeof *uncut);
}

void srt_uncuts_release(const sortie_host *host, Uncuts *uncuts) {
    for (uint32_t place = 0; place < uncuts->tiles.count; place++)
        release_uncut(host, &uncuts->tiles.items[place]);
    ARRAY_RELEASE(host, uncuts->tiles);
}

static uint64_t draft_memory(const TileDraft *draft) {
    return ARRAY_BYTES(draft->polygons) + ARRAY_BYTES(draft->edges) + ARRAY_BYTES(draft->sheets) +
           ARRAY_BYTES(draft->blocks) + ARRAY_BYTES(draft->samples);
}

uint64_t srt_uncuts_memory(const Uncuts *uncuts) {
    uint64_t bytes = ARRAY_BYTES(uncuts->tiles);
    for (uint32_t place = 0; place < uncuts->tiles.count; place++) {
        const Uncut *uncut = &uncuts->tiles.items[place];
        bytes += draft_memory(&uncut->draft) + draft_memory(&uncut->pieces.mesh) + ARRAY_BYTES(uncut->pieces.covers);
    }
    return bytes;
}

void srt_draft_write(const sortie_map *map, const TileDraft *draft, Writer *writer) {
    Tile view;
    srt_draft_view(map, draft, &view);
    srt_tile_write(&view, writer);
}

void srt_uncuts_write(const sortie_map *map, Writer *writer) {
    srt_write_u32(writer, map->uncuts.tiles.count);
    for (uint32_t place = 0; place < map->uncuts.tiles.count; place++)
        srt_draft_write(map, &map->uncuts.tiles.items[place].draft, writer);
}

// Cutting follows twins, so they must pair off.
static bool twins_agree(const TileDraft *draft) {
    const Polygon *polygons = draft->polygons.items;
    for (uint32_t index = 0; index < draft->polygons.count; index++)
        for (uint32_t corner = 0; corner < polygons[index].edge_count; corner++) {
            const Edge *edge = &draft->edges.items[polygons[index].first_edge + corner];
            if (edge->neighbour != NO_POLYGON &&
                draft->edges.items[polygons[edge->neighbour].first_edge + edge->twin].twin != corner)
                return false;
        }
    return true;
}

sortie_status srt_draft_read_checked(const sortie_map *map, Reader *reader, TileDraft *draft, sortie_error *error) {
    draft->edges.count = 0;
    if (!srt_draft_read(&map->host, reader, draft))
        return FAIL_MEMORY(error);
    if (reader->failed || !tile_key_is_valid(tile_key(draft->x, draft->z)))
        return FAIL(error, SORTIE_ERROR_FORMAT, "a tile is cut short, or holds a number that is out of range");
    if (draft->polygons.count > 0)
        TRY(srt_draft_validate(map, draft, error));
    srt_draft_number_twins(draft);
    if (!twins_agree(draft))
        return FAIL(error, SORTIE_ERROR_FORMAT, "tile (%d, %d): its edges do not pair off", (int)draft->x,
                    (int)draft->z);
    return SORTIE_OK;
}

sortie_status srt_uncuts_read(sortie_map *map, Reader *reader, sortie_error *error) {
    Uncuts *uncuts = &map->uncuts;
    for (uint32_t count = srt_read_u32(reader), place = 0; place < count; place++) {
        if (!ARRAY_PUSH(&map->host, uncuts->tiles, (Uncut){0}))
            return FAIL_MEMORY(error);
        TileDraft *draft = &uncuts->tiles.items[place].draft;
        TRY(srt_draft_read_checked(map, reader, draft, error));
        if (place > 0 && key_at(uncuts, place - 1) >= key_at(uncuts, place))
            return FAIL(error, SORTIE_ERROR_FORMAT, "uncut tile (%d, %d) is not valid", (int)draft->x, (int)draft->z);
    }
    return SORTIE_OK;
}
