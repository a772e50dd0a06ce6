// Volumes on a stage, and judging cuts without the cutter's own arithmetic.
#ifndef SORTIE_TESTS_BAKE_VOLUMES_H
#define SORTIE_TESTS_BAKE_VOLUMES_H

#include "support/stage.h"

sortie_pose stage_pose(const Stage *stage, double x, double y, double z, double turn);

// Obstacles 2 m high, centred on a point of the stage.
sortie_volume_settings box_volume(const Stage *stage, Vec3 at, double width, double depth);
sortie_volume_settings cylinder_volume(const Stage *stage, Vec3 at, double radius);

sortie_volume stage_add_volume(Stage *stage, sortie_volume_settings settings);

// Updates the map and validates the result.
sortie_update_report stage_update(Stage *stage);

// Of the polygons and heights alone.
uint64_t mesh_hash(const sortie_map *map);

// Seen from above, from the outline in its current pose; negative inside.
double distance_to_volume(const sortie_volume_settings *volume, Vec3 point);

// Fails if ground lies just beyond a wall.
void assert_no_cracks(const sortie_map *map);

// Saves and loads. The caller destroys the copy.
sortie_map *reloaded(const sortie_map *map, bool with_geometry);

#endif
