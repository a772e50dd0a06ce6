// What generates links: ladders, structures, and zones that forbid or invite jumps.
#include "config/markup/form.h"
#include "config/markup/markup.h"

#include "sandbox/support.h"

#include <sortie/links.h>

#include <string.h>

#define MOST_COST 1e6

typedef struct LadderItem {
    sortie_ladder_settings settings;
    sortie_label label;
} LadderItem;

static void init_ladder(void *record) {
    LadderItem *item = record;
    sortie_ladder_settings_init(&item->settings);
    sortie_label_init(&item->label);
    item->label.kind = SORTIE_LABEL_LINK;
}

// It is named as a link is, so its links carry its name.
static bool name_ladder(ConfigDocument *document, const ConfigNode *node, void *record) {
    LadderItem *item = record;
    if (item->label.name[0] && !config_define_label(document, node, &item->label, 1))
        return false;
    item->settings.user = item->label.number;
    return true;
}

static sortie_status add_ladder(const void *record, sortie_map *map, sortie_error *error) {
    return sortie_ladder_add(map, &((const LadderItem *)record)->settings, &(sortie_ladder){0}, error);
}

static const ConfigField ladder_fields[] = {
    {CONFIG_NAME(LadderItem, label.name)},
    {CONFIG_KEY_AS("from", LadderItem, settings.bottom), .read = config_read_position, .required = true},
    {CONFIG_KEY_AS("to", LadderItem, settings.top), .read = config_read_position, .required = true},
    {CONFIG_KEY_AS("front", LadderItem, settings.front), .read = config_read_position},
    {CONFIG_NUMBER_AS("cost", LadderItem, settings.cost, 0, MOST_COST)},
    {0},
};

const MarkupSection markup_ladders = {
    .key = "ladders",
    .noun = "ladder",
    .placing = MARKUP_BETWEEN,
    .schema = &(const ConfigSchema){ladder_fields, init_ladder, name_ladder},
    .record_size = sizeof(LadderItem),
    .effect.on_map = add_ladder,
};

typedef struct StructureItem {
    sortie_structure_settings settings;
    MarkupForm form;
    sortie_vec3 *hull;
    uint32_t hull_count;
} StructureItem;

// The sandbox has no shapes of its own, so its rays have to see this one.
static void init_structure(void *record) {
    sortie_structure_settings *settings = &((StructureItem *)record)->settings;
    sortie_structure_settings_init(settings);
    settings->navigation_only = false;
}

static bool check_structure(ConfigDocument *document, const ConfigNode *node, void *record) {
    StructureItem *item = record;
    if (item->form.given == (item->hull_count > 0))
        return config_fail(document, node, "a structure takes either \"box\" or \"hull\"");
    const sortie_volume_settings *box = &item->form.volume;
    sortie_structure_settings *settings = &item->settings;
    settings->pose = box->pose;
    if (item->hull_count > 0) {
        settings->pose.position = markup_centre_points(item->hull, item->hull_count);
        settings->points = item->hull;
        settings->point_count = item->hull_count;
        return true;
    }
    settings->pose.position.y += box->bottom;
    settings->width = box->width;
    settings->height = box->top - box->bottom;
    settings->depth = box->depth;
    return true;
}

static sortie_status add_structure(const void *record, sortie_geometry *geometry, sortie_error *error) {
    return sortie_structure_add(geometry, &((const StructureItem *)record)->settings, NULL, error);
}

static const ConfigField structure_fields[] = {
    {CONFIG_NAME(StructureItem, settings.name)},
    {CONFIG_KEY_AS("box", StructureItem, form), .read = markup_read_form},
    {CONFIG_LIST(StructureItem, hull, hull_count, config_read_position)},
    {CONFIG_KEY_AS("turn", StructureItem, form), .read = markup_read_turn},
    {CONFIG_KEY_AS("any_height", StructureItem, settings.any_height), .read = config_read_switch},
    {CONFIG_KEY_AS("navigation_only", StructureItem, settings.navigation_only), .read = config_read_switch},
    {0},
};

const MarkupSection markup_structures = {
    .key = "structures",
    .noun = "structure",
    .schema = &(const ConfigSchema){structure_fields, init_structure, check_structure},
    .record_size = sizeof(StructureItem),
    .effect.on_geometry = add_structure,
};

typedef struct ZoneItem {
    char name[SORTIE_VOLUME_NAME_SIZE];
    MarkupForm form;
    int rule;
    bool enabled;
} ZoneItem;

static const char *const rules[] = {"forbid", "invite", "demand", NULL};
static const uint8_t effects[] = {SORTIE_EFFECT_FORBID_LINKS, SORTIE_EFFECT_INVITE_LINKS, SORTIE_EFFECT_DEMAND_LINKS};

static void init_zone(void *record) {
    *(ZoneItem *)record = (ZoneItem){.enabled = true};
}

static bool check_zone(ConfigDocument *document, const ConfigNode *node, void *record) {
    return markup_require_form(document, node, &((ZoneItem *)record)->form);
}

static sortie_status add_zone(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const ZoneItem *item = record;
    sortie_volume_settings settings = item->form.volume;
    memcpy(settings.name, item->name, sizeof settings.name);
    settings.effect = effects[item->rule];
    settings.enabled = item->enabled;
    return sortie_volume_add(geometry, &settings, NULL, error);
}

static const ConfigField zone_fields[] = {
    {CONFIG_NAME(ZoneItem, name)},
    MARKUP_FORM_FIELDS(ZoneItem, form),
    {CONFIG_KEY_AS("links", ZoneItem, rule), .read = config_read_choice, .words = rules, .required = true},
    {CONFIG_KEY(ZoneItem, enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_link_zones = {
    .key = "link_zones",
    .noun = "link_zone",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){zone_fields, init_zone, check_zone},
    .record_size = sizeof(ZoneItem),
    .effect.on_geometry = add_zone,
};
