#pragma once

#include "base/files.hpp"

#include <cstdint>
#include <functional>
#include <string>

namespace twofold::importers {

/// The memory and processor time that a child may use, which grow with what it reads.
class Allowance {
public:
    /// Limits this process, for good.
    Allowance();
    void growFor(std::uint64_t inputBytes);

private:
    std::uint64_t startingMemory_ = 0;
    /// The limits that the process had before, which are never raised.
    std::uint64_t mostMemory_;
    std::uint64_t mostSeconds_;
    std::uint64_t inputBytes_ = 0;
};

/// Runs `work` in a forked process, in the "C" locale, and returns its result. Whether it throws, crashes or outgrows
/// its allowance, this throws Error with the cause.
[[nodiscard]] Bytes runInChild(const std::function<std::string(Allowance&)>& work);

} // namespace twofold::importers
