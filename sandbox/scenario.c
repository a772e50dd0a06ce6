#include "sandbox/scenario.h"

Scenario scenario_default(void) {
    return (Scenario){.seconds = 60, .seed = 1};
}

ScenarioPlayer scenario_default_player(void) {
    return (ScenarioPlayer){.name = "player", .speed = 3};
}

ScenarioNpc scenario_default_npc(void) {
    sortie_agent_settings manner;
    sortie_agent_settings_init(&manner);
    return (ScenarioNpc){.name = "npc",
                         .manner = manner,
                         .target = SCENARIO_NEAREST_PLAYER,
                         .speed = 3.5f,
                         .repeat = true,
                         .detail = SORTIE_DETAIL_BY_DISTANCE,
                         .body = {SCENARIO_AS_MAP, SCENARIO_AS_MAP, SCENARIO_AS_MAP, SCENARIO_AS_MAP}};
}

bool scenario_bakes_ahead(const Scenario *scenario) {
    bool player_walks = false;
    for (uint32_t player = 0; player < scenario->player_count; player++)
        player_walks |= scenario->players[player].route_count > 1;
    return scenario->bubbles.radius == 0 || scenario->bubbles.coarse_graph || player_walks;
}
