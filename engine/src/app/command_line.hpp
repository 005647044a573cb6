#pragma once

#include <twofold/app/app_options.hpp>

#include <span>
#include <string>
#include <vector>

namespace twofold {

struct CommandLine {
    AppOptions options;
    /// The words that are not flags.
    std::vector<std::string> arguments{};
};

/// Reads a program's flags over `defaults`; `words` starts with its path. Exits with 0 after `--help`, and with 2
/// after saying what is wrong with a flag.
[[nodiscard]] CommandLine readCommandLine(std::span<const char* const> words, AppOptions defaults);

/// Makes an Error that nothing catches print its message and exit with 1. Other exceptions end as they did before.
void exitOnUncaughtError();

} // namespace twofold
