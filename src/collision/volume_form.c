// From a volume's settings to its outline.
#include "base/error.h"
#include "collision/volume.h"

#include <string.h>

// In metres. Anything thinner could slip between the tolerances of a cut.
#define LEAST_SIZE 0.01
#define MOST_TURN 1e6

// The bends that rounding leaves in a straight line, as a share of the outline's size.
#define STRAIGHT 1e-12

// Where a volume's arrays lie. Dividing n corners gives at most n parts, with 3n corners among them.
typedef struct Layout {
    Vec3 *corners;
    sortie_pose *poses;
    Vec2 *points;
    uint32_t *part_ends;
} Layout;

// Rings that lie one after another.
typedef struct Rings {
    Vec2 *points;
    uint32_t *ends;
    uint32_t count;
} Rings;

void sortie_volume_settings_init(sortie_volume_settings *settings) {
    *settings = (sortie_volume_settings){.size = sizeof *settings,
                                         .enabled = true,
                                         .post_kinds = UINT8_MAX,
                                         .bottom = -1,
                                         .top = 1,
                                         .width = 1,
                                         .depth = 1,
                                         .radius = 0.5,
                                         .park_after = 30,
                                         .park_drift = 0.05};
}

sortie_status srt_volume_check_pose(const char *name, sortie_pose pose, sortie_error *error) {
    TRY(srt_check_position(name, pose.position, error));
    return srt_check_range("turn", pose.turn, -MOST_TURN, MOST_TURN, error);
}

static sortie_status check_form(const sortie_volume_settings *settings, sortie_error *error) {
    TRY(srt_check_range("form", settings->form, SORTIE_VOLUME_BOX, SORTIE_VOLUME_POLYGON, error));
    TRY(srt_check_range("bottom", settings->bottom, -2 * SORTIE_MAX_COORDINATE, 2 * SORTIE_MAX_COORDINATE, error));
    TRY(srt_check_range("top", settings->top, settings->bottom, 2 * SORTIE_MAX_COORDINATE, error));
    double least_side = settings->form == SORTIE_VOLUME_BOX ? LEAST_SIZE : 0;
    double least_radius = settings->form == SORTIE_VOLUME_CYLINDER ? LEAST_SIZE : 0;
    TRY(srt_check_range("width", settings->width, least_side, 2 * SORTIE_MAX_COORDINATE, error));
    TRY(srt_check_range("depth", settings->depth, least_side, 2 * SORTIE_MAX_COORDINATE, error));
    TRY(srt_check_range("radius", settings->radius, least_radius, SORTIE_MAX_COORDINATE, error));
    if (settings->form != SORTIE_VOLUME_POLYGON)
        return SORTIE_OK;
    TRY(srt_check_range("corner_count", settings->corner_count, 3, SORTIE_VOLUME_MAX_CORNERS, error));
    TRY(CHECK_POINTER(settings->corners, error));
    for (uint32_t corner = 0; corner < settings->corner_count; corner++)
        TRY(srt_check_position("corners", vec3_of(vec2_of(settings->corners[corner]), 0), error));
    return SORTIE_OK;
}

static sortie_status check_poses(const sortie_volume_settings *settings, sortie_error *error) {
    TRY(srt_volume_check_pose("pose", settings->pose, error));
    TRY(srt_check_range("pose_count", settings->pose_count, 0, SORTIE_VOLUME_MAX_POSES, error));
    TRY(srt_check_range("current_pose", settings->current_pose, 0, MAX(settings->pose_count, 1) - 1, error));
    if (settings->pose_count > 0)
        TRY(CHECK_POINTER(settings->poses, error));
    for (uint32_t pose = 0; pose < settings->pose_count; pose++)
        TRY(srt_volume_check_pose("poses", settings->poses[pose], error));
    return srt_check_range("park_drift", settings->park_drift, 0, SORTIE_MAX_COORDINATE, error);
}

