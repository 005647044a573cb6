#pragma once

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

/// Opens OBJ, FBX, COLLADA, STL, PLY and glTF 1.0 as well as glTF 2.0. Link `twofold::importers`.
namespace twofold::importers {

/// The endings of the files that this build opens, such as ".obj".
[[nodiscard]] std::vector<std::string> fileEndings();

/// Loads a file in any of these formats, which it recognises by content. The asset's warnings name what glTF cannot
/// hold. FBX, COLLADA and glTF 1.0 are read by Assimp in a forked process, so that a broken file cannot crash the
/// caller. In a build without Assimp, those formats throw an Error that says so.
[[nodiscard]] gltf::Asset load(const std::filesystem::path& path, const gltf::LoadOptions& options = {});
/// The same for a file that is already in memory. `path` names it in messages, and the files that it refers to are
/// relative to that path.
[[nodiscard]] gltf::Asset parse(std::span<const std::byte> bytes, const std::filesystem::path& path,
                                const gltf::LoadOptions& options = {});

/// Does what `gltf::collapse` does, for a file in any of these formats.
gltf::CollapseReport collapse(const std::filesystem::path& in, const std::filesystem::path& out,
                              const CollapseOptions& options = {}, const std::filesystem::path& resourceRoot = {});

} // namespace twofold::importers
