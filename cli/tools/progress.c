#include "tools/progress.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };
static const double seconds_before_showing = 0.7;
static const double seconds_between_draws = 0.1;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Progress progress_start(const char *label) {
    double first_draw = isatty(STDERR_FILENO) ? clock_seconds() + seconds_before_showing : INFINITY;
    return (Progress){.label = label, .next_draw = first_draw};
}

void progress_update(void *progress, uint32_t done, uint32_t total) {
    Progress *bar = progress;
    if (isinf(bar->next_draw) || total == 0 || clock_seconds() < bar->next_draw)
        return;
    double share = (double)done / total;
    char cells[BAR_WIDTH + 1] = {0};
    for (int index = 0; index < BAR_WIDTH; index++)
        cells[index] = index < share * BAR_WIDTH ? '#' : '-';
    fprintf(stderr, "\r%s [%s] %3.0f%%", bar->label, cells, 100 * share);
    bar->next_draw = clock_seconds() + seconds_between_draws;
    bar->shown = true;
}

void progress_finish(Progress *progress) {
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
