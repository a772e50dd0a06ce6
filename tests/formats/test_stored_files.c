// The files that release 1.0 wrote must open whole in every later one. What they hold is compared with the sources that
// they were made from (see samples.h), loosely wherever a later release may work it out another way.
#include "bake/voxel/tile_cache.h"
#include "cli/runner.h"
#include "formats/samples.h"
#include "tools/cache_file.h"
#include "tools/map_markup.h"
#include "tools/routes/baseline.h"
#include "tools/telemetry/database.h"

#include <sortie/links.h>
#include <sortie/waypoints.h>

#include <unistd.h>

enum { BODY_COUNT = 4, FRAME_COUNT = 60 };

static const sortie_vec3 gate = {-8, 0, 4}, well = {2, 0, 4}, terrace = {13, 3, 5}, rubble = {2, 0, 8};
static const sortie_vec3 barrel = {-5, 0, 7}, puddle = {7.5, 0, 14}, knoll = {6, 0.5, 18};

static sortie_ground ground_at(const sortie_map *map, sortie_vec3 position) {
    sortie_ground ground;
    sortie_ground_init(&ground);
    assert_ok(sortie_map_get_ground(map, (sortie_location){.position = position}, &ground, &error));
    return ground;
}

static const sortie_label *label_of(const sortie_map *map, uint8_t kind, const char *name) {
    const sortie_label *label = sortie_label_find(sortie_map_get_geometry(map), kind, name);
    require(label, "there is no label \"%s\"", name);
    return label;
}

static sortie_volume_settings volume_of(const sortie_map *map, const char *name) {
    sortie_volume volume;
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    assert_ok(sortie_volume_find(sortie_map_get_geometry(map), name, &volume, &error));
    assert_ok(sortie_volume_get(sortie_map_get_geometry(map), volume, &settings, &error));
    return settings;
}

static double path_length(const sortie_map *map, sortie_vec3 from, sortie_vec3 to) {
    sortie_search *search = NULL;
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position = from;
    request.to.position = to;
    sortie_path path;
    sortie_path_init(&path);
    assert_ok(sortie_search_create(map, &search, &error));
    assert_ok(sortie_path_find(search, &request, &path, &error));
    assert_int_equal(path.outcome, SORTIE_COMPLETE);
    sortie_search_destroy(search);
    return path.length;
}

static void check_ground(const sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_get_info(map, &info, &error));
    assert_true(info.tile_count == 2 && info.cell == SAMPLE_CELL && info.auto_links && info.has_shapes);
    assert_true(info.body.radius == 0.4F && info.body.height == 1.8F && info.abilities.drop == 4);
    assert_between(info.area, 205, 240);
    assert_false(ground_at(map, barrel).found);
    assert_int_equal(ground_at(map, puddle).areas, 1U << label_of(map, SORTIE_LABEL_AREA, "mud")->number);
    assert_int_equal(ground_at(map, terrace).areas, 1U << label_of(map, SORTIE_LABEL_AREA, "paved")->number);
    assert_between(path_length(map, gate, well), 16, 19);
    assert_between(path_length(map, well, terrace), 11, 16);
}

static void check_markup(const sortie_map *map) {
    const sortie_label *mud = label_of(map, SORTIE_LABEL_AREA, "mud");
    assert_true(mud->cost == 4 && mud->entry_cost == 1);
    assert_true(label_of(map, SORTIE_LABEL_PLACE, "terrace")->position.x == terrace.x);
    assert_int_equal(volume_of(map, "puddle").corner_count, 4);
    assert_int_equal(volume_of(map, "boom").pose_count, 2);
    assert_true(volume_of(map, "barrel").radius == 0.4 && volume_of(map, "cart").width == 2);
    const char *notes = map_markup_get_notes(sortie_map_get_geometry(map));
    assert_true(notes && strstr(notes, "keep") && strstr(notes, "hide"));
}

static void check_shapes(const sortie_map *map) {
    sortie_geometry *geometry = sortie_map_get_geometry(map);
    sortie_hit hit;
    sortie_hit_init(&hit);
    assert_ok(sortie_geometry_prepare(geometry, &error));
    assert_ok(sortie_geometry_cast_ray(geometry, (sortie_vec3){4, 5, 11}, (sortie_vec3){4, -5, 11}, &hit, &error));
    assert_true(hit.found && hit.material == label_of(map, SORTIE_LABEL_MATERIAL, "wood")->number);
    assert_near(hit.position.y, 1.1, 1e-3);
}

static void count_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    (void)link;
    ((int *)user)[settings->origin]++;
    if (settings->origin == SORTIE_LINK_PLACED)
        assert_true(settings->kind == SORTIE_LINK_FIRST_CUSTOM && settings->cost == 3 && settings->via_count == 1 &&
                    settings->via[0].y == 3.5);
}

