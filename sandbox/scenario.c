#include "sandbox/scenario.h"

#include <string.h>

Scenario scenario_default(void) {
    Scenario scenario = {.seconds = 60, .seed = 1};
    sortie_encounter_settings_init(&scenario.encounter.settings);
    sortie_pack_settings_init(&scenario.pack);
    sortie_combat_settings_init(&scenario.combat);
    sortie_perception_settings_init(&scenario.perception);
    sortie_squad_settings_init(&scenario.squads);
    return scenario;
}

ScenarioPlayer scenario_default_player(void) {
    ScenarioPlayer player = {.name = "player", .speed = 3, .arms.health = 1};
    sortie_type_init(&player.arms.type);
    return player;
}

ScenarioNpc scenario_default_npc(void) {
    sortie_agent_settings manner;
    sortie_agent_settings_init(&manner);
    ScenarioNpc npc = {.name = "npc",
                       .arms.health = 1,
                       .manner = manner,
                       .target = SCENARIO_NEAREST_PLAYER,
                       .speed = 3.5f,
                       .repeat = true,
                       .detail = SORTIE_DETAIL_BY_DISTANCE,
                       .body = {SCENARIO_AS_MAP, SCENARIO_AS_MAP, SCENARIO_AS_MAP, SCENARIO_AS_MAP}};
    sortie_type_init(&npc.arms.type);
    sortie_companion_settings_init(&npc.companion);
    sortie_zone_init(&npc.fighter.zone);
    sortie_senses_init(&npc.fighter.senses);
    npc.fighter.senses.range = -1;
    return npc;
}

bool scenario_npc_fights(const Scenario *scenario, const ScenarioNpc *npc) {
    for (uint32_t i = 0; i < scenario->npc_count && npc->type == SCENARIO_CHASER; i++)
        if ((scenario->npcs[i].type == SCENARIO_FIGHTER || scenario->npcs[i].is_companion) &&
            strcmp(scenario->npcs[i].arms.faction, npc->arms.faction) != 0)
            return true;
    return npc->type == SCENARIO_FIGHTER;
}

bool scenario_bakes_ahead(const Scenario *scenario) {
    bool player_walks = false;
    for (uint32_t player = 0; player < scenario->player_count; player++)
        player_walks |=
            scenario->players[player].route_count > 1 || scenario->players[player].conduct.tactic != TACTIC_STAND;
    return scenario->bubbles.radius == 0 || scenario->bubbles.coarse_graph || player_walks;
}
