#include "bake/links/probe.h"

enum { MAX_FAN_RAYS = 4 };

#define PROBE_SPACING 1.5 // in radii: under a body's width, so that no opening that it fits is missed
#define LANE_SPACING 0.51 // in savings: just far enough apart for each lane to save that much over the last
#define INSET 0.25        // in cells: how far inside the mesh the ends lie

typedef struct Ray {
    Leap leap; // all that is known before it lands
    Vec2 origin, direction;
    double drop, ledge;
} Ray;

// The stretch of a ray that lies over a polygon.
typedef struct Pass {
    double enters, leaves;
    bool through_wall;
} Pass;

static Pass pass_over(const Ray *ray, Face face) {
    const Edge *edges = face_edges(face), *edge = &edges[face_polygon(face)->edge_count - 1];
    Vec2 origin = vec2_subtract(ray->origin, vec2_of(face.tile->origin));
    Vec2 from = {edge->x - origin.x, edge->z - origin.z};
    double from_side = vec2_cross(ray->direction, from);
    Pass pass = {INFINITY, -INFINITY, false};
    for (const Edge *next = edges, *last = edge; next <= last; edge = next++) {
        Vec2 to = {next->x - origin.x, next->z - origin.z};
        double to_side = vec2_cross(ray->direction, to);
        if ((from_side > 0) != (to_side > 0)) {
            double distance = vec2_dot(ray->direction, vec2_lerp(from, to, from_side / (from_side - to_side)));
            if (distance < pass.enters)
                pass = (Pass){distance, pass.leaves, edge->neighbour == NO_POLYGON};
            pass.leaves = MAX(pass.leaves, distance);
        }
        from = to;
        from_side = to_side;
    }
    return pass;
}

static void land(Prober *prober, const Ray *ray, Face face, double distance, double least_depth) {
    const Limits *limits = prober->limits;
    Vec2 point = vec2_add(ray->origin, vec2_scale(ray->direction, distance));
    Leap leap = ray->leap;
    leap.to = (Place){face, vec3_of(point, srt_face_height(face, point))};
    double depth = leap_depth(&leap), demanded;
    bool level = fabs(depth) <= limits->step;
    leap.forward = level || depth <= ray->drop + limits->slack;
    leap.backward = level || depth <= ray->ledge + limits->slack;
    if (depth < least_depth || !(leap.forward || leap.backward))
        return;
    leap.invited |= srt_zones_invite(prober->zones, limits, leap.to.position, &demanded);
    if (leap.invited || prober->map->settings.auto_links)
        prober->out_of_memory |= !ARRAY_PUSH(&prober->map->host, prober->leaps, leap);
}

// Ground is tried just past its rim. Lower ground is also tried at a few set distances, for it may run on under the
// ledge, and the foot of a cliff may be in the way. Distances are rounded, so that neighbouring lanes agree.
static void land_on(Prober *prober, const Ray *ray, Face face) {
    const Limits *limits = prober->limits;
    Pass pass = pass_over(ray, face);
    if (pass.leaves <= 0 || pass.enters >= limits->longest)
        return;
    double inset = INSET * prober->map->settings.cell, first = pass.enters;
    if (pass.through_wall && pass.enters > 0) {
        first = MIN((floor_to_int(pass.enters / inset) + 2) * inset, (pass.enters + pass.leaves) / 2);
        land(prober, ray, face, first, -limits->step);
        first += limits->body.radius / 2;
    }
    const double distances[] = {limits->nearest, limits->close - inset, (limits->close + limits->longest) / 2};
    for (size_t index = 0; index < COUNT_OF(distances); index++)
        if (distances[index] > first && distances[index] < pass.leaves)
            land(prober, ray, face, distances[index], limits->step);
}

static void cast(Prober *prober, Face face, uint32_t corner, Vec2 rim, Vec2 direction, bool between) {
    const Limits *limits = prober->limits;
    double inset = INSET * prober->map->settings.cell, demanded;
    Vec2 origin = vec2_subtract(rim, vec2_scale(direction, inset));
    if (!srt_face_holds(face, origin)) {
        Vec2 centre = srt_face_centre(face);
        origin = vec2_lerp(rim, centre, inset / MAX(vec2_distance(rim, centre), inset));
    }
    Ray ray = {.leap = {.from = {face, vec3_of(origin, srt_face_height(face, origin))},
                        .wall = face_polygon(face)->first_edge + corner,
                        .between = between},
               .origin = origin,
               .direction = direction};
    ray.leap.invited = srt_zones_invite(prober->zones, limits, ray.leap.from.position, &demanded);
    ray.drop = MAX(limits->abilities.drop, demanded);
    ray.ledge = MAX(limits->abilities.ledge, demanded);
    for (uint32_t index = 0; index < prober->nearby.count; index++)
        if (!face_equal(prober->nearby.items[index], face))
            land_on(prober, &ray, prober->nearby.items[index]);
}

