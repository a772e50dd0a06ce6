// Each line starts with a keyword and holds one fact, so that a route which moves shows in a diff as the points that
// moved. Names are JSON strings.
#include "tools/routes/baseline.h"

#include "tools/text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS_OF_A_METRE = 10000 };
static const char heading[] = "sortie-routes 1";
const char course_missing_place[] = "missing_place";

static double round_coordinate(double value) {
    return round(value * PARTS_OF_A_METRE) / PARTS_OF_A_METRE + 0.0;
}

sortie_vec3 baseline_round(sortie_vec3 position) {
    return (sortie_vec3){round_coordinate(position.x), round_coordinate(position.y), round_coordinate(position.z)};
}

static void write_name(FILE *stream, const char *name) {
    char *valid = text_copy_as_utf8(name);
    json_t *text = json_string(valid);
    fputc(' ', stream);
    json_dumpf(text, stream, JSON_ENCODE_ANY);
    json_decref(text);
    free(valid);
}

static void write_position(FILE *stream, sortie_vec3 position, const char *name) {
    fprintf(stream, " %.4f,%.4f,%.4f", position.x, position.y, position.z);
    if (name)
        write_name(stream, name);
}

static void write_search(FILE *stream, const RouteOptions *search) {
    for (const Option *option = route_option_table; option->name; option++) {
        const void *field = (const char *)search + option->offset;
        if (option->kind == OPTION_SWITCH && *(const bool *)field)
            fprintf(stream, "search %s\n", option->name);
        for (size_t index = 0; option->kind == OPTION_TEXTS && index < ((const TextList *)field)->count; index++) {
            fprintf(stream, "search %s", option->name);
            write_name(stream, ((const TextList *)field)->items[index]);
            fputc('\n', stream);
        }
    }
}

static void write_route(FILE *stream, const KeptRoute *route) {
    fputs("route", stream);
    write_position(stream, route->from.position, route->from.place);
    write_position(stream, route->to.position, route->to.place);
    fprintf(stream, " %s\n", route->course.outcome);
    for (size_t index = 0; index < route->course.points.count; index++) {
        fputs("  at", stream);
        write_position(stream, route->course.points.items[index].position, route->course.points.items[index].link);
        fputc('\n', stream);
    }
}

bool baseline_write(const Baseline *baseline, const char *path, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    fprintf(output.stream, "%s\n", heading);
    write_search(output.stream, &baseline->search);
    for (size_t index = 0; index < baseline->surveys.count; index++) {
        const Survey *survey = &baseline->surveys.items[index];
        fprintf(output.stream, "\nmap %u", survey->map_number);
        write_name(output.stream, survey->map_name);
        fprintf(output.stream, " %s %g,%g,%g,%g\n", survey->resized ? "resized" : "body", survey->body.radius,
                survey->body.height, survey->body.climb, survey->body.slope);
        for (size_t route = 0; route < survey->routes.count; route++)
            write_route(output.stream, &survey->routes.items[route]);
    }
    fputs("end\n", output.stream);
    return output_commit(&output, failure);
}

// Empty at the end of the line.
static const char *take_word(char **cursor) {
    char *word = *cursor + strspn(*cursor, " \t"), *end = word + strcspn(word, " \t");
    *cursor = end + (*end != 0);
    *end = 0;
    return word;
}

// Null if no name comes next.
static char *take_name(char **cursor) {
    *cursor += strspn(*cursor, " \t");
    json_error_t error;
    json_t *text = **cursor == '"' ? json_loads(*cursor, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error) : NULL;
    if (!text)
        return NULL;
    *cursor += error.position;
    char *name = memory_copy_text(json_string_value(text));
    json_decref(text);
    return name;
}

static bool take_position(char **cursor, sortie_vec3 *position, char **name, Failure *failure) {
    if (!text_parse_position(take_word(cursor), position, failure))
        return false;
    *name = take_name(cursor);
    return true;
}

static bool read_search(char **cursor, Baseline *baseline, Failure *failure) {
    const char *name = take_word(cursor);
    const Option *option = option_find(route_option_table, name);
    char *value = take_name(cursor);
    bool read = option && option->kind == (value ? OPTION_TEXTS : OPTION_SWITCH)
                    ? option_set(option, &baseline->search, value, failure)
                    : REFUSE(failure, "\"%s\" is not a flag of a search, or its value is wrong", name);
    free(value);
    return read;
}

static bool read_survey(char **cursor, Baseline *baseline, Failure *failure) {
    uint32_t last = baseline->surveys.count ? baseline->surveys.items[baseline->surveys.count - 1].map_number : 0;
    double number = 0, body[4];
    if (!text_parse_number(take_word(cursor), &number) || number < 1 || (number != last && number != last + 1))
        return REFUSE(failure, "maps must be numbered in order, from 1");
    LIST_APPEND(baseline->surveys, (Survey){.map_number = (uint32_t)number, .map_name = take_name(cursor)});
    Survey *survey = &baseline->surveys.items[baseline->surveys.count - 1];
    const char *kind = take_word(cursor);
    survey->resized = strcmp(kind, "resized") == 0;
    if (!survey->map_name || (!survey->resized && strcmp(kind, "body") != 0) ||
        !text_parse_numbers(take_word(cursor), body, 4))
        return REFUSE(failure, "expected: map NUMBER \"NAME\" body RADIUS,HEIGHT,CLIMB,SLOPE");
    survey->body = (sortie_body){(float)body[0], (float)body[1], (float)body[2], (float)body[3]};
    return true;
}

static bool read_route(char **cursor, Survey *survey, Failure *failure) {
    LIST_APPEND(survey->routes, (KeptRoute){0});
    KeptRoute *route = &survey->routes.items[survey->routes.count - 1];
    if (!take_position(cursor, &route->from.position, &route->from.place, failure) ||
        !take_position(cursor, &route->to.position, &route->to.place, failure))
        return false;
    const char *word = take_word(cursor);
    for (sortie_outcome outcome = SORTIE_COMPLETE; outcome <= SORTIE_OFF_MESH; outcome++)
        if (strcmp(word, sortie_outcome_get_name(outcome)) == 0)
            route->course.outcome = sortie_outcome_get_name(outcome);
    return route->course.outcome || REFUSE(failure, "\"%s\" is not the outcome of a route", word);
}

static bool read_point(char **cursor, Course *course, Failure *failure) {
    CoursePoint point;
    if (!take_position(cursor, &point.position, &point.link, failure))
        return false;
    LIST_APPEND(course->points, point);
    return true;
}

static bool read_entry(const char *keyword, char **cursor, Baseline *baseline, Failure *failure) {
    Survey *survey = baseline->surveys.count ? &baseline->surveys.items[baseline->surveys.count - 1] : NULL;
    if (strcmp(keyword, "search") == 0)
        return read_search(cursor, baseline, failure);
    if (strcmp(keyword, "map") == 0)
        return read_survey(cursor, baseline, failure);
    if (strcmp(keyword, "route") == 0 && survey)
        return read_route(cursor, survey, failure);
    if (strcmp(keyword, "at") == 0 && survey && survey->routes.count)
        return read_point(cursor, &survey->routes.items[survey->routes.count - 1].course, failure);
    return REFUSE(failure, "\"%.40s\" does not belong here", keyword);
}

static bool read_lines(char *cursor, Baseline *baseline, Failure *failure) {
    const char *first = text_take_line(&cursor);
    if (!first || strcmp(first, heading) != 0)
        return REFUSE(failure, "is not a baseline of this release: it must start with \"%s\"", heading);
    bool ended = false;
    size_t number = 2;
    for (char *line; (line = text_take_line(&cursor)); number++) {
        const char *keyword = take_word(&line);
        if (!*keyword || *keyword == '#')
            continue;
        if (ended)
            return REFUSE(failure, "line %zu: nothing may follow \"end\"", number);
        ended = strcmp(keyword, "end") == 0;
        if (!ended && !read_entry(keyword, &line, baseline, failure))
            return REFUSE_WITHIN(failure, "line %zu", number);
        if (*take_word(&line))
            return REFUSE(failure, "line %zu: there is too much on this line", number);
    }
    return (ended && baseline->surveys.count > 0) || REFUSE(failure, "is cut short");
}

bool baseline_read(const char *path, Baseline *baseline, Failure *failure) {
    *baseline = (Baseline){0};
    FileBytes text = {0};
    bool read = text_read(path, &text, failure) &&
                (read_lines(text.data, baseline, failure) || REFUSE_WITHIN(failure, "%s", path));
    free(text.data);
    return read;
}

void survey_release(Survey *survey) {
    for (size_t index = 0; index < survey->routes.count; index++) {
        KeptRoute *route = &survey->routes.items[index];
        for (size_t point = 0; point < route->course.points.count; point++)
            free(route->course.points.items[point].link);
        free(route->course.points.items);
        free(route->from.place);
        free(route->to.place);
    }
    free(survey->routes.items);
    free(survey->map_name);
    *survey = (Survey){0};
}

void baseline_release(Baseline *baseline) {
    for (size_t index = 0; index < baseline->surveys.count; index++)
        survey_release(&baseline->surveys.items[index]);
    free(baseline->surveys.items);
    route_options_release(&baseline->search);
    *baseline = (Baseline){0};
}

static char *name_end(const RouteEnd *end) {
    return end->place ? memory_copy_text(end->place)
                      : text_format("%.10g,%.10g,%.10g", end->position.x, end->position.y, end->position.z);
}

char *kept_route_name(const KeptRoute *route) {
    char *from = name_end(&route->from), *to = name_end(&route->to), *name = text_format("%s to %s", from, to);
    free(from);
    free(to);
    return name;
}
