#include "path/filter.h"

#include "base/error.h"
#include "base/shares.h"

#define LEAST_AREA_COST 1e-3
#define MOST_COST 1e6

#define EIGHT_ONES 1, 1, 1, 1, 1, 1, 1, 1

static const Costs uniform_costs = {
    .size = sizeof(Costs),
    .tables = true,
    .area_costs = {EIGHT_ONES, EIGHT_ONES, EIGHT_ONES, EIGHT_ONES},
    .link_costs = {EIGHT_ONES, EIGHT_ONES, EIGHT_ONES, EIGHT_ONES},
};

void sortie_filter_settings_init(sortie_filter_settings *settings) {
    if (settings)
        *settings = uniform_costs;
}

const Costs *srt_filter_costs(const sortie_filter *filter) {
    return filter ? &filter->costs : &uniform_costs;
}

float srt_filter_least_price(const sortie_filter *filter) {
    if (!filter)
        return 1;
    return filter->map->links.live_count ? MIN(filter->least_area_price, filter->least_link_price)
                                         : filter->least_area_price;
}

static sortie_status check_costs(const char *name, const float *costs, int count, double least, sortie_error *error) {
    for (int i = 0; i < count; i++)
        if (!(costs[i] >= least && costs[i] <= MOST_COST))
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "%s[%d] is %g; it must be from %g to %g", name, i,
                        (double)costs[i], least, MOST_COST);
    return SORTIE_OK;
}

sortie_status srt_filter_check_settings(const sortie_filter_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(check_costs("area_costs", settings->area_costs, SORTIE_AREA_COUNT, LEAST_AREA_COST, error));
    TRY(check_costs("entry_costs", settings->entry_costs, SORTIE_AREA_COUNT, 0, error));
    return check_costs("link_costs", settings->link_costs, SORTIE_LINK_KIND_COUNT, 0, error);
}

static void summarise_costs(sortie_filter *filter) {
    const Costs *costs = &filter->costs;
    uint32_t cheap_areas = 0;
    for (int area = 0; area < SORTIE_AREA_COUNT; area++) {
        cheap_areas |= (uint32_t)(costs->area_costs[area] < 1) << area;
        filter->priced_areas |= (uint32_t)(costs->area_costs[area] != 1 || costs->entry_costs[area] > 0) << area;
    }
    filter->least_area_price = (float)costs_per_metre(costs, cheap_areas);
    filter->least_link_price = 1;
    for (int kind = 0; kind < SORTIE_LINK_KIND_COUNT; kind++)
        if (!(costs->forbidden_link_kinds >> kind & 1))
            filter->least_link_price = MIN(filter->least_link_price, costs->link_costs[kind]);
}

sortie_status sortie_filter_create(const sortie_map *map, const sortie_filter_settings *settings,
                                   sortie_filter **filter, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(filter, error));
    if (settings)
        TRY(srt_filter_check_settings(settings, error));
    sortie_filter *made = ALLOCATE_ZEROED(&map->host, sortie_filter, 1);
    if (!made)
        return FAIL_MEMORY(error);
    made->map = map;
    made->shares = 1;
    srt_map_retain(map);
    made->costs = settings ? *settings : uniform_costs;
    summarise_costs(made);
    sortie_status status = sortie_filter_update(made, error);
    if (status == SORTIE_OK)
        *filter = made;
    else
        sortie_filter_destroy(made);
    return status;
}

void srt_filter_hold(sortie_filter **held, const sortie_filter *filter) {
    if (*held == filter)
        return;
    sortie_filter_destroy(*held);
    *held = (sortie_filter *)filter;
    if (filter)
        shares_change(&(*held)->shares, 1);
}

void sortie_filter_destroy(sortie_filter *filter) {
    if (!filter || shares_change(&filter->shares, -1) > 0)
        return;
    const sortie_map *map = filter->map;
    const sortie_host *host = &map->host;
    srt_regions_release(host, &filter->regions);
    srt_overlay_release(host, &filter->overlay);
    ARRAY_RELEASE(host, filter->seen);
    ARRAY_RELEASE(host, filter->changed);
    srt_release(host, filter);
    srt_map_release(map);
}

static SeenTile see_slot(const sortie_map *map, uint32_t slot) {
    const Tile *tile = map->tiles.items[slot];
    return tile ? (SeenTile){tile->id, tile->revision} : (SeenTile){0};
}

// Changed slots are left marked as unlike any tile, so that a repair that fails is made again in full.
static bool list_changes(sortie_filter *filter) {
    const sortie_map *map = filter->map;
    while (filter->seen.count < map->tiles.count)
        if (!ARRAY_PUSH(&map->host, filter->seen, (SeenTile){0}))
            return false;
    filter->changed.count = 0;
    for (uint32_t slot = 0; slot < map->tiles.count; slot++) {
        SeenTile now = see_slot(map, slot), *seen = &filter->seen.items[slot];
        if (now.id == seen->id && now.revision == seen->revision)
            continue;
        seen->revision = UINT64_MAX;
        if (!ARRAY_PUSH(&map->host, filter->changed, slot))
            return false;
    }
    return true;
}

sortie_status sortie_filter_update(sortie_filter *filter, sortie_error *error) {
    TRY(CHECK_POINTER(filter, error));
    if (!filter->costs.tables || filter_is_current(filter))
        return SORTIE_OK;
    const sortie_map *map = filter->map;
    if (!list_changes(filter) ||
        !srt_regions_update(map, &filter->costs, &filter->regions, filter->changed.items, filter->changed.count) ||
        !srt_overlay_update(map, &filter->costs, &filter->overlay, filter->changed.items, filter->changed.count))
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < filter->changed.count; i++)
        filter->seen.items[filter->changed.items[i]] = see_slot(map, filter->changed.items[i]);
    filter->built = true;
    filter->revision = map->revision;
    return SORTIE_OK;
}

uint64_t sortie_filter_get_memory(const sortie_filter *filter) {
    if (!filter)
        return 0;
    return sizeof *filter + ARRAY_BYTES(filter->seen) + ARRAY_BYTES(filter->changed) +
           srt_regions_memory(&filter->regions) + srt_overlay_memory(&filter->overlay);
}
