// Runs the built command as a user would, in a scratch folder that is the working directory of the tests too.
#ifndef SORTIE_TESTS_CLI_RUNNER_H
#define SORTIE_TESTS_CLI_RUNNER_H

#include "support/check.h"

#include <jansson.h>
#include <sortie/base.h>

// Pass these to cmocka_run_group_tests.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

// Valid until the next run.
typedef struct Run {
    int status;
    const char *output, *errors;
} Run;

// `arguments` are split at spaces; no shell is involved. A crash fails the test.
Run run_sortie(const char *arguments);

// Requires status 0, and returns standard output.
const char *run_ok(const char *arguments);

// Adds --json, and requires status 0 and one object on standard output. Valid until the next call.
json_t *run_json(const char *arguments);

// Requires status 2, nothing on standard output, and `words` in the message.
void run_refused(const char *arguments, const char *words);

// These require the key, with a value of that type.
double number_at(const json_t *object, const char *key);
const char *text_at(const json_t *object, const char *key);
sortie_vec3 position_of(const json_t *array);

// Adds a closing zero. `size` may be null. Release with free().
char *read_whole(const char *path, size_t *size);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
bool file_exists(const char *path);
bool files_are_equal(const char *first, const char *second);

// An OBJ of a floor from -10 to 10 in X and Z, with a wall 3 m high along X = 0 from Z = -10 to 5 (node "wall"), and an
// island from X = 14 to 20 and Z = -3 to 3 (node "island").
void write_yard(const char *path);

#endif
