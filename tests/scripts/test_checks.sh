#!/bin/sh
# The checks of layers, symbols and the API pass a sound project, and fail each kind of unsound one.
# Arguments: the scripts folder, and a C compiler.
set -eu
scripts=$1
compiler=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect WORDS COMMAND...: the command fails and says WORDS; or, if WORDS is empty, it passes.
expect() {
    words=$1
    shift
    if output=$("$@" 2>&1); then
        [ -z "$words" ] && return
    elif [ -n "$words" ] && printf '%s' "$output" | grep -qF "$words"; then
        return
    fi
    echo "$*: expected \"${words:-success}\", got \"$output\""
    exit 1
}

check_include() {
    rm -rf "$scratch/project"
    mkdir -p "$scratch/project/$(dirname "$1")"
    echo "#include $2" >"$scratch/project/$1"
    mkdir -p "$scratch/project/include/sortie"
    echo '#include <sortie/agent.h>' >"$scratch/project/include/sortie/herd.h"
    "$scripts/check-layers" "$scratch/project"
}

check_code() {
    printf '#include <math.h>\n#include <stdlib.h>\n%s\n' "$1" >"$scratch/code.c"
    "$compiler" -c "$scratch/code.c" -o "$scratch/code.c.o"
    ar rc "$scratch/code.a" "$scratch/code.c.o"
    "$scripts/check-symbols" "$scratch/code.a"
}

expect '' check_include src/path/search.c '"map/tile.h"'
expect '' check_include src/bake/voxel/spans.c '<sortie/path.h>'
expect '' check_include cli/main.c '<sortie/world.h>'
expect 'src/map/tile.c:1' check_include src/map/tile.c '"path/search.h"'
expect 'map may not use bake' check_include src/map/tile.c '<sortie/bake.h>'
expect '' check_include src/combat/herd.c '<sortie/herd.h>'
expect 'path may not use agent' check_include src/path/search.c '<sortie/herd.h>'
expect 'base may not use map' check_include include/sortie/base.h '<sortie/map.h>'
expect 'only public headers' check_include include/sortie/map.h '"base/pool.h"'
expect 'only its layers' check_include src/map/tile.c '<sortie/sortie.h>'
expect 'only its layers' check_include src/base/host.c '<pthread.h>'
expect 'not a known layer' check_include src/extra/extra.c '<math.h>'
expect 'only public headers' check_include sandbox/body.c '"map/tile.h"'
expect 'climb out' check_include cli/main.c '"../src/map/tile.h"'

expect '' check_code 'static const char *const names[] = {"a"}; double srt_f(double x) { return sqrt(x) + *names[0]; }'
expect 'sin may not be called' check_code 'double srt_f(double x) { return sin(x); }'
expect 'malloc may not be called' check_code 'void *srt_f(void) { return malloc(1); }'
expect 'mutable global' check_code 'static int calls; int srt_f(void) { return calls++; }'
expect 'without the prefix' check_code 'int helper(void) { return 1; }'

# compare_api TODAY RELEASED [--record]
compare_api() {
    printf '#!/bin/sh\nprintf "%s"\n' "$1" >"$scratch/lister"
    chmod +x "$scratch/lister"
    printf '%b' "$2" >"$scratch/released"
    shift 2
    "$scripts/../tests/api/compare" "$scratch/lister" "$scratch/released" "$@"
}

expect '' compare_api 'b\na\n' 'a\nb\n'
expect 'Removed or changed' compare_api 'a\n' 'a\nb\n'
expect 'Removed or changed' compare_api 'a\n' 'a\nb\n' --record
expect 'make record-api' compare_api 'a\nb\n' 'a\n'
expect '' compare_api 'a\nb\n' 'a\n' --record
expect '' grep -qx b "$scratch/released"
