// `routes record` and `routes check`.
#include "command.h"

#include "tools/routes/verdict.h"
#include "tools/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 20, USUAL_MOST_PICTURES = 10 };
static const double usual_tolerance = 0.001;

static bool open_survey_map(Invocation *invocation, const Survey *survey, MapOptions options, MapSource *source) {
    const char *path = invocation->operands[survey->map_number - 1];
    if (survey->resized)
        options.body = survey->body;
    return invocation_open_map(invocation, path, &options, source) &&
           (source->baked || !survey->resized ||
            REFUSE(&invocation->failure, "%s: is baked for one body already; other sizes need its level", path));
}

typedef struct RecordArguments {
    const char *output;
    bool places;
    TextList bodies;
    MapOptions map;
    Baseline baseline;
    Routes pairs;
} RecordArguments;

static const Option record_options[] = {
    {"output", "BASELINE", OPTION_TEXT, offsetof(RecordArguments, output), "the file to write", 0, 0},
    {"places", NULL, OPTION_SWITCH, offsetof(RecordArguments, places), "from each named place to each other", 0, 0},
    {"body", "RADIUS,HEIGHT", OPTION_TEXTS, offsetof(RecordArguments, bodies), "bake each level for this size too", 0,
     0},
    {0},
};

static bool plan_surveys(const Invocation *invocation, RecordArguments *arguments, Failure *failure) {
    for (uint32_t number = 1; number <= (uint32_t)invocation->operand_count; number++) {
        const char *path = invocation->operands[number - 1];
        if (!output_check(arguments->output, path, failure))
            return false;
        for (size_t size = 0; size <= arguments->bodies.count; size++) {
            Survey survey = {.map_number = number, .resized = size > 0, .body = arguments->map.body};
            double body[2] = {0};
            if (survey.resized && !text_parse_numbers(arguments->bodies.items[size - 1], body, 2))
                return REFUSE(failure, "--body: \"%s\" is not RADIUS,HEIGHT", arguments->bodies.items[size - 1]);
            survey.body.radius = (float)body[0];
            survey.body.height = (float)body[1];
            survey.map_name = memory_copy_text(file_name_of(path));
            LIST_APPEND(arguments->baseline.surveys, survey);
        }
    }
    return true;
}

static bool record_survey(Invocation *invocation, const RecordArguments *arguments, Survey *survey) {
    Failure *failure = &invocation->failure;
    MapSource source = {0};
    bool done = open_survey_map(invocation, survey, arguments->map, &source);
    for (size_t index = 0; index < arguments->pairs.count; index++)
        survey_add_route(survey, &(RouteEnd){NULL, arguments->pairs.items[index].from},
                         &(RouteEnd){NULL, arguments->pairs.items[index].to});
    if (done && arguments->places)
        survey_add_places(survey, source.map);
    done = done &&
           (survey->routes.count > 0 || REFUSE(failure, "%s: has fewer than two named places", survey->map_name)) &&
           survey_walk(survey, source.map, &arguments->baseline.search, failure);
    map_source_close(&source);
    return done;
}

static void report_record(const Invocation *invocation, const RecordArguments *arguments) {
    json_int_t count = 0, complete = 0;
    for (size_t index = 0; index < arguments->baseline.surveys.count; index++) {
        const Survey *survey = &arguments->baseline.surveys.items[index];
        for (size_t route = 0; route < survey->routes.count; route++, count++)
            complete += survey->routes.items[route].course.outcome == sortie_outcome_get_name(SORTIE_COMPLETE);
    }
    if (invocation->json)
        print_json(json_pack("{sI sI}", "routes", count, "complete", complete));
    else
        printf("Wrote %s: %lld routes, of which %lld are complete.\n", arguments->output, count, complete);
}

static bool record(Invocation *invocation, RecordArguments *arguments) {
    Failure *failure = &invocation->failure;
    Baseline *baseline = &arguments->baseline;
    if (!arguments->output)
        return REFUSE(failure, "routes record needs -o BASELINE, the file to write");
    if (!routes_read(&baseline->search, &arguments->pairs, failure) || !plan_surveys(invocation, arguments, failure) ||
        !output_check(arguments->output, baseline->search.pairs, failure))
        return false;
    if (arguments->pairs.count == 0 && !arguments->places)
        return REFUSE(failure, "routes record needs --pairs, --places, or --from and --to");
    for (size_t index = 0; index < baseline->surveys.count; index++)
        if (!record_survey(invocation, arguments, &baseline->surveys.items[index]))
            return false;
    if (!baseline_write(baseline, arguments->output, failure))
        return false;
    report_record(invocation, arguments);
    return true;
}

