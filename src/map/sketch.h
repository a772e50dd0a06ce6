// Drawing a map.
#ifndef SORTIE_MAP_SKETCH_H
#define SORTIE_MAP_SKETCH_H

#include "base/sketch.h"
#include "map/map.h"

// One fact for each area.
void srt_sketch_areas(sortie_sketch *sketch, const sortie_geometry *geometry, uint32_t areas);

// `plain` is for ground with no area.
uint32_t srt_colour_of_areas(const uint32_t colours[SORTIE_AREA_COUNT], uint32_t areas, uint32_t plain);
void srt_choose_area_colours(const sortie_geometry *geometry, uint32_t colours[SORTIE_AREA_COUNT]);

// Each tile is a subject.
void srt_map_sketch_tiles(const sortie_map *map, sortie_sketch *sketch);

// Links, ladders, volumes, roads, places and air.
void srt_map_sketch_markup(const sortie_map *map, sortie_sketch *sketch);

#endif
