// The stages of one survey of a layout. Those that return a bool are false when memory runs out.
#ifndef SORTIE_TACTICS_LAYOUT_ANALYSIS_H
#define SORTIE_TACTICS_LAYOUT_ANALYSIS_H

#include "tactics/layout/layout.h"
#include "tactics/tactics.h"

#define SAME_FLOOR 1.5     // metres of height
#define OPEN_LEVEL 1000.0F // metres, for ground with no wall in the survey

typedef struct Analysis {
    const sortie_host *host;
    const Terrain *terrain;
    Casts *casts;
    Layout *layout;
    sortie_bounds bounds;
    sortie_body body;
    bool short_of_memory;
    bool owed; // some cast has no answer yet
} Analysis;

// False for one that has no answer yet.
static inline bool analysis_is_blocked(Analysis *analysis, Vec3 from, Vec3 to) {
    CastAnswer answer = srt_cast_line(analysis->casts, from, to);
    analysis->owed |= answer == CAST_UNKNOWN;
    return answer == CAST_BLOCKED;
}

static inline Place border_summit(const Layout *layout, const Border *border) {
    Face face = layout->parcels.items[border->parcels[0]].face;
    Vec2 point = vec2_lerp(border->from, border->to, border->along);
    return (Place){face, vec3_of(point, srt_face_height(face, point))};
}

static inline bool is_within(Vec3 one, Vec3 other, double range) {
    return vec2_distance_squared(vec2_of(one), vec2_of(other)) < range * range &&
           fabs(one.y - other.y) < MAX(SAME_FLOOR, range / 2);
}

static inline Vec2 nearest_between(Vec2 from, Vec2 to, Vec2 point) {
    return vec2_lerp(from, to, vec2_project(from, to, point));
}

bool srt_analysis_cut_parcels(Analysis *analysis);
bool srt_analysis_find_levels(Analysis *analysis);

// Leaves the borders in `keys`, the highest first.
bool srt_analysis_find_rooms(Analysis *analysis);
bool srt_analysis_find_gaps(Analysis *analysis);
bool srt_analysis_find_windows(Analysis *analysis);

// The position, direction and width of the narrowest line near the border's summit.
bool srt_analysis_measure_gap(const Analysis *analysis, const Border *border, Passage *gap);

// Fills in the stands, from the ground in the passage, or for a window from that before it.
void srt_analysis_place_stands(const Analysis *analysis, Place ground, Passage *passage);

// markup.c
bool srt_analysis_gather_markup(Analysis *analysis);
bool srt_analysis_add_authored(Analysis *analysis);

// The first volume that holds the ground there and has an effect in that range, or null.
const Volume *srt_analysis_markup_at(const Analysis *analysis, Vec3 feet, uint8_t first_effect, uint8_t last_effect);

// Whether the step between two points goes through an authored doorway or pinch point.
bool srt_analysis_is_parted(const Analysis *analysis, Vec3 from, Vec3 to);

#endif
