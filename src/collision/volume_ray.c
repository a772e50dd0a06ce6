// Rays against solid volumes. Each convex part is a prism, so a ray is clipped by its planes one after another.
#include "collision/volume.h"

// The stretch of a ray that lies within all the surfaces tried so far.
typedef struct Stretch {
    double entry, leave;
    Vec3 normal; // at the entry, in the volume's frame
} Stretch;

typedef struct VolumeRay {
    Vec3 from, to;
    VolumeContact best;
} VolumeRay;

// `outside` is how far the start lies beyond the plane, and `rate` how that changes over the whole ray.
static void clip_to_plane(Stretch *stretch, Vec3 normal, double outside, double rate) {
    if (rate == 0) {
        stretch->leave = outside > 0 ? -1 : stretch->leave;
        return;
    }
    double fraction = -outside / rate;
    if (rate > 0)
        stretch->leave = MIN(stretch->leave, fraction);
    else if (fraction > stretch->entry)
        *stretch = (Stretch){fraction, stretch->leave, normal};
}

static Stretch clip_to_ring(Stretch stretch, Ring ring, Vec2 from, Vec2 along) {
    for (uint32_t corner = 0; corner < ring.count && stretch.entry <= stretch.leave; corner++) {
        Vec2 outward = vec2_left(vec2_subtract(ring.points[corner], ring.points[ring_after(ring, corner)]));
        clip_to_plane(&stretch, vec3_of(outward, 0), vec2_dot(outward, vec2_subtract(from, ring.points[corner])),
                      vec2_dot(outward, along));
    }
    return stretch;
}

static Stretch clip_to_circle(Stretch stretch, double radius, Vec2 from, Vec2 along) {
    double span = vec2_dot(along, along), aside = vec2_cross(from, along);
    double room = span > 0 ? radius * radius * span - aside * aside : radius * radius - vec2_dot(from, from);
    if (room < 0)
        stretch.leave = -1;
    if (room < 0 || span == 0)
        return stretch;
    double middle = -vec2_dot(from, along) / span, half = sqrt(room) / span;
    stretch.leave = MIN(stretch.leave, middle + half);
    if (middle - half > stretch.entry)
        stretch = (Stretch){middle - half, stretch.leave, vec3_of(vec2_add(from, vec2_scale(along, middle - half)), 0)};
    return stretch;
}

// The ray's first stretch in any part. Its entry is negative if the ray starts within, and above 1 if there is none.
static Stretch first_stretch(const Volume *volume, const Stance *stance, Vec3 from, Vec3 to) {
    Stance back = {.cosine = stance->cosine, .sine = -stance->sine};
    Vec3 start = vec3_subtract(from, stance->position), move = vec3_subtract(to, from);
    Vec2 level_start = stance_turn(&back, vec2_of(start)), level_move = stance_turn(&back, vec2_of(move));
    Stretch between = {.entry = -1, .leave = 1}, first = {.entry = INFINITY};
    clip_to_plane(&between, (Vec3){0, 1, 0}, start.y - volume->settings.top, move.y);
    clip_to_plane(&between, (Vec3){0, -1, 0}, volume->settings.bottom - start.y, -move.y);
    for (uint32_t part = 0; part < volume->part_count; part++) {
        Stretch stretch = volume->settings.form == SORTIE_VOLUME_CYLINDER
                              ? clip_to_circle(between, volume->rounding, level_start, level_move)
                              : clip_to_ring(between, volume_part(volume, part), level_start, level_move);
        if (stretch.leave >= MAX(stretch.entry, 0) && stretch.entry < first.entry)
            first = stretch;
    }
    return first;
}

bool srt_volume_holds(const Volume *volume, Vec3 point) {
    if (!bounds_overlap(volume->bounds, (sortie_bounds){point, point}))
        return false;
    Stance stance = srt_volume_stance(volume, volume->settings.current_pose);
    return first_stretch(volume, &stance, point, point).entry < 0;
}

static void try_volume(void *user, const Volume *volume) {
    VolumeRay *ray = user;
    if (!volume->settings.solid || !volume->settings.enabled)
        return;
    Stance stance = srt_volume_stance(volume, volume->settings.current_pose);
    Stretch stretch = first_stretch(volume, &stance, ray->from, ray->to);
    const VolumeContact *best = &ray->best;
    if (stretch.entry < 0 || stretch.entry > best->fraction ||
        (stretch.entry == best->fraction && best->volume && best->volume < volume))
        return;
    Vec3 normal = vec3_of(stance_turn(&stance, vec2_of(stretch.normal)), stretch.normal.y);
    ray->best = (VolumeContact){volume, fabs(stretch.entry), vec3_normalise(normal)};
}

VolumeContact srt_volumes_cast_ray(const Volumes *volumes, Vec3 from, Vec3 to) {
    VolumeRay ray = {from, to, {.fraction = 1}};
    if (volumes->solid_count > 0)
        srt_volumes_visit_box(volumes, bounds_add((sortie_bounds){from, from}, to), try_volume, &ray);
    return ray.best;
}
