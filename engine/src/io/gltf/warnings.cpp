#include "io/gltf/warnings.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {
namespace {

/// Naming a place searches the file, so there must not be one for each of a million nodes.
constexpr std::size_t maxWarnings = 100;

} // namespace

Warnings::Entry* Warnings::count(std::string_view cause) {
    if (const auto same = std::ranges::find(entries_, cause, &Entry::cause); same != entries_.end()) {
        ++same->repeats;
    } else if (entries_.size() < maxWarnings) {
        return &entries_.emplace_back(Entry{"", std::string(cause)});
    } else {
        ++untold_;
    }
    return nullptr;
}

void Warnings::add(Value place, std::string_view cause) {
    if (Entry* entry = count(cause); entry != nullptr && place) {
        entry->place = place.place() + " ";
    }
}

void Warnings::add(std::string_view kind, std::string_view name, std::string_view cause) {
    if (Entry* entry = count(cause)) {
        entry->place =
            name.empty() ? fmt::format("an unnamed {} ", kind) : fmt::format("{} \"{}\" ", kind, printable(name));
    }
}

std::vector<std::string> Warnings::messages(const std::filesystem::path& file) const {
    std::vector<std::string> result;
    for (const auto& [place, cause, repeats] : entries_) {
        const std::string others = repeats > 0 ? fmt::format(" (and {} more like it)", grouped(repeats)) : "";
        result.push_back(aboutFile(file, fmt::format("{}{}{}", place, cause, others)));
    }
    if (untold_ > 0) {
        result.push_back(aboutFile(file, fmt::format("there are {} more warnings", grouped(untold_))));
    }
    return result;
}

} // namespace twofold::gltf
