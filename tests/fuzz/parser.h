// The parsers that are fuzzed, by libFuzzer in `make fuzz` and by a seeded mutator in the tests. They work in the
// working directory, which parsers_write_seeds() fills.
#ifndef SORTIE_TESTS_FUZZ_PARSER_H
#define SORTIE_TESTS_FUZZ_PARSER_H

#include "base/random.h"
#include "tools/files.h"
#include "tools/memory.h"

typedef struct Parser {
    const char *name;
    const char *const *seeds; // files that it accepts, ended by null
    bool is_text;

    // Makes the checksums match again, so that a change reaches the checks behind them. Null if there are none.
    void (*repair)(FileBytes bytes);

    // Whether the bytes are accepted. If so, it puts what they hold to work.
    bool (*attempt)(FileBytes bytes, Failure *failure);
} Parser;

extern const Parser map_parser, snapshot_parser, recording_parser, detour_parser, baseline_parser, scenario_parser;

// Ended by null.
extern const Parser *const parsers[];

// Null if there is none.
const Parser *parser_find(const char *name);

void parsers_write_seeds(void);

// For cmocka: the same, in a scratch folder.
int enter_folder_of_seeds(void **state);
int leave_folder_of_seeds(void **state);

// Repairs and tries a copy that ends where its memory does. A refusal must have a message, and nothing may leak.
bool parser_try(const Parser *parser, const void *bytes, size_t size, Failure *failure);

// Changes a few values, mostly keeping the layout, and returns the new size.
size_t parser_mutate(const Parser *parser, char *bytes, size_t size, size_t capacity, Random *random);

// A valid file may describe any amount of work. This host runs out of memory before that takes long.
const sortie_host *rationed_host(void);

// For the library's frame, which ends in a checksum.
void repair_frame(FileBytes bytes);

// The little-endian number at `offset`, or zero if it passes the end.
uint64_t number_in(FileBytes bytes, size_t offset, size_t width);

#endif
