// Reads the keys of a scenario that are about fighting. docs/encounters.md describes them.
#ifndef SORTIE_CONFIG_FIGHT_FIGHT_H
#define SORTIE_CONFIG_FIGHT_FIGHT_H

#include "config/markup/form.h"
#include "sandbox/scenario.h"

// A row for a name that is kept in an array.
#define CONFIG_FIXED_TEXT_AS(key, Type, member)                                                                        \
    CONFIG_KEY_AS(key, Type, member), .read = config_read_name, .item_size = sizeof((Type *)0)->member

typedef struct ConfigTypes {
    sortie_type *items;
    uint32_t count;
} ConfigTypes;

// types.c. Each may build on the built-in ones and those before it.
ConfigRead config_read_types; // ConfigTypes

// Reads `node` as the name of one of those.
bool config_read_type_name(ConfigDocument *document, const ConfigNode *node, const ConfigTypes *types,
                           sortie_type *type);

// settings.c
extern const ConfigField config_encounter_fields[]; // of sortie_encounter_settings
extern const ConfigSchema config_combat_schema, config_perception_schema, config_senses_schema, config_relation_schema;
extern const ConfigSchema config_squad_schema, config_regard_schema;
extern const ConfigSchema config_pack_schema;
ConfigRead config_read_encounter; // ScenarioEncounter
ConfigRead config_read_zone;      // sortie_zone

// escort.c
ConfigRead config_read_companion; // ScenarioNpc
ConfigRead config_read_hunt;      // Scenario
extern const char *const config_companion_modes[];

// cues.c
bool config_read_cue(ConfigDocument *document, const ConfigNode *node, CueKind kind, ScenarioEvent *event);
extern const char *const config_tactics[];

// Rows for a ScenarioConduct.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses
#define CONFIG_CONDUCT_FIELDS(Type, member)                                                                            \
    {CONFIG_KEY_AS("tactic", Type, member.tactic), .read = config_read_choice, .words = config_tactics},               \
    {CONFIG_KEY_AS("shoots", Type, member.shoots), .read = config_read_switch},                                        \
    {CONFIG_KEY_AS("crouches", Type, member.crouches), .read = config_read_switch}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif
