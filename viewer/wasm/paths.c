// Path tests on the map that is shown.
#include "viewer/wasm/bridge.h"

#include <sortie/flight.h>

#include <stdlib.h>

// The page's clock is coarse, so a search is repeated for this long. The best round counts, since in the first
// the browser is still compiling.
enum { TIMING_ROUNDS = 4 };
static const double timing_seconds = 0.002;
static const uint32_t path_colour = 0xFFFFFFFF, partial_colour = 0xFF9F40FF, corridor_colour = 0xFFD84AC0;
static const double flying_height = 1.5; // metres above the points that were clicked

typedef struct Test {
    sortie_vec3 from, to;
    bool exact;
    sortie_filter *filter;
    sortie_search *search;
    sortie_flight_search *flight;
    sortie_path path;
    void *points;
    sortie_polygon *corridor;
} Test;

static sortie_status walk(Test *test, bool follow_ground) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = location_at(test->from);
    request.to = location_at(test->to);
    request.filter = test->filter;
    request.exact = test->exact;
    request.nearest = true;
    request.follow_ground = follow_ground;
    return sortie_path_find(test->search, &request, &test->path, &session.error);
}

static sortie_status fly(Test *test) {
    sortie_flight_request request;
    sortie_flight_request_init(&request);
    request.from = advanced(test->from, (sortie_vec3){0, 1, 0}, flying_height);
    request.to = advanced(test->to, (sortie_vec3){0, 1, 0}, flying_height);
    request.filter = test->filter;
    request.nearest = true;
    sortie_flight_path path;
    sortie_flight_path_init(&path);
    SANDBOX_TRY(sortie_flight_path_find(test->flight, &request, &path, &session.error));
    test->path = (sortie_path){.outcome = path.outcome,
                               .point_count = path.point_count,
                               .nodes_searched = path.nodes_searched,
                               .length = path.length,
                               .cost = path.cost};
    return SORTIE_OK;
}

static sortie_status time_search(Test *test, double *least) {
    double start = page_read_clock(NULL), seconds = 0, runs = 0;
    for (; seconds < timing_seconds; runs++, seconds = page_read_clock(NULL) - start)
        SANDBOX_TRY(test->flight ? fly(test) : walk(test, false));
    *least = fmin(*least, seconds / runs);
    return SORTIE_OK;
}

static sortie_status time_and_tell(Test *test) {
    double seconds = INFINITY;
    for (int round = 0; round < TIMING_ROUNDS; round++)
        SANDBOX_TRY(time_search(test, &seconds));
    page_open_layer("path test", 0);
    page_add_word("outcome", sortie_outcome_get_name(test->path.outcome));
    page_add_number("length", test->path.length);
    page_add_number("cost", test->path.cost);
    page_add_number("points", test->path.point_count);
    page_add_number("corridor polygons", test->path.polygon_count);
    page_add_number("nodes searched", test->path.nodes_searched);
    page_add_number("microseconds", 1e6 * seconds);
    return SORTIE_OK;
}

static void draw_line(const Test *test, const sortie_vec3 *points, uint32_t count) {
    uint32_t colour = test->path.outcome == SORTIE_COMPLETE ? path_colour : partial_colour;
    for (uint32_t index = 1; index < count; index++)
        page_add_mark(SORTIE_MARK_LINES, colour, 0, &points[index - 1], 2, "");
}

static void draw_if_in_corridor(void *user, const sortie_polygon_view *polygon) {
    const Test *test = user;
    for (uint32_t step = 0; step < test->path.polygon_count; step++)
        for (uint32_t index = 0; test->corridor[step].id == polygon->polygon.id && index < polygon->corner_count;
             index++)
            page_add_mark(
                SORTIE_MARK_LINES, corridor_colour, 0,
                (sortie_vec3[]){polygon->corners[index], polygon->corners[(index + 1) % polygon->corner_count]}, 2, "");
}

static sortie_status draw_walk(Test *test) {
    SANDBOX_TRY(walk(test, true));
    sortie_path_point *points = test->points = calloc(test->path.point_count + 1, sizeof *points);
    test->corridor = calloc(test->path.polygon_count + 1, sizeof *test->corridor);
    SANDBOX_TRY(sortie_path_get_points(test->search, points, test->path.point_count, &session.error));
    SANDBOX_TRY(sortie_path_get_polygons(test->search, test->corridor, test->path.polygon_count, &session.error));
    for (uint32_t index = 1; index < test->path.point_count; index++) {
        sortie_arc arc = {.size = sizeof arc,
                          .point_count = 2,
                          .points = {points[index - 1].location.position, points[index].location.position}};
        if (points[index - 1].link.id)
            sortie_link_get_arc(session.shown, points[index - 1].link, arc.points[0], arc.points[1], &arc, NULL);
        draw_line(test, arc.points, arc.point_count);
    }
    return sortie_map_visit_polygons(session.shown, draw_if_in_corridor, test, &session.error);
}

static sortie_status draw_flight(Test *test) {
    test->points = calloc(test->path.point_count + 1, sizeof(sortie_vec3));
    SANDBOX_TRY(sortie_flight_path_get_points(test->flight, test->points, test->path.point_count, &session.error));
    draw_line(test, test->points, test->path.point_count);
    return SORTIE_OK;
}

static sortie_status run(Test *test, bool flies) {
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    SANDBOX_TRY(sortie_filter_settings_take_labels(&costs, session.shown, &session.error));
    SANDBOX_TRY(sortie_filter_create(session.shown, &costs, &test->filter, &session.error));
    SANDBOX_TRY(flies ? sortie_flight_search_create(session.shown, &test->flight, &session.error)
                      : sortie_search_create(session.shown, &test->search, &session.error));
    SANDBOX_TRY(time_and_tell(test));
    return flies ? draw_flight(test) : draw_walk(test);
}

EXPORT(sortie_status, test_path, double x, double y, double z, double to_x, double to_y, double to_z, bool exact,
       bool flies) {
    Test test = {.from = {x, y, z}, .to = {to_x, to_y, to_z}, .exact = exact};
    sortie_path_init(&test.path);
    sortie_status status = run(&test, flies);
    free(test.points);
    free(test.corridor);
    sortie_search_destroy(test.search);
    sortie_flight_search_destroy(test.flight);
    sortie_filter_destroy(test.filter);
    return status;
}
