#include "engine.h"

#include "support/check.h"

enum { HEADER_BYTES = 16, FRESH_BYTE = 0xCD, FREED_BYTE = 0xDD };

// Through a volatile pointer, or the compiler drops the poisoning of a block that is about to be freed.
static void *(*const volatile fill)(void *, int, size_t) = memset;

static void *allocate(void *user, uint64_t bytes) {
    Engine *engine = user;
    unsigned char *block = malloc(HEADER_BYTES + (size_t)bytes);
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    fill(block + HEADER_BYTES, FRESH_BYTE, (size_t)bytes);
    engine->allocations++;
    engine->live_blocks++;
    return block + HEADER_BYTES;
}

static void release(void *user, void *memory) {
    Engine *engine = user;
    unsigned char *block = (unsigned char *)memory - HEADER_BYTES;
    uint64_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    fill(memory, FREED_BYTE, (size_t)bytes);
    engine->live_blocks--;
    free(block);
}

static void *submit(void *user, sortie_job *job, void *context, uint32_t count) {
    Engine *engine = user;
    EngineBatch *batch = engine->batches;
    while (batch->job)
        require(++batch < engine->batches + ENGINE_MAX_BATCHES, "too many batches are open");
    *batch = (EngineBatch){job, context, count};
    engine->batches_submitted++;
    engine->open_batches++;
    return batch;
}

static void run_backwards(void *user, void *ticket) {
    Engine *engine = user;
    EngineBatch *batch = ticket;
    for (uint32_t index = batch->count; index-- > 0;)
        batch->job(batch->context, index, index % ENGINE_WORKERS);
    batch->job = NULL;
    engine->open_batches--;
}

sortie_host engine_make_host(Engine *engine, bool with_jobs) {
    sortie_host host;
    sortie_host_init(&host);
    host.user = engine;
    host.allocate = allocate;
    host.release = release;
    if (with_jobs) {
        host.worker_count = ENGINE_WORKERS;
        host.submit = submit;
        host.wait = run_backwards;
    }
    return host;
}
