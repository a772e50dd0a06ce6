#include "base/error.h"

#include <sortie/label.h>
#include <sortie/path.h>

static void set_ban(uint32_t *bans, const sortie_label *label) {
    uint32_t bit = UINT32_C(1) << label->number;
    *bans = label->forbidden ? *bans | bit : *bans & ~bit;
}

sortie_status sortie_filter_settings_take_labels(sortie_filter_settings *settings, const sortie_map *map,
                                                 sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(CHECK_POINTER(map, error));
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    for (const sortie_label *area = NULL; (area = sortie_label_get_next(geometry, SORTIE_LABEL_AREA, area));) {
        settings->area_costs[area->number] = area->cost;
        settings->entry_costs[area->number] = area->entry_cost;
        set_ban(&settings->forbidden_areas, area);
    }
    for (const sortie_label *kind = NULL; (kind = sortie_label_get_next(geometry, SORTIE_LABEL_LINK_KIND, kind));) {
        settings->link_costs[kind->number] = kind->cost;
        set_ban(&settings->forbidden_link_kinds, kind);
    }
    return SORTIE_OK;
}
