#include "render/materials/watched_files.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace twofold::detail {

WatchedFiles::Stamp WatchedFiles::Stamp::of(const std::filesystem::path& path) {
    // A failure gives fixed values, which stand for a missing file.
    std::error_code failure;
    return {std::filesystem::last_write_time(path, failure), std::filesystem::file_size(path, failure)};
}

std::optional<std::string> WatchedFiles::read(const std::filesystem::path& path) {
    // Stamped first, so that a save which is still going on shows as a change.
    stamps_.try_emplace(path, Stamp::of(path));
    std::error_code failure;
    std::ifstream file;
    if (std::filesystem::is_regular_file(path, failure)) {
        file.open(path, std::ios::binary);
    }
    if (!file.is_open()) {
        return std::nullopt;
    }
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

bool WatchedFiles::changed() const {
    return std::ranges::any_of(stamps_, [](const auto& file) { return Stamp::of(file.first) != file.second; });
}

} // namespace twofold::detail
