// Changes of the kind that get past a parser's first checks: a field takes another value, and the rest stays in place.
#include "fuzz/parser.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_CHANGES = 3, LONGEST_COPY = 32, FARTHEST_COPY = 256 };

#define PICK(random, choices) ((choices)[random_below(random, sizeof(choices) / sizeof *(choices))])

typedef struct Mutant {
    char *bytes;
    size_t size, capacity;
    Random *random;
} Mutant;

static size_t pick_offset(const Mutant *mutant) {
    return random_below(mutant->random, (uint32_t)mutant->size);
}

static double change_real(Random *random, double value) {
    const double choices[] = {0,   -value, value + 1, value - 0.01, value * 2, value * 1000, 1e-30,   1e-5,   1e3,
                              1e5, 9e6,    -9e6,      3e9,          -1e20,     FLT_MAX,      DBL_MAX, -1e300, NAN};
    return PICK(random, choices);
}

static uint32_t change_whole(Random *random, uint32_t value) {
    const uint32_t choices[] = {0,   1,   2,          3,          value + 1,  value - 1, value * 2,  value ^ 32,
                                255, 256, UINT16_MAX, 0x10000000, 0x80000000, INT32_MAX, UINT32_MAX, UINT32_MAX - 1};
    return PICK(random, choices);
}

static bool is_likely_real(double value) {
    return fabs(value) > 1e-3 && fabs(value) < 1e4;
}

static void change_double(Mutant *mutant) {
    double value;
    for (size_t offset = pick_offset(mutant); offset + sizeof value <= mutant->size; offset++) {
        memcpy(&value, mutant->bytes + offset, sizeof value);
        if (is_likely_real(value)) {
            value = change_real(mutant->random, value);
            memcpy(mutant->bytes + offset, &value, sizeof value);
            return;
        }
    }
}

static void change_float(Mutant *mutant) {
    float value;
    for (size_t offset = pick_offset(mutant); offset + sizeof value <= mutant->size; offset++) {
        memcpy(&value, mutant->bytes + offset, sizeof value);
        if (is_likely_real(value)) {
            value = (float)change_real(mutant->random, value);
            memcpy(mutant->bytes + offset, &value, sizeof value);
            return;
        }
    }
}

static void change_integer(Mutant *mutant) {
    size_t offset = pick_offset(mutant), width = (size_t)1 << random_below(mutant->random, 3);
    uint32_t value = 0;
    if (offset + width > mutant->size)
        return;
    memcpy(&value, mutant->bytes + offset, width);
    value = change_whole(mutant->random, value);
    memcpy(mutant->bytes + offset, &value, width);
}

// From near by, where things of the same kind lie.
static void copy_field(Mutant *mutant) {
    size_t from = pick_offset(mutant), to = (from + random_below(mutant->random, FARTHEST_COPY)) % mutant->size;
    size_t length = 1 + random_below(mutant->random, LONGEST_COPY);
    if (from + length <= mutant->size && to + length <= mutant->size)
        memmove(mutant->bytes + to, mutant->bytes + from, length);
}

typedef struct Span {
    size_t start, end;
} Span;

static int is_in_word(int letter) {
    return isalpha(letter) || letter == '_';
}

static int is_in_number(int letter) {
    return isdigit(letter) || letter == '.';
}

static int is_in_line(int letter) {
    return letter != '\n';
}

// The run of such letters at or after a random place.
static Span pick_span(const Mutant *mutant, int (*belongs)(int letter)) {
    const unsigned char *text = (const unsigned char *)mutant->bytes;
    size_t start = pick_offset(mutant);
    while (start < mutant->size && !belongs(text[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(text[start - 1]))
        start--;
    while (end < mutant->size && belongs(text[end]))
        end++;
    return (Span){start, end};
}

static void replace(Mutant *mutant, Span span, const char *text, size_t length) {
    size_t size = mutant->size - (span.end - span.start) + length;
    if (size == 0 || size > mutant->capacity)
        return;
    memmove(mutant->bytes + span.start + length, mutant->bytes + span.end, mutant->size - span.end);
    memcpy(mutant->bytes + span.start, text, length);
    mutant->size = size;
}

static void copy_span(Mutant *mutant, int (*belongs)(int letter)) {
    char text[FARTHEST_COPY];
    Span from = pick_span(mutant, belongs);
    size_t length = from.end - from.start < sizeof text ? from.end - from.start : sizeof text;
    memcpy(text, mutant->bytes + from.start, length);
    replace(mutant, pick_span(mutant, belongs), text, length);
}

static void change_number(Mutant *mutant) {
    static const char *const numbers[] = {"0",   "1",   "-1",    "0.001", "1e-30", "7",          "33",   "99",
                                          "256", "999", "65536", "9e6",   "1e30",  "4294967295", "1e308"};
    const char *number = PICK(mutant->random, numbers);
    replace(mutant, pick_span(mutant, is_in_number), number, strlen(number));
}

static void copy_number(Mutant *mutant) {
    copy_span(mutant, is_in_number);
}

static void copy_word(Mutant *mutant) {
    copy_span(mutant, is_in_word);
}

static void copy_line(Mutant *mutant) {
    copy_span(mutant, is_in_line);
}

static void drop_line(Mutant *mutant) {
    replace(mutant, pick_span(mutant, is_in_line), "", 0);
}

size_t parser_mutate(const Parser *parser, char *bytes, size_t size, size_t capacity, Random *random) {
    typedef void Change(Mutant * mutant);
    static Change *const of_bytes[] = {change_double, change_float, change_integer, change_integer, copy_field};
    static Change *const of_text[] = {change_number, change_number, copy_number, copy_word, copy_line, drop_line};
    Mutant mutant = {.size = size, .capacity = capacity, .random = random};
    mutant.bytes = bytes;
    for (uint32_t left = 1 + random_below(random, MOST_CHANGES); size > 0 && left > 0; left--)
        (parser->is_text ? PICK(random, of_text) : PICK(random, of_bytes))(&mutant);
    return mutant.size;
}
