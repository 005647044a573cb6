#pragma once

#include <filesystem>
#include <optional>

namespace twofold::gltf {

/// The `.bin` of a `.gltf` that is about to be replaced, if it lies beside it and a save wrote it. An exporter's is
/// never that: files in other folders may need it, and they cannot all be found.
[[nodiscard]] std::optional<std::filesystem::path> ownBufferOf(const std::filesystem::path& gltf);

/// Removes `buffer`, unless a glTF file in its folder refers to it or cannot be read to tell. Throws no Error.
void removeIfUnused(const std::filesystem::path& buffer);

} // namespace twofold::gltf