static bool run_record(Invocation *invocation) {
    RecordArguments arguments = {.map = map_options_default()};
    const OptionGroup groups[] = {{"Baseline", record_options, &arguments},
                                  {"Paths", route_option_table, &arguments.baseline.search},
                                  map_option_group(&arguments.map),
                                  {0}};
    bool done = invocation_parse(invocation, groups) && record(invocation, &arguments);
    text_list_release(&arguments.bodies);
    map_options_release(&arguments.map);
    baseline_release(&arguments.baseline);
    routes_release(&arguments.pairs);
    return done;
}

typedef struct Check {
    double tolerance;
    const char *junit, *pictures, *slack, *teams;
    uint32_t most_pictures, pictures_drawn;
    MapOptions map;
    Baseline before, after;
    Verdicts verdicts;
} Check;

static const Option check_options[] = {
    {"tolerance", "METRES", OPTION_DOUBLE, offsetof(Check, tolerance), "how far a route may move", 0, 1e6},
    {"junit", "FILE.xml", OPTION_TEXT, offsetof(Check, junit), "write a test case for each route", 0, 0},
    {"pictures", "FOLDER", OPTION_TEXT, offsetof(Check, pictures), "draw changed routes, before and after", 0, 0},
    {"most-pictures", "N", OPTION_COUNT, offsetof(Check, most_pictures), "how many to draw at most", 1, 1e6},
    {"slack", "FILE.json", OPTION_TEXT, offsetof(Check, slack), "write a message to post to a Slack webhook", 0, 0},
    {"teams", "FILE.json", OPTION_TEXT, offsetof(Check, teams), "the same for a Teams webhook", 0, 0},
    {0},
};

static bool judge(Check *check, const Survey *before, const Survey *after, const sortie_map *map, Failure *failure) {
    if (fabsf(after->body.radius - before->body.radius) + fabsf(after->body.height - before->body.height) > 1e-4F)
        print_warning("%s was recorded with radius %g and height %g, and is checked with %g and %g", before->map_name,
                      before->body.radius, before->body.height, after->body.radius, after->body.height);
    for (size_t index = 0; index < before->routes.count; index++) {
        LIST_APPEND(check->verdicts,
                    verdict_make(before, &before->routes.items[index], &after->routes.items[index], check->tolerance));
        Verdict *verdict = &check->verdicts.items[check->verdicts.count - 1];
        if (verdict->change && check->pictures && check->pictures_drawn++ < check->most_pictures &&
            !verdict_draw(verdict, map, check->pictures, check->verdicts.count, failure))
            return false;
    }
    return true;
}

static bool check_survey(Invocation *invocation, Check *check, const Survey *before) {
    LIST_APPEND(check->after.surveys, (Survey){0});
    Survey *after = &check->after.surveys.items[check->after.surveys.count - 1];
    for (size_t index = 0; index < before->routes.count; index++)
        survey_add_route(after, &before->routes.items[index].from, &before->routes.items[index].to);
    MapSource source = {0};
    bool done = open_survey_map(invocation, before, check->map, &source) &&
                survey_walk(after, source.map, &check->before.search, &invocation->failure) &&
                judge(check, before, after, source.map, &invocation->failure);
    map_source_close(&source);
    return done;
}

static json_t *json_of_course(const Course *course) {
    return json_pack("{ss so}", "status", course->outcome, "length", json_of_number(course_length(course)));
}

static void print_verdicts_as_json(const Verdicts *verdicts) {
    json_t *changes = json_array();
    for (const Verdict *verdict = verdicts->items; verdict && verdict < verdicts->items + verdicts->count; verdict++)
        if (verdict->change)
            json_array_append_new(
                changes, json_pack("{ss so ss ss so so so so* so*}", "map", verdict->survey->map_name, "radius",
                                   json_of_number(verdict->survey->body.radius), "route", verdict->name, "change",
                                   verdict->change, "before", json_of_course(&verdict->before->course), "after",
                                   json_of_course(&verdict->after->course), "shift", json_of_number(verdict->shift),
                                   "where", verdict->shift > 0 ? json_of_position(verdict->where) : NULL, "picture",
                                   json_string(verdict->picture)));
    print_json(json_pack("{sI sI so}", "routes", (json_int_t)verdicts->count, "changed",
                         (json_int_t)verdicts_count_changes(verdicts), "changes", changes));
}

