// What packs show in drawings and recordings.
#include "combat/pack/pack.h"

#include "base/sketch.h"

static void sketch_trail(const Quarry *quarry, sortie_sketch *sketch) {
    if (!quarry || !sortie_sketch_open_layer(sketch, "pack", 0))
        return;
    for (uint32_t i = 0; i < quarry->trail.count; i++)
        srt_sketch_dot(sketch, quarry->trail.points[i], 0.25, colour_faded(COLOUR_RED, 0.6), i == 0 ? "trail" : NULL);
}

void srt_packs_sketch(const Packs *packs, const Agent *body, uint64_t id, sortie_sketch *sketch) {
    if (body->is_player)
        sketch_trail(registry_get(&packs->quarries, id), sketch);
    const Chaser *chaser = body->chasing ? srt_packs_find(packs, id) : NULL;
    if (!chaser || !sortie_sketch_open_layer(sketch, "pack", 0))
        return;
    const Flanking *way = &chaser->duty.way;
    srt_sketch_actor(sketch, "chases", chaser->player);
    if (chaser->duty.role != SORTIE_PACK_NO_ROLE)
        sortie_sketch_add_word(sketch, "role", sortie_pack_role_get_name(chaser->duty.role));
    if (chaser->duty.role == SORTIE_PACK_AMBUSHER)
        srt_sketch_circle(sketch, duty_spot(&chaser->duty), packs->settings.spring_distance, COLOUR_VIOLET, "ambush");
    else if (chaser->placed)
        srt_sketch_dot(sketch, chaser->place, 0.2, COLOUR_ORANGE, NULL);
    for (uint32_t i = way->next; chaser_is_away(chaser) && i < way->count; i++)
        srt_sketch_arrow(sketch, i == way->next ? body->position : way->points[i - 1], way->points[i], COLOUR_YELLOW,
                         NULL);
}
