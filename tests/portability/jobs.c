#include "jobs.h"

#include <stdlib.h>

#ifndef __wasm__
#include <pthread.h>
#include <stdatomic.h>
#endif

typedef struct Batch Batch;

struct Batch {
    sortie_job *job;
    void *context;
    uint32_t count, worker_count;
#ifndef __wasm__
    atomic_uint started, claimed;
    pthread_t threads[MOST_WORKERS];
#endif
};

#ifdef __wasm__
static void start(Batch *batch) {
    (void)batch;
}

static void finish(Batch *batch) {
    for (uint32_t index = batch->count; index-- > 0;)
        batch->job(batch->context, index, index % batch->worker_count);
}
#else
static void *work(void *argument) {
    Batch *batch = argument;
    uint32_t worker = batch->started++;
    for (uint32_t index; (index = batch->claimed++) < batch->count;)
        batch->job(batch->context, index, worker);
    return NULL;
}

static void start(Batch *batch) {
    for (uint32_t number = 0; number < batch->worker_count; number++)
        if (pthread_create(&batch->threads[number], NULL, work, batch) != 0)
            abort();
}

static void finish(Batch *batch) {
    for (uint32_t number = 0; number < batch->worker_count; number++)
        pthread_join(batch->threads[number], NULL);
}
#endif

static void *submit(void *user, sortie_job *job, void *context, uint32_t count) {
    Batch *batch = malloc(sizeof *batch);
    if (!batch)
        abort();
    *batch =
        (Batch){.job = job, .context = context, .count = count, .worker_count = ((sortie_host *)user)->worker_count};
    start(batch);
    return batch;
}

static void wait_for(void *user, void *ticket) {
    (void)user;
    finish(ticket);
    free(ticket);
}

void jobs_init_host(sortie_host *host, uint32_t worker_count) {
    sortie_host_init(host);
    host->worker_count = worker_count;
    host->user = host;
    host->submit = submit;
    host->wait = wait_for;
}
