#include "tools/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void failure_set(Failure *failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
}

void failure_prefix(Failure *failure, const char *format, ...) {
    Failure cause = *failure;
    char subject[sizeof cause.message / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
    failure_set(failure, "%s: %s", subject, cause.message);
}

void print_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("sortie: warning: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
