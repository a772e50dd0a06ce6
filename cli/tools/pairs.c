// The separator is not declared, so the file is read with each likely one, and the reading that gets furthest counts.
#include "tools/pairs.h"

#include "tools/text.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COORDINATE_COUNT = 6, MAX_FIELDS = 64, MAX_NAME_LENGTH = 15 };

static const char *const column_names[COORDINATE_COUNT] = {"fromx", "fromy", "fromz", "tox", "toy", "toz"};

typedef struct Reading {
    char separator;
    size_t line;
    char *fields[MAX_FIELDS]; // of the row being read
    size_t field_count;
    size_t columns[COORDINATE_COUNT];
    bool seen_point, seen_comma; // as decimal marks
    Pairs pairs;
    size_t numbers_read;
    bool failed;
    Failure failure;
} Reading;

static void take_field(void *text, size_t length, void *user) {
    Reading *reading = user;
    for (size_t index = 0; index < length; index++)
        reading->line += ((const char *)text)[index] == '\n';
    bool padding = length == 0 && reading->separator == ' ';
    if (!padding && reading->field_count < MAX_FIELDS)
        reading->fields[reading->field_count++] = memory_copy_text(length ? text : "");
}

// Such as #N/A or #DIV/0!.
static bool is_spreadsheet_error(const char *field) {
    return field[0] == '#' && isupper((unsigned char)field[1]) && !strpbrk(field, " abcdefghijklmnopqrstuvwxyz") &&
           strpbrk(field, "/!?");
}

static bool is_blank_or_comment(const Reading *reading) {
    for (size_t index = 0; index < reading->field_count; index++) {
        if (*reading->fields[index])
            return index == 0 && *reading->fields[0] == '#' && !is_spreadsheet_error(reading->fields[0]);
    }
    return true;
}

// "nan" counts, so that a first row of bad numbers is not passed over as a heading.
static bool looks_like_number(const char *field) {
    char *end = NULL;
    double number = strtod(field, &end);
    return (end != field && !*end) || is_spreadsheet_error(field) || text_parse_local_number(field, &number);
}

static bool is_heading(const Reading *reading) {
    size_t numbers = 0;
    for (size_t index = 0; index < reading->field_count; index++)
        numbers += looks_like_number(reading->fields[index]);
    return numbers < COORDINATE_COUNT / 2 && !looks_like_number(reading->fields[0]);
}

// "From X", "from_x" and "fromX (m)" are all "fromx".
static bool is_named(const char *field, const char *name) {
    char letters[MAX_NAME_LENGTH + 1] = {0};
    for (size_t count = 0; *field && *field != '(' && count < MAX_NAME_LENGTH; field++) {
        if (isalnum((unsigned char)*field))
            letters[count++] = (char)tolower((unsigned char)*field);
    }
    return strcmp(letters, name) == 0;
}

// A heading that names all six columns says where they are.
static void read_heading(Reading *reading) {
    size_t columns[COORDINATE_COUNT];
    for (size_t coordinate = 0; coordinate < COORDINATE_COUNT; coordinate++) {
        size_t column = 0;
        while (column < reading->field_count && !is_named(reading->fields[column], column_names[coordinate]))
            column++;
        if (column == reading->field_count)
            return;
        columns[coordinate] = column;
    }
    memcpy(reading->columns, columns, sizeof columns);
}

static bool read_coordinate(Reading *reading, size_t column, double *number) {
    Failure *failure = &reading->failure;
    if (column >= reading->field_count)
        return REFUSE(failure, "a pair takes six numbers, but the row ends after column %zu", reading->field_count);
    const char *field = reading->fields[column];
    if (!text_parse_local_number(field, number))
        return REFUSE(failure, "column %zu: \"%.60s\" is not a finite number", column + 1, field);
    if (fabs(*number) > SORTIE_MAX_COORDINATE)
        return REFUSE(failure, "column %zu: %s is too far from the origin", column + 1, field);
    reading->seen_point |= strchr(field, '.') != NULL;
    reading->seen_comma |= strchr(field, ',') != NULL;
    if (reading->seen_point && reading->seen_comma)
        return REFUSE(failure,
                      "column %zu: \"%s\": numbers have both points and commas; use one decimal mark, and "
                      "nothing between thousands",
                      column + 1, field);
    reading->numbers_read++;
    return true;
}

static bool read_pair(Reading *reading) {
    double numbers[COORDINATE_COUNT];
    for (size_t index = 0; index < COORDINATE_COUNT; index++) {
        if (!read_coordinate(reading, reading->columns[index], &numbers[index]))
            return REFUSE_WITHIN(&reading->failure, "line %zu", reading->line);
    }
    Pair pair = {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, NAN};
    size_t next = reading->columns[COORDINATE_COUNT - 1] + 1;
    if (next < reading->field_count && !text_parse_local_number(reading->fields[next], &pair.reference))
        pair.reference = NAN;
    LIST_APPEND(reading->pairs, pair);
    return true;
}

static void clear_row(Reading *reading) {
    while (reading->field_count)
        free(reading->fields[--reading->field_count]);
}

static void take_row(int terminator, void *user) {
    (void)terminator;
    Reading *reading = user;
    if (!reading->failed && !is_blank_or_comment(reading)) {
        if (reading->pairs.count == 0 && is_heading(reading))
            read_heading(reading);
        else
            reading->failed = !read_pair(reading);
    }
    clear_row(reading);
    reading->line++;
}

static Reading read_with(char separator, const FileBytes *text) {
    Reading reading = {.separator = separator, .line = 1, .columns = {0, 1, 2, 3, 4, 5}};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_parse(&parser, text->data, text->size, take_field, take_row, &reading);
    // Strict only now: a stray quote within a note is harmless, but an open one has swallowed the rows after it.
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, take_field, take_row, &reading) != 0 && !reading.failed) {
        failure_set(&reading.failure, "line %zu: a quote is never closed", reading.line);
        reading.failed = true;
    }
    clear_row(&reading);
    csv_free(&parser);
    return reading;
}

static Reading read_with_best_separator(const FileBytes *text) {
    Reading best = read_with(',', text);
    for (const char *separator = ";\t| "; *separator; separator++) {
        Reading other = read_with(*separator, text);
        bool better = other.numbers_read > best.numbers_read;
        free(better ? best.pairs.items : other.pairs.items);
        if (better)
            best = other;
    }
    return best;
}

bool pairs_read(const char *path, Pairs *pairs, Failure *failure) {
    *pairs = (Pairs){0};
    FileBytes text;
    if (!text_read(path, &text, failure))
        return false;
    Reading reading = read_with_best_separator(&text);
    free(text.data);
    if (reading.failed) {
        free(reading.pairs.items);
        return REFUSE(failure, "%s: %s", path, reading.failure.message);
    }
    *pairs = reading.pairs;
    return pairs->count > 0 || REFUSE(failure, "%s: no row holds the six numbers of a pair", path);
}
