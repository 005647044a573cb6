#pragma once

#include <fmt/format.h>

#include <span>
#include <string>

namespace twofold {

/// To standard error, a line each.
inline void printWarnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
}

} // namespace twofold
