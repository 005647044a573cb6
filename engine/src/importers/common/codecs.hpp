#pragma once

#include "base/files.hpp"

#include <twofold/scene/image.hpp>

#include <optional>

// The encodings that other formats use and glTF does not. Each gives nothing for damaged data.
namespace twofold::importers {

[[nodiscard]] std::optional<Image> decodeTgaOrBmp(ByteView bytes);
/// A zlib stream that holds exactly `size` bytes.
[[nodiscard]] std::optional<std::string> inflate(std::string_view stream, std::uint64_t size);

} // namespace twofold::importers
