// Chooses how a path is found: not at all if the tables rule it out, by the straight line if nothing can beat that, and
// otherwise by a search.
#include "path/planner.h"

#include "path/exact.h"
#include "path/frontier.h"
#include "path/nearest.h"
#include "path/reach.h"

// Costs that differ by less than this share count as equal. Prices are floats.
#define COST_SLACK 1e-6

static bool end_without_path(sortie_search *search, sortie_outcome outcome) {
    search->corridor.count = search->points.count = 0;
    search->path.outcome = outcome;
    search->path.length = search->path.cost = 0;
    return true;
}

static sortie_outcome outcome_at_target(const Planner *planner) {
    return planner->target_is_goal ? SORTIE_COMPLETE : SORTIE_PARTIAL;
}

// Makes the straight line to the target the search's path, if it is clear, and sets `line_cost`.
static bool try_line(sortie_search *search) {
    Planner *planner = search->planner;
    const PathQuery *query = &planner->query;
    if (!srt_leg_try_line(search->host, srt_filter_costs(query->filter), query->from, planner->target, &planner->route,
                          &planner->line_cost))
        return false;
    if (planner->line_cost == INFINITY)
        return true;
    if (!srt_route_finish_straight(search, planner->target))
        return false;
    planner->line_cost = search->path.cost;
    search->path.outcome = outcome_at_target(planner);
    return true;
}

static bool line_is_unbeatable(const sortie_search *search) {
    const Planner *planner = search->planner;
    double least_price = planner->query.exact ? 1 : srt_filter_least_price(planner->query.filter);
    return planner->line_cost <= search->path.length * least_price * (1 + COST_SLACK);
}

static bool finish_at_target(sortie_search *search) {
    Planner *planner = search->planner;
    search->path.outcome = outcome_at_target(planner);
    if (!srt_route_finish(search, planner->target) || !srt_route_challenge(search))
        return false;
    return planner->line_cost > search->path.cost * (1 + COST_SLACK) || try_line(search);
}

static Place route_end_toward(const Planner *planner, Vec3 goal) {
    return srt_nearest_in_face(planner->route.items[planner->route.count - 1].face, goal);
}

static bool run_plain(sortie_search *search, uint32_t node_budget);

static bool run_exact(sortie_search *search, uint32_t node_budget) {
    Planner *planner = search->planner;
    const PathQuery *query = &planner->query;
    uint32_t searched_before = planner->method == METHOD_EXACT ? search->path.nodes_searched : 0;
    if (!(planner->method == METHOD_EXACT
              ? srt_exact_resume(search, node_budget)
              : srt_search_begin(search) &&
                    srt_exact_find(search, srt_filter_costs(query->filter), query->from, planner->target, node_budget)))
        return false;
    planner->method = METHOD_EXACT;
    sortie_outcome outcome = search->path.outcome;
    if (outcome == SORTIE_UNREACHABLE) {
        uint32_t spent = MIN(search->path.nodes_searched - searched_before, node_budget);
        return query->nearest && planner->target_is_goal ? run_plain(search, node_budget - spent)
                                                         : end_without_path(search, outcome);
    }
    search->path.outcome = outcome == SORTIE_COMPLETE ? outcome_at_target(planner) : outcome;
    return corridor_copy(search->host, &planner->route, search->corridor.items, search->corridor.count) &&
           srt_route_finish(search, search->end);
}

// Without tables, only a flood of all that can be reached shows which ground is nearest.
static bool finish_after_flood(sortie_search *search, uint32_t node_budget) {
    Planner *planner = search->planner;
    if (!srt_astar_trace_nearest(search, &planner->astar, &planner->route))
        return false;
    planner->target = route_end_toward(planner, planner->target.position);
    planner->target_is_goal = false;
    if (planner->query.exact)
        return run_exact(search, node_budget);
    return try_line(search) && srt_astar_trace_nearest(search, &planner->astar, &planner->route) &&
           finish_at_target(search);
}

static bool run_plain(sortie_search *search, uint32_t node_budget) {
    Planner *planner = search->planner;
    const PathQuery *query = &planner->query;
    uint32_t searched_before = search->path.nodes_searched;
    if (planner->method != METHOD_PLAIN && !srt_astar_start(search, &planner->astar, query, planner->target))
        return false;
    planner->method = METHOD_PLAIN;
    if (!srt_astar_run(search, &planner->astar, node_budget))
        return false;
    if (search->path.outcome == SORTIE_UNREACHABLE)
        return query->nearest
                   ? finish_after_flood(search, node_budget - (search->path.nodes_searched - searched_before))
                   : end_without_path(search, SORTIE_UNREACHABLE);
    if (!srt_astar_trace(search, &planner->astar, &planner->route))
        return false;
    return search->path.outcome == SORTIE_COMPLETE
               ? finish_at_target(search)
               : srt_route_finish(search, route_end_toward(planner, planner->target.position));
}

