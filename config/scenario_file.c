// Keys are read in the order of their table, whatever their order in the file. So players are named before the NPCs
// that hunt them, and both before events.
#include "config/scenario_file.h"

#include "config/bodies.h"
#include "config/edit_events.h"
#include "config/fight/fight.h"
#include "config/labels.h"
#include "config/prices.h"
#include "config/routines.h"
#include "config/schema.h"

#include <sortie/stream.h>

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 24 };
#define LEAST_SPEED 0.01
#define MOST_SPEED 100

typedef struct Context {
    BodyContext bodies;
    ConfigTypes types;
    const char *action_key; // of the event being read, once it has one
} Context;

static bool read_routine_owner(ConfigDocument *document, const ConfigNode *node, const ConfigField *field,
                               uint32_t *number) {
    const Scenario *scenario = ((const Context *)document->context)->bodies.scenario;
    return config_read_npc_name(document, node, field, number) &&
           (scenario->npcs[*number - scenario->player_count].task_count > 0 ||
            config_fail(document, node, "\"%s\" has no routine", node->text));
}

// A body with no name of its own gets the stem and its place in its list, from 1.
static bool name_body(ConfigDocument *document, const ConfigNode *node, const char **name, const char *stem,
                      uint32_t place) {
    if (!*name) {
        char *made = config_allocate(document, NAME_SIZE, 1);
        if (!made)
            return false;
        snprintf(made, NAME_SIZE, "%s%u", stem, place);
        *name = made;
    }
    return config_names_add(document, &((Context *)document->context)->bodies.names, node, *name);
}

static bool read_types(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)value;
    return config_read_types(document, node, field, &((Context *)document->context)->types);
}

static bool read_type(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    return config_read_type_name(document, node, &((const Context *)document->context)->types, value);
}

static void init_player(void *record) {
    ScenarioPlayer *player = record;
    *player = scenario_default_player();
    player->name = NULL;
}

static bool check_player(ConfigDocument *document, const ConfigNode *node, void *record) {
    ScenarioPlayer *player = record;
    uint32_t place = ((const Context *)document->context)->bodies.names.count + 1;
    if (player->route_count == 0)
        return config_fail(document, node, "the route needs at least one position");
    if (!player->name && place == 1)
        player->name = scenario_default_player().name;
    return name_body(document, node, &player->name, "player", place);
}

static const ConfigField player_fields[] = {
    {CONFIG_KEY(ScenarioPlayer, name), .read = config_read_text},
    {CONFIG_LIST(ScenarioPlayer, route, route_count, config_read_position), .required = true},
    {CONFIG_NUMBER(ScenarioPlayer, speed, 0, MOST_SPEED)},
    {CONFIG_KEY(ScenarioPlayer, invulnerable), .read = config_read_switch},
    {CONFIG_KEY_AS("type", ScenarioPlayer, arms.type), .read = read_type},
    {CONFIG_FIXED_TEXT_AS("faction", ScenarioPlayer, arms.faction)},
    {CONFIG_NUMBER_AS("health", ScenarioPlayer, arms.health, 0.01, 1)},
    CONFIG_CONDUCT_FIELDS(ScenarioPlayer, conduct),
    {0},
};
static const ConfigSchema player_schema = {player_fields, init_player, check_player};

static void init_npc(void *record) {
    ScenarioNpc *npc = record;
    *npc = scenario_default_npc();
    npc->name = NULL;
}

static bool read_goal(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ScenarioNpc *npc = value;
    npc->has_goal = true;
    if (npc->type == SCENARIO_CHASER)
        return config_fail(document, node, "a chaser hunts the player, and takes no goal");
    return config_read_position(document, node, field, &npc->goal);
}