static sortie_status check_settings(const sortie_volume_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("effect", settings->effect, SORTIE_EFFECT_BLOCK, SORTIE_EFFECT_NO_PASSAGE, error));
    TRY(srt_check_range("mode", settings->mode, SORTIE_AREAS_CUT, SORTIE_AREAS_TAG, error));
    if (!memchr(settings->name, 0, sizeof settings->name))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "name is longer than %d bytes", SORTIE_VOLUME_NAME_SIZE - 1);
    TRY(check_form(settings, error));
    return check_poses(settings, error);
}

static uint32_t rings_end(const Rings *rings) {
    return rings->count ? rings->ends[rings->count - 1] : 0;
}

// Adds the ring's corners from `first` round to `last` as a new ring.
static void push_arc(Rings *rings, Ring ring, uint32_t first, uint32_t last) {
    uint32_t end = rings_end(rings);
    for (uint32_t corner = first; corner != last; corner = ring_after(ring, corner))
        rings->points[end++] = ring.points[corner];
    rings->points[end++] = ring.points[last];
    rings->ends[rings->count++] = end;
}

// Without repeated corners, and counter-clockwise.
static Ring tidy_outline(const sortie_volume_settings *settings, Vec2 *points) {
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < settings->corner_count; corner++) {
        Vec2 point = vec2_of(settings->corners[corner]);
        if (vec2_distance_squared(point, vec2_of(settings->corners[(corner + 1) % settings->corner_count])) > 0)
            points[count++] = point;
    }
    bool clockwise = srt_ring_area((Ring){points, count}) < 0;
    for (uint32_t corner = 0; clockwise && corner < count / 2; corner++) {
        Vec2 point = points[corner];
        points[corner] = points[count - 1 - corner];
        points[count - 1 - corner] = point;
    }
    return (Ring){points, count};
}

// `current` has room for one ring, and `pending` for all.
static bool divide_outline(const sortie_volume_settings *settings, Vec2 *current, Rings pending, Rings *parts) {
    Ring ring = tidy_outline(settings, current);
    double area = srt_ring_area(ring), tolerance = STRAIGHT * sqrt(area);
    if (area < LEAST_SIZE * LEAST_SIZE || !srt_ring_is_simple(ring))
        return false;
    for (push_arc(&pending, ring, 0, ring.count - 1); pending.count > 0;) {
        uint32_t end = pending.ends[--pending.count];
        ring.count = end - rings_end(&pending);
        memcpy(current, pending.points + rings_end(&pending), ring.count * sizeof *current);
        uint32_t dent = srt_ring_find_dent(ring, tolerance);
        uint32_t other = dent == NO_CORNER ? NO_CORNER : srt_ring_find_diagonal(ring, dent, tolerance);
        if (other != NO_CORNER) {
            push_arc(&pending, ring, dent, other);
            push_arc(&pending, ring, other, dent);
        } else {
            push_arc(parts, ring, 0, ring.count - 1);
        }
    }
    return true;
}

static sortie_status make_polygon(const sortie_host *host, const sortie_volume_settings *settings, Rings *parts,
                                  sortie_error *error) {
    size_t count = settings->corner_count;
    Vec2 *scratch = srt_allocate(host, count, 4 * sizeof(Vec2) + sizeof(uint32_t));
    if (!scratch)
        return FAIL_MEMORY(error);
    bool done =
        divide_outline(settings, scratch, (Rings){scratch + count, (uint32_t *)(scratch + 4 * count), 0}, parts);
    srt_release(host, scratch);
    return done ? SORTIE_OK
                : FAIL(error, SORTIE_ERROR_ARGUMENT, "corners must enclose some ground, and not cross or touch");
}

static sortie_status make_parts(const sortie_host *host, const sortie_volume_settings *settings, Rings *parts,
                                sortie_error *error) {
    if (settings->form == SORTIE_VOLUME_POLYGON)
        return make_polygon(host, settings, parts, error);
    double x = settings->width / 2, z = settings->depth / 2;
    const Vec2 box[] = {{-x, -z}, {-x, z}, {x, z}, {x, -z}}, centre = {0, 0};
    Ring ring = settings->form == SORTIE_VOLUME_BOX ? (Ring){box, COUNT_OF(box)} : (Ring){&centre, 1};
    push_arc(parts, ring, 0, ring.count - 1);
    return SORTIE_OK;
}

