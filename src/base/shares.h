// Counts of those who keep a thing alive. They are atomic, as searches and maps come and go on any thread.
#ifndef SORTIE_BASE_SHARES_H
#define SORTIE_BASE_SHARES_H

#ifdef _MSC_VER
#include <intrin.h>
#endif

// Returns the new count.
// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
static inline long shares_change(long *shares, long change) {
#ifdef _MSC_VER
    return _InterlockedExchangeAdd(shares, change) + change;
#else
    return __atomic_add_fetch(shares, change, __ATOMIC_ACQ_REL);
#endif
}

#endif
