// A chain of waypoints, each in a tile next to the last. The agent makes for the furthest that is near and in reach.
#include "agent/travel/stages.h"

#include "bake/update.h"
#include "path/hybrid.h"

static const double FORESIGHT = 1.5;    // tiles within which a waypoint is passed over for the next
static const double NO_FURTHER = 0.5;   // metres that do not count as nearer or further
static const double BREAKTHROUGH = 0.5; // tiles by which it must come nearer than ever, to stop exploring
enum { MOST_COARSE_PLANS = 3, MOST_PLANS = 8 };

static void keep_quest(const Bearing *bearing, Place aim) {
    Journey *journey = bearing->journey;
    Quest *quest = &journey->quest;
    if (quest->begun && vec3_distance(quest->aim, aim.position) <= bearing->terrain->map->tile_size)
        return;
    *quest = (Quest){.aim = aim.position, .nearest = bearing->from.position, .begun = true};
    way_clear(&journey->chain);
    journey->closed_links.count = 0;
}

static Place locate_milestone(const Bearing *bearing, uint32_t index) {
    const sortie_map *map = bearing->terrain->map;
    Vec3 position = bearing->journey->chain.milestones.items[index].position;
    return srt_map_lacks_point(map, position) ? (Place){.position = position} : srt_spot_locate(map, position, true);
}

static bool can_reach(const Bearing *bearing, Place place) {
    return srt_trip_leads(bearing->crowd, bearing->terrain, bearing->from, place);
}

