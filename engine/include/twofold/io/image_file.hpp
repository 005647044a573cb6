#pragma once

#include <twofold/scene/image.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace twofold {

/// Decodes a PNG or JPEG, going by its content. Throws Error with the cause if it cannot.
[[nodiscard]] Image decodeImage(std::span<const std::byte> bytes);
[[nodiscard]] Image loadImage(const std::filesystem::path& path);

[[nodiscard]] std::vector<std::byte> encodePng(const Image& image);
/// A failure throws Error and leaves an existing file as it was.
void savePng(const Image& image, const std::filesystem::path& path);

} // namespace twofold
