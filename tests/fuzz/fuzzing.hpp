#pragma once

#include <twofold/math/error.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>

namespace twofold::fuzz {

/// Ends the run as a finding unless `holds`.
inline void require(bool holds, std::string_view broken) {
    if (!holds) {
        std::fprintf(stderr, "finding: %s\n", std::string(broken).c_str());
        std::abort();
    }
}

/// A refusal is one line that starts with the file and cannot steer a terminal. So is a warning.
inline void requireFitMessage(std::string_view message, const std::filesystem::path& file) {
    const auto isControl = [](unsigned char letter) { return letter < ' ' || letter == 0x7F; };
    require(message.starts_with(file.generic_string() + ": ") && std::ranges::none_of(message, isControl), message);
}

/// A folder that lasts for the run, so that a file's URIs can reach nothing else.
class Scratch {
public:
    Scratch() { std::filesystem::create_directory(folder); }
    ~Scratch() { std::filesystem::remove_all(folder); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("twofold-fuzz-" + std::to_string(std::random_device{}()));
};

} // namespace twofold::fuzz
