// Position queries: data that says where to look for a place, and what makes one good. Each can explain its choice.
//
//     sortie_query_define(world, &query, 0);            again whenever the designer changes it
//     sortie_query_run(world, &request, &choice, 0);
#ifndef SORTIE_QUERY_H
#define SORTIE_QUERY_H

#include <sortie/perception.h>
#include <sortie/posts.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_QUERY_MAX_SOURCES 4
#define SORTIE_QUERY_MAX_TESTS 16
#define SORTIE_QUERY_MAX_CANDIDATES 65536
#define SORTIE_CURVE_MAX_POINTS 6

typedef int32_t sortie_region_form;
enum {
    SORTIE_REGION_NONE = 0, // everywhere
    SORTIE_REGION_BOX = 1,
    SORTIE_REGION_CYLINDER = 2,
    SORTIE_REGION_POLYGON = 3,
};

#define SORTIE_REGION_MAX_CORNERS 12

// An upright box, cylinder or prism. All zero is none.
typedef struct sortie_region {
    sortie_region_form form;
    float turn; // degrees about Y, as for a volume
    sortie_vec3 centre;
    sortie_vec3 size; // a cylinder's diameter is its x; of a polygon only the y counts
    uint32_t corner_count;
    float corners[SORTIE_REGION_MAX_CORNERS]
                 [2]; // a polygon's X and Z from the centre, either way round, concave or not
} sortie_region;

// How far the position lies outside; zero within.
double sortie_region_get_distance(const sortie_region *region, sortie_vec3 position);

// What candidates lie around, or a test measures from. A test whose anchor the request lacks is left out, and such a
// source lies around the NPC.
typedef int32_t sortie_anchor;
enum {
    SORTIE_ANCHOR_SELF = 0,
    SORTIE_ANCHOR_TARGET = 1,
    SORTIE_ANCHOR_REGION = 2, // its centre
    SORTIE_ANCHOR_POINT = 3,
    SORTIE_ANCHOR_COUNT = 4,
};

typedef int32_t sortie_source_kind;
enum {
    SORTIE_SOURCE_POSTS = 0,
    SORTIE_SOURCE_GRID = 1,      // on every floor
    SORTIE_SOURCE_RING = 2,      // circles from the inner radius to the outer
    SORTIE_SOURCE_FLOOD = 3,     // the grid, with both radii measured along the ground
    SORTIE_SOURCE_WAYPOINTS = 4, // of the map's roads
    SORTIE_SOURCE_FLIGHT = 5,    // a grid in the free air, for an agent that can fly
    SORTIE_SOURCE_POINTS = 6,    // the request's own
    SORTIE_SOURCE_KIND_COUNT = 7,
};

typedef struct sortie_source {
    uint32_t size;
    sortie_source_kind kind;
    sortie_anchor around;
    float radius;        // 15. Around a region, all of it and this much more
    float inner_radius;  // 0
    float spacing;       // 2
    uint32_t post_kinds; // one bit for each; all by default
} sortie_source;

void sortie_source_init(sortie_source *source);

// What a test measures at a candidate. Distances are in metres; those marked "rays" run last, and only while they
// matter.
typedef int32_t sortie_measure;
enum {
    SORTIE_MEASURE_DISTANCE = 0,       // to the anchor
    SORTIE_MEASURE_HEIGHT = 1,         // above the anchor
    SORTIE_MEASURE_PROGRESS = 2,       // how much nearer to the anchor than the NPC is
    SORTIE_MEASURE_DIRECTION = 3,      // degrees, seen from the NPC, between it and the anchor
    SORTIE_MEASURE_BEARING = 4,        // degrees, seen from the anchor, between it and the NPC
    SORTIE_MEASURE_WEAPON_RANGE = 5,   // how far too near to the anchor or too far from it; 0 in range
    SORTIE_MEASURE_OUTSIDE_REGION = 6, // 0 within
    SORTIE_MEASURE_AREA = 7,           // 1 on ground with any of the areas in `mask`
    SORTIE_MEASURE_POST_KIND = 8,      // 1 at a post of any of the kinds in `mask`
    SORTIE_MEASURE_SPACING = 9,        // to the nearest ally, where it is going or else stands; at most `range`
    SORTIE_MEASURE_FRIENDS_LINES = 10, // to the nearest line from an ally to its target; at most `range`
    SORTIE_MEASURE_PATH_LENGTH = 11,   // from the anchor
    SORTIE_MEASURE_PATH_COST = 12,
    SORTIE_MEASURE_TERRAIN_PENALTY = 13, // that cost less that length, with every path drawn out to the longest
    SORTIE_MEASURE_SIGHT = 14,           // rays: 1 if one who stands there sees the anchor
    SORTIE_MEASURE_PROTECTION = 15,      // rays: 1 if no known threat sees one who crouches there
    SORTIE_MEASURE_LINE_OF_FIRE = 16,    // rays: 1 if the anchor can be hit from there, and no ally is in the way
    SORTIE_MEASURE_VANTAGE = 17,         // rays: the share seen of the ground within `range` of the anchor on foot
    SORTIE_MEASURE_OUTLOOK = 18,  // rays: the share seen of the ground about `range` beyond the region, or the anchor
    SORTIE_MEASURE_EXPOSURE = 19, // rays: how much of the way there some known threat sees
    SORTIE_MEASURE_ROUTE_CLEARANCE = 20, // how near to the anchor the way there passes
    SORTIE_MEASURE_ROUTE_STRAYING = 21,  // how much further outside the region the way there leads than it starts
    SORTIE_MEASURE_SHELTER =
        22, // rays: the share of the threats' moves, by up to `range` to either side, that would leave it hidden
    SORTIE_MEASURE_CUSTOM = 23, // the game's own, by `name`
    SORTIE_MEASURE_COUNT = 24,
};

