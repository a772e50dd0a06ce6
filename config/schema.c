#include "config/schema.h"

#include "config/labels.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 64 };

static const char merge_key[] = "<<";

static bool is_word(const ConfigNode *node, const char *const *words) {
    while (*words && strcmp(*words, node->text) != 0)
        words++;
    return node->kind == CONFIG_SCALAR && !node->quoted && *words;
}

static bool is_null(const ConfigNode *node) {
    return is_word(node, (const char *const[]){"", "~", "null", "Null", "NULL", NULL});
}

static bool expected(ConfigDocument *document, const ConfigNode *node, const char *wanted) {
    if (node->kind == CONFIG_SEQUENCE)
        return config_fail(document, node, "expected %s, found a list of %u", wanted, node->count);
    if (node->kind == CONFIG_MAPPING)
        return config_fail(document, node, "expected %s, found keys and values", wanted);
    if (is_null(node))
        return config_fail(document, node, "expected %s, found nothing", wanted);
    bool is_local = strpbrk(node->text, ",;") && !node->text[strspn(node->text, "+-0123456789.,; ")];
    return config_fail(document, node, "expected %s, found %s\"%.60s\"%s", wanted,
                       node->quoted ? "the quoted text " : "", node->text, is_local ? "; " CONFIG_NUMBER_ADVICE : "");
}

static bool is_made_of(const ConfigNode *node, const char *characters) {
    size_t length = strlen(node->text);
    return !node->quoted && length > 0 && length < LONGEST_NUMBER && strspn(node->text, characters) == length;
}

// A game may have set a locale in which strtod wants a decimal comma.
static bool parse_number(const ConfigNode *node, double *number) {
    if (!is_made_of(node, "0123456789+-.eE"))
        return false;
    char text[LONGEST_NUMBER], *end = NULL;
    snprintf(text, sizeof text, "%s", node->text);
    char *point = strchr(text, '.');
    if (point)
        *point = localeconv()->decimal_point[0];
    *number = strtod(text, &end);
    return *end == '\0';
}

static bool check_range(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, double number) {
    return (number >= field->least && number <= field->most) ||
           config_fail(document, node, "must be from %.10g to %.10g, not %s", field->least, field->most, node->text);
}

bool config_read_double(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    double *number = value;
    return parse_number(node, number) ? check_range(document, node, field, *number)
                                      : expected(document, node, "a number");
}

bool config_read_float(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    double number = 0;
    if (!config_read_double(document, node, field, &number))
        return false;
    *(float *)value = (float)number;
    return true;
}

bool config_read_uint64(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    if (!is_made_of(node, "0123456789"))
        return expected(document, node, "a whole number, 0 or more");
    errno = 0;
    uint64_t number = strtoull(node->text, NULL, 10);
    if (errno == ERANGE)
        return expected(document, node, "a whole number of at most 64 bits");
    *(uint64_t *)value = number;
    return check_range(document, node, field, (double)number);
}

bool config_read_uint32(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    uint64_t number = 0;
    if (!config_read_uint64(document, node, field, &number))
        return false;
    *(uint32_t *)value = (uint32_t)number;
    return true;
}

bool config_read_switch(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    bool on = is_word(node, (const char *const[]){"true", "True", "TRUE", "yes", "on", NULL});
    if (!on && !is_word(node, (const char *const[]){"false", "False", "FALSE", "no", "off", NULL}))
        return expected(document, node, "true or false");
    *(sortie_bool *)value = on;
    return true;
}

bool config_read_text(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    *(const char **)value = node->text;
    return (node->text[0] && !is_null(node)) || expected(document, node, "text");
}

// Also true of a drive or a scheme, such as "C:" or "builtin:".
static bool is_absolute(const char *path) {
    size_t first_part = strcspn(path, "/\\:");
    return first_part == 0 || path[first_part] == ':';
}

bool config_read_path(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    if (!config_read_text(document, node, field, value))
        return false;
    int folder = is_absolute(node->text) ? 0 : (int)strlen(document->name);
    while (folder > 0 && !strchr("/\\", document->name[folder - 1]))
        folder--;
    size_t size = (size_t)folder + strlen(node->text) + 1;
    char *path = config_allocate(document, size, 1);
    if (!path)
        return false;
    snprintf(path, size, "%.*s%s", folder, document->name, node->text);
    for (char *slash = path + folder; (slash = strchr(slash, '\\'));) // as written on Windows, which takes both
        *slash = '/';
    *(const char **)value = path;
    return true;
}

// Names start with no digit or sign, so that "1,2,3" is not taken for one.
static bool is_name(const ConfigNode *node) {
    return node->kind == CONFIG_SCALAR && !is_null(node) && !strchr("0123456789+-.", node->text[0]);
}

