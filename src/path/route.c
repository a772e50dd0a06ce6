// From the polygons that a search found to the points of a path.
#include "path/planner.h"

// How far a line that follows the ground may stray from it, where it was sampled.
#define HUG_METRES 0.04

// Thins out samples of the ground along one straight stretch. The cone holds the slopes from the last point written
// that pass near enough to every sample since.
typedef struct Hugger {
    Place held; // the latest sample
    double held_distance, anchor_distance, anchor_height;
    double least_slope, most_slope;
} Hugger;

static bool add_point(sortie_search *search, Place place) {
    if (search->points.count)
        search->path.length +=
            vec3_distance(search->points.items[search->points.count - 1].location.position, place.position);
    return ARRAY_PUSH(search->host, search->points, (sortie_path_point){place_location(place), {0}});
}

static Place on_ground(Face face, Vec2 point) {
    return (Place){face, vec3_of(point, srt_face_height(face, point))};
}

static Hugger hugger_start(Place place, double distance) {
    return (Hugger){place, distance, distance, place.position.y, -INFINITY, INFINITY};
}

static bool hug_sample(sortie_search *search, Hugger *hugger, Place sample, double distance) {
    if (distance <= hugger->held_distance)
        return true;
    double slope = (sample.position.y - hugger->anchor_height) / (distance - hugger->anchor_distance);
    if (slope < hugger->least_slope || slope > hugger->most_slope) {
        if (!add_point(search, hugger->held))
            return false;
        *hugger = hugger_start(hugger->held, hugger->held_distance);
    }
    double run = distance - hugger->anchor_distance, rise = sample.position.y - hugger->anchor_height;
    hugger->least_slope = MAX(hugger->least_slope, (rise - HUG_METRES) / run);
    hugger->most_slope = MIN(hugger->most_slope, (rise + HUG_METRES) / run);
    hugger->held = sample;
    hugger->held_distance = distance;
    return true;
}

// Adds the points between a corner and the next. The ground is sampled twice a cell, and wherever the polygon changes.
static bool hug_ground(sortie_search *search, const Leg *leg, const Corner *from, Place start) {
    double length = vec2_distance(from->point, from[1].point), entered = 0;
    Hugger hugger = hugger_start(start, 0);
    for (uint32_t step = from->step; step <= from[1].step; step++) {
        Face face = leg->steps.items[step].face;
        double left = srt_leg_leave_step(leg, from, step, entered);
        double cells =
            face_polygon(face)->sheet == NO_SHEET ? 0 : (left - entered) * length * face.tile->cells_per_metre;
        uint32_t count = 1 + (uint32_t)(2 * cells);
        for (uint32_t i = 1; i <= count; i++) {
            double fraction = i == count ? left : entered + (left - entered) * i / count;
            Place sample = on_ground(face, vec2_lerp(from->point, from[1].point, fraction));
            if (!hug_sample(search, &hugger, sample, fraction * length))
                return false;
        }
        entered = left;
    }
    return true;
}

static bool add_leg_points(sortie_search *search, const Leg *leg, Place from, Place to) {
    const PathQuery *query = &search->planner->query;
    Place previous = from;
    if (!add_point(search, previous))
        return false;
    for (uint32_t i = 1; i < leg->corners.count; i++) {
        const Corner *corner = &leg->corners.items[i];
        Place place = i + 1 == leg->corners.count ? to : on_ground(leg->steps.items[corner->step].face, corner->point);
        if (query->follow_ground && !hug_ground(search, leg, corner - 1, previous))
            return false;
        if (!add_point(search, place))
            return false;
        StretchCost cost = srt_leg_stretch_cost(query->exact ? NULL : query->filter, leg, corner - 1);
        search->path.cost += cost.price * vec3_distance(previous.position, place.position) + cost.entries;
        previous = place;
    }
    return true;
}

static bool add_leg(sortie_search *search, const Leg *leg, Place from, Place to, const Crossing *onward) {
    const PathQuery *query = &search->planner->query;
    if (!corridor_append(search->host, &search->corridor, leg->steps.items, leg->steps.count) ||
        !add_leg_points(search, leg, from, to))
        return false;
    if (onward) {
        search->corridor.items[search->corridor.count - 1].crossing = onward;
        search->points.items[search->points.count - 1].link = onward->link;
        search->path.cost += query->exact ? onward->length : costs_of_crossing(srt_filter_costs(query->filter), onward);
    }
    return true;
}

static void start_path(sortie_search *search, Place end) {
    search->corridor.count = search->points.count = 0;
    search->path.length = search->path.cost = 0;
    search->end = end;
}

// The polygons of a long route are far apart in memory. Asking for them all at once overlaps the waits.
static void fetch_polygons(const Corridor *route) {
    for (uint32_t i = 0; i < route->count; i++) {
        const Edge *edges = face_edges(route->items[i].face);
        PREFETCH(edges);
        PREFETCH(edges + face_polygon(route->items[i].face)->edge_count - 1);
    }
}

static bool pull_leg(sortie_search *search, Vec2 from, Vec2 to) {
    Planner *planner = search->planner;
    return planner->query.exact
               ? srt_leg_pull(search->host, &planner->leg, from, to)
               : srt_leg_straighten(search->host, planner->query.filter, &planner->shop, &planner->leg, from, to);
}

bool srt_route_finish(sortie_search *search, Place end) {
    Planner *planner = search->planner;
    const Step *steps = planner->route.items;
    Leg *leg = &planner->leg;
    start_path(search, end);
    fetch_polygons(&planner->route);
    Place from = planner->query.from;
    for (uint32_t first = 0, last = 0; last < planner->route.count; last++) {
        const Crossing *onward = steps[last].crossing;
        if (!onward && last + 1 < planner->route.count)
            continue;
        if (!corridor_copy(search->host, &leg->steps, steps + first, last + 1 - first))
            return false;
        leg->steps.items[last - first].crossing = NULL;
        Place to = onward ? (Place){steps[last].face, onward->from} : end;
        if (!pull_leg(search, vec2_of(from.position), vec2_of(to.position)) || !add_leg(search, leg, from, to, onward))
            return false;
        first = last + 1;
        if (onward)
            from = (Place){steps[first].face, onward->to};
    }
    return true;
}

bool srt_route_finish_straight(sortie_search *search, Place end) {
    Planner *planner = search->planner;
    Leg *leg = &planner->leg;
    start_path(search, end);
    if (!corridor_copy(search->host, &leg->steps, planner->route.items, planner->route.count) ||
        !ARRAY_RESIZE(search->host, leg->corners, 2))
        return false;
    leg->corners.items[0] = (Corner){vec2_of(planner->query.from.position), 0, CORNER_END};
    leg->corners.items[1] = (Corner){vec2_of(end.position), leg->steps.count - 1, CORNER_END};
    return add_leg(search, leg, planner->query.from, end, NULL);
}
