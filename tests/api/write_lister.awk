# Reads the public headers, and writes a C program that prints one line for each fact that a built game relies on.
# It knows the headers' style, not C: a declaration that it cannot read is an error.
function quote(text) {
    gsub(/"/, "\\\"", text)
    return "\"" text "\""
}

function say(text) {
    printf "    puts(%s);\n", quote(text)
}

function say_number(text, expression) {
    printf "    printf(\"%%s %%.17g\\n\", %s, (double)(%s));\n", quote(text), expression
}

function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    gsub(/\( /, "(", text)
    gsub(/\] \[/, "][", text)
    return text
}

# Parameters may be renamed freely.
function without_parameter_names(text,    kept) {
    kept = ""
    while (match(text, /[a-z0-9_] [a-z0-9_]+[,)]|\*[a-z0-9_]+(,|\)[,)]|\)$)/)) {
        kept = kept substr(text, 1, RSTART)
        text = substr(text, RSTART + 1)
        sub(/^ ?[a-z0-9_]+/, "", text)
    }
    return kept text
}

function read_function(text,    name, type) {
    match(text, /sortie_[a-z0-9_]+\(/)
    name = substr(text, RSTART, RLENGTH - 1)
    say("function " without_parameter_names(text))
    if (text ~ /^typedef/)
        return
    printf "    linked = (void (*)(void))%s;\n", name
    if (name !~ /_init$/)
        return
    type = substr(name, 1, length(name) - length("_init"))
    if (!(type in is_sized))
        return
    printf "    { %s value; %s(&value%s);\n", type, name, text ~ /,/ ? ", 0" : ""
    say_number("init " name " fills", "value.size")
    print "    }"
}

function read_field(text,    type, names, count, number, name) {
    if (match(text, /\(\*[a-z_]+\)/)) {
        name = substr(text, RSTART + 2, RLENGTH - 3)
        say_number("field " structure "." name ": " without_parameter_names(text) " at", "offsetof(" structure ", " name ")")
        return
    }
    match(text, /^(const )?[a-z0-9_]+ /)
    type = substr(text, 1, RLENGTH)
    count = split(substr(text, RLENGTH + 1), names, /, /)
    for (number = 1; number <= count; number++) {
        name = names[number]
        gsub(/^\*+|\[.*/, "", name)
        if (name == "size" && fields++ == 0)
            is_sized[structure] = 1
        if (name != "reserved")
            say_number("field " structure "." name ": " type names[number] " at", "offsetof(" structure ", " name ")")
        fields++
    }
}

function read_declaration(text) {
    if (structure != "" && text ~ /^\} /) {
        if (!(structure in is_sized))
            say_number("struct " structure " of size", "sizeof(" structure ")")
        structure = ""
    } else if (structure != "") {
        read_field(text)
    } else if (text ~ /\(/) {
        read_function(text)
    } else if (text ~ /^typedef /) {
        say(text)
    } else {
        print FILENAME ": cannot read: " text >"/dev/stderr"
        exit 1
    }
}

BEGIN {
    print "#include <sortie/sortie.h>\n#include <sortie/yaml.h>\n#include <stddef.h>\n#include <stdio.h>"
    print "static void (*volatile linked)(void);\nint main(void) {"
}

{ sub(/\/\/.*/, ""); sub(/^SORTIE_API /, "") }

FNR == 1 { header = FILENAME; sub(/.*\//, "", header); say("header " header) }

/^#define SORTIE_[A-Z_]+ [(0-9U]/ && $2 !~ /^SORTIE_VERSION/ { say_number("constant " $2, $2) }

/^#|^extern "C"|^\}$|^enum \{$|^\};$/ { next }

# The number of kinds rises as kinds are added.
/^ +SORTIE_[A-Z_0-9]+ = / {
    if ($1 ~ /_COUNT$/)
        say("constant " $1)
    else
        say_number("constant " $1, $1)
    next
}

/^typedef struct [a-z0-9_]+ \{/ { structure = $3; fields = 0; next }

{ pending = pending " " $0 }

/; *$/ {
    sub(/; *$/, "", pending)
    read_declaration(tidy(pending))
    pending = ""
}

END { print "    return 0;\n}" }
