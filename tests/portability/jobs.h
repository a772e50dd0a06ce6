// Job hooks that need nothing but POSIX threads. WebAssembly has none, so there each batch runs when it is waited for,
// last piece first, with the pieces dealt round the workers' numbers.
#ifndef SORTIE_TESTS_PORTABILITY_JOBS_H
#define SORTIE_TESTS_PORTABILITY_JOBS_H

#include <sortie/base.h>

enum { MOST_WORKERS = 8 };

// The host must not move afterwards.
void jobs_init_host(sortie_host *host, uint32_t worker_count);

#endif
