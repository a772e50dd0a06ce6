// A structure's handle is its volume's, and the volume's user value is the handle of its shape. So it needs no state of
// its own, and is saved and restored with the geometry.
#include <sortie/links.h>

#include "base/error.h"
#include "collision/geometry.h"

#include <string.h>

#define LEAST_SIDE 0.001
#define MAX_SIDE 10000

void sortie_structure_settings_init(sortie_structure_settings *settings) {
    if (settings)
        *settings = (sortie_structure_settings){
            .size = sizeof *settings, .navigation_only = true, .any_height = true, .width = 1, .height = 1, .depth = 1};
}

// From the pose, and centred on it as seen from above.
static sortie_status measure(const sortie_structure_settings *settings, sortie_volume_settings *volume,
                             sortie_error *error) {
    sortie_bounds box = {{0, 0, 0}, {settings->width / 2, settings->height, settings->depth / 2}};
    if (settings->point_count > 0) {
        TRY(CHECK_POINTER(settings->points, error));
        box = bounds_empty();
    }
    for (uint32_t index = 0; index < settings->point_count; index++) {
        Vec3 point = settings->points[index];
        TRY(srt_check_position("points", point, error));
        box = bounds_add(box, (Vec3){fabs(point.x), point.y, fabs(point.z)});
    }
    volume->width = 2 * box.max.x;
    volume->depth = 2 * box.max.z;
    volume->bottom = box.min.y;
    volume->top = box.max.y;
    TRY(srt_check_range("width", volume->width, LEAST_SIDE, MAX_SIDE, error));
    TRY(srt_check_range("depth", volume->depth, LEAST_SIDE, MAX_SIDE, error));
    return srt_check_range("height", volume->top - volume->bottom, LEAST_SIDE, MAX_SIDE, error);
}

static sortie_status add_shape(sortie_geometry *geometry, const sortie_structure_settings *settings, Stance stance,
                               sortie_shape *shape, sortie_error *error) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.material = settings->material;
    placement.navigation_only = settings->navigation_only;
    placement.user = settings->user;
    placement.position = stance.position;
    placement.axes[0] = vec3_of(stance_turn(&stance, (Vec2){1, 0}), 0);
    placement.axes[2] = vec3_of(stance_turn(&stance, (Vec2){0, 1}), 0);
    if (settings->point_count > 0)
        return sortie_geometry_add_convex(geometry, settings->points, settings->point_count, &placement, shape, error);
    placement.position.y += settings->height / 2;
    return sortie_geometry_add_box(geometry, (Vec3){settings->width, settings->height, settings->depth}, &placement,
                                   shape, error);
}

static Volume *volume_of(const sortie_geometry *geometry, uint64_t id) {
    return pool_get(&srt_geometry_volumes(geometry)->pool, id);
}

sortie_status sortie_structure_add(sortie_geometry *geometry, const sortie_structure_settings *settings,
                                   sortie_structure *structure, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_STRUCT(settings, error));
    sortie_volume_settings around;
    sortie_volume_settings_init(&around);
    around.effect = settings->any_height ? SORTIE_EFFECT_DEMAND_LINKS : SORTIE_EFFECT_INVITE_LINKS;
    around.pose = settings->pose;
    memcpy(around.name, settings->name, sizeof around.name);
    TRY(measure(settings, &around, error));
    Volume made;
    sortie_shape shape;
    TRY(srt_volume_make_for(geometry, &around, &made, error));
    sortie_status status = add_shape(geometry, settings, srt_volume_stance(&made, 0), &shape, error);
    if (status != SORTIE_OK) {
        srt_release(srt_geometry_host(geometry), made.block);
        return status;
    }
    made.settings.user = shape.id;
    made.settings.mode = SORTIE_AREAS_TAG;
    sortie_volume volume = srt_volume_adopt(geometry, &made);
    if (structure)
        structure->id = volume.id;
    return SORTIE_OK;
}

// Volumes for links have no use for a mode, so that marks those of structures.
static bool is_structure(const Volume *volume) {
    return volume && volume->settings.mode == SORTIE_AREAS_TAG &&
           (volume->settings.effect == SORTIE_EFFECT_INVITE_LINKS ||
            volume->settings.effect == SORTIE_EFFECT_DEMAND_LINKS);
}

sortie_status sortie_structure_remove(sortie_geometry *geometry, sortie_structure structure, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    const Volume *volume = volume_of(geometry, structure.id);
    if (!is_structure(volume))
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "structure was removed, or never existed");
    TRY(sortie_geometry_remove(geometry, (sortie_shape){volume->settings.user}, error));
    return sortie_volume_remove(geometry, (sortie_volume){structure.id}, error);
}

sortie_status sortie_structure_find(const sortie_geometry *geometry, const char *name, sortie_structure *structure,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(structure, error));
    sortie_volume volume;
    TRY(sortie_volume_find(geometry, name, &volume, error));
    structure->id = is_structure(volume_of(geometry, volume.id)) ? volume.id : 0;
    return SORTIE_OK;
}
