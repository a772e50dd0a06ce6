#include "support/test_host.h"

#include "support/check.h"

#include <pthread.h>

enum { MAX_THREADS = 8 };

typedef struct Batch Batch;

typedef struct Worker {
    Batch *batch;
    pthread_t thread;
    uint32_t number;
} Worker;

struct Batch {
    sortie_job *job;
    void *context;
    atomic_long remaining;
    Worker workers[MAX_THREADS];
};

static void *allocate(void *user, uint64_t bytes) {
    TestHost *test = user;
    if (test->allocations++ == test->fail_at)
        return NULL;
    test->live++;
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    ((TestHost *)user)->live--;
    free(memory);
}

static void *work(void *argument) {
    const Worker *worker = argument;
    for (long index = --worker->batch->remaining; index >= 0; index = --worker->batch->remaining)
        worker->batch->job(worker->batch->context, (uint32_t)index, worker->number);
    return NULL;
}

static void *submit(void *user, sortie_job *job, void *context, uint32_t count) {
    Batch *batch = malloc(sizeof *batch);
    require(batch, "out of memory");
    *batch = (Batch){.job = job, .context = context, .remaining = count};
    for (uint32_t number = 0; number < ((TestHost *)user)->host.worker_count; number++) {
        Worker *worker = &batch->workers[number];
        *worker = (Worker){.batch = batch, .number = number};
        assert_int_equal(pthread_create(&worker->thread, NULL, work, worker), 0);
    }
    return batch;
}

static void wait_for(void *user, void *ticket) {
    Batch *batch = ticket;
    for (uint32_t number = 0; number < ((TestHost *)user)->host.worker_count; number++)
        pthread_join(batch->workers[number].thread, NULL);
    free(batch);
}

void test_host_init(TestHost *test, uint32_t threads) {
    assert_in_range(threads, 0, MAX_THREADS);
    *test = (TestHost){.fail_at = -1};
    sortie_host_init(&test->host);
    test->host.user = test;
    test->host.allocate = allocate;
    test->host.release = release;
    if (threads > 0) {
        test->host.worker_count = threads;
        test->host.submit = submit;
        test->host.wait = wait_for;
    }
}

void test_host_fail_each_allocation(sortie_status (*attempt)(const sortie_host *host, void *context), void *context) {
    for (long fail_at = 0;; fail_at++) {
        TestHost test;
        test_host_init(&test, 0);
        test.fail_at = fail_at;
        sortie_status status = attempt(&test.host, context);
        bool refused = test.allocations > fail_at;
        require(status == (refused ? SORTIE_ERROR_MEMORY : SORTIE_OK), "status %d at allocation %ld", status, fail_at);
        require(test.live == 0, "%ld blocks leaked at allocation %ld", (long)test.live, fail_at);
        if (!refused) {
            assert_true(fail_at > 0);
            return;
        }
    }
}
