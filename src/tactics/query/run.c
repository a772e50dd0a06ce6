#include "tactics/tactics.h"

#include "base/name.h"
#include "base/sort.h"

#include <float.h>

#define NO_WINNER UINT32_MAX

enum {
    MOST_UNDECIDED = 32, // candidates whose casts go to the game in one batch
    PATIENT_STEPS = 12,  // for which a run waits for posts or casts, before it goes by what it has
};

// The tests with rays, in the order that they run.
typedef struct RayTests {
    uint32_t count;
    uint8_t numbers[SORTIE_QUERY_MAX_TESTS];
    Samples samples[SORTIE_QUERY_MAX_TESTS];
} RayTests;

typedef struct Standing {
    uint32_t winner;
    double score;
    bool undecided;
} Standing;

bool srt_run_fail_memory(Run *run) {
    run->status = FAIL_MEMORY(run->error);
    return false;
}

static void record(const Run *run, Candidate *candidate, uint32_t number, float value) {
    const sortie_test *test = &run->query->tests[number];
    candidate->values[number] = value;
    candidate->tested |= UINT32_C(1) << number;
    candidate->score = srt_query_combine(run->query, candidate->score, test, srt_test_score(test, value));
    bool in_the_running =
        candidate->rejected_by == SORTIE_CANDIDATE_PASSED || candidate->rejected_by == SORTIE_CANDIDATE_OUTSCORED;
    if (in_the_running && !(value >= test->least && value <= test->most))
        candidate->rejected_by = (int8_t)number;
}

static bool apply_to_all(Run *run, uint32_t number) {
    Queries *queries = run->queries;
    queries->chosen.count = 0;
    for (uint32_t i = run->first; i < queries->candidates.count; i++)
        if (run->options.explain || queries->candidates.items[i].rejected_by == SORTIE_CANDIDATE_PASSED)
            queries->chosen.items[queries->chosen.count++] = i;
    if (queries->chosen.count == 0)
        return true;
    if (!srt_run_measure(run, &run->query->tests[number]))
        return false;
    for (uint32_t i = 0; i < queries->chosen.count; i++) {
        Candidate *candidate = &queries->candidates.items[queries->chosen.items[i]];
        if (isfinite(queries->values.items[i]))
            record(run, candidate, number, queries->values.items[i]);
        else if (candidate->rejected_by == SORTIE_CANDIDATE_PASSED)
            candidate->rejected_by = SORTIE_CANDIDATE_UNREACHABLE;
    }
    return true;
}

// The measures are numbered by their cost. Among those of a few rays, filters go first, since they end the matter.
// Protection takes rays for each threat, so against several it comes after the line of fire.
static uint64_t rank_of(const Run *run, const sortie_test *test) {
    bool is_dearer = test->measure == SORTIE_MEASURE_PROTECTION && run->situation->threat_count > 1;
    bool filters = test->least > -FLT_MAX || test->most < FLT_MAX;
    bool waits = measure_takes_rays(test->measure) && (!filters || test->measure >= SORTIE_MEASURE_VANTAGE);
    uint64_t rank = is_dearer ? 2 * SORTIE_MEASURE_LINE_OF_FIRE + 1 : 2 * (uint64_t)test->measure;
    return rank + (waits ? 2 * SORTIE_MEASURE_COUNT : 0);
}

static bool run_cheap_tests(Run *run, RayTests *rays) {
    const Query *query = run->query;
    uint64_t order[SORTIE_QUERY_MAX_TESTS];
    for (uint32_t i = 0; i < query->settings.test_count; i++)
        order[i] = rank_of(run, &query->tests[i]) << 32 | i;
    srt_sort_keys(order, query->settings.test_count);
    rays->count = 0;
    for (uint32_t i = 0; i < query->settings.test_count; i++) {
        uint32_t number = sort_key_index(order[i]);
        if (!run->situation->has_anchor[query->tests[number].anchor])
            continue;
        if (measure_takes_rays(query->tests[number].measure))
            rays->numbers[rays->count++] = (uint8_t)number;
        else if (!apply_to_all(run, number))
            return false;
    }
    for (uint32_t i = 0; i < rays->count; i++)
        if (!srt_run_sample(run, &query->tests[rays->numbers[i]], &rays->samples[i]))
            return false;
    return true;
}

static double best_score_of(const sortie_test *test) {
    double best = 0;
    for (uint32_t i = 0; i < test->curve_count; i++)
        best = MAX(best, test->curve[i].score);
    return best;
}

// The most that the candidate could still score.
static double find_promise(const Run *run, const RayTests *rays, const Candidate *candidate) {
    double score = candidate->score;
    for (uint32_t i = 0; i < rays->count; i++) {
        const sortie_test *test = &run->query->tests[rays->numbers[i]];
        if (test->curve_count && !candidate_was_tested(candidate, rays->numbers[i]))
            score = srt_query_combine(run->query, score, test, best_score_of(test));
    }
    return score * candidate_bonus(run->query, candidate);
}

