#pragma once

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>

#include <filesystem>
#include <string>
#include <vector>

/// Opens OBJ, FBX, COLLADA, STL, PLY and glTF 1.0 as well as glTF 2.0. Link `twofold::importers`.
namespace twofold::importers {

/// The endings of the files that this build opens, such as ".obj".
[[nodiscard]] std::vector<std::string> fileEndings();

/// `gltf::load` for any of these formats, going by content. What glTF cannot hold is named in the asset's warnings.
/// FBX, COLLADA and glTF 1.0 are read by Assimp, in a forked process that a broken file cannot take the caller down
/// with; for those, a build without Assimp throws an Error that says so.
[[nodiscard]] gltf::Asset load(const std::filesystem::path& path, const gltf::LoadOptions& options = {});

/// `gltf::collapse` for any of these formats.
gltf::CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                              const CollapseOptions& options = {}, const std::filesystem::path& resourceRoot = {});

} // namespace twofold::importers
