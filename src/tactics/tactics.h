// The tactics layer of a world: what NPCs know, and where they might stand.
#ifndef SORTIE_TACTICS_TACTICS_H
#define SORTIE_TACTICS_TACTICS_H

#include "tactics/casts.h"
#include "tactics/cover/cover.h"
#include "tactics/layout/layout.h"
#include "tactics/perception/perception.h"
#include "tactics/query/memo.h"

#include "tactics/stretch.h"

// A time before any other, which still fits in a snapshot.
#define NEVER (-1e9)

struct Tactics {
    Crowd *crowd;
    Casts casts;
    Roster roster;
    Perception perception;
    Posts posts;
    Cover cover;
    Queries queries;
    Memos *memos; // null while nobody looks on
    Surveyed surveyed;
    Table exposed_cells; // of the latest exposure map
};

Tactics srt_tactics_make(Crowd *crowd);
void srt_tactics_release(Tactics *tactics);

// After the struct, the crowd or the host has moved in memory.
void srt_tactics_attach(Tactics *tactics, Crowd *crowd);

// Call before the crowd removes the body.
void srt_tactics_remove_body(Tactics *tactics, uint64_t id);

// Before a question that comes between steps: takes in where the bodies are, and gets the geometry ready for casts.
void srt_tactics_catch_up(Tactics *tactics);

// Directors decide between these two.
void srt_tactics_begin_step(Tactics *tactics);
void srt_tactics_end_step(Tactics *tactics);

void srt_tactics_announce(Tactics *tactics, sortie_event_kind kind, uint64_t agent, uint64_t other, Vec3 position);

// The level direction in which a body looks.
Vec2 srt_tactics_gaze(const Tactics *tactics, const Presence *presence);

// As for the crowd: the caches may be left unread.
void srt_tactics_archive_facts(Archive *archive, Tactics *tactics);
void srt_tactics_archive_caches(Archive *archive, Tactics *tactics);

#endif
