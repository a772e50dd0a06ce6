// Turning measures into scores, and saying which of them decided.
#include "tactics/query/query.h"

double srt_test_score(const sortie_test *test, double value) {
    if (test->curve_count == 0)
        return 1;
    const sortie_curve_point *point = test->curve, *last = point + test->curve_count - 1;
    if (value <= point->value)
        return point->score;
    while (point < last && value >= point[1].value)
        point++;
    if (point == last)
        return last->score;
    return point->score + (point[1].score - point->score) * (value - point->value) / (point[1].value - point->value);
}

static double factor_of(const sortie_test *test, double score) {
    return 1 - test->weight * (1 - score);
}

double srt_query_combine(const Query *query, double total, const sortie_test *test, double score) {
    if (test->curve_count == 0)
        return total;
    return query->settings.adds ? total + test->weight * score : total * factor_of(test, score);
}

// Sums are shown as averages, so that both kinds of query score from 0 to 1.
static double scale_of(const Query *query) {
    double weights = 0;
    for (uint32_t i = 0; query->settings.adds && i < query->settings.test_count; i++)
        weights += query->tests[i].curve_count ? query->tests[i].weight : 0;
    return weights > 0 ? 1 / weights : 1;
}

double srt_candidate_score(const Query *query, const Candidate *candidate) {
    return candidate->score * candidate_bonus(query, candidate) * scale_of(query);
}

void srt_query_describe(const Queries *queries, const Candidate *candidate, sortie_candidate *description) {
    const Query *query = registry_get(&queries->definitions, queries->stages[candidate->stage]);
    *description = (sortie_candidate){.size = sizeof *description,
                                      .rejected_by = candidate->rejected_by,
                                      .position = candidate->place.position,
                                      .post = {candidate->post_id},
                                      .score = (float)srt_candidate_score(query, candidate),
                                      .stays = candidate->stays,
                                      .tested = candidate->tested};
    memcpy(description->query, query->settings.name, sizeof description->query);
    for (uint32_t i = 0; i < query->settings.test_count; i++) {
        if (!candidate_was_tested(candidate, i))
            continue;
        description->values[i] = candidate->values[i];
        description->scores[i] = (float)srt_test_score(&query->tests[i], candidate->values[i]);
    }
}

// A candidate's score is a straight line in any one weight: this gives it at a weight of 0, and its slope.
typedef struct Line {
    double start, slope;
} Line;

static Line line_in_weight(const Query *query, const Candidate *candidate, uint32_t test) {
    double rest = query_first_score(query), bonus = candidate_bonus(query, candidate);
    for (uint32_t i = 0; i < query->settings.test_count; i++)
        if (i != test && candidate_was_tested(candidate, i))
            rest = srt_query_combine(query, rest, &query->tests[i],
                                     srt_test_score(&query->tests[i], candidate->values[i]));
    double score = srt_test_score(&query->tests[test], candidate->values[test]);
    return (Line){rest * bonus, (query->settings.adds ? score : rest * (score - 1)) * bonus};
}

static double advantage_in(const Query *query, uint32_t test, const Candidate *winner, const Candidate *rival) {
    const sortie_test *own = &query->tests[test];
    double ours = srt_test_score(own, winner->values[test]), theirs = srt_test_score(own, rival->values[test]);
    if (query->settings.adds)
        return own->weight * (ours - theirs);
    return factor_of(own, ours) > 0 ? 1 - factor_of(own, theirs) / factor_of(own, ours) : 0;
}

void srt_query_compare(const Query *query, const Candidate *winner, const Candidate *rival,
                       sortie_comparison *comparison) {
    *comparison = (sortie_comparison){.size = sizeof *comparison, .deciding_test = rival->rejected_by};
    if (rival->rejected_by != SORTIE_CANDIDATE_PASSED)
        return;
    double most = 0;
    for (uint32_t i = 0; i < query->settings.test_count; i++) {
        if (!query->tests[i].curve_count || !candidate_was_tested(winner, i) || !candidate_was_tested(rival, i))
            continue;
        if (advantage_in(query, i, winner, rival) > most) {
            most = advantage_in(query, i, winner, rival);
            comparison->deciding_test = (int32_t)i;
        }
        Line ours = line_in_weight(query, winner, i), theirs = line_in_weight(query, rival, i);
        double tie = ours.slope != theirs.slope ? (theirs.start - ours.start) / (ours.slope - theirs.slope) : -1;
        if (tie >= 0 && tie <= (query->settings.adds ? 1e6 : 1) && ours.start + ours.slope * tie > 1e-12) {
            comparison->swaps |= UINT32_C(1) << i;
            comparison->tie_weights[i] = (float)tie;
        }
    }
}
