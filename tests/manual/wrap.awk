# Makes a C file of a snippet: its static functions and includes stay at the top, and the rest becomes a function.
BEGIN { print "#include \"manual/game.h\"" }

{ line = sprintf("#line %d \"%s\"\n%s", first_line + FNR, page, $0) }

/^static .*\{$/ { in_function = 1 }

in_function || /^#include/ { print line }
!in_function && !/^#include/ { body = body line "\n" }

/^\}$/ { in_function = 0 }

END { printf "void snippet(void) {\n%s}\n", body }
