#include "level.h"

#include "support/check.h"

const sortie_bounds level_boxes[LEVEL_BOX_COUNT] = {
    {{-30, -1, -20}, {30, 0, 20}},                                                                    // the ground
    {{-0.3, 0, -20}, {0.3, 3, -1.5}},                                                                 // the wall
    {{-0.3, 0, 1.5}, {0.3, 3, 14}},   {{-0.3, 0, 18}, {0.3, 3, 20}},  {{22, 0, -20}, {30, 1.4, -13}}, // the stage
    {{-22, 0, -9}, {-21, 1.1, -6}},                                                                   // the west yard
    {{-20, 0, 4}, {-19, 1.1, 7}},     {{-15, 0, -3}, {-14, 1.1, 0}},  {{-12, 0, 9}, {-10, 2.5, 11}},
    {{-9, 0, -11}, {-8, 1.1, -8}},    {{-7, 0, 3}, {-6, 1.1, 6}},     {{6, 0, -7}, {7, 1.1, -4}}, // the east yard
    {{7, 0, 4}, {8, 1.1, 7}},         {{11, 0, -13}, {13, 2.5, -11}}, {{13, 0, 10}, {14, 1.1, 13}},
    {{15, 0, -5}, {16, 1.1, -2}},     {{20, 0, 3}, {21, 1.1, 6}},     {{23, 0, -7}, {24, 1.1, -4}},
    {{-0.3, 0, -1.5}, {0.3, 3, 1.5}}, // the door
};

static void add_box(sortie_geometry *geometry, sortie_bounds box) {
    // Bits 0, 1 and 2 of a corner's number pick the greater X, Y and Z.
    static const uint32_t indices[] = {2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2,
                                       1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    float corners[8][3];
    for (int i = 0; i < 8; i++) {
        corners[i][0] = (float)(i & 1 ? box.max.x : box.min.x);
        corners[i][1] = (float)(i & 2 ? box.max.y : box.min.y);
        corners[i][2] = (float)(i & 4 ? box.max.z : box.min.z);
    }
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertices = corners[0];
    mesh.vertex_count = 8;
    mesh.indices = indices;
    mesh.triangle_count = 12;
    assert_ok(sortie_geometry_add_mesh(geometry, &mesh, NULL, NULL, &error));
}

void level_add_triangles(sortie_geometry *geometry) {
    for (int i = 0; i < LEVEL_DOOR; i++)
        add_box(geometry, level_boxes[i]);
}

sortie_volume level_add_door(sortie_geometry *geometry) {
    const sortie_bounds *box = &level_boxes[LEVEL_DOOR];
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.width = box->max.x - box->min.x;
    settings.depth = box->max.z - box->min.z;
    settings.bottom = box->min.y;
    settings.top = box->max.y;
    settings.solid = true;
    settings.enabled = false;
    sortie_volume door;
    assert_ok(sortie_volume_add(geometry, &settings, &door, &error));
    return door;
}

void level_add_jump(sortie_map *map) {
    sortie_link_settings settings;
    sortie_link_settings_init(&settings);
    settings.kind = SORTIE_LINK_JUMP;
    settings.two_way = true;
    settings.from = (sortie_vec3){20.5, 0, -16};
    settings.to = (sortie_vec3){23, 1.4, -16};
    settings.user = LEVEL_JUMP_USER;
    assert_ok(sortie_link_add(map, &settings, NULL, &error));
}
