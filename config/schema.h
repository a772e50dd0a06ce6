// Reads a document's nodes into C structs, as tables of fields direct. A new key is a member and a row:
//
//     static const ConfigField door_fields[] = {
//         {CONFIG_KEY(Door, name), .read = config_read_text, .required = true},
//         {CONFIG_NUMBER(Door, width, 0.1, 10)},
//         {0},
//     };
//     static const ConfigSchema door_schema = {.fields = door_fields};
//
// Unknown, repeated and missing keys are errors. A key that is left out leaves its member alone.
#ifndef SORTIE_CONFIG_SCHEMA_H
#define SORTIE_CONFIG_SCHEMA_H

#include "config/document.h"

enum { CONFIG_MAX_FIELDS = 64 };

#define CONFIG_NUMBER_ADVICE "write decimals with a point, and commas between numbers"

typedef struct ConfigField ConfigField;

// Checks `node` and stores it in `value`, the field's member. A field with no offset gets the whole record.
typedef bool ConfigRead(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value);

typedef struct ConfigSchema {
    const ConfigField *fields; // at most CONFIG_MAX_FIELDS, ended by one with no key; read in this order
    // Optional. Runs before the keys are read, to set defaults.
    void (*init)(void *record);
    // Optional. Runs after them, for rules that span several keys.
    bool (*check)(ConfigDocument *document, const ConfigNode *node, void *record);
} ConfigSchema;

struct ConfigField {
    const char *key;
    size_t offset;
    ConfigRead *read;
    bool required;
    double least, most;         // of a number
    const char *const *words;   // of a choice, ended by null
    const ConfigSchema *schema; // of a record
    // A list's member points to its items, and the rest of the field describes one item.
    ConfigRead *read_item;
    size_t item_size, count_offset;
};

ConfigRead config_read_float, config_read_double, config_read_uint32, config_read_uint64;
ConfigRead config_read_switch;   // bool or sortie_bool
ConfigRead config_read_text;     // const char *, not empty
ConfigRead config_read_path;     // const char *, made relative to the document's folder
ConfigRead config_read_position; // sortie_vec3: [x, y, z], or the name of one of the level's places
ConfigRead config_read_choice;   // an enum: the index of one of `words`
ConfigRead config_read_record;   // a struct
ConfigRead config_read_list;     // also takes a single item with no brackets round it

// The key has the member's name. Use the _AS forms where it cannot.
#define CONFIG_KEY_AS(key, Type, member) key, offsetof(Type, member)
#define CONFIG_KEY(Type, member) CONFIG_KEY_AS(#member, Type, member)

#define CONFIG_NUMBER_AS(key, Type, member, least_value, most_value)                                                   \
    CONFIG_KEY_AS(key, Type, member),                                                                                  \
        .read = _Generic(((Type *)0)->member, float                                                                    \
                         : config_read_float, double                                                                   \
                         : config_read_double, uint32_t                                                                \
                         : config_read_uint32, uint64_t                                                                \
                         : config_read_uint64),                                                                        \
        .least = (least_value), .most = (most_value)
#define CONFIG_NUMBER(Type, member, least, most) CONFIG_NUMBER_AS(#member, Type, member, least, most)

// `count` is the uint32_t member that takes the number of items.
#define CONFIG_LIST_AS(key, Type, member, count, read_one)                                                             \
    CONFIG_KEY_AS(key, Type, member), .read = config_read_list, .read_item = (read_one),                               \
                                      .item_size = sizeof *((Type *)0)->member, .count_offset = offsetof(Type, count)
#define CONFIG_LIST(Type, member, count, read_one) CONFIG_LIST_AS(#member, Type, member, count, read_one)

// Whether it is a list that starts with a number, as a position does and a list of positions or places does not.
bool config_is_coordinates(const ConfigNode *node);

// Reads a mapping. Its key `<<` names another mapping, or a list of them, that supplies the keys which it lacks.
bool config_read(ConfigDocument *document, const ConfigNode *node, const ConfigSchema *schema, void *record);

// Finds what a misspelt word was meant to be. Set `word`, offer each candidate, then fail.
typedef struct ConfigGuess {
    const char *word;
    const char *best;
    size_t best_distance;
    char candidates[CONFIG_MESSAGE_SIZE / 4];
} ConfigGuess;

void config_guess_offer(ConfigGuess *guess, const char *candidate);
// Says "unknown NOUN", with the likely candidate or else all of them.
bool config_guess_fail(ConfigDocument *document, const ConfigNode *node, const char *noun, const ConfigGuess *guess);

#endif