static bool run_climb(sortie_search *search) {
    Planner *planner = search->planner;
    Climb *climb = &planner->climb;
    if (!srt_climb_run(search, planner->query.filter, climb, planner->query.from, planner->target, &planner->route))
        return false;
    search->path.nodes_searched += climb->work;
    return climb->cost < INFINITY ? finish_at_target(search) : end_without_path(search, SORTIE_UNREACHABLE);
}

// A climb cannot be paused, so a budget too small for it goes to a plain search.
static bool run_search(sortie_search *search, uint32_t node_budget) {
    Planner *planner = search->planner;
    const PathQuery *query = &planner->query;
    if (!planner->target.face.tile)
        return run_plain(search, node_budget);
    if (query->exact)
        return planner->method == METHOD_PLAIN ? run_plain(search, node_budget) : run_exact(search, node_budget);
    if (!planner->climbable)
        return run_plain(search, node_budget);
    if (!srt_climb_prepare(search->host, &query->filter->overlay, &planner->climb, query->from.face,
                           planner->target.face))
        return false;
    return planner->climb.work <= node_budget ? run_climb(search) : run_plain(search, node_budget);
}

static bool aim_at_nearest(sortie_search *search) {
    Planner *planner = search->planner;
    Nearest nearest = nearest_start(planner->query.from, planner->query.to.position);
    if (!srt_nearest_reachable(search, planner->query.filter, &nearest))
        return false;
    planner->target = nearest.place;
    planner->target_is_goal = false;
    return true;
}

static bool plan(sortie_search *search) {
    Planner *planner = search->planner;
    const PathQuery *query = &planner->query;
    if (!query->from.face.tile ||
        (!query->to.face.tile && !query->nearest && !srt_map_lacks_point(search->map, query->to.position)))
        return end_without_path(search, SORTIE_OFF_MESH);
    if (filter_is_current(query->filter) &&
        (!query->to.face.tile ||
         srt_reachable(search, query->filter, query->from.face, query->to.face) == REACHABLE_NO)) {
        if (!query->nearest)
            return end_without_path(search, SORTIE_UNREACHABLE);
        if (!aim_at_nearest(search))
            return false;
    }
    if (planner->target.face.tile && !try_line(search))
        return false;
    return line_is_unbeatable(search) || run_search(search, query->node_budget);
}

// The way round may lie through tiles that are missing, so a goal is not given up while one of them can be reached.
static bool allow_for_missing_tiles(sortie_search *search, uint32_t node_budget) {
    Planner *planner = search->planner;
    bool open = false;
    if ((search->path.outcome == SORTIE_UNREACHABLE || search->path.outcome == SORTIE_PARTIAL) &&
        !srt_frontier_is_reachable(search, planner->query.filter, planner->query.from.face, &open))
        return false;
    if (open && search->path.outcome == SORTIE_UNREACHABLE) {
        planner->query.nearest = true;
        planner->query.node_budget = node_budget - MIN(node_budget, search->path.nodes_searched);
        planner->method = METHOD_NONE;
        if (!plan(search))
            return false;
    }
    search->path.open_ended = open && search->path.outcome == SORTIE_PARTIAL;
    return true;
}

static bool conclude(sortie_search *search, bool succeeded) {
    if (!succeeded)
        end_without_path(search, SORTIE_PENDING);
    search->path.point_count = search->points.count;
    search->path.polygon_count = search->corridor.count;
    return succeeded;
}

bool srt_path_find(sortie_search *search, const PathQuery *query) {
    Planner *planner = search->planner;
    planner->query = *query;
    planner->target = query->to;
    planner->target_is_goal = true;
    planner->method = METHOD_NONE;
    planner->climbable = filter_is_current(query->filter) && query->filter->overlay.usable;
    planner->line_cost = INFINITY;
    planner->revision = search->map->revision;
    planner->from = place_location(query->from);
    planner->to = place_location(query->to);
    sortie_path_init(&search->path);
    return conclude(search, plan(search) && allow_for_missing_tiles(search, query->node_budget));
}

bool srt_path_resume(sortie_search *search, uint32_t node_budget) {
    const Planner *planner = search->planner;
    if (planner->revision == search->map->revision)
        return conclude(search, run_search(search, node_budget) && allow_for_missing_tiles(search, node_budget));
    PathQuery query = planner->query;
    query.from = srt_map_locate(search->map, planner->from, NULL);
    query.to = srt_map_locate_goal(search->map, planner->to, NULL);
    query.to.position = query.to.face.tile ? query.to.position : planner->to.position;
    query.node_budget = node_budget;
    return srt_path_find(search, &query);
}
