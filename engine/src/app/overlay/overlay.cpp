#include <twofold/app/overlay.hpp>

#include "math/finite.hpp"

#include <utility>

namespace twofold {
namespace {

void requireFiniteStyle(const TextStyle& style) {
    requireFinite(glm::vec4(style.size, style.outline, style.shadow), "the size, outline or shadow of the text");
    requireFinite(style.color + style.outlineColor, "the colour of the text");
}

} // namespace

void Overlay::text(std::string_view text, const glm::vec2& position, const TextStyle& style) {
    requireFinite(position, "the position of the text");
    requireFiniteStyle(style);
    items_.emplace_back(Text{std::string(text), position, style});
}

void Overlay::label(std::string_view text, const glm::vec3& point, const TextStyle& style) {
    requireFinite(point, "the position of the label");
    requireFiniteStyle(style);
    items_.emplace_back(Text{std::string(text), point, style});
}

void Overlay::image(std::shared_ptr<const Texture> texture, const glm::vec2& position, const ImageStyle& style) {
    requireFinite(glm::vec4(position, style.size.value_or(position)), "the position or size of the image");
    requireFinite(style.color, "the colour of the image");
    items_.emplace_back(Picture{std::move(texture), position, style});
}

} // namespace twofold
