#include "base/host.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WORKERS = 1024 };

static void *default_allocate(void *user, uint64_t bytes) {
    (void)user;
    return malloc((size_t)bytes);
}

static void default_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

void sortie_host_init(sortie_host *host) {
    *host = (sortie_host){
        .size = sizeof *host, .worker_count = 1, .allocate = default_allocate, .release = default_release};
}

sortie_status srt_host_copy(const sortie_host *host, sortie_host *copy, sortie_error *error) {
    if (!host) {
        sortie_host_init(copy);
        return SORTIE_OK;
    }
    TRY(CHECK_STRUCT(host, error));
    TRY(CHECK_POINTER(host->allocate, error));
    TRY(CHECK_POINTER(host->release, error));
    TRY(srt_check_range("host.worker_count", host->worker_count, 1, MAX_WORKERS, error));
    if (!host->submit != !host->wait)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "host.submit and host.wait must be given together");
    *copy = *host;
    return SORTIE_OK;
}

void *srt_allocate(const sortie_host *host, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / item_size)
        return NULL;
    size_t bytes = count * item_size;
    return host->allocate(host->user, bytes ? bytes : 1);
}

void *srt_allocate_zeroed(const sortie_host *host, size_t count, size_t item_size) {
    void *memory = srt_allocate(host, count, item_size);
    if (memory)
        memset(memory, 0, count * item_size);
    return memory;
}

void srt_release(const sortie_host *host, void *memory) {
    if (memory)
        host->release(host->user, memory);
}

void *srt_jobs_submit(const sortie_host *host, sortie_job *job, void *context, uint32_t count) {
    if (host->submit)
        return host->submit(host->user, job, context, count);
    for (uint32_t index = 0; index < count; index++)
        job(context, index, 0);
    return NULL;
}

void srt_jobs_wait(const sortie_host *host, void *ticket) {
    if (host->wait)
        host->wait(host->user, ticket);
}

void srt_jobs_run(const sortie_host *host, sortie_job *job, void *context, uint32_t count) {
    if (count == 1)
        job(context, 0, 0);
    else if (count > 1)
        srt_jobs_wait(host, srt_jobs_submit(host, job, context, count));
}
