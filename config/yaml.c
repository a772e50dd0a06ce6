// The public face of this folder: each call parses a document, does one job with it, and frees it.
#include <sortie/yaml.h>

#include "config/fight/fight.h"
#include "config/queries.h"
#include "sandbox/support.h"

#include <sortie/bake.h>

#include <string.h>

enum { LONGEST_NAME = 80 };

#define REQUIRE(pointer)                                                                                               \
    SANDBOX_TRY((pointer) ? SORTIE_OK : SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, #pointer " is null"))

// Of a long name the end is kept, so that a message has room for its cause.
static bool parse(ConfigDocument *document, const sortie_yaml *yaml, sortie_geometry *level) {
    const char *name = yaml->name ? yaml->name : "YAML";
    size_t length = strlen(name);
    size_t size = yaml->byte_count > SIZE_MAX ? SIZE_MAX : (size_t)yaml->byte_count;
    bool parsed = config_parse(document, name + (length > LONGEST_NAME ? length - LONGEST_NAME : 0), yaml->bytes, size);
    document->level = level;
    return parsed;
}

static sortie_status blame(const ConfigDocument *document, sortie_error *error) {
    return SANDBOX_FAIL(error, SORTIE_ERROR_FORMAT, "%s", document->message);
}

static sortie_status find_type(ConfigDocument *document, const char *name, sortie_type *type, sortie_error *error) {
    const ConfigNode *node = config_find(document->root, "types");
    ConfigTypes types = {0};
    if (node && !config_read_types(document, node, NULL, &types))
        return blame(document, error);
    sortie_type found;
    const ConfigNode wanted = {.text = name, .line = node ? node->line : 1};
    if (!config_read_type_name(document, &wanted, &types, &found))
        return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "%s", document->message);
    uint32_t size = type->size; // a game that was built for an earlier release has a shorter struct
    memcpy(type, &found, size);
    type->size = size;
    return SORTIE_OK;
}

sortie_status sortie_yaml_get_type(const sortie_yaml *yaml, const char *name, sortie_type *type, sortie_error *error) {
    REQUIRE(yaml);
    REQUIRE(yaml->bytes);
    REQUIRE(name);
    REQUIRE(type);
    if (type->size < sizeof type->size || type->size > sizeof *type)
        return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "type.size is wrong: call sortie_type_init first");
    ConfigDocument document = {0};
    sortie_status status =
        parse(&document, yaml, NULL) ? find_type(&document, name, type, error) : blame(&document, error);
    config_free(&document);
    return status;
}

sortie_status sortie_yaml_define_queries(const sortie_yaml *yaml, sortie_geometry *level, sortie_world *world,
                                         sortie_error *error) {
    REQUIRE(yaml);
    REQUIRE(yaml->bytes);
    REQUIRE(world);
    ConfigDocument document = {0};
    bool loaded = parse(&document, yaml, level) && config_load_queries(&document, world);
    sortie_status status = loaded ? SORTIE_OK : blame(&document, error);
    config_free(&document);
    return status;
}

static sortie_status apply(const Markup *markup, sortie_geometry *level, sortie_map *map, sortie_world *world,
                           sortie_error *error) {
    if (world)
        return markup_apply_to_world(markup, world, error);
    if (!map)
        return markup_apply_to_geometry(markup, level, error);
    SANDBOX_TRY(markup_apply_to_map(markup, map, error));
    return sortie_map_update(map, NULL, error);
}

// The stage is that of the last thing that is given.
static sortie_status mark(const sortie_yaml *yaml, sortie_geometry *level, sortie_map *map, sortie_world *world,
                          sortie_error *error) {
    REQUIRE(yaml);
    REQUIRE(level);
    if (yaml->byte_count == 0)
        return SORTIE_OK;
    REQUIRE(yaml->bytes);
    ConfigDocument document = {0};
    Markup markup = {0};
    bool read = parse(&document, yaml, level) && !markup_read(&(MarkupSource){&document, document.root}, 1, &markup);
    sortie_status status = read ? apply(&markup, level, map, world, error) : blame(&document, error);
    config_free(&document);
    return status;
}

sortie_status sortie_yaml_mark_geometry(const sortie_yaml *yaml, sortie_geometry *level, sortie_error *error) {
    return mark(yaml, level, NULL, NULL, error);
}

sortie_status sortie_yaml_mark_map(const sortie_yaml *yaml, sortie_map *map, sortie_error *error) {
    REQUIRE(map);
    return mark(yaml, sortie_map_get_geometry(map), map, NULL, error);
}

sortie_status sortie_yaml_mark_world(const sortie_yaml *yaml, sortie_geometry *level, sortie_world *world,
                                     sortie_error *error) {
    REQUIRE(world);
    return mark(yaml, level, NULL, world, error);
}
