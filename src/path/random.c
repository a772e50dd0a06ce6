// Each polygon in range is cut to the square round the circle. A point is drawn from those patches by area, and drawn
// again if it falls outside the circle, so the spread is even and the work does not depend on the polygons' size.
#include "path/random.h"

#include "base/error.h"
#include "path/nearest.h"
#include "path/reach.h"
#include "path/spread.h"

enum {
    // All of these fail only if next to no ground lies in the circle.
    MOST_DRAWS = 256,
    // Each cut adds a corner, or some more where rounding has bent a side.
    PATCH_CORNERS = 2 * MAX_CORNERS,
};

typedef struct Candidate {
    Face face;
    double area_so_far; // of the patches up to and including its own
} Candidate;

typedef struct Picker {
    PickQuery query;
    ARRAY(Candidate) candidates;
    Spread spread;
} Picker;

// Corners are measured from the circle's centre.
typedef struct Patch {
    Vec2 corners[PATCH_CORNERS];
    uint32_t count;
} Patch;

// Keeps what lies no further than `limit` along `normal`.
static void cut_patch(const Patch *patch, Vec2 normal, double limit, Patch *kept) {
    kept->count = 0;
    for (uint32_t corner = 0; corner < patch->count && kept->count + 2 <= PATCH_CORNERS; corner++) {
        Vec2 from = patch->corners[corner], to = patch->corners[(corner + 1) % patch->count];
        double from_beyond = vec2_dot(from, normal) - limit, to_beyond = vec2_dot(to, normal) - limit;
        if (from_beyond <= 0)
            kept->corners[kept->count++] = from;
        if ((from_beyond <= 0) != (to_beyond <= 0))
            kept->corners[kept->count++] = vec2_lerp(from, to, from_beyond / (from_beyond - to_beyond));
    }
}

static void make_patch(const PickQuery *query, Face face, Patch *patch) {
    bool within = true;
    patch->count = face_polygon(face)->edge_count;
    for (uint32_t corner = 0; corner < patch->count; corner++) {
        Vec2 point = vec2_subtract(edge_start(face.tile, &face_edges(face)[corner]), query->centre);
        within &= MAX(fabs(point.x), fabs(point.z)) <= query->radius;
        patch->corners[corner] = point;
    }
    if (within)
        return;
    Patch half;
    cut_patch(patch, (Vec2){1, 0}, query->radius, &half);
    cut_patch(&half, (Vec2){-1, 0}, query->radius, patch);
    cut_patch(patch, (Vec2){0, 1}, query->radius, &half);
    cut_patch(&half, (Vec2){0, -1}, query->radius, patch);
}

// Of the triangle from the first corner to the edge that ends at `corner`.
static double slice_area(const Patch *patch, uint32_t corner) {
    return fabs(vec2_side(patch->corners[0], patch->corners[corner - 1], patch->corners[corner])) / 2;
}

static double patch_area(const Patch *patch) {
    double area = 0;
    for (uint32_t corner = 2; corner < patch->count; corner++)
        area += slice_area(patch, corner);
    return area;
}

// The patch must have three corners or more.
static Vec2 draw_in_patch(const Patch *patch, Random *random) {
    uint32_t corner = 2;
    for (double area = random_unit(random) * patch_area(patch); corner + 1 < patch->count; corner++) {
        area -= slice_area(patch, corner);
        if (area < 0)
            break;
    }
    Vec2 on_base = vec2_lerp(patch->corners[corner - 1], patch->corners[corner], random_unit(random));
    return vec2_lerp(patch->corners[0], on_base, sqrt(random_unit(random)));
}

static bool is_in_range(const PickQuery *query, Face face) {
    return isinf(query->radius) || vec2_distance(srt_face_closest(face, query->centre), query->centre) <= query->radius;
}

static bool is_allowed(sortie_search *search, Face face, bool *allowed) {
    Picker *picker = search->picker;
    *allowed = !(face_polygon(face)->areas & picker->spread.costs->forbidden_areas);
    if (!*allowed || !picker->query.from.tile)
        return true;
    Reachable known = srt_reachable(search, picker->query.filter, picker->query.from, face);
    *allowed = known == REACHABLE_YES;
    return known != REACHABLE_UNKNOWN || srt_spread_reaches(&picker->spread, face, allowed);
}

static double total_area(const Picker *picker) {
    return picker->candidates.count ? picker->candidates.items[picker->candidates.count - 1].area_so_far : 0;
}

