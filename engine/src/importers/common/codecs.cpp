#include "importers/common/codecs.hpp"

#include <twofold/io/image_file.hpp>

#include <algorithm>
#include <climits>
#include <memory>

#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_SUPPORT_ZLIB
#define STBI_MAX_DIMENSIONS twofold::maxImageSide
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

namespace twofold::importers {

std::optional<Image> decodeTgaOrBmp(ByteView bytes) {
    const auto* first = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    glm::ivec2 size{0};
    // No run in a TGA packs more pixels into a byte, and stb would make up those that are missing.
    const bool plausible = stbi_info_from_memory(first, length, &size.x, &size.y, nullptr) != 0 && size.x > 0 &&
                           size.y != 0 && std::abs(std::int64_t{size.x} * size.y) <= std::int64_t{64} * length;
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        plausible ? stbi_load_from_memory(first, length, &size.x, &size.y, nullptr, 4) : nullptr, stbi_image_free);
    if (!pixels) {
        return std::nullopt;
    }
    Image image = Image::filled(size, glm::u8vec4(0));
    std::copy_n(static_cast<const glm::u8vec4*>(pixels.get()), image.pixels.size(), image.pixels.begin());
    return image;
}

std::optional<std::string> inflate(std::string_view stream, std::uint64_t size) {
    constexpr std::uint64_t bestRatio = 1032;
    if (size > INT_MAX || stream.size() > INT_MAX || size > bestRatio * stream.size()) {
        return std::nullopt;
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    const int length =
        stbi_zlib_decode_buffer(bytes.data(), static_cast<int>(size), stream.data(), static_cast<int>(stream.size()));
    return length == std::ssize(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace twofold::importers
