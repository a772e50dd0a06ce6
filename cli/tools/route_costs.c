#include "tools/route.h"

#include "config/prices.h"
#include "tools/text.h"

#include <sortie/label.h>

#include <string.h>

static bool set_price(const sortie_geometry *geometry, const char *name, Price price, sortie_filter_settings *costs,
                      Failure *failure) {
    ConfigGuess guess = {.word = name};
    if (!config_find_priced(geometry, &guess, &price))
        return REFUSE(failure, "\"%.60s\" is no area or kind of link; the map has %s", name, guess.candidates);
    if (price.kind == PRICE_ON_ENTRY && !price.of_area)
        return REFUSE(failure, "\"%s\" is a kind of link, and only areas are entered", name);
    price_apply(price, costs);
    return true;
}

static bool set_cost(const sortie_geometry *geometry, const char *text, PriceKind kind, sortie_filter_settings *costs,
                     Failure *failure) {
    const char *equals = strrchr(text, '=');
    double value = 0, least = kind == PRICE_ON_ENTRY ? 0 : PRICE_LEAST_FACTOR;
    if (!equals || !text_parse_number(equals + 1, &value) || value < least || value > PRICE_MOST)
        return REFUSE(failure, "expected a name, = and a number from %g to %g, not \"%.60s\"", least, PRICE_MOST, text);
    char name[SORTIE_LABEL_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    return set_price(geometry, name, (Price){kind, .amount = (float)value}, costs, failure);
}

bool route_read_costs(const sortie_map *map, const RouteOptions *options, sortie_filter_settings *costs,
                      Failure *failure) {
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    sortie_filter_settings_init(costs);
    sortie_filter_settings_take_labels(costs, map, NULL);
    for (size_t index = 0; index < options->costs.count; index++)
        if (!set_cost(geometry, options->costs.items[index], PRICE_PER_METRE, costs, failure))
            return REFUSE_WITHIN(failure, "--cost");
    for (size_t index = 0; index < options->entry_costs.count; index++)
        if (!set_cost(geometry, options->entry_costs.items[index], PRICE_ON_ENTRY, costs, failure))
            return REFUSE_WITHIN(failure, "--entry-cost");
    for (size_t index = 0; index < options->forbidden.count; index++)
        if (!set_price(geometry, options->forbidden.items[index], (Price){.kind = PRICE_FORBIDDEN}, costs, failure))
            return REFUSE_WITHIN(failure, "--forbid");
    return true;
}
