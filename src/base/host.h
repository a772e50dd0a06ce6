// Memory and jobs through the host's hooks.
#ifndef SORTIE_BASE_HOST_H
#define SORTIE_BASE_HOST_H

#include <sortie/base.h>

#include <stdbool.h>
#include <stddef.h>

// Checks the caller's host, or takes the default for null.
sortie_status srt_host_copy(const sortie_host *host, sortie_host *copy, sortie_error *error);

// Null only on failure, also for a count of zero.
void *srt_allocate(const sortie_host *host, size_t count, size_t item_size);
void *srt_allocate_zeroed(const sortie_host *host, size_t count, size_t item_size);
void srt_release(const sortie_host *host, void *memory);

#define ALLOCATE(host, type, count) ((type *)srt_allocate((host), (count), sizeof(type)))
#define ALLOCATE_ZEROED(host, type, count) ((type *)srt_allocate_zeroed((host), (count), sizeof(type)))

// Starts a batch. Without job hooks it is done on return. Every ticket goes to srt_jobs_wait once.
void *srt_jobs_submit(const sortie_host *host, sortie_job *job, void *context, uint32_t count);
void srt_jobs_wait(const sortie_host *host, void *ticket);

// Runs a batch to its end.
void srt_jobs_run(const sortie_host *host, sortie_job *job, void *context, uint32_t count);

#endif
