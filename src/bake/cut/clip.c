// Clipping is Sutherland and Hodgman's, on a copy, and remembers where each corner lies on the patch's outline. So the
// carving adds no corner but those of the clip, and never has to work out again what meets what.
//
// A corner within the tolerance of a side counts as on it, and a side that passes that close to the outline is moved
// onto it. Outlines that coincide, exactly or nearly, therefore leave no sliver between them.
#include "bake/cut/clip.h"

// In units of the quilt's rounding: a little over a millimetre for tiles of the usual size.
#define TOLERANCE 128
#define INSIDE (-1.0)

static bool is_anchored(const ClipCorner *corner) {
    return corner->position >= 0;
}

static uint32_t corner_following(const Clip *clip, uint32_t corner) {
    return corner + 1 < clip->corners.count ? corner + 1 : 0;
}

static void swap_corners(Clip *clip) {
    ClipCorners corners = clip->spare;
    clip->spare = clip->corners;
    clip->corners = corners;
}

bool srt_clip_start(Clip *clip, Quilt *quilt, uint32_t patch) {
    if (!srt_quilt_gather(quilt, patch) || !ARRAY_RESIZE(quilt->host, clip->corners, quilt->ring_points.count))
        return false;
    clip->quilt = quilt;
    clip->patch = patch;
    clip->tolerance = TOLERANCE * quilt->rounding;
    clip->whole = true;
    for (uint32_t corner = 0; corner < clip->corners.count; corner++)
        clip->corners.items[corner] =
            (ClipCorner){.point = quilt->ring_points.items[corner], .position = corner, .follows_edge = true};
    return true;
}

static ClipCorner find_crossing(const Clip *clip, const ClipCorner *from, const ClipCorner *to) {
    double share = from->excess / (from->excess - to->excess);
    ClipCorner crossing = {.point = vec2_lerp(from->point, to->point, share), .position = INSIDE};
    if (from->follows_edge) {
        double end = to->position > from->position ? to->position : clip->quilt->ring_points.count;
        crossing.position = from->position + (end - from->position) * share;
        crossing.follows_edge = from->excess > 0;
    }
    return crossing;
}

static void keep_inside(Clip *clip) {
    const ClipCorner *corners = clip->corners.items;
    ClipCorner *kept = clip->spare.items;
    double tolerance = clip->tolerance;
    for (uint32_t corner = 0; corner < clip->corners.count; corner++) {
        const ClipCorner *from = &corners[corner], *to = &corners[corner_following(clip, corner)];
        if (from->excess <= tolerance) {
            *kept = *from;
            kept++->follows_edge &= to->excess <= tolerance || from->excess < -tolerance;
        }
        if (MIN(from->excess, to->excess) < -tolerance && MAX(from->excess, to->excess) > tolerance)
            *kept++ = find_crossing(clip, from, to);
    }
    clip->spare.count = (uint32_t)(kept - clip->spare.items);
    clip->whole = false;
    swap_corners(clip);
}

// Its length is within a factor of about two.
static bool is_narrow(const Clip *clip, double most_width, double most_length) {
    const ClipCorner *corners = clip->corners.items;
    double doubled_area = 0, length = 0;
    for (uint32_t corner = 1; corner < clip->corners.count; corner++) {
        Vec2 offset = vec2_subtract(corners[corner].point, corners[0].point);
        doubled_area += vec2_side(corners[0].point, corners[corner - 1].point, corners[corner].point);
        length = MAX(length, fabs(offset.x) + fabs(offset.z));
    }
    return doubled_area <= length * most_width && length <= most_length;
}

static bool has_ground(const Clip *clip) {
    return !is_narrow(clip, clip->quilt->rounding, INFINITY);
}

bool srt_clip_is_splinter(const Clip *clip, double most_length) {
    return is_narrow(clip, clip->tolerance, most_length);
}

