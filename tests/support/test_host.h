// A host for tests: it counts allocations, can fail one, and runs jobs on real threads, last index first.
#ifndef SORTIE_TESTS_TEST_HOST_H
#define SORTIE_TESTS_TEST_HOST_H

#include <sortie/base.h>

#include <stdatomic.h>

typedef struct TestHost {
    sortie_host host;
    atomic_long allocations; // asked for so far
    atomic_long live;        // not yet released
    long fail_at;            // the number of the allocation to refuse, from 0; -1 for none
} TestHost;

// With no threads there are no job hooks. The struct must not move afterwards.
void test_host_init(TestHost *test, uint32_t threads);

// Calls `attempt` with its first allocation refused, then its second, and so on until none is. Each refusal must give
// SORTIE_ERROR_MEMORY, and no attempt may leak.
void test_host_fail_each_allocation(sortie_status (*attempt)(const sortie_host *host, void *context), void *context);

#endif
