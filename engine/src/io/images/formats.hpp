#pragma once

#include "base/files.hpp"

#include <twofold/scene/image.hpp>

#include <tuple>

namespace twofold::io {

/// Such as "image/png", by the first bytes. Empty if it is of no kind that glTF's extensions know.
[[nodiscard]] inline std::string_view mediaTypeOf(ByteView image) {
    const std::string_view text = asText(image);
    for (const auto& [offset, signature, type] : {std::tuple(0U, "\x89PNG", "image/png"),
                                                  {0, "\xFF\xD8", "image/jpeg"},
                                                  {8, "WEBP", "image/webp"},
                                                  {1, "KTX 20", "image/ktx2"},
                                                  {4, "ftypavif", "image/avif"},
                                                  {0, "DDS ", "image/vnd-ms.dds"}}) {
        if (text.size() > offset && text.substr(offset).starts_with(signature)) {
            return type;
        }
    }
    return {};
}

// JPEG is read by libjpeg-turbo, since a damaged Huffman table makes stb_image 2.27 write past its memory.
[[nodiscard]] glm::ivec2 jpegSize(ByteView bytes);
/// Check its size first.
[[nodiscard]] Image decodeJpeg(ByteView bytes);

/// Radiance's format.
[[nodiscard]] HdrImage decodeHdr(ByteView bytes);
[[nodiscard]] Bytes encodeHdr(const HdrImage& image);
/// Decodes a Radiance image, or an sRGB one that `decodeImage` reads, into linear light.
[[nodiscard]] HdrImage decodeEnvironment(ByteView bytes);

} // namespace twofold::io
