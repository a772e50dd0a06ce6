// cmocka, and the assertions that it lacks.
#ifndef SORTIE_TESTS_CHECK_H
#define SORTIE_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <sortie/base.h>

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// abort() is never reached; it tells analysers that a failed check does not return.
#define require(condition, ...)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            print_error(__VA_ARGS__);                                                                                  \
            print_error("\n");                                                                                         \
            fail();                                                                                                    \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

#define assert_between(value, least, most)                                                                             \
    do {                                                                                                               \
        double checked = (value);                                                                                      \
        require(checked >= (least) && checked <= (most), "%s is %.9g, not from %.9g to %.9g", #value, checked,         \
                (double)(least), (double)(most));                                                                      \
    } while (0)

#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))

// In these two, the call passes `&error`, which the macro declares.
#define assert_ok(call)                                                                                                \
    do {                                                                                                               \
        sortie_error error = {0};                                                                                      \
        require((call) == SORTIE_OK, "%s failed: %s", #call, error.message);                                           \
    } while (0)

#define assert_fails(call, expected_status, expected_words)                                                            \
    do {                                                                                                               \
        sortie_error error = {0};                                                                                      \
        assert_int_equal((call), (expected_status));                                                                   \
        require(strstr(error.message, (expected_words)), "\"%s\" lacks \"%s\"", error.message, (expected_words));      \
    } while (0)

#endif
