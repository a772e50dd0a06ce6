#include "config/prices.h"

#include "config/labels.h"

#include <string.h>

static const char *const keys[] = {[PRICE_PER_METRE] = "costs",
                                   [PRICE_ON_ENTRY] = "entry_costs",
                                   [PRICE_ALLOWED] = "allow",
                                   [PRICE_FORBIDDEN] = "forbid"};

static bool try_name(ConfigGuess *guess, const char *name, bool of_area, uint64_t number, Price *price) {
    config_guess_offer(guess, name);
    price->of_area = of_area;
    price->number = (uint8_t)number;
    return strcmp(name, guess->word) == 0;
}

bool config_find_priced(const sortie_geometry *level, ConfigGuess *guess, Price *price) {
    for (int kind = SORTIE_LABEL_AREA; kind <= SORTIE_LABEL_LINK_KIND; kind++)
        for (const sortie_label *label = NULL; (label = sortie_label_get_next(level, (uint8_t)kind, label));)
            if (try_name(guess, label->name, kind == SORTIE_LABEL_AREA, label->number, price))
                return true;
    for (uint64_t kind = 0; config_link_kind(kind); kind++)
        if (try_name(guess, config_link_kind(kind), false, kind, price))
            return true;
    return false;
}

static bool has_amount(PriceKind kind) {
    return kind == PRICE_PER_METRE || kind == PRICE_ON_ENTRY;
}

static bool read_price(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, Price *price) {
    ConfigGuess guess = {.word = node->key};
    if (has_amount(price->kind) ? !config_read_float(document, node, field, &price->amount)
                                : !config_read_text(document, node, field, (void *)&guess.word))
        return false;
    if (document->awaits_level)
        return true;
    if (!config_find_priced(document->level, &guess, price))
        return config_guess_fail(document, node, "area or kind of link", &guess);
    return price->of_area || price->kind != PRICE_ON_ENTRY ||
           config_fail(document, node, "\"%s\" is a kind of link, and only areas are entered", guess.word);
}

bool config_read_prices(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    Prices *prices = value, earlier = *prices;
    PriceKind kind = PRICE_PER_METRE;
    while (kind < PRICE_FORBIDDEN && strcmp(keys[kind], field->key) != 0)
        kind++;
    if (has_amount(kind) != (node->kind == CONFIG_MAPPING))
        return config_fail(document, node, "expected %s",
                           has_amount(kind) ? "names with numbers, such as {swamp: 2}" : "a name or a list of names");
    bool single = node->kind == CONFIG_SCALAR;
    prices->items = config_allocate(document, earlier.count + (single ? 1 : node->count), sizeof(Price));
    if (!prices->items)
        return false;
    for (uint32_t i = 0; i < earlier.count; i++)
        prices->items[i] = earlier.items[i];
    for (const ConfigNode *item = single ? node : node->first; item; item = single ? NULL : item->next) {
        prices->items[prices->count].kind = kind;
        if (!read_price(document, item, field, &prices->items[prices->count++]))
            return false;
    }
    return true;
}
