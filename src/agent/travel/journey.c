#include "agent/travel/stages.h"

static const double GOAL_SLACK = 0.5; // of a tile, which the goal may move before the journey is planned afresh
static const double ASTRAY = 3;       // tiles from its lead, at which one who was thrown off its route plans afresh

void srt_journey_forget(Journey *journey) {
    *journey = (Journey){.road.milestones = journey->road.milestones,
                         .chain.milestones = journey->chain.milestones,
                         .closed_roads = journey->closed_roads,
                         .closed_links = journey->closed_links,
                         .chart = journey->chart};
    journey->road.milestones.count = journey->chain.milestones.count = 0;
    journey->closed_roads.count = journey->closed_links.count = 0;
}

void srt_journey_release(const sortie_host *host, Journey *journey) {
    ARRAY_RELEASE(host, journey->road.milestones);
    ARRAY_RELEASE(host, journey->chain.milestones);
    ARRAY_RELEASE(host, journey->closed_roads);
    ARRAY_RELEASE(host, journey->closed_links);
    sortie_graph_destroy(journey->chart);
}

// A chart outlasts a goal that moves, but a new goal may come long after, in a world that has changed.
static void keep_current(const Bearing *bearing) {
    Agent *agent = bearing->agent;
    Journey *journey = bearing->journey;
    double tile_size = bearing->terrain->map->tile_size;
    bool astray = agent->request == SORTIE_REASON_LEFT_CORRIDOR && journey->lead != LEAD_GOAL &&
                  vec3_distance(agent->route.end, bearing->from.position) > ASTRAY * tile_size;
    bool is_new = !journey->begun || agent->request == SORTIE_REASON_NEW_GOAL;
    if (!is_new && !astray && vec3_distance(journey->goal, agent->goal.position) <= GOAL_SLACK * tile_size)
        return;
    if (is_new) {
        sortie_graph_destroy(journey->chart);
        journey->chart = NULL;
    }
    srt_road_leave(agent);
    srt_journey_forget(journey);
    journey->begun = true;
    journey->goal = agent->goal.position;
}

// A path through the tiles at hand may lead so far round that its own end is dropped. Trying that twice would be
// pacing.
static bool goes_direct(const Bearing *bearing, bool in_reach) {
    Journey *journey = bearing->journey;
    journey->committed |= journey->had_path && !in_reach;
    journey->had_path = false;
    if (!in_reach || (bearing->agent->goal.by_roads && !journey->left_roads))
        return false;
    const Way *chain = &journey->chain;
    bool under_way = way_is_set(&journey->road) || chain->place.next + 1 < chain->milestones.count;
    return !journey->committed || !under_way;
}

static Lead go_direct(const Bearing *bearing) {
    Journey *journey = bearing->journey;
    if (journey->quest.exploring != EXPLORING_NOT && !way_is_set(&journey->road))
        srt_explore_survey(bearing, bearing->goal);
    srt_road_leave(bearing->agent);
    way_clear(&journey->chain);
    journey->had_path = true;
    return LEAD_GOAL;
}

static Lead choose_lead(Bearing *bearing, bool in_reach) {
    Journey *journey = bearing->journey;
    if (goes_direct(bearing, in_reach))
        return go_direct(bearing);
    RoadLead road = srt_road_find_lead(bearing);
    if (road == ROAD_NEAR) {
        way_clear(&journey->chain);
        return LEAD_ROAD;
    }
    if (road == ROAD_FAR) {
        Place start = bearing->lead;
        if (!srt_chain_find_lead(bearing, start))
            bearing->lead = start;
        if (journey->quest.exploring < EXPLORING_RETURNING)
            return LEAD_CHAIN;
        srt_road_leave(bearing->agent);
        journey->left_roads = true;
    }
    if (in_reach && !(journey->committed && way_is_set(&journey->chain)))
        return go_direct(bearing);
    bool was_exploring = journey->quest.exploring != EXPLORING_NOT;
    if (!srt_chain_find_lead(bearing, bearing->goal))
        return LEAD_GOAL;
    // At a dead end, roads that were not worth the walk to them may be.
    if (!was_exploring && journey->quest.exploring != EXPLORING_NOT && !graph_is_blank(bearing->terrain->map->roads) &&
        !journey->left_roads)
        agent_want_search(bearing->agent, SORTIE_REASON_JOURNEY);
    return LEAD_CHAIN;
}

