// The volumes of a geometry, for the layers below.
#ifndef SORTIE_COLLISION_VOLUME_H
#define SORTIE_COLLISION_VOLUME_H

#include <sortie/volume.h>

#include "base/pool.h"
#include "base/table.h"
#include "collision/ring.h"

typedef struct Volume {
    sortie_volume_settings settings; // its arrays lie in `block`
    void *block;
    sortie_volume handle;
    // The outline about the pose, as convex parts widened by `rounding`. A cylinder is one point with its radius.
    const Vec2 *points;
    const uint32_t *part_ends;
    uint32_t part_count;
    uint32_t still_calls;
    double rounding;
    double reach;         // from the pose to the farthest part of the outline
    sortie_bounds bounds; // in all of its poses
    uint64_t cell;        // of the grid, whose volumes form a list by their slots
    uint32_t previous, next;
} Volume;

enum { VOLUME_GRID_LEVELS = 24 };

typedef struct Volumes {
    Pool pool;
    Table first_in_cell;
    uint32_t level_counts[VOLUME_GRID_LEVELS];
    uint32_t solid_count;
} Volumes;

// A pose, ready to place points.
typedef struct Stance {
    Vec3 position;
    double cosine, sine;
} Stance;

static inline uint32_t volume_pose_count(const Volume *volume) {
    return MAX(volume->settings.pose_count, 1);
}

static inline bool volume_is_active(const Volume *volume) {
    return volume->settings.enabled && !volume->settings.moving;
}

static inline Ring volume_part(const Volume *volume, uint32_t part) {
    uint32_t first = part ? volume->part_ends[part - 1] : 0;
    return (Ring){volume->points + first, volume->part_ends[part] - first};
}

static inline Vec2 stance_turn(const Stance *stance, Vec2 local) {
    return vec2_add(vec2_scale(local, stance->cosine), vec2_scale(vec2_left(local), stance->sine));
}

Stance srt_volume_stance(const Volume *volume, uint32_t pose);

// Whether the point lies in the volume as it is posed now, without any margin.
bool srt_volume_holds(const Volume *volume, Vec3 point);

typedef void VolumeVisitor(void *user, const Volume *volume);

// Visits the volumes whose bounds touch the box, active or not, in an order that depends on the history of edits.
void srt_volumes_visit_box(const Volumes *volumes, sortie_bounds box, VolumeVisitor *visit, void *user);

// The rest is private to this layer.

typedef struct VolumeContact {
    const Volume *volume; // null for a miss
    double fraction;
    Vec3 normal;
} VolumeContact;

// Where the segment first enters a solid volume. One that holds `from` is passed over.
VolumeContact srt_volumes_cast_ray(const Volumes *volumes, Vec3 from, Vec3 to);

// Checks and copies the settings. The caller comes to own `block`.
sortie_status srt_volume_make(const sortie_host *host, const sortie_volume_settings *settings, Volume *volume,
                              sortie_error *error);

// Adding in two steps, of which the second cannot fail. To give up between them, release the volume's block.
sortie_status srt_volume_make_for(sortie_geometry *geometry, const sortie_volume_settings *settings, Volume *made,
                                  sortie_error *error);
sortie_volume srt_volume_adopt(sortie_geometry *geometry, const Volume *made);

sortie_status srt_volume_check_pose(const char *name, sortie_pose pose, sortie_error *error);
void srt_volume_measure(Volume *volume);

// The table must have room for as many cells as there are volumes.
void srt_volumes_enter(const sortie_host *host, Volumes *volumes, uint32_t slot);
void srt_volumes_leave(const sortie_host *host, Volumes *volumes, uint32_t slot);

void srt_volumes_release(const sortie_host *host, Volumes *volumes);
uint64_t srt_volume_hash(const Volume *volume);
void srt_volumes_write(const Volumes *volumes, Writer *writer);
sortie_status srt_volumes_read(const sortie_host *host, Reader *reader, Volumes *volumes, sortie_error *error);

#endif
