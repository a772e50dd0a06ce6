// The way of an agent without a body. It chooses as a body would: the navmesh where that reaches, else roads, else the
// coarse graph. With none of them it goes straight.
#include "agent/life/stages.h"

#include "agent/flight/stages.h"
#include "agent/travel/trip.h"
#include "base/hash.h"
#include "path/hybrid.h"
#include "path/walk.h"

enum { CORNERS_AT_ONCE = 32 };
static const double SHORT_STRETCH = 3;  // metres to or from a road that are not worth a search
static const double SLIGHT_BEND = 0.99; // the cosine of the widest turn of a road that is not worth cutting

typedef struct Plan {
    Trip trip;
    Drift *drift;
    bool leaping, enough;
    bool one_way; // it may be, since it takes a link, a one-way road or the coarse graph
    const Agent *agent;
} Plan;

static void add_point(Plan *plan, Vec3 position) {
    plan->enough &= srt_way_append(plan->trip.crowd->host, &plan->drift->way, (Milestone){.position = position});
}

static void add_path(Plan *plan, Place from, Place to) {
    const Terrain *terrain = plan->trip.terrain;
    sortie_search *search = terrain->searches[0];
    PathQuery query = {.from = from,
                       .to = to,
                       .filter = terrain->filter,
                       .node_budget = UINT32_MAX,
                       .nearest = true,
                       .follow_ground = !plan->leaping};
    double began = monitor_now(plan->trip.crowd->monitor);
    plan->enough &= srt_path_find(search, &query);
    srt_crowd_note_path(
        plan->trip.crowd, plan->agent, began,
        (sortie_request){.outcome = search->path.outcome,
                         .reason = search->path.open_ended ? SORTIE_REASON_JOURNEY : SORTIE_REASON_NEW_GOAL,
                         .from = from.position,
                         .to = to.position});
    plan->trip.crowd->search_debt += search->path.nodes_searched + search->corridor.count;
    for (uint32_t i = 0; i < search->points.count; i++) {
        plan->one_way |= search->points.items[i].link.id != 0;
        add_point(plan, search->points.items[i].location.position);
    }
}

// The waypoints at its ends only stand for the tiles that the ends lie in.
static void add_coarse_way(Plan *plan, Place from, Place to) {
    Trip trip = {plan->trip.crowd, plan->trip.terrain, from, to, .keen = true};
    const Itinerary *itinerary = &trip.crowd->trips->itinerary;
    plan->one_way = true;
    if (!srt_trip_plan_coarse(&trip))
        return;
    for (uint32_t i = 1; i + 1 < itinerary->spots.count; i++)
        add_point(plan, itinerary->spots.items[i].position);
}

static void add_stretch(Plan *plan, Place from, Place to) {
    if (srt_trip_leads(plan->trip.crowd, plan->trip.terrain, from, to))
        add_path(plan, from, to);
    else
        add_coarse_way(plan, from, to);
    add_point(plan, to.position);
}

static Place locate_milestone(const Plan *plan, uint32_t index, const Way *way) {
    return srt_spot_locate(plan->trip.terrain->map, way->milestones.items[index].position, true);
}

static bool is_free(const Terrain *terrain, Vec3 from, Vec3 to) {
    Place place = srt_spot_locate(terrain->map, from, true);
    return place.face.tile && !srt_walk_ray(terrain->costs, place, vec2_of(to), NULL).blocked;
}

// All who take a road cut its corners alike, and no map changes during a fast-forward.
static bool can_cut(Plan *plan, Vec3 from, Vec3 to) {
    Crowd *crowd = plan->trip.crowd;
    if (!plan->leaping)
        return is_free(plan->trip.terrain, from, to);
    uint64_t key = hash_point(hash_point(plan->agent->settings.terrain.id, from), to);
    uint32_t known = table_get(&crowd->lives.cuts, key);
    if (known == TABLE_MISSING) {
        known = is_free(plan->trip.terrain, from, to);
        plan->enough &= srt_table_set(crowd->host, &crowd->lives.cuts, key, known);
    }
    return known;
}

// A body follows a point that runs ahead of it on the road, so it starts to turn that far before a corner, and is back
// on the road about as far beyond, unless it is turning for the next by then. The corner stays where the ground is not
// known to allow that.
static void add_corner(Plan *plan, Vec3 corner, Vec3 next) {
    const Way *way = &plan->drift->way;
    Vec3 last = way->milestones.items[way->milestones.count - 1].position;
    double lead = plan->trip.crowd->settings.road_lead;
    double before = vec3_distance(last, corner), after = vec3_distance(corner, next);
    if (vec3_dot(vec3_subtract(corner, last), vec3_subtract(next, corner)) < SLIGHT_BEND * before * after) {
        Vec3 off = vec3_lerp(corner, last, MIN(lead / before, 1.0)),
             on = after > 2 * lead ? vec3_lerp(corner, next, lead / after) : next;
        if (can_cut(plan, off, on)) {
            add_point(plan, off);
            if (after > 2 * lead)
                add_point(plan, on);
            return;
        }
    }
    add_point(plan, corner);
}