static Vec3 corner_of(Face face, uint32_t corner) {
    return edge_start_3d(face.tile, face_edges(face) + corner % face_polygon(face)->edge_count);
}

static Vec2 outward_of(Face face, uint32_t corner) {
    Vec2 back = vec2_of(vec3_subtract(corner_of(face, corner), corner_of(face, corner + 1)));
    return vec2_left(vec2_normalise(back));
}

// The directions that lie between those of a wall and of the next, where the two make an outer corner.
static uint32_t fan_after(Face face, uint32_t corner, Vec2 directions[MAX_FAN_RAYS]) {
    Vec2 first = outward_of(face, corner);
    for (int turns = 0; turns < MAX_CORNERS; turns++) {
        corner = corner_after(corner, face_polygon(face)->edge_count);
        const Edge *edge = face_edges(face) + corner;
        if (edge->neighbour == NO_POLYGON)
            break;
        face = edge_across(face.tile, edge);
        corner = edge->twin;
    }
    Vec2 last = outward_of(face, corner);
    double chord = vec2_cross(first, last) > 0 ? vec2_distance(first, last) : 0;
    uint32_t count = MIN((uint32_t)(chord * MAX_FAN_RAYS / 2 + 0.5), MAX_FAN_RAYS);
    for (uint32_t ray = 0; ray < count; ray++)
        directions[ray] = vec2_normalise(vec2_lerp(first, last, (ray + 1.0) / (count + 1)));
    return count;
}

static void note_nearby(void *user, Face face) {
    Prober *prober = user;
    prober->out_of_memory |= !ARRAY_PUSH(&prober->map->host, prober->nearby, face);
}

static sortie_bounds reach_out(sortie_bounds box, Vec3 from, Vec2 direction, double distance) {
    return bounds_add(bounds_add(box, from), vec3_add(from, vec3_of(vec2_scale(direction, distance), 0)));
}

static void gather_nearby(Prober *prober, sortie_bounds box) {
    const Limits *limits = prober->limits;
    double deepest = MAX(MAX(limits->abilities.drop, limits->abilities.ledge), limits->step);
    for (uint32_t index = 0; index < prober->zones->inviting.count; index++)
        box.min.y = MIN(box.min.y, prober->zones->inviting.items[index].low);
    box.min.y -= deepest + limits->step;
    box.max.y += 2 * limits->step;
    prober->nearby.count = 0;
    srt_map_visit_box(prober->map, box, note_nearby, prober);
}

static void probe_wall(Prober *prober, Face face, uint32_t corner) {
    const Limits *limits = prober->limits;
    Vec3 start = corner_of(face, corner), end = corner_of(face, corner + 1);
    Vec2 outward = outward_of(face, corner), fan[MAX_FAN_RAYS];
    uint32_t fan_count = fan_after(face, corner, fan);
    sortie_bounds box = reach_out(bounds_empty(), start, outward, limits->longest);
    box = reach_out(box, end, outward, limits->longest);
    for (uint32_t ray = 0; ray < fan_count; ray++)
        box = reach_out(box, end, fan[ray], limits->longest);
    gather_nearby(prober, box);

    double length = vec2_distance(vec2_of(start), vec2_of(end));
    double spacing = MAX(PROBE_SPACING * limits->body.radius, 2 * prober->map->settings.cell);
    uint32_t lanes = MAX((uint32_t)(length / MAX(LANE_SPACING * limits->abilities.least_saving, spacing)), 1);
    uint32_t beside = (uint32_t)(length / lanes / spacing / 2), each = 2 * beside + 1;
    for (uint32_t ray = 0; ray < lanes * each; ray++)
        cast(prober, face, corner, vec2_lerp(vec2_of(start), vec2_of(end), (ray + 0.5) / (lanes * each)), outward,
             ray % each != beside);
    for (uint32_t ray = 0; ray < fan_count; ray++)
        cast(prober, face, corner, vec2_of(end), fan[ray], true);
}

bool srt_probe_tile(Prober *prober, const Tile *tile) {
    prober->leaps.count = 0;
    prober->out_of_memory = false;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++)
        for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++)
            if (face_edges(face)[corner].neighbour == NO_POLYGON)
                probe_wall(prober, face, corner);
    return !prober->out_of_memory;
}

void srt_prober_release(Prober *prober) {
    ARRAY_RELEASE(&prober->map->host, prober->leaps);
    ARRAY_RELEASE(&prober->map->host, prober->nearby);
}
