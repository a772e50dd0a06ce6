// Looking at a graph: listing it, and finding the nearest point on it.
#include "base/error.h"
#include "map/graph.h"
#include "map/map.h"

enum { HEIGHT_WEIGHT = 3, FIRST_RADIUS = 16, WIDENING = 2 };
static const double SLACK = 1e-6; // metres, for rounding

sortie_status sortie_graph_visit_waypoints(const sortie_graph *graph,
                                           void (*visit)(void *user, sortie_waypoint waypoint,
                                                         const sortie_waypoint_settings *settings),
                                           void *user, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->waypoints); slot++)
        if (graph_waypoint(graph, slot))
            visit(user, graph_waypoint_id(graph, slot), &graph_waypoint(graph, slot)->settings);
    return SORTIE_OK;
}

sortie_status sortie_graph_visit_roads(const sortie_graph *graph,
                                       void (*visit)(void *user, sortie_road road,
                                                     const sortie_road_settings *settings),
                                       void *user, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->roads); slot++)
        if (graph_road(graph, slot))
            visit(user, graph_road_id(graph, slot), &graph_road(graph, slot)->settings);
    return SORTIE_OK;
}

void sortie_graph_info_init(sortie_graph_info *info) {
    if (info)
        *info = (sortie_graph_info){.size = sizeof *info};
}

static uint64_t pool_memory(const Pool *pool) {
    return ARRAY_BYTES(pool->generations) + ARRAY_BYTES(pool->bytes);
}

sortie_status sortie_graph_get_info(const sortie_graph *graph, sortie_graph_info *info, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_STRUCT(info, error));
    info->waypoint_count = graph->waypoints.live_count;
    info->road_count = graph->roads.live_count;
    info->memory_bytes = sizeof *graph + pool_memory(&graph->waypoints) + pool_memory(&graph->roads) +
                         (uint64_t)graph->names.capacity * sizeof(TableEntry) +
                         srt_boxes_memory(&graph->waypoint_boxes) + srt_boxes_memory(&graph->road_boxes);
    return SORTIE_OK;
}

Spot srt_spot_at_waypoint(const sortie_graph *graph, uint32_t waypoint) {
    return (Spot){waypoint, NO_SLOT, 0, graph_waypoint(graph, waypoint)->settings.position};
}

Spot srt_spot_on_road(const sortie_graph *graph, uint32_t road, double fraction) {
    const Road *own = graph_road(graph, road);
    uint32_t nearer = road_end(own, 2 * fraction > 1);
    if (fraction <= 0 || fraction >= 1)
        return srt_spot_at_waypoint(graph, nearer);
    return (Spot){nearer, road, fraction,
                  vec3_lerp(road_position(graph, own, 0), road_position(graph, own, 1), fraction)};
}

static Vec3 weigh_height(Vec3 offset) {
    return (Vec3){offset.x, offset.y * HEIGHT_WEIGHT, offset.z};
}

double srt_graph_gap(Vec3 a, Vec3 b) {
    return vec3_length(weigh_height(vec3_subtract(a, b)));
}

sortie_reach srt_graph_default_reach(void) {
    sortie_reach reach;
    sortie_reach_init(&reach);
    reach.sideways = SORTIE_MAX_COORDINATE;
    return reach;
}

typedef struct SpotSearch {
    const sortie_graph *graph;
    const SpotQuery *query;
    double settled, radius; // gaps up to the first were judged in earlier passes; this one goes up to the second
    Spot best;
    double gap;
} SpotSearch;

// Orders spots that are equally near: waypoints come first.
static uint64_t spot_rank(Spot spot) {
    return (uint64_t)(uint32_t)(spot.road + 1) << 32 | spot.waypoint;
}

