// Assimp drops OBJ lines that it does not understand, which shifts every later index, and its errors name no line. So
// the text is checked here, and cut down to the vertices, faces and material names that a bake needs.
#include "tools/loading.h"

#include "tools/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A level that starts further out than this is moved to the origin while it is text, since Assimp keeps floats.
static const double far_coordinate = 8192;
static const double largest_coordinate = 1e15;

typedef struct ObjText {
    Loading *loading;
    FILE *output;
    size_t line;
    long vertex_count;
    long highest_index; // faces may come before their vertices
    size_t highest_index_line;
    size_t face_count;
    bool moved, object_skipped, group_skipped;
} ObjText;

static bool is_space(char character) {
    return character == ' ' || character == '\t';
}

static char *trim(char *text) {
    while (is_space(*text))
        text++;
    for (size_t length = strlen(text); length && is_space(text[length - 1]);)
        text[--length] = 0;
    return text;
}

// Null at the end of the line or at a comment.
static char *take_word(char **cursor) {
    char *word = *cursor;
    while (is_space(*word))
        word++;
    char *end = word;
    while (*end && *end != '#' && !is_space(*end))
        end++;
    *cursor = is_space(*end) ? end + 1 : end;
    *end = 0;
    return *word ? word : NULL;
}

static void write_word(const char *word, FILE *output) {
    putc_unlocked(' ', output);
    while (*word)
        putc_unlocked(*word++, output);
}

static double origin_near(double coordinate) {
    return far_coordinate * trunc(coordinate / far_coordinate);
}

static void write_vertex(ObjText *obj, char *const *words, const double *numbers) {
    sortie_vec3 *origin = &obj->loading->origin;
    if (obj->vertex_count++ == 0) {
        obj->moved = origin_near(numbers[0]) != 0 || origin_near(numbers[1]) != 0 || origin_near(numbers[2]) != 0;
        if (obj->moved)
            *origin = (sortie_vec3){round(numbers[0]), round(numbers[1]), round(numbers[2])};
    }
    const double offsets[] = {origin->x, origin->y, origin->z};
    putc_unlocked('v', obj->output);
    for (int axis = 0; axis < 3; axis++) {
        bool plain = !words[axis][strspn(words[axis], "-0123456789.")] && strlen(words[axis]) < 16 &&
                     words[axis][words[axis][0] == '-'] != '.' && words[axis][strlen(words[axis]) - 1] != '.';
        if (plain && !obj->moved)
            write_word(words[axis], obj->output);
        else
            fprintf(obj->output, " %.9g", numbers[axis] - offsets[axis]);
    }
    putc_unlocked('\n', obj->output);
}

static bool copy_vertex(ObjText *obj, char *rest) {
    char *words[3];
    double numbers[3];
    for (int axis = 0; axis < 3; axis++) {
        words[axis] = take_word(&rest);
        if (!words[axis])
            return REFUSE(obj->loading->failure, "a vertex takes three numbers; is the file cut short?");
        if (!text_parse_local_number(words[axis], &numbers[axis]))
            return REFUSE(obj->loading->failure, "\"%.60s\" is not a finite number", words[axis]);
        if (fabs(numbers[axis]) > largest_coordinate)
            return REFUSE(obj->loading->failure, "%s is too far from the origin", words[axis]);
    }
    write_vertex(obj, words, numbers);
    return true;
}

// Cuts off the corner's texture and normal indices.
static bool check_corner(ObjText *obj, char *word) {
    char *end = NULL;
    long index = strtol(word, &end, 10);
    if (index == 0 || index < -obj->vertex_count || (*end && *end != '/'))
        return REFUSE(obj->loading->failure, "\"%.60s\" is not the number of a vertex", word);
    *end = 0;
    if (index > obj->highest_index) {
        obj->highest_index = index;
        obj->highest_index_line = obj->line;
    }
    return true;
}

static bool copy_face(ObjText *obj, char *rest) {
    if (obj->object_skipped || obj->group_skipped)
        return true;
    putc_unlocked('f', obj->output);
    int corners = 0;
    for (char *word; (word = take_word(&rest)); corners++) {
        if (!check_corner(obj, word))
            return false;
        write_word(word, obj->output);
    }
    putc_unlocked('\n', obj->output);
    obj->face_count++;
    return corners >= 3 || REFUSE(obj->loading->failure, "a face takes three corners or more; is the file cut short?");
}

// "g a b" is two groups by the format's rules, and one name with a space to most exporters.
static void enter_group(ObjText *obj, char *rest) {
    obj->group_skipped = loading_skips(obj->loading, trim(rest));
    for (char *word; (word = take_word(&rest));)
        obj->group_skipped |= loading_skips(obj->loading, word);
}

static bool copy_line(ObjText *obj, char *rest) {
    if (*rest && rest[1] == ';') // it has been through a spreadsheet
        for (char *separator = rest; (separator = strchr(separator, ';'));)
            *separator = ' ';
    const char *keyword = take_word(&rest);
    if (!keyword)
        return true;
    if (strcasecmp(keyword, "v") == 0)
        return copy_vertex(obj, rest);
    if (strcasecmp(keyword, "f") == 0)
        return copy_face(obj, rest);
    if (strcasecmp(keyword, "g") == 0) {
        enter_group(obj, rest);
    } else if (strcasecmp(keyword, "o") == 0) {
        obj->object_skipped = loading_skips(obj->loading, trim(rest));
        obj->group_skipped = false;
    } else if (strcasecmp(keyword, "usemtl") == 0) {
        fprintf(obj->output, "usemtl %s\n", trim(rest));
    }
    return true;
}

// A backslash at the end carries a line on, unless it ends a folder's name in a comment.
static char *take_statement(ObjText *obj, char **cursor) {
    char *statement = text_take_line(cursor);
    obj->line++;
    for (char *line = statement; line && *line && !strchr(line, '#'); obj->line++) {
        char *last = line + strlen(line) - 1;
        if (*last != '\\' || !**cursor)
            break;
        last[0] = last[1] = ' ';
        line = text_take_line(cursor);
    }
    return statement;
}

static bool copy_lines(ObjText *obj, char *cursor) {
    Failure *failure = obj->loading->failure;
    for (char *line; (line = take_statement(obj, &cursor));) {
        if (!copy_line(obj, line))
            return REFUSE_WITHIN(failure, "line %zu", obj->line);
    }
    if (obj->highest_index > obj->vertex_count)
        return REFUSE(failure, "line %zu: a face uses vertex %ld of only %ld", obj->highest_index_line,
                      obj->highest_index, obj->vertex_count);
    return obj->face_count > 0 || REFUSE(failure, "the level holds no faces%s",
                                         obj->loading->options->skip.count ? " after --skip" : "; is it a whole OBJ?");
}

bool prepare_obj(Loading *loading, FileBytes *bytes) {
    if (!text_decode(bytes, loading->failure))
        return false;
    FileBytes tidy = {0};
    ObjText obj = {.loading = loading, .output = open_memstream(&tidy.data, &tidy.size)};
    if (!obj.output)
        return REFUSE(loading->failure, "out of memory");
    fputs("o level\n", obj.output);
    bool copied = copy_lines(&obj, bytes->data);
    bool whole = !ferror(obj.output);
    whole &= fclose(obj.output) == 0;
    free(bytes->data);
    *bytes = tidy;
    return copied && (whole || REFUSE(loading->failure, "out of memory"));
}