static bool check_npc(ConfigDocument *document, const ConfigNode *node, void *record) {
    ScenarioNpc *npc = record;
    const Context *context = document->context;
    if (npc->target != SCENARIO_NEAREST_PLAYER && npc->type != SCENARIO_CHASER && !npc->is_companion)
        return config_fail(document, node, "only a chaser takes a target, or a companion");
    if (npc->is_hunter && (!context->bodies.scenario->has_hunt || npc->arms.faction[0]))
        return config_fail(
            document, node,
            "a hunter takes no faction, and needs the scenario's \"hunters\", with a territory and a home");
    if (npc->is_companion && context->bodies.scenario->player_count == 0)
        return config_fail(document, node, "a companion needs a player");
    if (npc->is_hunter || (npc->is_companion && !npc->arms.faction[0])) {
        const char *faction =
            npc->is_hunter ? "hunters"
                           : context->bodies.scenario->players[npc->target == SCENARIO_NEAREST_PLAYER ? 0 : npc->target]
                                 .arms.faction;
        snprintf(npc->arms.faction, sizeof npc->arms.faction, "%s", faction[0] ? faction : "player");
    }
    if (npc->task_count > 0 && (npc->has_goal || npc->type == SCENARIO_CHASER))
        return config_fail(document, node, "only an NPC with no goal or chase takes a routine or a patrol");
    if (npc->query && (npc->has_goal || npc->task_count > 0 || npc->type != SCENARIO_WALKER))
        return config_fail(document, node, "only a walker with no goal and no routine takes a query");
    if (npc->type == SCENARIO_WALKER && (config_find(node, "zone") || config_find(node, "senses")))
        return config_fail(document, node,
                           "only one who fights takes a zone or senses; give it a type such as rifleman");
    if (npc->name && strcmp(npc->name, scenario_default_player().name) == 0)
        return config_fail(document, node, "the name \"%s\" is kept for the player", npc->name);
    return name_body(document, node, &npc->name, "npc",
                     context->bodies.names.count - context->bodies.scenario->player_count + 1);
}

// Short for a routine of nothing else.
static bool read_patrol(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ScenarioNpc *npc = value;
    if (npc->task_count > 0)
        return config_fail(document, node, "an NPC takes a patrol or a routine, and not both");
    const ConfigField list = {CONFIG_LIST_AS(field->key, ScenarioNpc, tasks, task_count, config_read_patrol_point)};
    return config_read_list(document, node, &list, &npc->tasks) &&
           (npc->task_count >= 2 || config_fail(document, node, "a patrol needs at least two positions"));
}

static bool read_npc_type(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ScenarioNpc *npc = value;
    if (strcmp(node->text, "walker") == 0)
        return true;
    npc->type = strcmp(node->text, "chaser") == 0 ? SCENARIO_CHASER : SCENARIO_FIGHTER;
    npc->is_hunter = strcmp(node->text, "hunter") == 0;
    if (npc->is_hunter)
        return sortie_type_get_built_in("chaser", &npc->arms.type, NULL) == SORTIE_OK;
    return read_type(document, node, field, &npc->arms.type);
}

static const char *const movements[] = {
    [SORTIE_WALKS] = "walks", [SORTIE_FLIES] = "flies", [SORTIE_WALKS_AND_FLIES] = "walks_and_flies", NULL};

