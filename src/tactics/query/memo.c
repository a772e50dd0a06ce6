#include "tactics/sketch.h"

enum { COLUMN_COUNT = 1 + 2 * SORTIE_QUERY_MAX_TESTS, MOST_RANKED = 64 };
static const double CANDIDATE_RADIUS = 0.2, WINNER_RADIUS = 0.7;

void srt_memo_take(Tactics *tactics, uint64_t agent, const sortie_choice *choice) {
    const sortie_host *host = tactics->crowd->host;
    const Queries *queries = &tactics->queries;
    Memo *memo = srt_registry_enter(host, &tactics->memos->by_agent, agent);
    if (!memo || !ARRAY_RESIZE(host, memo->candidates, queries->candidates.count)) {
        srt_memo_drop(host, tactics->memos, agent);
        return;
    }
    memo->serial = ++tactics->memos->count;
    memo->time = tactics->crowd->time;
    memo->choice = *choice;
    memcpy(memo->stages, queries->stages, sizeof memo->stages);
    if (memo->candidates.count > 0)
        memcpy(memo->candidates.items, queries->candidates.items, memo->candidates.count * sizeof(Candidate));
}

void srt_memo_drop(const sortie_host *host, Memos *memos, uint64_t agent) {
    Memo *memo = registry_get(&memos->by_agent, agent);
    if (memo)
        ARRAY_RELEASE(host, memo->candidates);
    srt_registry_remove(&memos->by_agent, agent);
}

void srt_memos_release(const sortie_host *host, Memos *memos) {
    for (uint32_t index = 0; index < memos->by_agent.count; index++)
        ARRAY_RELEASE(host, ((Memo *)registry_at(&memos->by_agent, index))->candidates);
    srt_registry_release(host, &memos->by_agent);
    memos->by_agent = registry_make(sizeof(Memo));
}

static const char *name_of(const sortie_test *test) {
    return test->name[0] ? test->name : sortie_measure_get_name(test->measure);
}

// The total, then what each test measured and the score that it gave for that.
static void name_columns(const Query *query, sortie_sketch *sketch) {
    static const char suffix[] = " score";
    char scores[SORTIE_QUERY_MAX_TESTS][SORTIE_NAME_SIZE + sizeof suffix];
    const char *names[COLUMN_COUNT] = {"score"};
    for (uint32_t test = 0; test < query->settings.test_count; test++) {
        const char *name = name_of(&query->tests[test]);
        size_t length = strlen(name);
        memcpy(scores[test], name, length + 1);
        memcpy(scores[test] + length, suffix, sizeof suffix);
        names[1 + 2 * test] = name;
        names[2 + 2 * test] = scores[test];
    }
    srt_sketch_columns(sketch, names, 1 + 2 * query->settings.test_count);
}

static void sketch_candidate(const Query *query, const Candidate *candidate, bool won, double best,
                             sortie_sketch *sketch) {
    static const char *const fates[] = {[-SORTIE_CANDIDATE_PASSED] = "passed",
                                        [-SORTIE_CANDIDATE_UNREACHABLE] = "unreachable",
                                        [-SORTIE_CANDIDATE_CLAIMED] = "claimed",
                                        [-SORTIE_CANDIDATE_OUTSCORED] = "outscored"};
    int fate = (int)candidate->rejected_by;
    bool scored = fate == SORTIE_CANDIDATE_PASSED || fate == SORTIE_CANDIDATE_OUTSCORED;
    float row[COLUMN_COUNT] = {scored ? (float)srt_candidate_score(query, candidate) : NO_VALUE};
    for (uint32_t test = 0; test < query->settings.test_count; test++) {
        bool tested = candidate_was_tested(candidate, test), scores = tested && query->tests[test].curve_count > 0;
        row[1 + 2 * test] = tested ? candidate->values[test] : NO_VALUE;
        row[2 + 2 * test] = scores ? (float)srt_test_score(&query->tests[test], candidate->values[test]) : NO_VALUE;
    }
    uint32_t colour = scored ? srt_colour_of_merit(best > 0 ? row[0] / best : 0) : colour_faded(COLOUR_GREY, 0.6);
    srt_sketch_dot(sketch, candidate->place.position, CANDIDATE_RADIUS, colour, NULL);
    if (fate >= 0 && (uint32_t)fate < query->settings.test_count)
        sortie_sketch_add_word(sketch, "failed", name_of(&query->tests[fate]));
    else
        sortie_sketch_add_word(sketch, "fate", won ? "chosen" : NAME_AT(fates, -fate));
    srt_sketch_row(sketch, row);
}

// Those that are out of the running come last.
static double merit_of(const Candidate *candidate) {
    bool scored =
        candidate->rejected_by == SORTIE_CANDIDATE_PASSED || candidate->rejected_by == SORTIE_CANDIDATE_OUTSCORED;
    return scored ? candidate->score : -1;
}

// The least merit among the `most` best, and how many of those have just that.
static double find_cut(const Memo *memo, uint32_t most, uint32_t *ties) {
    *ties = UINT32_MAX;
    if (most > MOST_RANKED || most >= memo->candidates.count)
        return -1;
    double best[MOST_RANKED + 2] = {INFINITY}; // descending, from 1
    for (uint32_t place = 1; place <= most; place++)
        best[place] = -INFINITY;
    for (uint32_t index = 0; index < memo->candidates.count; index++) {
        double merit = merit_of(&memo->candidates.items[index]);
        uint32_t place = most;
        for (; merit > best[place]; place--)
            best[place + 1] = best[place];
        best[place + 1] = merit;
    }
    for (*ties = 0; *ties < most && best[most - *ties] == best[most];)
        ++*ties;
    return best[most];
}

// A query may have been defined anew since, and then its candidates are shown by the new tests.
void srt_memo_sketch(const Tactics *tactics, uint64_t agent, sortie_sketch *sketch) {
    const Memo *memo = tactics->memos ? registry_get(&tactics->memos->by_agent, agent) : NULL;
    const Query *query = memo ? registry_get(&tactics->queries.definitions, memo->stages[0]) : NULL;
    if (!query || !sortie_sketch_open_layer(sketch, "query", memo->serial))
        return;
    sortie_sketch_add_word(sketch, "name", query->settings.name);
    sortie_sketch_add_word(sketch, "outcome", sortie_outcome_get_name(memo->choice.outcome));
    sortie_sketch_add_number(sketch, "asked at", memo->time);
    sortie_sketch_add_number(sketch, "rays", memo->choice.rays);
    sortie_sketch_add_number(sketch, "candidates", memo->candidates.count);
    uint32_t ties;
    double cut = find_cut(memo, sketch_is_recorded(sketch) ? sketch->most_candidates : UINT32_MAX, &ties);
    for (uint32_t index = 0; index < memo->candidates.count; index++) {
        const Candidate *candidate = &memo->candidates.items[index];
        if (index == 0 || candidate->stage != candidate[-1].stage) {
            query = registry_get(&tactics->queries.definitions, memo->stages[candidate->stage]);
            if (!query)
                return;
            name_columns(query, sketch);
        }
        bool won = index == memo->choice.candidate, is_tie = merit_of(candidate) == cut && ties > 0;
        ties -= is_tie;
        if (won || is_tie || merit_of(candidate) > cut)
            sketch_candidate(query, candidate, won, memo->choice.score, sketch);
    }
    if (memo->choice.candidate < memo->candidates.count)
        srt_sketch_circle(sketch, memo->choice.location.position, WINNER_RADIUS, COLOUR_GREEN, NULL);
}
