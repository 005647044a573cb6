#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace twofold::io {

std::string printable(std::string_view text) {
    constexpr std::size_t longest = 400;
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        const bool startsCharacter = (byte & 0xC0U) != 0x80;
        if (i >= longest && (startsCharacter || i > longest + 3)) {
            return result + "...";
        }
        if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format("\\x{:02x}", byte);
        } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) { // the second set of control characters
            result += fmt::format("\\x{:02x}", next);
            ++i;
        } else {
            result += text[i];
        }
    }
    return result;
}

std::string grouped(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string lowerCase(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return text;
}

std::string caseless(std::string_view name) {
    const std::string valid = validUtf8(name);
    utf8proc_uint8_t* folded = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &folded,
                     static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, decltype(&std::free)> owner(folded, std::free);
    return length < 0 ? valid : std::string(folded, folded + length);
}

void appendUtf8(std::string& text, std::uint32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.data(), bytes.data() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data()));
}

std::optional<std::string> fromUtf16(std::string_view text) {
    if (text.size() < 2) {
        return std::nullopt;
    }
    const bool bigEndian = text.starts_with("\xFE\xFF") || text[0] == 0;
    if (!bigEndian && !text.starts_with("\xFF\xFE") && text[1] != 0) {
        return std::nullopt;
    }
    const auto unitAt = [&](std::size_t i) {
        const std::uint32_t first = static_cast<unsigned char>(text[i]);
        const std::uint32_t second = static_cast<unsigned char>(text[i + 1]);
        return bigEndian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string result;
    for (std::size_t i = 0; i + 1 < text.size(); i += 2) {
        std::uint32_t code = unitAt(i);
        if ((code & 0xFC00U) == 0xD800 && i + 3 < text.size() && (unitAt(i + 2) & 0xFC00U) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(i) & 0x3FFU);
        }
        appendUtf8(result, (code & ~0x7FFU) == 0xD800 ? 0xFFFD : code);
    }
    return result;
}

std::string validUtf8(std::string_view text) {
    // What Windows-1252 has from 0x80 on, where Latin-1 has control characters.
    constexpr std::u16string_view punctuation = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(punctuation.size() == 0x20);
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(bytes, std::ssize(text), &code);
        if (length > 0) {
            result += text.substr(0, static_cast<std::size_t>(length));
        } else {
            appendUtf8(result, *bytes < 0xA0 ? punctuation[*bytes - 0x80U] : *bytes);
        }
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return result;
}

std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) {
#ifdef _WIN32
    // A name is UTF-16 here, and turning stray bytes into it would throw.
    const std::string valid = validUtf8(text);
    text = valid;
#endif
    return std::u8string(text.begin(), text.end());
}

std::string aboutFile(const std::filesystem::path& path, std::string_view message) {
    return fmt::format("{}: {}", printable(toUtf8(path)), message);
}

} // namespace twofold::io