static bool list_tile(sortie_search *search, const Tile *tile) {
    Picker *picker = search->picker;
    for (Face face = {tile, 0}; tile && face.index < tile->polygon_count; face.index++) {
        bool allowed = false;
        if (is_in_range(&picker->query, face) && !is_allowed(search, face, &allowed))
            return false;
        if (!allowed)
            continue;
        Patch patch;
        make_patch(&picker->query, face, &patch);
        Candidate candidate = {face, total_area(picker) + patch_area(&patch)};
        if (!ARRAY_PUSH(search->host, picker->candidates, candidate))
            return false;
    }
    return true;
}

static bool list_ground(sortie_search *search, Vec2 centre, double radius) {
    const sortie_map *map = search->map;
    double across = 2 * radius / map->tile_size;
    bool listed = true;
    if (across * across > map->slots.count) {
        for (uint32_t slot = 0; listed && slot < map->tiles.count; slot++)
            listed = list_tile(search, map->tiles.items[slot]);
        return listed;
    }
    int32_t first_x = (int32_t)ceil((centre.x - radius) / map->tile_size) - 1;
    int32_t first_z = (int32_t)ceil((centre.z - radius) / map->tile_size) - 1;
    for (int32_t z = first_z; z * map->tile_size <= centre.z + radius; z++)
        for (int32_t x = first_x; listed && x * map->tile_size <= centre.x + radius; x++)
            listed = list_tile(search, srt_map_tile_at(map, x, z));
    return listed;
}

bool srt_pick_prepare(sortie_search *search, const PickQuery *query) {
    if (!search->picker)
        search->picker = ALLOCATE_ZEROED(search->host, Picker, 1);
    Picker *picker = search->picker;
    if (!picker || !srt_search_begin(search))
        return false;
    picker->query = *query;
    picker->spread.host = search->host;
    picker->spread.costs = srt_filter_costs(query->filter);
    picker->spread.marks = &search->marks;
    picker->candidates.count = picker->spread.queue.count = picker->spread.next = 0;
    return (!query->from.tile || srt_spread_add(&picker->spread, query->from)) &&
           list_ground(search, query->centre, query->radius);
}

// The first candidate whose patch passes `area`.
static Face face_at_area(const Picker *picker, double area) {
    uint32_t low = 0, high = picker->candidates.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (picker->candidates.items[middle].area_so_far > area)
            high = middle;
        else
            low = middle + 1;
    }
    return picker->candidates.items[low].face;
}

Place srt_pick_draw(const sortie_search *search, Random *random) {
    const Picker *picker = search->picker;
    const PickQuery *query = &picker->query;
    if (picker->candidates.count == 0)
        return (Place){0};
    for (int draw = 0; draw < MOST_DRAWS && total_area(picker) > 0; draw++) {
        Face face = face_at_area(picker, random_unit(random) * total_area(picker));
        Patch patch;
        make_patch(query, face, &patch);
        if (patch.count < 3)
            continue;
        Vec2 point = vec2_add(query->centre, draw_in_patch(&patch, random));
        if (vec2_distance(point, query->centre) <= query->radius)
            return (Place){face, vec3_of(point, srt_face_height(face, point))};
    }
    return srt_nearest_in_face(picker->candidates.items[0].face, vec3_of(query->centre, 0));
}

void srt_pick_release(sortie_search *search) {
    Picker *picker = search->picker;
    if (!picker)
        return;
    ARRAY_RELEASE(search->host, picker->candidates);
    ARRAY_RELEASE(search->host, picker->spread.queue);
    srt_release(search->host, picker);
    search->picker = NULL;
}

void sortie_random_request_init(sortie_random_request *request) {
    if (request)
        *request = (sortie_random_request){.size = sizeof *request, .reachable = true, .radius = INFINITY};
}

sortie_status sortie_search_pick_point(sortie_search *search, const sortie_random_request *request,
                                       sortie_location *location, sortie_error *error) {
    TRY(CHECK_STRUCT(request, error));
    TRY(srt_search_check(search, request->filter, error));
    TRY(CHECK_POINTER(location, error));
    TRY(srt_check_position("centre", request->centre.position, error));
    TRY(srt_check_range("radius", request->radius, 0, INFINITY, error));
    PickQuery query = {vec2_of(request->centre.position), request->radius, .filter = request->filter};
    if (request->reachable)
        query.from = srt_map_locate(search->map, request->centre, NULL).face;
    Place place = {0};
    if (query.from.tile || !request->reachable) {
        if (!srt_pick_prepare(search, &query))
            return FAIL_MEMORY(error);
        Random random = random_make(request->seed);
        place = srt_pick_draw(search, &random);
    }
    *location = place.face.tile ? place_location(place) : (sortie_location){.position = request->centre.position};
    return SORTIE_OK;
}
