#include "scenes.h"

Stage open_floor(Pose pose, double half_side) {
    Stage stage = stage_open(NULL, pose);
    stage_add_floor(&stage, -half_side, -half_side, half_side, half_side, 0);
    stage_bake(&stage);
    return stage;
}

Stage two_rooms(Pose pose, float radius, double door, double thickness, bool second_door) {
    Stage stage = stage_open(NULL, pose);
    stage.settings.body.radius = radius;
    if (fmod(pose.turn, 90) != 0)
        stage.settings.cell /= 2; // a slanted door needs finer cells to stay open
    double west = -thickness / 2, east = thickness / 2;
    stage_add_floor(&stage, -16, -9, 16, 9, 0);
    stage_add_box(&stage, (Vec3){west, 0, -9}, (Vec3){east, 3, -door / 2});
    stage_add_box(&stage, (Vec3){west, 0, door / 2}, (Vec3){east, 3, second_door ? 6 - door / 2 : 9});
    if (second_door)
        stage_add_box(&stage, (Vec3){west, 0, 6 + door / 2}, (Vec3){east, 3, 9});
    stage_bake(&stage);
    return stage;
}

void finish(Troupe *troupe, Stage *stage) {
    troupe_close(troupe);
    stage_close(stage);
}