static void count_ladder(void *user, const sortie_ladder_view *ladder) {
    *(int *)user += ladder->settings->top.y == 3.3;
}

static void check_links(const sortie_map *map) {
    int by_origin[SORTIE_LINK_OF_LADDER + 1] = {0}, ladders = 0;
    assert_ok(sortie_map_visit_links(map, count_link, by_origin, &error));
    assert_ok(sortie_map_visit_ladders(map, count_ladder, &ladders, &error));
    assert_true(by_origin[SORTIE_LINK_PLACED] == 1 && by_origin[SORTIE_LINK_GENERATED] > 0);
    assert_true(by_origin[SORTIE_LINK_OF_LADDER] > 0 && ladders == 1);
    assert_string_equal(sortie_link_kind_get_name(map, SORTIE_LINK_FIRST_CUSTOM), "rope");
}

static sortie_graph_info info_of(const sortie_graph *graph) {
    sortie_graph_info info;
    sortie_graph_info_init(&info);
    assert_ok(sortie_graph_get_info(graph, &info, &error));
    return info;
}

static void check_roads(const sortie_graph *roads) {
    assert_true(info_of(roads).waypoint_count == 3 && info_of(roads).road_count == 2);
    sortie_waypoint_settings corner;
    sortie_waypoint_settings_init(&corner);
    assert_ok(sortie_waypoint_get(roads, sortie_waypoint_find(roads, "corner"), &corner, &error));
    assert_true(corner.position.x == -2 && corner.position.z == 12 && corner.cost == 1);
}

static void check_air(const sortie_map *map) {
    sortie_flight_info info;
    sortie_flight_info_init(&info);
    assert_ok(sortie_flight_get_info(map, &info, &error));
    assert_true(info.present && info.radius == 0.4F && info.cell == 0.5F);
    assert_between(info.volume, 1700, 2250);
    sortie_flight_point point;
    sortie_flight_point_init(&point);
    assert_ok(sortie_flight_cast_ray(map, NULL, (sortie_vec3){-8, 2, 4}, (sortie_vec3){2, 2, 4}, &point, &error));
    assert_int_equal(point.outcome, SORTIE_BLOCKED);
    assert_between(point.position.x, -3.5, -2.4);
}

static void check_yard(const sortie_map *map) {
    check_ground(map);
    check_markup(map);
    check_shapes(map);
    check_links(map);
    check_roads(sortie_map_get_roads(map));
}

static void the_map_opens(void **state) {
    (void)state;
    sortie_map *map = sample_load_map(NULL, "stored/yard.map");
    check_yard(map);
    check_air(map);
    assert_near(ground_at(map, knoll).height, knoll.y, 0.15);
    assert_true(info_of(sortie_map_get_coarse_graph(map)).road_count > 0);

    // The tiles were also stored as they were before the cuts.
    sortie_volume volume;
    assert_ok(sortie_volume_find(sortie_map_get_geometry(map), "barrel", &volume, &error));
    assert_ok(sortie_volume_remove(sortie_map_get_geometry(map), volume, &error));
    assert_ok(sortie_map_update(map, NULL, &error));
    assert_true(ground_at(map, barrel).found);
    sortie_map_destroy(map);
}

static void the_tile_opens(void **state) {
    (void)state;
    sortie_map *map = sample_load_map(NULL, "stored/yard.map");
    assert_ok(sortie_map_unload_tile(map, 0, 0, &error));
    assert_false(ground_at(map, well).found);
    FileBytes bytes = sample_read("stored/yard.tile");
    assert_ok(sortie_map_load_tile(map, bytes.data, bytes.size, &error));
    check_ground(map);
    free(bytes.data);
    sortie_map_destroy(map);
}

static void the_graph_opens(void **state) {
    (void)state;
    FileBytes bytes = sample_read("stored/yard.graph");
    sortie_graph *graph = NULL;
    assert_ok(sortie_graph_load(NULL, bytes.data, bytes.size, &graph, &error));
    check_roads(graph);
    sortie_graph_destroy(graph);
    free(bytes.data);
}

