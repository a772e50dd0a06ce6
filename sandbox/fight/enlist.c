// Telling the library who is on which side, who fights, and what they know to begin with.
#include "sandbox/state.h"

sortie_actor sandbox_actor_of(const Sandbox *sandbox, uint32_t number) {
    const Body *body = &sandbox->bodies[number];
    return (sortie_actor){number < sandbox->scenario->player_count ? body->player.id : body->agent.id};
}

const ScenarioArms *sandbox_arms_of(const Sandbox *sandbox, uint32_t number) {
    const Scenario *scenario = sandbox->scenario;
    return number < scenario->player_count ? &scenario->players[number].arms
                                           : &scenario->npcs[number - scenario->player_count].arms;
}

bool sandbox_is_hostile(const Sandbox *sandbox, uint32_t number, uint32_t other) {
    const Body *own = &sandbox->bodies[number], *theirs = &sandbox->bodies[other];
    sortie_relation relation = SORTIE_NEUTRAL;
    sortie_faction_get_relation(sandbox->world, own->combatant.faction, theirs->combatant.faction, &relation, NULL);
    bool takes_part = other < sandbox->scenario->player_count || theirs->combatant.is_fighter ||
                      sandbox_arms_of(sandbox, other)->faction[0];
    return number != other && theirs->alive && takes_part && relation == SORTIE_HOSTILE;
}

sortie_status sandbox_set_relation(Sandbox *sandbox, const ScenarioRelation *relation, sortie_error *error) {
    uint32_t first = 0, second = 0;
    SANDBOX_TRY(sortie_faction_find_or_add(sandbox->world, relation->first, &first, error));
    SANDBOX_TRY(sortie_faction_find_or_add(sandbox->world, relation->second, &second, error));
    SANDBOX_TRY(sortie_faction_set_relation(sandbox->world, first, second, relation->relation, error));
    return sortie_faction_set_relation(sandbox->world, second, first, relation->relation, error);
}

static sortie_status set_regard(Sandbox *sandbox, const ScenarioRegard *regard, sortie_error *error) {
    uint32_t faction = 0, other = 0;
    SANDBOX_TRY(sortie_faction_find_or_add(sandbox->world, regard->faction, &faction, error));
    SANDBOX_TRY(sortie_faction_find_or_add(sandbox->world, regard->other, &other, error));
    return sortie_faction_set_regard(sandbox->world, faction, other, regard->strength, error);
}

sortie_status sandbox_open_fight(Sandbox *sandbox, sortie_error *error) {
    const Scenario *scenario = sandbox->scenario;
    SANDBOX_TRY(
        sortie_encounter_configure(sandbox->world, (sortie_encounter){0}, &scenario->encounter.settings, error));
    sortie_pack_settings pack = scenario->pack;
    pack.roles = scenario->encounter.pack_roles;
    SANDBOX_TRY(sortie_pack_configure(sandbox->world, &pack, error));
    SANDBOX_TRY(sortie_combat_configure(sandbox->world, &scenario->combat, error));
    SANDBOX_TRY(sortie_perception_configure(sandbox->world, &scenario->perception, error));
    SANDBOX_TRY(sortie_squads_configure(sandbox->world, &scenario->squads, error));
    for (uint32_t i = 0; i < scenario->regard_count; i++)
        SANDBOX_TRY(set_regard(sandbox, &scenario->regards[i], error));
    for (uint32_t i = 0; i < scenario->relation_count; i++)
        SANDBOX_TRY(sandbox_set_relation(sandbox, &scenario->relations[i], error));
    return SORTIE_OK;
}

static sortie_status add_fighter(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    Body *body = &sandbox->bodies[number];
    sortie_senses senses = npc->fighter.senses;
    senses.range = senses.range < 0 ? npc->arms.type.sight_range : senses.range;
    SANDBOX_TRY(sortie_agent_set_senses(sandbox->world, body->agent, &senses, error));
    sortie_fighter_settings settings;
    sortie_fighter_settings_init(&settings);
    settings.faction = body->combatant.faction;
    settings.facing = npc->fighter.facing;
    settings.type = npc->arms.type;
    settings.joins_squads = npc->fighter.squad;
    settings.stays_put = npc->fighter.stays_put;
    SANDBOX_TRY(npc->is_hunter && sandbox->hunt ? hunt_enlist(sandbox->hunt, body->agent, &settings, error)
                                                : sortie_fighter_add(sandbox->world, body->agent, &settings, error));
    body->combatant.is_fighter = true;
    SANDBOX_TRY(sortie_fighter_set_zone(sandbox->world, body->agent, &npc->fighter.zone, error));
    return npc->arms.health < 1 ? sandbox_wound(sandbox, number, NOBODY, 0, error) : SORTIE_OK;
}

sortie_status sandbox_enlist(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioArms *arms = sandbox_arms_of(sandbox, number);
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    Combatant *combatant = &sandbox->bodies[number].combatant;
    *combatant = (Combatant){.faction = npc ? SORTIE_FACTION_NPCS : SORTIE_FACTION_PLAYERS,
                             .health = arms->health,
                             .random = sandbox->scenario->seed * sandbox->body_count + number,
                             .quarry = NOBODY};
    if (!npc)
        combatant->conduct = sandbox->scenario->players[number].conduct;
    if (arms->faction[0]) {
        SANDBOX_TRY(sortie_faction_find_or_add(sandbox->world, arms->faction, &combatant->faction, error));
        SANDBOX_TRY(
            sortie_actor_set_faction(sandbox->world, sandbox_actor_of(sandbox, number), combatant->faction, error));
    }
    return npc && scenario_npc_fights(sandbox->scenario, npc) ? add_fighter(sandbox, number, error) : SORTIE_OK;
}

// A mind keeps the nearest of those that it is told of.
sortie_status sandbox_alert(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const Body *body = &sandbox->bodies[number];
    for (uint32_t other = 0; other < sandbox->body_count && body->alive && body->combatant.is_fighter; other++) {
        if (!sandbox_is_hostile(sandbox, number, other))
            continue;
        sortie_sighting sighting;
        sortie_sighting_init(&sighting);
        sighting.actor = sandbox_actor_of(sandbox, other);
        sighting.position = sandbox->bodies[other].location.position;
        sighting.visible = sandbox_is_clear(sandbox, sandbox_part_of(sandbox, number, EYE_HEIGHT),
                                            sandbox_part_of(sandbox, other, EYE_HEIGHT)) &&
                           distance_between(body->location.position, sighting.position) <
                               sandbox_arms_of(sandbox, number)->type.sight_range;
        SANDBOX_TRY(sortie_agent_tell(sandbox->world, body->agent, &sighting, error));
    }
    return SORTIE_OK;
}

sortie_status sandbox_report_fight(Sandbox *sandbox, sortie_error *error) {
    for (uint32_t number = 0; number < sandbox->body_count; number++) {
        const Body *body = &sandbox->bodies[number];
        const ScenarioNpc *npc = sandbox->actors[number].npc;
        if (npc && npc->type == SCENARIO_CHASER && (sandbox->steps + number) % SANDBOX_STEPS_PER_SECOND == 0)
            SANDBOX_TRY(sandbox_alert(sandbox, number, error));
        if (npc || !body->alive)
            continue;
        sortie_posture posture;
        sortie_posture_init(&posture);
        posture.actor = sandbox_actor_of(sandbox, number);
        posture.stance = body->combatant.stance;
        posture.aim = body->combatant.aim;
        SANDBOX_TRY(sortie_actors_report_postures(sandbox->world, &posture, 1, sizeof posture, error));
    }
    return SORTIE_OK;
}
