// The keys for companions and for the cargo hunt.
#include "config/fight/fight.h"

#define MOST_LENGTH 1000
#define MOST_SECONDS 3600

typedef sortie_companion_settings Settings;

const char *const config_companion_modes[] = {[SORTIE_COMPANION_TIGHT] = "tight",
                                              [SORTIE_COMPANION_LOOSE] = "loose",
                                              [SORTIE_COMPANION_FOLLOWS] = "follows",
                                              NULL};

static bool read_lair(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    Settings *settings = value;
    settings->has_lair = true;
    return config_read_position(document, node, field, &settings->lair);
}

static const ConfigField companion_fields[] = {
    {CONFIG_KEY(Settings, mode), .read = config_read_choice, .words = config_companion_modes},
    {CONFIG_KEY(Settings, sneaks), .read = config_read_switch},
    {CONFIG_KEY(Settings, is_discreet), .read = config_read_switch},
    {CONFIG_KEY(Settings, can_be_carried), .read = config_read_switch},
    {.key = "lair", .read = read_lair},
    {CONFIG_NUMBER(Settings, tight_distance, 0, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, least_distance, 0, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, most_distance, 0, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, leash, 1, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, sneaking_leash, 1, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, enemy_distance, 0, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, line_width, 0, MOST_LENGTH)},
    {CONFIG_NUMBER(Settings, review_time, 0, MOST_SECONDS)},
    {CONFIG_NUMBER(Settings, carrying_pace, 0, 1)},
    {CONFIG_NUMBER(Settings, respite, 0, MOST_SECONDS)},
    {CONFIG_NUMBER(Settings, squeeze_time, 0, MOST_SECONDS)},
    {0},
};

// A mode alone, or a mapping.
bool config_read_companion(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    ScenarioNpc *npc = value;
    npc->is_companion = true;
    if (npc->type == SCENARIO_CHASER || npc->is_hunter || npc->has_goal || npc->task_count > 0)
        return config_fail(document, node, "a companion goes with the player, and takes no goal, routine or hunt");
    return node->kind == CONFIG_MAPPING
               ? config_read(document, node, &(ConfigSchema){.fields = companion_fields}, &npc->companion)
               : config_read_choice(document, node, &companion_fields[0], &npc->companion.mode);
}

static bool read_territory(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_zone zone = {0};
    bool read = config_read_zone(document, node, field, &zone);
    *(sortie_region *)value = zone.region;
    return read && (!zone.follows || config_fail(document, node, "a territory stays where it is"));
}

bool config_read_hunt(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    static const ConfigField fields[] = {
        {CONFIG_KEY(HuntSettings, territory), .read = read_territory, .required = true},
        {CONFIG_KEY(HuntSettings, home), .read = config_read_position, .required = true},
        {CONFIG_NUMBER(HuntSettings, cargo, 0, HUNT_MAX_CARGO)},
        {CONFIG_NUMBER(HuntSettings, party, 0, HUNT_MAX_HUNTERS)},
        {CONFIG_NUMBER(HuntSettings, ping_interval, 1, MOST_SECONDS)},
        {CONFIG_NUMBER(HuntSettings, sweep_radius, 2, 50)},
        {CONFIG_NUMBER(HuntSettings, pursuit, 0, MOST_LENGTH)},
        {0},
    };
    Scenario *scenario = value;
    scenario->has_hunt = true;
    scenario->hunt = hunt_default_settings();
    return config_read(document, node, &(ConfigSchema){.fields = fields}, &scenario->hunt);
}