// Another release bakes these tiles again rather than use them, so they are asked for by their stored fingerprints.
static void the_tile_cache_opens(void **state) {
    (void)state;
    enum { LIST_START = 12 };
    sortie_map *map = sample_load_map(NULL, "stored/yard.map");
    sortie_tile_cache *cache = NULL;
    Failure failure;
    require(cache_open("stored/yard.cache", &cache, &failure), "%s", failure.message);
    FileBytes bytes = sample_read("stored/yard.cache");
    Reader list = {.bytes = (const unsigned char *)bytes.data, .size = bytes.size, .offset = LIST_START};
    assert_int_equal(srt_read_u32(&list), 2);
    for (int32_t x = -1; x <= 0; x++) {
        uint64_t fingerprint = srt_read_u64(&list), size = srt_read_u32(&list);
        list.offset += size;
        TileDraft tile = {0};
        assert_true(srt_tile_cache_has(cache, fingerprint));
        assert_ok(srt_tile_cache_read(cache, map, fingerprint, &tile, &error));
        assert_true(tile.x == x && tile.z == 0 && tile.polygons.count > 1);
        srt_tile_draft_release(&map->host, &tile);
    }
    free(bytes.data);
    sortie_tile_cache_destroy(cache);
    sortie_map_destroy(map);
}

static void the_shard_opens(void **state) {
    (void)state;
    run_ok("merge stored/yard.shard -o merged.map");
    sortie_map *map = sample_load_map(NULL, "merged.map");
    check_yard(map);
    sortie_map_destroy(map);
}

static void the_baseline_opens(void **state) {
    (void)state;
    Baseline baseline;
    Failure failure;
    require(baseline_read("stored/yard.routes", &baseline, &failure), "%s", failure.message);
    assert_true(baseline.search.nearest && baseline.search.costs.count == 1 && baseline.surveys.count == 1);
    assert_string_equal(baseline.search.costs.items[0], "mud=2");
    const Survey *survey = baseline.surveys.items;
    assert_true(survey->body.radius == 0.4F && survey->routes.count == 12);
    const KeptRoute *route = &survey->routes.items[1];
    assert_string_equal(route->from.place, "gate");
    assert_string_equal(route->to.place, "terrace");
    assert_string_equal(route->course.outcome, "complete");
    const CoursePoint *last = &route->course.points.items[route->course.points.count - 1];
    assert_true(last->position.x == terrace.x && last->position.y == terrace.y);
    assert_string_equal(last[-2].link, "ladder");
    baseline_release(&baseline);
    run_ok("routes check stored/yard.map stored/yard.routes --tolerance 20");
}

// In the order of fight.yaml.
typedef struct Cast {
    sortie_figure figures[BODY_COUNT];
    int count, marks;
} Cast;

static void note_figure(void *user, const sortie_figure *figure) {
    Cast *cast = user;
    assert_in_range(figure->user, 0, BODY_COUNT - 1);
    cast->figures[figure->user] = *figure;
    cast->count++;
}

static void count_mark(void *user, const sortie_mark *mark) {
    ((Cast *)user)->marks += mark->point_count > 0;
}

static sortie_canvas canvas_for(Cast *cast) {
    return (sortie_canvas){.size = sizeof(sortie_canvas), .user = cast, .mark = count_mark, .figure = note_figure};
}

// As the fight ends.
static void check_cast(const Cast *cast) {
    const sortie_figure *hero = cast->figures, *first = hero + 1, *second = hero + 2, *porter = hero + 3;
    assert_true(cast->count == BODY_COUNT && hero->is_player && !first->is_player);
    assert_true(first->faction == second->faction && first->faction != hero->faction);
    assert_near(hero->position.x, -6.2, 0.1);
    assert_near(hero->position.z, 10.9, 0.1);
    assert_between(porter->position.z, 7, 11);
}

static void check_fighter(const sortie_world *world, sortie_agent agent, uint64_t enemy) {
    sortie_fighter_state fighter;
    sortie_fighter_state_init(&fighter);
    assert_ok(sortie_fighter_get_state(world, agent, &fighter, &error));
    assert_int_equal(fighter.alert, SORTIE_ALERT_COMBAT);
    assert_between(fighter.health, 0.5, 1);
    sortie_sighting sightings[SORTIE_MAX_SIGHTINGS];
    for (int index = 0; index < SORTIE_MAX_SIGHTINGS; index++)
        sortie_sighting_init(&sightings[index]);
    uint32_t count = 0;
    assert_ok(sortie_agent_get_sightings(world, agent, sightings, sizeof *sightings, &count, &error));
    assert_true(count == 1 && sightings[0].actor.id == enemy && sightings[0].sure);
}

static void check_goes_on(sortie_world *world, const Cast *cast) {
    for (int step = 0; step < 10; step++)
        assert_ok(sortie_world_step(world, 1.0 / 30, &error));
    sortie_agent_state porter;
    sortie_agent_state_init(&porter);
    assert_ok(sortie_agent_get_state(world, (sortie_agent){cast->figures[3].actor}, &porter, &error));
    assert_true(porter.goal.x == terrace.x && porter.path == SORTIE_COMPLETE);
    sortie_squad_state squad;
    sortie_squad_state_init(&squad);
    assert_ok(sortie_squad_get_state(world, (sortie_agent){cast->figures[1].actor}, &squad, &error));
    assert_int_equal(squad.member_count, 2);
}

