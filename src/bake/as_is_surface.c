#include "bake/as_is_surface.h"

#include "collision/geometry.h"
#include "collision/paint.h"

// In metres. The tolerance grows beyond the least where a mesh's floats are too coarse to hold it.
#define LEAST_TOLERANCE 0.001
#define FLOAT_ROUNDING 0x1p-22
// Thinner triangles are dropped, and the gap is closed like any other junction.
#define THINNEST 0.00005
// Faces whose unit normal rises less than this are walls.
#define LEAST_UPWARDNESS 0.01

// The welding grid's cells are this many tolerances wide, so most vertices look in one cell only.
enum { WELD_CELL_TOLERANCES = 16 };

typedef struct Welder {
    const sortie_map *map;
    const sortie_bounds *within; // or null
    uint32_t navmesh;
    Surface *surface;
    Table cells;              // the last vertex in each
    ARRAY(uint32_t) next;     // for each vertex, the one before it in its cell
    Table triangles;          // by their corners, to drop the back of a two-sided face
    ARRAY(uint32_t) of_shape; // the welded number of each vertex of the current shape
} Welder;

// Null unless it is part of the surface.
static const Shape *shape_at(const Welder *welder, uint32_t slot) {
    const Shape *shape = srt_geometry_shape_at(welder->map->geometry, slot);
    bool wanted = shape && shape->navmesh == welder->navmesh &&
                  (!welder->within || bounds_overlap(shape->bounds, *welder->within));
    return wanted ? shape : NULL;
}

static double tolerance_for(const Welder *welder) {
    double furthest = 0;
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(welder->map->geometry); slot++) {
        const Shape *shape = shape_at(welder, slot);
        for (uint32_t vertex = 0; shape && vertex < shape->vertex_count; vertex++) {
            const float *offset = shape->vertices + 3 * (size_t)vertex;
            furthest = MAX(furthest, MAX(fabsf(offset[0]), fabsf(offset[2])));
        }
        if (shape && shape->navmesh) // its floats were once measured from the world's origin
            furthest = MAX(furthest, MAX(fabs(shape->origin.x), fabs(shape->origin.z)));
    }
    return MAX(LEAST_TOLERANCE, furthest * FLOAT_ROUNDING);
}

// A vertex just beside a tile's border would leave a sliver beyond it.
static double snap_to_border(const Welder *welder, double coordinate) {
    double size = welder->map->tile_size, border = floor(coordinate / size + 0.5) * size;
    return fabs(coordinate - border) <= welder->surface->tolerance ? border : coordinate;
}

// Cells are centred on round numbers, where vertices tend to lie.
static int64_t weld_cell(const Welder *welder, double coordinate) {
    return (int64_t)floor(coordinate / (welder->surface->tolerance * WELD_CELL_TOLERANCES) + 0.5);
}

static uint64_t cell_key(int64_t x, int64_t z) {
    return (uint64_t)x << 32 | (uint32_t)z;
}

static uint32_t find_in_cell(const Welder *welder, uint64_t cell, Vec3 point, double rise) {
    const Surface *surface = welder->surface;
    uint32_t vertex = table_get(&welder->cells, cell);
    for (; vertex != TABLE_MISSING; vertex = welder->next.items[vertex]) {
        Vec3 other = surface->vertices.items[vertex];
        if (fabs(other.y - point.y) <= rise && vec2_distance(vec2_of(other), vec2_of(point)) <= surface->tolerance)
            break;
    }
    return vertex;
}

static uint32_t find_vertex(const Welder *welder, Vec3 point, double rise) {
    double reach = welder->surface->tolerance;
    for (int64_t z = weld_cell(welder, point.z - reach); z <= weld_cell(welder, point.z + reach); z++)
        for (int64_t x = weld_cell(welder, point.x - reach); x <= weld_cell(welder, point.x + reach); x++) {
            uint32_t vertex = find_in_cell(welder, cell_key(x, z), point, rise);
            if (vertex != TABLE_MISSING)
                return vertex;
        }
    return TABLE_MISSING;
}

