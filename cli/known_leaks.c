// LeakSanitizer calls these in a build that has it. Fontconfig never frees its configuration, and Assimp, the only C++
// in the command, leaks when it refuses some files.

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): the sanitizer chose the names
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\nleak:libstdc++\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
