// Generated links on real levels, against a brute-force search for jumps on a map that has no links.
#include "levels/levels.h"
#include "support/arcs.h"
#include "support/check.h"

#include "base/array.h"

#include <sortie/links.h>
#include <sortie/path.h>

static const double rim_spacing = 0.5, reach_spacing = 0.3, largest_boulder_top = 16;
enum { DIRECTIONS = 16, ARC_SEGMENTS = 8 };

typedef struct Patch {
    uint64_t polygon;
    uint32_t parent, island; // the first for union-find
    double area, perimeter;
    Vec3 middle;
} Patch;

typedef struct Rim {
    Vec3 position;
    Vec2 outward;
    double length;
    uint64_t polygon;
} Rim;

typedef struct Survey {
    sortie_map *map;
    sortie_map_info info;
    SoupGrid *grid;
    LIST(Patch) patches;
    LIST(Rim) rims;
    LIST(Patch) islands; // of ground that walking joins
    bool *leads;         // from each island to each
} Survey;

static int compare_patches(const void *a, const void *b) {
    uint64_t first = ((const Patch *)a)->polygon, second = ((const Patch *)b)->polygon;
    return (first > second) - (first < second);
}

static Patch *root_of(const Survey *survey, uint64_t polygon) {
    Patch *patches = survey->patches.items;
    Patch *patch =
        bsearch(&(Patch){.polygon = polygon}, patches, survey->patches.count, sizeof(Patch), compare_patches);
    for (; patch != &patches[patch->parent]; patch = &patches[patch->parent])
        patch->parent = patches[patch->parent].parent;
    return patch;
}

static void note_polygon(void *user, const sortie_polygon_view *polygon) {
    Survey *survey = user;
    Patch patch = {.polygon = polygon->polygon.id};
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++) {
        Vec3 from = polygon->corners[corner], to = polygon->corners[(corner + 1) % polygon->corner_count];
        patch.area += fabs(vec2_side(vec2_of(polygon->corners[0]), vec2_of(from), vec2_of(to))) / 2;
        patch.middle = vec3_add(patch.middle, vec3_scale(from, 1.0 / polygon->corner_count));
        Vec2 back = vec2_of(vec3_subtract(from, to));
        int count = polygon->neighbours[corner].id ? 0 : 1 + (int)(vec2_length(back) / rim_spacing);
        for (int sample = 0; sample < count; sample++)
            LIST_APPEND(survey->rims,
                        ((Rim){vec3_lerp(from, to, (sample + 0.5) / count), vec2_left(vec2_normalise(back)),
                               vec2_length(back) / count, patch.polygon}));
    }
    LIST_APPEND(survey->patches, patch);
}

static void join_neighbours(void *user, const sortie_polygon_view *polygon) {
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++)
        if (polygon->neighbours[corner].id)
            root_of(user, polygon->neighbours[corner].id)->parent = root_of(user, polygon->polygon.id)->parent;
}

static Survey survey_open(const RealLevel *level) {
    Survey survey = {.map = real_level_bake(level, false)};
    sortie_map_info_init(&survey.info);
    assert_ok(sortie_map_get_info(survey.map, &survey.info, &error));
    survey.grid = soup_grid_open(sortie_map_get_geometry(survey.map));
    assert_ok(sortie_map_visit_polygons(survey.map, note_polygon, &survey, &error));
    Patch *patches = survey.patches.items;
    require(patches, "the map is empty");
    qsort(patches, survey.patches.count, sizeof(Patch), compare_patches);
    for (uint32_t index = 0; index < survey.patches.count; index++)
        patches[index].parent = index;
    assert_ok(sortie_map_visit_polygons(survey.map, join_neighbours, &survey, &error));
    for (uint32_t index = 0; index < survey.patches.count; index++)
        if (patches[index].parent == index) {
            patches[index].island = (uint32_t)survey.islands.count;
            LIST_APPEND(survey.islands, ((Patch){.polygon = patches[index].polygon, .middle = patches[index].middle}));
        }
    for (uint32_t index = 0; index < survey.patches.count; index++)
        survey.islands.items[root_of(&survey, patches[index].polygon)->island].area += patches[index].area;
    for (const Rim *rim = survey.rims.items; rim < survey.rims.items + survey.rims.count; rim++)
        survey.islands.items[root_of(&survey, rim->polygon)->island].perimeter += rim->length;
    survey.leads = calloc(survey.islands.count * survey.islands.count + 1, sizeof(bool));
    return survey;
}

static void survey_close(Survey *survey) {
    sortie_map_destroy(survey->map);
    soup_grid_close(survey->grid);
    free(survey->patches.items);
    free(survey->rims.items);
    free(survey->islands.items);
    free(survey->leads);
}

static bool *leads(const Survey *survey, size_t from, size_t to) {
    return &survey->leads[from * survey->islands.count + to];
}

