#include "config/edit_events.h"

#include "config/markup/form.h"
#include "config/markup/markup.h"

#include <sortie/waypoints.h>

#include <string.h>

static bool read_to(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    EditMove *move = value;
    move->has_to = true;
    return config_read_position(document, node, field, &move->to);
}

static bool read_by(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    EditMove *move = value;
    return move->has_to ? config_fail(document, node, "a move takes \"to\" or \"by\", not both")
                        : config_read_position(document, node, field, &move->by);
}

static bool read_turn(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    EditMove *move = value;
    move->has_turn = true;
    return config_read_double(document, node, field, &move->turn);
}

static bool check_move(ConfigDocument *document, const ConfigNode *node, void *record) {
    const EditMove *move = &((const ScenarioEdit *)record)->move;
    return move->has_to || move->has_turn || move->by.x != 0 || move->by.y != 0 || move->by.z != 0 ||
           config_find(node, "by") || config_fail(document, node, "a move needs \"to\", \"by\" or \"turn\"");
}

#define SUBJECT CONFIG_KEY(ScenarioEdit, name), .read = config_read_text, .required = true

static const ConfigField move_fields[] = {
    {SUBJECT},
    {CONFIG_KEY_AS("to", ScenarioEdit, move), .read = read_to},
    {CONFIG_KEY_AS("by", ScenarioEdit, move), .read = read_by},
    {CONFIG_KEY_AS("turn", ScenarioEdit, move), .read = read_turn, .least = -MARKUP_MOST_TURN,
     .most = MARKUP_MOST_TURN},
    {CONFIG_NUMBER_AS("seconds", ScenarioEdit, move.seconds, 0, SCENARIO_MAX_SECONDS)},
    {0},
};

static const ConfigField switch_fields[] = {
    {SUBJECT},
    {CONFIG_KEY(ScenarioEdit, enabled), .read = config_read_switch, .required = true},
    {0},
};

static const ConfigField pose_fields[] = {
    {SUBJECT},
    {CONFIG_NUMBER(ScenarioEdit, pose, 0, SORTIE_VOLUME_MAX_POSES - 1), .required = true},
    {0},
};

static const struct {
    const char *key;
    ConfigSchema schema;
} edits[] = {
    [EDIT_ADD] = {.key = "add"},
    [EDIT_REMOVE] = {.key = "remove"},
    [EDIT_MOVE] = {"move", {.fields = move_fields, .check = check_move}},
    [EDIT_SWITCH] = {"switch", {.fields = switch_fields}},
    [EDIT_POSE] = {"pose", {.fields = pose_fields}},
};

bool config_read_edit(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ScenarioEdit *edit = value;
    edit->kind = EDIT_POSE;
    while (edit->kind > EDIT_ADD && strcmp(edits[edit->kind].key, field->key) != 0)
        edit->kind--;
    if (edit->kind == EDIT_REMOVE)
        return config_read_text(document, node, field, (void *)&edit->name);
    if (edit->kind != EDIT_ADD)
        return config_read(document, node, &edits[edit->kind].schema, edit);
    if (strcmp(field->key, edits[EDIT_ADD].key) != 0)
        return markup_read_items(document, node, &markup_obstacles, &edit->additions);
    return !markup_read(&(MarkupSource){document, node}, 1, &edit->additions);
}

typedef struct NameSearch {
    ConfigGuess guess;
    bool guessing, found; // guessing is slow, so it waits until the name is known to be missing
} NameSearch;

static void offer(NameSearch *search, const char *name) {
    if (!name || !name[0])
        return;
    search->found |= strcmp(name, search->guess.word) == 0;
    if (search->guessing)
        config_guess_offer(&search->guess, name);
}

static void offer_volume(void *search, sortie_volume volume, const sortie_volume_settings *settings) {
    (void)volume;
    offer(search, settings->name);
}

static void offer_waypoint(void *search, sortie_waypoint waypoint, const sortie_waypoint_settings *settings) {
    (void)waypoint;
    offer(search, settings->name);
}

static void offer_things(NameSearch *search, const Scenario *scenario, const sortie_map *map) {
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    for (uint32_t i = 0; i < scenario->event_count; i++)
        for (const MarkupItem *item = scenario->events[i].edit.additions.first; item; item = item->next)
            offer(search, item->name);
    sortie_geometry_visit_volumes(geometry, offer_volume, search, NULL);
    sortie_graph_visit_waypoints(sortie_map_get_roads(map), offer_waypoint, search, NULL);
    for (int kind = SORTIE_LABEL_LINK; kind <= SORTIE_LABEL_SHAPE; kind++)
        for (const sortie_label *label = NULL; (label = sortie_label_get_next(geometry, (uint8_t)kind, label));)
            offer(search, label->name);
}

static bool check_name(ConfigDocument *document, const ConfigNode *event, const ScenarioEdit *edit,
                       const Scenario *scenario, const sortie_map *map) {
    NameSearch search = {.guess.word = edit->name};
    offer_things(&search, scenario, map);
    if (search.found)
        return true;
    search.guessing = true;
    for (uint32_t i = 0; edit->kind == EDIT_REMOVE && i < scenario->player_count; i++)
        offer(&search, scenario->players[i].name);
    for (uint32_t i = 0; edit->kind == EDIT_REMOVE && i < scenario->npc_count; i++)
        offer(&search, scenario->npcs[i].name);
    offer_things(&search, scenario, map);
    const ConfigNode *action = config_find(event, edits[edit->kind].key);
    return config_guess_fail(document, action ? action : event, "name", &search.guess);
}

bool config_check_edit_names(ConfigDocument *document, const ConfigNode *events, const Scenario *scenario,
                             const sortie_map *map) {
    const ConfigNode *node = events && events->kind == CONFIG_SEQUENCE ? events->first : events;
    for (uint32_t i = 0; i < scenario->event_count; i++, node = node ? node->next : NULL) {
        const ScenarioEdit *edit = &scenario->events[i].edit;
        if (edit->name && !check_name(document, node, edit, scenario, map))
            return false;
    }
    return true;
}
