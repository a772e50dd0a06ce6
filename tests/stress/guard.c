#include "stress/guard.h"

// Sizes stand before the blocks, where ASan would not notice a stray write, so that is checked here.
typedef struct Header {
    uint64_t size, complement;
} Header;

static bool has_refused(const Guard *guard) {
    return guard->test.fail_at >= 0 && guard->test.allocations > guard->test.fail_at;
}

static void *allocate(void *user, uint64_t bytes) {
    Guard *guard = user;
    if (guard->is_famine && has_refused(guard))
        return NULL;
    Header *header = guard->test.host.allocate(&guard->test, bytes + sizeof *header);
    if (!header)
        return NULL;
    *header = (Header){bytes, ~bytes};
    guard->bytes += (long long)bytes;
    return header + 1;
}

static void release(void *user, void *memory) {
    Guard *guard = user;
    Header *header = (Header *)memory - 1;
    require(header->size == ~header->complement, "something wrote before the start of a block");
    guard->bytes -= (long long)header->size;
    guard->test.host.release(&guard->test, header);
}

// The test host's job hooks get the guard's address, which is also their own.
_Static_assert(offsetof(Guard, test) == 0, "the test host comes first");

void guard_init(Guard *guard, uint32_t threads) {
    *guard = (Guard){.suspect = -1};
    test_host_init(&guard->test, threads);
    guard->host = guard->test.host;
    guard->host.allocate = allocate;
    guard->host.release = release;
}

Bytes bytes_save(const sortie_world *world, Saver *saver) {
    Bytes bytes = {0};
    assert_ok(saver(world, NULL, 0, &bytes.size, &error));
    bytes.data = malloc(bytes.size);
    assert_ok(saver(world, bytes.data, bytes.size, &bytes.size, &error));
    return bytes;
}

uint64_t hash_facts(const sortie_world *world) {
    Bytes facts = bytes_save(world, sortie_world_save_facts);
    uint64_t checksum;
    memcpy(&checksum, facts.data + facts.size - sizeof checksum, sizeof checksum);
    free(facts.data);
    return checksum;
}

void guard_begin(Guard *guard) {
    if (guard->world && guard->calls == guard->suspect)
        guard->facts = hash_facts(guard->world);
}

// Whether it ran out of memory, which is the only error allowed.
static bool judge(Guard *guard, sortie_status status, const sortie_error *error, const char *call) {
    bool refused = has_refused(guard);
    require(status == SORTIE_OK || (refused && status == SORTIE_ERROR_MEMORY && error->status == status),
            "%s failed with %d, when allocation %ld was to be refused: %s", call, status, guard->test.fail_at,
            error->message);
    if (refused)
        guard->is_famine = false;
    guard->errors += status != SORTIE_OK;
    return status != SORTIE_OK;
}

static void count_call(Guard *guard) {
    if (guard->ends) {
        assert_true(guard->calls < guard->ends_capacity);
        guard->ends[guard->calls] = guard->test.allocations;
    }
    guard->calls++;
}

bool guard_must_repeat(Guard *guard, sortie_status status, const sortie_error *error, const char *call) {
    if (!judge(guard, status, error, call)) {
        count_call(guard);
        return false;
    }
    require(guard->errors == 1, "%s still fails, though memory is back", call);
    require(!guard->world || guard->calls != guard->suspect || hash_facts(guard->world) == guard->facts,
            "%s was refused allocation %ld, and changed the world", call, guard->test.fail_at);
    return true;
}

void guard_end_step(Guard *guard, sortie_status status, const sortie_error *error, const char *call) {
    guard->half_done += judge(guard, status, error, call);
    count_call(guard);
}
