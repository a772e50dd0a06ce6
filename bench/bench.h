// The frame of the benchmark. A section is one file that defines a `Section`, prints a table and judges its targets.
#ifndef SORTIE_BENCH_BENCH_H
#define SORTIE_BENCH_BENCH_H

#include "levels.h"
#include "report.h"
#include "timing.h"

struct Bench {
    int rounds = 3;
    Levels levels;
    Targets targets;
};

struct Section {
    // Sections run in rising `place`.
    Section(int place, const char *word, const char *text, void (*function)(Bench &bench)) noexcept;

    int order;
    const char *name, *summary;
    void (*run)(Bench &bench);
    const Section *next;
};

#endif
