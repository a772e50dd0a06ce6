// The frame of the benchmark. A section is one file that defines a `Section`, prints a table and judges its targets.
#ifndef SORTIE_BENCH_BENCH_H
#define SORTIE_BENCH_BENCH_H

#include "levels.h"
#include "report.h"
#include "timing.h"

struct Bench {
    int rounds = 3;
    int world_metres = 4000;
    Levels levels;
    Targets targets;
};

struct Section {
    // Sections run in rising `place`.
    Section(int place, const char *word, const char *text, void (*function)(Bench &bench),
            bool when_named = false) noexcept;

    int order;
    const char *name, *summary;
    void (*run)(Bench &bench);
    bool only_when_named;
    const Section *next;
};

#endif
