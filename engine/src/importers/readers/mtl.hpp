#pragma once

#include "importers/common/materials.hpp"

namespace twofold::importers {

/// The materials of an OBJ: those that its libraries define, and those that its faces use.
class MaterialLibraries {
public:
    MaterialLibraries(SideFiles& files, Warnings& warnings) : files_(files), warnings_(warnings) {}

    /// Reads the files that an `mtllib` statement names.
    void load(std::string_view names);
    /// The index of the material that a `usemtl` statement names. A later library may still define it. Index 0 is for
    /// faces without a material.
    std::size_t use(std::string_view name);
    [[nodiscard]] std::vector<SourceMaterial> finish();

private:
    /// Returns false if there is no such file.
    bool loadOne(const std::string& name);
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    SideFiles& files_;
    Warnings& warnings_;
    std::vector<SourceMaterial> materials_{{.name = "DefaultMaterial"}};
    std::map<std::string, std::size_t, std::less<>> defined_;
    /// Names that were used before any library defined them.
    std::map<std::string, std::size_t, std::less<>> awaited_;
    std::set<std::filesystem::path> loaded_;
    /// The name in the latest `newmtl`.
    std::optional<std::string> latest_;
    bool anyUsed_ = false;
    bool anyMissing_ = false;
};

} // namespace twofold::importers
