#include "command.h"

#include "tools/route.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct PathArguments {
    RouteOptions route;
    MapOptions map;
} PathArguments;

static json_t *json_of_link(const sortie_map *map, const sortie_path_point *start) {
    sortie_arc arc = route_arc(map, start);
    json_t *points = json_array();
    for (uint32_t index = 0; index < arc.point_count; index++)
        json_array_append_new(points, json_of_position(arc.points[index]));
    json_t *link = json_pack("{ss so so so so so}", "kind", sortie_link_kind_get_name(map, arc.kind), "arc", points,
                             "length", json_of_number(arc.length), "height", json_of_number(arc.height), "rise",
                             json_of_number(arc.rise), "span", json_of_number(arc.span));
    static const char *const mounts[] = {[SORTIE_MOUNT_BOTTOM] = "bottom",
                                         [SORTIE_MOUNT_TOP] = "top",
                                         [SORTIE_MOUNT_LEFT] = "left",
                                         [SORTIE_MOUNT_RIGHT] = "right",
                                         [SORTIE_MOUNT_JUMP] = "jump"};
    if (arc.mount != SORTIE_MOUNT_NONE && arc.dismount != SORTIE_MOUNT_NONE)
        json_object_update_new(link,
                               json_pack("{ss ss}", "mount", mounts[arc.mount], "dismount", mounts[arc.dismount]));
    return link;
}

static json_t *json_of_route(const sortie_map *map, const Route *route) {
    json_t *points = json_array(), *links = json_array();
    for (uint32_t index = 0; index < route->path.point_count; index++) {
        json_array_append_new(points, json_of_position(route->points[index].location.position));
        if (route->points[index].link.id)
            json_array_append_new(links, json_of_link(map, &route->points[index]));
    }
    return json_pack("{ss so so so}", "status", sortie_outcome_get_name(route->path.outcome), "length",
                     json_of_number(route->path.length), "points", points, "links", links);
}

static double microseconds_each(const Routes *routes) {
    return 1e6 * routes->search_seconds / (double)routes->count;
}

static void print_as_json(const sortie_map *map, const Routes *routes) {
    json_t *paths = json_array();
    for (size_t index = 0; index < routes->count; index++)
        json_array_append_new(paths, json_of_route(map, &routes->items[index]));
    print_json(json_pack("{so so so}", "prepare_ms", json_of_number(1000 * routes->prepare_seconds), "path_us",
                         json_of_number(microseconds_each(routes)), "paths", paths));
}

static void print_if_off_mesh(const sortie_map *map, const char *path, const char *end, sortie_vec3 position) {
    sortie_location location;
    if (sortie_map_snap(map, position, NULL, &location, NULL) == SORTIE_OK && !location.polygon.id)
        printf("The %s has no ground within reach; see `sortie why %s %.10g,%.10g,%.10g`.\n", end, path, position.x,
               position.y, position.z);
}

static void print_one(const sortie_map *map, const char *path, bool fly, const Route *route) {
    const char *status = sortie_outcome_get_name(route->path.outcome);
    if (route->path.point_count)
        printf("%s: %.2f m, %u points\n", status, route->path.length, route->path.point_count);
    else
        printf("%s\n", status);
    for (uint32_t index = 0; index < route->path.point_count; index++) {
        const sortie_path_point *point = &route->points[index];
        sortie_vec3 position = point->location.position;
        printf("  %.2f,%.2f,%.2f%s%s\n", position.x, position.y, position.z, point->link.id ? " then " : "",
               point->link.id ? sortie_link_kind_get_name(map, route_arc(map, point).kind) : "");
    }
    if (route->path.outcome == SORTIE_UNREACHABLE)
        puts("No way leads there; --nearest gets as close as it can.");
    if (fly && route->path.outcome == SORTIE_OFF_MESH)
        puts("An end has no air within reach: it is deep in a solid, or outside the flight volume.");
    if (fly)
        return;
    print_if_off_mesh(map, path, "start", route->from);
    print_if_off_mesh(map, path, "goal", route->to);
}

static void print_summary(const Routes *routes) {
    size_t counts[SORTIE_BLOCKED + 1] = {0};
    double length = 0;
    for (size_t index = 0; index < routes->count; index++) {
        const sortie_path *path = &routes->items[index].path;
        counts[path->outcome]++;
        length += path->outcome == SORTIE_COMPLETE ? path->length : 0;
    }
    printf("%zu pairs: %zu complete, %zu partial, %zu unreachable, %zu off mesh.\n", routes->count,
           counts[SORTIE_COMPLETE], counts[SORTIE_PARTIAL], counts[SORTIE_UNREACHABLE], counts[SORTIE_OFF_MESH]);
    if (counts[SORTIE_COMPLETE])
        printf("Complete paths are %.2f m long on average.\n", length / (double)counts[SORTIE_COMPLETE]);
    printf("%.1f µs a pair, after %.1f ms for search tables. --json lists each path.\n", microseconds_each(routes),
           1000 * routes->prepare_seconds);
}

static bool find_and_print(Invocation *invocation, const PathArguments *arguments) {
    Failure *failure = &invocation->failure;
    Routes routes = {0};
    MapSource source = {0};
    bool found = routes_read(&arguments->route, &routes, failure) &&
                 (routes.count > 0 || REFUSE(failure, "path needs --from and --to, or --pairs")) &&
                 map_source_open(invocation->operands[0], &arguments->map, &source, failure) &&
                 routes_find(source.map, &arguments->route, &routes, failure);
    if (found && invocation->json)
        print_as_json(source.map, &routes);
    else if (found && routes.count == 1)
        print_one(source.map, invocation->operands[0], arguments->route.fly, routes.items);
    else if (found)
        print_summary(&routes);
    routes_release(&routes);
    map_source_close(&source);
    return found;
}

static bool run_path(Invocation *invocation) {
    PathArguments arguments = {.map = map_options_default()};
    const OptionGroup groups[] = {
        {"Paths", route_option_table, &arguments.route}, map_option_group(&arguments.map), {0}};
    bool done = invocation_parse(invocation, groups) && find_and_print(invocation, &arguments);
    map_options_release(&arguments.map);
    route_options_release(&arguments.route);
    return done;
}

const Command path_command = {
    .name = "path",
    .synopsis = "MAP (--from X,Y,Z --to X,Y,Z | --pairs FILE.csv)",
    .summary = "Find paths.",
    .details = "A goal that cannot be reached is an answer, not a failure: the exit status is 0.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_path,
};
