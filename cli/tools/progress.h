// A clock, and a progress bar on standard error that shows only on a terminal and for work that takes a while.
#ifndef SORTIE_TOOLS_PROGRESS_H
#define SORTIE_TOOLS_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Wall-clock seconds from an arbitrary start.
double clock_seconds(void);

typedef struct Progress {
    const char *label;
    double next_draw; // in clock seconds
    bool shown;
} Progress;

Progress progress_start(const char *label);

// Takes a Progress, and fits sortie_bake_settings.progress.
void progress_update(void *progress, uint32_t done, uint32_t total);

// Wipes the bar.
void progress_finish(Progress *progress);

#ifdef __cplusplus
}
#endif
#endif
