#pragma once

#include <twofold/scene/image.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace twofold {

class Texture;
struct EnvironmentImage;

/// The greatest width or height of an image that can be decoded, in pixels.
inline constexpr int maxImageSide = 16384;

/// Decodes a PNG, JPEG or WebP, and tells which it is from the content. Throws Error with the cause if it cannot.
[[nodiscard]] Image decodeImage(std::span<const std::byte> bytes);
/// Reads a file and decodes it with `decodeImage`.
[[nodiscard]] Image loadImage(const std::filesystem::path& path);
/// Reads a file as a texture that keeps its name and bytes, so that a PNG or JPEG is saved exactly as it was.
[[nodiscard]] std::shared_ptr<Texture> loadTexture(const std::filesystem::path& path);
/// Reads an image's size from its header, without decoding it. Throws Error if the header is bad or past the limits.
[[nodiscard]] glm::ivec2 encodedImageSize(std::span<const std::byte> bytes);

/// Reads a Radiance `.hdr`. Throws Error with the cause if it cannot.
[[nodiscard]] HdrImage loadHdrImage(const std::filesystem::path& path);
/// Reads an equirectangular `.hdr`, PNG, JPEG or WebP for a `Look`. An image that is 4096 pixels wide or more is halved
/// until it is not, since an `Environment` uses only 2048. Throws Error with the cause if it cannot be read.
[[nodiscard]] std::shared_ptr<const EnvironmentImage> loadEnvironmentImage(const std::filesystem::path& path);

/// Returns the bytes of a PNG file that holds `image`.
[[nodiscard]] std::vector<std::byte> encodePng(const Image& image);
/// Writes a PNG file. It replaces an existing file only if that is a PNG by its name or its content, and it refuses a
/// name that belongs to another common format, such as `.jpg`. A failure throws Error and leaves the old file as it
/// was.
void savePng(const Image& image, const std::filesystem::path& path);

} // namespace twofold
