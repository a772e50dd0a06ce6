// Completion scripts for shells, from the same tables as --help.
#ifndef SORTIE_CLI_COMPLETION_H
#define SORTIE_CLI_COMPLETION_H

#include "command.h"

void print_bash_completion(FILE *stream);
void print_zsh_completion(FILE *stream);
void print_fish_completion(FILE *stream);

// What a shell should offer after a flag.
typedef enum Offer { OFFER_NO_VALUE, OFFER_NOTHING, OFFER_FILES, OFFER_CHOICES } Offer;

Offer offer_after(const Option *option);

// Prints "y|z" as "y z".
void print_choices(FILE *stream, const char *choices);

// For use between single quotes. The letters of `special` get a backslash.
void print_quoted(FILE *stream, const char *text, const char *special);

// The last word of a name such as "routes check".
const char *verb_of(const Command *command);

// The command's own, and those of every command.
void print_all_flags(FILE *stream, const Command *command, GroupPrinter *print);

#endif
