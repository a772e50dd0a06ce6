// The scene's job hooks. Each build has one of jobs_pooled.c and jobs_deferred.c.
#ifndef SORTIE_TESTS_PORTABILITY_JOBS_H
#define SORTIE_TESTS_PORTABILITY_JOBS_H

#include <sortie/base.h>

// Null if the workers cannot be started.
const sortie_host *jobs_start(uint32_t worker_count);
void jobs_stop(void);

#endif
