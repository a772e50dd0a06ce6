// Links between points, edges or boxes.
#include "config/markup/form.h"
#include "config/markup/markup.h"

#include "sandbox/support.h"

#define MOST_COST 1e6
#define MOST_ARC_HEIGHT 100

typedef struct LinkItem {
    sortie_link_settings settings;
    sortie_label label;
    int arc_form;
} LinkItem;

static void init_link(void *record) {
    LinkItem *item = record;
    sortie_link_settings_init(&item->settings);
    sortie_label_init(&item->label);
    item->label.kind = SORTIE_LABEL_LINK;
}

static bool read_box(ConfigDocument *document, const ConfigNode *node, sortie_vec3 *middle, sortie_vec3 *half_box) {
    static const ConfigField fields[] = {{"box", .read = markup_read_form, .required = true}, {0}};
    MarkupForm form = {0};
    if (!config_read(document, node, &(ConfigSchema){.fields = fields}, &form))
        return false;
    *middle = form.volume.pose.position;
    *half_box = (sortie_vec3){form.volume.width / 2, form.volume.top, form.volume.depth / 2};
    return true;
}

// A position, a list of the two tips of an edge, or a box.
static bool read_end(ConfigDocument *document, const ConfigNode *node, sortie_vec3 *middle, sortie_vec3 *half_edge,
                     sortie_vec3 *half_box) {
    if (node->kind == CONFIG_MAPPING)
        return read_box(document, node, middle, half_box);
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
    return read_end(document, node, &settings->from, &settings->from_half_edge, &settings->from_half_box);
}

// Edges may be drawn either way round: the link never crosses itself.
static bool read_to(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    sortie_link_settings *settings = &((LinkItem *)value)->settings;
    if (!read_end(document, node, &settings->to, &settings->to_half_edge, &settings->to_half_box))
        return false;
    sortie_vec3 from = settings->from_half_edge, to = settings->to_half_edge;
    if (from.x * to.x + from.y * to.y + from.z * to.z < 0)
        settings->to_half_edge = scaled(to, -1);
    return true;
}

// A named link's `user` value is the number of its label.
static bool finish_link(ConfigDocument *document, const ConfigNode *node, void *record) {
    LinkItem *item = record;
    if (item->label.name[0] && !config_define_label(document, node, &item->label, 1))
        return false;
    item->settings.arc_form = (uint8_t)item->arc_form;
    item->settings.user = item->label.number;
    return true;
}

static sortie_status add_link(const void *record, sortie_map *map, sortie_error *error) {
    sortie_link link;
    return sortie_link_add(map, &((const LinkItem *)record)->settings, &link, error);
}

static const char *const arc_forms[] = {[SORTIE_ARC_BY_KIND] = "by_kind",
                                        [SORTIE_ARC_STRAIGHT] = "straight",
                                        [SORTIE_ARC_LEAP] = "leap",
                                        [SORTIE_ARC_OVER] = "over",
                                        NULL};

static const ConfigField link_fields[] = {
    {CONFIG_NAME(LinkItem, label.name)},
    {CONFIG_KEY_AS("kind", LinkItem, settings.kind), .read = config_read_link_kind},
    {CONFIG_KEY_AS("return_kind", LinkItem, settings.return_kind), .read = config_read_link_kind},
    {"from", .read = read_from, .required = true},
    {"to", .read = read_to, .required = true},
    {CONFIG_LIST_AS("via", LinkItem, settings.via, settings.via_count, config_read_position)},
    {CONFIG_KEY_AS("arc", LinkItem, arc_form), .read = config_read_choice, .words = arc_forms},
    {CONFIG_NUMBER_AS("arc_height", LinkItem, settings.arc_height, 0, MOST_ARC_HEIGHT)},
    {CONFIG_KEY_AS("two_way", LinkItem, settings.two_way), .read = config_read_switch},
    {CONFIG_KEY_AS("enabled", LinkItem, settings.enabled), .read = config_read_switch},
    {CONFIG_NUMBER_AS("cost", LinkItem, settings.cost, 0, MOST_COST)},
    {0},
};

const MarkupSection markup_links = {
    .key = "links",
    .noun = "link",
    .placing = MARKUP_BETWEEN,
    .schema = &(const ConfigSchema){link_fields, init_link, finish_link},
    .record_size = sizeof(LinkItem),
    .effect.on_map = add_link,
};
