#include "tactics/sample.h"

#include "base/random.h"
#include "path/flood.h"

// The grid is shifted by odd amounts, so that its points do not fall on the edges of a level that is built to a grid.
static const Vec2 GRID_SHIFT = {0.50137, 0.49721};

static const double FINEST_SPACING = 0.75, POINTS_FOR_EACH_KEPT = 8;
static const double RANKS_TO_THE_METRE = 8;

void srt_face_visit_grid(Face face, double spacing, sortie_bounds bounds, PlaceVisitor *visit, void *user) {
    sortie_bounds own = bounds_empty();
    for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++)
        own = bounds_add(own, edge_start_3d(face.tile, face_edges(face) + corner));
    int32_t west = -floor_to_int(GRID_SHIFT.x - MAX(own.min.x, bounds.min.x) / spacing);
    int32_t east = floor_to_int(MIN(own.max.x, bounds.max.x) / spacing - GRID_SHIFT.x);
    int32_t north = -floor_to_int(GRID_SHIFT.z - MAX(own.min.z, bounds.min.z) / spacing);
    int32_t south = floor_to_int(MIN(own.max.z, bounds.max.z) / spacing - GRID_SHIFT.z);
    for (int32_t row = north; row <= south; row++)
        for (int32_t column = west; column <= east; column++) {
            Vec2 point = {(column + GRID_SHIFT.x) * spacing, (row + GRID_SHIFT.z) * spacing};
            if (srt_face_holds(face, point))
                visit(user, (Place){face, vec3_of(point, srt_face_height(face, point))});
        }
}

void srt_path_sample(const sortie_search *search, double spacing, PathVisitor *visit, void *user) {
    if (!(search->path.length > 0))
        return;
    double metres = search->path.length / ceil(search->path.length / spacing), ahead = metres / 2;
    for (uint32_t i = 1; i < search->points.count; i++) {
        Vec3 from = search->points.items[i - 1].location.position, to = search->points.items[i].location.position;
        double length = vec3_distance(from, to);
        while (ahead < length) {
            visit(user, vec3_lerp(from, to, ahead / length), metres);
            ahead += metres;
        }
        ahead -= length;
    }
}

uint64_t srt_sample_rank(Vec3 position) {
    Vec3 scaled = vec3_scale(position, RANKS_TO_THE_METRE);
    return hash_combine(hash_mix((uint64_t)floor_to_int(scaled.x)), (uint64_t)floor_to_int(scaled.z));
}

uint32_t srt_sample_slot(const uint64_t *ranks, uint32_t count, uint32_t capacity, Vec3 position) {
    if (count < capacity)
        return count;
    uint32_t worst = 0;
    for (uint32_t i = 1; i < count; i++)
        worst = ranks[i] > ranks[worst] ? i : worst;
    return srt_sample_rank(position) < ranks[worst] ? worst : capacity;
}

typedef struct Scattering {
    const sortie_search *search;
    Scatter *scatter;
} Scattering;

static void offer_place(void *user, Place place) {
    const Scattering *scattering = user;
    Scatter *scatter = scattering->scatter;
    uint32_t slot = srt_sample_slot(scatter->ranks, scatter->count, scatter->capacity, place.position);
    if (slot == scatter->capacity)
        return;
    sortie_flood_answer way = srt_flood_measure(scattering->search, place);
    if (way.outcome != SORTIE_COMPLETE || way.length < scatter->least || way.length > scatter->most)
        return;
    scatter->count = MAX(scatter->count, slot + 1);
    scatter->places[slot] = place;
    scatter->ranks[slot] = srt_sample_rank(place.position);
}

// The grid is as fine as the area allows, so that narrow ground gets its share.
bool srt_scatter(sortie_search *search, Place from, Scatter *scatter) {
    scatter->count = 0;
    if (!srt_flood_cover(search, &(FloodQuery){.from = from, .max_cost = scatter->most}))
        return false;
    double area = 0;
    for (uint32_t i = 0; i < srt_flood_face_count(search); i++)
        area += srt_face_area(srt_flood_face(search, i));
    double spacing = FINEST_SPACING;
    while (MIN(area, PI * scatter->most * scatter->most) > spacing * spacing * scatter->capacity * POINTS_FOR_EACH_KEPT)
        spacing *= 2;
    Scattering scattering = {search, scatter};
    for (uint32_t i = 0; i < srt_flood_face_count(search); i++)
        srt_face_visit_grid(srt_flood_face(search, i), spacing, bounds_around(from.position, scatter->most),
                            offer_place, &scattering);
    return true;
}
