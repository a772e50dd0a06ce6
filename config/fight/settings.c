// The settings of a fight. Their keys are the names of the library's fields.
#include "config/fight/fight.h"

#include "config/labels.h"

#define MOST_LENGTH 1000
#define MOST_SECONDS 3600
#define MOST_RATIO 1000
#define MOST_COUNT 1e6

#define COUNT(Type, member)                                                                                            \
    { CONFIG_NUMBER(Type, member, 0, MOST_COUNT) }
#define TIME(Type, member)                                                                                             \
    { CONFIG_NUMBER(Type, member, 0, MOST_SECONDS) }
#define LENGTH(Type, member)                                                                                           \
    { CONFIG_NUMBER(Type, member, 0, MOST_LENGTH) }
#define SHARE(Type, member)                                                                                            \
    { CONFIG_NUMBER(Type, member, 0, 1) }

typedef sortie_encounter_settings Rules;

// One who gives a limit means it for the whole side, unless they say otherwise.
static bool read_max_shooters(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    Rules *rules = (void *)((char *)value - field->offset);
    rules->count_by_target = false;
    return config_read_uint32(document, node, field, &rules->max_shooters);
}

// clang-format off
#define ENCOUNTER_FIELDS                                                                                               \
    COUNT(Rules, engagers), COUNT(Rules, ambushers), TIME(Rules, replace_delay), LENGTH(Rules, alert_range),           \
    LENGTH(Rules, ambush_distance), LENGTH(Rules, spring_distance), COUNT(Rules, min_shooters),                        \
    {CONFIG_KEY(Rules, max_shooters), .read = read_max_shooters, .most = MOST_COUNT},                                  \
    {CONFIG_KEY(Rules, count_by_target), .read = config_read_switch}, TIME(Rules, shooter_time),                       \
    TIME(Rules, handover_time), LENGTH(Rules, confront_distance), SHARE(Rules, accuracy_floor),                        \
    TIME(Rules, ramp_time), LENGTH(Rules, ramp_reset), TIME(Rules, advance_time), TIME(Rules, stale_time),             \
    LENGTH(Rules, camp_radius), TIME(Rules, grenade_time), LENGTH(Rules, blast_radius), TIME(Rules, flank_time),       \
    SHARE(Rules, min_flank_rating), LENGTH(Rules, sniping_distance), TIME(Rules, sniping_time),                        \
    LENGTH(Rules, slip_distance), TIME(Rules, search_time), LENGTH(Rules, search_radius),                              \
    TIME(Rules, detour_interval), TIME(Rules, turn_interval)
// clang-format on

const ConfigField config_encounter_fields[] = {ENCOUNTER_FIELDS, {0}};

bool config_read_encounter(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    _Static_assert(offsetof(ScenarioEncounter, settings) == 0, "the rows of the settings serve for the whole");
    static const ConfigField fields[] = {
        {CONFIG_KEY(ScenarioEncounter, pack_roles), .read = config_read_switch},
        {CONFIG_KEY(ScenarioEncounter, alerted), .read = config_read_switch},
        ENCOUNTER_FIELDS,
        {0},
    };
    return config_read(document, node, &(ConfigSchema){.fields = fields}, value);
}

static const ConfigField combat_fields[] = {
    {CONFIG_NUMBER(sortie_combat_settings, query_budget, 1, MOST_COUNT)},
    {CONFIG_NUMBER(sortie_combat_settings, fighters_per_query, 1, MOST_COUNT)},
    TIME(sortie_combat_settings, post_dwell),
    LENGTH(sortie_combat_settings, still_distance),
    TIME(sortie_combat_settings, review_interval),
    TIME(sortie_combat_settings, reaction_time),
    TIME(sortie_combat_settings, peek_time),
    TIME(sortie_combat_settings, glance_interval),
    TIME(sortie_combat_settings, suppress_time),
    LENGTH(sortie_combat_settings, friend_margin),
    TIME(sortie_combat_settings, offer_time),
    {CONFIG_NUMBER(sortie_combat_settings, advance_stride, 3, MOST_LENGTH)},
    LENGTH(sortie_combat_settings, guard_radius),
    {CONFIG_NUMBER(sortie_combat_settings, walking_pace, 0.05, 1)},
    TIME(sortie_combat_settings, inspect_time),
    LENGTH(sortie_combat_settings, elbow_room),
    TIME(sortie_combat_settings, least_dwell),
    SHARE(sortie_combat_settings, pinned_accuracy),
    {0},
};
const ConfigSchema config_combat_schema = {.fields = combat_fields};

