#include "completion/completion.h"

static void print_group(FILE *stream, const Command *command, const OptionGroup *group) {
    (void)command;
    for (const Option *option = group->table; option->name; option++) {
        Offer offer = offer_after(option);
        fprintf(stream, "        _sortie_flag --%s", option->name);
        if (offer == OFFER_NOTHING || offer == OFFER_CHOICES) {
            fputs(" '", stream);
            print_choices(stream, offer == OFFER_CHOICES ? option->value_name : "");
            fputc('\'', stream);
        }
        fputc('\n', stream);
    }
}

static void print_verbs(FILE *stream, const char *name, const Command *const *verbs) {
    fprintf(stream, "    '%s') words='", name);
    for (; *verbs; verbs++)
        fprintf(stream, "%s ", verb_of(*verbs));
    fputs(name[0] ? "--help' ;;\n" : "--help --version' ;;\n", stream);
}

static void print_command(FILE *stream, const Command *command) {
    if (command->verbs) {
        print_verbs(stream, command->name, command->verbs);
        return;
    }
    fprintf(stream, "    '%s' | '%s '*)\n", command->name, command->name);
    print_all_flags(stream, command, print_group);
    fputs("        ;;\n", stream);
}

void print_bash_completion(FILE *stream) {
    fputs("# Takes a flag and, unless file names may follow it, the values that may.\n"
          "_sortie_flag() {\n"
          "    [[ $current != -* ]] || words+=\" $1\"\n"
          "    [[ $previous != \"$1\" || $# == 1 ]] || values=$2 has_values=1\n"
          "}\n\n"
          "_sortie() {\n"
          "    local current=$2 previous=$3 words='' values='' has_values='' IFS=$' \\t\\n'\n"
          "    case \"${COMP_WORDS[*]:1:COMP_CWORD-1}\" in\n",
          stream);
    print_verbs(stream, "", commands);
    commands_print(stream, print_command);
    fputs("    esac\n"
          "    [[ $has_values ]] && words=$values\n"
          "    [[ $has_values$words ]] || compopt -o default 2>/dev/null\n"
          "    # shellcheck disable=SC2207 # no word has a space in it\n"
          "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
          "}\n\n"
          "complete -F _sortie sortie\n",
          stream);
}
