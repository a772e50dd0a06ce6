// Small levels for tests, described in coordinates of their own and then shifted and turned into the world.
#ifndef SORTIE_TESTS_STAGE_H
#define SORTIE_TESTS_STAGE_H

#include <sortie/bake.h>

#include "map/map.h"

typedef struct Pose {
    Vec3 offset;
    double turn; // degrees about Y
} Pose;

// As built; shifted by part of a cell; turned; at negative coordinates; over a tile's corner; high and far away.
enum { POSE_COUNT = 6 };
extern const Pose stage_poses[POSE_COUNT];

typedef struct Stage {
    Pose pose;
    uint16_t material; // of the shapes added from now on
    sortie_geometry *geometry;
    sortie_bake_settings settings;
    sortie_map *map; // after stage_bake()
} Stage;

// `host` may be null.
Stage stage_open(const sortie_host *host, Pose pose);
void stage_close(Stage *stage);

// Runs the statement that follows once in each pose, with a new stage of the given name.
#define FOR_EACH_POSE(stage)                                                                                           \
    for (int pose = 0; pose < POSE_COUNT; pose++)                                                                      \
        for (Stage stage = stage_open(NULL, stage_poses[pose]); (stage).geometry;                                      \
             stage_close(&(stage)), (stage).geometry = NULL)

Vec3 stage_point(const Stage *stage, double x, double y, double z);
sortie_placement stage_placement(const Stage *stage, Vec3 at);

void stage_add_triangles(Stage *stage, const float *vertices, uint32_t triangle_count);
void stage_add_quad(Stage *stage, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void stage_add_floor(Stage *stage, double west, double north, double east, double south, double height);
sortie_shape stage_add_box(Stage *stage, Vec3 least, Vec3 most); // solid
void stage_add_hollow_box(Stage *stage, Vec3 least, Vec3 most, bool with_bottom);

// A square heightmap centred on the origin.
void stage_add_terrain(Stage *stage, double side, double spacing, double (*height)(double x, double z));

// Bakes with `settings`, in place of any earlier map, and validates the result.
void stage_bake(Stage *stage);

// The ground within `slack` straight over or under the point. Its face is null if there is none.
Place stage_ground(const Stage *stage, Vec3 point, double slack);

// Whether both points have ground, and polygons lead from one to the other.
bool stage_is_joined(const Stage *stage, Vec3 from, Vec3 to);

// Of the saved map without its geometry.
uint64_t stage_hash(const Stage *stage);

#endif
