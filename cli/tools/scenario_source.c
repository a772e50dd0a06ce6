#include "tools/scenario_source.h"

#include "config/schema.h"

#include <string.h>

static bool is_path(const Option *option) {
    return option->kind == OPTION_TEXT || strcmp(option->value_name, "FILE") == 0;
}

// One value of a flag, spelt as on the command line.
static bool read_flag_value(ConfigDocument *document, const ConfigNode *node, const Option *option, void *target) {
    char spelt[128];
    const char *text = spelt;
    if (option->kind == OPTION_SWITCH) {
        bool on = false;
        if (!config_read_switch(document, node, NULL, &on))
            return false;
        text = on ? "true" : "false";
    } else if (option->kind == OPTION_POSITION || option->kind == OPTION_POSITIONS) {
        sortie_vec3 position;
        if (!config_read_position(document, node, NULL, &position))
            return false;
        snprintf(spelt, sizeof spelt, "%.17g,%.17g,%.17g", position.x, position.y, position.z);
    } else if (!(is_path(option) ? config_read_path : config_read_text)(document, node, NULL, &text)) {
        return false;
    }
    Failure failure;
    return option_set(option, target, text, &failure) || config_fail(document, node, "%s", failure.message);
}

static bool read_flag(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *target) {
    const Option *option = option_find(map_option_table, field->key);
    bool repeated = node->kind == CONFIG_SEQUENCE &&
                    (option->kind == OPTION_TEXTS ||
                     (option->kind == OPTION_POSITIONS && (!node->first || node->first->kind != CONFIG_SCALAR)));
    if (!repeated)
        return read_flag_value(document, node, option, target);
    for (const ConfigNode *item = node->first; item; item = item->next)
        if (!read_flag_value(document, item, option, target))
            return false;
    return true;
}

// The keys are made from the table of flags, so that a new flag of `bake` is a key of scenarios too.
static bool read_bake(ConfigDocument *document, const ConfigNode *node, MapOptions *options) {
    ConfigField fields[CONFIG_MAX_FIELDS + 1] = {{0}};
    for (size_t i = 0; i < CONFIG_MAX_FIELDS && map_option_table[i].name; i++) {
        const char *name = map_option_table[i].name;
        char *key = config_allocate(document, strlen(name) + 1, 1);
        if (!key)
            return false;
        for (size_t letter = 0; name[letter]; letter++)
            key[letter] = name[letter] == '-' ? '_' : name[letter];
        fields[i] = (ConfigField){.key = key, .read = read_flag};
    }
    return config_read(document, node, &(ConfigSchema){.fields = fields}, options);
}

bool scenario_source_read(const char *path, FileBytes text, ScenarioFile *file, MapOptions *map_options,
                          Failure *failure) {
    bool read = scenario_file_parse(file, path, text.data, text.size) &&
                (!file->bake || read_bake(&file->document, file->bake, map_options));
    if (file->markup.node)
        map_options->inline_markup = &file->markup;
    return read || REFUSE(failure, "%s", file->document.message);
}