static const ConfigField squad_fields[] = {
    LENGTH(sortie_squad_settings, merge_distance),
    LENGTH(sortie_squad_settings, split_distance),
    LENGTH(sortie_squad_settings, lane_width),
    LENGTH(sortie_squad_settings, neutral_depth),
    LENGTH(sortie_squad_settings, enemy_depth),
    LENGTH(sortie_squad_settings, slack),
    LENGTH(sortie_squad_settings, big_shift),
    LENGTH(sortie_squad_settings, cluster_distance),
    LENGTH(sortie_squad_settings, sprint_speed),
    LENGTH(sortie_squad_settings, ally_range),
    LENGTH(sortie_squad_settings, holding_range),
    LENGTH(sortie_squad_settings, leash),
    LENGTH(sortie_squad_settings, home_pull),
    TIME(sortie_squad_settings, window),
    TIME(sortie_squad_settings, flanker_grace),
    TIME(sortie_squad_settings, casualty_time),
    TIME(sortie_squad_settings, recovery_time),
    {CONFIG_NUMBER(sortie_squad_settings, panic_ratio, 0, MOST_RATIO)},
    {CONFIG_NUMBER(sortie_squad_settings, worried_ratio, 0, MOST_RATIO)},
    {CONFIG_NUMBER(sortie_squad_settings, confident_ratio, 0, MOST_RATIO)},
    {CONFIG_NUMBER(sortie_squad_settings, heroic_ratio, 0, MOST_RATIO)},
    {CONFIG_NUMBER(sortie_squad_settings, player_strength, 0, MOST_RATIO)},
    {CONFIG_NUMBER(sortie_squad_settings, player_sway, 1, MOST_RATIO)},
    {CONFIG_NUMBER(sortie_squad_settings, bound_length, 1, MOST_LENGTH)},
    {CONFIG_NUMBER(sortie_squad_settings, big_turn, 0, 180)},
    SHARE(sortie_squad_settings, cluster_share),
    SHARE(sortie_squad_settings, severe_wound),
    {0},
};
const ConfigSchema config_squad_schema = {.fields = squad_fields};

static const ConfigField regard_fields[] = {
    {CONFIG_FIXED_TEXT_AS("faction", ScenarioRegard, faction), .required = true},
    {CONFIG_FIXED_TEXT_AS("sees", ScenarioRegard, other), .required = true},
    {CONFIG_NUMBER_AS("as", ScenarioRegard, strength, 0, MOST_RATIO), .required = true},
    {0},
};
const ConfigSchema config_regard_schema = {.fields = regard_fields};

static const ConfigField pack_fields[] = {
    LENGTH(sortie_pack_settings, ring_gap),
    LENGTH(sortie_pack_settings, spacing),
    TIME(sortie_pack_settings, lead_time),
    LENGTH(sortie_pack_settings, replan_distance),
    SHARE(sortie_pack_settings, attackers),
    SHARE(sortie_pack_settings, ambushers),
    {CONFIG_NUMBER(sortie_pack_settings, deal_interval, 0.2, MOST_SECONDS)},
    TIME(sortie_pack_settings, role_time),
    LENGTH(sortie_pack_settings, spring_distance),
    {CONFIG_NUMBER(sortie_pack_settings, ambush_distance, 1, MOST_LENGTH)},
    TIME(sortie_pack_settings, trail_time),
    LENGTH(sortie_pack_settings, trail_width),
    LENGTH(sortie_pack_settings, most_detour),
    TIME(sortie_pack_settings, patience),
    {0},
};

const ConfigSchema config_pack_schema = {.fields = pack_fields};

static const ConfigField perception_fields[] = {
    {CONFIG_KEY(sortie_perception_settings, concealing_areas), .read = config_read_areas},
    {CONFIG_NUMBER(sortie_perception_settings, lines_per_look, 1, SORTIE_MAX_SIGHTINGS)},
    {CONFIG_NUMBER(sortie_perception_settings, look_interval, 0.01, 10)},
    {CONFIG_NUMBER(sortie_perception_settings, suspicion, 0.01, 1)},
    {0},
};
const ConfigSchema config_perception_schema = {.fields = perception_fields};

static const ConfigField senses_fields[] = {
    LENGTH(sortie_senses, range),
    {CONFIG_NUMBER(sortie_senses, field_of_view, 0, 360)},
    LENGTH(sortie_senses, near_range),
    SHARE(sortie_senses, crouch_range),
    LENGTH(sortie_senses, grass_range),
    TIME(sortie_senses, notice_time),
    {CONFIG_NUMBER(sortie_senses, fade_time, 0.01, MOST_SECONDS)},
    TIME(sortie_senses, memory_time),
    {CONFIG_NUMBER(sortie_senses, hearing, 0, 10)},
    LENGTH(sortie_senses, share_range),
    {0},
};
const ConfigSchema config_senses_schema = {.fields = senses_fields};

static const char *const relations[] = {
    [SORTIE_HOSTILE] = "hostile", [SORTIE_NEUTRAL] = "neutral", [SORTIE_ALLIED] = "allied", NULL};

static const ConfigField relation_fields[] = {
    {CONFIG_FIXED_TEXT_AS("between", ScenarioRelation, first), .required = true},
    {CONFIG_FIXED_TEXT_AS("and", ScenarioRelation, second), .required = true},
    {CONFIG_KEY_AS("is", ScenarioRelation, relation), .read = config_read_choice, .words = relations, .required = true},
    {0},
};
const ConfigSchema config_relation_schema = {.fields = relation_fields};

typedef struct ZoneItem {
    MarkupForm form;
    sortie_bool follows;
} ZoneItem;

bool config_read_zone(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    static const ConfigField fields[] = {
        MARKUP_FORM_FIELDS(ZoneItem, form), {CONFIG_KEY(ZoneItem, follows), .read = config_read_switch}, {0}};
    sortie_zone *zone = value;
    ZoneItem item = {0};
    if (!config_read(document, node, &(ConfigSchema){.fields = fields}, &item))
        return false;
    zone->follows = item.follows;
    return markup_make_region(document, node, &item.form, &zone->region);
}
