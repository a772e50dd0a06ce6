#include "tactics/layout/analysis.h"

#include "agent/settings.h"
#include "base/error.h"

void sortie_layout_settings_init(sortie_layout_settings *settings) {
    *settings = (sortie_layout_settings){.size = sizeof *settings,
                                         .spacing = 1,
                                         .narrowing = 0.7F,
                                         .least_area = 2,
                                         .roof_height = 8,
                                         .wall_depth = 1.2F,
                                         .widest_window = 5,
                                         .stand_off = 1.2F};
}

sortie_status srt_layout_check_settings(const sortie_layout_settings *settings, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_layout_settings, spacing, 0.25, 100),
                                   FIELD_IN(sortie_layout_settings, narrowing, 0, 1),
                                   FIELD_IN(sortie_layout_settings, least_area, 0, MOST_LENGTH),
                                   FIELD_IN(sortie_layout_settings, roof_height, 0, 1000),
                                   FIELD_IN(sortie_layout_settings, wall_depth, 0, 100),
                                   FIELD_IN(sortie_layout_settings, widest_window, 0, 100),
                                   FIELD_IN(sortie_layout_settings, stand_off, 0, 100)};
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(fields), error);
}

const char *sortie_passage_kind_get_name(sortie_passage_kind kind) {
    static const char *const names[] = {"doorway", "window", "pinch", "link", "open"};
    return NAME_AT(names, kind);
}

static void clear(Layout *layout) {
    layout->rooms.count = layout->passages.count = layout->parcels.count = layout->borders.count = 0;
    layout->walls.count = layout->saddles.count = layout->faces.count = layout->markup.count = layout->keys.count = 0;
    srt_table_clear(&layout->wall_ends);
    srt_table_clear(&layout->parcel_indices);
}

// Casts that hang on owed ones are not asked for, since they may never be needed.
static bool analyse(Analysis *analysis) {
    clear(analysis->layout);
    analysis->owed = false;
    return srt_analysis_gather_markup(analysis) && srt_analysis_cut_parcels(analysis) &&
           srt_analysis_find_levels(analysis) && srt_analysis_find_rooms(analysis) &&
           (analysis->owed || (srt_analysis_add_authored(analysis) && srt_analysis_find_gaps(analysis) &&
                               srt_analysis_find_windows(analysis)));
}

sortie_outcome srt_layout_survey(Tactics *tactics, const Terrain *terrain, sortie_bounds bounds,
                                 const sortie_layout_settings *settings, Layout *layout) {
    sortie_bounds world = bounds_around((Vec3){0, 0, 0}, SORTIE_MAX_COORDINATE);
    Analysis analysis = {.host = tactics->crowd->host,
                         .terrain = terrain,
                         .casts = &tactics->casts,
                         .layout = layout,
                         .bounds = {bounds_clamp(world, bounds.min), bounds_clamp(world, bounds.max)},
                         .body = terrain->map->settings.body};
    if (settings)
        layout->settings = *settings;
    else
        sortie_layout_settings_init(&layout->settings);
    bool done;
    do
        done = analyse(&analysis);
    while (done && analysis.owed && srt_casts_flush(&tactics->casts));
    tactics->crowd->short_of_memory |= !done;
    if (done && !analysis.owed)
        return SORTIE_COMPLETE;
    clear(layout);
    return SORTIE_PENDING;
}

uint32_t srt_layout_room_at(const Layout *layout, Place place) {
    uint32_t parcel = srt_layout_parcel_at(layout, place);
    return parcel == NO_INDEX ? NO_ROOM : layout->parcels.items[parcel].room;
}

void srt_layout_release(const sortie_host *host, Layout *layout) {
    ARRAY_RELEASE(host, layout->rooms);
    ARRAY_RELEASE(host, layout->passages);
    ARRAY_RELEASE(host, layout->parcels);
    ARRAY_RELEASE(host, layout->borders);
    ARRAY_RELEASE(host, layout->walls);
    ARRAY_RELEASE(host, layout->saddles);
    ARRAY_RELEASE(host, layout->faces);
    ARRAY_RELEASE(host, layout->markup);
    ARRAY_RELEASE(host, layout->pools);
    ARRAY_RELEASE(host, layout->keys);
    srt_table_release(host, &layout->wall_ends);
    srt_table_release(host, &layout->parcel_indices);
}
