// The events of a fight. Each reader gets the whole event.
#include "config/fight/fight.h"

#include "config/bodies.h"
#include "config/labels.h"

#include <string.h>

#define MOST_NPCS 1e6

const char *const config_tactics[] = {
    [TACTIC_STAND] = "stand", [TACTIC_CAMP] = "camp", [TACTIC_RUSH] = "rush", [TACTIC_CIRCLE] = "circle", NULL};

static bool read_fighter_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    const Scenario *scenario = ((const BodyContext *)document->context)->scenario;
    const uint32_t *number = value;
    return config_read_npc_name(document, node, field, value) &&
           (scenario_npc_fights(scenario, &scenario->npcs[*number - scenario->player_count]) ||
            config_fail(document, node, "\"%s\" does not fight; give it a type such as rifleman", node->text));
}

static bool read_player_goal(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ScenarioEvent *event = value;
    event->cue.has_goal = true;
    return config_read_position(document, node, field, &event->position);
}

static const ConfigField zone_fields[] = {
    {CONFIG_KEY_AS("name", ScenarioEvent, subject), .read = read_fighter_name, .required = true},
    {CONFIG_KEY_AS("zone", ScenarioEvent, cue.zone), .read = config_read_zone},
    {0},
};

static const ConfigField hard_point_fields[] = {
    {CONFIG_NAME(ScenarioEvent, cue.values.hard_point.name), .required = true},
    {CONFIG_KEY_AS("enabled", ScenarioEvent, cue.values.hard_point.enabled), .read = config_read_switch},
    {CONFIG_NUMBER_AS("least", ScenarioEvent, cue.values.hard_point.least, 0, MOST_NPCS)},
    {CONFIG_NUMBER_AS("most", ScenarioEvent, cue.values.hard_point.most, 0, MOST_NPCS)},
    {0},
};

static const ConfigField player_fields[] = {
    {CONFIG_KEY_AS("name", ScenarioEvent, subject), .read = config_read_player_name},
    {.key = "goal", .read = read_player_goal},
    {CONFIG_NUMBER_AS("speed", ScenarioEvent, cue.speed, 0.01, 100)},
    CONFIG_CONDUCT_FIELDS(ScenarioEvent, cue.values.conduct),
    {0},
};

static bool read_companion_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field,
                                void *value) {
    const Scenario *scenario = ((const BodyContext *)document->context)->scenario;
    return config_read_npc_name(document, node, field, value) &&
           (scenario->npcs[*(const uint32_t *)value - scenario->player_count].is_companion ||
            config_fail(document, node, "\"%s\" is not a companion", node->text));
}

static const ConfigField companion_fields[] = {
    {CONFIG_KEY_AS("name", ScenarioEvent, subject), .read = read_companion_name, .required = true},
    {CONFIG_KEY_AS("mode", ScenarioEvent, cue.mode), .read = config_read_choice, .words = config_companion_modes,
     .required = true},
    {0},
};

static const ConfigField noise_fields[] = {
    {CONFIG_KEY_AS("at", ScenarioEvent, position), .read = config_read_position, .required = true},
    {CONFIG_NUMBER_AS("range", ScenarioEvent, cue.range, 0, 1000)},
    {0},
};

static bool read_keys(ConfigDocument *document, const ConfigNode *node, ScenarioEvent *event) {
    switch (event->cue.kind) {
    case CUE_SET_ZONE:
        return config_read(document, node, &(ConfigSchema){.fields = zone_fields}, event);
    case CUE_SET_ENCOUNTER:
        return config_read(document, node, &(ConfigSchema){.fields = config_encounter_fields},
                           &event->cue.values.encounter);
    case CUE_SET_HARD_POINT:
        return config_read(document, node, &(ConfigSchema){.fields = hard_point_fields}, event);
    case CUE_SET_PLAYER:
        if (((const BodyContext *)document->context)->scenario->player_count == 0)
            return config_fail(document, node, "the scenario has no player");
        return config_read(document, node, &(ConfigSchema){.fields = player_fields}, event);
    case CUE_SET_RELATION:
        return config_read(document, node, &config_relation_schema, &event->cue.relation);
    case CUE_NOISE:
        return config_read(document, node, &(ConfigSchema){.fields = noise_fields}, event);
    case CUE_SET_COMPANION:
        return config_read(document, node, &(ConfigSchema){.fields = companion_fields}, event);
    case CUE_DROP_CARGO:
        if (!((const BodyContext *)document->context)->scenario->has_hunt)
            return config_fail(document, node, "there is no cargo without the scenario's \"hunters\"");
        return config_read_player_name(document, node, NULL, &event->subject);
    case CUE_KILL:
        return config_read_body_name(document, node, NULL, &event->subject);
    default:
        return read_fighter_name(document, node, NULL, &event->subject);
    }
}

// The keys are read over zeros and again over ones. The bytes that come out alike are those that were given.
bool config_read_cue(ConfigDocument *document, const ConfigNode *node, CueKind kind, ScenarioEvent *event) {
    ScenarioCue *cue = &event->cue;
    sortie_noise noise;
    sortie_noise_init(&noise);
    memset(cue, 0, sizeof *cue);
    cue->kind = kind;
    cue->range = noise.range;
    sortie_zone_init(&cue->zone);
    if (!read_keys(document, node, event))
        return false;
    unsigned char *given = memcpy(&cue->given, &cue->values, sizeof cue->given);
    const unsigned char *values = memset(&cue->values, UINT8_MAX, sizeof cue->values);
    bool read = read_keys(document, node, event);
    for (size_t i = 0; i < sizeof cue->given; i++)
        given[i] = given[i] == values[i];
    return read;
}
