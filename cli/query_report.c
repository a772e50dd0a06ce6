#include "query_report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POSITION_WIDTH = 22, LEAST_COLUMN = 13, OTHER_REJECTIONS = 4 };

static const double least_weight = 1e-6;

typedef struct Spelt {
    char text[64];
} Spelt;

static Spelt spell(sortie_vec3 at) {
    Spelt spelt;
    snprintf(spelt.text, sizeof spelt.text, "%.2f,%.2f,%.2f", at.x, at.y, at.z);
    return spelt;
}

static const sortie_candidate *candidate_at(const Inquiry *inquiry, uint32_t number) {
    return number == NO_CANDIDATE ? NULL : &inquiry->candidates.items[number];
}

static bool has_passed(const sortie_candidate *candidate) {
    return candidate && candidate->rejected_by == SORTIE_CANDIDATE_PASSED;
}

static bool was_tested(const sortie_candidate *candidate, uint32_t test) {
    return candidate->tested >> test & 1;
}

Contest contest_judge(const Inquiry *inquiry, uint32_t favourite, uint32_t rival) {
    const sortie_candidate *ours = candidate_at(inquiry, favourite), *theirs = candidate_at(inquiry, rival);
    bool holds = has_passed(ours) && favourite != rival &&
                 (!has_passed(theirs) || ours->score > theirs->score || favourite == inquiry->choice.candidate);
    Contest contest = {favourite, rival, holds, holds ? favourite : rival, holds ? rival : favourite, {0}};
    sortie_comparison_init(&contest.comparison);
    contest.comparison.deciding_test = -1;
    if (ours && theirs)
        sortie_query_compare(inquiry->world, contest.winner, contest.loser, &contest.comparison, NULL);
    return contest;
}

static void print_rejection(const Inquiry *inquiry, const sortie_candidate *candidate, const char *indent) {
    printf("%s%s is ", indent, spell(candidate->position).text);
    if (candidate->rejected_by < 0) {
        printf("rejected: %s.\n", inquiry_get_rejecter(inquiry, candidate));
        return;
    }
    const sortie_test *test = &inquiry->query.tests[candidate->rejected_by];
    float value = candidate->values[candidate->rejected_by];
    printf("rejected by %s: it measures %.3g, and the %s is %.3g.\n", test_get_name(test), value,
           value < test->least ? "least" : "most", value < test->least ? test->least : test->most);
}

static void print_swaps(const Inquiry *inquiry, const sortie_comparison *comparison, const char *indent) {
    for (uint32_t number = 0; number < inquiry->query.test_count; number++) {
        const sortie_test *test = &inquiry->query.tests[number];
        if (comparison->swaps >> number & 1 && comparison->tie_weights[number] < least_weight)
            printf("%sThey would tie without %s.\n", indent, test_get_name(test));
        else if (comparison->swaps >> number & 1)
            printf("%sThey would swap if the weight of %s, now %.3g, were %s %.3g.\n", indent, test_get_name(test),
                   test->weight, comparison->tie_weights[number] > test->weight ? "over" : "under",
                   comparison->tie_weights[number]);
    }
    if (!comparison->swaps)
        printf("%sNo one weight would swap them.\n", indent);
}

void contest_print(const Inquiry *inquiry, const Contest *contest, const char *indent) {
    const sortie_candidate *winner = candidate_at(inquiry, contest->winner),
                           *loser = candidate_at(inquiry, contest->loser);
    if (!loser || winner == loser) {
        printf("%s%s.\n", indent,
               loser            ? "Both spots are nearest to the same candidate"
               : contest->holds ? "No candidate lies near the rival"
                                : "No candidate lies near the preferred spot");
        return;
    }
    if (!has_passed(loser)) {
        print_rejection(inquiry, loser, indent);
        return;
    }
    printf("%s%s %s ", indent, spell(winner->position).text, winner->score > loser->score ? "beats" : "ties with");
    printf("%s, %.3f to %.3f", spell(loser->position).text, winner->score, loser->score);
    int32_t test = contest->comparison.deciding_test;
    if (test >= 0)
        printf(", most of all by %s: %.3g scores %.2f, and %.3g scores %.2f",
               test_get_name(&inquiry->query.tests[test]), winner->values[test], winner->scores[test],
               loser->values[test], loser->scores[test]);
    puts(winner->stays ? ". It has the bonus for staying." : ".");
    print_swaps(inquiry, &contest->comparison, indent);
}

