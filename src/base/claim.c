#include "base/claim.h"

#include <string.h>

static bool comes_before(const Claim *a, const Claim *b) {
    return a->key < b->key || (a->key == b->key && a->owner < b->owner);
}

// The first place whose claim does not come before `claim`.
static uint32_t place_of(const Claims *claims, const Claim *claim) {
    uint32_t low = 0, high = claims->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (comes_before(&claims->items[middle], claim))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Holders srt_claims_find(const Claims *claims, uint64_t key) {
    uint32_t first = place_of(claims, &(Claim){.key = key}), end = first;
    if (first < claims->count && claims->items[first].key == key)
        end = key == UINT64_MAX ? claims->count : place_of(claims, &(Claim){.key = key + 1});
    return end > first ? (Holders){claims->items + first, end - first} : (Holders){0};
}

static bool make_room(Claims *claims, const Claim *claim, uint32_t capacity) {
    Holders holders = srt_claims_find(claims, claim->key);
    if (holders.count < capacity)
        return true;
    const Claim *weakest = claim;
    for (uint32_t i = 0; i < holders.count; i++)
        if (holders.items[i].priority < weakest->priority)
            weakest = &holders.items[i];
    if (weakest == claim)
        return false;
    uint32_t place = (uint32_t)(weakest - claims->items);
    memmove(claims->items + place, weakest + 1, (--claims->count - place) * sizeof *weakest);
    return true;
}

bool srt_claims_take(Claims *claims, Claim claim, uint32_t capacity) {
    uint32_t place = place_of(claims, &claim);
    if (place == claims->count || comes_before(&claim, &claims->items[place])) {
        if (capacity != CLAIM_SHARED) {
            if (!make_room(claims, &claim, capacity))
                return false;
            place = place_of(claims, &claim);
        }
        memmove(claims->items + place + 1, claims->items + place, (claims->count++ - place) * sizeof claim);
    }
    claims->items[place] = claim;
    return true;
}

void srt_claims_release_owner(Claims *claims, uint64_t owner) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < claims->count; i++)
        if (claims->items[i].owner != owner)
            claims->items[kept++] = claims->items[i];
    claims->count = kept;
}

void srt_claims_expire(Claims *claims, double now) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < claims->count; i++)
        if (claims->items[i].expiry >= now)
            claims->items[kept++] = claims->items[i];
    claims->count = kept;
}

void srt_claims_write(const Claims *claims, Writer *writer) {
    srt_write_u32(writer, claims->count);
    for (uint32_t i = 0; i < claims->count; i++) {
        srt_write_u64(writer, claims->items[i].key);
        srt_write_u64(writer, claims->items[i].owner);
        srt_write_f64(writer, claims->items[i].priority);
        srt_write_f64(writer, claims->items[i].expiry);
    }
}

bool srt_claims_read(const sortie_host *host, Claims *claims, Reader *reader) {
    uint32_t count = srt_read_count(reader, 4 * sizeof(uint64_t));
    if (!ARRAY_RESIZE(host, *claims, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        Claim *claim = &claims->items[i];
        claim->key = srt_read_u64(reader);
        claim->owner = srt_read_u64(reader);
        claim->priority = srt_read_f64(reader);
        claim->expiry = srt_read_f64(reader);
        reader->failed |= i > 0 && !comes_before(claim - 1, claim);
    }
    return true;
}