static bool is_finished(const RayTests *rays, const Candidate *candidate) {
    for (uint32_t i = 0; i < rays->count; i++)
        if (!candidate_was_tested(candidate, rays->numbers[i]))
            return false;
    return true;
}

// A test whose casts are owed is passed over.
static void cast_for(Run *run, const RayTests *rays, uint32_t index, Candidate *candidate) {
    uint32_t number = rays->numbers[index];
    if (candidate_was_tested(candidate, number))
        return;
    float value = srt_run_measure_by_rays(run, &run->query->tests[number], &rays->samples[index], candidate);
    if (!isnan(value))
        record(run, candidate, number, value);
}

static bool may_beat(const Run *run, const RayTests *rays, const Candidate *candidate, double score) {
    return candidate->rejected_by < 0 && find_promise(run, rays, candidate) > score;
}

static uint64_t count_rays(const Casts *casts) {
    return casts->count + casts->unsent;
}

static Standing find_best(Run *run, const RayTests *rays, uint64_t ray_limit) {
    Queries *queries = run->queries;
    Standing standing = {.winner = NO_WINNER, .score = -1};
    uint32_t undecided = 0;
    for (uint32_t rank = 0; rank < queries->keys.count && undecided < MOST_UNDECIDED; rank++) {
        uint32_t number = sort_key_index(queries->keys.items[rank]);
        Candidate *candidate = &queries->candidates.items[number];
        if (count_rays(&run->tactics->casts) >= ray_limit && !is_finished(rays, candidate))
            continue;
        for (uint32_t i = 0; i < rays->count && may_beat(run, rays, candidate, standing.score); i++)
            cast_for(run, rays, i, candidate);
        bool finished = is_finished(rays, candidate);
        if (finished && candidate->rejected_by < 0)
            candidate->rejected_by = SORTIE_CANDIDATE_PASSED;
        if (!may_beat(run, rays, candidate, standing.score))
            continue;
        if (finished)
            standing = (Standing){.winner = number, .score = find_promise(run, rays, candidate)};
        undecided += !finished;
    }
    standing.undecided = undecided > 0;
    return standing;
}

static void rank_candidates(Run *run, const RayTests *rays) {
    Queries *queries = run->queries;
    queries->keys.count = 0;
    for (uint32_t i = run->first; i < queries->candidates.count; i++) {
        Candidate *candidate = &queries->candidates.items[i];
        if (candidate->rejected_by != SORTIE_CANDIDATE_PASSED)
            continue;
        queries->keys.items[queries->keys.count++] = sort_key((float)-find_promise(run, rays, candidate), i);
        candidate->rejected_by = SORTIE_CANDIDATE_OUTSCORED;
    }
    srt_sort_keys(queries->keys.items, queries->keys.count);
}

static void finish_for_explanation(Run *run, const RayTests *rays, double best) {
    do
        for (uint32_t number = run->first; number < run->queries->candidates.count; number++) {
            Candidate *candidate = &run->queries->candidates.items[number];
            for (uint32_t i = 0; i < rays->count; i++)
                cast_for(run, rays, i, candidate);
            if (candidate->rejected_by == SORTIE_CANDIDATE_OUTSCORED && is_finished(rays, candidate) &&
                !may_beat(run, rays, candidate, best))
                candidate->rejected_by = SORTIE_CANDIDATE_PASSED;
        }
    while (srt_casts_flush(&run->tactics->casts));
}

static bool reserve_scratch(Run *run) {
    const sortie_host *host = run->tactics->crowd->host;
    Queries *queries = run->queries;
    uint32_t count = queries->candidates.count;
    return (ARRAY_RESERVE(host, queries->chosen, count) && ARRAY_RESERVE(host, queries->values, count) &&
            ARRAY_RESERVE(host, queries->keys, count)) ||
           srt_run_fail_memory(run);
}

static Standing run_stage(Run *run, bool patient) {
    Standing standing = {.winner = NO_WINNER};
    RayTests rays;
    if (!srt_run_request_posts(run) && patient)
        return (Standing){.winner = NO_WINNER, .undecided = true};
    if (!srt_run_gather(run) || !reserve_scratch(run) || !run_cheap_tests(run, &rays))
        return standing;
    rank_candidates(run, &rays);
    uint64_t ray_limit = count_rays(&run->tactics->casts) + run->query->settings.ray_budget;
    do
        standing = find_best(run, &rays, ray_limit);
    while (srt_casts_flush(&run->tactics->casts));
    standing.undecided &= patient;
    if (run->options.explain && !standing.undecided)
        finish_for_explanation(run, &rays, standing.score);
    return standing;
}

