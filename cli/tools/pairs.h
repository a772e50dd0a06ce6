// Path queries from a CSV file: six numbers a row, with or without a header.
#ifndef SORTIE_TOOLS_PAIRS_H
#define SORTIE_TOOLS_PAIRS_H

#include "tools/failure.h"
#include "tools/memory.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Pair {
    sortie_vec3 from, to;
    double reference; // the seventh column if that is a number, such as a published length; else NaN
} Pair;

typedef LIST(Pair) Pairs;

// A file with no pair is refused. Release with free(pairs->items).
bool pairs_read(const char *path, Pairs *pairs, Failure *failure);

#ifdef __cplusplus
}
#endif
#endif
