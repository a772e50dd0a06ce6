// Areas, kinds of link and places. They become labels as they are read, so that later items can name them. Naming one
// again changes only the keys that are given.
#include "config/markup/markup.h"

#include <string.h>

#define LEAST_COST 0.01
#define MOST_COST 1e6

static uint8_t usual_link_kind(const char *name) {
    uint8_t kind = 0;
    while (config_link_kind(kind) && strcmp(config_link_kind(kind), name) != 0)
        kind++;
    return config_link_kind(kind) ? kind : SORTIE_LINK_FIRST_CUSTOM;
}

// Starts from the label of that name, if there is one.
static bool read_label_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_label *label = value;
    if (!config_read_name(document, node, field, label->name))
        return false;
    uint64_t least = label->kind == SORTIE_LABEL_LINK_KIND ? usual_link_kind(label->name) : 0;
    bool is_usual = label->kind == SORTIE_LABEL_LINK_KIND && least < SORTIE_LINK_FIRST_CUSTOM;
    label->number = is_usual ? least : sortie_label_get_free_number(document->level, label->kind, least);
    const sortie_label *known = sortie_label_find(document->level, label->kind, label->name);
    if (known)
        *label = *known;
    return true;
}

static bool define(ConfigDocument *document, const ConfigNode *node, void *record) {
    const sortie_label *label = record;
    if (label->kind == SORTIE_LABEL_AREA && label->number >= SORTIE_AREA_COUNT)
        return config_fail(document, node, "a level may have at most %d areas", SORTIE_AREA_COUNT);
    if (label->kind == SORTIE_LABEL_LINK_KIND && label->number >= SORTIE_LINK_KIND_COUNT)
        return config_fail(document, node, "a level may have at most %d kinds of link of its own",
                           SORTIE_LINK_KIND_COUNT - SORTIE_LINK_FIRST_CUSTOM);
    sortie_error error;
    return !document->level || sortie_label_set(document->level, label, &error) == SORTIE_OK ||
           config_fail(document, node, "%s", error.message);
}

static void init_label(sortie_label *label, uint8_t kind) {
    sortie_label_init(label);
    label->kind = kind;
}

static void init_area(void *record) {
    init_label(record, SORTIE_LABEL_AREA);
}

static void init_link_kind(void *record) {
    init_label(record, SORTIE_LABEL_LINK_KIND);
}

static void init_place(void *record) {
    init_label(record, SORTIE_LABEL_PLACE);
}

#define LABEL_NAME "name", .read = read_label_name, .item_size = SORTIE_LABEL_NAME_SIZE, .required = true

static const ConfigField area_fields[] = {
    {LABEL_NAME},
    {CONFIG_NUMBER(sortie_label, cost, LEAST_COST, MOST_COST)},
    {CONFIG_NUMBER(sortie_label, entry_cost, 0, MOST_COST)},
    {CONFIG_KEY(sortie_label, forbidden), .read = config_read_switch},
    {0},
};

static const ConfigField link_kind_fields[] = {
    {LABEL_NAME},
    {CONFIG_NUMBER(sortie_label, cost, LEAST_COST, MOST_COST)},
    {CONFIG_KEY(sortie_label, forbidden), .read = config_read_switch},
    {0},
};

static const ConfigField place_fields[] = {
    {LABEL_NAME},
    {CONFIG_KEY_AS("at", sortie_label, position), .read = config_read_position, .required = true},
    {0},
};

const MarkupSection markup_areas = {
    .key = "areas",
    .noun = "area",
    .schema = &(const ConfigSchema){area_fields, init_area, define},
    .record_size = sizeof(sortie_label),
};

const MarkupSection markup_link_kinds = {
    .key = "link_kinds",
    .noun = "link_kind",
    .schema = &(const ConfigSchema){link_kind_fields, init_link_kind, define},
    .record_size = sizeof(sortie_label),
};

const MarkupSection markup_places = {
    .key = "places",
    .noun = "place",
    .placing = MARKUP_AT,
    .schema = &(const ConfigSchema){place_fields, init_place, define},
    .record_size = sizeof(sortie_label),
};
