#pragma once

#include <chrono>
#include <utility>

namespace twofold {

class Stopwatch {
public:
    /// The seconds since the last lap.
    [[nodiscard]] double elapsed() const { return Seconds(Clock::now() - last_).count(); }
    /// The same, and starts the next lap.
    double lap() {
        const Clock::time_point previous = std::exchange(last_, Clock::now());
        return Seconds(last_ - previous).count();
    }
    /// Leaves that many seconds out of this lap.
    void discount(double seconds) { last_ += std::chrono::duration_cast<Clock::duration>(Seconds(seconds)); }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    Clock::time_point last_ = Clock::now();
};

} // namespace twofold
