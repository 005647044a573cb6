#pragma once

#include "base/text.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Splits text into lines, words and numbers, whatever the locale.
namespace twofold::importers {

/// Removes the next word from `text` and returns it. It is empty at the end.
constexpr std::string_view takeWord(std::string_view& text) {
    std::size_t start = 0;
    while (start < text.size() && isBlank(text[start])) {
        ++start;
    }
    std::size_t end = start;
    while (end < text.size() && !isBlank(text[end])) {
        ++end;
    }
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

/// Removes the next line from `text`, and returns it without its LF, CR LF or CR.
std::string_view takeLine(std::string_view& text);

/// Removes a number from the start of `word`. It may have a plus sign or a decimal comma, and need not be finite.
std::optional<double> takeNumber(std::string_view& word);
/// Nothing unless all of `word` is a number.
[[nodiscard]] std::optional<double> numberOf(std::string_view word);
/// Removes the next word from `rest`, which is the end of `text`. Nothing if there is none; throws Error with the line
/// if it is no number.
std::optional<double> takeNumberWord(std::string_view& rest, std::string_view text);

/// From UTF-16, or UTF-8 with a byte-order mark.
void makePlainUtf8(std::string& content);

} // namespace twofold::importers
