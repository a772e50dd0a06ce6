// Comparing two sides on a machine whose speed drifts: they take turns, and medians are quoted.
#ifndef SORTIE_BENCH_TIMING_H
#define SORTIE_BENCH_TIMING_H

#include <functional>
#include <vector>

// The thread's own processor time, which leaves out waiting for a core. Work on several threads needs clock_seconds().
double thread_seconds();

struct Duel {
    double first_seconds, second_seconds;
    double speed_up; // how many times faster the first side is: the median of the rounds' ratios
};

// What a side returns, such as a map, is destroyed after the clock has stopped.
template <typename Work> std::function<double()> timed(Work work, double (*clock)() = thread_seconds) {
    return [work, clock] {
        double start = clock();
        [[maybe_unused]] auto result = work();
        return clock() - start;
    };
}

// Each side returns the seconds that it took. A side that is over in a moment is run several times in each round.
Duel duel(int rounds, const std::function<double()> &first, const std::function<double()> &second);

double median(std::vector<double> values);

// Of the ratios of the times that were taken in the same round.
double median_ratio(std::vector<double> over, const std::vector<double> &under);
double geometric_mean(const std::vector<double> &values);

#endif
