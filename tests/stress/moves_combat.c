// Random fighters, and orders for their directors.
#include "stress/caller.h"

#define ANY_ENCOUNTER HANDLE(encounter, ENCOUNTER)

static void add_fighter(Caller *caller) {
    DECLARE(fighter_settings, settings);
    READ(sortie_type_get_built_in(sortie_type_get_built_in_name(caller_whole(caller, 0, 7)), NEEDED(&settings.type),
                                  ERROR));
    DECLARE(type, other);
    SPOIL(other);
    READ(sortie_type_mix(&settings.type, NEEDED(&other), ERROR));
    settings.faction = caller_below(caller, 3);
    settings.joins_squads = (sortie_bool)caller_below(caller, 2);
    SPOIL(settings);
    settings.encounter = ANY_ENCOUNTER;
    CHANGE(sortie_fighter_add(WORLD, ANY_AGENT, &settings, ERROR));
}

static void remove_fighter(Caller *caller) {
    CHANGE(sortie_fighter_remove(WORLD, ANY_AGENT, ERROR));
}

static void look_at_fighter(Caller *caller) {
    DECLARE(fighter_state, fighter);
    READ(sortie_fighter_get_state(WORLD, ANY_AGENT, NEEDED(&fighter), ERROR));
    DECLARE(squad_state, squad);
    READ(sortie_squad_get_state(WORLD, ANY_AGENT, NEEDED(&squad), ERROR));
    DECLARE(companion_state, companion);
    READ(sortie_companion_get_state(WORLD, ANY_AGENT, NEEDED(&companion), ERROR));
    READ(sortie_pack_get_role(WORLD, ANY_AGENT, NEEDED(&(sortie_pack_role){0}), ERROR));
    assert_finite(fighter.accuracy + fighter.health + squad.ratio + squad.width + squad.neutral_depth);
    assert_finite_vector(vec3_add(vec3_add(fighter.post, companion.destination), squad.direction));
}

static void confine(Caller *caller) {
    DECLARE(zone, zone);
    zone.follows = (sortie_bool)caller_below(caller, 2);
    zone.region = caller_region(caller);
    SPOIL(zone);
    CHANGE(sortie_fighter_set_zone(WORLD, ANY_AGENT, OPTIONAL(&zone), ERROR));
}

static void hurt(Caller *caller) {
    DECLARE(harm, harm);
    harm.health = (float)caller_below(caller, 4) / 3;
    SPOIL(harm);
    harm.attacker.id = caller_pick_loosely(caller, caller_below(caller, 2) ? AGENT : PLAYER);
    READ(sortie_terrain_get(WORLD, HANDLE(terrain, TERRAIN), NULL, NULL, ERROR));
    harm.victim = caller_pick_actor(caller);
    CHANGE(sortie_harm_report(WORLD, NEEDED(&harm), ERROR));
    DECLARE(hazard, hazard);
    hazard.position = caller_spot(caller);
    SPOIL(hazard);
    CHANGE(sortie_hazard_report(WORLD, NEEDED(&hazard), ERROR));
}

static sortie_behaviour pick_behaviour(Caller *caller) {
    sortie_behaviour behaviour;
    sortie_behaviour_init(&behaviour, (sortie_behaviour_kind)caller_below(caller, SORTIE_BEHAVIOUR_KIND_COUNT));
    behaviour.has_position = behaviour.fires = caller_below(caller, 4) > 0;
    behaviour.position = caller_spot(caller);
    SPOIL(behaviour);
    return behaviour;
}

static void direct(Caller *caller) {
    sortie_behaviour behaviour = pick_behaviour(caller);
    CHANGE(sortie_behaviour_push(WORLD, ANY_AGENT, NEEDED(&behaviour), ERROR));
    CHANGE(sortie_behaviours_clear(WORLD, ANY_AGENT, ERROR));
    CHANGE(sortie_fighter_set_role(WORLD, ANY_AGENT, OPTIONAL(caller_below(caller, 2) ? "rounds" : "meddle"), ERROR));
}

// From within the step, it does all that a skill may, and tries what it may not.
static void meddle(void *user, const sortie_skill_call *call) {
    Caller *caller = user;
    sortie_world *world = call->world;
    const Handles *agents = &caller->handles[AGENT];
    sortie_agent victim = {agents->given[caller_below(caller, agents->count)]};
    sortie_behaviour behaviour = pick_behaviour(caller);
    sortie_behaviour_push(world, call->agent, &behaviour, NULL);
    assert_int_equal(sortie_agent_remove(world, victim, NULL), SORTIE_ERROR_STATE);
    assert_int_equal(sortie_world_step(world, 0.1, NULL), SORTIE_ERROR_STATE);
    uint32_t choice = caller_below(caller, 40);
    if (choice == 0)
        sortie_fighter_remove(world, victim, NULL);
    else if (choice == 1)
        sortie_fighter_add(world, victim, NULL, NULL);
    else if (choice == 2)
        sortie_agent_set_senses(world, victim, NULL, NULL);
    else if (choice == 3)
        sortie_cover_register(world, victim, NULL, NULL);
    else if (choice == 4)
        sortie_behaviours_clear(world, victim, NULL);
    else if (choice == 5)
        sortie_fighter_set_role(world, victim, NULL, NULL);
}

static void register_skill(Caller *caller) {
    DECLARE(skill, skill);
    strcpy(skill.name, "meddle");
    skill.is_role = true;
    skill.priority = (int32_t)caller_whole(caller, 0, 1000);
    skill.run = meddle;
    skill.user = caller;
    READ(sortie_skill_register(WORLD, NEEDED(&skill), ERROR));
}

