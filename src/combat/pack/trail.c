// A flanker goes by the roads with the waypoints on the trail blocked. Where there are none, or they give no other
// way, it takes a byway that pays a toll on the trail.
#include "combat/pack/trail.h"

#include <sortie/waypoints.h>

#include "map/graph.h"
#include "tactics/byway.h"

static const double STRIDE = 2;           // metres between crumbs
static const double OTHER_FLOOR = 2;      // metres up or down
static const double TRAIL_TOLL = 12;      // for each metre
static const double APPROACH = 10;        // the last metres of a way, which must be clear of the trail
static const double WAYPOINT_REACH = 1.5; // times the trail's width, within which a waypoint has been passed
static const double LEAST_POINT_SPACING = 5;

void srt_crumbs_drop(Crumbs *crumbs, Vec3 position, double now, double since) {
    bool adds = crumbs->count == 0 || vec3_distance(crumbs->points[crumbs->count - 1], position) >= STRIDE;
    uint32_t stale = adds && crumbs->count == MOST_CRUMBS;
    while (stale + 1 < crumbs->count && crumbs->times[stale] < since)
        stale++;
    crumbs->count -= stale;
    memmove(crumbs->points, crumbs->points + stale, crumbs->count * sizeof *crumbs->points);
    memmove(crumbs->times, crumbs->times + stale, crumbs->count * sizeof *crumbs->times);
    if (adds) {
        crumbs->points[crumbs->count] = position;
        crumbs->times[crumbs->count++] = now;
    }
}

bool srt_crumbs_are_near(const Crumbs *crumbs, Vec3 position, double range) {
    for (uint32_t i = 0; i < crumbs->count; i++)
        if (vec2_distance_squared(vec2_of(crumbs->points[i]), vec2_of(position)) < range * range &&
            fabs(crumbs->points[i].y - position.y) < OTHER_FLOOR)
            return true;
    return false;
}

typedef struct Blockade {
    const FlankQuery *query;
    Crumbs crumbs;
} Blockade;

// Ground beside either end is left open, or no way could start or arrive.
static void block(Blockade *blockade, Vec3 point) {
    const FlankQuery *query = blockade->query;
    double width = query->settings->trail_width;
    if (blockade->crumbs.count < MOST_CRUMBS && vec3_distance(point, query->to.position) > width &&
        vec3_distance(point, query->from.position) > width &&
        !srt_crumbs_are_near(&blockade->crumbs, point, STRIDE * 0.75))
        blockade->crumbs.points[blockade->crumbs.count++] = point;
}

static void block_pursuit(Blockade *blockade) {
    const FlankQuery *query = blockade->query;
    for (uint32_t i = query->trail->count; i-- > 0;)
        block(blockade, query->trail->points[i]);
    Stretch pursuit = srt_stretch_find(query->crowd, query->terrain, query->attacker,
                                       srt_terrain_locate_near(query->terrain, query->player));
    for (int strides = 0; strides < MOST_CRUMBS / 2 && strides * STRIDE < pursuit.length; strides++)
        block(blockade,
              srt_path_point_at(query->terrain->searches[0], pursuit.length - strides * STRIDE, query->player));
}

static double toll_at(void *user, Vec3 position) {
    const Blockade *blockade = user;
    const FlankQuery *query = blockade->query;
    double berth = query->settings->spring_distance;
    // On its way to somewhere beyond the player, it gives the player a wide berth.
    bool is_too_near =
        vec3_distance(query->to.position, query->player) > berth && vec3_distance(position, query->player) < berth;
    return srt_crumbs_are_near(&blockade->crumbs, position, query->settings->trail_width) ? TRAIL_TOLL
           : is_too_near                                                                  ? TRAIL_TOLL / 4
                                                                                          : 0;
}

// Of the search's last path.
static bool arrives_apart(Blockade *blockade) {
    const sortie_search *search = blockade->query->terrain->searches[0];
    for (int strides = 1; strides * STRIDE <= MIN(APPROACH, search->path.length); strides++)
        if (toll_at(blockade, srt_path_point_at(search, search->path.length - strides * STRIDE,
                                                blockade->query->player)) == TRAIL_TOLL)
            return false;
    return search->path.outcome == SORTIE_COMPLETE;
}

static uint32_t list_passed(const Blockade *blockade, const sortie_graph *roads, sortie_waypoint *passed) {
    double range = WAYPOINT_REACH * blockade->query->settings->trail_width;
    uint32_t count = 0;
    for (uint32_t i = 0; i < blockade->crumbs.count; i++) {
        Vec3 point = blockade->crumbs.points[i];
        Spot spot = srt_graph_nearest(
            roads, &(SpotQuery){.position = point, .reach = {(float)range, (float)OTHER_FLOOR, (float)OTHER_FLOOR}});
        if (spot.waypoint != NO_SLOT &&
            vec3_distance(graph_waypoint(roads, spot.waypoint)->settings.position, point) < range)
            passed[count++] = graph_waypoint_id(roads, spot.waypoint);
    }
    return count;
}

static Flanking go_by_roads(Blockade *blockade) {
    const FlankQuery *query = blockade->query;
    const sortie_graph *roads = query->terrain->map->roads;
    sortie_search *search = query->terrain->searches[0];
    sortie_waypoint passed[MOST_CRUMBS];
    sortie_roadblocks blocks = {.size = sizeof blocks,
                                .waypoints = passed,
                                .waypoint_count = graph_is_blank(roads) ? 0 : list_passed(blockade, roads, passed)};
    Flanking flanking = {0};
    if (blocks.waypoint_count == 0)
        return flanking;
    double longest =
        srt_stretch_find(query->crowd, query->terrain, query->from, query->to).length + query->settings->most_detour;
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = place_location(query->from);
    request.to = place_location(query->to);
    request.filter = query->terrain->filter;
    sortie_path path;
    sortie_path_init(&path);
    sortie_status status = sortie_path_find_by_roads(search, &request, roads, &blocks, &path, NULL);
    query->crowd->short_of_memory |= status == SORTIE_ERROR_MEMORY;
    if (status != SORTIE_OK || path.length > longest || !arrives_apart(blockade))
        return flanking;
    flanking.count = (uint32_t)CLAMP(path.length / LEAST_POINT_SPACING, 1.0, (double)MOST_FLANK_POINTS);
    for (uint32_t i = 0; i < flanking.count; i++)
        flanking.points[i] = srt_path_point_at(search, path.length * (i + 1) / flanking.count, query->to.position);
    return flanking;
}

static Flanking go_by_byway(Blockade *blockade) {
    const FlankQuery *query = blockade->query;
    Byway way;
    Flanking flanking = {0};
    query->crowd->short_of_memory |= !srt_byway_find(
        &(BywayQuery){query->terrain, query->from, query->to, query->settings->most_detour, toll_at, blockade}, &way);
    if (!way.found)
        return flanking;
    Place last = way.via_count ? srt_terrain_locate_near(query->terrain, way.vias[way.via_count - 1]) : query->from;
    if (!srt_stretch_find(query->crowd, query->terrain, last, query->to).arrives || !arrives_apart(blockade))
        return flanking;
    memcpy(flanking.points, way.vias, sizeof way.vias);
    flanking.points[way.via_count] = query->to.position;
    flanking.count = way.via_count + 1;
    return flanking;
}

Flanking srt_flanking_find(const FlankQuery *query) {
    Blockade blockade = {.query = query};
    block_pursuit(&blockade);
    Flanking flanking = go_by_roads(&blockade);
    return flanking.count > 0 ? flanking : go_by_byway(&blockade);
}
