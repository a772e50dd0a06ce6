// The scratch memory behind sortie_search, and paths for the layers below.
#ifndef SORTIE_PATH_SEARCH_H
#define SORTIE_PATH_SEARCH_H

#include "base/heap.h"
#include "path/corridor.h"
#include "path/costs.h"
#include "path/marks.h"

// A path request whose ends are on the ground.
typedef struct PathQuery {
    Place from, to;
    const sortie_filter *filter;
    uint32_t node_budget;
    bool exact, nearest, follow_ground, bidirectional;
    bool corridor_only; // the caller pulls its own string, so points may be left out
} PathQuery;

typedef struct Planner Planner;

struct sortie_search {
    const sortie_map *map;
    const sortie_host *host;

    // Free for any query, after srt_search_begin.
    Marks marks;
    Heap heap;

    // The last path. Both arrays are empty unless it is complete, partial or out of budget.
    sortie_path path;
    Corridor corridor;
    Place end; // in the corridor's last polygon: the goal, or where a partial path stops
    ARRAY(sortie_path_point) points;

    Planner *planner; // what ordinary paths need besides

    // Each is null until its kind of query is first made.
    struct Exact *exact;
    struct Flood *flood;
    struct Picker *picker;
    struct Hybrid *hybrid;
};

// Starts a query that uses the marks or the heap: empties both, and forgets the last path and any search that could
// have been resumed. False when memory runs out.
bool srt_search_begin(sortie_search *search);

// Checks the two arguments that every public query takes. `filter` may be null.
sortie_status srt_search_check(const sortie_search *search, const sortie_filter *filter, sortie_error *error);

// Checks a request, and finds the ground at its ends.
sortie_status srt_path_read_request(const sortie_search *search, const sortie_path_request *request, PathQuery *query,
                                    sortie_error *error);

// Checks that the caller's buffer holds `count` items.
sortie_status srt_search_check_room(const char *name, const void *buffer, uint32_t capacity, uint32_t count,
                                    sortie_error *error);

// These leave their answer in `search`, and are false when memory runs out.
bool srt_path_find(sortie_search *search, const PathQuery *query);
bool srt_path_resume(sortie_search *search, uint32_t node_budget); // only after SORTIE_OUT_OF_BUDGET

#endif
