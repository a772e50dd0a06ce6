#include "tools/files.h"

#include "tools/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// Pipes and devices do not tell their size, and some never end.
enum { MAX_STREAM_BYTES = 256 << 20 };

static bool refuse_reading(const char *path, Failure *failure) {
    return REFUSE(failure, "%s: cannot be read: %s", path, strerror(errno));
}

static bool refuse_writing(const char *path, Failure *failure) {
    return REFUSE(failure, "%s: cannot be written: %s", path, strerror(errno));
}

static bool read_stream(FILE *stream, const char *path, size_t limit, FileBytes *bytes, Failure *failure) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return refuse_reading(path, failure);
    if (S_ISDIR(status.st_mode))
        return REFUSE(failure, "%s: is a directory, not a file", path);
    size_t available = S_ISREG(status.st_mode) ? (size_t)status.st_size : MAX_STREAM_BYTES;
    size_t wanted = available < limit ? available : limit;
    bytes->data = memory_allocate(wanted + 1, 1);
    bytes->size = fread(bytes->data, 1, wanted, stream);
    if (ferror(stream))
        return refuse_reading(path, failure);
    if (bytes->size == 0)
        return REFUSE(failure, "%s: the file is empty", path);
    if (bytes->size < limit && fgetc(stream) != EOF)
        return REFUSE(failure, "%s: the input does not end after %zu bytes", path, wanted);
    return true;
}

bool file_read_start(const char *path, size_t limit, FileBytes *bytes, Failure *failure) {
    *bytes = (FileBytes){0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return refuse_reading(path, failure);
    bool done = read_stream(stream, path, limit, bytes, failure);
    fclose(stream);
    if (!done) {
        free(bytes->data);
        *bytes = (FileBytes){0};
    }
    return done;
}

bool file_read(const char *path, FileBytes *bytes, Failure *failure) {
    return file_read_start(path, SIZE_MAX, bytes, failure);
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

// Renaming onto a symbolic link would replace the link, so the file that it leads to is the one replaced.
static void open_beside(OutputFile *output, const char *path) {
    output->path = realpath(path, NULL);
    if (!output->path)
        output->path = memory_copy_text(path);
    size_t size = strlen(output->path) + sizeof ".-9223372036854775808.partial";
    output->temporary_path = memory_allocate(size, 1);
    snprintf(output->temporary_path, size, "%s.%ld.partial", output->path, (long)getpid());
    output->stream = fopen(output->temporary_path, "wb");
}

static bool is_special_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

bool output_open(OutputFile *output, const char *path, Failure *failure) {
    *output = (OutputFile){0};
    struct stat status;
    if (!*path)
        return REFUSE(failure, "the name of the output file is empty");
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return REFUSE(failure, "%s: is a directory; name a file to write", path);
    if (is_special_file(path)) {
        output->path = memory_copy_text(path);
        output->stream = fopen(path, "wb");
    } else {
        open_beside(output, path);
    }
    if (output->stream)
        return true;
    refuse_writing(path, failure);
    output_abandon(output);
    return false;
}

void output_abandon(OutputFile *output) {
    if (output->stream)
        fclose(output->stream);
    if (output->temporary_path)
        unlink(output->temporary_path);
    free(output->temporary_path);
    free(output->path);
    *output = (OutputFile){0};
}

bool output_commit(OutputFile *output, Failure *failure) {
    bool written = !ferror(output->stream);
    written &= fclose(output->stream) == 0;
    output->stream = NULL;
    if (written && output->temporary_path)
        written = rename(output->temporary_path, output->path) == 0;
    if (!written)
        refuse_writing(output->path, failure);
    output_abandon(output);
    return written;
}

static bool is_same_file(const char *first_path, const char *second_path) {
    struct stat first, second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool output_check(const char *path, const char *input_path, Failure *failure) {
    if (is_special_file(path))
        return true; // to open and close a pipe would end its reader
    if (input_path && is_same_file(path, input_path))
        return REFUSE(failure, "%s: the output would replace the input", path);
    OutputFile output;
    bool opened = output_open(&output, path, failure);
    output_abandon(&output);
    return opened;
}

bool folder_make(const char *path, Failure *failure) {
    char *part = memory_copy_text(path);
    for (char *slash = part; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(part, ACCESSPERMS); // what goes wrong here goes wrong again below
    }
    free(part);
    struct stat status;
    return mkdir(path, ACCESSPERMS) == 0 || (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           refuse_writing(path, failure);
}

bool file_write(const char *path, const void *data, size_t size, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    fwrite(data, 1, size, output.stream);
    return output_commit(&output, failure);
}
