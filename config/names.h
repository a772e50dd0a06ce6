// The names that a file gives to things, so that later keys can refer to them. Things are numbered as they are added.
#ifndef SORTIE_CONFIG_NAMES_H
#define SORTIE_CONFIG_NAMES_H

#include "config/document.h"

enum { CONFIG_NAME_BUCKETS = 1024 };

typedef struct ConfigName {
    const char *text;
    uint32_t number, line;
    const struct ConfigName *next_in_bucket;
    struct ConfigName *next;
} ConfigName;

// Starts zeroed. Its memory is the document's.
typedef struct ConfigNames {
    uint32_t count;
    ConfigName *first, *last;
    const ConfigName *buckets[CONFIG_NAME_BUCKETS];
} ConfigNames;

// Below CONFIG_NAME_BUCKETS.
uint32_t config_name_bucket(const char *text);

// Null if there is none.
const ConfigName *config_names_find(const ConfigNames *names, const char *text);

// Refuses a name that is taken, pointing at `node`.
bool config_names_add(ConfigDocument *document, ConfigNames *names, const ConfigNode *node, const char *text);

// Reads `node` as the name of a thing whose number is from `first` up to but not including `end`. `noun` says in
// messages what those things are.
bool config_names_read(ConfigDocument *document, const ConfigNames *names, const ConfigNode *node, const char *noun,
                       uint32_t first, uint32_t end, uint32_t *number);

#endif
