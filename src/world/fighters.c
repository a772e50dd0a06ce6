// The public calls for fighters and their skills.
#include "world/world.h"

#include "agent/settings.h"
#include "base/name.h"

sortie_status srt_world_find_fighter(const sortie_world *world, sortie_agent agent, Fighter **fighter,
                                     sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    *fighter = combat_fighter(&world->combat, agent.id);
    return *fighter ? SORTIE_OK
                    : FAIL(error, SORTIE_ERROR_STATE, "the agent is no fighter; make it one with sortie_fighter_add");
}

void sortie_fighter_settings_init(sortie_fighter_settings *settings) {
    *settings = (sortie_fighter_settings){.size = sizeof *settings, .faction = SORTIE_FACTION_NPCS};
    sortie_type_init(&settings->type);
}

sortie_status sortie_fighter_add(sortie_world *world, sortie_agent agent, const sortie_fighter_settings *settings,
                                 sortie_error *error) {
    Agent *found;
    sortie_fighter_settings defaults;
    sortie_fighter_settings_init(&defaults);
    settings = settings ? settings : &defaults;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_type_check(&settings->type, error));
    TRY(srt_check_range("settings.faction", settings->faction, 0, SORTIE_FACTION_COUNT - 1, error));
    TRY(srt_check_position("settings.facing", settings->facing, error));
    TRY(srt_world_find_encounter(world, settings->encounter, NULL, error));
    if (!srt_combat_enlist(&world->combat, found, settings))
        return FAIL_MEMORY(error);
    srt_packs_leave(&world->packs, &world->crowd, agent.id);
    return SORTIE_OK;
}

sortie_status sortie_fighter_remove(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, agent, &fighter, error));
    srt_combat_discharge(&world->combat, agent.id);
    return SORTIE_OK;
}

sortie_status sortie_fighter_set_zone(sortie_world *world, sortie_agent agent, const sortie_zone *zone,
                                      sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, agent, &fighter, error));
    if (zone) {
        TRY(srt_zone_check(zone, error));
        fighter->zone = *zone;
    } else {
        sortie_zone_init(&fighter->zone);
    }
    fighter->order.serial++;
    fighter->order.errand = ERRAND_NONE;
    srt_encounters_recast(&world->combat, fighter);
    return SORTIE_OK;
}

void sortie_fighter_state_init(sortie_fighter_state *state) {
    *state = (sortie_fighter_state){.size = sizeof *state};
}

sortie_status sortie_fighter_get_state(const sortie_world *world, sortie_agent agent, sortie_fighter_state *state,
                                       sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, agent, &fighter, error));
    TRY(CHECK_STRUCT(state, error));
    srt_fighter_describe(&world->combat, fighter, state);
    return SORTIE_OK;
}

void sortie_harm_init(sortie_harm *harm) {
    *harm = (sortie_harm){.size = sizeof *harm, .health = 1};
}

sortie_status sortie_harm_report(sortie_world *world, const sortie_harm *harm, sortie_error *error) {
    Agent *body;
    TRY(CHECK_STRUCT(harm, error));
    TRY(srt_check_range("harm.health", harm->health, 0, 1, error));
    TRY(srt_world_find_actor(world, harm->victim, &body, error));
    if (harm->attacker.id)
        TRY(srt_world_find_actor(world, harm->attacker, &body, error));
    srt_combat_take_harm(&world->combat, harm);
    return SORTIE_OK;
}

void sortie_hazard_init(sortie_hazard *hazard) {
    *hazard = (sortie_hazard){.size = sizeof *hazard, .radius = 5, .seconds = 3};
}

sortie_status sortie_hazard_report(sortie_world *world, const sortie_hazard *hazard, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_STRUCT(hazard, error));
    TRY(srt_check_position("hazard.position", hazard->position, error));
    TRY(srt_check_range("hazard.radius", hazard->radius, 0, MOST_LENGTH, error));
    TRY(srt_check_range("hazard.seconds", hazard->seconds, 0, MOST_TIME, error));
    Hazard kept = {hazard->position, hazard->radius, world->crowd.time + hazard->seconds};
    return ARRAY_PUSH(&world->host, world->combat.hazards, kept) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_query_define_built_in(sortie_world *world, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    return srt_stock_queries_define(&world->tactics) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_combat_configure(sortie_world *world, const sortie_combat_settings *settings,
                                      sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_combat_check_settings(settings, error));
    world->combat.settings = *settings;
    return SORTIE_OK;
}

sortie_status sortie_skill_register(sortie_world *world, const sortie_skill *skill, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_STRUCT(skill, error));
    TRY(name_check("skill.name", skill->name, sizeof skill->name, error));
    TRY(CHECK_POINTER(skill->run, error));
    OwnSkill *own = srt_registry_enter(&world->host, &world->combat.own_skills, name_hash(skill->name));
    if (!own)
        return FAIL_MEMORY(error);
    own->skill = *skill;
    return SORTIE_OK;
}

sortie_status sortie_fighter_set_role(sortie_world *world, sortie_agent agent, const char *role, sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, agent, &fighter, error));
    const OwnSkill *own = role ? registry_get(&world->combat.own_skills, name_hash(role)) : NULL;
    if (role && (!own || !own->skill.is_role))
        return FAIL(error, SORTIE_ERROR_STATE, "no role named \"%.40s\" is registered", role);
    name_copy(fighter->own_role, sizeof fighter->own_role, role ? role : "");
    srt_encounters_recast(&world->combat, fighter);
    return SORTIE_OK;
}

sortie_status sortie_behaviour_push(sortie_world *world, sortie_agent agent, const sortie_behaviour *behaviour,
                                    sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, agent, &fighter, error));
    TRY(srt_behaviour_check(behaviour, error));
    if (behaviour->kind == SORTIE_BEHAVIOUR_TAKE_COVER &&
        !registry_get(&world->tactics.queries.definitions, name_hash(behaviour->query)))
        return FAIL(error, SORTIE_ERROR_STATE, "the query %s is not defined", behaviour->query);
    // Taking cover pushes a move of its own.
    if (fighter->plan.depth >= SORTIE_MAX_BEHAVIOURS - 1)
        return FAIL(error, SORTIE_ERROR_LIMIT, "a skill may stack at most %d behaviours", SORTIE_MAX_BEHAVIOURS - 1);
    srt_self_push(&(Self){.fighter = fighter, .now = world->crowd.time}, behaviour->kind)->behaviour = *behaviour;
    return SORTIE_OK;
}

sortie_status sortie_behaviours_clear(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, agent, &fighter, error));
    fighter->plan.depth = 0;
    return SORTIE_OK;
}
