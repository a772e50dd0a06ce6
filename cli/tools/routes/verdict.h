// How routes differ from their baseline, and the files that say so.
#ifndef SORTIE_TOOLS_ROUTES_VERDICT_H
#define SORTIE_TOOLS_ROUTES_VERDICT_H

#include "tools/routes/baseline.h"

typedef struct Verdict {
    const Survey *survey; // the baseline's
    const KeptRoute *before, *after;
    char *name;
    char *change;  // in words; null if there is none
    char *picture; // its file, if one was drawn
    double shift;  // the greatest, in metres; zero unless there is a line both before and after
    sortie_vec3 where;
} Verdict;

typedef LIST(Verdict) Verdicts;

double course_length(const Course *course);
Verdict verdict_make(const Survey *survey, const KeptRoute *before, const KeptRoute *after, double tolerance);
size_t verdicts_count_changes(const Verdicts *verdicts);
void verdicts_release(Verdicts *verdicts);

// Such as "yard.map (radius 0.4, height 1.8)". Release with free().
char *survey_title(const Survey *survey);

// Draws the route before and after, on the map as it is now.
bool verdict_draw(Verdict *verdict, const sortie_map *map, const char *folder, size_t number, Failure *failure);

bool verdicts_write_junit(const Verdicts *verdicts, const char *path, Failure *failure);

typedef enum Webhook { WEBHOOK_SLACK, WEBHOOK_TEAMS } Webhook;
bool verdicts_write_message(const Verdicts *verdicts, Webhook webhook, const char *path, Failure *failure);

#endif
