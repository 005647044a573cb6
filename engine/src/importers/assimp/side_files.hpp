#pragma once

#include "importers/assimp/child_process.hpp"

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace twofold::importers {

/// Reads a model and the files that it names, under the rules for a glTF's URIs.
class SideFiles {
public:
    SideFiles(std::filesystem::path model, const std::filesystem::path& resourceRoot, Allowance& allowance);

    [[nodiscard]] const std::filesystem::path& model() const { return model_; }
    /// Where `name` leads or, for a path on the exporter's machine, a file of the same name beside the model.
    /// Throws Error if it is outside the resource root.
    [[nodiscard]] std::optional<std::filesystem::path> find(const std::string& name) const;
    [[nodiscard]] std::string read(const std::filesystem::path& file);
    [[nodiscard]] Allowance& allowance() const { return *allowance_; }
    [[nodiscard]] std::uint64_t bytesRead() const { return bytesRead_; }

private:
    std::filesystem::path model_;
    std::filesystem::path folder_;
    std::filesystem::path root_;
    Allowance* allowance_;
    std::set<std::filesystem::path> counted_;
    std::uint64_t bytesRead_ = 0;
};

/// What follows the last slash or backslash.
[[nodiscard]] inline std::string lastPartOf(const std::string& name) {
    return name.substr(name.find_last_of("/\\") + 1);
}

} // namespace twofold::importers
