// Damaged files of every format: changed at random, cut short, and with counts that promise gigabytes. Each sweep takes
// a sample, and with SORTIE_SOAK every length and offset.
#include "cli/runner.h"
#include "formats/samples.h"
#include "fuzz/parser.h"
#include "tools/telemetry/database.h"

enum { SOAK_FACTOR = 100, ROOM_TO_GROW = 256 };

typedef struct Subject {
    const Parser *parser;
    size_t tries; // for each seed in each sweep
} Subject;

static const Subject subjects[] = {{&map_parser, 50},      {&recording_parser, 60}, {&detour_parser, 30},
                                   {&baseline_parser, 60}, {&scenario_parser, 15},  {&snapshot_parser, 25}};

typedef struct Seed {
    const Parser *parser;
    const char *name;
    FileBytes bytes;
    size_t tries;
} Seed;

static void for_each_seed(void (*sweep)(const Seed *seed)) {
    for (const Subject *subject = subjects; subject < subjects + sizeof subjects / sizeof *subjects; subject++)
        for (const char *const *name = subject->parser->seeds; *name; name++) {
            Seed seed = {subject->parser, *name, sample_read(*name), subject->tries};
            sweep(&seed);
            free(seed.bytes.data);
        }
}

static size_t stride_of(const Seed *seed) {
    return getenv("SORTIE_SOAK") ? 1 : (seed->bytes.size / seed->tries) | 1;
}

static void try_whole(const Seed *seed) {
    Failure failure;
    require(parser_try(seed->parser, seed->bytes.data, seed->bytes.size, &failure), "%s: %s", seed->name,
            failure.message);
}

static void seeds_are_accepted(void **state) {
    (void)state;
    for_each_seed(try_whole);
}

static void try_mutants(const Seed *seed) {
    size_t capacity = seed->bytes.size + ROOM_TO_GROW, refused = 0;
    size_t count = seed->tries * (getenv("SORTIE_SOAK") ? SOAK_FACTOR : 1);
    char *mutant = memory_allocate(capacity, 1);
    Random random = random_make(1);
    for (size_t round = 0; round < count; round++) {
        memcpy(mutant, seed->bytes.data, seed->bytes.size);
        size_t size = parser_mutate(seed->parser, mutant, seed->bytes.size, capacity, &random);
        Failure failure;
        refused += !parser_try(seed->parser, mutant, size, &failure);
    }
    require(refused > 0 && refused < count, "%s: %zu of %zu are refused, so the checks are not reached", seed->name,
            refused, count);
    free(mutant);
}

static void mutants_are_refused_or_work(void **state) {
    (void)state;
    for_each_seed(try_mutants);
}

// With its checksum mended, a recording or a snapshot that ends between two parts is a sound one. So may text be.
static void try_cuts(const Seed *seed) {
    Parser plain = *seed->parser;
    plain.repair = NULL;
    for (size_t size = seed->bytes.size - 1; size < seed->bytes.size; size -= stride_of(seed)) {
        Failure failure;
        require(!parser_try(&plain, seed->bytes.data, size, &failure) || plain.is_text, "%s is accepted at %zu bytes",
                seed->name, size);
        bool accepted = seed->parser->repair && parser_try(seed->parser, seed->bytes.data, size, &failure);
        require(!accepted || seed->parser != &map_parser, "%s is accepted at %zu bytes, mended", seed->name, size);
    }
}

static void cut_files_are_refused(void **state) {
    (void)state;
    for_each_seed(try_cuts);
}

static bool reads_to_its_end(const char *path) {
    Database database;
    Failure failure;
    database_open(&database, path, false, &failure);
    sqlite3_stmt *rows = database_prepare(&database, "SELECT x FROM footprints UNION ALL SELECT to_x FROM requests");
    while (database_step(&database, rows)) {
    }
    sqlite3_finalize(rows);
    return database_close(&database);
}

static void cut_telemetry_is_refused(void **state) {
    (void)state;
    Seed seed = {.bytes = sample_read("fight.db"), .tries = 60};
    assert_true(reads_to_its_end("fight.db"));
    for (size_t size = seed.bytes.size - 1; size < seed.bytes.size; size -= stride_of(&seed)) {
        write_bytes("cut.db", seed.bytes.data, size);
        require(!reads_to_its_end("cut.db"), "it is accepted at %zu bytes", size);
    }
    free(seed.bytes.data);
}

static void try_huge_counts(const Seed *seed) {
    const uint32_t count = 0x0fffffff;
    if (seed->parser->is_text)
        return;
    char *mutant = memory_allocate(seed->bytes.size, 1);
    for (size_t offset = 0; offset + sizeof count <= seed->bytes.size; offset += stride_of(seed)) {
        memcpy(mutant, seed->bytes.data, seed->bytes.size);
        memcpy(mutant + offset, &count, sizeof count);
        Failure failure;
        require(parser_try(seed->parser, mutant, seed->bytes.size, &failure) || !strstr(failure.message, "memory"),
                "%s, at byte %zu: %s", seed->name, offset, failure.message);
    }
    free(mutant);
}

static void no_count_is_taken_on_trust(void **state) {
    (void)state;
    for_each_seed(try_huge_counts);
}

int main(int count, char **arguments) {
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_are_accepted),         cmocka_unit_test(mutants_are_refused_or_work),
        cmocka_unit_test(cut_files_are_refused),      cmocka_unit_test(cut_telemetry_is_refused),
        cmocka_unit_test(no_count_is_taken_on_trust),
    };
    return cmocka_run_group_tests(tests, enter_folder_of_seeds, leave_folder_of_seeds);
}
