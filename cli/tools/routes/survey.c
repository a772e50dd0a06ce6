#include "tools/routes/baseline.h"

#include <sortie/label.h>

#include <stdlib.h>

static RouteEnd copy_end(const RouteEnd *end) {
    return (RouteEnd){end->place ? memory_copy_text(end->place) : NULL, baseline_round(end->position)};
}

void survey_add_route(Survey *survey, const RouteEnd *from, const RouteEnd *to) {
    LIST_APPEND(survey->routes, (KeptRoute){.from = copy_end(from), .to = copy_end(to)});
}

// Of places that share a name, only the first can be found again.
static const sortie_label *next_place(const sortie_geometry *geometry, const sortie_label *place) {
    do
        place = sortie_label_get_next(geometry, SORTIE_LABEL_PLACE, place);
    while (place && sortie_label_find(geometry, SORTIE_LABEL_PLACE, place->name) != place);
    return place;
}

void survey_add_places(Survey *survey, const sortie_map *map) {
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    for (const sortie_label *from = NULL; (from = next_place(geometry, from));)
        for (const sortie_label *to = NULL; (to = next_place(geometry, to));)
            if (from != to)
                survey_add_route(survey, &(RouteEnd){(char *)from->name, from->position},
                                 &(RouteEnd){(char *)to->name, to->position});
}

static bool follow_place(RouteEnd *end, const sortie_map *map) {
    if (!end->place)
        return true;
    const sortie_label *place = sortie_label_find(sortie_map_get_geometry(map), SORTIE_LABEL_PLACE, end->place);
    if (place)
        end->position = baseline_round(place->position);
    return place != NULL;
}

static void keep_course(const sortie_map *map, const Route *route, Course *course) {
    course->outcome = sortie_outcome_get_name(route->path.outcome);
    for (const sortie_path_point *point = route->points; point && point < route->points + route->path.point_count;
         point++) {
        char *link =
            point->link.id ? memory_copy_text(sortie_link_kind_get_name(map, route_arc(map, point).kind)) : NULL;
        LIST_APPEND(course->points, (CoursePoint){baseline_round(point->location.position), link});
    }
}

bool survey_walk(Survey *survey, const sortie_map *map, const RouteOptions *search, Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    survey->body = info.body;
    Routes routes = {0};
    for (size_t index = 0; index < survey->routes.count; index++) {
        KeptRoute *route = &survey->routes.items[index];
        if (!follow_place(&route->from, map) || !follow_place(&route->to, map))
            route->course.outcome = course_missing_place;
        LIST_APPEND(routes, (Route){.from = route->from.position, .to = route->to.position});
    }
    bool found = routes_find(map, search, &routes, failure);
    for (size_t index = 0; found && index < routes.count; index++)
        if (!survey->routes.items[index].course.outcome)
            keep_course(map, &routes.items[index], &survey->routes.items[index].course);
    routes_release(&routes);
    return found;
}
