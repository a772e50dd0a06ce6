// Defence zones and home areas.
#include "config/fight/fight.h"
#include "config/markup/markup.h"

typedef struct HoldingItem {
    char name[SORTIE_NAME_SIZE];
    sortie_holding_settings settings;
    MarkupForm form;
    char faction[SORTIE_NAME_SIZE];
} HoldingItem;

static void init_zone(void *record) {
    sortie_holding_settings_init(&((HoldingItem *)record)->settings);
}

static void init_home(void *record) {
    init_zone(record);
    ((HoldingItem *)record)->settings.kind = SORTIE_HOLDING_HOME;
}

static bool check_holding(ConfigDocument *document, const ConfigNode *node, void *record) {
    HoldingItem *item = record;
    return markup_make_region(document, node, &item->form, &item->settings.region);
}

static sortie_status add_holding(const void *record, sortie_world *world, sortie_error *error) {
    const HoldingItem *item = record;
    sortie_holding_settings settings = item->settings;
    sortie_status status =
        item->faction[0] ? sortie_faction_find_or_add(world, item->faction, &settings.faction, error) : SORTIE_OK;
    return status == SORTIE_OK ? sortie_holding_add(world, &settings, NULL, error) : status;
}

// A home has all but the first.
static const ConfigField fields[] = {
    {CONFIG_NUMBER_AS("binding", HoldingItem, settings.binding, 0, 1)},
    {CONFIG_NAME(HoldingItem, name)},
    MARKUP_FORM_FIELDS(HoldingItem, form),
    {CONFIG_FIXED_TEXT_AS("faction", HoldingItem, faction)},
    {0},
};

const MarkupSection markup_defence_zones = {
    .key = "defence_zones",
    .noun = "defence_zone",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){fields, init_zone, check_holding},
    .record_size = sizeof(HoldingItem),
    .effect.on_world = add_holding,
};

const MarkupSection markup_homes = {
    .key = "homes",
    .noun = "home",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){fields + 1, init_home, check_holding},
    .record_size = sizeof(HoldingItem),
    .effect.on_world = add_holding,
};