bool srt_journey_find_lead(Crowd *crowd, Agent *agent, Place *target) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Journey *journey = &agent->journey;
    journey->diverted = journey->lead != LEAD_GOAL;
    if (!terrain->map->coverage.partial && !(agent->goal.by_roads && !graph_is_blank(terrain->map->roads))) {
        journey->lead = LEAD_GOAL;
        return false;
    }
    Bearing bearing = {crowd, agent, journey, terrain, crowd_place(crowd, agent), *target, *target};
    keep_current(&bearing);
    journey->lead = (uint8_t)choose_lead(&bearing, srt_trip_leads(crowd, terrain, bearing.from, bearing.goal));
    journey->diverted |= journey->lead != LEAD_GOAL;
    crowd->has_journeys |= journey->diverted;
    if (journey->lead != LEAD_GOAL)
        *target = bearing.lead;
    return journey->lead != LEAD_GOAL;
}

static bool is_near_lead(const Crowd *crowd, const Agent *agent) {
    return vec3_distance(agent->ground.position, agent->route.end) < crowd->settings.road_lead;
}

static bool sees_chain_end(const Crowd *crowd, const Agent *agent) {
    const Way *chain = &agent->journey.chain;
    return way_is_set(chain) && !srt_map_lacks_point(crowd_terrain(crowd, agent)->map,
                                                     chain->milestones.items[chain->milestones.count - 1].position);
}

// A tile that proves to be empty changes nothing in the map, so the chain's end is watched for here.
static void keep_lead_ahead(Crowd *crowd, Agent *agent) {
    if (!agent->journey.saw_end && sees_chain_end(crowd, agent)) {
        srt_agent_request(crowd, agent, SORTIE_REASON_JOURNEY);
        return;
    }
    while (!agent->journey.waiting && is_near_lead(crowd, agent)) {
        if (agent->journey.lead != LEAD_ROAD || !srt_road_move_lead(crowd, agent)) {
            srt_agent_request(crowd, agent, SORTIE_REASON_JOURNEY);
            return;
        }
    }
}

void srt_journeys_step(Crowd *crowd) {
    for (uint32_t slot = 0; crowd->has_journeys && slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (agent && agent->journey.lead != LEAD_GOAL && !agent->request && agent->route.steps.count > 0)
            keep_lead_ahead(crowd, agent);
    }
}

void srt_journey_take_route(const Crowd *crowd, Agent *agent) {
    if (agent->journey.lead == LEAD_GOAL)
        return;
    agent->journey.waiting = is_near_lead(crowd, agent);
    agent->journey.saw_end = sees_chain_end(crowd, agent);
}

static void archive_roads(Archive *archive, RoadList *roads) {
    ARCHIVE_ARRAY(archive, *roads);
    for (uint32_t i = 0; i < roads->count; i++)
        srt_archive_u64(archive, &roads->items[i].id);
}

static void archive_quest(Archive *archive, Quest *quest) {
    srt_archive_vec3(archive, &quest->aim);
    srt_archive_vec3(archive, &quest->nearest);
    srt_archive_u64(archive, &quest->holder.id);
    srt_archive_u64(archive, &quest->frontier.id);
    srt_archive_u8(archive, &quest->frontier_side, SIDE_COUNT - 1);
    srt_archive_u8(archive, &quest->exploring, EXPLORING_OVER);
    srt_archive_u8(archive, &quest->coarse_plans, UINT8_MAX);
    srt_archive_bool(archive, &quest->begun);
}

static void archive_chart(Archive *archive, sortie_graph **chart) {
    if (!archive->reader) {
        srt_graph_write(*chart, archive->writer);
        return;
    }
    sortie_status status = srt_graph_read(archive->host, archive->reader, chart, NULL);
    archive->short_of_memory |= status == SORTIE_ERROR_MEMORY;
    archive_require(archive, status == SORTIE_OK);
}

void srt_journey_archive(Archive *archive, Journey *journey) {
    srt_archive_bool(archive, &journey->begun);
    if (!journey->begun)
        return;
    bool *const flags[] = {&journey->waiting,    &journey->saw_end,  &journey->on_road,
                           &journey->left_roads, &journey->had_path, &journey->committed};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        srt_archive_bool(archive, flags[i]);
    srt_archive_u8(archive, &journey->lead, LEAD_CHAIN);
    srt_archive_vec3(archive, &journey->goal);
    srt_way_archive(archive, &journey->road);
    srt_way_archive(archive, &journey->chain);
    archive_require(archive, journey->lead != LEAD_ROAD || way_is_set(&journey->road));
    archive_roads(archive, &journey->closed_roads);
    archive_roads(archive, &journey->closed_links);
    archive_quest(archive, &journey->quest);
    archive_chart(archive, &journey->chart);
}
