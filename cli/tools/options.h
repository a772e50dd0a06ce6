// Settings described by tables, so that a flag is checked and explained alike wherever its value comes from.
#ifndef SORTIE_TOOLS_OPTIONS_H
#define SORTIE_TOOLS_OPTIONS_H

#include "tools/failure.h"
#include "tools/memory.h"

#ifdef __cplusplus
extern "C" {
#endif

// The lists own their items.
typedef LIST(char *) TextList;
typedef LIST(sortie_vec3) PositionList;

void text_list_release(TextList *list);

typedef struct OptionalPosition {
    bool given;
    sortie_vec3 value;
} OptionalPosition;

// Each kind names the type of the field that it fills.
typedef enum OptionKind {
    OPTION_SWITCH,    // bool
    OPTION_FLOAT,     // float, from `least` to `most`
    OPTION_DOUBLE,    // double, likewise
    OPTION_COUNT,     // uint32_t, likewise
    OPTION_SEED,      // uint64_t
    OPTION_CHOICE,    // uint32_t: the place of the value among those in `value_name`, such as "y|z"
    OPTION_TEXT,      // const char *, which points at the value as given
    OPTION_TEXTS,     // TextList; may be repeated
    OPTION_POSITION,  // OptionalPosition
    OPTION_POSITIONS, // PositionList; may be repeated
} OptionKind;

// A table of these ends with a null name.
typedef struct Option {
    const char *name;       // without the leading dashes
    const char *value_name; // null for a switch
    OptionKind kind;
    size_t offset; // of the field, in the struct that the table describes
    const char *help;
    double least, most;
} Option;

// An underscore in `name` matches a dash. Null if there is no such option.
const Option *option_find(const Option *table, const char *name);

// A switch takes null, "true" or "false". The message does not name the option: the caller knows how it was spelt.
bool option_set(const Option *option, void *target, const char *value, Failure *failure);

#ifdef __cplusplus
}
#endif
#endif
