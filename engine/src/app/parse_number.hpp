#pragma once

#include <locale>
#include <optional>
#include <sstream>
#include <string>

namespace twofold {

/// Nothing unless all of `text` is a finite number of that type, whatever the locale.
template <class Number> [[nodiscard]] std::optional<Number> parseNumber(const std::string& text) {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    Number number{};
    return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

} // namespace twofold
