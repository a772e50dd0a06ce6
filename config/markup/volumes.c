// Volumes that mark ground, obstacles that block it, and vehicles that block it while parked.
#include "config/markup/form.h"
#include "config/markup/markup.h"

#include "sandbox/sandbox.h"
#include "sandbox/support.h"

#include <string.h>

#define MOST_PARK_SECONDS 3600

// Not a number where a key was left out.
static const sortie_pose unset_pose = {{NAN, NAN, NAN}, 0};

typedef struct VolumeItem {
    MarkupForm form;
    char name[SORTIE_VOLUME_NAME_SIZE];
    bool enabled, margin, walkable, has_walkable, parked, solid;
    int mode;
    uint32_t areas, pose, pose_count;
    sortie_pose *poses;
    double park_after; // seconds; zero unless it is a vehicle
    uint64_t user;
} VolumeItem;

static void init_pose(void *record) {
    *(sortie_pose *)record = unset_pose;
}

static const ConfigField pose_fields[] = {
    {CONFIG_KEY_AS("at", sortie_pose, position), .read = config_read_position},
    {CONFIG_NUMBER(sortie_pose, turn, -MARKUP_MOST_TURN, MARKUP_MOST_TURN)},
    {0},
};
static const ConfigSchema pose_schema = {.fields = pose_fields, .init = init_pose};

static void init_volume(void *record) {
    *(VolumeItem *)record = (VolumeItem){.enabled = true, .parked = true};
}

static void init_obstacle(void *record) {
    init_volume(record);
    ((VolumeItem *)record)->solid = true;
}

static void init_vehicle(void *record) {
    init_obstacle(record);
    ((VolumeItem *)record)->park_after = 1;
}

static bool read_walkable(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    VolumeItem *item = value;
    item->has_walkable = true;
    return config_read_switch(document, node, field, &item->walkable);
}

static bool check_obstacle(ConfigDocument *document, const ConfigNode *node, void *record) {
    VolumeItem *item = record;
    sortie_pose base = item->form.volume.pose;
    for (sortie_pose *pose = item->poses; pose && pose < item->poses + item->pose_count; pose++)
        *pose = (sortie_pose){isnan(pose->position.x) ? base.position : pose->position, base.turn + pose->turn};
    if (item->pose > 0 && item->pose >= item->pose_count)
        return config_fail(document, node, "there is no pose %u: it has %u, counted from 0", item->pose,
                           item->pose_count);
    return markup_require_form(document, node, &item->form);
}

static bool check_volume(ConfigDocument *document, const ConfigNode *node, void *record) {
    const VolumeItem *item = record;
    if (item->has_walkable == (item->areas != 0))
        return config_fail(document, node, "a volume takes either \"areas\" or \"walkable\"");
    return check_obstacle(document, node, record);
}

static sortie_status add_volume(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const VolumeItem *item = record;
    sortie_volume_settings settings = item->form.volume;
    memcpy(settings.name, item->name, sizeof settings.name);
    if (item->areas || item->walkable)
        settings.effect = item->areas ? SORTIE_EFFECT_AREAS : SORTIE_EFFECT_WALKABLE;
    settings.areas = item->areas;
    settings.mode = (uint8_t)item->mode;
    settings.margin = item->margin;
    settings.enabled = item->enabled;
    settings.solid = item->solid;
    settings.moving = !item->parked;
    settings.park_after = (uint32_t)ceil(item->park_after * SANDBOX_STEPS_PER_SECOND);
    settings.poses = item->poses;
    settings.pose_count = item->pose_count;
    settings.current_pose = item->pose;
    settings.user = item->user;
    return sortie_volume_add(geometry, &settings, NULL, error);
}

static const char *const modes[] = {[SORTIE_AREAS_CUT] = "cut", [SORTIE_AREAS_TAG] = "tag", NULL};

// clang-format off
#define COMMON_FIELDS                                                                                                  \
    {CONFIG_NAME(VolumeItem, name)},                                                                                   \
    MARKUP_FORM_FIELDS(VolumeItem, form),                                                                              \
    {CONFIG_KEY(VolumeItem, enabled), .read = config_read_switch},                                                     \
    {CONFIG_NUMBER(VolumeItem, user, 0, (double)UINT64_MAX)}
#define POSE_FIELDS                                                                                                    \
    {CONFIG_LIST(VolumeItem, poses, pose_count, config_read_record), .schema = &pose_schema},                          \
    {CONFIG_NUMBER(VolumeItem, pose, 0, SORTIE_VOLUME_MAX_POSES - 1)}
// clang-format on

static const ConfigField volume_fields[] = {
    COMMON_FIELDS,
    POSE_FIELDS,
    {CONFIG_KEY(VolumeItem, areas), .read = config_read_areas},
    {CONFIG_KEY(VolumeItem, mode), .read = config_read_choice, .words = modes},
    {CONFIG_KEY(VolumeItem, margin), .read = config_read_switch},
    {"walkable", .read = read_walkable},
    {0},
};

static const ConfigField obstacle_fields[] = {
    COMMON_FIELDS,
    POSE_FIELDS,
    {CONFIG_KEY(VolumeItem, solid), .read = config_read_switch},
    {0},
};

static const ConfigField vehicle_fields[] = {
    COMMON_FIELDS,
    {CONFIG_KEY(VolumeItem, solid), .read = config_read_switch},
    {CONFIG_KEY(VolumeItem, parked), .read = config_read_switch},
    {CONFIG_NUMBER(VolumeItem, park_after, 0.01, MOST_PARK_SECONDS)},
    {0},
};

const MarkupSection markup_volumes = {
    .key = "volumes",
    .noun = "volume",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){volume_fields, init_volume, check_volume},
    .record_size = sizeof(VolumeItem),
    .effect.on_geometry = add_volume,
};

const MarkupSection markup_obstacles = {
    .key = "obstacles",
    .noun = "obstacle",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){obstacle_fields, init_obstacle, check_obstacle},
    .record_size = sizeof(VolumeItem),
    .effect.on_geometry = add_volume,
};

const MarkupSection markup_vehicles = {
    .key = "vehicles",
    .noun = "vehicle",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){vehicle_fields, init_vehicle, check_obstacle},
    .record_size = sizeof(VolumeItem),
    .effect.on_geometry = add_volume,
};