static void check_snapshot(const char *path) {
    sortie_map *map = sample_load_map(NULL, "stored/yard.map");
    sortie_world *world = NULL;
    FileBytes bytes = sample_read(path);
    assert_ok(sample_create_world(NULL, map, &world, &error));
    assert_true(ground_at(map, rubble).found);
    assert_ok(sortie_world_restore(world, bytes.data, bytes.size, &error));
    assert_false(ground_at(map, rubble).found);
    Cast cast = {0};
    sortie_canvas canvas = canvas_for(&cast);
    assert_ok(sortie_world_draw(world, &canvas, &error));
    check_cast(&cast);
    check_fighter(world, (sortie_agent){cast.figures[1].actor}, cast.figures[0].actor);
    check_fighter(world, (sortie_agent){cast.figures[2].actor}, cast.figures[0].actor);
    check_goes_on(world, &cast);
    free(bytes.data);
    sortie_world_destroy(world);
    sortie_map_destroy(map);
}

static void the_snapshots_open(void **state) {
    (void)state;
    check_snapshot("stored/fight.snapshot");
    check_snapshot("stored/fight.facts");
}

static void count_shot(void *user, const sortie_incident *incident) {
    *(int *)user += strcmp(incident->name, "shot") == 0 && incident->from.x != incident->to.x;
}

static const sortie_map *map_at(sortie_recording *recording, double time) {
    const sortie_map *map = NULL;
    assert_ok(sortie_recording_get_map(recording, (sortie_terrain){1}, time, &map, &error));
    return map;
}

static void the_recording_opens(void **state) {
    (void)state;
    sortie_recording *recording = NULL;
    Failure failure;
    require(recording_read("stored/fight.recording", &recording, &failure), "%s", failure.message);
    sortie_recording_info info = recording_get_info(recording);
    assert_true(info.frame_count >= FRAME_COUNT && info.terrain_count == 1);
    assert_near(info.end, 2, 1e-6);
    Cast cast = {0};
    sortie_canvas canvas = canvas_for(&cast);
    assert_ok(sortie_recording_draw(recording, info.end, &canvas, &error));
    check_cast(&cast);
    assert_true(cast.marks > 0);
    assert_string_equal(sortie_recording_get_name(recording, (sortie_actor){cast.figures[3].actor}), "porter");
    int shots = 0, paths = 0;
    assert_ok(sortie_recording_visit_incidents(recording, count_shot, &shots, &error));
    for (uint32_t number = 0; number < info.frame_count; number++)
        paths += (int)recording_get_frame(recording, number, &(sortie_frame){0})->kind_counts[SORTIE_REQUEST_PATH];
    assert_true(shots >= 5 && paths >= 2);
    check_ground(map_at(recording, 0));
    assert_true(ground_at(map_at(recording, 0), rubble).found);
    assert_false(ground_at(map_at(recording, info.end), rubble).found);
    sortie_recording_destroy(recording);
}

static int count_rows(Database *database, const char *query) {
    sqlite3_stmt *rows = database_prepare(database, query);
    int count = 0;
    while (database_step(database, rows))
        count++;
    sqlite3_finalize(rows);
    return count;
}

static void the_telemetry_opens_and_takes_more(void **state) {
    (void)state;
    FileBytes bytes = sample_read("stored/fight.db");
    write_bytes("copy.db", bytes.data, bytes.size);
    free(bytes.data);
    run_ok("telemetry stored/fight.recording -o copy.db");
    Database database;
    Failure failure;
    database_open(&database, "copy.db", false, &failure);
    assert_int_equal(count_rows(&database, "SELECT id FROM runs WHERE seconds BETWEEN 1.9 AND 2.1"), 2);
    assert_int_equal(count_rows(&database, "SELECT DISTINCT name FROM footprints WHERE run = 1"), BODY_COUNT);
    assert_int_equal(count_rows(&database, "SELECT DISTINCT run FROM requests WHERE name = 'porter' AND to_x = 13"), 2);
    require(database_close(&database), "%s", failure.message);
    run_ok("heatmap stored/yard.map copy.db -o heat.png");
}

static int set_up(void **state) {
    return enter_scratch_folder(state) == 0 ? symlink(SORTIE_FORMATS "/1.0", "stored") : -1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_opens),
        cmocka_unit_test(the_tile_opens),
        cmocka_unit_test(the_graph_opens),
        cmocka_unit_test(the_tile_cache_opens),
        cmocka_unit_test(the_shard_opens),
        cmocka_unit_test(the_baseline_opens),
        cmocka_unit_test(the_snapshots_open),
        cmocka_unit_test(the_recording_opens),
        cmocka_unit_test(the_telemetry_opens_and_takes_more),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
