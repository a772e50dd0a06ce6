// A traveller's own prices: `costs: {swamp: 1}`, `entry_costs: {rocks: 9}`, `allow: ledges` and `forbid: [water,
// jump]`.
#ifndef SORTIE_CONFIG_PRICES_H
#define SORTIE_CONFIG_PRICES_H

#include "config/schema.h"
#include "sandbox/price.h"

// Sets what the price is of from the guess's word. If nothing has that name, it has offered all that the level has.
bool config_find_priced(const sortie_geometry *level, ConfigGuess *guess, Price *price);

ConfigRead config_read_prices; // Prices; the field's key says of what kind they are

// clang-format off
#define CONFIG_PRICE_FIELDS(Type, member)                                                                              \
    {CONFIG_KEY_AS("costs", Type, member), .read = config_read_prices, .least = PRICE_LEAST_FACTOR, .most = PRICE_MOST}, \
    {CONFIG_KEY_AS("entry_costs", Type, member), .read = config_read_prices, .most = PRICE_MOST},                      \
    {CONFIG_KEY_AS("allow", Type, member), .read = config_read_prices},                                                \
    {CONFIG_KEY_AS("forbid", Type, member), .read = config_read_prices}
// clang-format on

#endif
