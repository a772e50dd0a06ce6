// The public calls for casts, factions, senses and knowledge.
#include "world/world.h"

#include "agent/settings.h"
#include "base/name.h"

sortie_status sortie_casts_configure(sortie_world *world, const sortie_caster *caster, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (caster) {
        TRY(CHECK_STRUCT(caster, error));
        TRY(CHECK_POINTER(caster->cast, error));
    }
    world->tactics.casts.caster = caster ? *caster : (sortie_caster){0};
    srt_casts_forget(&world->tactics.casts);
    return SORTIE_OK;
}

uint64_t sortie_casts_get_count(const sortie_world *world) {
    return world ? world->tactics.casts.count : 0;
}

static sortie_status check_factions(const sortie_world *world, uint32_t faction, uint32_t other, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_check_range("faction", faction, 0, SORTIE_FACTION_COUNT - 1, error));
    return srt_check_range("other", other, 0, SORTIE_FACTION_COUNT - 1, error);
}

sortie_status sortie_faction_find_or_add(sortie_world *world, const char *name, uint32_t *faction,
                                         sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_POINTER(faction, error));
    TRY(name_check("name", name, SORTIE_NAME_SIZE, error));
    for (uint32_t number = 0; number < SORTIE_FACTION_COUNT; number++) {
        char *own = world->tactics.roster.names[number];
        if (own[0] && strcmp(own, name) != 0)
            continue;
        name_copy(own, SORTIE_NAME_SIZE, name);
        *faction = number;
        return SORTIE_OK;
    }
    return FAIL(error, SORTIE_ERROR_LIMIT, "a world has at most %d factions", SORTIE_FACTION_COUNT);
}

sortie_status sortie_faction_set_relation(sortie_world *world, uint32_t faction, uint32_t other,
                                          sortie_relation relation, sortie_error *error) {
    TRY(check_factions(world, faction, other, error));
    TRY(srt_check_range("relation", relation, SORTIE_HOSTILE, SORTIE_ALLIED, error));
    world->tactics.roster.relations[faction][other] = (uint8_t)relation;
    return SORTIE_OK;
}

sortie_status sortie_faction_get_relation(const sortie_world *world, uint32_t faction, uint32_t other,
                                          sortie_relation *relation, sortie_error *error) {
    TRY(check_factions(world, faction, other, error));
    TRY(CHECK_POINTER(relation, error));
    *relation = world->tactics.roster.relations[faction][other];
    return SORTIE_OK;
}

sortie_status sortie_actor_set_faction(sortie_world *world, sortie_actor actor, uint32_t faction, sortie_error *error) {
    Agent *body;
    TRY(srt_world_find_actor(world, actor, &body, error));
    TRY(check_factions(world, faction, 0, error));
    Presence *presence = srt_roster_enter(&world->tactics.roster, &world->crowd, body);
    if (!presence)
        return FAIL_MEMORY(error);
    presence->faction = faction;
    return SORTIE_OK;
}

sortie_status sortie_actors_report_postures(sortie_world *world, const sortie_posture *postures, uint32_t count,
                                            uint32_t stride, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_posture, stance, 0, SORTIE_CROUCHING), FIELD(sortie_posture, aim),
                                   FIELD_IN(sortie_posture, visibility, 0, 1)};
    TRY(CHECK_POINTER(world, error));
    if (count == 0)
        return SORTIE_OK;
    TRY(CHECK_ARRAY(postures, stride, error));
    Roster *roster = &world->tactics.roster;
    uint32_t newcomers = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sortie_posture *posture = ITEM_AT(const sortie_posture, postures, i, stride);
        Agent *body;
        TRY(srt_world_find_actor(world, posture->actor, &body, error));
        TRY(srt_fields_check("posture", posture, FIELDS(fields), error));
        newcomers += !roster_get(roster, posture->actor.id);
    }
    if (!srt_roster_reserve(&world->host, roster, newcomers))
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        const sortie_posture *posture = ITEM_AT(const sortie_posture, postures, i, stride);
        Presence *presence = srt_roster_enter(roster, &world->crowd, crowd_agent(&world->crowd, posture->actor.id));
        presence->stance = posture->stance;
        presence->aim = vec3_normalise(posture->aim);
        presence->visibility = posture->visibility;
    }
    return SORTIE_OK;
}

