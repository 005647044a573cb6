#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace twofold::detail {

/// Reads text files, and later tells whether any of them has changed.
class WatchedFiles {
public:
    /// Nothing if it cannot be read; it is watched all the same, so that its arrival counts as a change.
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path);
    /// Since each was first read. It asks the file system, and allocates nothing.
    [[nodiscard]] bool changed() const;

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;

        [[nodiscard]] static Stamp of(const std::filesystem::path& path);
        bool operator==(const Stamp&) const = default;
    };

    std::map<std::filesystem::path, Stamp> stamps_;
};

} // namespace twofold::detail
