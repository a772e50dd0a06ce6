#include "fuzz/exercise.h"

#include "formats/samples.h"
#include "fuzz/parser.h"
#include "map/map.h"
#include "support/check.h"
#include "tools/map_source.h"

#include <sortie/links.h>
#include <sortie/waypoints.h>

enum { MOST_POINTS = 64, MOST_AGENTS = 16, WALKING_STEPS = 4 };

// Keeps the compiler from dropping the reads.
static volatile double sink;

void read_text(const char *text) {
    sink = (double)strlen(text);
}

static sortie_bool read_layer(void *user, const char *name, uint64_t subject) {
    (void)user, (void)subject;
    read_text(name);
    return true;
}

static void read_mark(void *user, const sortie_mark *mark) {
    (void)user;
    read_text(mark->label);
    sink = mark->point_count > 0 ? mark->points[mark->point_count - 1].z : 0;
}

static void read_word(void *user, const char *name, const char *text) {
    (void)user;
    read_text(name);
    read_text(text);
}

static void read_number(void *user, const char *name, double value) {
    (void)user, (void)value;
    read_text(name);
}

static void read_figure(void *user, const sortie_figure *figure) {
    (void)user;
    read_text(figure->name);
    read_text(sortie_activity_get_name(figure->activity));
    read_text(sortie_detail_get_name(figure->detail));
}

sortie_canvas reading_canvas(void) {
    return (sortie_canvas){sizeof(sortie_canvas), NULL, read_layer, read_mark, read_word, read_number, read_figure};
}

// The westernmost and the easternmost corner of a map.
typedef struct Ends {
    sortie_location from, to;
} Ends;

static void widen_ends(void *user, const sortie_polygon_view *polygon) {
    Ends *ends = user;
    sortie_location corner = {polygon->corners[0], polygon->polygon};
    if (!ends->from.polygon.id || corner.position.x < ends->from.position.x)
        ends->from = corner;
    if (!ends->to.polygon.id || corner.position.x > ends->to.position.x)
        ends->to = corner;
}

static Ends ends_of(const sortie_map *map) {
    Ends ends = {0};
    sortie_map_visit_polygons(map, widen_ends, &ends, NULL);
    return ends;
}

static void find_paths(const sortie_map *map, sortie_search *search, const sortie_filter *filter, Ends ends) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = ends.from;
    request.to = ends.to;
    request.filter = filter;
    request.nearest = request.follow_ground = true;
    sortie_path path;
    sortie_path_init(&path);
    sortie_path_point points[MOST_POINTS];
    if (sortie_path_find(search, &request, &path, NULL) == SORTIE_OK)
        sortie_path_get_points(search, points, MOST_POINTS, NULL);
    sortie_path_find_by_roads(search, &request, sortie_map_get_roads(map), NULL, &path, NULL);
    sortie_path_find_by_roads(search, &request, sortie_map_get_coarse_graph(map), NULL, &path, NULL);
    request.exact = true;
    sortie_path_find(search, &request, &path, NULL);
}

static void search_ground(const sortie_map *map, Ends ends) {
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    sortie_filter_settings_take_labels(&costs, map, NULL);
    sortie_filter *filter = NULL;
    sortie_search *search = NULL;
    sortie_filter_create(map, &costs, &filter, NULL);
    sortie_search_create(map, &search, NULL);
    find_paths(map, search, filter, ends);
    sortie_flood_request flood;
    sortie_flood_request_init(&flood);
    flood.from = ends.to;
    flood.targets = &ends.from;
    flood.target_count = 1;
    sortie_flood_run(search, &flood, &(sortie_flood_answer){0}, NULL);
    sortie_walk walk;
    sortie_walk_init(&walk);
    sortie_walk_move(search, filter, ends.from, ends.to.position, &walk, NULL);
    sortie_search_destroy(search);
    sortie_filter_destroy(filter);
}

