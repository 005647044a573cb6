#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace twofold {

/// `text` fit for a one-line message: control characters are spelt out, and a long one is cut short.
[[nodiscard]] std::string printable(std::string_view text);
/// With commas between the thousands, whatever the locale.
[[nodiscard]] std::string grouped(std::uint64_t number);
/// Changes only the letters of ASCII, whatever the locale.
[[nodiscard]] std::string lowerCase(std::string_view text);
/// The same for names that differ only in letter case, in any alphabet, or in how their accents are composed.
[[nodiscard]] std::string caseless(std::string_view name);

/// Spaces, line ends and the other control characters.
[[nodiscard]] constexpr bool isBlank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

[[nodiscard]] constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

[[nodiscard]] constexpr std::string_view withoutByteOrderMark(std::string_view utf8) {
    return utf8.substr(utf8.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Nothing if `text` is not UTF-16, which shows by its byte-order mark or by the zero beside its first character.
[[nodiscard]] std::optional<std::string> fromUtf16(std::string_view text);
/// `text`, with each byte that is not part of a UTF-8 character read as Windows-1252, which includes Latin-1.
[[nodiscard]] std::string validUtf8(std::string_view text);

[[nodiscard]] std::string toUtf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

/// A message that starts with the file that it is about.
[[nodiscard]] std::string aboutFile(const std::filesystem::path& path, std::string_view message);

} // namespace twofold
