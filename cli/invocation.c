// The command line and --help, both driven by a command's tables of options.
#include "command.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_CODE = 256, HELP_COLUMN = 31 };

const Option common_options[] = {
    {"json", NULL, OPTION_SWITCH, offsetof(Invocation, json), "print one JSON object, and nothing else", 0, 0},
    {"help", NULL, OPTION_SWITCH, 0, "print this page", 0, 0},
    {0},
};

typedef struct Flag {
    const Option *option;
    void *target;
} Flag;

typedef struct Parser {
    Invocation *invocation;
    LIST(Flag) flags;
    LIST(struct option) long_options; // one for each flag, then zeros
} Parser;

bool option_is_output(const Option *option) {
    return strcmp(option->name, "output") == 0;
}

// Zero stands for "not set" in a number that has no default.
void option_print_default(FILE *stream, const Option *option, const void *target) {
    const void *field = (const char *)target + option->offset;
    double number = 0;
    if (option->kind == OPTION_FLOAT)
        number = *(const float *)field;
    else if (option->kind == OPTION_DOUBLE)
        number = *(const double *)field;
    else if (option->kind == OPTION_COUNT)
        number = *(const uint32_t *)field;
    else if (option->kind == OPTION_TEXTS || option->kind == OPTION_POSITIONS)
        fputs(" (repeatable)", stream);
    if (number > 0 && number >= option->least && number <= option->most)
        fprintf(stream, " (default %g)", number);
}

static void print_group(const OptionGroup *group) {
    printf("\n%s:\n", group->title);
    for (const Option *option = group->table; option->name; option++) {
        int width = printf("  %s--%s %s", option_is_output(option) ? "-o, " : "", option->name,
                           option->value_name ? option->value_name : "");
        printf("%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
        option_print_default(stdout, option, group->target);
        putchar('\n');
    }
}

static void print_help(Invocation *invocation, const OptionGroup *groups) {
    const Command *command = invocation->command;
    printf("Usage: sortie %s %s%s[FLAGS]\n\n%s\n", command->name, command->synopsis, *command->synopsis ? " " : "",
           command->summary);
    if (command->details)
        printf("%s\n", command->details);
    for (; groups->table; groups++)
        print_group(groups);
    print_group(&(OptionGroup){"Every command", common_options, invocation});
}

static bool asks_for_help(const Invocation *invocation) {
    for (int index = 1; index < invocation->argument_count; index++) {
        const char *argument = invocation->arguments[index];
        if (strcmp(argument, "--") == 0)
            break;
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
            return true;
    }
    return false;
}

static void add_flags(Parser *parser, const Option *table, void *target) {
    for (const Option *option = table; option->name; option++) {
        int code = option_is_output(option) ? 'o' : FIRST_LONG_CODE + (int)parser->flags.count;
        int argument = option->kind == OPTION_SWITCH ? no_argument : required_argument;
        LIST_APPEND(parser->long_options, (struct option){option->name, argument, NULL, code});
        LIST_APPEND(parser->flags, (Flag){option, target});
    }
}

static const Flag *find_flag(const Parser *parser, int code) {
    for (size_t index = 0; index < parser->flags.count; index++) {
        if (parser->long_options.items[index].val == code)
            return &parser->flags.items[index];
    }
    return NULL;
}

// getopt_long takes any unique start of a name, but scripts that did so would break when a flag is added.
static bool is_abbreviated(const char *argument, const Flag *flag) {
    return argument[1] == '-' && strcspn(argument + 2, "=") != strlen(flag->option->name);
}

static bool take_flag(Parser *parser) {
    Invocation *invocation = parser->invocation;
    Failure *failure = &invocation->failure;
    const char *argument = invocation->arguments[optind];
    int code = getopt_long(invocation->argument_count, invocation->arguments, "+:o:", parser->long_options.items, NULL);
    const Flag *flag = find_flag(parser, code == ':' || code == '?' ? optopt : code);
    if (!flag || is_abbreviated(argument, flag))
        return REFUSE(failure, "unknown flag %s; `sortie %s --help` lists them", argument, invocation->command->name);
    if (code == '?')
        return REFUSE(failure, "--%s takes no value", flag->option->name);
    if (code == ':' || (optarg && strncmp(optarg, "--", 2) == 0 && !strchr(argument, '=')))
        return REFUSE(failure, "%s needs a value: %s", argument, flag->option->value_name);
    return option_set(flag->option, flag->target, optarg, failure) ||
           REFUSE_WITHIN(failure, "--%s", flag->option->name);
}

static bool take_operand(Parser *parser) {
    Invocation *invocation = parser->invocation;
    const Command *command = invocation->command;
    const char *argument = invocation->arguments[optind++];
    if (invocation->operand_count == command->most_operands)
        return REFUSE(&invocation->failure, "unexpected argument \"%s\"; usage: sortie %s %s", argument, command->name,
                      command->synopsis);
    invocation->operands[invocation->operand_count++] = argument;
    return true;
}

// A minus sign before a digit starts a position.
static bool is_flag(const char *argument) {
    return argument[0] == '-' && argument[1] && argument[1] != '.' && !isdigit((unsigned char)argument[1]);
}

static bool take_arguments(Parser *parser) {
    Invocation *invocation = parser->invocation;
    const Command *command = invocation->command;
    bool flags_ended = false;
    for (optind = 1; optind < invocation->argument_count;) {
        const char *argument = invocation->arguments[optind];
        if (!flags_ended && strcmp(argument, "--") == 0) {
            flags_ended = true;
            optind++;
        } else if (!(!flags_ended && is_flag(argument) ? take_flag(parser) : take_operand(parser))) {
            return false;
        }
    }
    return invocation->operand_count >= command->least_operands ||
           REFUSE(&invocation->failure, "too few arguments; usage: sortie %s %s", command->name, command->synopsis);
}

bool invocation_parse(Invocation *invocation, const OptionGroup *groups) {
    if (invocation->print_group) {
        for (; groups->table; groups++)
            invocation->print_group(invocation->stream, invocation->command, groups);
        return false;
    }
    if (asks_for_help(invocation)) {
        print_help(invocation, groups);
        exit(EXIT_SUCCESS);
    }
    Parser parser = {.invocation = invocation};
    for (; groups->table; groups++)
        add_flags(&parser, groups->table, groups->target);
    add_flags(&parser, common_options, invocation);
    LIST_APPEND(parser.long_options, (struct option){0});
    bool parsed = take_arguments(&parser);
    free(parser.flags.items);
    free(parser.long_options.items);
    return parsed;
}

void command_print_flags(FILE *stream, const Command *command, GroupPrinter *print) {
    (void)command->run(&(Invocation){.command = command, .print_group = print, .stream = stream});
}

void commands_print(FILE *stream, void (*print)(FILE *stream, const Command *command)) {
    for (const Command *const *command = commands; *command; command++) {
        print(stream, *command);
        for (const Command *const *verb = (*command)->verbs; verb && *verb; verb++)
            print(stream, *verb);
    }
}

OptionGroup map_option_group(MapOptions *options) {
    return (OptionGroup){"Baking a level", map_option_table, options};
}

bool invocation_open_map(Invocation *invocation, const char *path, const MapOptions *options, MapSource *source) {
    return map_source_open(path, options, source, &invocation->failure);
}
