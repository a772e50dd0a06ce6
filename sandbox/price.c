#include "sandbox/price.h"

void price_apply(Price price, sortie_filter_settings *costs) {
    uint32_t *bans = price.of_area ? &costs->forbidden_areas : &costs->forbidden_link_kinds;
    uint32_t bit = UINT32_C(1) << price.number;
    *bans = price.kind == PRICE_FORBIDDEN ? *bans | bit : *bans & ~bit;
    if (price.kind == PRICE_PER_METRE)
        (price.of_area ? costs->area_costs : costs->link_costs)[price.number] = price.amount;
    if (price.kind == PRICE_ON_ENTRY)
        costs->entry_costs[price.number] = price.amount;
}

bool prices_are_equal(Prices a, Prices b) {
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        Price first = a.items[i], second = b.items[i];
        if (first.kind != second.kind || first.of_area != second.of_area || first.number != second.number ||
            first.amount != second.amount)
            return false;
    }
    return a.count == b.count;
}
