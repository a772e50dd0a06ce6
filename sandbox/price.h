// What one traveller pays for an area or a kind of link, where that differs from what the markup says.
#ifndef SORTIE_SANDBOX_PRICE_H
#define SORTIE_SANDBOX_PRICE_H

#include <sortie/path.h>

#include <stdbool.h>

#define PRICE_LEAST_FACTOR 0.01
#define PRICE_MOST 1e6

// All but the last also lift a ban.
typedef enum PriceKind { PRICE_PER_METRE, PRICE_ON_ENTRY, PRICE_ALLOWED, PRICE_FORBIDDEN } PriceKind;

typedef struct Price {
    PriceKind kind;
    bool of_area; // or else of a kind of link, which is never entered
    uint8_t number;
    float amount;
} Price;

typedef struct Prices {
    Price *items;
    uint32_t count;
} Prices;

void price_apply(Price price, sortie_filter_settings *costs);
bool prices_are_equal(Prices a, Prices b);

#endif