static json_t *json_of_number_or_null(uint32_t number) {
    return number == NO_CANDIDATE ? json_null() : json_integer(number);
}

json_t *contest_to_json(const Inquiry *inquiry, const Contest *contest) {
    const sortie_comparison *comparison = &contest->comparison;
    json_t *swaps = json_array();
    for (uint32_t number = 0; number < inquiry->query.test_count; number++)
        if (comparison->swaps >> number & 1)
            json_array_append_new(swaps, json_pack("{ss so so}", "test", test_get_name(&inquiry->query.tests[number]),
                                                   "weight", json_of_number(inquiry->query.tests[number].weight),
                                                   "tie_weight", json_of_number(comparison->tie_weights[number])));
    int32_t test = comparison->deciding_test;
    return json_pack("{sb so so ss? so}", "holds", contest->holds, "winner", json_of_number_or_null(contest->winner),
                     "loser", json_of_number_or_null(contest->loser), "deciding_test",
                     test >= 0 ? test_get_name(&inquiry->query.tests[test]) : NULL, "swaps", swaps);
}

typedef struct Rank {
    double merit;
    uint32_t number;
} Rank;

static int compare_ranks(const void *first, const void *second) {
    const Rank *a = first, *b = second;
    return a->merit != b->merit ? (a->merit < b->merit ? 1 : -1) : (a->number > b->number) - (a->number < b->number);
}

// The choice, the others that passed, and then the rejected, each by score. Release with free().
static Rank *rank_candidates(const Inquiry *inquiry, size_t *count) {
    static const double passing = 1e3; // more than any score
    *count = inquiry->candidates.count - inquiry->first;
    Rank *ranks = memory_allocate(*count + 1, sizeof *ranks);
    for (uint32_t index = 0; index < *count; index++) {
        uint32_t number = inquiry->first + index;
        const sortie_candidate *candidate = candidate_at(inquiry, number);
        int standing = has_passed(candidate) + (number == inquiry->choice.candidate) -
                       (candidate->rejected_by == SORTIE_CANDIDATE_UNREACHABLE);
        ranks[index] = (Rank){candidate->score + passing * standing, number};
    }
    qsort(ranks, *count, sizeof *ranks, compare_ranks);
    return ranks;
}

uint32_t inquiry_find_runner_up(const Inquiry *inquiry) {
    size_t count;
    Rank *ranks = rank_candidates(inquiry, &count);
    uint32_t second = count > 1 ? ranks[1].number : NO_CANDIDATE;
    free(ranks);
    return second;
}

static int column_width(const sortie_test *test) {
    return (int)fmax(LEAST_COLUMN, (double)strlen(test_get_name(test)));
}

static void print_row(const Inquiry *inquiry, const sortie_candidate *candidate) {
    printf("  %-*s %6.3f", POSITION_WIDTH, spell(candidate->position).text, candidate->score);
    for (uint32_t number = 0; number < inquiry->query.test_count; number++) {
        const sortie_test *test = &inquiry->query.tests[number];
        Spelt cell = {"-"};
        if (was_tested(candidate, number))
            snprintf(cell.text, sizeof cell.text, test->curve_count ? "%.3g (%.2f)" : "%.3g", candidate->values[number],
                     candidate->scores[number]);
        printf("  %*s", column_width(test), cell.text);
    }
    const char *rejecter = inquiry_get_rejecter(inquiry, candidate);
    printf("%s%s%s\n", candidate->stays ? "  stays" : "", rejecter ? "  rejected: " : "", rejecter ? rejecter : "");
}