static void search_air(const sortie_map *map, Ends ends) {
    sortie_flight_search *search = NULL;
    sortie_flight_search_create(map, &search, NULL);
    sortie_flight_request request;
    sortie_flight_request_init(&request);
    request.from = ends.from.position;
    request.to = ends.to.position;
    request.nearest = true;
    request.turn_radius = 1;
    sortie_flight_path path;
    sortie_flight_path_init(&path);
    sortie_flight_path_find(search, &request, &path, NULL);
    sortie_flight_search_destroy(search);
}

void exercise_queries(const sortie_map *map) {
    assert_ok(srt_map_validate(map, &error));
    Ends ends = ends_of(map);
    search_ground(map, ends);
    search_air(map, ends);
    sortie_canvas canvas = reading_canvas();
    sortie_map_draw(map, &canvas, NULL);
}

static void cast_ray(sortie_geometry *geometry, Ends ends) {
    sortie_hit hit;
    sortie_hit_init(&hit);
    sortie_geometry_prepare(geometry, NULL);
    sortie_geometry_cast_ray(geometry, ends.from.position, ends.to.position, &hit, NULL);
}

static void add_obstacle(sortie_geometry *geometry, sortie_vec3 position) {
    sortie_volume_settings obstacle;
    sortie_volume_settings_init(&obstacle);
    obstacle.pose.position = position;
    sortie_volume_add(geometry, &obstacle, NULL, NULL);
}

static void walk_across(sortie_map *map, Ends ends) {
    sortie_world *world = NULL;
    sortie_agent agent;
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location = ends.to;
    if (sample_create_world(rationed_host(), map, &world, NULL) == SORTIE_OK &&
        sortie_agent_add(world, NULL, ends.from.position, &agent, NULL) == SORTIE_OK &&
        sortie_agent_set_goal(world, agent, &goal, NULL) == SORTIE_OK)
        exercise_world(world, WALKING_STEPS);
    sortie_world_destroy(world);
}

static void save_and_load(const sortie_map *map) {
    FileBytes bytes = {0};
    Failure failure;
    require(map_save_bytes(map, true, &bytes, &failure), "%s", failure.message);
    sortie_map *copy = NULL;
    assert_ok(sortie_map_load(NULL, bytes.data, bytes.size, &copy, &error));
    sortie_map_destroy(copy);
    free(bytes.data);
}

void exercise_map(sortie_map *map) {
    exercise_queries(map);
    Ends ends = ends_of(map);
    cast_ray(sortie_map_get_geometry(map), ends);
    add_obstacle(sortie_map_get_geometry(map), ends.to.position);
    walk_across(map, ends);
    save_and_load(map);
}

typedef struct Cast {
    sortie_agent agents[MOST_AGENTS];
    size_t count;
} Cast;

static void note_agent(void *user, const sortie_figure *figure) {
    Cast *cast = user;
    if (!figure->is_player && cast->count < MOST_AGENTS)
        cast->agents[cast->count++] = (sortie_agent){figure->actor};
}

// An action takes one step.
static void do_as_proposed(sortie_world *world, sortie_agent agent) {
    sortie_proposal proposal;
    sortie_proposal_init(&proposal);
    proposal.agent = agent;
    if (sortie_agents_get_proposals(world, &proposal, 1, sizeof proposal, NULL) != SORTIE_OK)
        return;
    (proposal.action ? sortie_action_accept : sortie_action_complete)(world, agent, NULL);
    sortie_report report = {sizeof report, agent, proposal.location.position, proposal.velocity};
    sortie_agents_report(world, &report, 1, sizeof report, NULL);
}

void exercise_world(sortie_world *world, int steps) {
    const double step_seconds = 0.1;
    Cast cast = {0};
    sortie_canvas canvas = reading_canvas();
    canvas.user = &cast;
    canvas.figure = note_agent;
    sortie_world_draw(world, &canvas, NULL);
    for (int step = 0; step < steps; step++) {
        sortie_world_step(world, step_seconds, NULL);
        for (size_t index = 0; index < cast.count; index++)
            do_as_proposed(world, cast.agents[index]);
    }
}
