// Which boxes touch. Boxes are sorted by the plane of one face, so each is compared only with those that lie against
// it.
#include "map/flight/flight.h"

#include "base/sets.h"

#include <string.h>

#define NO_BOX UINT32_MAX

// For each face: the boxes that could lie against a box whose face is on some plane, as lists of links.
typedef struct Planes {
    uint32_t *heads[BOX_FACES];
    uint32_t *next[BOX_FACES]; // by box; those of the chunk beside follow the chunk's own
} Planes;

Chunk *srt_chunk_create(const Flight *flight, int32_t x, int32_t z) {
    Chunk *chunk = ALLOCATE(&flight->map->host, Chunk, 1);
    if (chunk)
        *chunk = (Chunk){.origin = {x * CHUNK_CELLS, flight->grid.min[1], z * CHUNK_CELLS}, .cell = flight->grid.cell};
    return chunk;
}

void srt_weave_release(const sortie_host *host, Weave *weave) {
    srt_release(host, weave->starts);
    weave->starts = NULL;
    ARRAY_RELEASE(host, weave->links);
    ARRAY_RELEASE(host, weave->joins);
}

void srt_chunk_destroy(const sortie_host *host, Chunk *chunk) {
    if (!chunk)
        return;
    ARRAY_RELEASE(host, chunk->boxes);
    ARRAY_RELEASE(host, chunk->bare);
    srt_release(host, chunk->regions);
    srt_weave_release(host, &chunk->weave);
    srt_release(host, chunk);
}

static int32_t face_plane(const AirBox *box, uint32_t face) {
    return face & 1 ? box->max[face / 2] : box->min[face / 2];
}

static int32_t side_plane(uint32_t face) {
    return face & 1 ? CHUNK_CELLS : 0;
}

static void sort_against(const Chunk *chunk, const Chunk *other, uint32_t face, uint32_t *heads, uint32_t *next) {
    uint32_t own_count = chunk->boxes.count;
    for (uint32_t index = own_count + (other ? other->boxes.count : 0); index-- > 0;) {
        bool own = index < own_count;
        int32_t plane = face_plane(own ? &chunk->boxes.items[index] : &other->boxes.items[index - own_count], face ^ 1);
        if (!own && plane != side_plane(face ^ 1))
            continue;
        plane = own ? plane : side_plane(face);
        next[index] = heads[plane];
        heads[plane] = index;
    }
}

// One block, which starts at the first of the heads. False when memory runs out.
static bool sort_boxes(const Flight *flight, const Chunk *chunk, const Chunk *const beside[BOX_FACES], Planes *planes) {
    size_t head_counts[BOX_FACES], next_counts[BOX_FACES], total = 0;
    for (uint32_t face = 0; face < BOX_FACES; face++) {
        head_counts[face] = 1 + (size_t)(face / 2 == 1 ? flight->grid.max[1] - flight->grid.min[1] : CHUNK_CELLS);
        next_counts[face] = (size_t)chunk->boxes.count + (beside[face] ? beside[face]->boxes.count : 0);
        total += head_counts[face] + next_counts[face];
    }
    uint32_t *block = ALLOCATE(&flight->map->host, uint32_t, total);
    if (!block)
        return false;
    memset(block, UINT8_MAX, total * sizeof *block);
    for (uint32_t face = 0; face < BOX_FACES; face++) {
        planes->heads[face] = block;
        planes->next[face] = block + head_counts[face];
        block += head_counts[face] + next_counts[face];
        sort_against(chunk, beside[face], face, planes->heads[face], planes->next[face]);
    }
    return true;
}

static bool overlap_across(const AirBox *a, const AirBox *b, uint32_t axis) {
    uint32_t u = (axis + 1) % 3, v = (axis + 2) % 3;
    return (a->min[u] < b->max[u]) & (b->min[u] < a->max[u]) & (a->min[v] < b->max[v]) & (b->min[v] < a->max[v]);
}

