// Stops lie metres apart, so a way that runs between them looks longer than it is, and a search may go round the wrong
// end of a wall. That loses a few metres however long the path is, and so shows only on short paths: the very ones on
// which an exact search is cheap, the more so when it may drop every way that would not be a clear gain.
#include "path/exact.h"
#include "path/planner.h"

// A path is challenged if it crosses few polygons, however large, or if it is short and crosses some more.
enum { FEW_POLYGONS = 10, MOST_POLYGONS = 24, MOST_CELLS = 200, NODE_BUDGET = 128 };

// The share of its length by which a rival must be shorter.
#define LEAST_GAIN 0.02

static bool is_short(const sortie_search *search) {
    double cells = search->path.length * search->end.face.tile->cells_per_metre;
    return search->corridor.count <= (cells <= MOST_CELLS ? MOST_POLYGONS : FEW_POLYGONS);
}

static void swap_routes(Planner *planner) {
    Corridor route = planner->route;
    planner->route = planner->rival;
    planner->rival = route;
}

bool srt_route_challenge(sortie_search *search) {
    Planner *planner = search->planner;
    Place from = planner->query.from, end = search->end;
    double cost = search->path.cost, bound = search->path.length * (1 - LEAST_GAIN);
    if (!is_short(search) || bound <= vec3_distance(from.position, end.position))
        return true;
    const Costs *costs = srt_filter_costs(planner->query.filter);
    if (!srt_exact_undercut(search, costs, from, end, bound, NODE_BUDGET, &planner->rival))
        return false;
    if (planner->rival.count == 0)
        return true;
    swap_routes(planner);
    if (!srt_route_finish(search, end))
        return false;
    if (search->path.cost < cost)
        return true;
    // The exact search knows no prices, and its way has turned out dearer.
    swap_routes(planner);
    return srt_route_finish(search, end);
}
