// Reading whole files, and writing them so that a failure never damages an earlier result.
#ifndef SORTIE_TOOLS_FILES_H
#define SORTIE_TOOLS_FILES_H

#include "tools/failure.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

// A zero follows the last byte. Release with free(data).
typedef struct FileBytes {
    char *data;
    size_t size;
} FileBytes;

// Missing and empty files and directories are refused.
bool file_read(const char *path, FileBytes *bytes, Failure *failure);

// The same, but stops after `limit` bytes.
bool file_read_start(const char *path, size_t limit, FileBytes *bytes, Failure *failure);

// What follows the last slash.
const char *file_name_of(const char *path);

// `extension` includes the dot. Case is ignored.
bool file_has_extension(const char *path, const char *extension);

// A file that is written beside its final name. Devices and pipes are written directly.
typedef struct OutputFile {
    FILE *stream;
    char *path;
    char *temporary_path;
} OutputFile;

bool output_open(OutputFile *output, const char *path, Failure *failure);

// Closes the file and gives it its name, unless any write to it has failed.
bool output_commit(OutputFile *output, Failure *failure);

// Closes and removes the file. Does nothing to one that is zeroed or committed.
void output_abandon(OutputFile *output);

// Refuses, before any long work, a path that cannot be written or that is the input itself.
bool output_check(const char *path, const char *input_path, Failure *failure);

// Makes the folder, and those above it, unless it is there.
bool folder_make(const char *path, Failure *failure);

bool file_write(const char *path, const void *data, size_t size, Failure *failure);

#ifdef __cplusplus
}
#endif
#endif
