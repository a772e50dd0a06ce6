// The level: two yards, with a door and a far gap in the wall between them, crates, and a stage that takes a jump.
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include <sortie/map.h>
#include <sortie/volume.h>

enum { LEVEL_BOX_COUNT = 19, LEVEL_DOOR = LEVEL_BOX_COUNT - 1, LEVEL_JUMP_USER = 77 };

#define LEVEL_ON_STAGE ((sortie_vec3){27, 1.4, -17})

extern const sortie_bounds level_boxes[LEVEL_BOX_COUNT];

// Adds all but the door, as triangles.
void level_add_triangles(sortie_geometry *geometry);

// Open at first: enable the volume to shut it.
sortie_volume level_add_door(sortie_geometry *geometry);

void level_add_jump(sortie_map *map);

#endif
