// Posts that designers add, and volumes in which none is generated.
#include "config/markup/form.h"
#include "config/markup/markup.h"

#include <string.h>

#define MOST_CLEARANCE 100

typedef struct PostItem {
    char name[SORTIE_VOLUME_NAME_SIZE];
    sortie_vec3 at, facing;
    int kind;
    double clearance;
    bool enabled;
} PostItem;

typedef struct BanItem {
    char name[SORTIE_VOLUME_NAME_SIZE];
    MarkupForm form;
    int *kinds;
    uint32_t kind_count;
    bool enabled;
} BanItem;

static const char *const kinds[] = {[SORTIE_POST_OPEN] = "open",
                                    [SORTIE_POST_COVER] = "cover",
                                    [SORTIE_POST_PERCH] = "perch",
                                    [SORTIE_POST_CLIMB] = "climb",
                                    NULL};

static void init_post(void *record) {
    *(PostItem *)record = (PostItem){.kind = SORTIE_POST_COVER, .clearance = 0.8, .enabled = true};
}

static bool check_post(ConfigDocument *document, const ConfigNode *node, void *record) {
    const PostItem *item = record;
    return item->kind == SORTIE_POST_OPEN || item->facing.x != 0 || item->facing.z != 0 ||
           config_fail(document, node, "a %s post needs \"facing\", a level direction such as [0, 0, 1]",
                       kinds[item->kind]);
}

static sortie_status add_post(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const PostItem *item = record;
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    memcpy(settings.name, item->name, sizeof settings.name);
    settings.effect = SORTIE_EFFECT_ADD_POST;
    settings.post_kinds = (uint8_t)(1U << item->kind);
    settings.form = SORTIE_VOLUME_CYLINDER;
    settings.radius = item->clearance;
    settings.enabled = item->enabled;
    settings.pose = markup_pose_facing(item->at, item->facing);
    return sortie_volume_add(geometry, &settings, NULL, error);
}

static const ConfigField post_fields[] = {
    {CONFIG_NAME(PostItem, name)},
    {CONFIG_KEY(PostItem, at), .read = config_read_position, .required = true},
    {CONFIG_KEY(PostItem, facing), .read = config_read_position},
    {CONFIG_KEY(PostItem, kind), .read = config_read_choice, .words = kinds},
    {CONFIG_NUMBER(PostItem, clearance, 0.01, MOST_CLEARANCE)},
    {CONFIG_KEY(PostItem, enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_posts = {
    .key = "posts",
    .noun = "post",
    .placing = MARKUP_FACING,
    .schema = &(const ConfigSchema){post_fields, init_post, check_post},
    .record_size = sizeof(PostItem),
    .effect.on_geometry = add_post,
};

static void init_ban(void *record) {
    *(BanItem *)record = (BanItem){.enabled = true};
}

static bool check_ban(ConfigDocument *document, const ConfigNode *node, void *record) {
    return markup_require_form(document, node, &((BanItem *)record)->form);
}

static sortie_status add_ban(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const BanItem *item = record;
    sortie_volume_settings settings = item->form.volume;
    memcpy(settings.name, item->name, sizeof settings.name);
    settings.effect = SORTIE_EFFECT_FORBID_POSTS;
    settings.enabled = item->enabled;
    if (item->kind_count > 0)
        settings.post_kinds = 0;
    for (uint32_t index = 0; index < item->kind_count; index++)
        settings.post_kinds |= (uint8_t)(1U << item->kinds[index]);
    return sortie_volume_add(geometry, &settings, NULL, error);
}

static const ConfigField ban_fields[] = {
    {CONFIG_NAME(BanItem, name)},
    MARKUP_FORM_FIELDS(BanItem, form),
    {CONFIG_LIST(BanItem, kinds, kind_count, config_read_choice), .words = kinds},
    {CONFIG_KEY(BanItem, enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_no_posts = {
    .key = "no_posts",
    .noun = "no_posts",
    .placing = MARKUP_FORM,
    .schema = &(const ConfigSchema){ban_fields, init_ban, check_ban},
    .record_size = sizeof(BanItem),
    .effect.on_geometry = add_ban,
};
