// Changing the set of chunks. All that needs memory is made beside the volume, which changes only once that is done.
#include "map/flight/flight.h"

#include "base/sets.h"
#include "base/sort.h"

#include <string.h>

// A chunk whose links must be found anew, because it or one beside it has changed.
typedef struct Reweave {
    Chunk *chunk;
    const Chunk *beside[BOX_FACES];
    Weave weave;
    bool done;
} Reweave;

typedef struct Commit {
    Flight *flight;
    const sortie_host *host;
    ChunkSet next;
    ARRAY(uint64_t) keys;
    ARRAY(Reweave) reweaves;
} Commit;

void srt_chunk_set_release(const sortie_host *host, ChunkSet *chunks) {
    ARRAY_RELEASE(host, chunks->order);
    srt_table_release(host, &chunks->places);
    srt_release(host, chunks->components);
    *chunks = (ChunkSet){0};
}

static bool same_boxes(const AirBoxes *a, const AirBoxes *b) {
    return a->count == b->count && (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof(AirBox)) == 0);
}

static Chunk *namesake(const ChunkSet *chunks, const Chunk *chunk) {
    return chunk_at(chunks, chunk->origin[0] / CHUNK_CELLS, chunk->origin[2] / CHUNK_CELLS);
}

static bool is_news(const ChunkSet *chunks, const Chunk *chunk) {
    const Chunk *old = namesake(chunks, chunk);
    return !old || old->marked != chunk->marked || !same_boxes(&old->boxes, &chunk->boxes) ||
           !same_boxes(&old->bare, &chunk->bare);
}

static bool list_keys(Commit *commit, Chunk *const *fresh, uint32_t count, const uint64_t *dropped,
                      uint32_t dropped_count) {
    const ChunkSet *old = &commit->flight->chunks;
    Table *places = &commit->next.places;
    size_t most = (size_t)old->order.count + count;
    if (!ARRAY_RESERVE(commit->host, commit->keys, most) || !srt_table_reserve(commit->host, places, most))
        return false;
    for (uint32_t index = 0; index < dropped_count; index++)
        if (table_get(&old->places, dropped[index]) != TABLE_MISSING)
            srt_table_set(commit->host, places, dropped[index], 0);
    for (uint32_t place = 0; place < old->order.count; place++)
        if (table_get(places, chunk_key(old->order.items[place])) == TABLE_MISSING)
            commit->keys.items[commit->keys.count++] = chunk_key(old->order.items[place]);
    uint32_t kept = commit->keys.count;
    for (uint32_t index = 0; index < count; index++)
        if (fresh[index] && !namesake(old, fresh[index]))
            commit->keys.items[commit->keys.count++] = chunk_key(fresh[index]);
    if (commit->keys.count > kept)
        srt_sort_keys(commit->keys.items, commit->keys.count);
    srt_table_clear(places);
    return true;
}

static bool arrange(Commit *commit, Chunk *const *fresh, uint32_t count) {
    const ChunkSet *old = &commit->flight->chunks;
    ChunkSet *next = &commit->next;
    if (!ARRAY_RESIZE(commit->host, next->order, commit->keys.count))
        return false;
    for (uint32_t place = 0; place < commit->keys.count; place++) {
        uint32_t old_place = table_get(&old->places, commit->keys.items[place]);
        next->order.items[place] = old_place == TABLE_MISSING ? NULL : old->order.items[old_place];
        srt_table_set(commit->host, &next->places, commit->keys.items[place], place);
    }
    for (uint32_t index = 0; index < count; index++)
        if (fresh[index])
            next->order.items[table_get(&next->places, chunk_key(fresh[index]))] = fresh[index];
    for (uint32_t place = 0; place < next->order.count; place++) {
        next->box_count += next->order.items[place]->boxes.count;
        next->region_count += next->order.items[place]->region_count;
    }
    next->components = ALLOCATE(commit->host, uint32_t, next->region_count);
    return next->components != NULL;
}

