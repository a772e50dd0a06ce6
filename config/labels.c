#include "config/labels.h"

#include <sortie/map.h>

#include <string.h>

static const char *const nouns[] = {
    [SORTIE_LABEL_AREA] = "area",
    [SORTIE_LABEL_LINK_KIND] = "kind of link",
    [SORTIE_LABEL_MATERIAL] = "material",
    [SORTIE_LABEL_PLACE] = "place",
};

bool config_read_label(ConfigDocument *document, const ConfigNode *node, uint8_t kind, const sortie_label **label) {
    ConfigGuess guess = {0};
    if (!config_read_text(document, node, NULL, (void *)&guess.word))
        return false;
    *label = sortie_label_find(document->level, kind, guess.word);
    if (*label || document->awaits_level)
        return true;
    for (size_t i = 0; kind == SORTIE_LABEL_LINK_KIND && config_link_kind(i); i++)
        config_guess_offer(&guess, config_link_kind(i));
    for (const sortie_label *known = NULL; (known = sortie_label_get_next(document->level, kind, known));)
        config_guess_offer(&guess, known->name);
    return config_guess_fail(document, node, nouns[kind], &guess);
}

bool config_define_label(ConfigDocument *document, const ConfigNode *node, sortie_label *label, uint64_t least) {
    const sortie_label *known = sortie_label_find(document->level, label->kind, label->name);
    label->number = known ? known->number : sortie_label_get_free_number(document->level, label->kind, least);
    sortie_error error;
    return !document->level || sortie_label_set(document->level, label, &error) == SORTIE_OK ||
           config_fail(document, node, "%s", error.message);
}

static bool read_number(ConfigDocument *document, const ConfigNode *node, uint8_t kind, uint8_t *number) {
    for (*number = 0; kind == SORTIE_LABEL_LINK_KIND && config_link_kind(*number); ++*number)
        if (strcmp(config_link_kind(*number), node->text) == 0)
            return true;
    const sortie_label *label = NULL;
    bool known = config_read_label(document, node, kind, &label);
    *number = label ? (uint8_t)label->number : 0;
    return known;
}

static bool read_set(ConfigDocument *document, const ConfigNode *node, uint8_t kind, uint32_t *set) {
    bool listed = node->kind == CONFIG_SEQUENCE;
    *set = 0;
    for (const ConfigNode *item = listed ? node->first : node; item; item = listed ? item->next : NULL) {
        uint8_t number = 0;
        if (!read_number(document, item, kind, &number))
            return false;
        *set |= UINT32_C(1) << number;
    }
    return true;
}

bool config_read_areas(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    return read_set(document, node, SORTIE_LABEL_AREA, value);
}

bool config_read_link_kind(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    return read_number(document, node, SORTIE_LABEL_LINK_KIND, value);
}

bool config_read_link_kinds(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    return read_set(document, node, SORTIE_LABEL_LINK_KIND, value);
}

bool config_read_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    const char *name = NULL;
    if (!config_read_text(document, node, field, (void *)&name))
        return false;
    if (strlen(name) >= field->item_size)
        return config_fail(document, node, "a name may be at most %zu bytes long", field->item_size - 1);
    memcpy(value, name, strlen(name) + 1);
    return true;
}
