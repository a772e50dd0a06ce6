#include "report.h"

#include <algorithm>
#include <cstdarg>
#include <fstream>
#include <thread>

std::string format(const char *pattern, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, pattern);
    std::vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

std::string describe_processor() {
    std::string name = "an unnamed processor";
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (line.rfind("model name", 0) == 0 && line.find(": ") != std::string::npos)
            name = line.substr(line.find(": ") + 2);
    return format("%s, %u hardware threads", name.c_str(), std::thread::hardware_concurrency());
}

Table::Table(const std::vector<std::string> &headings, size_t first_width) {
    constexpr size_t least_width = 7;
    std::vector<std::string> rules;
    for (const std::string &heading : headings) {
        widths.push_back(std::max(heading.size(), widths.empty() ? first_width : least_width));
        rules.push_back(std::string(widths.back() - 1, '-') + (rules.empty() ? "-" : ":"));
    }
    std::printf("\n");
    row(headings);
    row(rules);
}

void Table::row(const std::vector<std::string> &cells) const {
    for (size_t column = 0; column < cells.size(); column++)
        std::printf(column == 0 ? "| %-*s " : "| %*s ", static_cast<int>(widths.at(column)), cells[column].c_str());
    std::printf("|\n");
    std::fflush(stdout);
}

void Targets::at_least(const std::string &measure, double measured, double least, const char *unit) {
    targets.push_back(
        {measure, format("at least %g%s", least, unit), format("%.4g%s", measured, unit), measured >= least});
}

void Targets::at_most(const std::string &measure, double measured, double most, const char *unit) {
    targets.push_back(
        {measure, format("at most %g%s", most, unit), format("%.4g%s", measured, unit), measured <= most});
}

bool Targets::all_met() const {
    return std::all_of(targets.begin(), targets.end(), [](const Target &target) { return target.met; });
}

void Targets::print() const {
    size_t width = 0;
    for (const Target &target : targets)
        width = std::max(width, target.measure.size());
    std::printf("\n## Targets\n");
    Table table({"measure", "        target", "  measured", "result"}, width);
    for (const Target &target : targets)
        table.row({target.measure, target.wanted, target.measured, target.met ? "met" : "MISSED"});
}
