#include "command.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_DIFFERENCE = 1, EXIT_BAD_INPUT = 2 };

const Command *const commands[] = {
    &bake_command, &merge_command,   &path_command,      &posts_command,   &query_command,      &layout_command,
    &why_command,  &islands_command, &image_command,     &routes_command,  &run_command,        &demo_command,
    &view_command, &profile_command, &telemetry_command, &heatmap_command, &completion_command, &manual_command,
    NULL,
};

const char program_summary[] = "Navigation and tactics for game NPCs.";
const char program_details[] =
    "Wherever a MAP is wanted a LEVEL does too, and is baked on the spot. A position is X,Y,Z in metres, Y up.\n"
    "`sortie COMMAND --help` lists a command's flags, and `sortie --version` gives the version.";

static void print_overview(FILE *stream) {
    fprintf(stream, "Usage: sortie COMMAND [ARGUMENTS]\n\n%s\n\nCommands:\n", program_summary);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fprintf(stream, "\n%s\n", program_details);
}

static int invoke(int argument_count, char **arguments) {
    const Command *const *command = commands;
    while (*command && strcmp((*command)->name, arguments[0]) != 0)
        command++;
    if (!*command) {
        fprintf(stderr, "sortie: unknown command \"%s\"; `sortie --help` lists them\n", arguments[0]);
        return EXIT_BAD_INPUT;
    }
    Invocation invocation = {.command = *command, .argument_count = argument_count, .arguments = arguments};
    if ((*command)->run(&invocation))
        return invocation.found_difference ? EXIT_DIFFERENCE : EXIT_SUCCESS;
    fprintf(stderr, "sortie: %s\n", invocation.failure.message);
    return EXIT_BAD_INPUT;
}

static int dispatch(int argument_count, char **arguments) {
    if (argument_count < 1) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *word = arguments[0];
    if (strcmp(word, "help") == 0 && argument_count > 1)
        return invoke(2, (char *[]){arguments[1], "--help", NULL});
    if (strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        print_overview(stdout);
    else if (strcmp(word, "--version") == 0)
        puts("sortie " SORTIE_VERSION);
    else
        return invoke(argument_count, arguments);
    return EXIT_SUCCESS;
}

int main(int argument_count, char **arguments) {
    int status = dispatch(argument_count - 1, arguments + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "sortie: standard output cannot be written: %s\n", strerror(errno));
    return EXIT_BAD_INPUT;
}
