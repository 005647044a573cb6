#include "flag_values.hpp"

#include "base/flags.hpp"
#include "io/gltf/container.hpp"

#include <twofold/math/color.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace twofold::command {
namespace {

/// Takes what comes before the next `separator` off the front of `text`.
std::string_view takeField(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
}

} // namespace

std::optional<double> parseNumber(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" +")));
    // libc++ has no from_chars for doubles before version 20. The command never leaves the C locale.
    const std::string digits(text);
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    const bool whole = !digits.empty() && *end == '\0';
    return whole && std::isfinite(static_cast<float>(number)) ? std::optional(number) : std::nullopt;
}

std::optional<int> parseCount(std::string_view text) {
    const std::optional<int> count = parseWhole<int>(text);
    return count >= 0 ? count : std::nullopt;
}

std::optional<glm::dvec3> parsePoint(std::string_view text) {
    const std::optional<double> x = parseNumber(takeField(text, ','));
    const std::optional<double> y = parseNumber(takeField(text, ','));
    const std::optional<double> z = parseNumber(text);
    return x && y && z ? std::optional(glm::dvec3(*x, *y, *z)) : std::nullopt;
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

std::optional<std::filesystem::path> parseGltfName(std::string_view text) {
    const std::filesystem::path path = io::pathFromUtf8(text);
    return gltf::formOfName(path) ? std::optional(path) : std::nullopt;
}

} // namespace twofold::command
