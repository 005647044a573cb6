#include "io/gltf/read/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// Naming a place searches the file, so there must not be one for each of a million nodes.
constexpr std::size_t maxWarnings = 100;

} // namespace

void Warnings::add(Value place, std::string_view cause) {
    if (const auto same = std::ranges::find(entries_, cause, &Entry::cause); same != entries_.end()) {
        ++same->repeats;
    } else if (entries_.size() < maxWarnings) {
        entries_.push_back({place ? place.place() + " " : "", std::string(cause)});
    } else {
        ++untold_;
    }
}

std::vector<std::string> Warnings::messages(const std::filesystem::path& file) const {
    std::vector<std::string> result;
    for (const auto& [place, cause, repeats] : entries_) {
        const std::string others = repeats > 0 ? fmt::format(" (and {} more like it)", io::grouped(repeats)) : "";
        result.push_back(io::aboutFile(file, fmt::format("{}{}{}", place, cause, others)));
    }
    if (untold_ > 0) {
        result.push_back(io::aboutFile(file, fmt::format("there are {} more warnings", io::grouped(untold_))));
    }
    return result;
}

} // namespace twofold::gltf
