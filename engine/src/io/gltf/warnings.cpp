#include "io/gltf/warnings.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gltf {

Warnings::Entry* Warnings::count(std::string_view kind) {
    // Naming a place searches the file, so there must not be one for each of a million nodes.
    constexpr std::size_t maxWarnings = 100;
    if (const auto same = std::ranges::find(entries_, kind, &Entry::kind); same != entries_.end()) {
        ++same->repeats;
    } else if (entries_.size() < maxWarnings) {
        return &entries_.emplace_back(Entry{std::string(kind)});
    } else {
        ++untold_;
    }
    return nullptr;
}

void Warnings::addOfKind(std::string_view kind, std::string_view message) {
    if (Entry* entry = count(kind)) {
        entry->message = validUtf8(message);
    }
}

void Warnings::add(Value place, std::string_view cause) {
    if (Entry* entry = count(cause)) {
        entry->message = place ? fmt::format("{} {}", place.place(), cause) : std::string(cause);
    }
}

void Warnings::add(std::string_view kind, std::string_view name, std::string_view cause) {
    addOfKind(cause, name.empty() ? fmt::format("an unnamed {} {}", kind, cause)
                                  : fmt::format("{} \"{}\" {}", kind, printable(name), cause));
}

std::vector<std::string> Warnings::messages(const std::filesystem::path& file) const {
    std::vector<std::string> result;
    for (const auto& [kind, message, repeats] : entries_) {
        const std::string others = repeats > 0 ? fmt::format(" (and {} more like it)", grouped(repeats)) : "";
        result.push_back(aboutFile(file, message + others));
    }
    if (untold_ > 0) {
        result.push_back(aboutFile(file, fmt::format("there are {} more warnings", grouped(untold_))));
    }
    return result;
}

} // namespace twofold::gltf
