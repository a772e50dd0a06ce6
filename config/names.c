#include "config/names.h"

#include "config/schema.h"

#include <string.h>

uint32_t config_name_bucket(const char *text) {
    uint32_t hash = 0;
    while (*text)
        hash = hash * 31 + (unsigned char)*text++;
    return hash % CONFIG_NAME_BUCKETS;
}

const ConfigName *config_names_find(const ConfigNames *names, const char *text) {
    const ConfigName *name = names->buckets[config_name_bucket(text)];
    while (name && strcmp(name->text, text) != 0)
        name = name->next_in_bucket;
    return name;
}

bool config_names_add(ConfigDocument *document, ConfigNames *names, const ConfigNode *node, const char *text) {
    const ConfigName *taken = config_names_find(names, text);
    if (taken)
        return config_fail(document, node, "the name \"%.60s\" is already used on line %u", text, taken->line);
    ConfigName *name = config_allocate(document, 1, sizeof *name);
    if (!name)
        return false;
    const ConfigName **bucket = &names->buckets[config_name_bucket(text)];
    *name = (ConfigName){text, names->count++, node->line, *bucket, NULL};
    *bucket = name;
    *(names->last ? &names->last->next : &names->first) = name;
    names->last = name;
    return true;
}

bool config_names_read(ConfigDocument *document, const ConfigNames *names, const ConfigNode *node, const char *noun,
                       uint32_t first, uint32_t end, uint32_t *number) {
    ConfigGuess guess = {0};
    if (!config_read_text(document, node, NULL, (void *)&guess.word))
        return false;
    const ConfigName *name = config_names_find(names, guess.word);
    if (name && name->number >= first && name->number < end) {
        *number = name->number;
        return true;
    }
    for (name = names->first; name; name = name->next)
        if (name->number >= first && name->number < end)
            config_guess_offer(&guess, name->text);
    return config_guess_fail(document, node, noun, &guess);
}