// In lower case with underscores, such as "line_of_fire".
const char *sortie_measure_get_name(sortie_measure measure);

typedef struct sortie_curve_point {
    float value, score; // the score is from 0 to 1
} sortie_curve_point;

// A filter, a score, or both.
typedef struct sortie_test {
    uint32_t size;
    sortie_measure measure;
    sortie_anchor anchor; // the init function picks the usual one for the measure
    float least, most;    // a candidate whose value lies outside is rejected; unlimited by default
    // Straight lines through these, by rising value, and level beyond the ends. With none it gives no score.
    uint32_t curve_count;
    sortie_curve_point curve[SORTIE_CURVE_MAX_POINTS];
    float weight; // 1. Where scores multiply it is at most 1, and the factor is 1 - weight * (1 - score)
    float range;  // 12: about 3 seconds of running
    uint32_t mask;
    char name[SORTIE_NAME_SIZE]; // optional but for a custom measure
} sortie_test;

void sortie_test_init(sortie_test *test, sortie_measure measure);

typedef struct sortie_query {
    uint32_t size;
    char name[SORTIE_NAME_SIZE];
    char fallback[SORTIE_NAME_SIZE]; // optional: the query to run when no candidate passes
    sortie_bool adds;                // scores are averaged by weight, not multiplied
    float stay_bonus;                // 0.2: the share by which the present place's score is raised
    float cost_limit;                // 150: candidates that cost more to reach are rejected, where paths are measured
    uint32_t ray_budget;             // unlimited by default; past it, the best so far wins
    uint32_t source_count, source_stride;
    uint32_t test_count, test_stride;
    const sortie_source *sources;
    const sortie_test *tests;
} sortie_query;

void sortie_query_init(sortie_query *query);

// Copies the query, in place of any of that name. Whoever names it uses the new one from then on.
sortie_status sortie_query_define(sortie_world *world, const sortie_query *query, sortie_error *error);

// The arrays point into the world, and last until a query is next defined or the world is restored.
sortie_status sortie_query_get(const sortie_world *world, const char *name, sortie_query *query, sortie_error *error);

// Fills in values[i] for positions[i]. It may read the world, and not change it.
typedef void sortie_measure_function(void *user, sortie_agent agent, const sortie_vec3 *positions, float *values,
                                     uint32_t count);

// Offers a custom measure, in place of any of that name. Snapshots leave these alone.
sortie_status sortie_measure_register(sortie_world *world, const char *name, sortie_measure_function *function,
                                      void *user, sortie_error *error);

typedef struct sortie_query_request {
    uint32_t size;
    const char *query;
    sortie_agent agent;
    sortie_actor target;      // as the agent knows it; null for its most pressing enemy, if any
    sortie_bool target_given; // the target is instead one like the agent at `target_position`, and its only threat
    sortie_bool has_point;
    sortie_bool explain; // run every test on every candidate, for the two functions below. The choice is the same
    sortie_stance target_stance;
    sortie_vec3 target_position;
    sortie_vec3 point;
    sortie_region region;
    float least_range, most_range; // 5 and 25: of its weapon
    uint32_t point_count;
    const sortie_vec3 *points;
} sortie_query_request;

typedef struct sortie_choice {
    uint32_t size;
    // Complete; partial if a fallback gave it; unreachable if none did, and it is the agent's own place; off mesh; or
    // pending while posts are being generated or the game owes casts: ask again after the next step.
    sortie_outcome outcome;
    sortie_location location;
    sortie_post_id post; // null for any other place
    float score;
    sortie_bool stays;        // it is where the agent is going, or else stands
    uint32_t candidate;       // its number among the
    uint32_t candidate_count; // of the query and the fallbacks that ran
    uint32_t rays;
} sortie_choice;

void sortie_query_request_init(sortie_query_request *request);
void sortie_choice_init(sortie_choice *choice);

// Places that the agent cannot reach, and posts that others have claimed, are always rejected.
sortie_status sortie_query_run(sortie_world *world, const sortie_query_request *request, sortie_choice *choice,
                               sortie_error *error);

enum {
    SORTIE_CANDIDATE_PASSED = -1,
    SORTIE_CANDIDATE_UNREACHABLE = -2,
    SORTIE_CANDIDATE_CLAIMED = -3,
    SORTIE_CANDIDATE_OUTSCORED = -4, // it could no longer win, or the rays ran out, so its tests were not finished
};

typedef struct sortie_candidate {
    uint32_t size;
    int32_t rejected_by; // the number of the first test that did, in the order that they run, or one of the above
    sortie_vec3 position;
    sortie_post_id post;
    float score; // by the tests that ran, with any bonus
    sortie_bool stays;
    char query[SORTIE_NAME_SIZE];
    uint32_t tested; // one bit for each test that ran
    float values[SORTIE_QUERY_MAX_TESTS], scores[SORTIE_QUERY_MAX_TESTS];
} sortie_candidate;

void sortie_candidate_init(sortie_candidate *candidate);

// Of the last sortie_query_run, until the next step or definition.
sortie_status sortie_query_get_candidate(const sortie_world *world, uint32_t number, sortie_candidate *candidate,
                                         sortie_error *error);

// Why one candidate beat another of the same query.
typedef struct sortie_comparison {
    uint32_t size;
    int32_t deciding_test; // the one that rejected the rival, or else gave the winner most; negative if no test did
    uint32_t swaps;        // one bit for each test whose weight alone could make them tie
    float tie_weights[SORTIE_QUERY_MAX_TESTS];
} sortie_comparison;

void sortie_comparison_init(sortie_comparison *comparison);
sortie_status sortie_query_compare(const sortie_world *world, uint32_t winner, uint32_t rival,
                                   sortie_comparison *comparison, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