bool srt_clip_by(Clip *clip, const HalfPlane *sides, uint32_t count) {
    for (uint32_t side = 0; side < count && clip->corners.count > 0; side++) {
        double least = INFINITY, most = -INFINITY;
        for (ClipCorner *corner = clip->corners.items; corner && corner < clip->corners.items + clip->corners.count;
             corner++) {
            corner->excess = half_plane_excess(sides[side], corner->point);
            least = MIN(least, corner->excess);
            most = MAX(most, corner->excess);
        }
        if (most <= clip->tolerance)
            continue;
        if (least >= -clip->tolerance)
            clip->corners.count = 0;
        else if (ARRAY_RESERVE(clip->quilt->host, clip->spare, 2 * (size_t)clip->corners.count))
            keep_inside(clip);
        else
            return false;
    }
    if (!clip->whole && !has_ground(clip))
        clip->corners.count = 0;
    return true;
}

static bool is_near(const Clip *clip, Vec2 a, Vec2 b) {
    return 4 * vec2_distance_squared(a, b) <= clip->tolerance * clip->tolerance;
}

// The corner moved onto the outline, or as it is if that is not near.
static ClipCorner snapped(const Clip *clip, ClipCorner corner) {
    Ring ring = quilt_ring(clip->quilt);
    for (uint32_t edge = 0; edge < ring.count; edge++)
        if (is_near(clip, ring.points[edge], corner.point))
            return (ClipCorner){.point = ring.points[edge], .position = edge};
    ClipCorner best = corner;
    double least = clip->tolerance * clip->tolerance / 4;
    for (uint32_t edge = 0; edge < ring.count; edge++) {
        Vec2 from = ring.points[edge], to = ring.points[ring_after(ring, edge)];
        double side = vec2_side(from, to, corner.point);
        if (side * side > least * vec2_distance_squared(from, to))
            continue;
        double share = vec2_project(from, to, corner.point);
        Vec2 point = vec2_lerp(from, to, share);
        if (share < 1 && vec2_distance_squared(point, corner.point) < least) {
            least = vec2_distance_squared(point, corner.point);
            best = (ClipCorner){.point = point, .position = edge + share};
        }
    }
    return best;
}

// Whether the corner may take this place on the outline: after the anchor before it, and before the next.
static bool keeps_order(const Clip *clip, uint32_t index, const ClipCorner *moved) {
    const ClipCorner *corners = clip->corners.items, *before = NULL, *after = NULL;
    for (uint32_t other = corner_following(clip, index); other != index; other = corner_following(clip, other))
        if (is_anchored(&corners[other])) {
            after = after ? after : &corners[other];
            before = &corners[other];
        }
    if (!after)
        return true;
    if (is_near(clip, before->point, moved->point) || is_near(clip, after->point, moved->point))
        return false;
    bool past = moved->position > before->position, short_of = moved->position < after->position;
    return before->position < after->position ? past && short_of : past || short_of;
}

static void snap_corners(Clip *clip) {
    for (uint32_t index = 0; index < clip->corners.count; index++) {
        if (is_anchored(&clip->corners.items[index]))
            continue;
        ClipCorner moved = snapped(clip, clip->corners.items[index]);
        if (is_anchored(&moved) && keeps_order(clip, index, &moved))
            clip->corners.items[index] = moved;
    }
}

// Starts the corners at the first anchor along the outline, and drops loose ones that crowd their neighbours.
static void arrange_corners(Clip *clip) {
    const ClipCorner *corners = clip->corners.items;
    uint32_t index = 0;
    for (uint32_t other = 1; other < clip->corners.count; other++)
        if (is_anchored(&corners[other]) &&
            (!is_anchored(&corners[index]) || corners[other].position < corners[index].position))
            index = other;
    ClipCorners *kept = &clip->spare;
    kept->count = 0;
    for (uint32_t left = clip->corners.count; left > 0; left--, index = corner_following(clip, index)) {
        const ClipCorner *corner = &corners[index], *next = &corners[corner_following(clip, index)];
        if (kept->count == 0 || is_anchored(corner) ||
            !(is_near(clip, corner->point, kept->items[kept->count - 1].point) ||
              ((is_anchored(next) || left == 1) && is_near(clip, corner->point, next->point))))
            kept->items[kept->count++] = *corner;
    }
    swap_corners(clip);
}