static bool try_arc(const Survey *survey, const Vec3 *points, uint32_t count) {
    Vec3 waist = {0, survey->info.body.height / 2, 0};
    for (uint32_t point = 1; point < count; point++)
        if (soup_grid_blocks_ray(survey->grid, vec3_add(points[point - 1], waist), vec3_add(points[point], waist)))
            return false;
    return arc_is_clear(survey->grid, survey->info.body, points, count);
}

// Parabolas, and for short distances ways straight up, across and down, at several heights over the higher end.
static bool can_jump(const Survey *survey, Vec3 from, Vec3 to) {
    const sortie_abilities *abilities = &survey->info.abilities;
    const double heights[] = {0.1, 0.3, 0.7, abilities->vault};
    for (size_t index = 0; index < COUNT_OF(heights); index++) {
        double apex = fmax(from.y, to.y) + heights[index], rising = sqrt(apex - from.y), falling = sqrt(apex - to.y);
        if (index > 1 && apex - from.y > abilities->ledge + heights[1])
            break;
        Vec3 over[] = {from, {from.x, apex, from.z}, {to.x, apex, to.z}, to}, leap[ARC_SEGMENTS + 1];
        for (int point = 0; point <= ARC_SEGMENTS; point++) {
            double share = (double)point / ARC_SEGMENTS, time = share * (rising + falling) - rising;
            leap[point] = vec3_of(vec2_of(vec3_lerp(from, to, share)), apex - time * time);
        }
        bool is_short = vec2_distance(vec2_of(from), vec2_of(to)) <= 6 * survey->info.body.radius;
        if ((is_short && try_arc(survey, over, COUNT_OF(over))) || try_arc(survey, leap, COUNT_OF(leap)))
            return true;
    }
    return false;
}

static void try_jump(const Survey *survey, sortie_location from, sortie_location to) {
    const sortie_abilities *abilities = &survey->info.abilities;
    double rise = to.position.y - from.position.y;
    uint32_t start = root_of(survey, from.polygon.id)->island, end = root_of(survey, to.polygon.id)->island;
    if (start != end && !*leads(survey, start, end) && rise <= abilities->ledge && -rise <= abilities->drop)
        *leads(survey, start, end) = can_jump(survey, from.position, to.position);
}

// To and from every floor within reach, in every direction.
static void search_from(const Survey *survey, const Rim *rim) {
    sortie_location here;
    assert_ok(sortie_map_snap(survey->map, rim->position, NULL, &here, &error));
    const float storey = 1.4F;
    double furthest = survey->info.abilities.gap + 2 * survey->info.body.radius;
    for (int direction = 0; direction < DIRECTIONS && here.polygon.id; direction++) {
        Vec2 heading = {cos(2 * PI * direction / DIRECTIONS), sin(2 * PI * direction / DIRECTIONS)};
        for (int step = 0; furthest - step * reach_spacing > 0.5 && vec2_dot(heading, rim->outward) > 0; step++)
            for (int floor = -2; floor <= 1; floor++) {
                Vec3 aim = vec3_add(here.position, vec3_of(vec2_scale(heading, furthest - step * reach_spacing),
                                                           (floor - 0.4) * storey));
                sortie_location there;
                assert_ok(
                    sortie_map_snap(survey->map, aim, &(sortie_reach){0, storey / 2, storey / 2}, &there, &error));
                if (!there.polygon.id)
                    continue;
                try_jump(survey, here, there);
                try_jump(survey, there, here);
            }
    }
}

// Marks every island that jumps lead to, searching from those that have not been searched yet and are small enough.
static void spread(const Survey *survey, uint32_t island, bool *reached, bool *searched) {
    reached[island] = true;
    for (size_t index = 0; !searched[island] && index < survey->rims.count; index++)
        if (root_of(survey, survey->rims.items[index].polygon)->island == island)
            search_from(survey, &survey->rims.items[index]);
    searched[island] = true;
    for (uint32_t next = 0; next < survey->islands.count; next++)
        if (*leads(survey, island, next) && !reached[next])
            spread(survey, next, reached, searched);
}

static bool is_joined(sortie_search *search, Vec3 from, Vec3 to) {
    sortie_outcome outcome;
    assert_ok(sortie_path_exists(search, NULL, (sortie_location){.position = from}, (sortie_location){.position = to},
                                 &outcome, &error));
    return outcome == SORTIE_COMPLETE;
}

typedef struct Tally {
    uint32_t walked, linked, brute, both;
} Tally;

