// Lines of sight and fire, whoever tests them.
//
// Our own caster answers at once. A game's is asked in batches, so the first question gets "unknown", and the same
// question gets the answer after the next flush, or a step later if the game defers. Work that casts is therefore
// written to be repeated, and leaves alone whatever hangs on an unknown answer:
//
//     do
//         work();
//     while (srt_casts_flush(casts));
#ifndef SORTIE_TACTICS_CASTS_H
#define SORTIE_TACTICS_CASTS_H

#include <sortie/casts.h>

#include "agent/archive.h"
#include "agent/monitor.h"

typedef enum CastAnswer { CAST_CLEAR, CAST_BLOCKED, CAST_UNKNOWN } CastAnswer;

typedef struct Question {
    uint64_t key;
    sortie_cast cast;
    uint8_t answer; // a CastAnswer
    uint8_t age;    // steps since it was last asked
} Question;

typedef struct Casts {
    const sortie_host *host;
    const sortie_geometry *geometry; // for our own caster; null blocks nothing
    sortie_caster caster;
    Monitor *monitor; // null unless each ray is to be noted
    uint64_t count;   // of lines tested; budgets go by how many were asked, which does not depend on the caster

    ARRAY(Question) questions; // oldest first; the last `unsent` have yet to go to the game
    uint32_t unsent;
    Table indices; // of questions, by key
    ARRAY(sortie_cast) batch;
    ARRAY(sortie_bool) blocked; // the game's answers, for the questions just before the unsent ones
    bool short_of_memory;

    // Our own caster's answers, each in the low bit of its line's hash. They change nothing but the speed.
    ARRAY(uint64_t) memory;
    bool remembers;
} Casts;

// Asks under a name of the caller's, for lines whose ends will have moved by the time that the answer comes.
CastAnswer srt_cast_named(Casts *casts, uint64_t name, Vec3 from, Vec3 to);
CastAnswer srt_cast_line(Casts *casts, Vec3 from, Vec3 to);

// Between these two, our own caster is spared the lines that it has lately tested. That pays where most
// recur, as those to an enemy who keeps still do. `lines` is about how many there are.
void srt_casts_start_remembering(Casts *casts, uint32_t lines);
void srt_casts_stop_remembering(Casts *casts);

// Has a game that answers at once do so. True if that brought new answers.
bool srt_casts_flush(Casts *casts);

// A step's first and last use of the casts. Answers are forgotten when the level changes, or nobody asks for a while.
void srt_casts_begin(Casts *casts, bool level_changed);
void srt_casts_end(Casts *casts);

void srt_casts_forget(Casts *casts);

// Only answers, for lines that may pass over or through the bounds. Questions that the game has yet to answer stay, or
// a level that keeps changing would starve them.
void srt_casts_forget_near(Casts *casts, sortie_bounds bounds);

void srt_casts_archive(Archive *archive, Casts *casts);
void srt_casts_release(Casts *casts);

#endif
