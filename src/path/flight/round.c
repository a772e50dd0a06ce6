// Turning corners into arcs. A tight path touches what it turns round, and an arc inside the corner would cut into
// that. So corners too close for their arcs are first merged, and each is pushed outward until its arc passes where the
// corner was. Where there is no room for that, the arc shrinks.
#include "path/flight/search.h"

#include <string.h>

enum { TRIES = 10, SWINGS = 2 };
static const double ARC_STEP = 12;     // degrees for each leg of an arc, at most
static const double SHRINK = 0.7;      // from one try to the next
static const double SPARE = 1.15;      // times the push that should just do
static const double STRAIGHT = 1e-9;   // the sine of an angle that is no turn
static const double MOST_DETOUR = 1.5; // times the legs that a merged corner replaces

typedef struct Corner {
    Vec3 point;
    Vec3 in, out;         // the directions of its legs
    double before, after; // their lengths
    double lead;          // from the corner to each end of an arc of radius 1; huge for a turn straight back
} Corner;

static Corner corner_of(Vec3 from, Vec3 point, Vec3 to) {
    Corner corner = {.point = point,
                     .in = vec3_normalise(vec3_subtract(point, from)),
                     .out = vec3_normalise(vec3_subtract(to, point)),
                     .before = vec3_distance(from, point),
                     .after = vec3_distance(point, to)};
    corner.lead = vec3_distance(corner.in, corner.out) / MAX(vec3_length(vec3_add(corner.in, corner.out)), STRAIGHT);
    return corner;
}

// The ends of the line count as corners that need no room.
static Corner corner_at(const AirPlaces *line, uint32_t index) {
    const AirPlace *place = &line->items[index];
    if (index == 0 || index + 1 == line->count)
        return (Corner){.point = place->position};
    return corner_of(place[-1].position, place->position, place[1].position);
}

// Finds the point's air, if both its legs are clear.
static bool can_pass(const sortie_flight_search *search, AirPlace from, Vec3 point, Vec3 to, AirPlace *place) {
    AirRay ray = srt_air_ray(&search->shaping, from, point);
    if (ray.blocked || !air_is_clear(&search->shaping, ray.end, to))
        return false;
    *place = ray.end;
    return true;
}

// Tries where the outer legs would meet, and a little further out.
static bool merge_with_next(sortie_flight_search *search, uint32_t index) {
    AirPlace *place = &search->line.items[index];
    Corner first = corner_at(&search->line, index), second = corner_at(&search->line, index + 1);
    if ((first.lead + second.lead) * search->request.turn_radius <= first.after)
        return false;
    Vec3 middle = vec3_lerp(first.point, second.point, 0.5), bend = vec3_subtract(first.in, second.out);
    double step = first.after / 2 + search->map->flight->grid.cell;
    double most = MOST_DETOUR * (first.before + first.after + second.after);
    for (int attempt = 0; attempt < TRIES; attempt++) {
        Vec3 point = vec3_add(middle, vec3_scale(bend, step * attempt / 4));
        if (vec3_distance(place[-1].position, point) + vec3_distance(point, place[2].position) > most)
            break;
        if (can_pass(search, place[-1], point, place[2].position, place)) {
            memmove(place + 1, place + 2, (--search->line.count - index - 1) * sizeof *place);
            return true;
        }
    }
    return false;
}

// Each leg is shared between the arcs at its ends, in proportion to their need.
static double radius_that_fits(const sortie_flight_search *search, uint32_t index) {
    Corner corner = corner_at(&search->line, index);
    double lead = MAX(corner.lead, STRAIGHT);
    double behind = corner.before / (lead + corner_at(&search->line, index - 1).lead);
    double ahead = corner.after / (lead + corner_at(&search->line, index + 1).lead);
    return MIN(MIN(behind, ahead), (double)search->request.turn_radius);
}

