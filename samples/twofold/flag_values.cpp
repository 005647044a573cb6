#include "flag_values.hpp"

#include <twofold/math/color.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

namespace twofold::command {
namespace {

template <class Number, class... Format> std::optional<Number> parseWhole(std::string_view text, Format... format) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, format...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Takes what comes before the next `separator` off the front of `text`.
std::string_view takeField(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
}

} // namespace

std::optional<double> parseNumber(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" +")));
    const std::optional<double> number = parseWhole<double>(text);
    return number && std::isfinite(static_cast<float>(*number)) ? number : std::nullopt;
}

std::optional<int> parseCount(std::string_view text) {
    const std::optional<int> count = parseWhole<int>(text);
    return count >= 0 ? count : std::nullopt;
}

std::optional<glm::ivec2> parseSize(std::string_view text) {
    const int width = parseCount(takeField(text, 'x')).value_or(0);
    const int height = parseCount(text).value_or(0);
    return width > 0 && height > 0 ? std::optional(glm::ivec2(width, height)) : std::nullopt;
}

std::optional<glm::vec3> parsePoint(std::string_view text) {
    const std::optional<double> x = parseNumber(takeField(text, ','));
    const std::optional<double> y = parseNumber(takeField(text, ','));
    const std::optional<double> z = parseNumber(text);
    return x && y && z ? std::optional(glm::vec3(*x, *y, *z)) : std::nullopt;
}

std::optional<glm::vec4> parseColor(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    const std::optional<unsigned> bits = parseWhole<unsigned>(text, 16);
    if (!bits || text.size() != 6) {
        return {};
    }
    const glm::vec3 encoded = glm::vec3(*bits >> 16U, (*bits >> 8U) & 255U, *bits & 255U) / 255.0F;
    return srgb(encoded.r, encoded.g, encoded.b);
}

std::optional<std::string> parseGltfName(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return lower.ends_with(".glb") || lower.ends_with(".gltf") ? std::optional(std::string(text)) : std::nullopt;
}

} // namespace twofold::command
