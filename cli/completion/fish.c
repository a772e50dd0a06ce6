#include "completion/completion.h"

static void print_group(FILE *stream, const Command *command, const OptionGroup *group) {
    static const char *const switches[] = {
        [OFFER_NO_VALUE] = "", [OFFER_NOTHING] = " -x", [OFFER_FILES] = " -r", [OFFER_CHOICES] = " -x -a '"};
    for (const Option *option = group->table; option->name; option++) {
        fprintf(stream, "complete -c sortie -n '__sortie_after \"%s *\"' -l %s%s%s", command->name, option->name,
                option_is_output(option) ? " -s o" : "", switches[offer_after(option)]);
        if (offer_after(option) == OFFER_CHOICES) {
            print_choices(stream, option->value_name);
            fputc('\'', stream);
        }
        fputs(" -d '", stream);
        print_quoted(stream, option->help, "\\");
        fputs("'\n", stream);
    }
}

static void print_command(FILE *stream, const Command *command) {
    const char *verb = verb_of(command);
    fprintf(stream, "complete -c sortie -n '__sortie_after \"%.*s\"' -f -a %s -d '", (int)(verb - command->name),
            command->name, verb);
    print_quoted(stream, command->summary, "\\");
    fputs("'\n", stream);
    if (!command->verbs)
        print_all_flags(stream, command, print_group);
}

void print_fish_completion(FILE *stream) {
    fputs("function __sortie_after\n"
          "    set -l words (commandline -opc) ''\n"
          "    string match -q -- $argv[1] \"$words[2..-1]\"\n"
          "end\n",
          stream);
    commands_print(stream, print_command);
}
