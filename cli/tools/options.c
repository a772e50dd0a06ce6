#include "tools/options.h"

#include "tools/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void text_list_release(TextList *list) {
    for (size_t index = 0; index < list->count; index++)
        free(list->items[index]);
    free(list->items);
    *list = (TextList){0};
}

static bool is_spelling_of(const char *spelling, const char *name) {
    for (; *name; name++, spelling++) {
        if (*spelling != *name && !(*spelling == '_' && *name == '-'))
            return false;
    }
    return !*spelling;
}

const Option *option_find(const Option *table, const char *name) {
    while (table->name && !is_spelling_of(name, table->name))
        table++;
    return table->name ? table : NULL;
}

static bool set_switch(bool *field, const char *value, Failure *failure) {
    bool on = !value || strcasecmp(value, "true") == 0;
    if (!on && strcasecmp(value, "false") != 0)
        return REFUSE(failure, "must be true or false, not \"%s\"", value);
    *field = on;
    return true;
}

static bool set_number(const Option *option, void *field, const char *value, Failure *failure) {
    double number = 0;
    bool whole = option->kind == OPTION_COUNT;
    if (!text_parse_number(value, &number) || number < option->least || number > option->most ||
        (whole && number != floor(number)))
        return REFUSE(failure, "must be a %snumber from %.10g to %.10g, not \"%s\"", whole ? "whole " : "",
                      option->least, option->most, value);
    if (whole)
        *(uint32_t *)field = (uint32_t)number;
    else if (option->kind == OPTION_FLOAT)
        *(float *)field = (float)number;
    else
        *(double *)field = number;
    return true;
}

static bool set_seed(uint64_t *field, const char *value, Failure *failure) {
    errno = 0;
    uint64_t seed = strtoull(value, NULL, 10);
    if (errno || !*value || value[strspn(value, "0123456789")])
        return REFUSE(failure, "must be a whole number that fits 64 bits without a sign, not \"%s\"", value);
    *field = seed;
    return true;
}

static bool set_choice(const char *choices, uint32_t *field, const char *value, Failure *failure) {
    const char *choice = choices;
    for (uint32_t index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (strlen(value) == length && strncasecmp(choice, value, length) == 0) {
            *field = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return REFUSE(failure, "must be one of %s, not \"%s\"", choices, value);
}

static bool set_position(OptionalPosition *field, const char *value, Failure *failure) {
    field->given = text_parse_position(value, &field->value, failure);
    return field->given;
}

static bool add_position(PositionList *field, const char *value, Failure *failure) {
    sortie_vec3 position;
    if (!text_parse_position(value, &position, failure))
        return false;
    LIST_APPEND(*field, position);
    return true;
}

bool option_set(const Option *option, void *target, const char *value, Failure *failure) {
    void *field = (char *)target + option->offset;
    switch (option->kind) {
    case OPTION_SWITCH:
        return set_switch(field, value, failure);
    case OPTION_FLOAT:
    case OPTION_DOUBLE:
    case OPTION_COUNT:
        return set_number(option, field, value, failure);
    case OPTION_SEED:
        return set_seed(field, value, failure);
    case OPTION_CHOICE:
        return set_choice(option->value_name, field, value, failure);
    case OPTION_POSITION:
        return set_position(field, value, failure);
    case OPTION_POSITIONS:
        return add_position(field, value, failure);
    case OPTION_TEXT:
        *(const char **)field = value;
        break;
    case OPTION_TEXTS:
        LIST_APPEND(*(TextList *)field, memory_copy_text(value));
        break;
    }
    return true;
}
