// The volumes by which designers overrule the analysis.
#include "tactics/layout/analysis.h"

#include "collision/geometry.h"

static const double ANKLE = 0.1; // metres, so that a volume which starts at the floor holds it

// In the order of their slots, which is the same after saving and loading.
static void gather(void *user, const Volume *volume) {
    Analysis *analysis = user;
    Layout *layout = analysis->layout;
    uint8_t effect = volume->settings.effect;
    if (effect < SORTIE_EFFECT_ROOM || effect > SORTIE_EFFECT_NO_PASSAGE || !volume_is_active(volume))
        return;
    if (!ARRAY_PUSH(analysis->host, layout->markup, volume)) {
        analysis->short_of_memory = true;
        return;
    }
    const Volume **items = layout->markup.items;
    for (uint32_t place = layout->markup.count - 1; place > 0 && items[place - 1] > volume; place--) {
        items[place] = items[place - 1];
        items[place - 1] = volume;
    }
}

bool srt_analysis_gather_markup(Analysis *analysis) {
    const sortie_geometry *geometry = analysis->terrain->map->geometry;
    if (geometry)
        srt_volumes_visit_box(srt_geometry_volumes(geometry), analysis->bounds, gather, analysis);
    return !analysis->short_of_memory;
}

const Volume *srt_analysis_markup_at(const Analysis *analysis, Vec3 feet, uint8_t first_effect, uint8_t last_effect) {
    for (uint32_t i = 0; i < analysis->layout->markup.count; i++) {
        const Volume *volume = analysis->layout->markup.items[i];
        if (volume->settings.effect >= first_effect && volume->settings.effect <= last_effect &&
            srt_volume_holds(volume, raised(feet, ANKLE)))
            return volume;
    }
    return NULL;
}

static bool describe(const Volume *volume, Passage *passage) {
    const sortie_volume_settings *settings = &volume->settings;
    if (settings->effect < SORTIE_EFFECT_DOORWAY || settings->effect > SORTIE_EFFECT_PINCH)
        return false;
    Stance stance = srt_volume_stance(volume, settings->current_pose);
    *passage = (Passage){.kind = SORTIE_PASSAGE_DOORWAY + (settings->effect - SORTIE_EFFECT_DOORWAY),
                         .volume = volume->handle,
                         .position = stance.position,
                         .direction = stance_turn(&stance, (Vec2){1, 0}),
                         .width = (float)(settings->form == SORTIE_VOLUME_BOX ? settings->depth : 2 * volume->reach)};
    return true;
}

bool srt_analysis_is_parted(const Analysis *analysis, Vec3 from, Vec3 to) {
    for (uint32_t i = 0; i < analysis->layout->markup.count; i++) {
        Passage passage;
        if (!describe(analysis->layout->markup.items[i], &passage) || passage.kind == SORTIE_PASSAGE_WINDOW)
            continue;
        double start = vec2_dot(vec2_of(vec3_subtract(from, passage.position)), passage.direction);
        double end = vec2_dot(vec2_of(vec3_subtract(to, passage.position)), passage.direction);
        if ((start < 0) != (end < 0) &&
            is_within(vec3_lerp(from, to, start / (start - end)), passage.position, passage.width / 2))
            return true;
    }
    return false;
}

bool srt_analysis_add_authored(Analysis *analysis) {
    Layout *layout = analysis->layout;
    for (uint32_t i = 0; i < layout->markup.count; i++) {
        Passage passage;
        if (!describe(layout->markup.items[i], &passage))
            continue;
        double back = passage.kind == SORTIE_PASSAGE_WINDOW ? layout->settings.stand_off : 0;
        Place ground =
            srt_map_locate(analysis->terrain->map,
                           (sortie_location){.position = shifted(passage.position, passage.direction, -back)}, NULL);
        if (srt_layout_room_at(layout, ground) == NO_ROOM)
            continue;
        passage.position.y = ground.position.y;
        srt_analysis_place_stands(analysis, ground, &passage);
        if (passage.rooms[0] == NO_ROOM)
            passage.rooms[0] = srt_layout_room_at(layout, ground);
        if (!ARRAY_PUSH(analysis->host, layout->passages, passage))
            return false;
    }
    return true;
}