static void tally_pairs(const RealLevel *level, Tally *tally) {
    Survey survey = survey_open(level);
    Pairs pairs = real_level_read_pairs(level);
    assert_ok(sortie_map_generate_links(survey.map, true, NULL, &error));
    sortie_search *search;
    assert_ok(sortie_search_create(survey.map, &search, &error));
    size_t count = survey.islands.count;
    bool *searched = calloc(2 * count + 1, sizeof(bool)), *reached = searched + count;
    for (int pass = 0; pass < 2; pass++) // the first finds all jumps
        for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
            sortie_location from, to;
            assert_ok(sortie_map_snap(survey.map, pair->from, NULL, &from, &error));
            assert_ok(sortie_map_snap(survey.map, pair->to, NULL, &to, &error));
            if (!from.polygon.id || !to.polygon.id)
                continue;
            uint32_t start = root_of(&survey, from.polygon.id)->island, end = root_of(&survey, to.polygon.id)->island;
            memset(reached, 0, count);
            spread(&survey, start, reached, searched);
            bool linked = pass == 1 && is_joined(search, pair->from, pair->to);
            tally->walked += pass == 1 && start == end;
            tally->brute += pass == 1 && reached[end];
            tally->linked += linked;
            tally->both += linked && reached[end];
        }
    free(searched);
    free(pairs.items);
    sortie_search_destroy(search);
    survey_close(&survey);
}

static void links_join_what_brute_force_joins(void **state) {
    (void)state;
    uint32_t gained = 0, arenas = 0;
    for (const RealLevel *level = real_levels; level->file; level++) {
        if (!real_level_is_due(level) || !level->is_arena)
            continue;
        Tally tally = {0};
        tally_pairs(level, &tally);
        print_message("%s: walking joins %u pairs, links %u, brute force %u, and both %u\n", level->file, tally.walked,
                      tally.linked, tally.brute, tally.both);
        assert_between(tally.both, 0.95 * tally.brute, tally.brute);
        gained += tally.linked - tally.walked;
        arenas++;
    }
    assert_true(arenas < 4 || gained >= 110);
}

// Rim from which ground is found a little way out, further down than a step and no further than a drop. The real
// ledge lies at least a radius outside the mesh, which adds a circle of that radius to the way round an island.
static double measure_ledges(const Survey *survey) {
    double length = 0;
    for (const Rim *rim = survey->rims.items; rim < survey->rims.items + survey->rims.count; rim++) {
        sortie_location below = {0};
        for (int step = 2; step <= 4 && !below.polygon.id; step++) {
            Vec3 aim = vec3_add(rim->position, vec3_of(vec2_scale(rim->outward, 0.5 * step), -survey->info.body.climb));
            sortie_reach reach = {0, 0, survey->info.abilities.drop - survey->info.body.climb};
            assert_ok(sortie_map_snap(survey->map, aim, &reach, &below, &error));
        }
        double perimeter = survey->islands.items[root_of(survey, rim->polygon)->island].perimeter;
        length += below.polygon.id ? rim->length * (1 + 2 * PI * survey->info.body.radius / perimeter) : 0;
    }
    return length;
}

static void boulders_are_reached_with_few_links(void **state) {
    (void)state;
    const RealLevel *level = real_level_find("rough.obj");
    if (!real_level_is_due(level))
        skip();
    Survey survey = survey_open(level);
    const Patch *islands = survey.islands.items;
    uint32_t ground = 0, within = 0, linked = 0;
    for (const Rim *rim = survey.rims.items; rim < survey.rims.items + survey.rims.count; rim++) {
        uint32_t island = root_of(&survey, rim->polygon)->island;
        ground = islands[island].area > islands[ground].area ? island : ground;
        if (islands[island].area <= largest_boulder_top)
            search_from(&survey, rim);
    }
    size_t count = survey.islands.count;
    bool *searched = memset(calloc(2 * count + 1, sizeof(bool)), true, count), *reached = searched + count;
    spread(&survey, ground, reached, searched);

    assert_ok(sortie_map_generate_links(survey.map, true, NULL, &error));
    assert_ok(sortie_map_get_info(survey.map, &survey.info, &error));
    sortie_search *search;
    assert_ok(sortie_search_create(survey.map, &search, &error));
    for (uint32_t island = 0; island < count; island++)
        if (reached[island] && islands[island].area <= largest_boulder_top) {
            within++;
            linked += is_joined(search, islands[ground].middle, islands[island].middle);
        }
    double ledges = measure_ledges(&survey);
    print_message("%u of %u boulder tops; %u links on %.0f m of ledge\n", linked, within, survey.info.link_count,
                  ledges);
    assert_between(linked, fmax(0.95 * within, 100), within);
    assert_between(survey.info.link_count, 1, ledges / 3);
    free(searched);
    sortie_search_destroy(search);
    survey_close(&survey);
}

static void no_arc_passes_through_geometry(void **state) {
    (void)state;
    for (const RealLevel *level = real_levels; level->file; level++) {
        if (!real_level_is_due(level))
            continue;
        sortie_map *map = real_level_bake(level, true);
        uint32_t count = assert_arcs_clear(map);
        print_message("%s: %u arcs\n", level->file, count);
        assert_true(count > 0 || !level->is_small);
        sortie_map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_arc_passes_through_geometry),
        cmocka_unit_test(links_join_what_brute_force_joins),
        cmocka_unit_test(boulders_are_reached_with_few_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
