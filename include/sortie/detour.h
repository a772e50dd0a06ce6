// Maps made of a Detour navmesh, in place of a bake.
//
// The tiles are version 7 and little-endian, with 32- or 64-bit references. Each area id and each flag that they use
// becomes one of the map's areas, with a label such as "area_2" or "flag_16" (the flag's value); see label.h.
// The geometry serves rays, and never changes the ground: volumes do that. It keeps the tiles, one set for each body.
#ifndef SORTIE_DETOUR_H
#define SORTIE_DETOUR_H

#include <sortie/map.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_DETOUR_AREA_COUNT 64

typedef struct sortie_detour_settings {
    uint32_t size;
    // As in dtQueryFilter: all and none by default. Polygons that fail are left out, and such links start disabled.
    uint16_t include_flags, exclude_flags;
    uint8_t link_kinds[SORTIE_DETOUR_AREA_COUNT]; // of off-mesh connections, by their area id; jumps by default
} sortie_detour_settings;

void sortie_detour_settings_init(sortie_detour_settings *settings);

// Whether the bytes start as one of Detour's files does. Four are enough to tell.
sortie_bool sortie_detour_recognise(const void *bytes, uint64_t size);

// The bytes are a tile set ('MSET') or a single tile, and give the body. `geometry` may have no shapes, and `settings`
// may be null.
sortie_status sortie_detour_load(sortie_geometry *geometry, const void *bytes, uint64_t size,
                                 const sortie_detour_settings *settings, sortie_map **map, sortie_error *error);

// A map without tiles, for the body that they will have been built for.
sortie_status sortie_detour_create_map(sortie_geometry *geometry, sortie_body body, sortie_map **map,
                                       sortie_error *error);

// Copies the data of one tile, in place of any with its x, y and layer. Like a change of shapes, these two reach the
// ground at the next update or rebuild. A link's `user` value is its connection's id.
sortie_status sortie_detour_add_tile(sortie_map *map, const void *bytes, uint64_t size,
                                     const sortie_detour_settings *settings, sortie_error *error);
sortie_status sortie_detour_remove_tile(sortie_map *map, int32_t x, int32_t y, int32_t layer, sortie_error *error);

// For a game that has nothing else to cast rays at: adds one shape of floors and walls, guessed from the map's ground
// as it is now. `shape` may be null.
sortie_status sortie_detour_guess_geometry(sortie_map *map, sortie_shape *shape, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
