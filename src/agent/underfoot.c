// What an animation wants to know about the ground. It is worked out when asked for, so steps pay nothing for it.
#include "agent/stages.h"

#include "path/walk.h"

enum { STRIDE_SAMPLES = 10 };
static const double STRIDE = 1;        // metres looked ahead
static const double LEAST_STEP = 0.05; // metres; anything lower is rough ground

// The real surface where there is geometry, since the mesh smooths steps away.
static double surface_height(const sortie_map *map, Vec3 ground, uint32_t *material) {
    Vec3 climb = {0, map->settings.body.climb + map->settings.cell_height, 0};
    sortie_hit hit;
    sortie_hit_init(&hit);
    if (!map->geometry ||
        sortie_geometry_cast_ray(map->geometry, vec3_add(ground, climb), vec3_subtract(ground, climb), &hit, NULL) !=
            SORTIE_OK ||
        !hit.found)
        return ground.y;
    if (material)
        *material = hit.material;
    return hit.position.y;
}

// A step is a rise between two samples that stands out from the slope on both sides of it.
static double find_step(const double *rises, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        double before = rises[i > 0 ? i - 1 : MIN(1, count - 1)], after = i + 1 < count ? rises[i + 1] : before;
        double step = rises[i] - (fabs(rises[i] - before) < fabs(rises[i] - after) ? before : after);
        if (fabs(step) >= LEAST_STEP && fabs(rises[i]) > MAX(fabs(before), fabs(after)))
            return step;
    }
    return 0;
}

void srt_agent_feel_ground(const Crowd *crowd, const Agent *agent, sortie_agent_state *state) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    Place place = crowd_place(crowd, agent);
    if (!place.face.tile)
        return;
    state->areas = face_polygon(place.face)->areas;
    double rises[STRIDE_SAMPLES], height = surface_height(terrain->map, place.position, &state->material);
    Vec2 pace = vec2_scale(agent->facing, STRIDE / STRIDE_SAMPLES);
    uint32_t count = 0;
    for (; count < STRIDE_SAMPLES; count++) {
        Walk walk = srt_walk_ray(terrain->costs, place, vec2_add(vec2_of(place.position), pace), NULL);
        if (walk.blocked)
            break;
        place = walk.end;
        rises[count] = surface_height(terrain->map, place.position, NULL) - height;
        height += rises[count];
    }
    state->step_ahead = (float)find_step(rises, count);
}