// Each pair of chunks notes its joins once, from the lower one.
static bool note_join(const sortie_host *host, RegionJoin join, Weave *weave) {
    if (!(join.face & 1))
        return true;
    for (uint32_t index = 0; index < weave->joins.count; index++)
        if (memcmp(&weave->joins.items[index], &join, sizeof join) == 0)
            return true;
    return ARRAY_PUSH(host, weave->joins, join);
}

static bool link_face(const sortie_host *host, Air air, const Chunk *other, uint32_t face, const Planes *planes,
                      Weave *weave) {
    const AirBox *box = air_box(air);
    uint32_t own_count = air.chunk->boxes.count;
    for (uint32_t at = planes->heads[face][face_plane(box, face)]; at != NO_BOX; at = planes->next[face][at]) {
        bool leaves = other && at >= own_count;
        Air next = leaves ? (Air){other, at - own_count} : (Air){air.chunk, at};
        if (!overlap_across(box, air_box(next), face / 2))
            continue;
        if (!ARRAY_PUSH(host, weave->links, next.box << LINK_SHIFT | (leaves ? LINK_LEAVES : 0) | face) ||
            (leaves &&
             !note_join(host, (RegionJoin){air.chunk->regions[air.box], other->regions[next.box], face}, weave)))
            return false;
    }
    return true;
}

bool srt_chunk_weave(const Flight *flight, const Chunk *chunk, const Chunk *const beside[BOX_FACES], Weave *weave) {
    const sortie_host *host = &flight->map->host;
    Planes planes;
    weave->starts = ALLOCATE_ZEROED(host, uint32_t, (size_t)chunk->boxes.count + 1);
    if (!weave->starts || !sort_boxes(flight, chunk, beside, &planes))
        return false;
    bool enough = true;
    for (uint32_t box = 0; enough && box < chunk->boxes.count; box++) {
        for (uint32_t face = 0; enough && face < BOX_FACES; face++)
            enough = link_face(host, (Air){chunk, box}, beside[face], face, &planes, weave);
        weave->starts[box + 1] = weave->links.count;
    }
    srt_release(host, planes.heads[0]);
    return enough && ARRAY_TRIM(host, weave->links);
}

static void number_regions(Chunk *chunk, const Weave *inner) {
    uint32_t *regions = chunk->regions;
    sets_start(regions, chunk->boxes.count);
    for (uint32_t box = 0; box < chunk->boxes.count; box++)
        for (uint32_t link = inner->starts[box]; link < inner->starts[box + 1]; link++)
            sets_join(regions, box, inner->links.items[link] >> LINK_SHIFT);
    chunk->region_count = sets_number(regions, chunk->boxes.count);
}

static uint64_t hash_boxes(const Chunk *chunk) {
    uint64_t hash = hash_mix(chunk_key(chunk));
    for (uint32_t index = 0; index < chunk->boxes.count; index++) {
        const AirBox *box = &chunk->boxes.items[index];
        uint64_t low = box->areas, high = 0;
        for (int axis = 0; axis < 3; axis++) {
            low = low * (MOST_FLIGHT_LAYERS + 1) + (uint16_t)box->min[axis];
            high = high * (MOST_FLIGHT_LAYERS + 1) + (uint16_t)box->max[axis];
        }
        hash = hash_combine(hash_combine(hash, low), high);
    }
    return hash;
}

bool srt_chunk_finish(const Flight *flight, Chunk *chunk) {
    const sortie_host *host = &flight->map->host;
    const Chunk *const none[BOX_FACES] = {0};
    Weave inner = {0};
    chunk->regions = ALLOCATE(host, uint32_t, chunk->boxes.count);
    bool enough = chunk->regions && srt_chunk_weave(flight, chunk, none, &inner);
    chunk->hash = hash_boxes(chunk);
    if (enough)
        number_regions(chunk, &inner);
    srt_weave_release(host, &inner);
    return enough && ARRAY_TRIM(host, chunk->boxes) && ARRAY_TRIM(host, chunk->bare);
}
