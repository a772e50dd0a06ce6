#include "query_report.h"

#include "tools/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct QueryArguments {
    SceneOptions scene;
    OptionalPosition prefer, rival;
    uint32_t rows;
    const char *save, *check;
    MapOptions map;
} QueryArguments;

#define FIELD(name) offsetof(QueryArguments, name)
static const Option query_options[] = {
    {"rows", "N", OPTION_COUNT, FIELD(rows), "how many candidates to list, best first", 0, 1e6},
    {"rival", "X,Y,Z", OPTION_POSITION, FIELD(rival), "explain why this spot lost; by default, the runner-up", 0, 0},
    {"prefer", "X,Y,Z", OPTION_POSITION, FIELD(prefer), "the spot that ought to beat the rival; by default, the choice",
     0, 0},
    {"save", "FILE.yaml", OPTION_TEXT, FIELD(save), "add this scene and that preference to a file of examples", 0, 0},
    {"check", "FILE.yaml", OPTION_TEXT, FIELD(check), "run a file of examples; the status is 1 if any fails", 0, 0},
    {0},
};

static void write_position(FILE *stream, const char *lead, sortie_vec3 at) {
    fprintf(stream, "%s[%.12g, %.12g, %.12g]", lead, at.x, at.y, at.z);
}

static void write_positions(FILE *stream, const char *key, const sortie_vec3 *positions, uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        write_position(stream, index == 0 ? key : ", ", positions[index]);
    fputs(count > 0 ? "]" : "", stream);
}

static void write_example(FILE *stream, const QueryExample *example) {
    const QueryScene *scene = &example->scene, usual = query_scene_default();
    json_t *name = json_string(scene->query);
    fputs("{query: ", stream);
    json_dumpf(name, stream, JSON_ENCODE_ANY);
    json_decref(name);
    write_position(stream, ", npc: ", scene->npc);
    if (scene->has_target)
        write_position(stream, scene->crouching ? ", crouching: true, target: " : ", target: ", scene->target);
    if (scene->has_point)
        write_position(stream, ", point: ", scene->point);
    if (scene->zone.form != SORTIE_REGION_NONE) {
        write_position(stream, ", zone: ", scene->zone.centre);
        fprintf(stream, ", zone_radius: %.12g", scene->zone.size.x / 2);
    }
    if (scene->least_range != usual.least_range || scene->most_range != usual.most_range)
        fprintf(stream, ", least_range: %g, most_range: %g", scene->least_range, scene->most_range);
    write_positions(stream, ", allies: [", scene->allies, scene->ally_count);
    write_positions(stream, ", candidates: [", scene->candidates, scene->candidate_count);
    write_position(stream, ", prefer: ", example->prefer);
    write_position(stream, ", rival: ", example->rival);
    fputs("}\n", stream);
}

// Call config_free on the document even if this fails.
static bool read_examples(const char *path, const char *text, const MapSource *source, ConfigDocument *document,
                          QueryExamples *examples, Failure *failure) {
    bool parsed = config_parse(document, path, text, strlen(text));
    document->level = sortie_map_get_geometry(source->map);
    return (parsed && config_read_examples(document, examples)) || REFUSE(failure, "%s", document->message);
}

// What comes before the dash of the file's first item.
static int find_indent(const char *text) {
    for (const char *line = strchr(text, '\n'); line; line = strchr(line + 1, '\n'))
        if (line[1 + strspn(line + 1, " ")] == '-' && line[2 + strspn(line + 1, " ")] != '-')
            return (int)strspn(line + 1, " ");
    return 2;
}

// The file keeps its comments, and is left alone unless it still reads as examples afterwards.
static bool save_example(const char *path, const QueryExample *example, const MapSource *source, Failure *failure) {
    FileBytes old = {0};
    if (access(path, F_OK) == 0 && !text_read_yaml(path, &old, failure))
        return false;
    const char *before = old.data ? old.data : "examples:\n";
    TextStream stream;
    text_stream_open(&stream);
    fprintf(stream.stream, "%s%s%*s- ", before, before[0] && before[strlen(before) - 1] == '\n' ? "" : "\n",
            find_indent(before), "");
    write_example(stream.stream, example);
    char *text = text_stream_close(&stream);
    ConfigDocument document;
    QueryExamples examples;
    bool saved =
        (read_examples(path, text, source, &document, &examples, failure) || REFUSE_WITHIN(failure, "--save")) &&
        file_write(path, text, strlen(text), failure);
    config_free(&document);
    free(text);
    free(old.data);
    return saved;
}

