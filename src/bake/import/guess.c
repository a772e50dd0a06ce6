// Geometry guessed from a navmesh. Each polygon is a floor, which runs on for the body's radius beyond an edge that has
// no neighbour. What stands there is judged by the ground beyond: higher ground is reached by a wall, lower ground by a
// drop, and where there is none a wall hides the whole body.
#include <sortie/detour.h>

#include "base/error.h"
#include "collision/geometry.h"
#include "map/map.h"

#define WALL_HEIGHTS 1.25  // of the body's
#define DEEPEST_DROP 10.0  // in heights of the body
#define SHARPEST_MITRE 0.5 // one plus the cosine of the turn; beyond it a corner is cut short

enum { PROBE_CELLS = 3, MOST_FACES_AT_A_CORNER = 256 };

typedef struct Guesser {
    const sortie_map *map;
    Vec3 origin;
    ARRAY(float) vertices;
    ARRAY(uint32_t) indices;
    bool out_of_memory;
} Guesser;

// An edge, by the corner at which it starts.
typedef struct Rim {
    Face face;
    uint32_t corner;
} Rim;

static Rim rim_after(Rim rim) {
    return (Rim){rim.face, corner_after(rim.corner, face_polygon(rim.face)->edge_count)};
}

static Vec3 rim_start(Rim rim) {
    return edge_start_3d(rim.face.tile, &face_edges(rim.face)[rim.corner]);
}

static Vec2 outward_of(Rim rim) {
    return vec2_left(vec2_normalise(vec2_of(vec3_subtract(rim_start(rim), rim_start(rim_after(rim))))));
}

// Turns about the end of a wall until it meets the next.
static Rim next_wall(Rim wall) {
    Rim rim = rim_after(wall);
    for (int turn = 0; turn < MOST_FACES_AT_A_CORNER; turn++) {
        const Edge *edge = &face_edges(rim.face)[rim.corner];
        if (edge->neighbour == NO_POLYGON)
            break;
        rim = rim_after((Rim){edge_across(rim.face.tile, edge), edge->twin});
    }
    return rim;
}

// Where two walls meet once both have moved out by the body's radius.
static Vec3 mitre(const Guesser *guesser, Rim before, Rim after) {
    Vec2 first = outward_of(before), second = outward_of(after);
    double scale = guesser->map->settings.body.radius / MAX(1 + vec2_dot(first, second), SHARPEST_MITRE);
    return vec3_add(rim_start(after), vec3_of(vec2_scale(vec2_add(first, second), scale), 0));
}

static void add_triangle(Guesser *guesser, Vec3 a, Vec3 b, Vec3 c) {
    const sortie_host *host = &guesser->map->host;
    const Vec3 corners[] = {a, b, c};
    for (size_t corner = 0; corner < COUNT_OF(corners); corner++) {
        Vec3 offset = vec3_subtract(corners[corner], guesser->origin);
        guesser->out_of_memory |= !ARRAY_PUSH(host, guesser->indices, guesser->indices.count) ||
                                  !ARRAY_PUSH(host, guesser->vertices, (float)offset.x) ||
                                  !ARRAY_PUSH(host, guesser->vertices, (float)offset.y) ||
                                  !ARRAY_PUSH(host, guesser->vertices, (float)offset.z);
    }
}

static void add_quad(Guesser *guesser, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_triangle(guesser, a, b, c);
    add_triangle(guesser, a, c, d);
}

// Zero at a drop.
static double wall_height(const Guesser *guesser, Rim wall) {
    const MapSettings *settings = &guesser->map->settings;
    Vec3 middle = vec3_lerp(rim_start(wall), rim_start(rim_after(wall)), 0.5);
    double across = 2.0 * settings->body.radius + (double)PROBE_CELLS * settings->cell;
    double tallest = WALL_HEIGHTS * settings->body.height;
    sortie_location beyond = {.position = vec3_add(middle, vec3_of(vec2_scale(outward_of(wall), across), 0))};
    sortie_reach reach = {settings->cell, (float)tallest, (float)(DEEPEST_DROP * settings->body.height)};
    Place ground = srt_map_locate(guesser->map, beyond, &reach);
    double rise = ground.position.y - middle.y;
    if (!ground.face.tile || fabs(rise) <= settings->body.climb)
        return tallest;
    return MAX(rise, 0);
}

static void add_wall(Guesser *guesser, Rim before, Rim wall) {
    Vec3 from = mitre(guesser, before, wall), to = mitre(guesser, wall, next_wall(wall));
    add_quad(guesser, rim_start(wall), from, to, rim_start(rim_after(wall)));
    Vec3 up = {0, wall_height(guesser, wall), 0};
    if (up.y > 0)
        add_quad(guesser, from, vec3_add(from, up), vec3_add(to, up), to);
}

// Each wall adds the one after it, which needs the walls on both of its sides.
static void add_polygon(Guesser *guesser, Face face) {
    uint32_t count = face_polygon(face)->edge_count;
    for (Rim rim = {face, 0}; rim.corner < count; rim.corner++) {
        if (rim.corner > 0 && rim.corner + 1 < count)
            add_triangle(guesser, rim_start((Rim){face, 0}), rim_start(rim), rim_start(rim_after(rim)));
        if (face_edges(face)[rim.corner].neighbour == NO_POLYGON)
            add_wall(guesser, rim, next_wall(rim));
    }
}

static sortie_status guess(Guesser *guesser, sortie_shape *shape, sortie_error *error) {
    const sortie_map *map = guesser->map;
    for (uint32_t rank = 0; rank < map->order.count && !guesser->out_of_memory; rank++)
        for (Face face = {map_tile_in_order(map, rank), 0}; face.index < face.tile->polygon_count; face.index++)
            add_polygon(guesser, face);
    if (guesser->out_of_memory)
        return FAIL_MEMORY(error);
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertex_count = guesser->indices.count;
    mesh.triangle_count = guesser->indices.count / 3;
    mesh.vertices = guesser->vertices.items;
    mesh.indices = guesser->indices.items;
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = guesser->origin;
    return sortie_geometry_add_mesh(map->geometry, &mesh, &placement, shape, error);
}

sortie_status sortie_detour_guess_geometry(sortie_map *map, sortie_shape *shape, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (!map->settings.imported || !map->has_shapes || map->order.count == 0)
        return FAIL(error, SORTIE_ERROR_STATE,
                    "map has no ground from Detour tiles, or was saved without its geometry");
    const ChangeLog *log = srt_geometry_log(map->geometry, CHANGE_REBUILD);
    bool up_to_date = map->seen[CHANGE_REBUILD] == log->revision;
    Guesser guesser = {.map = map, .origin = map_tile_in_order(map, map->order.count / 2)->origin};
    sortie_status status = guess(&guesser, shape, error);
    if (up_to_date) // the shape changes no ground, so no tile need be rebuilt for it
        map->seen[CHANGE_REBUILD] = log->revision;
    ARRAY_RELEASE(&map->host, guesser.vertices);
    ARRAY_RELEASE(&map->host, guesser.indices);
    return status;
}