static void add_approach(Plan *plan, Place from) {
    Crowd *crowd = plan->trip.crowd;
    const Way *way = &plan->drift->way;
    uint32_t first = way->milestones.count;
    add_stretch(plan, from, plan->trip.to);
    crowd->lives.legs.approach.count = 0;
    for (uint32_t i = first; i < way->milestones.count && plan->leaping && !plan->one_way && plan->enough; i++)
        plan->enough = ARRAY_PUSH(crowd->host, crowd->lives.legs.approach, way->milestones.items[i].position);
}

// One who goes back to where it left the road needs no search.
static bool retrace_approach(Plan *plan, Vec3 junction) {
    const Legs *legs = &plan->trip.crowd->lives.legs;
    const Vec3 *points = legs->approach.items;
    uint32_t count = legs->approach.count;
    if (!plan->leaping || count == 0 || vec3_distance(points[0], junction) > SHORT_STRETCH ||
        vec3_distance(points[count - 1], plan->trip.from.position) > SHORT_STRETCH)
        return false;
    // It stopped short of the goal, and need not go on to it now.
    while (count > 1 && vec3_distance(points[count - 1], points[legs->approach.count - 1]) == 0)
        count--;
    while (count > 0)
        add_point(plan, points[--count]);
    return true;
}

// The way has come to the road's first milestone, or near it.
static void follow_road(Plan *plan, const Way *road) {
    const Trip *trip = &plan->trip;
    uint32_t last = road->milestones.count - 1;
    // That is a corner like the others.
    Way *way = &plan->drift->way;
    while (way->milestones.count > 1 && vec3_distance(way->milestones.items[way->milestones.count - 1].position,
                                                      road->milestones.items[0].position) < SHORT_STRETCH)
        way->milestones.count--;
    bool near_goal = vec3_distance(road->milestones.items[last].position, trip->to.position) <= SHORT_STRETCH;
    for (uint32_t i = 0; i <= last && plan->enough; i++) {
        const Road *stretch = pool_get(&trip->terrain->map->roads->roads, road->milestones.items[i].road.id);
        plan->one_way |= stretch && !stretch->settings.two_way;
        Vec3 corner = road->milestones.items[i].position;
        add_corner(plan, corner,
                   i < last    ? road->milestones.items[i + 1].position
                   : near_goal ? trip->to.position
                               : corner);
    }
    if (near_goal)
        add_point(plan, trip->to.position);
    else
        add_approach(plan, locate_milestone(plan, last, road));
}

// The road is set aside, since the stretch that leads to it needs the itinerary too.
static void add_road(Plan *plan, Way *road) {
    const Trip *trip = &plan->trip;
    plan->enough &= srt_trip_take(trip->crowd, road);
    if (!plan->enough)
        return;
    if (vec3_distance(trip->from.position, road->milestones.items[0].position) > SHORT_STRETCH &&
        !retrace_approach(plan, road->milestones.items[0].position))
        add_stretch(plan, trip->from, locate_milestone(plan, 0, road));
    follow_road(plan, road);
    way_clear(road);
}

// A body stops as soon as it is near enough.
static void stop_short(Way *way, double metres) {
    while (way->milestones.count > 1) {
        Milestone *last = &way->milestones.items[way->milestones.count - 1];
        double length = vec3_distance(last[-1].position, last->position);
        if (length > metres) {
            last->position = vec3_lerp(last->position, last[-1].position, metres / length);
            return;
        }
        metres -= length;
        way->milestones.count--;
    }
}

// Where tiles are missing, that there is a way is taken on trust.
static bool may_lead(const Plan *plan) {
    const Terrain *terrain = plan->trip.terrain;
    return terrain->map->coverage.partial &&
           (plan->trip.to.face.tile || srt_map_lacks_point(terrain->map, plan->trip.to.position));
}

static void find_way(Plan *plan, Agent *agent, bool exact) {
    Trip *trip = &plan->trip;
    Drift *drift = plan->drift;
    trip->from = srt_agent_find_landing(trip->crowd, agent, agent->ground.position);
    bool direct = srt_trip_leads(trip->crowd, trip->terrain, trip->from, trip->to), leads = direct || may_lead(plan);
    if (srt_flyer_plan_drift(trip->crowd, agent, leads && (exact || !trip->to.face.tile)))
        return;
    drift->arrives = leads && (exact || !trip->to.face.tile);
    drift->over_mesh = direct || !leads;
    if (leads && (agent->goal.by_roads || !direct) && srt_trip_plan_roads(trip)) {
        drift->over_mesh = false;
        add_road(plan, &agent->journey.road);
    } else if (leads) {
        add_stretch(plan, trip->from, trip->to);
    } else if (agent->goal.nearest) {
        add_path(plan, trip->from, trip->to);
    }
}

static bool joins(const Leg *leg, Vec3 origin, Vec3 goal) {
    return vec3_distance(leg->origin, origin) == 0 && vec3_distance(leg->goal, goal) == 0;
}

