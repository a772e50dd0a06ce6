// Links from point to point and from edge to edge.
#include "config/markup/markup.h"

#include "sandbox/support.h"

#define MOST_COST 1e6

typedef struct LinkItem {
    sortie_link_settings settings;
    sortie_label label;
} LinkItem;

static void init_link(void *record) {
    LinkItem *item = record;
    sortie_link_settings_init(&item->settings);
    sortie_label_init(&item->label);
    item->label.kind = SORTIE_LABEL_LINK;
}

// A position, or a list of the two tips of an edge.
static bool read_end(ConfigDocument *document, const ConfigNode *node, sortie_vec3 *middle, sortie_vec3 *half_edge) {
    if (node->kind != CONFIG_SEQUENCE || node->count != 2 || config_is_coordinates(node))
        return config_read_position(document, node, NULL, middle);
    sortie_vec3 first, second;
    if (!config_read_position(document, node->first, NULL, &first) ||
        !config_read_position(document, node->first->next, NULL, &second))
        return false;
    *half_edge = scaled(offset_between(first, second), 0.5);
    *middle = advanced(first, *half_edge, 1);
    return true;
}

static bool read_from(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    sortie_link_settings *settings = &((LinkItem *)value)->settings;
    return read_end(document, node, &settings->from, &settings->from_half_edge);
}

// Edges may be drawn either way round: the link never crosses itself.
static bool read_to(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    sortie_link_settings *settings = &((LinkItem *)value)->settings;
    if (!read_end(document, node, &settings->to, &settings->to_half_edge))
        return false;
    sortie_vec3 from = settings->from_half_edge, to = settings->to_half_edge;
    if (from.x * to.x + from.y * to.y + from.z * to.z < 0)
        settings->to_half_edge = scaled(to, -1);
    return true;
}

// A named link's `user` value is the number of its label.
static bool name_link(ConfigDocument *document, const ConfigNode *node, void *record) {
    LinkItem *item = record;
    if (item->label.name[0] && !config_define_label(document, node, &item->label, 1))
        return false;
    item->settings.user = item->label.number;
    return true;
}

static sortie_status add_link(const void *record, sortie_map *map, sortie_error *error) {
    sortie_link link;
    return sortie_link_add(map, &((const LinkItem *)record)->settings, &link, error);
}

static const ConfigField link_fields[] = {
    {CONFIG_NAME(LinkItem, label.name)},
    {CONFIG_KEY_AS("kind", LinkItem, settings.kind), .read = config_read_link_kind},
    {"from", .read = read_from, .required = true},
    {"to", .read = read_to, .required = true},
    {CONFIG_KEY_AS("two_way", LinkItem, settings.two_way), .read = config_read_switch},
    {CONFIG_KEY_AS("enabled", LinkItem, settings.enabled), .read = config_read_switch},
    {CONFIG_NUMBER_AS("cost", LinkItem, settings.cost, 0, MOST_COST)},
    {0},
};

const MarkupSection markup_links = {
    .key = "links",
    .noun = "link",
    .placing = MARKUP_BETWEEN,
    .schema = &(const ConfigSchema){link_fields, init_link, name_link},
    .record_size = sizeof(LinkItem),
    .effect.on_map = add_link,
};
