// Hard points, exits, fortifications and search loops.
#include "config/fight/fight.h"
#include "config/markup/markup.h"

#define MOST_SIZE 1000
#define MOST_NPCS 1e6

typedef struct HardPointItem {
    sortie_hard_point_settings settings;
    MarkupForm form;
    char faction[SORTIE_NAME_SIZE];
} HardPointItem;

typedef struct LoopItem {
    char name[SORTIE_NAME_SIZE];
    const sortie_vec3 *through;
    uint32_t count, most;
} LoopItem;

static void init_hard_point(void *record) {
    sortie_hard_point_settings_init(&((HardPointItem *)record)->settings);
}

static void init_exit(void *record) {
    sortie_hard_point_settings *settings = &((HardPointItem *)record)->settings;
    sortie_hard_point_settings_init(settings);
    settings->least = settings->most = 1;
    settings->is_exit = true;
}

static bool check_hard_point(ConfigDocument *document, const ConfigNode *node, void *record) {
    HardPointItem *item = record;
    sortie_hard_point_settings *settings = &item->settings;
    if (settings->least > settings->most && config_find(node, "most"))
        return config_fail(document, node, "least (%u) is more than most (%u)", settings->least, settings->most);
    settings->most = settings->least > settings->most ? settings->least : settings->most;
    return markup_make_region(document, node, &item->form, &settings->region);
}

static sortie_status add_hard_point(const void *record, sortie_world *world, sortie_error *error) {
    const HardPointItem *item = record;
    sortie_hard_point_settings settings = item->settings;
    sortie_status status =
        item->faction[0] ? sortie_faction_find_or_add(world, item->faction, &settings.faction, error) : SORTIE_OK;
    return status == SORTIE_OK ? sortie_hard_point_add(world, &settings, NULL, error) : status;
}

static const ConfigField hard_point_fields[] = {
    {CONFIG_NAME(HardPointItem, settings.name)},
    MARKUP_FORM_FIELDS(HardPointItem, form),
    {CONFIG_NUMBER_AS("least", HardPointItem, settings.least, 0, MOST_NPCS)},
    {CONFIG_NUMBER_AS("most", HardPointItem, settings.most, 0, MOST_NPCS)},
    {CONFIG_KEY_AS("enabled", HardPointItem, settings.enabled), .read = config_read_switch},
    {CONFIG_FIXED_TEXT_AS("faction", HardPointItem, faction)},
    {0},
};

const MarkupSection markup_hard_points = {
    .key = "hard_points",
    .noun = "hard_point",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){hard_point_fields, init_hard_point, check_hard_point},
    .record_size = sizeof(HardPointItem),
    .effect.on_world = add_hard_point,
};

const MarkupSection markup_exits = {
    .key = "exits",
    .noun = "exit",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){hard_point_fields, init_exit, check_hard_point},
    .record_size = sizeof(HardPointItem),
    .effect.on_world = add_hard_point,
};

static void init_fortification(void *record) {
    sortie_hard_point_settings *settings = &((HardPointItem *)record)->settings;
    sortie_hard_point_settings_init(settings);
    settings->kill_zone = (sortie_kill_zone){.near_width = 8, .far_width = 30, .near_height = 6, .far_height = 12};
}

static const ConfigField kill_zone_fields[] = {
    {CONFIG_KEY(sortie_kill_zone, from), .read = config_read_position, .required = true},
    {CONFIG_KEY(sortie_kill_zone, to), .read = config_read_position, .required = true},
    {CONFIG_NUMBER(sortie_kill_zone, near_width, 0, MOST_SIZE)},
    {CONFIG_NUMBER(sortie_kill_zone, far_width, 0.1, MOST_SIZE)},
    {CONFIG_NUMBER(sortie_kill_zone, near_height, 0, MOST_SIZE)},
    {CONFIG_NUMBER(sortie_kill_zone, far_height, 0, MOST_SIZE)},
    {0},
};

static const ConfigField fortification_fields[] = {
    {CONFIG_NAME(HardPointItem, settings.name)},
    MARKUP_FORM_FIELDS(HardPointItem, form),
    {CONFIG_NUMBER_AS("capacity", HardPointItem, settings.most, 0, MOST_NPCS)},
    {CONFIG_KEY_AS("kill_zone", HardPointItem, settings.kill_zone), .read = config_read_record,
     .schema = &(const ConfigSchema){.fields = kill_zone_fields}, .required = true},
    {CONFIG_KEY_AS("enabled", HardPointItem, settings.enabled), .read = config_read_switch},
    {CONFIG_FIXED_TEXT_AS("faction", HardPointItem, faction)},
    {0},
};

const MarkupSection markup_fortifications = {
    .key = "fortifications",
    .noun = "fortification",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){fortification_fields, init_fortification, check_hard_point},
    .record_size = sizeof(HardPointItem),
    .effect.on_world = add_hard_point,
};

static void init_loop(void *record) {
    sortie_loop_settings usual;
    sortie_loop_settings_init(&usual);
    ((LoopItem *)record)->most = usual.most;
}

static bool check_loop(ConfigDocument *document, const ConfigNode *node, void *record) {
    uint32_t count = ((const LoopItem *)record)->count;
    return (count >= 2 && count <= SORTIE_LOOP_MAX_POINTS) ||
           config_fail(document, node, "a loop goes through 2 to %d positions, not %u", SORTIE_LOOP_MAX_POINTS, count);
}

static sortie_status add_loop(const void *record, sortie_world *world, sortie_error *error) {
    const LoopItem *item = record;
    sortie_loop_settings settings;
    sortie_loop_settings_init(&settings);
    settings.most = item->most;
    settings.points = item->through;
    settings.point_count = item->count;
    return sortie_loop_add(world, &settings, NULL, error);
}

static const ConfigField loop_fields[] = {
    {CONFIG_NAME(LoopItem, name)},
    {CONFIG_LIST(LoopItem, through, count, config_read_position), .required = true},
    {CONFIG_NUMBER(LoopItem, most, 0, MOST_NPCS)},
    {0},
};

const MarkupSection markup_loops = {
    .key = "loops",
    .noun = "loop",
    .placing = MARKUP_THROUGH,
    .schema = &(const ConfigSchema){loop_fields, init_loop, check_loop},
    .record_size = sizeof(LoopItem),
    .effect.on_world = add_loop,
};
