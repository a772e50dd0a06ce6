#include "path/flight/ray.h"

// In cells.
typedef struct Line {
    double from[3], along[3], inverse[3];
} Line;

static Line line_between(Vec3 from, Vec3 to, double cell) {
    Line line = {.from = {from.x / cell, from.y / cell, from.z / cell}};
    const double end[3] = {to.x / cell, to.y / cell, to.z / cell};
    for (int axis = 0; axis < 3; axis++) {
        line.along[axis] = end[axis] - line.from[axis];
        line.inverse[axis] = line.along[axis] != 0 ? 1 / line.along[axis] : 0;
    }
    return line;
}

// The fraction at which the line leaves the box, or 1. A line that ends on an upper face has left, as its end belongs
// to the cell beyond.
static double find_exit(const Line *line, Air air, uint32_t *face) {
    const AirBox *box = air_box(air);
    double first = 1;
    *face = BOX_FACES;
    for (uint32_t axis = 0; axis < 3; axis++) {
        bool rising = line->along[axis] > 0;
        double gap = air.chunk->origin[axis] + (rising ? box->max[axis] : box->min[axis]) - line->from[axis];
        double fraction = MIN(gap * line->inverse[axis], 1.0);
        if ((rising ? gap <= line->along[axis] : gap > line->along[axis] && line->along[axis] < 0) &&
            fraction <= first) {
            first = fraction;
            *face = 2 * axis + rising;
        }
    }
    return first;
}

// The box of the cell just beyond the exit, if that is free.
static Air find_next(const Line *line, Air air, uint32_t face, double fraction) {
    const Chunk *chunk = air.chunk;
    const AirBox *box = air_box(air);
    int32_t cell[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t min = chunk->origin[axis] + box->min[axis], max = chunk->origin[axis] + box->max[axis];
        int32_t at = floor_to_int(line->from[axis] + fraction * line->along[axis]);
        cell[axis] = axis != face / 2 ? CLAMP(at, min, max - 1) : face & 1 ? max : min - 1;
    }
    for (uint32_t index = chunk->weave.starts[air.box]; index < chunk->weave.starts[air.box + 1]; index++) {
        uint32_t link = chunk->weave.links.items[index];
        if ((link & LINK_FACE) == face && air_holds_cell(air_across(air, link), cell))
            return air_across(air, link);
    }
    return (Air){0};
}

AirRay srt_air_ray(const Costs *costs, AirPlace from, Vec3 to) {
    Line line = line_between(from.position, to, from.air.chunk->cell);
    Air air = from.air;
    double done = 0, length = vec3_distance(from.position, to), cost = 0;
    for (;;) {
        uint32_t face, areas = air_box(air)->areas;
        double fraction = find_exit(&line, air, &face);
        fraction = MAX(fraction, done);
        cost += (fraction - done) * length * costs_per_metre(costs, areas);
        done = fraction;
        if (face == BOX_FACES)
            return (AirRay){.end = {air, to}, .cost = cost};
        Air next = find_next(&line, air, face, fraction);
        if (!next.chunk || !costs_allow_step(costs, areas, air_box(next)->areas))
            return (AirRay){{air, air_closest(air, vec3_lerp(from.position, to, fraction))}, true, face, INFINITY};
        cost += costs_of_entry(costs, areas, air_box(next)->areas);
        air = next;
    }
}

AirPlace srt_air_slide(const Costs *costs, AirPlace from, Vec3 to) {
    for (int axes_left = 3; axes_left > 0; axes_left--) {
        AirRay ray = srt_air_ray(costs, from, to);
        from = ray.end;
        if (!ray.blocked)
            break;
        to = vec3_with_axis(to, ray.face / 2, vec3_axis(from.position, ray.face / 2));
    }
    return from;
}

AirPlace srt_air_centre(const Costs *costs, AirPlace place, double room) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        Vec3 side = vec3_with_axis((Vec3){0}, axis, room);
        Vec3 low = srt_air_ray(costs, place, vec3_subtract(place.position, side)).end.position;
        Vec3 high = srt_air_ray(costs, place, vec3_add(place.position, side)).end.position;
        place = srt_air_ray(costs, place, vec3_lerp(low, high, 0.5)).end;
    }
    return place;
}