// The two vertices of a step stay two, but are put exactly over each other.
static bool weld_vertex(Welder *welder, Vec3 point, uint32_t *vertex) {
    const sortie_host *host = &welder->map->host;
    point = (Vec3){snap_to_border(welder, point.x), point.y, snap_to_border(welder, point.z)};
    *vertex = find_vertex(welder, point, AS_IS_SAME_HEIGHT);
    if (*vertex != TABLE_MISSING)
        return true;
    uint32_t other = find_vertex(welder, point, welder->surface->step);
    if (other != TABLE_MISSING)
        point = vec3_of(vec2_of(welder->surface->vertices.items[other]), point.y);
    uint64_t cell = cell_key(weld_cell(welder, point.x), weld_cell(welder, point.z));
    *vertex = welder->surface->vertices.count;
    return ARRAY_PUSH(host, welder->surface->vertices, point) &&
           ARRAY_PUSH(host, welder->next, table_get(&welder->cells, cell)) &&
           srt_table_set(host, &welder->cells, cell, *vertex);
}

static Vec3 normal_of(const Surface *surface, SurfaceTriangle triangle) {
    const Vec3 *vertices = surface->vertices.items;
    Vec3 first = vertices[triangle.corners[0]];
    return vec3_cross(vec3_subtract(vertices[triangle.corners[1]], first),
                      vec3_subtract(vertices[triangle.corners[2]], first));
}

bool srt_surface_has_ground(const Surface *surface, SurfaceTriangle triangle) {
    double longest_squared = 0;
    for (int corner = 0; corner < 3; corner++) {
        double squared = vec2_distance_squared(vec2_of(surface->vertices.items[triangle.corners[corner]]),
                                               vec2_of(surface->vertices.items[triangle.corners[(corner + 1) % 3]]));
        longest_squared = MAX(longest_squared, squared);
    }
    return normal_of(surface, triangle).y > THINNEST * sqrt(longest_squared);
}

static bool add_triangle(Welder *welder, uint32_t a, uint32_t b, uint32_t c, uint32_t areas) {
    Surface *surface = welder->surface;
    Vec3 normal = normal_of(surface, (SurfaceTriangle){{a, b, c}, areas});
    SurfaceTriangle triangle = normal.y > 0 ? (SurfaceTriangle){{a, b, c}, areas} : (SurfaceTriangle){{a, c, b}, areas};
    uint64_t key = hash_combine(0, a) + hash_combine(0, b) + hash_combine(0, c);
    if (fabs(normal.y) < LEAST_UPWARDNESS * vec3_length(normal) || !srt_surface_has_ground(surface, triangle) ||
        table_get(&welder->triangles, key) != TABLE_MISSING)
        return true;
    return srt_table_set(&welder->map->host, &welder->triangles, key, 0) &&
           ARRAY_PUSH(&welder->map->host, surface->triangles, triangle);
}

static Paint paint_of(const Welder *welder, const Shape *shape, uint32_t triangle) {
    if (shape->navmesh)
        return (Paint){.areas = shape->areas};
    return srt_paint_of(srt_geometry_paint_rules(welder->map->geometry), shape_material(shape, triangle));
}

static bool add_shape(Welder *welder, const Shape *shape) {
    if (!ARRAY_RESIZE(&welder->map->host, welder->of_shape, shape->vertex_count))
        return false;
    uint32_t *welded = welder->of_shape.items;
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++)
        if (!weld_vertex(welder, shape_vertex(shape, vertex), &welded[vertex]))
            return false;
    for (uint32_t triangle = 0; triangle < shape->triangle_count; triangle++) {
        uint32_t corners[3];
        shape_triangle(shape, triangle, corners);
        Paint paint = paint_of(welder, shape, triangle);
        if (paint.surface != SORTIE_SURFACE_UNWALKABLE &&
            (!welder->within || shape_triangle_touches(shape, triangle, *welder->within)) &&
            !add_triangle(welder, welded[corners[0]], welded[corners[1]], welded[corners[2]], paint.areas))
            return false;
    }
    return true;
}

bool srt_surface_gather(const sortie_map *map, const sortie_bounds *within, Surface *surface) {
    Welder welder = {.map = map, .within = within, .navmesh = srt_map_navmesh(map), .surface = surface};
    surface->tolerance = tolerance_for(&welder);
    surface->step = as_is_step(&map->settings);
    bool done = true;
    for (uint32_t slot = 0; done && slot < srt_geometry_slot_count(map->geometry); slot++) {
        const Shape *shape = shape_at(&welder, slot);
        done = !shape || add_shape(&welder, shape);
    }
    srt_table_release(&map->host, &welder.cells);
    srt_table_release(&map->host, &welder.triangles);
    ARRAY_RELEASE(&map->host, welder.next);
    ARRAY_RELEASE(&map->host, welder.of_shape);
    return done;
}

void srt_surface_release(const sortie_host *host, Surface *surface) {
    ARRAY_RELEASE(host, surface->vertices);
    ARRAY_RELEASE(host, surface->triangles);
}
