// Where a geometry has changed. Each map remembers the revision that it has seen, and asks for the rest.
//
// The log is a ring of fixed size, so noting a change cannot fail. What drops out of it is merged into one region: a
// map that lags further behind does more work than it needs, and misses nothing.
#ifndef SORTIE_COLLISION_CHANGES_H
#define SORTIE_COLLISION_CHANGES_H

#include "base/maths.h"
#include "base/stream.h"

enum { CHANGE_LOG_SIZE = 1024 };

// What a change asks of the tiles that it touches.
typedef enum ChangeKind { CHANGE_REBUILD, CHANGE_CUT, CHANGE_KIND_COUNT } ChangeKind;

// A rectangle seen from above, rounded outward to a fraction of a metre.
typedef struct ChangedRegion {
    int32_t west, north, east, south;
} ChangedRegion;

// A zeroed one is empty.
typedef struct ChangeLog {
    uint64_t revision; // how many changes there have been
    ChangedRegion forgotten;
    ChangedRegion recent[CHANGE_LOG_SIZE];
} ChangeLog;

void srt_changes_note(ChangeLog *log, sortie_bounds bounds);

// How many regions cover all that has changed since the revision `seen`.
static inline uint32_t changes_count_since(const ChangeLog *log, uint64_t seen) {
    return (uint32_t)MIN(log->revision - seen, CHANGE_LOG_SIZE + 1);
}

// One of those, the newest first. It is unbounded in height.
sortie_bounds srt_changes_region(const ChangeLog *log, uint32_t age);

// These store the changes that a map has yet to see. Reading notes them anew.
void srt_changes_write(const ChangeLog *log, uint64_t seen, Writer *writer);
void srt_changes_read(ChangeLog *log, Reader *reader);

#endif
