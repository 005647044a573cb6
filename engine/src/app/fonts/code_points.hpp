#pragma once

#include "base/text.hpp"

#include <bit>
#include <string>
#include <string_view>

namespace twofold {

/// The characters of UTF-8 text. Bytes that are not UTF-8 are read as `validUtf8` reads them.
[[nodiscard]] inline std::u32string codePoints(std::string_view text) {
    std::u32string characters;
    for (const char letter : validUtf8(text)) {
        const auto byte = static_cast<unsigned char>(letter);
        const int marks = std::countl_one(byte);
        const char32_t bits = byte & (0x7FU >> marks);
        if (marks == 1) {
            characters.back() = characters.back() << 6U | bits;
        } else {
            characters.push_back(bits);
        }
    }
    return characters;
}

} // namespace twofold
