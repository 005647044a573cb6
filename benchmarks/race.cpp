#include "race.hpp"

#include <fmt/format.h>

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <stdexcept>

namespace twofold::bench {
namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Of this process and of its children that have ended.
double processorSeconds() {
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + (1e-6 * static_cast<double>(time.tv_usec));
    };
    return (static_cast<double>(std::clock()) / CLOCKS_PER_SEC) + seconds(children.ru_utime) +
           seconds(children.ru_stime);
}

double takeTurn(const Contender& contender) {
    constexpr double leastSeconds = 0.02;
    if (contender.prepare) {
        contender.prepare();
    }
    // The first repeat wins the caches back, as a program that does this every frame would have them.
    const double first = secondsFor(contender.run);
    if (first > 10 * leastSeconds) {
        return first;
    }
    const int repeats = 1 + static_cast<int>(leastSeconds / std::max(first, 1e-5));
    const double total = secondsFor([&] {
        for (int i = 0; i < repeats; ++i) {
            contender.run();
        }
    });
    return total / repeats;
}

} // namespace

double secondsFor(const std::function<void()>& work) {
    const double start = processorSeconds();
    work();
    return processorSeconds() - start;
}

void race(const std::string& work, std::span<const Contender> contenders, Results& results, int rounds) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            times[i].push_back(takeTurn(contenders[i]));
        }
    }
    for (std::size_t i = 1; i < contenders.size(); ++i) {
        std::vector<double> ratios(times[i].size());
        std::ranges::transform(times[i], times[0], ratios.begin(), std::divides());
        record({work, contenders[i].name, median(ratios), median(times[i]), median(times[0])}, results);
    }
}

void record(const Result& result, Results& results) {
    results.push_back(result);
    fmt::print("{:<26}{:<18}{:>10.3f} ms, Twofold {:>9.3f} ms, ratio {:>6.2f}\n", result.work, result.peer,
               1e3 * result.peerTime, 1e3 * result.ownTime, result.ratio);
    std::fflush(stdout);
}

void requireSame(bool isSame, const std::string& work, const std::string& peer) {
    if (!isSame) {
        throw std::runtime_error(fmt::format("{}: {} and Twofold give different results", work, peer));
    }
}

} // namespace twofold::bench