static void set_encounter(Caller *caller) {
    DECLARE(encounter_settings, settings);
    READ(sortie_encounter_get_settings(WORLD, ANY_ENCOUNTER, NEEDED(&settings), ERROR));
    settings.grenade_time = settings.flank_time = settings.stale_time = 1;
    SPOIL(settings);
    uint32_t choice = caller_below(caller, 3);
    if (choice == 0)
        ADD(encounter, ENCOUNTER, sortie_encounter_add(WORLD, OPTIONAL(&settings), NEEDED(&added), ERROR));
    else if (choice == 1)
        CHANGE(sortie_encounter_configure(WORLD, ANY_ENCOUNTER, NEEDED(&settings), ERROR));
    else
        REMOVE(encounter, ENCOUNTER, sortie_encounter_remove(WORLD, doomed, ERROR));
}

static void set_hard_point(Caller *caller) {
    DECLARE(hard_point_settings, settings);
    READ(sortie_hard_point_get(WORLD, HANDLE(hard_point, HARD_POINT), NEEDED(&settings), ERROR));
    READ(sortie_hard_point_find(WORLD, NEEDED("gate"), &(sortie_hard_point){0}, ERROR));
    settings.region = caller_region(caller);
    settings.least = caller_below(caller, 2);
    if (caller_below(caller, 3) == 0)
        settings.kill_zone = (sortie_kill_zone){settings.region.centre, caller_spot(caller), 3, 9, 3, 9};
    SPOIL(settings);
    settings.encounter.id = caller_pick_loosely(caller, ENCOUNTER);
    uint32_t choice = caller_below(caller, 4);
    if (choice == 0)
        REMOVE(hard_point, HARD_POINT, sortie_hard_point_remove(WORLD, doomed, ERROR));
    else if (choice == 1)
        CHANGE(sortie_hard_point_set(WORLD, HANDLE(hard_point, HARD_POINT), NEEDED(&settings), ERROR));
    else
        ADD(hard_point, HARD_POINT, sortie_hard_point_add(WORLD, NEEDED(&settings), &added, ERROR));
}

static void set_loop(Caller *caller) {
    Vec3 points[MOST_POINTS];
    DECLARE(loop_settings, settings);
    SPOIL(settings);
    settings.points = points;
    settings.point_count = caller_fill_points(caller, points, (Vec3){0}, 20);
    settings.encounter.id = caller_pick_loosely(caller, ENCOUNTER);
    if (caller_below(caller, 2))
        ADD(loop, LOOP, sortie_loop_add(WORLD, NEEDED(&settings), &added, ERROR));
    else
        REMOVE(loop, LOOP, sortie_loop_remove(WORLD, doomed, ERROR));
}

static void set_holding(Caller *caller) {
    DECLARE(holding_settings, settings);
    settings.kind = (sortie_holding_kind)caller_below(caller, 2);
    settings.region = caller_region(caller);
    SPOIL(settings);
    if (caller_below(caller, 2))
        ADD(holding, HOLDING, sortie_holding_add(WORLD, NEEDED(&settings), &added, ERROR));
    else
        REMOVE(holding, HOLDING, sortie_holding_remove(WORLD, doomed, ERROR));
}

static void chase(Caller *caller) {
    CHANGE(sortie_pack_chase(WORLD, ANY_AGENT, (sortie_player){caller_pick_loosely(caller, PLAYER)}, ERROR));
    if (caller_below(caller, 4))
        CHANGE(sortie_pack_add_ambush_spot(WORLD, caller_position(caller, 0), ERROR));
    else
        CHANGE(sortie_pack_clear_ambush_spots(WORLD, ERROR));
}

static void accompany(Caller *caller) {
    DECLARE(companion_settings, settings);
    settings.mode = (sortie_companion_mode)caller_below(caller, SORTIE_COMPANION_MODE_COUNT);
    SPOIL(settings);
    settings.player = HANDLE(player, PLAYER);
    CHANGE(sortie_companion_add(WORLD, ANY_AGENT, NEEDED(&settings), ERROR));
    CHANGE(sortie_companion_set_mode(WORLD, ANY_AGENT, (sortie_companion_mode)caller_whole(caller, 0, 3), ERROR));
    CHANGE(sortie_companion_rescue(WORLD, ANY_AGENT, ERROR));
}

static void configure(Caller *caller) {
    DECLARE(combat_settings, combat);
    SPOIL(combat);
    CHANGE(sortie_combat_configure(WORLD, NEEDED(&combat), ERROR));
    DECLARE(squad_settings, squads);
    SPOIL(squads);
    CHANGE(sortie_squads_configure(WORLD, NEEDED(&squads), ERROR));
    DECLARE(pack_settings, packs);
    packs.roles = caller_below(caller, 4) > 0;
    SPOIL(packs);
    CHANGE(sortie_pack_configure(WORLD, NEEDED(&packs), ERROR));
}

static Move *const MOVES[] = {add_fighter,    add_fighter,   add_fighter,    remove_fighter, look_at_fighter,
                              confine,        hurt,          hurt,           direct,         direct,
                              register_skill, set_encounter, set_hard_point, set_loop,       set_holding,
                              chase,          chase,         accompany,      configure};

const Moves COMBAT_MOVES = {MOVES, COUNT_OF(MOVES)};
