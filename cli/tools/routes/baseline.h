// A baseline: the routes on some maps as they were when someone last approved them. docs/file-formats.md has its text.
#ifndef SORTIE_TOOLS_ROUTES_BASELINE_H
#define SORTIE_TOOLS_ROUTES_BASELINE_H

#include "tools/route.h"

typedef struct RouteEnd {
    char *place; // null for a bare position
    sortie_vec3 position;
} RouteEnd;

typedef struct CoursePoint {
    sortie_vec3 position;
    char *link; // the kind that leads on from here, or null for walking
} CoursePoint;

// What became of one route. Positions are rounded as the file holds them.
typedef struct Course {
    const char *outcome; // static
    LIST(CoursePoint) points;
} Course;

typedef struct KeptRoute {
    RouteEnd from, to;
    Course course;
} KeptRoute;

// The routes on one map for one size of body.
typedef struct Survey {
    char *map_name;
    uint32_t map_number; // the place of its map on the command line, from 1
    bool resized;        // the body was asked for, and is not the map's own
    sortie_body body;
    LIST(KeptRoute) routes;
} Survey;

typedef struct Baseline {
    RouteOptions search; // only its switches and lists
    LIST(Survey) surveys;
} Baseline;

extern const char course_missing_place[]; // an outcome

sortie_vec3 baseline_round(sortie_vec3 position);
bool baseline_write(const Baseline *baseline, const char *path, Failure *failure);

// Release it even if this fails.
bool baseline_read(const char *path, Baseline *baseline, Failure *failure);
void baseline_release(Baseline *baseline);
void survey_release(Survey *survey);

// Such as "gate to well". Release with free().
char *kept_route_name(const KeptRoute *route);

// survey.c
void survey_add_route(Survey *survey, const RouteEnd *from, const RouteEnd *to);
// One route from each named place to each other.
void survey_add_places(Survey *survey, const sortie_map *map);
// Fills in the body and each route's course. Ends that name a place move to where it is now.
bool survey_walk(Survey *survey, const sortie_map *map, const RouteOptions *search, Failure *failure);

#endif
