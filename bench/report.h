// Tables, printed as Markdown so that they can go into the documentation as they are.
#ifndef SORTIE_BENCH_REPORT_H
#define SORTIE_BENCH_REPORT_H

#include <cstdio>
#include <string>
#include <vector>

__attribute__((format(printf, 1, 2))) std::string format(const char *pattern, ...);

std::string describe_processor();

// Rows are printed as they come, so the first column's width is given ahead. The others are as wide as their heading.
class Table {
  public:
    explicit Table(const std::vector<std::string> &headings, size_t first_width = 14);
    void row(const std::vector<std::string> &cells) const;

  private:
    std::vector<size_t> widths;
};

class Targets {
  public:
    // `unit` follows the number, such as "x" or "%". NaN misses every target.
    void at_least(const std::string &measure, double measured, double least, const char *unit);
    void at_most(const std::string &measure, double measured, double most, const char *unit);
    bool all_met() const;
    void print() const;

  private:
    struct Target {
        std::string measure, wanted, measured;
        bool met;
    };
    std::vector<Target> targets;
};

#endif
