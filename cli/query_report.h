// What `sortie query` says of a result, in words and as JSON.
#ifndef SORTIE_CLI_QUERY_REPORT_H
#define SORTIE_CLI_QUERY_REPORT_H

#include "command.h"

#include "tools/inquiry.h"

// One candidate held against another. Either may be NO_CANDIDATE, for a spot that has none.
typedef struct Contest {
    uint32_t favourite, rival;
    bool holds;             // the favourite would be chosen before the rival
    uint32_t winner, loser; // the same two, as they came out
    sortie_comparison comparison;
} Contest;

Contest contest_judge(const Inquiry *inquiry, uint32_t favourite, uint32_t rival);

// Each line starts with `indent`.
void contest_print(const Inquiry *inquiry, const Contest *contest, const char *indent);
json_t *contest_to_json(const Inquiry *inquiry, const Contest *contest);

// The best that lost, or failing that any other; NO_CANDIDATE if there is none.
uint32_t inquiry_find_runner_up(const Inquiry *inquiry);

void inquiry_print(const Inquiry *inquiry, uint32_t rows);
json_t *inquiry_to_json(const Inquiry *inquiry);

#endif