sortie_status sortie_agent_set_senses(sortie_world *world, sortie_agent agent, const sortie_senses *senses,
                                      sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    if (!senses) {
        srt_registry_remove(&world->tactics.perception.minds, agent.id);
        return SORTIE_OK;
    }
    TRY(srt_senses_check(senses, error));
    return srt_perception_wake(&world->tactics, found, senses) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_perception_configure(sortie_world *world, const sortie_perception_settings *settings,
                                          sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_perception_check_settings(settings, error));
    world->tactics.perception.settings = *settings;
    return SORTIE_OK;
}

sortie_status sortie_noise_emit(sortie_world *world, const sortie_noise *noise, sortie_error *error) {
    Agent *source;
    TRY(CHECK_POINTER(world, error));
    TRY(srt_noise_check(noise, error));
    if (noise->source.id)
        TRY(srt_world_find_actor(world, noise->source, &source, error));
    return ARRAY_PUSH(&world->host, world->tactics.perception.noises, *noise) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_agent_get_sightings(const sortie_world *world, sortie_agent agent, sortie_sighting *sightings,
                                         uint32_t stride, uint32_t *count, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_ARRAY(sightings, stride, error));
    TRY(CHECK_POINTER(count, error));
    const Mind *mind = perception_mind(&world->tactics.perception, agent.id);
    *count = mind ? mind->count : 0;
    for (uint32_t i = 0; i < *count; i++) {
        const Sighting *kept = &mind->sightings[i];
        sortie_sighting *sighting = ITEM_AT(sortie_sighting, sightings, i, stride);
        *sighting = (sortie_sighting){.size = sizeof *sighting,
                                      .sense = kept->sense,
                                      .actor = {kept->actor},
                                      .position = kept->position,
                                      .velocity = vec3_of(kept->velocity, 0),
                                      .stance = kept->stance,
                                      .awareness = kept->awareness,
                                      .age = (float)(world->crowd.time - kept->known_at),
                                      .sure = kept->sure,
                                      .visible = kept->visible};
    }
    return SORTIE_OK;
}

static sortie_status check_sighting(const sortie_sighting *sighting, sortie_error *error) {
    static const Field fields[] = {
        FIELD_IN(sortie_sighting, sense, 0, SORTIE_SENSE_TOLD), FIELD_POSITION(sortie_sighting, position),
        FIELD_IN(sortie_sighting, velocity, -MOST_SPEED, MOST_SPEED),
        FIELD_IN(sortie_sighting, stance, 0, SORTIE_CROUCHING), FIELD_IN(sortie_sighting, awareness, 0, 1)};
    TRY(CHECK_STRUCT(sighting, error));
    return srt_fields_check("sighting", sighting, FIELDS(fields), error);
}

sortie_status sortie_agent_tell(sortie_world *world, sortie_agent agent, const sortie_sighting *sighting,
                                sortie_error *error) {
    Agent *found, *subject = NULL;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(check_sighting(sighting, error));
    if (sighting->actor.id)
        TRY(srt_world_find_actor(world, sighting->actor, &subject, error));
    Mind *mind = perception_mind(&world->tactics.perception, agent.id);
    if (!mind)
        return FAIL(error, SORTIE_ERROR_STATE, "the agent has no senses; give it some with sortie_agent_set_senses");
    if (sighting->awareness == 0) {
        srt_mind_forget(mind, sighting->actor.id);
        return SORTIE_OK;
    }
    if (subject && !srt_roster_enter(&world->tactics.roster, &world->crowd, subject))
        return FAIL_MEMORY(error);
    double now = world->crowd.time;
    Sighting news = {.actor = sighting->actor.id,
                     .position = sighting->position,
                     .velocity = vec2_of(sighting->velocity),
                     .known_at = now,
                     .awareness = sighting->awareness,
                     .height = (subject ? subject : found)->settings.height,
                     .stance = sighting->stance,
                     .sense = sighting->sense};
    Sighting *kept = srt_mind_learn(&world->tactics, mind, &news);
    if (kept) {
        kept->visible = kept->chest_seen = sighting->visible;
        kept->seen_at = sighting->visible ? now : kept->seen_at;
    }
    return SORTIE_OK;
}
