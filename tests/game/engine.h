// What the game lends the library: a heap that counts and poisons, and jobs that run backwards, as late as they may.
#ifndef GAME_ENGINE_H
#define GAME_ENGINE_H

#include <sortie/base.h>

#include <stdbool.h>

enum { ENGINE_WORKERS = 3, ENGINE_MAX_BATCHES = 16 };

typedef struct EngineBatch {
    sortie_job *job; // null while the slot is free
    void *context;
    uint32_t count;
} EngineBatch;

typedef struct Engine {
    uint64_t allocations, live_blocks;
    uint64_t batches_submitted, open_batches;
    EngineBatch batches[ENGINE_MAX_BATCHES];
} Engine;

sortie_host engine_make_host(Engine *engine, bool with_jobs);

#endif
