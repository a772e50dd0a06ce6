// Where the ambushers of a pack wait.
#include "config/markup/markup.h"

typedef struct SpotItem {
    char name[SORTIE_NAME_SIZE];
    sortie_vec3 at;
} SpotItem;

static sortie_status add_spot(const void *record, sortie_world *world, sortie_error *error) {
    return sortie_pack_add_ambush_spot(world, ((const SpotItem *)record)->at, error);
}

static const ConfigField spot_fields[] = {
    {CONFIG_NAME(SpotItem, name)},
    {CONFIG_KEY(SpotItem, at), .read = config_read_position, .required = true},
    {0},
};

const MarkupSection markup_ambush_spots = {
    .key = "ambush_spots",
    .noun = "ambush_spot",
    .placing = MARKUP_AT,
    .schema = &(const ConfigSchema){.fields = spot_fields},
    .record_size = sizeof(SpotItem),
    .effect.on_world = add_spot,
};
