// Whether an agent is in the air is a fact. Its way is a cache.
#include "agent/flight/stages.h"

#include "agent/settings.h"

static const Field FACT_FIELDS[] = {
    FIELD(Agent, airborne),
    FIELD_IN(Agent, climb, -MOST_SPEED, MOST_SPEED),
};

static const Field CACHE_FIELDS[] = {
    FIELD_IN(Flyer, proposed_climb, -MOST_SPEED, MOST_SPEED),
    FIELD(Flyer, air_hash),
    FIELD(Flyer, may_shorten),
    FIELD(Flyer, searched_at),
    FIELD(Flyer, transfers),
    FIELD_POSITION(Flyer, foot),
    FIELD_POSITION(Flyer, perch),
    FIELD(Flyer, retry_at),
    FIELD_IN(Flyer, least_left, -NO_HEADWAY_YET, 2 * NO_HEADWAY_YET),
    FIELD_IN(Flyer, give_way, -2, 2),
    FIELD_IN(Flyer, yields_to.heading, -2, 2),
    FIELD_IN(Flyer, yields_to.urgency, 0, UTMOST_URGENCY),
    FIELD(Flyer, yields_to.hops),
    FIELD(Flyer, yields_to.held_up),
    FIELD(Flyer, goal_taken),
};

static bool is_consistent(const Crowd *crowd, const Agent *agent) {
    sortie_movement movement = agent->settings.movement;
    if (movement == SORTIE_WALKS)
        return !agent->airborne && !agent_is_transferring(agent);
    return crowd->flock.in_use && !agent->is_player && crowd_air(crowd, agent) &&
           (flyer_walks_too(agent) || agent->airborne);
}

void srt_flock_archive_facts(Archive *archive, Crowd *crowd) {
    srt_archive_bool(archive, &crowd->flock.in_use);
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (!agent)
            continue;
        if (crowd->flock.in_use)
            srt_archive_fields(archive, agent, FIELDS(FACT_FIELDS));
        archive_require(archive, !archive_failed(archive) && is_consistent(crowd, agent));
    }
}

void srt_flock_archive_caches(Archive *archive, Crowd *crowd) {
    for (uint32_t slot = 0; slot < pool_slot_count(&crowd->agents) && !archive_failed(archive); slot++) {
        Agent *agent = pool_at(&crowd->agents, slot);
        if (!agent || agent->settings.movement == SORTIE_WALKS)
            continue;
        Way *way = &agent->flyer.way;
        srt_archive_fields(archive, &agent->flyer, FIELDS(CACHE_FIELDS));
        srt_way_archive(archive, way);
        archive_require(archive, !way_is_set(way) || !way_ends_at(way, way->place));
    }
}
