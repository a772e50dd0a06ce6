// The largest part of a map is often the wrong one: the lid of a skybox, a roof, or the inside of a thick floor. Those
// are plain, while ground that is made for play is intricate. So parts are ranked by their corners as well as by area,
// and those that lie under the open sky and over another part are marked down.
#include "sandbox/main_ground.h"

#include "sandbox/support.h"

#include <stdlib.h>

static const double roof_worth = 0.2; // not zero: real ground may have a sea or a kill plane under it

typedef struct Patch {
    sortie_location middle;
    uint32_t parent;                                // union-find
    double area, corners;                           // of its walls
    double part_area, part_corners, part_roof_area; // summed at the root
} Patch;

typedef struct Survey {
    const sortie_map *map;
    sortie_map_info info;
    Patch *patches;
    uint32_t count;
} Survey;

static double turn_between(sortie_vec3 a, sortie_vec3 b) {
    return a.z * b.x - a.x * b.z;
}

static void measure_polygon(void *user, const sortie_polygon_view *polygon) {
    Survey *survey = user;
    Patch patch = {.middle.polygon = polygon->polygon};
    uint32_t count = polygon->corner_count;
    for (uint32_t i = 0; i < count; i++) {
        sortie_vec3 corner = polygon->corners[i], next = polygon->corners[(i + 1) % count];
        patch.middle.position = advanced(patch.middle.position, corner, 1.0 / count);
        patch.area += turn_between(offset_between(polygon->corners[0], corner), offset_between(corner, next)) / 2;
        patch.corners += !polygon->neighbours[i].id;
    }
    patch.area = fabs(patch.area);
    survey->patches[survey->count++] = patch;
}

static int compare_patches(const void *a, const void *b) {
    uint64_t first = ((const Patch *)a)->middle.polygon.id, second = ((const Patch *)b)->middle.polygon.id;
    return (first > second) - (first < second);
}

static Patch *find_root(const Survey *survey, Patch *patch) {
    while (patch != &survey->patches[patch->parent]) {
        patch->parent = survey->patches[patch->parent].parent;
        patch = &survey->patches[patch->parent];
    }
    return patch;
}

static Patch *find_part(const Survey *survey, sortie_polygon polygon) {
    Patch key = {.middle.polygon = polygon};
    return find_root(survey, bsearch(&key, survey->patches, survey->count, sizeof key, compare_patches));
}

static void join_neighbours(void *user, const sortie_polygon_view *polygon) {
    const Survey *survey = user;
    Patch *part = find_part(survey, polygon->polygon);
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        if (polygon->neighbours[i].id)
            find_part(survey, polygon->neighbours[i])->parent = part->parent;
}

// The first ground over (+1) or under (-1) the patch, at least a body's height away.
static sortie_polygon find_storey(const Survey *survey, const Patch *patch, double direction) {
    float range = (float)(survey->info.bounds.max.y - survey->info.bounds.min.y);
    sortie_reach reach = {0, direction > 0 ? range : 0, direction > 0 ? 0 : range};
    sortie_vec3 start = patch->middle.position;
    start.y += direction * survey->info.body.height;
    sortie_location found = {0};
    sortie_map_snap(survey->map, start, &reach, &found, NULL);
    return found.polygon;
}

static bool is_roof(const Survey *survey, Patch *patch) {
    sortie_polygon under = find_storey(survey, patch, -1);
    return under.id && find_part(survey, under) != find_root(survey, patch) && !find_storey(survey, patch, 1).id;
}

static double rank_of(const Patch *part) {
    double roof_share = part->part_roof_area > 0 ? part->part_roof_area / part->part_area : 0;
    return part->part_corners * sqrt(part->part_area) * (1 - (1 - roof_worth) * roof_share);
}

static const Patch *choose_part(const Survey *survey) {
    const Patch *best = find_root(survey, survey->patches);
    for (Patch *patch = survey->patches; patch && patch < survey->patches + survey->count; patch++) {
        Patch *part = find_root(survey, patch);
        part->part_area += patch->area;
        part->part_corners += patch->corners;
        part->part_roof_area += is_roof(survey, patch) ? patch->area : 0;
    }
    for (const Patch *patch = survey->patches; patch && patch < survey->patches + survey->count; patch++)
        if (rank_of(patch) > rank_of(best))
            best = patch;
    return best;
}

// The polygon nearest to the mean of the part's corners.
static sortie_location find_heart(const Survey *survey, const Patch *part) {
    sortie_vec3 mean = {0, 0, 0};
    for (Patch *patch = survey->patches; patch && patch < survey->patches + survey->count; patch++)
        if (find_root(survey, patch) == part)
            mean = advanced(mean, patch->middle.position, patch->corners / part->part_corners);
    sortie_location heart = part->middle;
    for (Patch *patch = survey->patches; patch && patch < survey->patches + survey->count; patch++)
        if (find_root(survey, patch) == part &&
            distance_between(patch->middle.position, mean) < distance_between(heart.position, mean))
            heart = patch->middle;
    return heart;
}

static sortie_status survey_map(Survey *survey, MainGround *ground, sortie_error *error) {
    SANDBOX_TRY(sortie_map_visit_polygons(survey->map, measure_polygon, survey, error));
    qsort(survey->patches, survey->count, sizeof *survey->patches, compare_patches);
    for (uint32_t i = 0; i < survey->count; i++)
        survey->patches[i].parent = i;
    SANDBOX_TRY(sortie_map_visit_polygons(survey->map, join_neighbours, survey, error));
    const Patch *part = choose_part(survey);
    *ground = (MainGround){part->part_area, find_heart(survey, part)};
    return SORTIE_OK;
}

sortie_status main_ground_find(const sortie_map *map, MainGround *ground, sortie_error *error) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    SANDBOX_TRY(sortie_map_get_info(map, &info, error));
    if (info.polygon_count == 0)
        return SANDBOX_FAIL(error, SORTIE_ERROR_STATE, "the map has no walkable ground");
    Survey survey = {map, info, calloc(info.polygon_count, sizeof(Patch)), 0};
    if (!survey.patches)
        return SANDBOX_NO_MEMORY(error);
    sortie_status status = survey_map(&survey, ground, error);
    free(survey.patches);
    return status;
}
