#pragma once

#include "io/gltf/value.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace twofold::gltf {

/// What a load forgave, or a save could not keep. A cause that repeats is told once, with its first place.
class Warnings {
public:
    void add(Value place, std::string_view cause);
    /// The place is a thing of the model, such as `material "Oak"`.
    void add(std::string_view kind, std::string_view name, std::string_view cause);
    void add(std::string_view message) { addOfKind(message, message); }
    /// For a fault whose message differs each time. Only the first of each kind is told.
    void addOfKind(std::string_view kind, std::string_view message);
    [[nodiscard]] std::vector<std::string> messages(const std::filesystem::path& file) const;

private:
    struct Entry {
        std::string kind;
        std::string message{};
        std::size_t repeats = 0;
    };

    /// Counts it, and returns its entry if this is the first time that it is told.
    Entry* count(std::string_view kind);

    std::vector<Entry> entries_;
    std::size_t untold_ = 0;
};

} // namespace twofold::gltf