static bool explain(Invocation *invocation, const QueryArguments *arguments, const QueryScene *scene,
                    Inquiry *inquiry) {
    Failure *failure = &invocation->failure;
    if (!inquiry_run(inquiry, scene, failure))
        return false;
    uint32_t choice = inquiry->choice.candidate;
    uint32_t favourite = arguments->prefer.given ? inquiry_find(inquiry, arguments->prefer.value) : choice;
    uint32_t rival = arguments->rival.given ? inquiry_find(inquiry, arguments->rival.value)
                     : favourite != choice  ? choice
                                            : inquiry_find_runner_up(inquiry);
    bool contested =
        arguments->prefer.given || (choice != NO_CANDIDATE && (arguments->rival.given || rival != NO_CANDIDATE));
    Contest contest = contest_judge(inquiry, favourite, rival);
    QueryExample example = {*scene, arguments->prefer.value, arguments->rival.value, NULL, NULL};
    if (arguments->save && !save_example(arguments->save, &example, inquiry->source, failure))
        return false;
    if (invocation->json) {
        json_t *result = inquiry_to_json(inquiry);
        json_object_set_new(result, "comparison", contested ? contest_to_json(inquiry, &contest) : json_null());
        print_json(result);
        return true;
    }
    inquiry_print(inquiry, arguments->rows);
    if (contested)
        contest_print(inquiry, &contest, "");
    if (arguments->save)
        printf("Saved in %s as an example, which %s.\n", arguments->save,
               contest.holds ? "holds" : "does not hold yet");
    return true;
}

static bool check_example(Invocation *invocation, Inquiry *inquiry, const QueryExample *example, json_t *results,
                          uint32_t *failed) {
    if (!inquiry_run(inquiry, &example->scene, &invocation->failure))
        return REFUSE_WITHIN(&invocation->failure, "%.*s", (int)(strlen(example->origin) - strlen(": ")),
                             example->origin);
    Contest contest =
        contest_judge(inquiry, inquiry_find(inquiry, example->prefer), inquiry_find(inquiry, example->rival));
    json_t *result = contest_to_json(inquiry, &contest);
    json_object_update_new(result, json_pack("{ss? ss}", "name", example->name, "query", example->scene.query));
    json_array_append_new(results, result);
    *failed += !contest.holds;
    if (!contest.holds && !invocation->json) {
        printf("%s%s does not hold.\n", example->origin, example->name ? example->name : "this");
        contest_print(inquiry, &contest, "  ");
    }
    return true;
}

static bool check(Invocation *invocation, const char *path, Inquiry *inquiry) {
    FileBytes text;
    if (!text_read_yaml(path, &text, &invocation->failure))
        return false;
    ConfigDocument document;
    QueryExamples examples = {0};
    json_t *results = json_array();
    uint32_t failed = 0;
    bool done = read_examples(path, text.data, inquiry->source, &document, &examples, &invocation->failure);
    for (uint32_t index = 0; done && index < examples.count; index++)
        done = check_example(invocation, inquiry, &examples.items[index], results, &failed);
    if (done && invocation->json)
        print_json(json_pack("{sI sO}", "failed", (json_int_t)failed, "examples", results));
    else if (done)
        printf("%u of %u examples hold.\n", examples.count - failed, examples.count);
    invocation->found_difference = failed > 0;
    json_decref(results);
    config_free(&document);
    free(text.data);
    return done;
}

static bool check_arguments(const QueryArguments *arguments, const char *input, QueryScene *scene, Failure *failure) {
    if (arguments->check)
        return !(arguments->scene.query || arguments->scene.npc.given || arguments->save || arguments->prefer.given ||
                 arguments->rival.given) ||
               REFUSE(failure, "--check takes its scenes from the file, and goes with no other flag of a query");
    if (arguments->save && !(arguments->prefer.given && arguments->rival.given))
        return REFUSE(failure,
                      "--save needs --prefer and --rival: the spot that ought to win, and the one that ought to lose");
    return scene_options_read(&arguments->scene, scene, failure) &&
           (!arguments->save || output_check(arguments->save, input, failure));
}

static bool run_query(Invocation *invocation) {
    QueryArguments arguments = {.scene = scene_options_default(), .rows = 10, .map = map_options_default()};
    const OptionGroup groups[] = {{"Scene", scene_option_table, &arguments.scene},
                                  {"Explaining and checking", query_options, &arguments},
                                  map_option_group(&arguments.map),
                                  {0}};
    Failure *failure = &invocation->failure;
    MapSource source = {0};
    Inquiry inquiry = {0};
    QueryScene scene = {0};
    bool done = invocation_parse(invocation, groups) &&
                check_arguments(&arguments, invocation->operands[0], &scene, failure) &&
                invocation_open_map(invocation, invocation->operands[0], &arguments.map, &source) &&
                inquiry_open(&inquiry, &source, failure) &&
                (arguments.check ? check(invocation, arguments.check, &inquiry)
                                 : explain(invocation, &arguments, &scene, &inquiry));
    inquiry_close(&inquiry);
    map_source_close(&source);
    map_options_release(&arguments.map);
    scene_options_release(&arguments.scene);
    return done;
}

const Command query_command = {
    .name = "query",
    .synopsis = "MAP --query NAME --npc X,Y,Z",
    .summary = "Choose a place to stand, and explain the choice.",
    .details =
        "Queries are those of fighters, of the level's markup and of --markup; see docs/queries.md. Each cell of the\n"
        "table is what a test measured, and in brackets its score. `sortie image` draws the same scene.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_query,
};
