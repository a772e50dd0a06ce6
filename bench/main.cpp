#include "bench.h"

#include <getopt.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace {

constexpr int exit_missed = 1, exit_bad_input = 2;
constexpr int small_world_metres = 1000;
constexpr long most_rounds = 1000;

const Section *last_registered = nullptr;

struct Arguments {
    std::vector<const Section *> sections;
    bool check = false, help = false;
};

std::vector<const Section *> all_sections() {
    std::vector<const Section *> sections;
    for (const Section *section = last_registered; section; section = section->next)
        sections.push_back(section);
    std::sort(sections.begin(), sections.end(), [](auto a, auto b) { return a->order < b->order; });
    return sections;
}

void print_help() {
    std::printf("usage: sortie_bench [SECTION]... [--level NAME]... [--rounds N] [--check]\n\n"
                "  --level NAME  only this level of the set in $SORTIE_LEVELS, such as rough\n"
                "  --rounds N    how often each side is timed; the median is quoted (3)\n"
                "  --small-world 1 x 1 km for the section `world`\n"
                "  --check       exit with status 1 if a target is missed\n\nSections (all by default):\n");
    for (const Section *section : all_sections())
        std::printf("  %-12s  %s\n", section->name, section->summary);
}

const Section *find_section(const std::string &name) {
    for (const Section *section : all_sections())
        if (name == section->name)
            return section;
    throw std::runtime_error("there is no section \"" + name + "\"; see --help");
}

int parse_rounds(const char *text) {
    char *end = nullptr;
    long rounds = std::strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > most_rounds)
        throw std::runtime_error(format("--rounds is \"%s\", but must be from 1 to %ld", text, most_rounds));
    return static_cast<int>(rounds);
}

Arguments parse(int count, char **words, Bench &bench) {
    const option options[] = {{"level", required_argument, nullptr, 'l'}, {"rounds", required_argument, nullptr, 'r'},
                              {"small-world", no_argument, nullptr, 's'}, {"check", no_argument, nullptr, 'c'},
                              {"help", no_argument, nullptr, 'h'},        {}};
    Arguments arguments;
    for (int letter; (letter = getopt_long(count, words, "h", options, nullptr)) != -1;) {
        if (letter == '?')
            throw std::runtime_error("see --help");
        if (letter == 'l')
            bench.levels.choose(optarg);
        if (letter == 'r')
            bench.rounds = parse_rounds(optarg);
        if (letter == 's')
            bench.world_metres = small_world_metres;
        arguments.check |= letter == 'c';
        arguments.help |= letter == 'h';
    }
    for (int index = optind; index < count; index++)
        arguments.sections.push_back(find_section(words[index]));
    for (const Section *section : all_sections())
        if (optind == count && !section->only_when_named)
            arguments.sections.push_back(section);
    return arguments;
}

int run(int count, char **words) {
    Bench bench;
    Arguments arguments = parse(count, words, bench);
    if (arguments.help) {
        print_help();
        return 0;
    }
    std::printf("Sortie %s on %s; medians of %d rounds.\n", SORTIE_VERSION, describe_processor().c_str(), bench.rounds);
    if (!bench.levels.is_whole_set())
        std::printf("%s, so the targets are only a guide.\n", bench.levels.describe_subset());
    for (const Section *section : arguments.sections) {
        std::printf("\n## %s: %s\n", section->name, section->summary);
        section->run(bench);
    }
    bench.targets.print();
    return arguments.check && !bench.targets.all_met() ? exit_missed : 0;
}

} // namespace

Section::Section(int place, const char *word, const char *text, void (*function)(Bench &), bool when_named) noexcept
    : order(place), name(word), summary(text), run(function), only_when_named(when_named), next(last_registered) {
    last_registered = this;
}

int main(int count, char **words) {
    try {
        return run(count, words);
    } catch (const std::exception &exception) {
        std::fprintf(stderr, "sortie_bench: %s\n", exception.what());
        return exit_bad_input;
    }
}
