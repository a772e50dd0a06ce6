#include "completion/completion.h"

static void print_group(FILE *stream, const Command *command, const OptionGroup *group) {
    (void)command;
    for (const Option *option = group->table; option->name; option++) {
        Offer offer = offer_after(option);
        bool repeats = option->kind == OPTION_TEXTS || option->kind == OPTION_POSITIONS;
        fprintf(stream, " \\\n    %s'%s--%s[", option_is_output(option) ? "'-o:file:_files' " : "", repeats ? "*" : "",
                option->name);
        print_quoted(stream, option->help, "[]\\");
        fputc(']', stream);
        if (offer != OFFER_NO_VALUE)
            fprintf(stream, ":%s:%s", option->value_name, offer == OFFER_FILES ? "_files" : "");
        if (offer == OFFER_CHOICES) {
            fputc('(', stream);
            print_choices(stream, option->value_name);
            fputc(')', stream);
        }
        fputc('\'', stream);
    }
}

static void print_verbs(FILE *stream, const char *name, const Command *const *verbs) {
    fprintf(stream, "'%s')\n  local verbs=(", name);
    for (; *verbs; verbs++) {
        fprintf(stream, "\n    '%s:", verb_of(*verbs));
        print_quoted(stream, (*verbs)->summary, "");
        fputc('\'', stream);
    }
    fputs(")\n  _describe command verbs ;;\n", stream);
}

static void print_command(FILE *stream, const Command *command) {
    if (command->verbs) {
        print_verbs(stream, command->name, command->verbs);
        return;
    }
    fprintf(stream, "'%s' | '%s '*)\n  _arguments '*:file:_files'", command->name, command->name);
    print_all_flags(stream, command, print_group);
    fputs(" ;;\n", stream);
}

void print_zsh_completion(FILE *stream) {
    fputs("#compdef sortie\ncase \"${(j: :)words[2,CURRENT-1]}\" in\n", stream);
    print_verbs(stream, "", commands);
    commands_print(stream, print_command);
    fputs("esac\n", stream);
}
