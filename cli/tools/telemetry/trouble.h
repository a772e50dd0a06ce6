// The worst places in a level, by what telemetry says of it.
#ifndef SORTIE_TOOLS_TELEMETRY_TROUBLE_H
#define SORTIE_TOOLS_TELEMETRY_TROUBLE_H

#include "tools/memory.h"
#include "tools/telemetry/database.h"

// Space is counted in cubes. Each square's position is the mean of what fell in it.
typedef struct Square {
    int32_t x, y, z;
    sortie_vec3 position;
    double weight;
} Square;

typedef struct Squares {
    double side;
    LIST(Square) list;
    size_t merged; // of the list, which is in order and without repeats that far
} Squares;

void squares_add(Squares *squares, sortie_vec3 position, double weight);

// Call the first after adding, and before the second, which gives null for a square with nothing in it.
void squares_merge(Squares *squares);
Square *squares_find(const Squares *squares, int32_t x, int32_t y, int32_t z);

typedef struct Trouble {
    sortie_vec3 position;
    double weight;
    const char *cause; // static; null if none is known
    char *hint;        // the same in words
} Trouble;

typedef LIST(Trouble) Troubles;

typedef enum TroubleKind {
    TROUBLE_FAILURES,  // weighed in searches
    TROUBLE_STALLS,    // in seconds
    TROUBLE_FALLS,     // in falls
    TROUBLE_DETOURS,   // in metres more than a straight line
    TROUBLE_UNVISITED, // in square metres
    TROUBLE_KIND_COUNT
} TroubleKind;

typedef struct Findings {
    long long runs, requests, failed_requests, footprint_count;
    Squares footprints;
    Squares heat[TROUBLE_KIND_COUNT];   // where each kind showed: for failures, at the searches' goals
    Troubles worst[TROUBLE_KIND_COUNT]; // where it comes from, the worst first
} Findings;

// The map's obstacles are switched off for a moment.
void findings_gather(Database *database, sortie_map *map, double side, Findings *findings);
void findings_release(Findings *findings);

// culprit.c: says what stands between two places, by comparing the map with one baked for a thin body that no obstacle
// stops and no cost deters.
typedef struct Sleuth {
    const sortie_map *map;
    sortie_map *lenient; // null if the map has no shapes
    sortie_filter *filter;
    sortie_search *search, *lenient_search;
} Sleuth;

bool sleuth_open(Sleuth *sleuth, sortie_map *map, Failure *failure);
void sleuth_close(Sleuth *sleuth);
Trouble sleuth_blame_failure(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to);
Trouble sleuth_blame_detour(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to);

// unvisited.c: the ground that can be reached from the footprints, and that none comes near.
void findings_add_unvisited(Findings *findings, const Sleuth *sleuth);

#endif
