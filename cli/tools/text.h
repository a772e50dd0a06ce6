// Text as people save and type it. Every text file that a tool reads is decoded here.
#ifndef SORTIE_TOOLS_TEXT_H
#define SORTIE_TOOLS_TEXT_H

#include "tools/files.h"

#include <stdarg.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reads UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ends. Gives UTF-8 with "\n" and no byte order mark.
bool text_read(const char *path, FileBytes *text, Failure *failure);

// The same, but a file that is too large for YAML is refused before it is all read.
bool text_read_yaml(const char *path, FileBytes *text, Failure *failure);

// The same for bytes that were read already, in place.
bool text_decode(FileBytes *text, Failure *failure);

// For names that need not be UTF-8, such as those of files, on their way into a format that must be.
char *text_copy_as_utf8(const char *text);

// Text of any length, printed to memory. Release what these return with free().
typedef struct TextStream {
    FILE *stream;
    char *text;
    size_t size;
} TextStream;

void text_stream_open(TextStream *text);
char *text_stream_close(TextStream *text);
char *text_format_list(const char *format, va_list arguments);
__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...);

// Ends the line at `*cursor` with a zero and moves the cursor past it. Null at the end of the text.
char *text_take_line(char **cursor);

// The whole of `text`, spaces around it aside, must be one finite decimal number.
bool text_parse_number(const char *text, double *number);

// The same, but a comma may stand for the point.
bool text_parse_local_number(const char *text, double *number);

// The same for `count` numbers with commas between them.
bool text_parse_numbers(const char *text, double *numbers, size_t count);

// X,Y,Z, within the range that the library takes.
bool text_parse_position(const char *text, sortie_vec3 *position, Failure *failure);

#ifdef __cplusplus
}
#endif
#endif
