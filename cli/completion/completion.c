#include "completion/completion.h"

#include "tools/text.h"

#include <string.h>

Offer offer_after(const Option *option) {
    static const char *const files[] = {"FILE", "FOLDER", "MAP", "LEVEL", "BASELINE", NULL};
    if (option->kind == OPTION_SWITCH || option->kind == OPTION_CHOICE)
        return option->kind == OPTION_SWITCH ? OFFER_NO_VALUE : OFFER_CHOICES;
    for (const char *const *word = files; *word; word++)
        if (strstr(option->value_name, *word))
            return OFFER_FILES;
    return OFFER_NOTHING;
}

void print_choices(FILE *stream, const char *choices) {
    for (; *choices; choices++)
        fputc(*choices == '|' ? ' ' : *choices, stream);
}

void print_quoted(FILE *stream, const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stream);
        else
            fprintf(stream, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

const char *verb_of(const Command *command) {
    const char *space = strrchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

void print_all_flags(FILE *stream, const Command *command, GroupPrinter *print) {
    command_print_flags(stream, command, print);
    print(stream, command, &(OptionGroup){.table = common_options});
}

static const struct {
    const char *name;
    void (*print)(FILE *stream);
} shells[] = {{"bash", print_bash_completion}, {"zsh", print_zsh_completion}, {"fish", print_fish_completion}};

static bool run_completion(Invocation *invocation) {
    if (!invocation_parse(invocation, &(OptionGroup){0}))
        return false;
    for (size_t index = 0; index < sizeof shells / sizeof *shells; index++) {
        if (strcmp(shells[index].name, invocation->operands[0]) != 0)
            continue;
        TextStream text;
        text_stream_open(&text);
        shells[index].print(text.stream);
        print_text(invocation, text_stream_close(&text));
        return true;
    }
    return REFUSE(&invocation->failure, "the shell must be one of %s, not \"%s\"", completion_command.synopsis,
                  invocation->operands[0]);
}

const Command completion_command = {
    .name = "completion",
    .synopsis = "bash|zsh|fish",
    .summary = "Print a shell's completion script.",
    .details = "An installed Sortie has them in place. Else, in bash: `source <(sortie completion bash)`.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_completion,
};
