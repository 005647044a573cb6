#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace twofold::bench {

struct Contender {
    std::string name;
    /// One repeat of the work.
    std::function<void()> run;
    /// Called, untimed, before each turn.
    std::function<void()> prepare{};
};

struct Result {
    std::string work;
    std::string peer;
    /// The peer's time over Twofold's.
    double ratio;
    /// Seconds for one repeat.
    double peerTime;
    double ownTime;
};
using Results = std::vector<Result>;

/// The processor time that `work` takes, in seconds, with any programs that it runs. Unlike the wall's, it leaves out
/// what other programs take.
[[nodiscard]] double secondsFor(const std::function<void()>& work);

/// Times the contenders in turns, and compares each with the first, which is Twofold. A ratio is the median over the
/// rounds, each of which compares turns that were taken moments apart.
void race(const std::string& work, std::span<const Contender> contenders, Results& results, int rounds = 15);

/// Prints a result and keeps it.
void record(const Result& result, Results& results);

/// Stops the run unless a peer's result is the same as Twofold's.
void requireSame(bool isSame, const std::string& work, const std::string& peer);

} // namespace twofold::bench