static void print_table(const Inquiry *inquiry, uint32_t rows) {
    size_t count;
    Rank *ranks = rank_candidates(inquiry, &count);
    printf("  %-*s %6s", POSITION_WIDTH, "position", "score");
    for (uint32_t number = 0; number < inquiry->query.test_count; number++)
        printf("  %*s", column_width(&inquiry->query.tests[number]), test_get_name(&inquiry->query.tests[number]));
    putchar('\n');
    for (size_t row = 0; row < count && row < rows; row++)
        print_row(inquiry, candidate_at(inquiry, ranks[row].number));
    if (count > rows)
        printf("  and %zu more; --rows shows them\n", count - rows);
    free(ranks);
}

// Of the candidates from `first` on that belong to one query. Returns where the next query's begin.
static size_t print_tally(const Inquiry *inquiry, size_t first) {
    const sortie_candidate *candidates = inquiry->candidates.items;
    struct {
        size_t count;
        const char *name;
    } tallies[OTHER_REJECTIONS + SORTIE_QUERY_MAX_TESTS] = {{0}};
    size_t end = first;
    for (; end < inquiry->candidates.count && strcmp(candidates[end].query, candidates[first].query) == 0; end++) {
        tallies[OTHER_REJECTIONS + candidates[end].rejected_by].count++;
        tallies[OTHER_REJECTIONS + candidates[end].rejected_by].name = inquiry_get_rejecter(inquiry, &candidates[end]);
    }
    printf("%s: %zu of %zu candidates pass", candidates[first].query,
           tallies[OTHER_REJECTIONS + SORTIE_CANDIDATE_PASSED].count, end - first);
    const char *lead = ". Rejected: ";
    for (size_t index = 0; index < sizeof tallies / sizeof *tallies; index++) {
        if (!tallies[index].name)
            continue;
        printf("%s%s %zu", lead, tallies[index].name, tallies[index].count);
        lead = ", ";
    }
    puts(".");
    return end;
}

void inquiry_print(const Inquiry *inquiry, uint32_t rows) {
    for (size_t first = 0; first < inquiry->candidates.count;)
        first = print_tally(inquiry, first);
    const sortie_choice *choice = &inquiry->choice;
    if (choice->candidate == NO_CANDIDATE)
        printf("%s, so the NPC keeps its place.\n",
               choice->candidate_count ? "Nothing passes" : "There are no candidates");
    else
        printf("The choice is %s, with a score of %.3f, after %u rays.\n", spell(choice->location.position).text,
               choice->score, inquiry->rays);
    if (choice->candidate_count > 0 && rows > 0)
        print_table(inquiry, rows);
}

static json_t *json_of_candidate(const Inquiry *inquiry, const sortie_candidate *candidate) {
    sortie_query query;
    sortie_query_init(&query);
    sortie_query_get(inquiry->world, candidate->query, &query, NULL);
    json_t *tests = json_array();
    for (uint32_t number = 0; number < query.test_count; number++) {
        bool tested = was_tested(candidate, number);
        json_array_append_new(
            tests, json_pack("{ss so so}", "test", test_get_name(&query.tests[number]), "value",
                             tested ? json_of_number(candidate->values[number]) : json_null(), "score",
                             tested && query.tests[number].curve_count ? json_of_number(candidate->scores[number])
                                                                       : json_null()));
    }
    return json_pack("{ss so so sb ss? so}", "query", candidate->query, "position",
                     json_of_position(candidate->position), "score", json_of_number(candidate->score), "stays",
                     candidate->stays, "rejected_by", inquiry_get_rejecter(inquiry, candidate), "tests", tests);
}

json_t *inquiry_to_json(const Inquiry *inquiry) {
    const sortie_choice *choice = &inquiry->choice;
    json_t *candidates = json_array();
    for (size_t number = 0; number < inquiry->candidates.count; number++)
        json_array_append_new(candidates, json_of_candidate(inquiry, &inquiry->candidates.items[number]));
    return json_pack("{ss so so so sI so}", "status", sortie_outcome_get_name(choice->outcome), "position",
                     json_of_position(choice->location.position), "score", json_of_number(choice->score), "choice",
                     json_of_number_or_null(choice->candidate), "rays", (json_int_t)inquiry->rays, "candidates",
                     candidates);
}
