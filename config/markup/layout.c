// Rooms and passages that designers put in place of those that the analysis finds.
#include "config/markup/form.h"
#include "config/markup/markup.h"

#include <string.h>

#define MOST_WIDTH 1000

static const double passage_depth = 2, passage_below = 0.5, passage_above = 1.5; // metres in which found ones give way

typedef struct RoomItem {
    char name[SORTIE_VOLUME_NAME_SIZE];
    MarkupForm form;
    bool roofed, enabled;
} RoomItem;

typedef struct PassageItem {
    char name[SORTIE_VOLUME_NAME_SIZE];
    sortie_vec3 at, facing;
    int kind;
    double width;
    bool enabled;
} PassageItem;

static void init_room(void *record) {
    *(RoomItem *)record = (RoomItem){.roofed = true, .enabled = true};
}

static bool check_room(ConfigDocument *document, const ConfigNode *node, void *record) {
    return markup_require_form(document, node, &((RoomItem *)record)->form);
}

static sortie_status add_form(const RoomItem *item, uint8_t effect, sortie_geometry *geometry, sortie_error *error) {
    sortie_volume_settings settings = item->form.volume;
    memcpy(settings.name, item->name, sizeof settings.name);
    settings.effect = effect;
    settings.enabled = item->enabled;
    return sortie_volume_add(geometry, &settings, NULL, error);
}

static sortie_status add_room(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const RoomItem *item = record;
    return add_form(item, item->roofed ? SORTIE_EFFECT_ROOM : SORTIE_EFFECT_YARD, geometry, error);
}

static sortie_status add_ban(const void *record, sortie_geometry *geometry, sortie_error *error) {
    return add_form(record, SORTIE_EFFECT_NO_PASSAGE, geometry, error);
}

static const ConfigField room_fields[] = {
    {CONFIG_NAME(RoomItem, name)},
    MARKUP_FORM_FIELDS(RoomItem, form),
    {CONFIG_KEY(RoomItem, roofed), .read = config_read_switch},
    {CONFIG_KEY(RoomItem, enabled), .read = config_read_switch},
    {0},
};

static const ConfigField ban_fields[] = {
    {CONFIG_NAME(RoomItem, name)},
    MARKUP_FORM_FIELDS(RoomItem, form),
    {CONFIG_KEY(RoomItem, enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_rooms = {
    .key = "rooms",
    .noun = "room",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){room_fields, init_room, check_room},
    .record_size = sizeof(RoomItem),
    .effect.on_geometry = add_room,
};

const MarkupSection markup_no_passages = {
    .key = "no_passages",
    .noun = "no_passages",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){ban_fields, init_room, check_room},
    .record_size = sizeof(RoomItem),
    .effect.on_geometry = add_ban,
};

static void init_passage(void *record) {
    *(PassageItem *)record = (PassageItem){.width = 1.5, .enabled = true};
}

static bool check_passage(ConfigDocument *document, const ConfigNode *node, void *record) {
    const PassageItem *item = record;
    return item->facing.x != 0 || item->facing.z != 0 ||
           config_fail(document, node, "a passage needs \"facing\", the level direction through it, such as [0, 0, 1]");
}

static sortie_status add_passage(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const PassageItem *item = record;
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    memcpy(settings.name, item->name, sizeof settings.name);
    settings.effect = (uint8_t)(SORTIE_EFFECT_DOORWAY + item->kind);
    settings.width = passage_depth;
    settings.depth = item->width;
    settings.bottom = -passage_below;
    settings.top = passage_above;
    settings.enabled = item->enabled;
    settings.pose = markup_pose_facing(item->at, item->facing);
    return sortie_volume_add(geometry, &settings, NULL, error);
}

static const ConfigField passage_fields[] = {
    {CONFIG_NAME(PassageItem, name)},
    {CONFIG_KEY(PassageItem, at), .read = config_read_position, .required = true},
    {CONFIG_KEY(PassageItem, facing), .read = config_read_position},
    {CONFIG_KEY(PassageItem, kind), .read = config_read_choice,
     .words = (const char *const[]){"doorway", "window", "pinch", NULL}},
    {CONFIG_NUMBER(PassageItem, width, 0.1, MOST_WIDTH)},
    {CONFIG_KEY(PassageItem, enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_passages = {
    .key = "passages",
    .noun = "passage",
    .placing = MARKUP_FACING,
    .schema = &(const ConfigSchema){passage_fields, init_passage, check_passage},
    .record_size = sizeof(PassageItem),
    .effect.on_geometry = add_passage,
};