bool config_is_coordinates(const ConfigNode *node) {
    return node->kind == CONFIG_SEQUENCE && node->first && node->first->kind == CONFIG_SCALAR && !is_name(node->first);
}

static bool read_place(ConfigDocument *document, const ConfigNode *node, sortie_vec3 *position) {
    const sortie_label *place = NULL;
    if (!config_read_label(document, node, SORTIE_LABEL_PLACE, &place))
        return false;
    *position = place ? place->position : (sortie_vec3){0, 0, 0};
    return true;
}

bool config_read_position(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    static const ConfigField coordinate = {.least = -SORTIE_MAX_COORDINATE, .most = SORTIE_MAX_COORDINATE};
    if (is_name(node) && (document->level || document->awaits_level))
        return read_place(document, node, value);
    if (node->kind != CONFIG_SEQUENCE || node->count != 3)
        return expected(document, node, "a position [x, y, z]");
    sortie_vec3 *position = value;
    const ConfigNode *x = node->first, *y = x->next, *z = y->next;
    return config_read_double(document, x, &coordinate, &position->x) &&
           config_read_double(document, y, &coordinate, &position->y) &&
           config_read_double(document, z, &coordinate, &position->z);
}

bool config_read_choice(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    ConfigGuess guess = {0};
    if (!config_read_text(document, node, field, (void *)&guess.word))
        return false;
    for (int i = 0; field->words[i]; i++) {
        if (strcmp(field->words[i], guess.word) == 0) {
            *(int *)value = i;
            return true;
        }
        config_guess_offer(&guess, field->words[i]);
    }
    return config_guess_fail(document, node, field->key, &guess);
}

bool config_read_record(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    return config_read(document, node, field->schema, value);
}

static bool is_single_item(const ConfigNode *node, const ConfigField *field) {
    if (node->kind != CONFIG_SEQUENCE)
        return true;
    return field->read_item == config_read_position && config_is_coordinates(node);
}

bool config_read_list(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    if (is_null(node))
        return expected(document, node, "a list");
    bool single = is_single_item(node, field);
    uint32_t count = single ? 1 : node->count;
    char *items = config_allocate(document, count, field->item_size);
    if (!items)
        return false;
    memcpy(value, (const void *)&items, sizeof items);
    memcpy((char *)value - field->offset + field->count_offset, &count, sizeof count);
    const ConfigNode *item = single ? node : node->first;
    for (uint32_t i = 0; i < count; i++, item = item->next)
        if (!field->read_item(document, item, field, items + i * field->item_size))
            return false;
    return true;
}

// The node that gives each field of a schema its value.
typedef struct Matches {
    const ConfigField *fields;
    const ConfigNode *nodes[CONFIG_MAX_FIELDS];
} Matches;

static bool match_key(ConfigDocument *document, const ConfigNode *node, Matches *matches) {
    for (size_t i = 0; matches->fields[i].key; i++) {
        if (strcmp(matches->fields[i].key, node->key) == 0) {
            matches->nodes[i] = matches->nodes[i] ? matches->nodes[i] : node;
            return true;
        }
    }
    ConfigGuess guess = {.word = node->key};
    for (const ConfigField *field = matches->fields; field->key; field++)
        config_guess_offer(&guess, field->key);
    return config_guess_fail(document, node, "key", &guess);
}

static bool match_keys(ConfigDocument *document, const ConfigNode *mapping, Matches *matches) {
    if (mapping->kind != CONFIG_MAPPING)
        return expected(document, mapping, "keys and values");
    for (const ConfigNode *node = mapping->first; node; node = node->next) {
        const ConfigNode *first = config_find(mapping, node->key);
        if (first != node)
            return config_fail(document, node, "given twice; first on line %u", first->line);
        if (strcmp(node->key, merge_key) != 0 && !match_key(document, node, matches))
            return false;
    }
    const ConfigNode *merged = config_find(mapping, merge_key);
    if (!merged || merged->kind != CONFIG_SEQUENCE)
        return !merged || match_keys(document, merged, matches);
    for (const ConfigNode *node = merged->first; node; node = node->next)
        if (!match_keys(document, node, matches))
            return false;
    return true;
}

bool config_read(ConfigDocument *document, const ConfigNode *node, const ConfigSchema *schema, void *record) {
    Matches matches = {.fields = schema->fields};
    if (!match_keys(document, node, &matches))
        return false;
    if (schema->init)
        schema->init(record);
    for (size_t i = 0; schema->fields[i].key; i++) {
        const ConfigField *field = &schema->fields[i];
        if (!matches.nodes[i] && field->required)
            return config_fail(document, node, "the key \"%s\" is missing", field->key);
        if (matches.nodes[i] && !field->read(document, matches.nodes[i], field, (char *)record + field->offset))
            return false;
    }
    return !schema->check || schema->check(document, node, record);
}
