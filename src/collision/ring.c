#include "collision/ring.h"

// A diagonal's merit is the squared sine of the sharpest angle that it makes, and this for each dent that it mends.
#define MENDING_MERIT 0.5
// Mending earns at most this many times the rest, so that it never pays for a sliver.
#define MOST_MENDING_SHARE 20

double srt_ring_area(Ring ring) {
    double area = 0;
    for (uint32_t corner = 2; corner < ring.count; corner++)
        area += vec2_side(ring.points[0], ring.points[corner - 1], ring.points[corner]);
    return area / 2;
}

static bool is_same(Vec2 a, Vec2 b) {
    return a.x == b.x && a.z == b.z;
}

static bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return vec2_side(a, b, c) * vec2_side(a, b, d) < 0 && vec2_side(c, d, a) * vec2_side(c, d, b) < 0;
}

static bool lies_on(Vec2 from, Vec2 to, Vec2 point, double tolerance) {
    double side = vec2_side(from, to, point);
    return side * side <= tolerance * tolerance * vec2_distance_squared(from, to) &&
           vec2_dot(vec2_subtract(point, from), vec2_subtract(point, to)) <= 0;
}

bool srt_ring_is_simple(Ring ring) {
    for (uint32_t edge = 0; edge < ring.count; edge++) {
        uint32_t end = ring_after(ring, edge);
        Vec2 from = ring.points[edge], to = ring.points[end];
        for (uint32_t other = ring_after(ring, end); other != edge; other = ring_after(ring, other))
            if (lies_on(from, to, ring.points[other], 0) ||
                segments_cross(from, to, ring.points[other], ring.points[ring_after(ring, other)]))
                return false;
    }
    return true;
}

uint32_t srt_ring_find_dent(Ring ring, double tolerance) {
    uint32_t dent = NO_CORNER;
    double deepest = 0;
    for (uint32_t corner = 0; corner < ring.count; corner++) {
        Vec2 before = ring.points[ring_before(ring, corner)], after = ring.points[ring_after(ring, corner)];
        double side = vec2_side(before, ring.points[corner], after);
        if (side < deepest && side * side > tolerance * tolerance * vec2_distance_squared(before, after)) {
            dent = corner;
            deepest = side;
        }
    }
    return dent;
}

// The squared sine of the angle between two directions if that is acute, and else 1.
static double bluntness(Vec2 a, Vec2 b, double cross) {
    return cross < 0 || vec2_dot(a, b) <= 0 ? 1 : cross * cross / (vec2_dot(a, a) * vec2_dot(b, b));
}

// How well the diagonal divides the corner's angle. False if it leaves the ring there.
static bool judge_end(Ring ring, uint32_t corner, Vec2 toward, double *least_bluntness, double *mending) {
    Vec2 at = ring.points[corner], way = vec2_subtract(toward, at);
    Vec2 out = vec2_subtract(ring.points[ring_after(ring, corner)], at);
    Vec2 back = vec2_subtract(ring.points[ring_before(ring, corner)], at);
    double from_out = vec2_cross(out, way), to_back = vec2_cross(way, back);
    bool dented = vec2_cross(out, back) < 0;
    if (dented ? from_out <= 0 && to_back <= 0 : from_out <= 0 || to_back <= 0)
        return false;
    double first = bluntness(out, way, from_out), second = bluntness(way, back, to_back);
    *least_bluntness = MIN(*least_bluntness, MIN(first, second));
    *mending += dented && from_out >= 0 && to_back >= 0 ? MENDING_MERIT : 0;
    return true;
}

static bool is_clear(Ring ring, Vec2 from, Vec2 to, double tolerance) {
    Vec2 previous = ring.points[ring.count - 1];
    for (uint32_t corner = 0; corner < ring.count; previous = ring.points[corner++]) {
        Vec2 point = ring.points[corner];
        if (!is_same(point, from) && !is_same(point, to) &&
            (lies_on(from, to, point, tolerance) || segments_cross(from, to, previous, point)))
            return false;
    }
    return true;
}

static uint32_t best_diagonal(Ring ring, uint32_t from, double tolerance) {
    uint32_t best = NO_CORNER, last = ring_before(ring, from);
    double best_merit = -1;
    for (uint32_t to = ring_after(ring, ring_after(ring, from)); to != last; to = ring_after(ring, to)) {
        double blunt = 1, mending = 0;
        if (!judge_end(ring, from, ring.points[to], &blunt, &mending) ||
            !judge_end(ring, to, ring.points[from], &blunt, &mending))
            continue;
        double merit = blunt + MIN(mending, blunt * MOST_MENDING_SHARE);
        if (merit > best_merit && is_clear(ring, ring.points[from], ring.points[to], tolerance)) {
            best = to;
            best_merit = merit;
        }
    }
    return best;
}

uint32_t srt_ring_find_diagonal(Ring ring, uint32_t from, double tolerance) {
    uint32_t best = best_diagonal(ring, from, tolerance);
    return best != NO_CORNER ? best : best_diagonal(ring, from, 0);
}
