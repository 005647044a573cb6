#pragma once

#include <twofold/scene/image.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace twofold {

/// The longest side of an image that is decoded, in pixels.
inline constexpr int maxImageSide = 16384;

/// Decodes a PNG, JPEG or WebP, going by its content. Throws Error with the cause if it cannot.
[[nodiscard]] Image decodeImage(std::span<const std::byte> bytes);
/// `decodeImage` for a file.
[[nodiscard]] Image loadImage(const std::filesystem::path& path);
/// The size that `decodeImage` would give, from the header alone. Throws Error if that is bad or past the limits.
[[nodiscard]] glm::ivec2 encodedImageSize(std::span<const std::byte> bytes);

/// Reads a Radiance `.hdr`. Throws Error with the cause if it cannot.
[[nodiscard]] HdrImage loadHdrImage(const std::filesystem::path& path);

/// The bytes of a PNG file.
[[nodiscard]] std::vector<std::byte> encodePng(const Image& image);
/// Writes a PNG file. A failure throws Error and leaves an existing file as it was. It replaces only a PNG, by name or
/// content, and refuses the name of another common format, such as `.jpg`.
void savePng(const Image& image, const std::filesystem::path& path);

} // namespace twofold