static void consider(SpotSearch *search, Spot spot) {
    const SpotQuery *query = search->query;
    double gap = srt_graph_gap(spot.position, query->position);
    if (gap <= search->settled || gap > search->radius || gap > search->gap ||
        (gap == search->gap && spot_rank(spot) > spot_rank(search->best)) ||
        vec2_distance(vec2_of(spot.position), vec2_of(query->position)) > query->reach.sideways ||
        (query->accept && !query->accept(query->user, spot)))
        return;
    search->best = spot;
    search->gap = gap;
}

// A quick test, from above, of the box that two points span.
static bool is_too_far(const SpotSearch *search, Vec3 a, Vec3 b) {
    Vec3 at = search->query->position;
    double most = MIN(search->radius, search->gap) + SLACK;
    return (MIN(a.x, b.x) - at.x > most) | (at.x - MAX(a.x, b.x) > most) | (MIN(a.z, b.z) - at.z > most) |
           (at.z - MAX(a.z, b.z) > most);
}

static void consider_waypoint(void *user, uint32_t slot) {
    SpotSearch *search = user;
    const sortie_waypoint_settings *settings = &graph_waypoint(search->graph, slot)->settings;
    double rise = settings->position.y - search->query->position.y;
    if (!is_too_far(search, settings->position, settings->position) && settings->enabled &&
        rise <= search->query->reach.up && -rise <= search->query->reach.down)
        consider(search, srt_spot_at_waypoint(search->graph, slot));
}

// Only the part of a sloping road that is within reach up and down counts. Its ends count as waypoints.
static void consider_road(void *user, uint32_t slot) {
    SpotSearch *search = user;
    const Road *road = graph_road(search->graph, slot);
    Vec3 from = road_position(search->graph, road, 0), to = road_position(search->graph, road, 1);
    if (is_too_far(search, from, to))
        return;
    Vec3 offset = vec3_subtract(search->query->position, from), along = vec3_subtract(to, from);
    Vec3 weighed = weigh_height(along);
    double low = offset.y - search->query->reach.down, high = offset.y + search->query->reach.up;
    if (!road->settings.enabled || vec3_dot(along, along) == 0 || low > MAX(along.y, 0) || high < MIN(along.y, 0))
        return;
    double fraction = vec3_dot(weigh_height(offset), weighed) / vec3_dot(weighed, weighed);
    if (along.y != 0)
        fraction = CLAMP(fraction, MIN(low / along.y, high / along.y), MAX(low / along.y, high / along.y));
    if (fraction > 0 && fraction < 1)
        consider(search, srt_spot_on_road(search->graph, slot, fraction));
}

Spot srt_graph_nearest(const sortie_graph *graph, const SpotQuery *query) {
    SpotSearch search = {graph, query, -1, FIRST_RADIUS, {NO_SLOT, NO_SLOT, 0, query->position}, INFINITY};
    double widest = query->reach.sideways + (double)HEIGHT_WEIGHT * MAX(query->reach.up, query->reach.down);
    while (search.best.waypoint == NO_SLOT && search.settled <= widest) {
        double radius = MIN(search.radius, query->reach.sideways);
        srt_boxes_visit(&graph->waypoint_boxes, vec2_of(query->position), radius, consider_waypoint, &search);
        srt_boxes_visit(&graph->road_boxes, vec2_of(query->position), MIN(radius, search.gap + SLACK), consider_road,
                        &search);
        search.settled = search.radius;
        search.radius *= WIDENING;
    }
    return search.best;
}

sortie_status sortie_graph_snap(const sortie_graph *graph, sortie_vec3 position, const sortie_reach *reach,
                                sortie_graph_point *point, sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_POINTER(point, error));
    TRY(srt_check_position("position", position, error));
    TRY(srt_reach_check(reach, error));
    Spot spot = srt_graph_nearest(
        graph, &(SpotQuery){.position = position, .reach = reach ? *reach : srt_graph_default_reach()});
    *point =
        (sortie_graph_point){spot.position, graph_waypoint_id(graph, spot.waypoint), graph_road_id(graph, spot.road)};
    return SORTIE_OK;
}
