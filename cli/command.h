// What the commands of `sortie` share. To add one, define a Command in its own file, and list it here and in main.c.
#ifndef SORTIE_CLI_COMMAND_H
#define SORTIE_CLI_COMMAND_H

#include "tools/map_source.h"

#include <jansson.h>
#include <stdio.h>

enum { MAX_OPERANDS = 1 << 14 };

typedef struct Command Command;

// A table of options and the struct that it fills, which holds the defaults beforehand.
typedef struct OptionGroup {
    const char *title;
    const Option *table;
    void *target;
} OptionGroup;

typedef void GroupPrinter(FILE *stream, const Command *command, const OptionGroup *group);

// One run of a command.
typedef struct Invocation {
    const Command *command;
    int argument_count;
    char **arguments; // the first is the command's name
    Failure failure;

    // Filled by invocation_parse.
    const char *operands[MAX_OPERANDS]; // null beyond those given
    int operand_count;
    bool json;

    bool found_difference; // set by a check, to end the program with status 1

    // Set by command_print_flags, for a run that ends at invocation_parse.
    GroupPrinter *print_group;
    FILE *stream;
} Invocation;

struct Command {
    const char *name;
    const char *synopsis; // what follows the name, such as "LEVEL -o MAP"
    const char *summary;  // one line
    const char *details;  // more for --help, or null
    int least_operands, most_operands;
    bool (*run)(Invocation *invocation); // false, with `failure` set, ends the program with status 2
    const Command *const *verbs;         // such as "routes check", ended by null; or null
};

// In the order of --help, and ended by null.
extern const Command *const commands[];
extern const char program_summary[], program_details[];

extern const Command bake_command;
extern const Command merge_command;
extern const Command path_command;
extern const Command posts_command;
extern const Command query_command;
extern const Command layout_command;
extern const Command why_command;
extern const Command islands_command;
extern const Command image_command;
extern const Command routes_command;
extern const Command profile_command;
extern const Command telemetry_command;
extern const Command heatmap_command;
extern const Command view_command;
extern const Command run_command;
extern const Command demo_command;
extern const Command completion_command;
extern const Command manual_command;

// Reads the flags and operands. `groups` ends with a null table. Every command takes --json, and --help, which prints
// and ends the program. An option named "output" is also -o.
bool invocation_parse(Invocation *invocation, const OptionGroup *groups);

// Calls `print` for each group of the command's flags, without running it.
void command_print_flags(FILE *stream, const Command *command, GroupPrinter *print);

// Calls `print` for every command and each of its verbs.
void commands_print(FILE *stream, void (*print)(FILE *stream, const Command *command));

extern const Option common_options[];
bool option_is_output(const Option *option);

// What follows a flag's help, such as " (default 0.4)", if anything does.
void option_print_default(FILE *stream, const Option *option, const void *target);

// The flags of `bake`, for any command that takes a MAP or LEVEL.
OptionGroup map_option_group(MapOptions *options);

// map_source_open, with any failure left in the invocation.
bool invocation_open_map(Invocation *invocation, const char *path, const MapOptions *options, MapSource *source);

// Prints the value as one line on standard output, and releases it.
void print_json(json_t *value);

// Prints the text as it is, or with --json as {"text": ...}, and releases it.
void print_text(const Invocation *invocation, char *text);

// A number rounded to millionths, and [x, y, z] of those.
json_t *json_of_number(double number);
json_t *json_of_position(sortie_vec3 position);

#endif
