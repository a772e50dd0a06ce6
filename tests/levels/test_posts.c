// Posts on real levels, against rays that are cast through the source triangles.
#include "levels/levels.h"
#include "support/check.h"
#include "support/soup.h"

#include "base/array.h"

#include <sortie/path.h>
#include <sortie/world.h>

static const double knee = 0.45, chest = 0.95, eye_height = 1.6;
static const double spot_spacing = 0.25, wall_distance = 0.5, near_enough = 1.5;

typedef struct Field {
    sortie_map *map;
    sortie_world *world;
    sortie_terrain terrain;
    sortie_search *search;
    SoupGrid *grid;
    LIST(sortie_post) posts;
    LIST(sortie_location) spots; // beside walls of the mesh
} Field;

typedef struct Share {
    uint32_t met, all;
} Share;

typedef struct Score {
    Share hidden, firing, served, served_by_protected;
} Score;

static void count(Share *share, bool met) {
    share->met += met;
    share->all++;
}

static double percent(Share share) {
    return 100.0 * share.met / share.all;
}

static void note_post(void *user, const sortie_post *post) {
    LIST_APPEND(((Field *)user)->posts, *post);
}

// The points of a lattice that lie on the polygon and near a wall.
static void note_spots(void *user, const sortie_polygon_view *polygon) {
    Field *field = user;
    sortie_bounds box = bounds_empty();
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++)
        box = bounds_add(box, polygon->corners[corner]);
    sortie_reach column = {0, (float)(box.max.y - box.min.y) + 0.3F, 0.3F};
    for (int row = (int)ceil(box.min.z / spot_spacing - 0.3); (row + 0.3) * spot_spacing < box.max.z; row++)
        for (int place = (int)ceil(box.min.x / spot_spacing - 0.3); (place + 0.3) * spot_spacing < box.max.x; place++) {
            sortie_location spot;
            assert_ok(sortie_map_snap(field->map,
                                      (Vec3){(place + 0.3) * spot_spacing, box.min.y, (row + 0.3) * spot_spacing},
                                      &column, &spot, &error));
            if (spot.polygon.id != polygon->polygon.id)
                continue;
            sortie_walk wall;
            sortie_walk_init(&wall);
            assert_ok(sortie_walk_find_wall(field->search, NULL, spot, wall_distance, &wall, &error));
            if (wall.outcome == SORTIE_BLOCKED)
                LIST_APPEND(field->spots, spot);
        }
}

// Only ground that play can reach is kept: the arenas have the insides of solids too.
static void keep_playable_ground(const RealLevel *level, sortie_map *map) {
    if (!level->is_arena)
        return;
    Pairs pairs = real_level_read_pairs(level);
    LIST(Vec3) points = {0};
    for (size_t index = 0; index < pairs.count; index++) {
        sortie_location start;
        assert_ok(sortie_map_snap(map, pairs.items[index].from, NULL, &start, &error));
        if (start.polygon.id)
            LIST_APPEND(points, start.position);
    }
    assert_ok(sortie_map_prune(map, points.items, (uint32_t)points.count, NULL, &error));
    free(points.items);
    free(pairs.items);
}

static Field field_open(const RealLevel *level) {
    Field field = {.map = real_level_bake(level, true)};
    keep_playable_ground(level, field.map);
    field.grid = soup_grid_open(sortie_map_get_geometry(field.map));
    assert_ok(sortie_search_create(field.map, &field.search, &error));
    assert_ok(sortie_world_create(NULL, NULL, &field.world, &error));
    assert_ok(sortie_terrain_add(field.world, field.map, NULL, &field.terrain, &error));
    assert_ok(sortie_posts_generate(field.world, field.terrain, NULL, NULL, &error));
    assert_ok(sortie_posts_visit(field.world, field.terrain, NULL, note_post, &field, &error));
    assert_ok(sortie_map_visit_polygons(field.map, note_spots, &field, &error));
    return field;
}

static void field_close(Field *field) {
    sortie_world_destroy(field->world);
    sortie_search_destroy(field->search);
    sortie_map_destroy(field->map);
    soup_grid_close(field->grid);
    free(field->posts.items);
    free(field->spots.items);
}

static Vec3 above(Vec3 point, double height) {
    return (Vec3){point.x, point.y + height, point.z};
}

static bool is_hidden(const Field *field, Vec3 feet, Vec3 eye) {
    return soup_grid_blocks_ray(field->grid, above(feet, chest), eye) &&
           soup_grid_blocks_ray(field->grid, above(feet, knee), eye);
}

// Whether something real stands within an arm's length of the body, as against a bare edge of the mesh.
static bool has_a_wall(const Field *field, Vec3 feet) {
    for (int direction = 0; direction < 8; direction++) {
        Vec3 reach = {cos(direction * PI / 4), chest, sin(direction * PI / 4)};
        if (soup_grid_blocks_ray(field->grid, above(feet, chest), vec3_add(feet, reach)))
            return true;
    }
    return false;
}

static void score_threat(const Field *field, Vec3 eye, Score *score) {
    bool *is_protected = calloc(field->posts.count + 1, sizeof(bool));
    for (size_t index = 0; index < field->posts.count; index++) {
        const sortie_post *post = &field->posts.items[index];
        sortie_verdict verdict;
        sortie_verdict_init(&verdict);
        assert_ok(sortie_post_judge(field->world, field->terrain, post->id, eye, &verdict, &error));
        is_protected[index] = verdict.is_protected;
        if (verdict.is_protected)
            count(&score->hidden, is_hidden(field, post->location.position, eye));
        if (verdict.opening)
            count(&score->firing, !soup_grid_blocks_ray(field->grid, verdict.muzzle, eye) &&
                                      !soup_grid_blocks_ray(field->grid, above(verdict.feet, chest), verdict.muzzle));
    }
    for (size_t spot = 0; spot < field->spots.count; spot++) {
        Vec3 feet = field->spots.items[spot].position;
        if (!has_a_wall(field, feet) || !is_hidden(field, feet, eye))
            continue;
        bool served = false, by_protected = false;
        for (size_t index = 0; index < field->posts.count && !by_protected; index++)
            if (vec3_distance_squared(field->posts.items[index].location.position, feet) <= near_enough * near_enough) {
                served = true;
                by_protected = is_protected[index];
            }
        count(&score->served, served);
        count(&score->served_by_protected, by_protected);
    }
    free(is_protected);
}

static void posts_hide_fire_and_line_the_walls(void **state) {
    (void)state;
    for (const RealLevel *level = real_levels; level->file; level++) {
        if (!real_level_is_due(level) || !(level->is_arena || strstr("cover_arena.glb courtyard.glb", level->file)))
            continue;
        Field field = field_open(level);
        Score score = {0};
        size_t threats = getenv("SORTIE_SOAK") ? 6 : 2;
        for (size_t threat = 0; threat < threats; threat++)
            score_threat(
                &field,
                above(field.spots.items[(2 * threat + 1) * field.spots.count / (2 * threats)].position, eye_height),
                &score);
        print_message(
            "%s: %.2f%% of %u protected posts and %.2f%% of %u firing positions confirmed; of %u hidden spots, "
            "%.1f%% have a post near and %.1f%% a protected one\n",
            level->file, percent(score.hidden), score.hidden.all, percent(score.firing), score.firing.all,
            score.served.all, percent(score.served), percent(score.served_by_protected));
        assert_between(percent(score.hidden), 98, 100);
        assert_between(percent(score.firing), 98, 100);
        assert_between(percent(score.served_by_protected), 90, 100);
        field_close(&field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(posts_hide_fire_and_line_the_walls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
