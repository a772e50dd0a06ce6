// A pool of threads behind the host's job hooks. Several batches may be in flight, and a waiting thread helps.
#ifndef SORTIE_TOOLS_WORKERS_H
#define SORTIE_TOOLS_WORKERS_H

#include "tools/failure.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WORKERS_MAX_THREADS = 256 };

typedef struct Workers Workers;

// The number of processors that this program may use.
uint32_t workers_count_processors(void);

// `thread_count` includes the thread that waits, so 1 starts none.
bool workers_start(uint32_t thread_count, Workers **workers, Failure *failure);

// Call it after everything that was made with the host is destroyed. Null is allowed.
void workers_stop(Workers *workers);

// malloc, free and the pool's hooks.
const sortie_host *workers_get_host(const Workers *workers);

#ifdef __cplusplus
}
#endif
#endif
