#pragma once

#include <glm/glm.hpp>

#include <charconv>
#include <optional>
#include <string_view>

// Numbers in flags, for `App` and the command. Each gives nothing for text that is not wholly of its form.
namespace twofold {

template <class Number> [[nodiscard]] std::optional<Number> parseWhole(std::string_view text, int base = 10) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// A whole number from 1 up.
[[nodiscard]] inline std::optional<int> parsePositive(std::string_view text) {
    const std::optional<int> number = parseWhole<int>(text);
    return number > 0 ? number : std::nullopt;
}

/// "1280x720".
[[nodiscard]] inline std::optional<glm::ivec2> parseSize(std::string_view text) {
    const std::size_t cross = text.find('x');
    const std::optional<int> width = parsePositive(text.substr(0, cross));
    const std::optional<int> height =
        cross != std::string_view::npos ? parsePositive(text.substr(cross + 1)) : std::nullopt;
    return width && height ? std::optional(glm::ivec2(*width, *height)) : std::nullopt;
}

} // namespace twofold
