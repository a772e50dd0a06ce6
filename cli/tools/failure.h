// How tools report bad input: a function returns false, and leaves a message that names the file, line or field.
#ifndef SORTIE_TOOLS_FAILURE_H
#define SORTIE_TOOLS_FAILURE_H

#include <sortie/base.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Failure {
    char message[1024];
} Failure;

__attribute__((format(printf, 2, 3))) void failure_set(Failure *failure, const char *format, ...);

// Puts a subject, such as a file and line, and a colon before the message that is already there.
__attribute__((format(printf, 2, 3))) void failure_prefix(Failure *failure, const char *format, ...);

// Both are false, for `return REFUSE(failure, "%s: ...", path);`.
#define REFUSE(failure, ...) (failure_set(failure, __VA_ARGS__), false)
#define REFUSE_WITHIN(failure, ...) (failure_prefix(failure, __VA_ARGS__), false)

// One line on standard error.
__attribute__((format(printf, 1, 2))) void print_warning(const char *format, ...);

// Whether a call into the library succeeded. If not, its message is passed on.
static inline bool succeeded(sortie_status status, const sortie_error *error, Failure *failure) {
    return status == SORTIE_OK || REFUSE(failure, "%s", error->message);
}

#ifdef __cplusplus
}
#endif
#endif
