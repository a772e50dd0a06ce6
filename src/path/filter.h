// The costs and tables behind sortie_filter.
#ifndef SORTIE_PATH_FILTER_H
#define SORTIE_PATH_FILTER_H

#include "path/overlay.h"
#include "path/regions.h"

// What stood in a slot of the map when the tables were last repaired.
typedef struct SeenTile {
    uint64_t id, revision; // both zero for an empty slot
} SeenTile;

struct sortie_filter {
    const sortie_map *map;
    long shares; // its creator's, and those of searches that may be resumed with it
    Costs costs;
    uint32_t priced_areas;                    // those that cost anything other than plain ground does
    float least_area_price, least_link_price; // of a metre; at most 1

    bool built; // the tables match the map at `revision`
    uint64_t revision;
    ARRAY(SeenTile) seen;
    ARRAY(uint32_t) changed; // slots
    Regions regions;
    Overlay overlay;
};

static inline bool filter_is_current(const sortie_filter *filter) {
    return filter && filter->built && filter->revision == filter->map->revision;
}

static inline uint32_t filter_priced_areas(const sortie_filter *filter) {
    return filter ? filter->priced_areas : 0;
}

// Trades the share in `*held` for one in `filter`. Either may be null.
void srt_filter_hold(sortie_filter **held, const sortie_filter *filter);

sortie_status srt_filter_check_settings(const sortie_filter_settings *settings, sortie_error *error);

// No metre of any way costs less.
float srt_filter_least_price(const sortie_filter *filter);

#endif
