// For builds without threads: a batch runs when it is waited for, last piece first, dealt round the workers' numbers.
#include "jobs.h"

#include <stdlib.h>

typedef struct Batch {
    sortie_job *job;
    void *context;
    uint32_t count;
} Batch;

static sortie_host host;

static void *submit(void *user, sortie_job *job, void *context, uint32_t count) {
    (void)user;
    Batch *batch = malloc(sizeof *batch);
    if (!batch)
        abort();
    *batch = (Batch){job, context, count};
    return batch;
}

static void wait_for(void *user, void *ticket) {
    (void)user;
    Batch *batch = ticket;
    for (uint32_t index = batch->count; index-- > 0;)
        batch->job(batch->context, index, index % host.worker_count);
    free(batch);
}

const sortie_host *jobs_start(uint32_t worker_count) {
    sortie_host_init(&host);
    host.worker_count = worker_count;
    host.submit = submit;
    host.wait = wait_for;
    return &host;
}

void jobs_stop(void) {
}
