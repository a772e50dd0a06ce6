#include "tools/text.h"

#include "config/document.h"
#include "tools/memory.h"

#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 100, MAX_UTF8_GROWTH = 3, END_OF_FILE_MARK = 0x1a };

static bool starts_with(const FileBytes *text, const char *prefix, size_t length) {
    return text->size >= length && memcmp(text->data, prefix, length) == 0;
}

// Null for an encoding of single bytes. Without a byte order mark, UTF-16 shows by the zero in its first character.
static const char *wide_encoding_of(const FileBytes *text) {
    if (starts_with(text, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (starts_with(text, "\0\0\xfe\xff", 4))
        return "UTF-32BE";
    if (starts_with(text, "\xff\xfe", 2) || (text->size >= 2 && text->data[0] && !text->data[1]))
        return "UTF-16LE";
    if (starts_with(text, "\xfe\xff", 2) || (text->size >= 2 && !text->data[0] && text->data[1]))
        return "UTF-16BE";
    return NULL;
}

// Leaves the text alone if it is not valid in that encoding.
static bool convert_from(const char *encoding, FileBytes *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t unread = text->size, room = text->size * MAX_UTF8_GROWTH;
    char *converted = memory_allocate(room + 1, 1), *from = text->data, *to = converted;
    bool valid = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!valid) {
        free(converted);
        return false;
    }
    free(text->data);
    *text = (FileBytes){converted, (size_t)(to - converted)};
    return true;
}

static bool is_ascii(const FileBytes *text) {
    unsigned char bits = 0;
    for (size_t index = 0; index < text->size; index++)
        bits |= (unsigned char)text->data[index];
    return bits < 0x80;
}

static bool convert_to_utf8(FileBytes *text) {
    const char *wide = wide_encoding_of(text);
    if (wide)
        return convert_from(wide, text);
    return is_ascii(text) || convert_from("UTF-8", text) || convert_from("WINDOWS-1252", text) ||
           convert_from("ISO-8859-1", text);
}

// Byte order marks go wherever they are: files that were joined have them in the middle.
static void tidy_characters(FileBytes *text) {
    char *to = text->data;
    for (const char *from = text->data, *end = from + text->size; from < end; from++) {
        if (from[0] == '\xef' && from[1] == '\xbb' && from[2] == '\xbf')
            from += 2;
        else if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    while (to > text->data && (to[-1] == END_OF_FILE_MARK || to[-1] == 0))
        to--;
    *to = 0;
    text->size = (size_t)(to - text->data);
}

bool text_decode(FileBytes *text, Failure *failure) {
    if (!convert_to_utf8(text))
        return REFUSE(failure, "the file is not text, or is cut short within a character");
    tidy_characters(text);
    return strlen(text->data) == text->size || REFUSE(failure, "the file is not text");
}

static bool read_shorter_than(size_t limit, const char *path, FileBytes *text, Failure *failure) {
    if (!file_read_start(path, limit, text, failure))
        return false;
    if (text->size < limit ? text_decode(text, failure)
                           : REFUSE(failure, "the file is larger than %zu MB", limit >> 20))
        return true;
    free(text->data);
    *text = (FileBytes){0};
    return REFUSE_WITHIN(failure, "%s", path);
}

bool text_read(const char *path, FileBytes *text, Failure *failure) {
    return read_shorter_than(SIZE_MAX, path, text, failure);
}

bool text_read_yaml(const char *path, FileBytes *text, Failure *failure) {
    return read_shorter_than(CONFIG_MAX_BYTES + 1, path, text, failure);
}

char *text_take_line(char **cursor) {
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\n");
    *cursor = *end ? end + 1 : end;
    *end = 0;
    return line;
}

// Reads one character, giving the plain form of the minus signs and spaces that word processors put in.
static char take_plain_character(const char **cursor) {
    static const struct {
        const char *typeset;
        char plain;
    } forms[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00a0", ' '}, {"\u202f", ' '}, {"\t", ' '}};
    if (**cursor >= ' ' && **cursor <= '~')
        return *(*cursor)++;
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++) {
        size_t length = strlen(forms[index].typeset);
        if (strncmp(*cursor, forms[index].typeset, length) == 0) {
            *cursor += length;
            return forms[index].plain;
        }
    }
    return *(*cursor)++;
}

static bool parse_span(const char *text, size_t length, bool decimal_comma, double *number) {
    char plain[MAX_NUMBER_LENGTH + 1];
    if (length > MAX_NUMBER_LENGTH)
        return false;
    size_t count = 0;
    for (const char *cursor = text; cursor < text + length;) {
        char character = take_plain_character(&cursor);
        if (character == 'x' || character == 'X')
            return false; // strtod would take hexadecimal
        plain[count++] = decimal_comma && character == ',' ? '.' : character;
    }
    while (count && plain[count - 1] == ' ')
        count--;
    plain[count] = 0;
    char *end = NULL;
    *number = strtod(plain, &end);
    return count && !*end && isfinite(*number);
}

bool text_parse_number(const char *text, double *number) {
    return parse_span(text, strlen(text), false, number);
}

bool text_parse_local_number(const char *text, double *number) {
    return parse_span(text, strlen(text), true, number);
}

bool text_parse_numbers(const char *text, double *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        size_t length = strcspn(text, ",");
        bool last = index + 1 == count;
        if (!parse_span(text, length, false, &numbers[index]) || last != !text[length])
            return false;
        text += length + 1;
    }
    return true;
}

bool text_parse_position(const char *text, sortie_vec3 *position, Failure *failure) {
    double numbers[3];
    if (!text_parse_numbers(text, numbers, 3))
        return REFUSE(failure, "\"%s\" is not a position: give three finite numbers as X,Y,Z", text);
    if (fmax(fabs(numbers[0]), fmax(fabs(numbers[1]), fabs(numbers[2]))) > SORTIE_MAX_COORDINATE)
        return REFUSE(failure, "%s is more than %.0f m from the origin", text, SORTIE_MAX_COORDINATE);
    *position = (sortie_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

char *text_copy_as_utf8(const char *text) {
    FileBytes bytes = {memory_copy_text(text), strlen(text)};
    Failure ignored;
    if (!text_decode(&bytes, &ignored))
        bytes.data[0] = 0;
    return bytes.data;
}

void text_stream_open(TextStream *text) {
    text->stream = memory_require(open_memstream(&text->text, &text->size));
}

char *text_stream_close(TextStream *text) {
    return memory_require(fclose(text->stream) == 0 ? text->text : NULL);
}

char *text_format_list(const char *format, va_list arguments) {
    char *text = NULL;
    return memory_require(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}