static const ConfigField npc_fields[] = {
    {CONFIG_KEY(ScenarioNpc, name), .read = config_read_text},
    {.key = "type", .read = read_npc_type},
    {CONFIG_KEY(ScenarioNpc, at), .read = config_read_position, .required = true},
    {CONFIG_KEY(ScenarioNpc, query), .read = config_read_text},
    {.key = "goal", .read = read_goal},
    {CONFIG_KEY(ScenarioNpc, target), .read = config_read_player_name},
    {CONFIG_NUMBER(ScenarioNpc, speed, LEAST_SPEED, MOST_SPEED)},
    {CONFIG_NUMBER_AS("acceleration", ScenarioNpc, manner.acceleration, 0.01, 1e4)},
    {CONFIG_NUMBER_AS("turn_rate", ScenarioNpc, manner.turn_rate, 1, 1e5)},
    {CONFIG_NUMBER_AS("priority", ScenarioNpc, manner.priority, 0.01, 1e4)},
    {CONFIG_KEY_AS("immovable", ScenarioNpc, manner.immovable), .read = config_read_switch},
    {CONFIG_KEY_AS("wading_areas", ScenarioNpc, manner.wading_areas), .read = config_read_areas},
    {CONFIG_NUMBER_AS("wading_speed", ScenarioNpc, manner.wading_speed, 0.01, 1)},
    {CONFIG_KEY_AS("stumble_areas", ScenarioNpc, manner.stumble_areas), .read = config_read_areas},
    {CONFIG_NUMBER_AS("stumble_chance", ScenarioNpc, manner.stumble_chance, 0, 1)},
    {CONFIG_KEY_AS("movement", ScenarioNpc, manner.movement), .read = config_read_choice, .words = movements},
    {CONFIG_NUMBER_AS("flight_height", ScenarioNpc, manner.flight_height, 0, 1000)},
    {CONFIG_NUMBER_AS("flight_speed", ScenarioNpc, manner.flight_speed, LEAST_SPEED, MOST_SPEED)},
    {CONFIG_NUMBER_AS("flight_cost", ScenarioNpc, manner.flight_cost, 0.01, 1000)},
    {CONFIG_NUMBER_AS("take_off_cost", ScenarioNpc, manner.take_off_cost, 0, 1000)},
    {CONFIG_NUMBER_AS("radius", ScenarioNpc, body.radius, 0.01, 20)},
    {CONFIG_NUMBER_AS("height", ScenarioNpc, body.height, 0.05, 100)},
    {CONFIG_NUMBER_AS("climb", ScenarioNpc, body.climb, 0, 100)},
    {CONFIG_NUMBER_AS("slope", ScenarioNpc, body.slope, 0, 89)},
    CONFIG_PRICE_FIELDS(ScenarioNpc, prices),
    {CONFIG_KEY(ScenarioNpc, by_roads), .read = config_read_switch},
    {CONFIG_LIST_AS("routine", ScenarioNpc, tasks, task_count, config_read_record), .schema = &config_task_schema},
    {CONFIG_NUMBER(ScenarioNpc, enters, 0, SCENARIO_MAX_SECONDS)},
    {CONFIG_FIXED_TEXT_AS("faction", ScenarioNpc, arms.faction)},
    {CONFIG_NUMBER_AS("health", ScenarioNpc, arms.health, 0.01, 1)},
    {CONFIG_KEY_AS("invulnerable", ScenarioNpc, fighter.invulnerable), .read = config_read_switch},
    {CONFIG_KEY_AS("squad", ScenarioNpc, fighter.squad), .read = config_read_switch},
    {CONFIG_KEY_AS("stays_put", ScenarioNpc, fighter.stays_put), .read = config_read_switch},
    {CONFIG_KEY_AS("facing", ScenarioNpc, fighter.facing), .read = config_read_position},
    {CONFIG_KEY_AS("zone", ScenarioNpc, fighter.zone), .read = config_read_zone},
    {CONFIG_KEY_AS("senses", ScenarioNpc, fighter.senses), .read = config_read_record, .schema = &config_senses_schema},
    {.key = "patrol", .read = read_patrol},
    {.key = "companion", .read = config_read_companion},
    {CONFIG_KEY(ScenarioNpc, repeat), .read = config_read_switch},
    {CONFIG_KEY(ScenarioNpc, detail), .read = config_read_choice, .words = config_details},
    {0},
};
static const ConfigSchema npc_schema = {npc_fields, init_npc, check_npc};

static const ConfigField set_goal_fields[] = {
    {CONFIG_KEY_AS("name", ScenarioEvent, subject), .read = config_read_npc_name, .required = true},
    {CONFIG_KEY_AS("goal", ScenarioEvent, position), .read = config_read_position, .required = true},
    {0},
};

static const ConfigField chase_fields[] = {
    {CONFIG_KEY_AS("name", ScenarioEvent, subject), .read = config_read_npc_name, .required = true},
    {CONFIG_KEY(ScenarioEvent, target), .read = config_read_player_name},
    {0},
};

