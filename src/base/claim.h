// Claims: who holds what, for whatever only some may use at once. A key names the thing; each kind of thing hashes its
// own keys. A zeroed Claims is empty.
#ifndef SORTIE_BASE_CLAIM_H
#define SORTIE_BASE_CLAIM_H

#include "base/array.h"
#include "base/stream.h"

#define CLAIM_SHARED UINT32_MAX // as a capacity: room for everyone

typedef struct Claim {
    uint64_t key, owner;
    double priority;
    double expiry; // in the owner's clock
} Claim;

typedef ARRAY(Claim) Claims; // by key, then by owner

// Lasts until the claims next change.
typedef struct Holders {
    const Claim *items;
    uint32_t count;
} Holders;

Holders srt_claims_find(const Claims *claims, uint64_t key);

// Takes or renews a claim, for which the caller has reserved room. If `capacity` others hold the key, it takes the
// place of the one of least priority if its own is greater, and is refused if not.
bool srt_claims_take(Claims *claims, Claim claim, uint32_t capacity);

void srt_claims_release_owner(Claims *claims, uint64_t owner);

// Drops the claims whose expiry lies before `now`.
void srt_claims_expire(Claims *claims, double now);

// Reading goes into empty claims, and is false only when memory runs out.
void srt_claims_write(const Claims *claims, Writer *writer);
bool srt_claims_read(const sortie_host *host, Claims *claims, Reader *reader);

#endif
