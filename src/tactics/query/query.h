// Position queries: their definitions, and the state of one run.
//
// A run gathers candidates and puts them through the tests in order of cost. Tests without rays take all survivors
// at once. Tests with rays then take one candidate at a time, the most promising first, and stop when none of the
// rest could beat the best.
#ifndef SORTIE_TACTICS_QUERY_QUERY_H
#define SORTIE_TACTICS_QUERY_QUERY_H

#include "tactics/perception/perception.h"
#include "tactics/posts/post.h"
#include "tactics/region.h"
#include "tactics/sample.h"

enum { MOST_STAGES = 8, MOST_SAMPLES = 24 };

typedef struct Query {
    uint64_t id;           // the hash of its name
    sortie_query settings; // without the pointers
    sortie_source sources[SORTIE_QUERY_MAX_SOURCES];
    sortie_test tests[SORTIE_QUERY_MAX_TESTS];
} Query;

typedef struct CustomMeasure {
    uint64_t id; // the hash of its name
    sortie_measure_function *function;
    void *user;
} CustomMeasure;

// All that a run goes by, but for the level and the allies. It is kept while the run is pending, so that the same
// casts are asked for again.
typedef struct Situation {
    uint64_t agent;
    uint64_t query;
    uint64_t first_step; // of this run
    Vec3 anchors[SORTIE_ANCHOR_COUNT];
    bool has_anchor[SORTIE_ANCHOR_COUNT];
    Vec3 target_eye, target_mark; // what to see of the target, and what to hit
    Vec3 current;                 // where the agent is going, or else stands
    sortie_region region;
    float region_reach; // a region with a greater radius is searched only so far round the agent; zero for no limit
    float least_range, most_range;
    uint32_t threat_count;
    Vec3 threats[SORTIE_MAX_SIGHTINGS]; // their eyes, the target's first
} Situation;

static inline void situation_set_region(Situation *situation, const sortie_region *region) {
    situation->region = *region;
    situation->anchors[SORTIE_ANCHOR_REGION] = region->centre;
    situation->has_anchor[SORTIE_ANCHOR_REGION] = region->form != SORTIE_REGION_NONE;
}

static inline void situation_set_point(Situation *situation, Vec3 point) {
    situation->anchors[SORTIE_ANCHOR_POINT] = point;
    situation->has_anchor[SORTIE_ANCHOR_POINT] = true;
}

typedef struct Candidate {
    Place place;      // without a face in the air
    Air air;          // without a chunk on the ground; good only during its stage
    const Post *post; // or null; good only during its stage
    uint64_t post_id;
    double score; // by the tests so far, without the bonus
    uint32_t tested;
    int8_t rejected_by;
    uint8_t stage;
    bool stays;
    float values[SORTIE_QUERY_MAX_TESTS];
} Candidate;

typedef struct Ally {
    Vec3 place; // where it is going, or else stands
    Vec3 target;
    bool has_target;
} Ally;

typedef struct Queries {
    Registry definitions;
    Registry measures;
    Registry pending; // Situations, by agent

    // The last run: the query, then its fallbacks.
    uint64_t stages[MOST_STAGES];
    ARRAY(Candidate) candidates;
    uint32_t flooded; // polygons

    // These last one stage.
    ARRAY(uint32_t) chosen; // the numbers of the candidates that a test measures
    ARRAY(float) values;
    ARRAY(Place) places;
    ARRAY(Vec3) positions;
    ARRAY(sortie_flood_answer) ways;
    ARRAY(uint64_t) keys;
    ARRAY(Ally) allies;
} Queries;

// Ground that a test looks at from each candidate.
typedef struct Samples {
    uint32_t count;
    Vec3 points[MOST_SAMPLES];
} Samples;

typedef struct QueryOptions {
    const Vec3 *points; // the request's own
    uint32_t point_count;
    bool explain;
} QueryOptions;