static bool recall_leg(Plan *plan, const Legs *legs, const Goal *goal) {
    for (const Leg *leg = legs->known.items; leg && leg < legs->known.items + legs->known.count; leg++) {
        bool forward = joins(leg, legs->origin, goal->position);
        if (leg->by_roads != goal->by_roads || !(forward || (leg->two_way && joins(leg, goal->position, legs->origin))))
            continue;
        for (uint32_t i = 1; i + 1 < leg->count; i++)
            add_point(plan, legs->points.items[leg->first + (forward ? i : leg->count - 1 - i)]);
        add_point(plan, plan->trip.to.position);
        plan->drift->arrives = true;
        plan->drift->over_mesh = leg->over_mesh;
        return true;
    }
    return false;
}

static void remember_leg(Plan *plan, Legs *legs, const Goal *goal) {
    const Way *way = &plan->drift->way;
    const sortie_host *host = plan->trip.crowd->host;
    Leg leg = {legs->origin,   goal->position,         legs->points.count, way->milestones.count,
               goal->by_roads, plan->drift->over_mesh, !plan->one_way};
    for (uint32_t i = 0; i < leg.count && plan->enough; i++)
        plan->enough = ARRAY_PUSH(host, legs->points, way->milestones.items[i].position);
    plan->enough = plan->enough && ARRAY_PUSH(host, legs->known, leg);
}

static void finish_plan(Plan *plan, const Goal *goal) {
    if (plan->drift->arrives && !goal->pass_through)
        stop_short(&plan->drift->way, goal->tolerance);
    if (!plan->enough)
        way_clear(&plan->drift->way);
    plan->trip.crowd->short_of_memory |= !plan->enough;
}

void srt_drift_plan(Crowd *crowd, Agent *agent, bool leaping) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    const Goal *goal = &agent->goal;
    Drift *drift = &agent->drift;
    Legs *legs = &crowd->lives.legs;
    bool exact, between_goals = leaping && legs->has_origin;
    Trip trip = {crowd, terrain, .to = srt_goal_locate(terrain, goal, &exact), .keen = goal->by_roads};
    Plan plan = {trip, drift, leaping, .enough = true, .agent = agent};
    add_point(&plan, agent->ground.position);
    if (!between_goals || !recall_leg(&plan, legs, goal)) {
        find_way(&plan, agent, exact);
        if (between_goals && drift->arrives)
            remember_leg(&plan, legs, goal);
    }
    finish_plan(&plan, goal);
}

static bool is_plainly_under_way(const Crowd *crowd, const Agent *agent) {
    return agent->settings.movement == SORTIE_WALKS && agent->route.steps.count > 0 && !agent->settled &&
           !agent->request && !agent->wants_search && !route_next_link(&agent->route).id &&
           !crowd_terrain(crowd, agent)->change.any &&
           (agent->journey.lead == LEAD_GOAL ? agent->ending == ENDING_GOAL : srt_road_is_current(crowd, agent));
}

// It takes the corridor of the terrain's first search for its own.
static void add_route(Plan *plan, const Route *route) {
    const Terrain *terrain = plan->trip.terrain;
    Corridor *corridor = &terrain->searches[0]->corridor;
    plan->enough &= ARRAY_RESIZE(terrain->searches[0]->host, *corridor, route->steps.count);
    if (!plan->enough)
        return;
    uint32_t count = srt_route_resolve(terrain->map, route, 0, corridor->items, corridor->count);
    Corner last = {.point = vec2_of(plan->trip.from.position), .kind = CORNER_LEFT}, corners[CORNERS_AT_ONCE];
    for (uint32_t first = 0; last.kind != CORNER_END; first += last.step) {
        const Step *steps = corridor->items + first;
        uint32_t found =
            srt_funnel_pull(steps, count - first, last.point, vec2_of(route->end), corners, CORNERS_AT_ONCE);
        for (uint32_t i = 0; i < found; i++)
            add_point(plan, vec3_of(corners[i].point, srt_face_height(steps[corners[i].step].face, corners[i].point)));
        last = corners[found - 1];
    }
}

void srt_drift_take_over(Crowd *crowd, Agent *agent) {
    srt_agent_locate(crowd, agent);
    if (!is_plainly_under_way(crowd, agent))
        return;
    const Terrain *terrain = crowd_terrain(crowd, agent);
    bool exact;
    Trip trip = {crowd, terrain, crowd_place(crowd, agent), srt_goal_locate(terrain, &agent->goal, &exact),
                 .keen = true};
    if (!exact || !srt_trip_leads(crowd, terrain, trip.from, trip.to))
        return;
    Plan plan = {trip, &agent->drift, .leaping = true, .enough = true, .agent = agent};
    agent->ending = ENDING_GOAL;
    agent->drift.arrives = true;
    agent->drift.over_mesh = agent->journey.lead == LEAD_GOAL;
    agent->activity = SORTIE_AGENT_MOVING;
    agent->drift.delay = 0;
    add_point(&plan, agent->position);
    add_route(&plan, &agent->route);
    if (!agent->drift.over_mesh && plan.enough) {
        srt_way_drop_past(&agent->journey.road);
        follow_road(&plan, &agent->journey.road);
    }
    finish_plan(&plan, &agent->goal);
}
