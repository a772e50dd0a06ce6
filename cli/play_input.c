#include "play_record.h"

#include "config/schema.h"
#include "tools/map_markup.h"

#include <stdlib.h>
#include <string.h>

static const Option play_option_table[] = {
    {"seed", "N", OPTION_TEXT, offsetof(PlayOptions, seed), "in place of the scenario's seed", 0, 0},
    {"seconds", "S", OPTION_TEXT, offsetof(PlayOptions, seconds), "in place of the scenario's length", 0, 0},
    {"trace", "FILE.jsonl", OPTION_TEXT, offsetof(PlayOptions, trace), "write positions and events", 0, 0},
    {"picture", "FILE.png", OPTION_TEXT, offsetof(PlayOptions, picture), "draw the tracks on the map", 0, 0},
    {"record", "FILE", OPTION_TEXT, offsetof(PlayOptions, record), "write a recording, for `view` and `profile`", 0, 0},
    {"view", "FILE.html", OPTION_TEXT, offsetof(PlayOptions, view), "write the debugger, with this run in it", 0, 0},
    {"telemetry", "FILE.db", OPTION_TEXT, offsetof(PlayOptions, telemetry),
     "add path requests and footprints to a database", 0, 0},
    {0},
};

OptionGroup play_option_group(PlayOptions *options) {
    return (OptionGroup){"Playing", play_option_table, options};
}

static bool replace_setting(const Option *option, const char *value, Scenario *scenario, Failure *failure) {
    return !value || option_set(option, scenario, value, failure) || REFUSE_WITHIN(failure, "--%s", option->name);
}

bool play_apply_options(const PlayOptions *options, const char *input_path, Scenario *scenario, Failure *failure) {
    static const Option seed = {.name = "seed", .kind = OPTION_SEED, .offset = offsetof(Scenario, seed)};
    static const Option seconds = {
        .name = "seconds", .kind = OPTION_DOUBLE, .offset = offsetof(Scenario, seconds), .most = SCENARIO_MAX_SECONDS};
    return replace_setting(&seed, options->seed, scenario, failure) &&
           replace_setting(&seconds, options->seconds, scenario, failure) &&
           (!options->trace || output_check(options->trace, input_path, failure)) &&
           (!options->picture || output_check(options->picture, input_path, failure)) &&
           play_check_records(options, input_path, failure);
}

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

bool play_read_scenario(const char *path, FileBytes text, ScenarioFile *file, MapOptions *map_options,
                        Failure *failure) {
    bool read = scenario_file_parse(file, path, text.data, text.size) &&
                (!file->bake || read_bake(&file->document, file->bake, map_options));
    if (file->markup.node)
        map_options->inline_markup = &file->markup;
    return read || REFUSE(failure, "%s", file->document.message);
}

bool play_bind_scenario(ScenarioFile *file, const MapSource *source, const PlayOptions *options, Failure *failure) {
    if (!scenario_file_bind(file, source->map))
        return REFUSE(failure, "%s", file->document.message);
    file->scenario.markup = &source->markup->all;
    return play_apply_options(options, file->document.name, &file->scenario, failure);
}
