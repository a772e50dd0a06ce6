// The debugger's page: the viewer as it was built, with data appended. viewer/src/bundle.ts reads that.
#ifndef SORTIE_CLI_PAGE_H
#define SORTIE_CLI_PAGE_H

#include "config/document.h"
#include "sandbox/staging.h"
#include "tools/files.h"

// What there is to play is a scenario, or else a cast, or nothing.
typedef struct PageGame {
    const ConfigNode *scenario;
    const StagedCast *cast;
    uint64_t seed;
    uint32_t steps;
    const uint64_t *hash; // that the command's own run ended with, or null
} PageGame;

typedef struct Page {
    const char *title;
    const sortie_map *map; // for its floors and its markup; may be null
    FileBytes saved_map;   // as it is before the game; may be empty
    FileBytes recording;   // may be empty
    PageGame game;
} Page;

// Refuses a path that cannot be written, and any path in a command that was built without the viewer.
bool page_check(const char *path, const char *input_path, Failure *failure);
bool page_write(const Page *page, const char *path, Failure *failure);

#endif
