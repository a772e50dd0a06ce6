// The measures that cast rays, one candidate at a time.
#include "tactics/tactics.h"

#include "path/flood.h"

enum { OUTLOOK_DIRECTIONS = 16, MOST_WATCHERS = 3, MOST_SIDESTEPPERS = 6 };
static const double SAMPLES_ALONG_RANGE = 4;

typedef struct Sampling {
    double spacing; // metres, unless the route is too long for that
    uint32_t most;
} Sampling;

// The second is fine enough not to step over a body.
static const Sampling ROUGHLY = {2, 12}, CLOSELY = {0.5, 200};
static const sortie_reach OUTLOOK_REACH = {4, 8, 32};

typedef struct Sampler {
    const sortie_search *search;
    double range;
    Samples *samples;
    uint64_t ranks[MOST_SAMPLES];
} Sampler;

static void offer_sample(void *user, Place place) {
    Sampler *sampler = user;
    sortie_flood_answer way = srt_flood_measure(sampler->search, place);
    if (way.outcome != SORTIE_COMPLETE || way.length > sampler->range)
        return;
    Samples *samples = sampler->samples;
    uint32_t slot = srt_sample_slot(sampler->ranks, samples->count, MOST_SAMPLES, place.position);
    if (slot == MOST_SAMPLES)
        return;
    samples->count = MAX(samples->count, slot + 1);
    samples->points[slot] = place.position;
    sampler->ranks[slot] = srt_sample_rank(place.position);
}

static bool sample_reach(Run *run, const sortie_test *test, Samples *samples) {
    sortie_search *search = run->terrain->searches[0];
    FloodQuery query = {.from = srt_run_locate(run, test->anchor), .max_cost = test->range};
    Vec3 anchor = run->situation->anchors[test->anchor];
    Sampler sampler = {.search = search, .range = test->range, .samples = samples};
    if (query.from.face.tile && !srt_flood_cover(search, &query))
        return srt_run_fail_memory(run);
    for (uint32_t i = 0; query.from.face.tile && i < srt_flood_face_count(search); i++)
        srt_face_visit_grid(srt_flood_face(search, i), test->range / SAMPLES_ALONG_RANGE,
                            bounds_around(anchor, test->range), offer_sample, &sampler);
    if (samples->count == 0)
        samples->points[samples->count++] = anchor;
    return true;
}

static void sample_surroundings(const Run *run, const sortie_test *test, Samples *samples) {
    const Situation *situation = run->situation;
    bool has_region = situation->has_anchor[SORTIE_ANCHOR_REGION];
    Vec3 centre = situation->anchors[has_region ? SORTIE_ANCHOR_REGION : test->anchor];
    double radius = test->range + (has_region ? srt_region_radius(&situation->region) : 0);
    for (uint32_t i = 0; i < OUTLOOK_DIRECTIONS; i++) {
        sortie_location point = {.position = shifted(centre, vec2_at_angle(2 * PI * i / OUTLOOK_DIRECTIONS), radius)};
        Place place = srt_map_locate(run->terrain->map, point, &OUTLOOK_REACH);
        if (place.face.tile)
            samples->points[samples->count++] = place.position;
    }
}

bool srt_run_sample(Run *run, const sortie_test *test, Samples *samples) {
    samples->count = 0;
    if (test->measure == SORTIE_MEASURE_OUTLOOK)
        sample_surroundings(run, test, samples);
    return test->measure != SORTIE_MEASURE_VANTAGE || sample_reach(run, test, samples);
}

static float value_of(Finding finding) {
    return finding == FINDING_UNKNOWN ? NAN : (float)(finding == FINDING_YES);
}

static float clearness(CastAnswer answer) {
    return answer == CAST_UNKNOWN ? NAN : (float)(answer == CAST_CLEAR);
}

static Vec3 eye_at(const Run *run, const Candidate *candidate) {
    return candidate->air.chunk ? candidate->place.position
                                : eye_of(candidate->place.position, run->agent->settings.height, SORTIE_STANDING);
}

