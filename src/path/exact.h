// The shortest any-angle path at uniform cost.
#ifndef SORTIE_PATH_EXACT_H
#define SORTIE_PATH_EXACT_H

#include "path/search.h"

// Call srt_search_begin first. Of `costs`, only what they forbid counts; they must outlast the search. These two are
// false when memory runs out, and leave their answer in `search`: `path.outcome` (complete, unreachable or out of
// budget), `path.nodes_searched` (in all so far), and unless the goal is unreachable, `corridor` and `end`. The funnel
// through that corridor gives the path's points.
bool srt_exact_find(sortie_search *search, const Costs *costs, Place from, Place to, uint32_t node_budget);
// Only after SORTIE_OUT_OF_BUDGET, on an unchanged map.
bool srt_exact_resume(sortie_search *search, uint32_t node_budget);

// Fills `route` with the shortest way if that is shorter than `bound` and is found within the budget, and otherwise
// empties it. The search's path stays as it is, but can no longer be resumed.
bool srt_exact_undercut(sortie_search *search, const Costs *costs, Place from, Place to, double bound,
                        uint32_t node_budget, Corridor *route);

// Releases `search->exact`, which the first exact search made.
void srt_exact_release(sortie_search *search);

#endif
