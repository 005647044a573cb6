#pragma once

#include "base/files.hpp"

#include <twofold/scene/image.hpp>

// By libjpeg-turbo, since a damaged Huffman table makes stb_image 2.27 write past its memory.
namespace twofold::io {

[[nodiscard]] glm::ivec2 jpegSize(ByteView bytes);
/// Check its size first.
[[nodiscard]] Image decodeJpeg(ByteView bytes);

} // namespace twofold::io
