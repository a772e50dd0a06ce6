#include "bake/voxel/forced.h"

enum { CYLINDER_SIDES = 24 };

static Vec2 outline_corner(const Volume *volume, const Stance *stance, Ring part, uint32_t corner) {
    Vec2 local = part.points[MIN(corner, part.count - 1)];
    if (volume->settings.form == SORTIE_VOLUME_CYLINDER) {
        double angle = 2 * PI * corner / CYLINDER_SIDES;
        local = vec2_scale((Vec2){srt_cos(angle), srt_sin(angle)}, volume->settings.radius);
    }
    return vec2_add(vec2_of(stance->position), stance_turn(stance, local));
}

static bool add_volume(const sortie_host *host, const Volume *volume, Prisms *prisms) {
    Stance stance = srt_volume_stance(volume, volume->settings.current_pose);
    Prism prism = {.bottom = stance.position.y + volume->settings.bottom,
                   .top = stance.position.y + volume->settings.top};
    for (uint32_t index = 0; index < volume->part_count; index++) {
        Ring part = volume_part(volume, index);
        uint32_t corners = volume->settings.form == SORTIE_VOLUME_CYLINDER ? CYLINDER_SIDES : part.count;
        prism.corners[0] = outline_corner(volume, &stance, part, 0);
        for (uint32_t corner = 2; corner < corners; corner++) {
            prism.corners[1] = outline_corner(volume, &stance, part, corner - 1);
            prism.corners[2] = outline_corner(volume, &stance, part, corner);
            if (!ARRAY_PUSH(host, *prisms, prism))
                return false;
        }
    }
    return true;
}

bool srt_prisms_gather(const sortie_host *host, const Volumes *volumes, Prisms *prisms) {
    for (uint32_t slot = 0; slot < pool_slot_count(&volumes->pool); slot++) {
        const Volume *volume = pool_at(&volumes->pool, slot);
        bool forces = volume && volume->settings.effect == SORTIE_EFFECT_WALKABLE && volume_is_active(volume);
        if (forces && !add_volume(host, volume, prisms))
            return false;
    }
    return true;
}
