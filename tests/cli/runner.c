#include "cli/runner.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MAX_ARGUMENTS = 64, MAX_LINE = 4096, OPEN_FOLDERS = 8 };

static char scratch_folder[MAX_LINE];
static char *last_output, *last_errors;
static json_t *last_json;

int enter_scratch_folder(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/sortie-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(scratch_folder) ? chdir(scratch_folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    free(last_output);
    free(last_errors);
    json_decref(last_json);
    last_output = last_errors = NULL;
    last_json = NULL;
    return nftw(scratch_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

char *read_whole(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    require(file, "%s cannot be read", path);
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    require(bytes && fread(bytes, 1, length, file) == length, "%s cannot be read", path);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

static int spawn_and_wait(char *const *words) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, ".output", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ".errors", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    require(posix_spawn(&child, words[0], &actions, NULL, words, environ) == 0, "%s cannot be started", words[0]);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

Run run_sortie(const char *arguments) {
    char line[MAX_LINE], *words[MAX_ARGUMENTS] = {SORTIE_COMMAND}, *rest = NULL;
    snprintf(line, sizeof line, "%s", arguments);
    for (int count = 1; (words[count] = strtok_r(count == 1 ? line : NULL, " ", &rest)); count++)
        require(count + 1 < MAX_ARGUMENTS, "too many arguments");
    int status = spawn_and_wait(words);
    free(last_output);
    free(last_errors);
    last_output = read_whole(".output", NULL);
    last_errors = read_whole(".errors", NULL);
    require(WIFEXITED(status), "sortie %s crashed: %s", arguments, last_errors);
    return (Run){WEXITSTATUS(status), last_output, last_errors};
}

const char *run_ok(const char *arguments) {
    Run run = run_sortie(arguments);
    require(run.status == 0, "sortie %s ended with %d: %s", arguments, run.status, run.errors);
    return run.output;
}

json_t *run_json(const char *arguments) {
    char line[MAX_LINE];
    snprintf(line, sizeof line, "%s --json", arguments);
    const char *output = run_ok(line);
    json_decref(last_json);
    last_json = json_loads(output, JSON_REJECT_DUPLICATES, NULL);
    require(json_is_object(last_json), "sortie %s printed no JSON object: %s", line, output);
    return last_json;
}

void run_refused(const char *arguments, const char *words) {
    Run run = run_sortie(arguments);
    require(run.status == 2, "sortie %s ended with %d, not 2: %s", arguments, run.status, run.errors);
    require(strstr(run.errors, words), "sortie %s said \"%s\", which lacks \"%s\"", arguments, run.errors, words);
    assert_string_equal(run.output, "");
}

double number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    require(json_is_number(value), "\"%s\" is missing or not a number", key);
    return json_number_value(value);
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    require(text, "\"%s\" is missing or not a string", key);
    return text;
}

sortie_vec3 position_of(const json_t *array) {
    sortie_vec3 position;
    require(json_unpack((json_t *)array, "[FFF!]", &position.x, &position.y, &position.z) == 0, "not a position");
    return position;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "%s cannot be written", path);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool files_are_equal(const char *first, const char *second) {
    size_t first_size = 0, second_size = 0;
    char *first_bytes = read_whole(first, &first_size), *second_bytes = read_whole(second, &second_size);
    bool equal = first_size == second_size && memcmp(first_bytes, second_bytes, first_size) == 0;
    free(first_bytes);
    free(second_bytes);
    return equal;
}

void write_yard(const char *path) {
    write_text(path, "o floor\nv -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n"
                     "o wall\nv 0 0 -10\nv 0 0 5\nv 0 3 5\nv 0 3 -10\nf 5 6 7 8\n"
                     "o island\nv 14 0 -3\nv 14 0 3\nv 20 0 3\nv 20 0 -3\nf 9 10 11 12\n");
}
