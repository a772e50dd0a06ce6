// Types of NPC. One inherits from the first that its `from` names, mixes in the others, and then takes its own keys.
#include "config/fight/fight.h"

#include "config/labels.h"

#include <string.h>

#define MOST_RANGE 1000
#define MOST_SECONDS 3600

bool config_read_type_name(ConfigDocument *document, const ConfigNode *node, const ConfigTypes *types,
                           sortie_type *type) {
    ConfigGuess guess = {.word = node->text};
    for (uint32_t i = types->count; i-- > 0;) {
        config_guess_offer(&guess, types->items[i].name);
        if (strcmp(types->items[i].name, node->text) == 0) {
            *type = types->items[i];
            return true;
        }
    }
    sortie_type_init(type);
    for (uint32_t i = 0; sortie_type_get_built_in_name(i); i++)
        config_guess_offer(&guess, sortie_type_get_built_in_name(i));
    return sortie_type_get_built_in(node->text, type, NULL) == SORTIE_OK ||
           config_guess_fail(document, node, "type", &guess);
}

typedef struct TypeItem {
    const ConfigTypes *earlier;
    sortie_type type;
} TypeItem;

static bool read_parents(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    TypeItem *item = value;
    const ConfigNode *first = node->kind == CONFIG_SEQUENCE && node->first ? node->first : node;
    if (!config_read_type_name(document, first, item->earlier, &item->type))
        return false;
    for (const ConfigNode *parent = first == node ? NULL : first->next; parent; parent = parent->next) {
        sortie_type other;
        if (!config_read_type_name(document, parent, item->earlier, &other))
            return false;
        sortie_type_mix(&item->type, &other, NULL);
    }
    return true;
}

static bool check_type(ConfigDocument *document, const ConfigNode *node, void *record) {
    const sortie_type *type = &((const TypeItem *)record)->type;
    if (strcmp(type->name, "walker") == 0)
        return config_fail(document, node, "the name \"walker\" is kept for NPCs that do not fight");
    return type->least_range <= type->most_range ||
           config_fail(document, node, "least_range (%g) is more than most_range (%g)", type->least_range,
                       type->most_range);
}

static const char *const roles[] = {
    [SORTIE_ROLE_NONE] = "any", [SORTIE_ROLE_ENGAGER] = "engager", [SORTIE_ROLE_DEFENDER] = "defender", NULL};

#define NUMBER(member, least, most)                                                                                    \
    { CONFIG_NUMBER_AS(#member, TypeItem, type.member, least, most) }
#define SWITCH(member)                                                                                                 \
    { CONFIG_KEY_AS(#member, TypeItem, type.member), .read = config_read_switch }

static const ConfigField type_fields[] = {
    {.key = "from", .read = read_parents},
    {CONFIG_FIXED_TEXT_AS("name", TypeItem, type.name), .required = true},
    {CONFIG_KEY_AS("role", TypeItem, type.role), .read = config_read_choice, .words = roles},
    SWITCH(takes_cover),
    SWITCH(flanks),
    SWITCH(rushes),
    NUMBER(least_range, 0, MOST_RANGE),
    NUMBER(most_range, 0, MOST_RANGE),
    NUMBER(reach, 0, MOST_RANGE),
    NUMBER(magazine, 0, 1e6),
    NUMBER(burst, 1, 1e6),
    NUMBER(shot_interval, 0, MOST_SECONDS),
    NUMBER(burst_pause, 0, MOST_SECONDS),
    NUMBER(accuracy, 0, 1),
    NUMBER(grenades, 0, 1e6),
    NUMBER(throw_range, 0, MOST_RANGE),
    NUMBER(melee_range, 0, MOST_RANGE),
    NUMBER(panic_health, 0, 1),
    NUMBER(sight_range, 0, MOST_RANGE),
    NUMBER(damage, 0, 1000),
    NUMBER(armour, 0.01, 1000),
    NUMBER(firepower, 0, 1000),
    NUMBER(courage, 0, 1000),
    {0},
};

bool config_read_types(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    ConfigTypes *types = value;
    bool is_list = node->kind == CONFIG_SEQUENCE;
    *types = (ConfigTypes){config_allocate(document, node->count + 1, sizeof *types->items), 0};
    for (const ConfigNode *one = is_list ? node->first : node; one && types->items; one = is_list ? one->next : NULL) {
        TypeItem item = {.earlier = types};
        sortie_type_init(&item.type);
        if (!config_read(document, one, &(ConfigSchema){.fields = type_fields, .check = check_type}, &item))
            return false;
        types->items[types->count++] = item.type;
    }
    return types->items != NULL;
}
