#pragma once

#include "base/files.hpp"

// Tells an encoded image's format from its first bytes.
namespace twofold::io {

[[nodiscard]] inline bool isPng(ByteView bytes) {
    return asText(bytes).starts_with("\x89PNG");
}

[[nodiscard]] inline bool isJpeg(ByteView bytes) {
    return asText(bytes).starts_with("\xFF\xD8");
}

[[nodiscard]] inline bool isWebp(ByteView bytes) {
    const std::string_view text = asText(bytes);
    return text.size() >= 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WEBP";
}

} // namespace twofold::io
