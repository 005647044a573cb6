#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

namespace twofold::importers {

/// Reads a model and the files that it names, under the rules for a glTF's URIs.
class SideFiles {
public:
    /// With `content`, the model itself is not opened.
    SideFiles(std::filesystem::path model, const std::filesystem::path& resourceRoot,
              std::optional<std::string_view> content = {});

    [[nodiscard]] const std::filesystem::path& model() const { return model_; }
    /// Where `name` leads or, for a path on the exporter's machine, a file of the same name beside the model.
    /// Throws Error if it is outside the resource root.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::string& name) const;
    /// Whether `name` itself leads to a file inside the resource root.
    [[nodiscard]] bool has(const std::string& name) const;
    [[nodiscard]] std::string read(const std::filesystem::path& file);
    [[nodiscard]] std::uint64_t bytesRead() const { return bytesRead_; }

    /// Is told the size of each input before the work on it starts, so that limits can grow with it.
    std::function<void(std::uint64_t bytes)> onInput = [](std::uint64_t /*bytes*/) {};

private:
    std::filesystem::path model_;
    std::optional<std::string_view> content_;
    std::filesystem::path folder_;
    std::filesystem::path root_;
    std::set<std::filesystem::path> counted_;
    std::uint64_t bytesRead_ = 0;
};

/// What follows the last slash or backslash.
[[nodiscard]] inline std::string lastPartOf(const std::string& name) {
    return name.substr(name.find_last_of("/\\") + 1);
}

} // namespace twofold::importers
