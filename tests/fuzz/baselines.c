#include "formats/samples.h"
#include "fuzz/parser.h"
#include "support/check.h"
#include "tools/routes/verdict.h"

static const double tolerance = 0.01;

// As `sortie routes check` does.
static void check_survey(const Survey *before, const RouteOptions *search, const sortie_map *map) {
    Survey after = {0};
    for (size_t index = 0; index < before->routes.count; index++)
        survey_add_route(&after, &before->routes.items[index].from, &before->routes.items[index].to);
    Failure failure;
    Verdicts verdicts = {0};
    bool walked = survey_walk(&after, map, search, &failure);
    for (size_t index = 0; walked && index < before->routes.count; index++)
        LIST_APPEND(verdicts,
                    verdict_make(before, &before->routes.items[index], &after.routes.items[index], tolerance));
    require(verdicts_write_junit(&verdicts, "tried.xml", &failure) &&
                verdicts_write_message(&verdicts, WEBHOOK_SLACK, "tried.json", &failure),
            "%s", failure.message);
    verdicts_release(&verdicts);
    survey_release(&after);
}

static bool attempt(FileBytes bytes, Failure *failure) {
    require(file_write("tried.routes", bytes.data, bytes.size, failure), "%s", failure->message);
    Baseline baseline;
    bool read = baseline_read("tried.routes", &baseline, failure);
    sortie_map *map = read ? sample_load_map(NULL, "yard.map") : NULL;
    for (size_t index = 0; read && index < baseline.surveys.count; index++)
        check_survey(&baseline.surveys.items[index], &baseline.search, map);
    sortie_map_destroy(map);
    baseline_release(&baseline);
    return read;
}

static const char *const seeds[] = {"yard.routes", NULL};

const Parser baseline_parser = {.name = "baselines", .seeds = seeds, .is_text = true, .attempt = attempt};
