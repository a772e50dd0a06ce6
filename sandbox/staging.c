#include "sandbox/stage.h"

#include <stdio.h>

enum { CANDIDATES_PER_NPC = 6 };
static const double chaser_speed = 4;                    // against the player's 3
static const double seconds_to_settle = 15;              // after the last chaser could have arrived
static const double pack_spacing = 3, fight_spacing = 6; // in radii
static const double battle_distance = 0.7;               // the share of the span between the two sides
static const double camp_radius = 0.2;                   // and from the middle of each to its rim

static sortie_status direct_chase(Stage *stage, const void *wishes, sortie_error *error) {
    Staged *chase = stage->staged;
    uint32_t chasers = (uint32_t)fmin(*(const uint32_t *)wishes, stage->room);
    double length = 0, longest = 0;
    stage->spacing = pack_spacing;
    chase->route[0] = chase->route[1] = stage->clearing.position;
    SANDBOX_TRY(
        stage_find_spot(stage, stage->clearing, stage->span, STAGE_SPOT_CANDIDATES, &chase->route[0], &length, error));
    chase->player.route_count = COUNT_OF(chase->route);
    chase->scenario.player_count = 1;
    double route_seconds = isinf(length) ? 0 : length / chase->player.speed;
    for (uint32_t attempt = 0; attempt < 2 * chasers && chase->scenario.npc_count < chasers; attempt++) {
        sortie_vec3 start = stage->clearing.position;
        SANDBOX_TRY(stage_find_spot(stage, stage->clearing, stage->span, CANDIDATES_PER_NPC, &start, &length, error));
        if (isinf(length))
            continue;
        ScenarioNpc *npc = stage_add_npc(stage, "chaser", start);
        npc->type = SCENARIO_CHASER;
        npc->speed = (float)chaser_speed;
        longest = fmax(longest, length);
    }
    chase->scenario.seconds = ceil(route_seconds + longest / chaser_speed + seconds_to_settle);
    return SORTIE_OK;
}

sortie_status staging_plan_chase(const sortie_map *map, uint32_t chasers, uint64_t seed, Staged **chase,
                                 sortie_error *error) {
    if (chasers > STAGING_MAX_NPCS)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "chasers must be at most %d", STAGING_MAX_NPCS);
    return stage_set(map, seed, direct_chase, &chasers, chase, error);
}

// The camp widens where it is too small for them.
static sortie_status pitch_camp(Stage *stage, const FightCast *cast, const char *faction, sortie_vec3 middle,
                                uint32_t count, sortie_error *error) {
    static const char *const mixed[] = {"rifleman", "pistol",     "rifleman", "grenadier",
                                        "rifleman", "shotgunner", "rifleman", "heavy"};
    double radius = camp_radius * stage->span;
    for (uint32_t attempt = 0, placed = 0;
         attempt < 4 * count && placed < count && stage->staged->scenario.npc_count < stage->room; attempt++) {
        sortie_vec3 start = middle;
        double length = 0;
        SANDBOX_TRY(stage_find_spot(stage, location_at(middle), random_draw(&stage->random, radius / 2, radius),
                                    CANDIDATES_PER_NPC, &start, &length, error));
        if (isinf(length)) {
            radius += stage->spacing * stage->body_radius / 2;
            continue;
        }
        ScenarioNpc *npc = stage_add_npc(stage, faction, start);
        npc->type = SCENARIO_FIGHTER;
        snprintf(npc->arms.faction, sizeof npc->arms.faction, "%s", faction);
        SANDBOX_TRY(sortie_type_get_built_in(cast->type[0] ? cast->type : mixed[placed % COUNT_OF(mixed)],
                                             &npc->arms.type, error));
        npc->fighter.squad = faction[0] == 'r' ? cast->red_squads : cast->blue_squads;
        placed++;
    }
    return SORTIE_OK;
}

static sortie_status direct_fight(Stage *stage, const void *wishes, sortie_error *error) {
    const FightCast *cast = wishes;
    Staged *fight = stage->staged;
    sortie_vec3 near = stage->clearing.position, far = near;
    double length = 0;
    stage->spacing = fight_spacing;
    if (cast->blues > 0)
        SANDBOX_TRY(stage_find_spot(stage, stage->clearing, battle_distance * stage->span / 2, CANDIDATES_PER_NPC,
                                    &near, &length, error));
    SANDBOX_TRY(stage_find_spot(stage, location_at(near), battle_distance * stage->span, STAGE_SPOT_CANDIDATES, &far,
                                &length, error));
    fight->route[0] = near;
    fight->player.route_count = 1;
    fight->player.invulnerable = true;
    fight->player.conduct = cast->conduct;
    fight->scenario.player_count = cast->has_player;
    fight->scenario.encounter.alerted = true;
    if (cast->blues > 0)
        snprintf(fight->player.arms.faction, sizeof fight->player.arms.faction, "blue");
    SANDBOX_TRY(pitch_camp(stage, cast, "red", far, cast->reds, error));
    return pitch_camp(stage, cast, "blue", near, cast->blues, error);
}

sortie_status staging_plan_fight(const sortie_map *map, const FightCast *cast, uint64_t seed, Staged **fight,
                                 sortie_error *error) {
    if ((uint64_t)cast->reds + cast->blues > STAGING_MAX_NPCS)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "fighters must be at most %d in all", STAGING_MAX_NPCS);
    return stage_set(map, seed, direct_fight, cast, fight, error);
}
