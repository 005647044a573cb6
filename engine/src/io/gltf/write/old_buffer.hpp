#pragma once

#include <filesystem>
#include <optional>

namespace twofold::gltf {

/// The `.bin` of a `.gltf` that is about to be replaced, if that file's `generator` is Twofold and the buffer lies
/// beside it. An exporter's is never that: files in other folders may need it. `gltf` is absolute, and no link.
[[nodiscard]] std::optional<std::filesystem::path> ownBufferOf(const std::filesystem::path& gltf);

/// Removes `buffer`, unless a glTF file in its folder refers to it or cannot be read to tell. Throws no Error.
void removeIfUnused(const std::filesystem::path& buffer);

} // namespace twofold::gltf
