// Draws maps and worlds on a canvas (see sketch.h). Nothing here changes what a world decides.
#ifndef SORTIE_DEBUG_H
#define SORTIE_DEBUG_H

#include <sortie/sketch.h>
#include <sortie/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// Polygons, tiles, links, ladders, volumes, roads, places and air.
sortie_status sortie_map_draw(const sortie_map *map, const sortie_canvas *canvas, sortie_error *error);

// The bodies, and all that they know and intend. From the first call on, position queries keep their candidates for it.
sortie_status sortie_world_draw(sortie_world *world, const sortie_canvas *canvas, sortie_error *error);

// 0xRRGGBBAA: the colour that an area's name suggests, such as blue for "shallow_water", or else one from a palette.
uint32_t sortie_area_get_colour(const sortie_geometry *geometry, uint32_t area);

// What the game adds to drawings and recordings. Both hooks are optional, are given an actor's `user` value, and may
// read the world but not change it.
typedef struct sortie_describer {
    uint32_t size;
    void *user;
    const char *(*name)(void *user, sortie_actor actor, uint64_t actor_user); // may give null
    // Also called with a null actor, for layers of the whole world.
    void (*describe)(void *user, sortie_actor actor, uint64_t actor_user, sortie_sketch *sketch);
} sortie_describer;

void sortie_describer_init(sortie_describer *describer);
sortie_status sortie_world_set_describer(sortie_world *world, const sortie_describer *describer, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
