// Pieces are claimed with one atomic add; the lock is taken only to join or leave a batch. The pool's threads are
// workers 1 and up. A waiting thread is worker 0, and helps with its own batch alone, so no two share a number within a
// batch.
#include "tools/workers.h"

#include "tools/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Batch {
    struct Batch *next;
    sortie_job *job;
    void *context;
    uint32_t count;
    uint32_t visitors; // threads of the pool that are inside it
    atomic_uint_fast64_t claimed;
} Batch;

typedef struct Worker {
    Workers *pool;
    pthread_t thread;
    uint32_t number;
} Worker;

struct Workers {
    sortie_host host;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, visitor_left;
    Batch *active; // newest first, so that a frame's work goes before a background job's
    Batch *spare;
    bool stopping;
    uint32_t started;
    Worker threads[WORKERS_MAX_THREADS];
};

static void run_pieces(Batch *batch, uint32_t worker) {
    for (uint64_t index; (index = atomic_fetch_add_explicit(&batch->claimed, 1, memory_order_relaxed)) < batch->count;)
        batch->job(batch->context, (uint32_t)index, worker);
}

static Batch *find_work(const Workers *pool) {
    Batch *batch = pool->active;
    while (batch && atomic_load_explicit(&batch->claimed, memory_order_relaxed) >= batch->count)
        batch = batch->next;
    return batch;
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Workers *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        Batch *batch = find_work(pool);
        if (!batch) {
            pthread_cond_wait(&pool->work_arrived, &pool->lock);
            continue;
        }
        batch->visitors++;
        pthread_mutex_unlock(&pool->lock);
        run_pieces(batch, worker->number);
        pthread_mutex_lock(&pool->lock);
        if (--batch->visitors == 0)
            pthread_cond_broadcast(&pool->visitor_left);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void *submit_batch(void *user, sortie_job *job, void *context, uint32_t count) {
    Workers *pool = user;
    pthread_mutex_lock(&pool->lock);
    Batch *batch = pool->spare ? pool->spare : memory_allocate(1, sizeof *batch);
    pool->spare = batch->next;
    *batch = (Batch){.next = pool->active, .job = job, .context = context, .count = count};
    pool->active = batch;
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t woken = 0; woken < count && woken < pool->started; woken++)
        pthread_cond_signal(&pool->work_arrived);
    return batch;
}

static void wait_for_batch(void *user, void *ticket) {
    Workers *pool = user;
    Batch *batch = ticket;
    run_pieces(batch, 0);
    pthread_mutex_lock(&pool->lock);
    while (batch->visitors)
        pthread_cond_wait(&pool->visitor_left, &pool->lock);
    Batch **place = &pool->active;
    while (*place != batch)
        place = &(*place)->next;
    *place = batch->next;
    batch->next = pool->spare;
    pool->spare = batch;
    pthread_mutex_unlock(&pool->lock);
}

uint32_t workers_count_processors(void) {
#ifdef __MINGW32__
    long count = pthread_num_processors_np();
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    if (count > WORKERS_MAX_THREADS)
        return WORKERS_MAX_THREADS;
    return count < 1 ? 1 : (uint32_t)count;
}

static Workers *create_pool(uint32_t thread_count) {
    Workers *pool = memory_allocate(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->visitor_left, NULL);
    sortie_host_init(&pool->host);
    if (thread_count > 1) {
        pool->host.worker_count = thread_count;
        pool->host.user = pool;
        pool->host.submit = submit_batch;
        pool->host.wait = wait_for_batch;
    }
    return pool;
}

bool workers_start(uint32_t thread_count, Workers **workers, Failure *failure) {
    *workers = NULL;
    if (thread_count < 1 || thread_count > WORKERS_MAX_THREADS)
        return REFUSE(failure, "threads must be from 1 to %d", WORKERS_MAX_THREADS);
    Workers *pool = create_pool(thread_count);
    for (; pool->started + 1 < thread_count; pool->started++) {
        Worker *worker = &pool->threads[pool->started];
        *worker = (Worker){.pool = pool, .number = pool->started + 1};
        int cause = pthread_create(&worker->thread, NULL, work, worker);
        if (cause) {
            workers_stop(pool);
            return REFUSE(failure, "cannot start %u threads: %s", thread_count, strerror(cause));
        }
    }
    *workers = pool;
    return true;
}

void workers_stop(Workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->work_arrived);
    for (uint32_t index = 0; index < workers->started; index++)
        pthread_join(workers->threads[index].thread, NULL);
    while (workers->spare) {
        Batch *batch = workers->spare;
        workers->spare = batch->next;
        free(batch);
    }
    pthread_cond_destroy(&workers->visitor_left);
    pthread_cond_destroy(&workers->work_arrived);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

const sortie_host *workers_get_host(const Workers *workers) {
    return &workers->host;
}