// Appends the arc to `spare`, which has room for it, if it is clear from `from` and on to `to`.
static bool try_arc(sortie_flight_search *search, AirPlace from, const Corner *corner, double radius, Vec3 to) {
    Vec3 start = vec3_subtract(corner->point, vec3_scale(corner->in, radius * corner->lead));
    Vec3 inward = vec3_normalise(vec3_subtract(corner->out, vec3_scale(corner->in, vec3_dot(corner->in, corner->out))));
    double angle = 2 * srt_atan2(corner->lead, 1);
    int32_t legs = 1 + floor_to_int(degrees(angle) / ARC_STEP);
    uint32_t count = search->spare.count;
    for (int32_t leg = 0; leg <= legs; leg++) {
        double turned = angle * leg / legs;
        Vec3 offset = vec3_add(vec3_scale(corner->in, srt_sin(turned)), vec3_scale(inward, 1 - srt_cos(turned)));
        Vec3 point = vec3_add(start, vec3_scale(offset, radius));
        if (leg == 0 && vec3_distance(from.position, point) < AIR_INSET * from.air.chunk->cell)
            continue;
        AirRay ray = srt_air_ray(&search->shaping, from, point);
        if (ray.blocked)
            return false;
        from = search->spare.items[count++] = ray.end;
    }
    if (!air_is_clear(&search->shaping, from, to))
        return false;
    search->spare.count = count;
    return true;
}

static bool arc_is_clear(sortie_flight_search *search, uint32_t index, double radius) {
    const AirPlace *place = &search->line.items[index];
    Corner corner = corner_at(&search->line, index);
    bool clear = try_arc(search, place[-1], &corner, radius, place[1].position);
    search->spare.count = 0;
    return clear;
}

static void swing_out(sortie_flight_search *search, uint32_t index) {
    AirPlace *place = &search->line.items[index], tight = *place;
    Corner corner = corner_at(&search->line, index);
    Vec3 outward = vec3_normalise(vec3_subtract(corner.in, corner.out));
    double radius = radius_that_fits(search, index);
    for (int attempt = 0; attempt < TRIES && !arc_is_clear(search, index, radius); attempt++) {
        double push = radius * (sqrt(1 + corner.lead * corner.lead) - 1);
        for (double times = SPARE; times < 4 * SPARE;) {
            Vec3 point = vec3_add(tight.position, vec3_scale(outward, push * times));
            if (can_pass(search, place[-1], point, place[1].position, place) &&
                arc_is_clear(search, index, MIN(radius, radius_that_fits(search, index))))
                return;
            times *= 1.5;
        }
        *place = tight;
        radius *= SHRINK;
    }
}

// Returns the radius that it took.
static double add_arc(sortie_flight_search *search, uint32_t index) {
    Corner corner = corner_at(&search->line, index);
    double radius = radius_that_fits(search, index);
    for (int attempt = 0; attempt < TRIES && corner.lead > STRAIGHT; attempt++) {
        AirPlace from = search->spare.items[search->spare.count - 1];
        if (try_arc(search, from, &corner, radius, search->line.items[index + 1].position))
            return radius;
        radius *= SHRINK;
    }
    search->spare.items[search->spare.count++] = search->line.items[index];
    return corner.lead > STRAIGHT ? 0 : INFINITY;
}

bool srt_line_round(sortie_flight_search *search) {
    AirPlaces *line = &search->line;
    search->path.tightest_turn = line->count > 2 && search->request.turn_radius == 0 ? 0 : INFINITY;
    if (search->request.turn_radius == 0 || line->count <= 2)
        return true;
    if (!ARRAY_RESERVE(search->host, search->spare, (size_t)(180 / ARC_STEP + 2) * line->count))
        return false;
    for (uint32_t index = 1; index + 2 < line->count;)
        index += !merge_with_next(search, index);
    for (int swing = 0; swing < SWINGS; swing++)
        for (uint32_t index = 1; index + 1 < line->count; index++)
            swing_out(search, index);
    search->spare.items[search->spare.count++] = line->items[0];
    for (uint32_t index = 1; index + 1 < line->count; index++) {
        double radius = add_arc(search, index);
        search->path.tightest_turn = MIN(search->path.tightest_turn, radius);
    }
    search->spare.items[search->spare.count++] = line->items[line->count - 1];
    line_take_spare(search);
    return true;
}