// Whether the tiles that the way between two waypoints may run through are all at hand.
static bool holds_between(const sortie_map *map, Vec3 a, Vec3 b) {
    const Vec3 corners[] = {a, b, {a.x, 0, b.z}, {b.x, 0, a.z}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        if (srt_map_lacks_point(map, corners[i]))
            return false;
    return true;
}

static Outlook look_ahead(Bearing *bearing) {
    Way *chain = &bearing->journey->chain;
    const sortie_map *map = bearing->terrain->map;
    for (; !way_ends_at(chain, chain->place); chain->place.next++) {
        uint32_t next = chain->place.next;
        bearing->lead = locate_milestone(bearing, next);
        if (!can_reach(bearing, bearing->lead)) {
            Vec3 behind = way_behind(chain, chain->place)->position;
            bool seen = holds_between(map, behind, bearing->lead.position) &&
                        holds_between(map, bearing->from.position, bearing->lead.position);
            return seen ? OUTLOOK_CLOSED : OUTLOOK_OPEN;
        }
        double distance = vec3_distance(bearing->lead.position, bearing->from.position);
        bool sees_past = distance < FORESIGHT * map->tile_size && next + 1 < chain->milestones.count &&
                         can_reach(bearing, locate_milestone(bearing, next + 1));
        if (distance >= bearing->crowd->settings.road_lead && !sees_past)
            return OUTLOOK_OPEN;
    }
    return OUTLOOK_ENDS;
}

// The chain is gone unless it is open. A link is closed only if its start can be reached, for else the agent has
// merely strayed.
static Outlook follow(Bearing *bearing) {
    Journey *journey = bearing->journey;
    Way *chain = &journey->chain;
    Outlook outlook = look_ahead(bearing);
    if (outlook == OUTLOOK_CLOSED && can_reach(bearing, locate_milestone(bearing, chain->place.next - 1)))
        bearing->crowd->short_of_memory |=
            !ARRAY_PUSH(bearing->crowd->host, journey->closed_links, way_behind(chain, chain->place)->road);
    if (outlook != OUTLOOK_OPEN)
        way_clear(chain);
    return outlook;
}

static bool plan_coarse(const Bearing *bearing, Place aim) {
    Crowd *crowd = bearing->crowd;
    Journey *journey = bearing->journey;
    Trip trip = {crowd, bearing->terrain, bearing->from, aim, &journey->closed_links, .keen = true};
    return srt_trip_plan_coarse(&trip) && crowd->trips->itinerary.spots.count > 1 &&
           srt_trip_take(crowd, &journey->chain);
}

static bool find_coarse_lead(Bearing *bearing, Place aim) {
    Journey *journey = bearing->journey;
    for (int plans = 0; plans < MOST_PLANS && journey->quest.coarse_plans < MOST_COARSE_PLANS; plans++) {
        if (!way_is_set(&journey->chain) && !plan_coarse(bearing, aim))
            return false;
        Outlook outlook = follow(bearing);
        if (outlook == OUTLOOK_OPEN)
            return true;
        journey->quest.coarse_plans += outlook == OUTLOOK_ENDS;
    }
    return false;
}

static Vec3 find_nearest(const Bearing *bearing, Place aim) {
    sortie_search *search = bearing->terrain->searches[0];
    PathQuery query = {.from = bearing->from,
                       .to = aim,
                       .filter = bearing->terrain->filter,
                       .node_budget = UINT32_MAX,
                       .nearest = true,
                       .corridor_only = true};
    bearing->crowd->short_of_memory |= !srt_path_find(search, &query);
    bearing->crowd->search_debt += search->path.nodes_searched;
    return search->corridor.count > 0 ? search->end.position : bearing->from.position;
}

// Each time that it forgets, it is nearer than ever before, so it cannot go round in circles for want of memory.
static void stop_exploring(const Bearing *bearing) {
    Journey *journey = bearing->journey;
    journey->quest.exploring = EXPLORING_NOT;
    way_clear(&journey->chain);
    if (!journey->chart || journey->chart->waypoints.live_count <= bearing->crowd->settings.chart_size)
        return;
    sortie_graph_destroy(journey->chart);
    journey->chart = NULL;
    journey->closed_links.count = 0;
    journey->quest.holder = (sortie_waypoint){0};
}

// A dead end is where the tiles at hand stop leading nearer.
static void judge_progress(const Bearing *bearing, Place aim) {
    Journey *journey = bearing->journey;
    Quest *quest = &journey->quest;
    Vec3 end = find_nearest(bearing, aim);
    double gain = vec3_distance(quest->nearest, aim.position) - vec3_distance(end, aim.position);
    bool exploring = quest->exploring != EXPLORING_NOT;
    if (gain > (exploring ? BREAKTHROUGH * bearing->terrain->map->tile_size : NO_FURTHER)) {
        quest->nearest = end;
        stop_exploring(bearing);
    } else if (!exploring && (gain < -NO_FURTHER || journey->committed ||
                              vec3_distance(end, bearing->from.position) < bearing->crowd->settings.road_lead)) {
        quest->exploring = EXPLORING_FRONTIER;
        way_clear(&journey->chain);
        journey->closed_links.count = 0;
        agent_announce(bearing->agent, SORTIE_EVENT_DEAD_END);
    }
}

static bool find_explored_lead(Bearing *bearing, Place aim) {
    Journey *journey = bearing->journey;
    Quest *quest = &journey->quest;
    uint32_t own = srt_explore_survey(bearing, aim);
    if (quest->frontier.id && !srt_explore_has_frontier(journey))
        way_clear(&journey->chain);
    for (int plans = 0; plans < MOST_PLANS && own != NO_SLOT; plans++) {
        if (!way_is_set(&journey->chain) && !srt_explore_plan(bearing, own))
            return false;
        Outlook outlook = follow(bearing);
        if (outlook == OUTLOOK_OPEN)
            return true;
        if (outlook == OUTLOOK_ENDS && !quest->frontier.id) {
            quest->exploring = quest->exploring == EXPLORING_RETURNING ? EXPLORING_OVER : quest->exploring;
            return false;
        }
    }
    return false;
}

bool srt_chain_find_lead(Bearing *bearing, Place aim) {
    const Quest *quest = &bearing->journey->quest;
    keep_quest(bearing, aim);
    if (!bearing->terrain->map->coverage.partial)
        return false;
    if (quest->exploring == EXPLORING_NOT && find_coarse_lead(bearing, aim))
        return true;
    // Where no tiles follow it, walking about would show it nothing new.
    if (!srt_map_has_bubbles(bearing->terrain->map) || !bearing->agent->settings.bubble)
        return false;
    judge_progress(bearing, aim);
    return quest->exploring != EXPLORING_NOT && quest->exploring != EXPLORING_OVER && find_explored_lead(bearing, aim);
}
