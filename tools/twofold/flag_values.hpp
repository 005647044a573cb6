#pragma once

// Reads the values of flags. Each gives nothing for text that is not wholly of its form.

#include <glm/glm.hpp>

#include <filesystem>
#include <optional>
#include <string_view>

namespace twofold::command {

/// A finite number.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
/// A whole number from 0 up.
[[nodiscard]] std::optional<int> parseCount(std::string_view text);
/// "1,-2,0.5".
[[nodiscard]] std::optional<glm::dvec3> parsePoint(std::string_view text);
/// "#RRGGBB" in sRGB, to a linear colour. The "#" may be left out, as a shell reads it as a comment.
[[nodiscard]] std::optional<glm::vec4> parseColor(std::string_view text);
/// A path that ends in ".glb" or ".gltf", in any case.
[[nodiscard]] std::optional<std::filesystem::path> parseGltfName(std::string_view text);

} // namespace twofold::command