// Also gives flags and the name's tail one form, so that equal volumes are saved as equal bytes.
static sortie_volume_settings copy_settings(const sortie_volume_settings *settings, uint32_t corner_count,
                                            const Layout *layout) {
    sortie_volume_settings copy = *settings;
    for (uint32_t corner = 0; corner < corner_count; corner++)
        layout->corners[corner] = vec3_of(vec2_of(settings->corners[corner]), 0);
    for (uint32_t pose = 0; pose < settings->pose_count; pose++)
        layout->poses[pose] = settings->poses[pose];
    copy.corner_count = corner_count;
    copy.corners = corner_count ? layout->corners : NULL;
    copy.poses = settings->pose_count ? layout->poses : NULL;
    copy.margin = settings->margin != 0;
    copy.enabled = settings->enabled != 0;
    copy.moving = settings->moving != 0;
    memset(copy.name + strlen(copy.name), 0, sizeof copy.name - strlen(copy.name));
    return copy;
}

sortie_status srt_volume_make(const sortie_host *host, const sortie_volume_settings *settings, Volume *volume,
                              sortie_error *error) {
    TRY(check_settings(settings, error));
    uint32_t corner_count = settings->form == SORTIE_VOLUME_POLYGON ? settings->corner_count : 0;
    size_t most_parts = MAX(corner_count, 1), most_points = MAX(3 * corner_count, 4);
    size_t size = corner_count * sizeof(Vec3) + settings->pose_count * sizeof(sortie_pose) +
                  most_points * sizeof(Vec2) + most_parts * sizeof(uint32_t);
    Layout layout = {.corners = srt_allocate(host, size, 1)};
    if (!layout.corners)
        return FAIL_MEMORY(error);
    layout.poses = (sortie_pose *)(layout.corners + corner_count);
    layout.points = (Vec2 *)(layout.poses + settings->pose_count);
    layout.part_ends = (uint32_t *)(layout.points + most_points);
    Rings parts = {layout.points, layout.part_ends, 0};
    sortie_status status = make_parts(host, settings, &parts, error);
    if (status != SORTIE_OK) {
        srt_release(host, layout.corners);
        return status;
    }
    *volume = (Volume){.settings = copy_settings(settings, corner_count, &layout),
                       .block = layout.corners,
                       .points = parts.points,
                       .part_ends = parts.ends,
                       .part_count = parts.count,
                       .rounding = settings->form == SORTIE_VOLUME_CYLINDER ? settings->radius : 0};
    for (uint32_t point = 0; point < rings_end(&parts); point++)
        volume->reach = MAX(volume->reach, vec2_length(parts.points[point]) + volume->rounding);
    srt_volume_measure(volume);
    return SORTIE_OK;
}

Stance srt_volume_stance(const Volume *volume, uint32_t pose) {
    sortie_pose chosen = volume->settings.pose_count ? volume->settings.poses[pose] : volume->settings.pose;
    double angle = radians(chosen.turn);
    return (Stance){chosen.position, srt_cos(angle), srt_sin(angle)};
}

void srt_volume_measure(Volume *volume) {
    Vec3 below = {-volume->rounding, volume->settings.bottom, -volume->rounding};
    Vec3 above = {volume->rounding, volume->settings.top, volume->rounding};
    uint32_t point_count = volume->part_ends[volume->part_count - 1];
    volume->bounds = bounds_empty();
    for (uint32_t pose = 0; pose < volume_pose_count(volume); pose++) {
        Stance stance = srt_volume_stance(volume, pose);
        for (uint32_t point = 0; point < point_count; point++) {
            Vec3 placed = vec3_add(stance.position, vec3_of(stance_turn(&stance, volume->points[point]), 0));
            volume->bounds =
                bounds_union(volume->bounds, (sortie_bounds){vec3_add(placed, below), vec3_add(placed, above)});
        }
    }
}