static void print_verdicts(const Verdicts *verdicts) {
    size_t changed = 0;
    for (const Verdict *verdict = verdicts->items; verdict && verdict < verdicts->items + verdicts->count; verdict++) {
        if (!verdict->change || changed++ >= MOST_LISTED)
            continue;
        char *title = survey_title(verdict->survey);
        printf("%s: %s: %s\n", title, verdict->name, verdict->change);
        if (verdict->picture)
            printf("  see %s\n", verdict->picture);
        free(title);
    }
    if (changed > MOST_LISTED)
        printf("and %zu more; --json lists them all\n", changed - MOST_LISTED);
    printf("%zu of %zu routes changed.\n", changed, verdicts->count);
}

static bool prepare_check(Invocation *invocation, Check *check) {
    Failure *failure = &invocation->failure;
    uint32_t given = (uint32_t)invocation->operand_count - 1;
    const char *path = invocation->operands[given], *outputs[] = {check->junit, check->slack, check->teams};
    if (!baseline_read(path, &check->before, failure))
        return false;
    uint32_t recorded = check->before.surveys.items[check->before.surveys.count - 1].map_number;
    if (recorded != given)
        return REFUSE(failure, "%s: was recorded on %u maps, not %u; give them in the same order", path, recorded,
                      given);
    if (check->pictures && !folder_make(check->pictures, failure))
        return false;
    for (size_t index = 0; index < sizeof outputs / sizeof *outputs; index++)
        for (uint32_t input = 0; outputs[index] && input <= given; input++)
            if (!output_check(outputs[index], invocation->operands[input], failure))
                return false;
    return true;
}

static bool check_routes(Invocation *invocation, Check *check) {
    Failure *failure = &invocation->failure;
    const Verdicts *verdicts = &check->verdicts;
    check->map.allow_empty = true;
    bool done = prepare_check(invocation, check);
    for (size_t index = 0; done && index < check->before.surveys.count; index++)
        done = check_survey(invocation, check, &check->before.surveys.items[index]);
    done = done && (!check->junit || verdicts_write_junit(verdicts, check->junit, failure)) &&
           (!check->slack || verdicts_write_message(verdicts, WEBHOOK_SLACK, check->slack, failure)) &&
           (!check->teams || verdicts_write_message(verdicts, WEBHOOK_TEAMS, check->teams, failure));
    if (done)
        (invocation->json ? print_verdicts_as_json : print_verdicts)(verdicts);
    invocation->found_difference = verdicts_count_changes(verdicts) > 0;
    return done;
}

static bool run_check(Invocation *invocation) {
    Check check = {.tolerance = usual_tolerance, .most_pictures = USUAL_MOST_PICTURES, .map = map_options_default()};
    const OptionGroup groups[] = {{"Checking", check_options, &check}, map_option_group(&check.map), {0}};
    bool done = invocation_parse(invocation, groups) && check_routes(invocation, &check);
    verdicts_release(&check.verdicts);
    baseline_release(&check.before);
    baseline_release(&check.after);
    map_options_release(&check.map);
    return done;
}

static const Command record_command = {
    .name = "routes record",
    .synopsis = "MAP... (--pairs FILE.csv | --places) -o BASELINE",
    .summary = "Save routes as text, for `routes check` to compare with.",
    .least_operands = 1,
    .most_operands = MAX_OPERANDS - 1,
    .run = run_record,
};

static const Command check_command = {
    .name = "routes check",
    .synopsis = "MAP... BASELINE",
    .summary = "Find the routes that have moved or changed their outcome. The exit status is 1 if there are any.",
    .details = "Give the maps, and the flags that bake them, as they were given to `routes record`.",
    .least_operands = 2,
    .most_operands = MAX_OPERANDS,
    .run = run_check,
};

static bool run_routes(Invocation *invocation) {
    const char *verb = invocation->argument_count > 1 ? invocation->arguments[1] : "";
    if (strcmp(verb, "record") != 0 && strcmp(verb, "check") != 0)
        return invocation_parse(invocation, &(OptionGroup){0}) &&
               REFUSE(&invocation->failure, "usage: sortie routes %s", routes_command.synopsis);
    invocation->command = strcmp(verb, "record") == 0 ? &record_command : &check_command;
    invocation->arguments++;
    invocation->argument_count--;
    return invocation->command->run(invocation);
}

const Command routes_command = {
    .name = "routes",
    .synopsis = "(record MAP... -o BASELINE | check MAP... BASELINE)",
    .summary = "Record routes, and find those that a change to a level has moved.",
    .details = "`sortie routes record --help` and `sortie routes check --help` list the flags.",
    .run = run_routes,
    .verbs = (const Command *const[]){&record_command, &check_command, NULL},
};
