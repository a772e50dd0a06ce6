#include "bake/ladders/ladder.h"

#define SAMPLE_SPACING 0.5 // metres, at most
#define UPRIGHT 0.02       // the share of its length by which a ladder may lean and still have no front of its own

enum { COMPASS_POINTS = 8 };

bool srt_ladder_is_climbed(const LadderPlacing *placing) {
    Vec3 along = vec3_subtract(placing->top, placing->bottom);
    return fabs(along.y) > vec2_length(vec2_of(along));
}

// Toward the nearest wall around the ladder's middle, if there is one.
static Vec2 toward_wall(const Surroundings *around, const LadderPlacing *placing) {
    Vec3 middle = vec3_lerp(placing->bottom, placing->top, 0.5);
    Vec2 inward = {0, -1};
    double best = INFINITY;
    for (int point = 0; point < COMPASS_POINTS; point++) {
        // Rays start a little way off, since the ladder may lie in the wall's very face.
        double angle = 2 * PI * point / COMPASS_POINTS;
        Vec3 reach = vec3_scale((Vec3){srt_cos(angle), 0, srt_sin(angle)}, around->limits->body.radius);
        Vec3 start = vec3_subtract(middle, reach);
        Contact contact;
        if (!srt_ray_cast(around->geometry, start, vec3_add(middle, vec3_scale(reach, 2)), SHAPES_ALL, &contact))
            continue;
        Vec3 corners[3];
        shape_corners(contact.shape, contact.triangle, corners);
        Vec3 outside = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
        double distance = fabs(vec3_dot(vec3_subtract(contact.position, middle), contact.normal));
        if (distance < best && vec2_length(vec2_of(outside)) > fabs(outside.y)) {
            best = distance;
            inward = vec2_scale(vec2_normalise(vec2_of(outside)), -1);
        }
    }
    return inward;
}

// A body hangs on the upper face of a steep ladder, and stands on a flat one.
Rungs srt_rungs_of(const sortie_map *map, Surroundings around, const LadderPlacing *placing) {
    Vec3 along = vec3_subtract(placing->top, placing->bottom);
    double length = vec3_length(along), sine = fabs(along.y) / length, cosine = vec2_length(vec2_of(along)) / length;
    double radius = around.limits->body.radius, slack = around.limits->slack;
    Rungs rungs = {.map = map,
                   .around = around,
                   .inward = vec2_normalise(vec2_of(along)),
                   .count = 1 + (uint32_t)ceil(length / SAMPLE_SPACING),
                   .climbed = srt_ladder_is_climbed(placing)};
    Vec2 front = vec2_normalise(vec2_of(placing->front));
    if (cosine < UPRIGHT)
        rungs.inward = vec2_length(front) > 0 ? vec2_scale(front, -1) : toward_wall(&around, placing);
    else if (rungs.climbed && along.y < 0)
        rungs.inward = vec2_scale(rungs.inward, -1);
    Vec3 offset = rungs.climbed ? vec3_of(vec2_scale(rungs.inward, -radius * (1 - cosine) / sine - slack), 0)
                                : (Vec3){0, radius * (1 / cosine - 1) + slack, 0};
    rungs.first = vec3_add(placing->bottom, offset);
    rungs.last = vec3_add(placing->top, offset);
    return rungs;
}

static Vec3 feet_at(const Rungs *rungs, uint32_t sample) {
    return vec3_lerp(rungs->first, rungs->last, (double)sample / (rungs->count - 1));
}

void srt_spot_trace(const Rungs *rungs, const LadderSpot *spot, Vec3 points[3]) {
    Vec3 feet = feet_at(rungs, spot->sample);
    double height = MAX(feet.y, spot->ground.y + rungs->around.limits->ankle);
    points[0] = spot->ground;
    points[1] = vec3_of(vec2_of(spot->ground), height);
    points[2] = vec3_of(vec2_of(feet), height);
}

static Vec2 toward_side(const Rungs *rungs, uint8_t side) {
    Vec2 axis = side == SORTIE_MOUNT_BOTTOM || side == SORTIE_MOUNT_TOP ? rungs->inward : vec2_left(rungs->inward);
    return vec2_scale(axis, side == SORTIE_MOUNT_TOP || side == SORTIE_MOUNT_LEFT ? 1 : -1);
}

// The ground is moved a little off the mesh's rim, so that it is found again however the numbers round.
static bool find_ground(const Rungs *rungs, LadderSpot *spot, double distance, double up, double down) {
    const Limits *limits = rungs->around.limits;
    Vec3 aim = vec3_add(feet_at(rungs, spot->sample), vec3_of(vec2_scale(toward_side(rungs, spot->side), distance), 0));
    sortie_reach reach = {(float)(limits->nearest / 2), (float)up, (float)down};
    Place place = srt_map_locate(rungs->map, (sortie_location){.position = aim}, &reach);
    if (!place.face.tile)
        return false;
    Vec2 point = vec2_of(place.position), centre = srt_face_centre(place.face);
    point = vec2_lerp(point, centre, limits->slack / MAX(vec2_distance(point, centre), limits->slack));
    spot->ground = vec3_of(point, srt_face_height(place.face, point));
    Vec3 points[3];
    srt_spot_trace(rungs, spot, points);
    return srt_arc_is_clear(&rungs->around, points, COUNT_OF(points), limits->ankle, 0);
}

// At its ends a ladder may stop short of the ground by as much as the body can mantle. A steep one is stepped round
// onto a roof that it sticks out above, but never walked through at its foot.
bool srt_spot_find_step(const Rungs *rungs, LadderSpot *spot) {
    const Limits *limits = rungs->around.limits;
    double height = feet_at(rungs, spot->sample).y;
    double lowest = MIN(rungs->first.y, rungs->last.y), highest = MAX(rungs->first.y, rungs->last.y);
    bool behind = rungs->climbed && spot->side == SORTIE_MOUNT_TOP;
    if (behind && height - lowest < MIN(limits->body.height, (highest - lowest) / 2))
        return false;
    bool at_end = spot->sample == 0 || spot->sample == rungs->count - 1;
    double step = MAX(limits->step, SAMPLE_SPACING), mantle = MAX(limits->abilities.ledge, step);
    bool reaches_up = at_end && (!rungs->climbed || height > (lowest + highest) / 2);
    bool reaches_down = at_end && (!rungs->climbed || !reaches_up);
    return find_ground(rungs, spot, behind ? limits->nearest : limits->nearest / 2, reaches_up ? mantle : step / 2,
                       reaches_down ? mantle : step);
}

bool srt_spot_find_jump(const Rungs *rungs, LadderSpot *spot) {
    const Limits *limits = rungs->around.limits;
    return find_ground(rungs, spot, limits->nearest, 0, limits->abilities.drop + limits->slack) &&
           feet_at(rungs, spot->sample).y - spot->ground.y > limits->step;
}