static void describe_winner(const Queries *queries, uint32_t winner, sortie_choice *choice) {
    const Candidate *candidate = &queries->candidates.items[winner];
    sortie_candidate description;
    srt_query_describe(queries, candidate, &description);
    choice->outcome = candidate->stage == 0 ? SORTIE_COMPLETE : SORTIE_PARTIAL;
    choice->location = place_location(candidate->place);
    choice->post = description.post;
    choice->score = description.score;
    choice->stays = description.stays;
    choice->candidate = winner;
}

static sortie_status run_stages(Run *base, sortie_choice *choice) {
    Queries *queries = base->queries;
    bool patient = base->tactics->crowd->step_count - base->situation->first_step < PATIENT_STEPS;
    const Query *query = registry_get(&queries->definitions, base->situation->query);
    for (int stage = 0; stage < MOST_STAGES; stage++) {
        Run run = *base;
        run.query = query;
        run.stage = (uint8_t)stage;
        run.first = queries->candidates.count;
        queries->stages[stage] = query->id;
        Standing standing = run_stage(&run, patient);
        TRY(run.status);
        if (standing.undecided)
            choice->outcome = SORTIE_PENDING;
        else if (standing.winner != NO_WINNER)
            describe_winner(queries, standing.winner, choice);
        const char *fallback = query->settings.fallback;
        if (choice->outcome != SORTIE_UNREACHABLE || !fallback[0])
            return SORTIE_OK;
        query = registry_get(&queries->definitions, name_hash(fallback));
        if (!query)
            return FAIL(base->error, SORTIE_ERROR_STATE, "the fallback query %s is not defined", fallback);
    }
    return FAIL(base->error, SORTIE_ERROR_LIMIT, "fallbacks go round in a circle, or are more than %d deep",
                MOST_STAGES - 1);
}

static bool note_whether_pending(Tactics *tactics, const Situation *situation, bool pending) {
    if (!pending) {
        srt_registry_remove(&tactics->queries.pending, situation->agent);
        return true;
    }
    Situation *kept = srt_registry_enter(tactics->crowd->host, &tactics->queries.pending, situation->agent);
    if (kept && kept != situation)
        *kept = *situation;
    return kept != NULL;
}

static void tell_watchers(Tactics *tactics, const Agent *agent, double began, const sortie_choice *choice) {
    uint64_t id = crowd_id(tactics->crowd, agent);
    if (tactics->crowd->monitor)
        srt_monitor_finish(tactics->crowd->monitor, began,
                           (sortie_request){.kind = SORTIE_REQUEST_QUERY,
                                            .outcome = choice->outcome,
                                            .actor = {id},
                                            .terrain = agent->settings.terrain,
                                            .from = agent->position,
                                            .to = choice->location.position,
                                            .nodes = choice->candidate_count});
    if (tactics->memos && choice->outcome != SORTIE_PENDING)
        srt_memo_take(tactics, id, choice);
}

sortie_status srt_query_run(Tactics *tactics, const Situation *situation, const QueryOptions *options,
                            sortie_choice *choice, sortie_error *error) {
    Queries *queries = &tactics->queries;
    const Agent *agent = crowd_agent(tactics->crowd, situation->agent);
    const Terrain *terrain = crowd_terrain(tactics->crowd, agent);
    Run run = {.tactics = tactics,
               .queries = queries,
               .situation = srt_situation_recall(tactics, situation),
               .agent = agent,
               .terrain = terrain,
               .figure = srt_posts_figure(tactics, agent->settings.terrain),
               .options = options ? *options : (QueryOptions){0},
               .flooded_from = -1,
               .error = error};
    sortie_choice made = {
        .size = sizeof made, .outcome = SORTIE_UNREACHABLE, .location = agent->ground, .candidate = NO_WINNER};
    uint64_t rays_before = count_rays(&tactics->casts);
    queries->candidates.count = queries->flooded = 0;
    double began = monitor_now(tactics->crowd->monitor);
    monitor_set_actor(tactics->casts.monitor, situation->agent);
    sortie_status status = run_stages(&run, &made);
    monitor_set_actor(tactics->casts.monitor, 0);
    TRY(status);
    if (made.outcome == SORTIE_UNREACHABLE && !agent->ground.polygon.id && !agent->airborne)
        made.outcome = SORTIE_OFF_MESH;
    if (!note_whether_pending(tactics, run.situation, made.outcome == SORTIE_PENDING))
        return FAIL_MEMORY(error);
    made.candidate_count = queries->candidates.count;
    made.rays = (uint32_t)(count_rays(&tactics->casts) - rays_before);
    *choice = made;
    tell_watchers(tactics, agent, began, choice);
    return SORTIE_OK;
}
