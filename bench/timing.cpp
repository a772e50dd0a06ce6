#include "timing.h"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace {

constexpr double least_round_seconds = 0.05;

double run_round(const std::function<double()> &side) {
    std::vector<double> times;
    double total = 0;
    while (total < least_round_seconds) {
        times.push_back(side());
        total += times.back();
    }
    return median(times);
}

} // namespace

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

Duel duel(int rounds, const std::function<double()> &first, const std::function<double()> &second) {
    std::vector<double> firsts, seconds, ratios;
    for (int round = 0; round < rounds; round++) {
        firsts.push_back(run_round(first));
        seconds.push_back(run_round(second));
        ratios.push_back(seconds.back() / firsts.back());
    }
    return {median(firsts), median(seconds), median(ratios)};
}

double geometric_mean(const std::vector<double> &values) {
    double sum = 0;
    for (double value : values)
        sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

double median_ratio(std::vector<double> over, const std::vector<double> &under) {
    for (size_t index = 0; index < over.size(); index++)
        over[index] /= under[index];
    return median(over);
}