static const ConfigField teleport_fields[] = {
    {CONFIG_KEY_AS("name", ScenarioEvent, subject), .read = config_read_body_name, .required = true},
    {CONFIG_KEY_AS("to", ScenarioEvent, position), .read = config_read_position, .required = true},
    {0},
};

static ConfigRead read_action, read_edit, read_cue;

// An action without a schema takes just the name of its subject. A cue's kind is its `most`.
static const ConfigField event_fields[] = {
    [SCENARIO_REMOVE] = {"remove", .read = read_action},
    [SCENARIO_SET_GOAL] = {"set_goal", .read = read_action, .schema = &(const ConfigSchema){.fields = set_goal_fields}},
    [SCENARIO_CHASE] = {"chase", .read = read_action, .schema = &(const ConfigSchema){.fields = chase_fields}},
    [SCENARIO_TELEPORT] = {"teleport", .read = read_action, .schema = &(const ConfigSchema){.fields = teleport_fields}},
    [SCENARIO_RESUME] = {"resume", .read = read_action},
    [SCENARIO_FAST_FORWARD] = {"fast_forward", .read = read_action, .most = SORTIE_MAX_FAST_FORWARD},
    [SCENARIO_ACTION_COUNT] = {CONFIG_NUMBER(ScenarioEvent, time, 0, SCENARIO_MAX_SECONDS), .required = true},
    {"add_obstacle", .read = read_edit},
    {"add", .read = read_edit},
    {"move", .read = read_edit},
    {"switch", .read = read_edit},
    {"pose", .read = read_edit},
    {"set_zone", .read = read_cue, .most = CUE_SET_ZONE},
    {"set_encounter", .read = read_cue, .most = CUE_SET_ENCOUNTER},
    {"set_hard_point", .read = read_cue, .most = CUE_SET_HARD_POINT},
    {"set_player", .read = read_cue, .most = CUE_SET_PLAYER},
    {"set_relation", .read = read_cue, .most = CUE_SET_RELATION},
    {"noise", .read = read_cue, .most = CUE_NOISE},
    {"kill", .read = read_cue, .most = CUE_KILL},
    {"alert", .read = read_cue, .most = CUE_ALERT},
    {"set_companion", .read = read_cue, .most = CUE_SET_COMPANION},
    {"drop_cargo", .read = read_cue, .most = CUE_DROP_CARGO},
    {0},
};

static bool take_action_key(ConfigDocument *document, const ConfigNode *node, const ConfigField *field) {
    Context *context = document->context;
    if (context->action_key)
        return config_fail(document, node, "an event does one thing, and this one already has \"%s\"",
                           context->action_key);
    context->action_key = field->key;
    return true;
}

static bool read_edit(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    return take_action_key(document, node, field) &&
           config_read_edit(document, node, field, &((ScenarioEvent *)value)->edit);
}

static bool read_cue(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    return take_action_key(document, node, field) && config_read_cue(document, node, (CueKind)field->most, value);
}

static bool read_action(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ScenarioEvent *event = value;
    const Context *context = document->context;
    if (field == &event_fields[SCENARIO_REMOVE] && !config_names_find(&context->bodies.names, node->text))
        return read_edit(document, node, field, value);
    if (!take_action_key(document, node, field))
        return false;
    event->action = (ScenarioAction)(field - event_fields);
    if (event->action == SCENARIO_FAST_FORWARD)
        return config_read_double(document, node, field, &event->seconds);
    if (event->action == SCENARIO_RESUME)
        return read_routine_owner(document, node, field, &event->subject);
    return field->schema ? config_read(document, node, field->schema, event)
                         : config_read_body_name(document, node, field, &event->subject);
}

static void init_event(void *record) {
    *(ScenarioEvent *)record = (ScenarioEvent){.action = SCENARIO_ACTION_COUNT, .target = SCENARIO_NEAREST_PLAYER};
}

static bool check_event(ConfigDocument *document, const ConfigNode *node, void *record) {
    (void)record;
    Context *context = document->context;
    bool acts = context->action_key != NULL;
    context->action_key = NULL;
    return acts ||
           config_fail(document, node, "the event has a time, but nothing to do, such as \"%s\"", event_fields[0].key);
}

