// The command's pool of threads.
#include "jobs.h"

#include "tools/workers.h"

#include <stddef.h>

static Workers *workers;

const sortie_host *jobs_start(uint32_t worker_count) {
    Failure failure;
    return workers_start(worker_count, &workers, &failure) ? workers_get_host(workers) : NULL;
}

void jobs_stop(void) {
    workers_stop(workers);
}
