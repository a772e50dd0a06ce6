// What a companion shows in drawings and recordings.
#include "combat/companion/companion.h"

#include "base/sketch.h"

static const double MIDDLING_COST = 5;

static void sketch_grid(const Companion *companion, sortie_sketch *sketch) {
    static const char *const columns[] = {"cost"};
    srt_sketch_columns(sketch, columns, 1);
    for (const Rating *rating = companion->ratings; rating < companion->ratings + companion->rating_count; rating++) {
        Vec3 point = vec3_add(companion->grid_middle, (Vec3){rating->offset[0], rating->offset[1], rating->offset[2]});
        srt_sketch_dot(sketch, point, 0.15, srt_colour_of_merit(MIDDLING_COST / (MIDDLING_COST + rating->cost)), NULL);
        srt_sketch_row(sketch, &rating->cost);
    }
}

void srt_companions_sketch(const Companions *companions, uint64_t id, sortie_sketch *sketch) {
    const Companion *companion = companions_get(companions, id);
    if (!companion)
        return;
    if (sortie_sketch_open_layer(sketch, "companion", 0)) {
        sortie_sketch_add_word(sketch, "mode", sortie_companion_mode_get_name(companion->settings.mode));
        sortie_sketch_add_word(sketch, "enemy", companion->is_unnoticed ? "unaware" : "alerted");
        if (companion->captor)
            srt_sketch_actor(sketch, "captor", companion->captor);
        if (!companion->fights)
            srt_sketch_circle(sketch, companion->destination, 0.4, COLOUR_WHITE, NULL);
    }
    // A recording keeps a grid only when it is new.
    uint64_t revision = hash_mix((uint64_t)(int64_t)(companion->planned_at * 1000)) | 1;
    if (!companion->fights && !companion->captor && sortie_sketch_open_layer(sketch, "safety", revision))
        sketch_grid(companion, sketch);
}