// Gives every anchor an edge of the quilt that starts at it.
static void split_outline(Clip *clip) {
    Quilt *quilt = clip->quilt;
    for (ClipCorner *corner = clip->corners.items; corner && corner < clip->corners.items + clip->corners.count;
         corner++) {
        if (!is_anchored(corner))
            continue;
        uint32_t *edge = &quilt->ring_edges.items[(uint32_t)corner->position];
        if (vec2_distance_squared(corner->point, quilt_point(quilt, *edge)) > quilt->rounding * quilt->rounding)
            *edge = srt_quilt_split(quilt, *edge, corner->point);
        corner->edge = *edge;
    }
}

// Anchors a clip that floats within the patch, by a slit from the corner that faces its first side best.
static void bridge_to_outline(Clip *clip) {
    ClipCorner *first = &clip->corners.items[0];
    Ring ring = quilt_ring(clip->quilt);
    Vec2 outward = vec2_left(vec2_subtract(first->point, clip->corners.items[1].point));
    uint32_t best = 0;
    double most = -INFINITY;
    for (uint32_t corner = 0; corner < ring.count; corner++) {
        double facing = vec2_dot(outward, vec2_normalise(vec2_subtract(ring.points[corner], first->point)));
        if (facing > most) {
            most = facing;
            best = corner;
        }
    }
    first->edge = srt_quilt_slit(clip->quilt, clip->quilt->ring_edges.items[best], first->point);
    first->position = 0;
}

// Whether the outline between the starts of two edges leaves the straight line enough to cut along that.
static bool bulges(const Clip *clip, uint32_t from, uint32_t to) {
    const Quilt *quilt = clip->quilt;
    Vec2 start = quilt_point(quilt, from), end = quilt_point(quilt, to);
    if (vec2_distance_squared(start, end) <= quilt->rounding * quilt->rounding)
        return false;
    for (uint32_t edge = quilt->edges.items[from].next; edge != to; edge = quilt->edges.items[edge].next)
        if (-vec2_side(start, end, quilt_point(quilt, edge)) > vec2_distance(start, end) * clip->tolerance / 4)
            return true;
    return false;
}

// Cuts off what lies between an anchor and the next, whose index it returns.
static uint32_t cut_pocket(Clip *clip, uint32_t anchor) {
    Quilt *quilt = clip->quilt;
    ClipCorner *corners = clip->corners.items;
    uint32_t tip = corners[anchor].edge, corner = corner_following(clip, anchor);
    if (is_anchored(&corners[corner])) {
        if (bulges(clip, tip, corners[corner].edge))
            corners[anchor].edge = srt_quilt_divide(quilt, tip, corners[corner].edge);
        return corner;
    }
    tip = srt_quilt_slit(quilt, tip, corners[corner].point);
    corners[anchor].edge = quilt->edges.items[tip].twin;
    for (corner = corner_following(clip, corner); !is_anchored(&corners[corner]);
         corner = corner_following(clip, corner))
        tip = srt_quilt_slit(quilt, tip, corners[corner].point);
    srt_quilt_divide(quilt, tip, corners[corner].edge);
    return corner;
}

bool srt_clip_carve(Clip *clip) {
    Quilt *quilt = clip->quilt;
    if (clip->whole)
        return true;
    if (!ARRAY_RESERVE(quilt->host, clip->spare, clip->corners.count) ||
        !srt_quilt_reserve(quilt, 2 * clip->corners.count + 1))
        return false;
    snap_corners(clip);
    arrange_corners(clip);
    if (!has_ground(clip)) {
        clip->corners.count = 0;
        return true;
    }
    uint32_t first_pocket = quilt->patches.count;
    split_outline(clip);
    if (!is_anchored(&clip->corners.items[0]))
        bridge_to_outline(clip);
    for (uint32_t anchor = cut_pocket(clip, 0); anchor != 0;)
        anchor = cut_pocket(clip, anchor);
    for (uint32_t pocket = first_pocket, end = quilt->patches.count; pocket < end; pocket++)
        if (!srt_quilt_mend(quilt, pocket))
            return false;
    return true;
}

void srt_clip_release(const sortie_host *host, Clip *clip) {
    ARRAY_RELEASE(host, clip->corners);
    ARRAY_RELEASE(host, clip->spare);
}
