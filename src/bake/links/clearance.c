#include "bake/links/clearance.h"

#include "map/link.h"

enum { RIM_HALVINGS = 5, VAULT_HALVINGS = 3 };

#define LEAP_HEIGHT_PER_METRE 0.2
#define SHOULDER 0.85 // of the body's height
#define SKIM 0.02     // metres above the ground or an obstacle, where there is no room for more

static Vec3 raised(Vec3 point, double lift) {
    return (Vec3){point.x, point.y + lift, point.z};
}

static Vec3 at_height(Vec3 point, double height) {
    return (Vec3){point.x, height, point.z};
}

static double top_of(const Leap *leap) {
    return MAX(leap->from.position.y, leap->to.position.y);
}

static bool ray_hits(const Surroundings *around, Vec3 from, Vec3 to) {
    return srt_ray_is_blocked(around->geometry, from, to, SHAPES_ALL);
}

// A stretch that the lift leaves no length is covered by its neighbour.
bool srt_arc_is_clear(const Surroundings *around, const Vec3 *points, uint32_t count, double first_lift,
                      double last_lift) {
    for (uint32_t point = count - 1; point > 0; point--) {
        Vec3 from = raised(points[point - 1], point == 1 ? first_lift : 0);
        Vec3 to = raised(points[point], point == count - 1 ? last_lift : 0);
        if ((count == 2 || vec3_distance(from, to) > HOLD_TOLERANCE) &&
            srt_capsule_is_blocked(around->geometry, around->limits->body, from, to, SHAPES_ALL))
            return false;
    }
    return !srt_zones_bar(around->zones, around->limits, points, count);
}

bool srt_leap_is_walled_off(const Surroundings *around, const Leap *leap) {
    const Limits *limits = around->limits;
    Vec3 from = leap->from.position, to = leap->to.position;
    double shoulder = SHOULDER * limits->body.height;
    double height = top_of(leap) + MAX(shoulder, limits->abilities.vault + SKIM);
    // A long way down may pass under something, so it is followed at that height only as far as its middle.
    bool dives = leap_span(leap) > limits->close && leap_depth(leap) > limits->step;
    Vec3 turn = at_height(dives ? vec3_lerp(from, to, 0.5) : to, top_of(leap) + shoulder);
    if (ray_hits(around, at_height(from, turn.y), turn) &&
        (height == turn.y || ray_hits(around, at_height(from, height), at_height(turn, height))))
        return true;
    return leap_depth(leap) > limits->step && ray_hits(around, turn, raised(to, shoulder));
}

static bool try_arc(const Surroundings *around, Leap *leap, uint8_t form, double height) {
    Vec3 points[SORTIE_ARC_MAX_POINTS];
    float stored = (float)height;
    uint32_t count = srt_arc_trace(form, stored, leap->from.position, leap->to.position, points);
    double lift = MIN(around->limits->ankle, stored);
    if (!srt_arc_is_clear(around, points, count, lift, lift))
        return false;
    leap->form = form;
    leap->height = stored;
    return true;
}

// Whether the ground at `end` goes on for that far toward `other`.
static bool has_footing(const Surroundings *around, Vec3 end, Vec3 other, double distance) {
    Vec2 toward = vec2_normalise(vec2_of(vec3_subtract(other, end)));
    Vec3 point = vec3_add(end, vec3_of(vec2_scale(toward, distance), 0));
    double leeway = MAX(around->limits->step, around->limits->ankle);
    return ray_hits(around, raised(point, leeway), raised(point, -leeway));
}

// The mesh stops short of each rim by an amount that depends on the cells, so the gap is measured on the geometry.
static bool is_too_wide(const Surroundings *around, const Leap *leap) {
    Vec3 from = leap->from.position, to = leap->to.position;
    double excess = leap_span(leap) - around->limits->abilities.gap, on = 0, off = 2 * around->limits->margin;
    if (excess <= 0)
        return false;
    off = MAX(off, around->limits->nearest);
    for (int halving = 0; halving < RIM_HALVINGS && on < excess; halving++)
        *(has_footing(around, from, to, (on + off) / 2) ? &on : &off) = (on + off) / 2;
    return off < excess && !has_footing(around, to, from, excess - off - SKIM);
}

static bool has_low_ceiling(const Surroundings *around, const Leap *leap, double height) {
    double head = top_of(leap) + around->limits->body.height;
    Vec3 middle = at_height(vec3_lerp(leap->from.position, leap->to.position, 0.5), head + height);
    return ray_hits(around, at_height(leap->from.position, head), middle) ||
           ray_hits(around, at_height(leap->to.position, head + height), middle);
}

static bool fit_climb(const Surroundings *around, Leap *leap) {
    leap->kind = SORTIE_LINK_DROP;
    leap->return_kind = SORTIE_LINK_CLIMB;
    double ankle = around->limits->ankle;
    return try_arc(around, leap, SORTIE_ARC_OVER, has_low_ceiling(around, leap, ankle) ? SKIM : ankle);
}

static bool fit_jump(const Surroundings *around, Leap *leap, double least_height) {
    leap->kind = leap->backward ? SORTIE_LINK_JUMP : SORTIE_LINK_DROP;
    leap->return_kind = SORTIE_LINK_JUMP;
    double height = MAX(LEAP_HEIGHT_PER_METRE * leap_span(leap), least_height);
    if (is_too_wide(around, leap))
        return false;
    for (int halving = 0; halving < 2 && has_low_ceiling(around, leap, height); halving++)
        height /= 2;
    return try_arc(around, leap, SORTIE_ARC_LEAP, height);
}

static bool fit_vault(const Surroundings *around, Leap *leap) {
    const Limits *limits = around->limits;
    leap->kind = leap->return_kind = SORTIE_LINK_VAULT;
    double low = limits->ankle, high = limits->abilities.vault + limits->slack;
    if (!try_arc(around, leap, SORTIE_ARC_OVER, high) &&
        !(has_low_ceiling(around, leap, high) && try_arc(around, leap, SORTIE_ARC_OVER, (low + high) / 2)))
        return false;
    for (int halving = 0; halving < VAULT_HALVINGS; halving++) {
        double middle = (low + leap->height) / 2;
        if (!try_arc(around, leap, SORTIE_ARC_OVER, middle))
            low = middle;
    }
    double depth = leap_depth(leap);
    leap->backward &= depth <= limits->step || depth + low <= MAX(limits->abilities.ledge, limits->abilities.vault);
    return leap->forward || leap->backward;
}

static bool fit(const Surroundings *around, Leap *leap) {
    const Limits *limits = around->limits;
    Vec3 from = leap->from.position, to = leap->to.position;
    double span = leap_span(leap), shin = top_of(leap) + limits->ankle;
    bool descends = leap_depth(leap) > limits->step;
    Vec3 far = descends && span > limits->vault_span ? vec3_lerp(from, to, 0.5) : to;
    if (!ray_hits(around, at_height(from, shin), at_height(far, shin)))
        return descends && span <= limits->close ? fit_climb(around, leap) : fit_jump(around, leap, limits->ankle);
    if (limits->abilities.vault > limits->ankle && span <= limits->vault_span)
        return fit_vault(around, leap);
    return fit_jump(around, leap, limits->abilities.vault);
}

// A tile that was baked ahead may have come without its geometry, and then nothing is known of what is in the way.
bool srt_leap_fit(const Surroundings *around, Leap *leap) {
    return fit(around, leap) && has_footing(around, leap->from.position, leap->to.position, 0);
}
