#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <iconv.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace twofold {

namespace {

enum class Encoding : std::uint8_t { Utf16LittleEndian, Utf16BigEndian, Windows1252 };

/// By the platform's own converter. What is no character becomes U+FFFD.
std::string convertToUtf8(std::string_view text, Encoding from) {
    const std::size_t unit = from == Encoding::Windows1252 ? 1 : 2;
    std::string result(text.size() / unit * 3, '\0');
#ifdef _WIN32
    std::wstring wide(text.size() / unit, L'\0');
    const auto length = static_cast<int>(wide.size());
    if (from == Encoding::Windows1252) {
        MultiByteToWideChar(1252, 0, text.data(), length, wide.data(), length);
    } else if (std::memcpy(wide.data(), text.data(), text.size()); from == Encoding::Utf16BigEndian) {
        std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
    }
    result.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, result.data(), 3 * length, nullptr, nullptr)));
#else
    const char* name = std::array{"UTF-16LE", "UTF-16BE", "CP1252"}.at(static_cast<std::size_t>(from));
    iconv_t converter = iconv_open("UTF-8", name);
    if (std::bit_cast<std::intptr_t>(converter) == -1) {
        throw Error(fmt::format("this system's iconv cannot read {}; save the file as UTF-8", name));
    }
    char* in = const_cast<char*>(text.data());
    char* out = result.data();
    std::size_t room = result.size();
    for (std::size_t left = text.size(); iconv(converter, &in, &left, &out, &room) == SIZE_MAX; left -= unit) {
        out = std::copy_n("\xEF\xBF\xBD", 3, out);
        room -= 3;
        in += unit;
    }
    iconv_close(converter);
    result.resize(result.size() - room);
#endif
    return result;
}

std::string_view fromWindows1252(char byte) {
    static const auto characters = [] {
        std::array<std::string, 256> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = convertToUtf8(std::string(1, static_cast<char>(i)), Encoding::Windows1252);
        }
        return all;
    }();
    return characters[static_cast<unsigned char>(byte)];
}

} // namespace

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

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return result;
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

std::optional<std::string> fromUtf16(std::string_view text) {
    if (text.size() < 2) {
        return std::nullopt;
    }
    const bool bigEndian = text.starts_with("\xFE\xFF") || text[0] == 0;
    if (!bigEndian && !text.starts_with("\xFF\xFE") && text[1] != 0) {
        return std::nullopt;
    }
    return convertToUtf8(text.substr(0, text.size() / 2 * 2),
                         bigEndian ? Encoding::Utf16BigEndian : Encoding::Utf16LittleEndian);
}

std::string validUtf8(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        const std::string_view character = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
        result += length > 0 ? character : fromWindows1252(character[0]);
        text.remove_prefix(character.size());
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
#ifdef TWOFOLD_WEB
    // A page keeps its copies of the user's files there, in folders that the user has never seen.
    if (toUtf8(path).starts_with("/tmp/")) {
        return aboutFile(path.filename(), message);
    }
#endif
    return fmt::format("{}: {}", printable(toUtf8(path)), message);
}

} // namespace twofold