static const ConfigSchema event_schema = {event_fields, init_event, check_event};

static void init_bubbles(void *record) {
    sortie_bubble_settings usual;
    sortie_bubble_settings_init(&usual);
    *(ScenarioBubbles *)record = (ScenarioBubbles){.radius = usual.radius};
}

static const ConfigField bubble_fields[] = {
    {CONFIG_NUMBER(ScenarioBubbles, radius, 1, 1000)},
    {CONFIG_KEY(ScenarioBubbles, coarse_graph), .read = config_read_switch},
    {0},
};
static const ConfigSchema bubble_schema = {.fields = bubble_fields, .init = init_bubbles};

static bool keep_node(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)document, (void)field;
    *(const ConfigNode **)value = node;
    return true;
}

#define RECORDS(key, member, count, item_schema)                                                                       \
    CONFIG_LIST_AS(key, ScenarioFile, scenario.member, scenario.count, config_read_record), .schema = &(item_schema)

static const ConfigField file_fields[] = {
    {CONFIG_KEY(ScenarioFile, level), .read = config_read_path, .required = true},
    {CONFIG_KEY(ScenarioFile, bake), .read = keep_node},
    {CONFIG_KEY_AS("markup", ScenarioFile, markup.node), .read = keep_node},
    {CONFIG_KEY_AS("bubbles", ScenarioFile, scenario.bubbles), .read = config_read_record, .schema = &bubble_schema},
    {CONFIG_NUMBER_AS("seconds", ScenarioFile, scenario.seconds, 0, SCENARIO_MAX_SECONDS)},
    {CONFIG_NUMBER_AS("seed", ScenarioFile, scenario.seed, 0, (double)UINT64_MAX)},
    {CONFIG_KEY_AS("encounter", ScenarioFile, scenario.encounter), .read = config_read_encounter},
    {CONFIG_KEY_AS("pack", ScenarioFile, scenario.pack), .read = config_read_record, .schema = &config_pack_schema},
    {CONFIG_KEY_AS("hunters", ScenarioFile, scenario), .read = config_read_hunt},
    {CONFIG_KEY_AS("combat", ScenarioFile, scenario.combat), .read = config_read_record,
     .schema = &config_combat_schema},
    {CONFIG_KEY_AS("perception", ScenarioFile, scenario.perception), .read = config_read_record,
     .schema = &config_perception_schema},
    {RECORDS("relations", relations, relation_count, config_relation_schema)},
    {RECORDS("regards", regards, regard_count, config_regard_schema)},
    {CONFIG_KEY_AS("squads", ScenarioFile, scenario.squads), .read = config_read_record,
     .schema = &config_squad_schema},
    {.key = "types", .read = read_types},
    {CONFIG_KEY_AS("detail", ScenarioFile, scenario.detail), .read = config_read_record,
     .schema = &config_detail_schema},
    {RECORDS("player", players, player_count, player_schema)},
    {RECORDS("npcs", npcs, npc_count, npc_schema), .required = true},
    {RECORDS("events", events, event_count, event_schema)},
    {0},
};

static bool read_file(ScenarioFile *file) {
    ConfigDocument *document = &file->document;
    file->scenario = scenario_default();
    Context *context = config_allocate(document, 1, sizeof *context);
    if (!context)
        return false;
    context->bodies.scenario = &file->scenario;
    document->context = context;
    return config_read(document, document->root, &(ConfigSchema){.fields = file_fields}, file);
}

bool scenario_file_parse(ScenarioFile *file, const char *path, const void *bytes, size_t size) {
    *file = (ScenarioFile){.markup.document = &file->document};
    if (!config_parse(&file->document, path, bytes, size))
        return false;
    file->document.awaits_level = true;
    bool read = read_file(file);
    file->document.awaits_level = false;
    return read;
}

bool scenario_file_bind(ScenarioFile *file, sortie_map *map) {
    file->document.level = sortie_map_get_geometry(map);
    return read_file(file) &&
           config_check_edit_names(&file->document, config_find(file->document.root, "events"), &file->scenario, map);
}