// One stage of a run.
typedef struct Run {
    Tactics *tactics;
    Queries *queries;
    const Query *query;
    const Situation *situation;
    const Agent *agent;
    const Terrain *terrain;
    Figure figure;
    QueryOptions options;
    uint8_t stage;
    uint32_t first;   // its first candidate
    int flooded_from; // the anchor whose paths are in `ways`, by candidate, or -1
    bool knows_allies;
    sortie_status status; // of the first failure
    sortie_error *error;
} Run;

// definition.c
Queries srt_queries_make(void);
void srt_queries_release(const sortie_host *host, Queries *queries);
sortie_status srt_query_define(const sortie_host *host, Queries *queries, const sortie_query *query,
                               sortie_error *error);
void srt_queries_archive_facts(Archive *archive, Queries *queries);

// situation.c. `target` may be null; the caller adds a region, a point and the weapon's range.
Situation srt_situation_make(const Tactics *tactics, const Agent *agent, const char *query, const Sighting *target);

// The situation that a pending run of the same query began with, or else the one given.
const Situation *srt_situation_recall(const Tactics *tactics, const Situation *situation);
void srt_queries_archive_caches(Archive *archive, Queries *queries);

// run.c. The query must be defined, and the bodies surveyed. `options` may be null.
sortie_status srt_query_run(Tactics *tactics, const Situation *situation, const QueryOptions *options,
                            sortie_choice *choice, sortie_error *error);

// Functions that take a run and return a bool are false on failure, which they note in it. So is this.
bool srt_run_fail_memory(Run *run);

// sources.c
bool srt_run_gather(Run *run);

// Asks for the posts of its sources. False, which is no failure, if some are yet to be made.
bool srt_run_request_posts(Run *run);

// The ground at an anchor, or the nearest to it. The face is null if there is none for a long way.
Place srt_run_locate(const Run *run, sortie_anchor anchor);

void srt_run_add_in_air(Run *run, AirPlace place);

// air.c
void srt_run_gather_air(Run *run, const sortie_source *source, Vec3 centre, double radius);

// The air at or near a position. There is none for an agent that only walks.
Air srt_run_air_near(const Run *run, Vec3 position);
bool srt_run_can_fly_to(const Run *run, Air own, const Candidate *candidate);

// These two search, and note a failure in the run.
sortie_flood_answer srt_run_measure_flight(Run *run, Vec3 from, const Candidate *candidate);
void srt_run_sample_flight(Run *run, const Candidate *candidate, double spacing, uint32_t most, PathVisitor *visit,
                           void *user);

// measures.c: fills `values` for `chosen`, by a test without rays. NaN marks a candidate that cannot be reached.
bool srt_run_measure(Run *run, const sortie_test *test);

// ray_measures.c. The value is NaN while casts are owed.
bool srt_run_sample(Run *run, const sortie_test *test, Samples *samples);
float srt_run_measure_by_rays(Run *run, const sortie_test *test, const Samples *samples, const Candidate *candidate);

static inline bool measure_takes_rays(sortie_measure measure) {
    return measure >= SORTIE_MEASURE_SIGHT && measure <= SORTIE_MEASURE_SHELTER;
}

// score.c
double srt_test_score(const sortie_test *test, double value);

// What a total becomes when a test gives `score`. It starts at query_first_score().
double srt_query_combine(const Query *query, double total, const sortie_test *test, double score);

static inline double query_first_score(const Query *query) {
    return query->settings.adds ? 0 : 1;
}

static inline double candidate_bonus(const Query *query, const Candidate *candidate) {
    return candidate->stays ? 1 + query->settings.stay_bonus : 1;
}

static inline bool candidate_was_tested(const Candidate *candidate, uint32_t test) {
    return candidate->tested >> test & 1;
}

// As it is shown: with any bonus, and as a mean if the query adds.
double srt_candidate_score(const Query *query, const Candidate *candidate);
void srt_query_describe(const Queries *queries, const Candidate *candidate, sortie_candidate *description);
void srt_query_compare(const Query *query, const Candidate *winner, const Candidate *rival,
                       sortie_comparison *comparison);

#endif
