// The manual page, from the same tables as --help.
#include "command.h"

#include "tools/text.h"

// Words between backquotes are made bold.
static void print_roff(FILE *stream, const char *text) {
    bool bold = false;
    for (const char *letter = text; *letter; letter++) {
        if ((letter == text || letter[-1] == '\n') && (*letter == '.' || *letter == '\''))
            fputs("\\&", stream);
        bold ^= *letter == '`';
        if (*letter == '`')
            fputs(bold ? "\\fB" : "\\fR", stream);
        else if (*letter == '-' || *letter == '\\')
            fputs(*letter == '-' ? "\\-" : "\\e", stream);
        else
            fputc(*letter, stream);
    }
}

static void print_paragraph(FILE *stream, const char *text) {
    fputs(".PP\n", stream);
    print_roff(stream, text);
    fputc('\n', stream);
}

static void print_flags(FILE *stream, const OptionGroup *group) {
    for (const Option *option = group->table; option->name; option++) {
        fprintf(stream, ".TP\n\\fB%s\\-\\-", option_is_output(option) ? "\\-o\\fR, \\fB" : "");
        print_roff(stream, option->name);
        fputs(option->value_name ? " \\fI" : "", stream);
        print_roff(stream, option->value_name ? option->value_name : "");
        fputs("\\fR\n", stream);
        print_roff(stream, option->help);
        option_print_default(stream, option, group->target);
        fputc('\n', stream);
    }
}

// Most commands take the flags of a bake, so those are listed once.
static void print_group(FILE *stream, const Command *command, const OptionGroup *group) {
    if (group->table == map_option_table && command != &bake_command)
        print_paragraph(stream, "It also takes the flags with which `sortie bake` bakes a level.");
    else
        print_flags(stream, group);
}

static void print_command(FILE *stream, const Command *command) {
    fprintf(stream, ".SS sortie %s ", command->name);
    print_roff(stream, command->synopsis);
    fputc('\n', stream);
    print_paragraph(stream, command->summary);
    if (command->details)
        print_paragraph(stream, command->details);
    command_print_flags(stream, command, print_group);
}

static void print_manual(FILE *stream) {
    fputs(".TH SORTIE 1 \"\" \"Sortie " SORTIE_VERSION "\" \"User Commands\"\n.nh\n.ad l\n", stream);
    fprintf(stream, ".SH NAME\nsortie \\- %s\n", program_summary);
    fputs(".SH SYNOPSIS\n\\fBsortie\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR] [\\fIFLAGS\\fR]\n.SH DESCRIPTION\n",
          stream);
    print_paragraph(stream, program_details);
    print_paragraph(stream, "Every command takes these flags:");
    print_flags(stream, &(OptionGroup){.table = common_options, .target = &(Invocation){0}});
    fputs(".SH COMMANDS\n", stream);
    commands_print(stream, print_command);
    fputs(".SH EXIT STATUS\n0 when done, 1 when a check finds a difference, and 2 for bad usage or input.\n"
          ".SH SEE ALSO\nThe whole manual and the demos are installed in \\fIshare/doc/sortie\\fR.\n",
          stream);
}

static bool run_manual(Invocation *invocation) {
    if (!invocation_parse(invocation, &(OptionGroup){0}))
        return false;
    TextStream text;
    text_stream_open(&text);
    print_manual(text.stream);
    print_text(invocation, text_stream_close(&text));
    return true;
}

const Command manual_command = {
    .name = "manual",
    .synopsis = "",
    .summary = "Print the manual page.",
    .details = "Read it with `sortie manual | man -l -`.",
    .run = run_manual,
};