static Vec3 point_to_see(const Run *run, sortie_anchor anchor, Vec3 of_target) {
    return anchor == SORTIE_ANCHOR_TARGET
               ? of_target
               : chest_of(run->situation->anchors[anchor], run->agent->settings.height, SORTIE_STANDING);
}

static float measure_protection_in_air(Run *run, Vec3 centre) {
    float seen = 0;
    for (uint32_t i = 0; i < run->situation->threat_count && seen != 1; i++)
        seen += clearness(srt_cast_line(&run->tactics->casts, run->situation->threats[i], centre));
    return 1 - seen;
}

static bool spares_friends(const Run *run, Vec3 muzzle, Vec3 mark) {
    const Roster *roster = &run->tactics->roster;
    const Presence *own = roster_get(roster, run->situation->agent);
    return !own || !srt_roster_find_friend_in_line(roster, own, muzzle, mark, 0);
}

static float measure_line_of_fire(Run *run, const sortie_test *test, const Candidate *candidate) {
    Post post = candidate->post ? *candidate->post : post_at(place_location(candidate->place));
    Vec3 mark = point_to_see(run, test->anchor, run->situation->target_mark);
    if (candidate->air.chunk)
        return clearness(srt_cast_line(&run->tactics->casts, candidate->place.position, mark)) *
               (float)spares_friends(run, candidate->place.position, mark);
    sortie_opening opening;
    Finding finding = srt_post_can_fire(&run->tactics->casts, &run->figure, &post, mark, &opening);
    if (finding != FINDING_YES)
        return value_of(finding);
    return (float)spares_friends(run, srt_post_firing(&run->figure, &post, opening).muzzle, mark);
}

static float measure_share_seen(Run *run, const Samples *samples, const Candidate *candidate) {
    float seen = 0;
    for (uint32_t i = 0; i < samples->count; i++)
        seen += clearness(
            srt_cast_line(&run->tactics->casts, eye_at(run, candidate), raised(samples->points[i], run->figure.chest)));
    return samples->count ? seen / (float)samples->count : 0;
}

typedef struct Exposure {
    Run *run;
    double lift; // from the way to the body
    float metres;
} Exposure;

static void add_exposure(void *user, Vec3 feet, double metres) {
    Exposure *exposure = user;
    Run *run = exposure->run;
    float watched = 0;
    for (uint32_t i = 0; i < MIN(run->situation->threat_count, (uint32_t)MOST_WATCHERS) && watched != 1; i++)
        watched +=
            clearness(srt_cast_line(&run->tactics->casts, run->situation->threats[i], raised(feet, exposure->lift)));
    exposure->metres += watched * (float)metres;
}

// Calls `visit` along the way from the agent to the candidate, on foot or in the air.
static void sample_route(Run *run, const Candidate *candidate, Sampling sampling, PathVisitor *visit, void *user) {
    if (candidate->air.chunk || run->agent->airborne) {
        if (srt_run_air_near(run, candidate->place.position).chunk)
            srt_run_sample_flight(run, candidate, sampling.spacing, sampling.most, visit, user);
        return;
    }
    sortie_search *search = run->terrain->searches[0];
    PathQuery query = {.from = srt_run_locate(run, SORTIE_ANCHOR_SELF),
                       .to = candidate->place,
                       .filter = run->terrain->filter,
                       .node_budget = UINT32_MAX};
    if (!query.from.face.tile || !query.to.face.tile)
        return;
    if (srt_path_find(search, &query))
        srt_path_sample(search, MAX(sampling.spacing, search->path.length / sampling.most), visit, user);
    else
        srt_run_fail_memory(run);
}

static float measure_exposure(Run *run, const Candidate *candidate) {
    Exposure exposure = {.run = run, .lift = candidate->air.chunk || run->agent->airborne ? 0 : run->figure.chest};
    if (run->situation->threat_count > 0)
        sample_route(run, candidate, ROUGHLY, add_exposure, &exposure);
    return exposure.metres;
}

