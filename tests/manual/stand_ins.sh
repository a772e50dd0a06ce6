#!/bin/sh
# What the manual's shell snippets call in place of the real thing.

# The tests are themselves run by make, so a target is only looked up.
make() {
    MAKEFLAGS='' command make --dry-run -C "$PROJECT" MAKE=true "$@"
}

# A command that was built without the debugger cannot write its page. CI builds it in.
sortie() {
    command sortie "$@" 2>errors.log || grep -q 'built without the debugger' errors.log || ! cat errors.log
}