static bool list_reweaves(Commit *commit) {
    const ChunkSet *next = &commit->next;
    for (uint32_t place = 0; place < next->order.count; place++) {
        Chunk *chunk = next->order.items[place];
        int32_t x = chunk->origin[0] / CHUNK_CELLS, z = chunk->origin[2] / CHUNK_CELLS;
        Reweave reweave = {.chunk = chunk,
                           .beside = {chunk_at(next, x - 1, z), chunk_at(next, x + 1, z), NULL, NULL,
                                      chunk_at(next, x, z - 1), chunk_at(next, x, z + 1)}};
        bool changed = !chunk->weave.starts || memcmp(reweave.beside, chunk->beside, sizeof chunk->beside) != 0;
        if (changed && !ARRAY_PUSH(commit->host, commit->reweaves, reweave))
            return false;
    }
    return true;
}

static void weave_task(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    Commit *commit = context;
    Reweave *reweave = &commit->reweaves.items[index];
    reweave->done = srt_chunk_weave(commit->flight, reweave->chunk, reweave->beside, &reweave->weave);
}

static bool weave_all(Commit *commit) {
    srt_jobs_run(commit->host, weave_task, commit, commit->reweaves.count);
    for (uint32_t index = 0; index < commit->reweaves.count; index++)
        if (!commit->reweaves.items[index].done)
            return false;
    return true;
}

static void find_components(ChunkSet *chunks) {
    uint32_t boxes = 0, regions = 0;
    for (uint32_t place = 0; place < chunks->order.count; place++) {
        Chunk *chunk = chunks->order.items[place];
        chunk->first_box = boxes;
        chunk->first_region = regions;
        chunks->hash ^= chunk->hash;
        boxes += chunk->boxes.count;
        regions += chunk->region_count;
    }
    sets_start(chunks->components, regions);
    for (uint32_t place = 0; place < chunks->order.count; place++) {
        const Chunk *chunk = chunks->order.items[place];
        for (uint32_t index = 0; index < chunk->weave.joins.count; index++) {
            RegionJoin join = chunk->weave.joins.items[index];
            sets_join(chunks->components, chunk->first_region + join.own,
                      chunk->beside[join.face]->first_region + join.other);
        }
    }
    sets_number(chunks->components, regions);
}

// What is replaced ends up in the commit, to be released with it.
static void take_effect(Commit *commit) {
    ChunkSet old = commit->flight->chunks;
    for (uint32_t place = 0; place < old.order.count; place++)
        if (namesake(&commit->next, old.order.items[place]) != old.order.items[place])
            srt_chunk_destroy(commit->host, old.order.items[place]);
    for (uint32_t index = 0; index < commit->reweaves.count; index++) {
        Reweave *reweave = &commit->reweaves.items[index];
        Weave replaced = reweave->chunk->weave;
        reweave->chunk->weave = reweave->weave;
        reweave->weave = replaced;
        memcpy(reweave->chunk->beside, reweave->beside, sizeof reweave->beside);
    }
    find_components(&commit->next);
    commit->flight->chunks = commit->next;
    commit->flight->revision++;
    commit->next = old;
}

bool srt_flight_commit(Flight *flight, Chunk **fresh, uint32_t count, const uint64_t *dropped, uint32_t dropped_count) {
    Commit commit = {.flight = flight, .host = &flight->map->host};
    bool changes = dropped_count > 0;
    for (uint32_t index = 0; index < count; index++) {
        if (!is_news(&flight->chunks, fresh[index])) {
            srt_chunk_destroy(commit.host, fresh[index]);
            fresh[index] = NULL;
        }
        changes |= fresh[index] != NULL;
    }
    if (!changes)
        return true;
    bool enough = list_keys(&commit, fresh, count, dropped, dropped_count) && arrange(&commit, fresh, count) &&
                  list_reweaves(&commit) && weave_all(&commit);
    if (enough)
        take_effect(&commit);
    for (uint32_t index = 0; !enough && index < count; index++)
        srt_chunk_destroy(commit.host, fresh[index]);
    for (uint32_t index = 0; index < commit.reweaves.count; index++)
        srt_weave_release(commit.host, &commit.reweaves.items[index].weave);
    ARRAY_RELEASE(commit.host, commit.reweaves);
    ARRAY_RELEASE(commit.host, commit.keys);
    srt_chunk_set_release(commit.host, &commit.next);
    return enough;
}