static float measure_shelter(Run *run, const sortie_test *test, const Candidate *candidate) {
    static const double SIDESTEPS[] = {-1, -0.4, 0.4, 1};
    const Situation *situation = run->situation;
    uint32_t threats = MIN(situation->threat_count, (uint32_t)MOST_SIDESTEPPERS);
    Vec3 chest = raised(candidate->place.position, run->figure.chest);
    float seen = 0;
    for (const Vec3 *eye = situation->threats; eye < situation->threats + threats; eye++) {
        Vec2 across = vec2_left(vec2_normalise(vec2_of(vec3_subtract(*eye, chest))));
        for (size_t i = 0; i < COUNT_OF(SIDESTEPS); i++)
            seen += clearness(
                srt_cast_line(&run->tactics->casts, chest, shifted(*eye, across, SIDESTEPS[i] * test->range)));
    }
    size_t lines = threats * COUNT_OF(SIDESTEPS);
    return lines ? 1 - seen / (float)lines : 1;
}

typedef struct Approach {
    Vec3 anchor;
    double last, nearest;
} Approach;

// Only steps toward the anchor count, or one who stands beside it could not tell a way off from a way past.
static void note_approach(void *user, Vec3 position, double metres) {
    (void)metres;
    Approach *approach = user;
    double distance = vec3_distance(position, approach->anchor);
    approach->nearest = distance < approach->last ? MIN(approach->nearest, distance) : approach->nearest;
    approach->last = distance;
}

static float measure_clearance(Run *run, const sortie_test *test, const Candidate *candidate) {
    Vec3 anchor = run->situation->anchors[test->anchor];
    Approach approach = {anchor, vec3_distance(run->situation->anchors[SORTIE_ANCHOR_SELF], anchor),
                         vec3_distance(candidate->place.position, anchor)};
    sample_route(run, candidate, CLOSELY, note_approach, &approach);
    return (float)approach.nearest;
}

typedef struct Straying {
    const sortie_region *region;
    double furthest;
} Straying;

static void note_straying(void *user, Vec3 position, double metres) {
    (void)metres;
    Straying *straying = user;
    straying->furthest = MAX(straying->furthest, sortie_region_get_distance(straying->region, position));
}

static float measure_straying(Run *run, const Candidate *candidate) {
    const Situation *situation = run->situation;
    Straying straying = {&situation->region, sortie_region_get_distance(&situation->region, candidate->place.position)};
    if (situation->has_anchor[SORTIE_ANCHOR_REGION])
        sample_route(run, candidate, ROUGHLY, note_straying, &straying);
    double start = sortie_region_get_distance(&situation->region, situation->anchors[SORTIE_ANCHOR_SELF]);
    return (float)MAX(straying.furthest - start, 0.0);
}

float srt_run_measure_by_rays(Run *run, const sortie_test *test, const Samples *samples, const Candidate *candidate) {
    const Situation *situation = run->situation;
    Casts *casts = &run->tactics->casts;
    switch (test->measure) {
    case SORTIE_MEASURE_SIGHT:
        return clearness(
            srt_cast_line(casts, eye_at(run, candidate), point_to_see(run, test->anchor, situation->target_eye)));
    case SORTIE_MEASURE_PROTECTION:
        if (candidate->air.chunk)
            return measure_protection_in_air(run, candidate->place.position);
        return value_of(srt_post_protects(casts, &run->figure, candidate->place.position, situation->threats,
                                          situation->threat_count));
    case SORTIE_MEASURE_LINE_OF_FIRE:
        return measure_line_of_fire(run, test, candidate);
    case SORTIE_MEASURE_EXPOSURE:
        return measure_exposure(run, candidate);
    case SORTIE_MEASURE_SHELTER:
        return measure_shelter(run, test, candidate);
    case SORTIE_MEASURE_ROUTE_CLEARANCE:
        return measure_clearance(run, test, candidate);
    case SORTIE_MEASURE_ROUTE_STRAYING:
        return measure_straying(run, candidate);
    default:
        return measure_share_seen(run, samples, candidate);
    }
}
